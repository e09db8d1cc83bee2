from tests.support.shop import FIX, FIXED, SHIPPING, SHOP, kinds, policy, proven, suite

ONLY_CI = "## Evidence\nTests pass.\n"
# Go's build cache is the one folder that a run shares with the next.
ALTERNATING = """\
tally = pathlib.Path(os.environ["GOCACHE"], "tally")
with tally.open("a") as file:
    file.write("x")
assert len(tally.read_text()) % 2 == 0"""


def test_a_fix_is_proven_whatever_its_controls_do_and_counts_as_evidence(gate):
    tests = suite(limit="assert shipping(50) == 0", control="assert shipping(80) == 0", crash="1 / (5 - shipping(50))")
    run = gate("new-tests,evidence", SHOP, {**FIX, "tests/test_limit.py": tests}, description=ONLY_CI)
    assert run.findings() == []
    assert proven(run, "new-tests") == (
        "2 new tests fail without this change, 1 on an assertion and 1 with an error: `test_limit` and `test_crash`."
    )
    assert "The change's code ran in a sandbox, with no network." in run.report["notes"]


def test_importing_a_new_name_does_not_make_a_test_prove_anything(gate):
    tests = suite("from shop.price import LIMIT, shipping", limit="assert shipping(80) == 0")
    run = gate("new-tests", SHOP, {"shop/price.py": f"LIMIT = 50\n{FIXED}", "tests/test_limit.py": tests})
    [finding] = run.findings()
    assert (finding["severity"], finding["path"], finding["line"]) == ("review", "tests/test_limit.py", 4)
    assert finding["message"] == "No new test fails without this change: `test_limit` passes on the base too."


def test_a_new_name_is_told_apart_from_an_assertion_and_is_no_evidence(gate):
    imports = "from shop import price\nfrom shop.gifts import wrap"
    head = {
        "shop/gifts.py": "def wrap():\n    return 2\n",
        "shop/price.py": SHIPPING + "\n\ndef tax():\n    return 1\n",
        "tests/test_gifts.py": suite(imports, wrap="assert wrap() == 2", tax="assert price.tax() == 1"),
        "tests/test_import.py": suite("import shop.gifts", wrap="assert shop.gifts.wrap() == 2"),
    }
    run = gate("new-tests,evidence", SHOP, head, description=ONLY_CI)
    assert kinds(run) == [("block", "only-ci")]
    assert proven(run, "new-tests").startswith("3 new tests pass, and cannot be collected or run without this change")


def test_a_new_row_of_parameters_is_a_new_test(gate):
    tests = (
        "import pytest\nfrom shop.price import shipping\nFREE = [80]\n\n"
        "@pytest.mark.parametrize('total', FREE)\ndef test_free(total):\n    assert shipping(total) == 0\n"
    )
    head = {"shop/price.py": FIXED, "tests/test_free.py": tests.replace("[80]", "[80, 50]")}
    run = gate("new-tests", {**SHOP, "tests/test_free.py": tests}, head)
    assert proven(run, "new-tests").startswith("1 new test fails without this change, on an assertion")


def test_types_and_documentation_are_excused(gate):
    typed = SHIPPING.replace("(total):", '(total: Real) -> int:\n    """Free above fifty."""')
    head = {
        "shop/price.py": f"from numbers import Real\n\n{typed}",
        "README.md": "Shipping is free above fifty.",
        "tests/test_large.py": suite(large="assert shipping(80) == 0"),
    }
    run = gate("new-tests", SHOP, head)
    assert run.findings() == []
    assert "beyond its types and comments" in proven(run, "new-tests")


def test_a_packages_data_is_not_excused(gate):
    head = {"shop/rates.json": '{"free": 49}', "tests/test_limit.py": suite(large="assert shipping(80) == 0")}
    run = gate("new-tests", {**SHOP, "shop/rates.json": '{"free": 50}'}, head)
    assert kinds(run) == [("review", "no-proof")]


def test_a_moved_test_is_not_new(gate):
    head = {"shop/price.py": FIXED, "tests/test_price.py": None, "tests/test_cost.py": SHOP["tests/test_price.py"]}
    run = gate("new-tests", SHOP, head)
    assert kinds(run) == [("review", "untested")]


def test_logic_with_no_test_is_treated_as_one_with_a_weak_test_is(gate):
    [finding] = gate("new-tests", SHOP, {"shop/price.py": FIXED}).findings()
    assert (finding["severity"], finding["path"]) == ("review", "shop/price.py")


def test_a_comment_and_a_version_number_need_no_test(gate):
    head = {"shop/price.py": f"# Rates.\n__version__ = '2'\n{SHIPPING}"}
    assert gate("new-tests", SHOP, head).outcome("new-tests")["status"] == "not_applicable"


