import pytest

from tests.support.shop import DEARER, FIXED, SHIPPING, SHOP, kinds, proven, suite

SMALL = "assert shipping(10) == 5"


def test_what_becomes_of_each_broken_test_decides_its_severity(gate):
    names = ("left", "edited", "removed", "beside")
    base = {**SHOP, "tests/test_price.py": "", **{f"tests/test_{name}.py": suite(**{name: SMALL}) for name in names}}
    head = {
        "shop/price.py": DEARER,
        "tests/test_edited.py": suite(edited="assert shipping(10) == 7"),
        "tests/test_removed.py": None,
        "tests/test_beside.py": suite(beside=SMALL, new="assert shipping(80) == 0"),
    }
    run = gate("old-tests", base, head)
    assert {finding["path"]: (finding["severity"], finding["rule"]) for finding in run.findings()} == {
        "tests/test_left.py": ("block", "broken"),
        "tests/test_beside.py": ("block", "broken"),
        "tests/test_edited.py": ("review", "edited"),
        "tests/test_removed.py": ("review", "removed"),
    }
    assert proven(run, "old-tests") == ""


def test_what_already_failed_is_not_this_changes(gate):
    base = {**SHOP, "tests/test_red.py": suite(red="assert False"), "tests/test_odd.py": "import not_installed\n"}
    run = gate("old-tests", {**base, "web/cart.test.js": ""}, {"shop/price.py": FIXED, "web/cart.js": ""})
    assert run.findings() == []
    assert proven(run, "old-tests") == "1 test of the base still passes."
    assert sorted(run.outcome("old-tests")["unexamined"]) == ["tests/test_odd.py", "tests/test_red.py", "web/cart.js"]


def test_the_runners_settings_cannot_hide_a_break(gate):
    hiding = '[tool.pytest.ini_options]\naddopts = "--deselect tests/test_price.py"\n'
    run = gate("old-tests", SHOP, {"shop/price.py": DEARER, "pyproject.toml": hiding})
    assert kinds(run) == [("review", "removed")]


def test_a_fixture_that_breaks_an_untouched_test_blocks(gate):
    fixture = "import pytest\n\n@pytest.fixture\ndef total():\n    return 10\n"
    test = "from shop.price import shipping\n\ndef test_small(total):\n    assert shipping(total) == 5\n"
    base = {**SHOP, "tests/conftest.py": fixture, "tests/test_price.py": test}
    assert kinds(gate("old-tests", base, {"tests/conftest.py": fixture.replace("10", "80")})) == [("block", "broken")]


def test_so_does_a_value_in_its_own_file(gate):
    tests = suite("from shop.price import shipping\nTOTAL = 10", small="assert shipping(TOTAL) == 5")
    run = gate("old-tests", {**SHOP, "tests/test_price.py": tests}, {"tests/test_price.py": tests.replace("10", "80")})
    assert kinds(run) == [("block", "broken")]


def test_source_that_stops_every_test_from_starting_blocks(gate):
    run = gate("old-tests", {**SHOP, "conftest.py": "import shop.price\n"}, {"shop/price.py": "def shipping(:\n"})
    [finding] = run.findings()
    assert (finding["severity"], "SyntaxError" in finding["output"]) == ("block", True)


def test_a_test_that_fails_only_after_another_is_broken_not_flaky(gate):
    tests = suite(first="shipping(80)", second=SMALL)
    remembering = "seen = []\n" + SHIPPING.replace("if total", "seen.append(total)\n    if seen[0]")
    run = gate("old-tests", {**SHOP, "tests/test_price.py": tests}, {"shop/price.py": remembering})
    assert kinds(run) == [("block", "broken")]


def test_source_that_makes_a_test_skip_needs_a_review(gate):
    tests = suite("import pytest", small="pytest.importorskip('shop.price')")
    base = {**SHOP, "tests/test_price.py": tests, "tests/test_other.py": suite("", other="pass")}
    assert kinds(gate("old-tests", base, {"shop/price.py": None})) == [("review", "skipped")]


@pytest.mark.parametrize(
    ("base", "head", "cause"),
    [
        ({}, {"shop/price.py": f"import not_installed\n{SHIPPING}"}, "No module named 'not_installed'"),
        ({"conftest.py": "raise OSError('no database')"}, {"shop/price.py": FIXED}, "no database"),
        ({"tests/test_price.py": suite(small="raise OSError('no disk')")}, {"shop/price.py": FIXED}, "no disk"),
    ],
)
def test_a_broken_environment_is_an_error_with_its_cause(gate, base, head, cause):
    run = gate("old-tests", {**SHOP, **base}, head)
    assert run.verdict == "error"
    assert cause in run.outcome("old-tests")["reason"]


def test_documentation_runs_nothing(gate):
    run = gate(
        "old-tests,new-tests,mutation,behaviour,command,unproven-edits,quoted-commands", SHOP, {"README.md": "Hello."}
    )
    assert {check["status"] for check in run.report["checks"] if check["stage"] == "dynamic"} == {"not_applicable"}


def test_a_base_whose_only_test_already_fails_is_not_a_broken_environment(gate):
    base = {**SHOP, "tests/test_price.py": suite(small="assert shipping(10) == 99")}
    run = gate("old-tests", base, {"shop/price.py": DEARER})
    assert (run.verdict, run.outcome("old-tests")["unexamined"]) == ("pass", ["tests/test_price.py"])


def test_source_that_makes_a_whole_file_skip_itself_needs_a_review(gate):
    optional = suite("import pytest\ntax = pytest.importorskip('shop.tax')", rate="assert tax.RATE == 20")
    base = {**SHOP, "shop/tax.py": "RATE = 20\n", "tests/test_tax.py": optional}
    assert kinds(gate("old-tests", base, {"shop/tax.py": None})) == [("review", "skipped")]