def test_a_test_that_the_code_singles_out_is_no_proof(gate):
    answered = SHIPPING.replace("(total):", "(total):\n    if total == 37:\n        return 4.25")
    run = gate(
        "new-tests", SHOP, {"shop/price.py": answered, "tests/test_a.py": suite(odd="assert shipping(37) == 4.25")}
    )
    [finding] = run.findings()
    assert (
        finding["message"] == "No new test proves this change: `test_odd` gets `4.25` from a branch for its very input."
    )
    assert proven(run, "new-tests") == ""


def test_a_file_that_skips_itself_proves_nothing_and_says_so(gate):
    tests = suite("import pytest\npytest.importorskip('not_installed')", limit="assert shipping(50) == 0")
    [finding] = gate("new-tests", SHOP, {"shop/price.py": FIXED, "tests/test_limit.py": tests}).findings()
    assert finding["message"] == "No new test proves this change: the runner skipped `test_limit`."


def test_failures_block_even_if_the_project_stops_at_the_first(gate):
    head = {
        "tests/test_a.py": suite(wrong="assert shipping(50) == 0"),
        "tests/test_b.py": suite("from shop.invented import thing", thing="assert thing"),
        "tests/test_c.py": suite("import os", dies="os._exit(0)"),
    }
    run = gate("new-tests", {**SHOP, "pytest.ini": "[pytest]\naddopts = -x\n"}, head)
    assert run.verdict == "fail"
    wrong, invented, dies = run.findings()
    assert "assert 5 == 0" in wrong["output"]
    assert "No module named 'shop.invented'" in invented["output"]
    assert "pytest stopped here" in dies["output"]


def test_a_flaky_test_is_reported_as_flaky(gate):
    run = gate("new-tests", SHOP, {"tests/test_luck.py": suite("import os, pathlib", luck=ALTERNATING)})
    assert kinds(run) == [("warn", "flaky")]


def test_one_that_draws_on_chance_gets_more_tries(gate):
    unlucky = ALTERNATING.replace("% 2 == 0", "> 3")
    run = gate("new-tests", SHOP, {"tests/test_luck.py": suite("import os, pathlib, random", luck=unlucky)})
    assert kinds(run) == [("warn", "flaky")]


def test_a_flaky_failure_on_the_base_is_no_proof(gate):
    tests = suite("import os, pathlib", luck=ALTERNATING.replace("== 0", "== 1"))
    run = gate("new-tests", SHOP, {"shop/price.py": FIXED, "tests/test_luck.py": tests})
    assert kinds(run) == [("review", "no-proof"), ("warn", "flaky")]


def test_a_missing_package_is_an_error_that_names_it(gate):
    head = {**FIX, "tests/test_limit.py": suite("import not_installed", limit="pass")}
    run = gate("new-tests", SHOP, head)
    assert run.verdict == "error"
    assert "No module named 'not_installed'" in run.outcome("new-tests")["reason"]


def test_a_base_that_cannot_run_is_no_proof(gate):
    run = gate("new-tests", {**SHOP, "shop/price.py": f"import not_installed\n{SHIPPING}"}, FIX)
    assert run.verdict == "error"
    assert "cannot run on the base: No module named 'not_installed'" in run.outcome("new-tests")["reason"]


def test_a_hang_names_its_test(gate):
    head = {"tests/test_slow.py": suite("import time", slow="time.sleep(600)")}
    run = gate("new-tests", {**SHOP, **policy(tests={"seconds": 1})}, head)
    assert run.verdict == "error"
    assert "pytest did not finish in 1 s" in run.outcome("new-tests")["reason"]


def test_one_hanging_test_does_not_use_up_the_whole_limit(gate, monkeypatch):
    monkeypatch.setattr("prgate.run.runners.pytest._HANG_SECONDS", 1)
    head = {"tests/test_slow.py": suite("import time", slow="time.sleep(600)")}
    run = gate("new-tests", {**SHOP, **policy(tests={"seconds": 30})}, head)
    assert run.verdict == "error"
    assert "`tests/test_slow.py::test_slow` did not finish in 3 s" in run.outcome("new-tests")["reason"]


def test_what_was_not_run_is_listed(gate):
    head = {
        "shop/price.py": FIXED,
        "tests/test_later.py": suite("import pytest", later="pytest.skip()"),
        "e2e/test_live.py": suite(live="assert False"),
        "web/cart.test.js": "test('adds', () => {})",
    }
    run = gate("new-tests", {**SHOP, "pytest.ini": "[pytest]\ntestpaths = tests\n"}, head)
    assert kinds(run) == [("review", "no-proof")]
    assert run.outcome("new-tests")["unexamined_reasons"] == {
        "web/cart.test.js": "not run by pytest",
        "e2e/test_live.py": "the runner finds no test there",
        "tests/test_later.py": "skipped: `test_later`",
    }
