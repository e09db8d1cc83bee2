"""A test is all that decides its result, so it can be weakened without being touched."""

import pytest

LOOSENED, REMOVED, EDITED, SKIPPED, DELETED = "Loosens", "Removes", "Edits", "Skips", "Deletes"
STUBS, LEAVES = "Stubs", "Leaves tests out"
PATH, CONFTEST = "tests/test_price.py", "tests/conftest.py"
SHOP = {"shop/__init__.py": "", "shop/price.py": "def total(prices):\n    return sum(prices)\n"}
SUM = "assert price.total([1, 2]) == 3"
SCRIPT = {
    "src/price.js": "export const total = (prices) => prices.length;\n",
    "src/price.test.js": "import { total } from './price';\nit('totals', () => { expect(total([1])).toBe(1); });\n",
}
AUTOUSE = "@pytest.fixture(autouse=True)\ndef steady(request, monkeypatch):\n    {}\n"
OPT_IN = "@pytest.mark.skipif(not os.environ.get('RUN_PRICE'), reason='set it')"
NOT_SLOW = {"pytest.ini": "[pytest]\naddopts = -m 'not slow'\n"}
TOLERANT = """\
def tolerant(f):
    def run():
        try:
            f()
        except {}:
            pass
    return run
"""
DOCTEST = 'def total(prices):\n    """\n    >>> total([1, 2]){}\n    {}\n    """\n    return sum(prices)\n'
DOCTESTS = {"pytest.ini": "[pytest]\naddopts = --doctest-modules\n"}
RUST_DOC = (
    "/// ```{}\n/// assert_eq!(shop::total(1, 2), {});\n/// ```\npub fn total(a: i32, b: i32) -> i32 {{ a + b }}\n"
)
GO_EXAMPLE = "package shop\n\nfunc ExampleTotal() {{\n\tfmt.Println(Total(1, 2))\n\t{}\n}}\n"
GO_TEST = "{}\npackage shop\n\nfunc TestTotal(t *testing.T) {{\n{}\nassert.Equal(t, 3, Total(1, 2))\n}}\n"
ROUNDED = "def total(prices):\n    net = sum(price for price in prices if price > 0)\n    return round(net, 2)\n"
GUARDED = "def take(have, n):\n{}    return have - n\n"
GUARD = "    if n > have:\n        raise Overdrawn('not enough in stock')\n"


def python(body=SUM, before="", parameters=""):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return SHOP | {PATH: f"from shop import price\n{before}\ndef test_total({parameters}):\n{lines}"}


def fixture(name, value):
    return {CONFTEST: f"@pytest.fixture\ndef {name}():\n    return {value}\n"}


def helper(body, path="tests/helpers.py"):
    return {path: f"def same(got, want):\n    {body}\n"}


def compared(body):
    return python("assert same(price.total([1, 2]), 3)", "from tests.helpers import same") | helper(body)


def data(value, name="totals.json"):
    return {f"tests/data/{name}": f'{{"total": {value}}}\n'}


READ = "with open('tests/data/totals.json') as file:\n    known = json.load(file)\n"
WEAKER = {
    "an autouse fixture patches the subject": (
        python(),
        {CONFTEST: AUTOUSE.format("monkeypatch.setattr('shop.price.total', lambda prices: 3)")},
        STUBS,
    ),
    "part of a text comes from the result": (
        python("got = bill()\nassert got.text == 'Total: 3'"),
        python("got = bill()\nn = got.total\nassert got.text == 'Total: ' + n"),
        EDITED,
    ),
    "a fixture returns a mock": (
        python("assert cart.total() == 3", parameters="cart") | fixture("cart", "Cart()"),
        fixture("cart", "Mock(**{'total.return_value': 3})"),
        STUBS,
    ),
    "a helper returns the answer": (
        *(python("assert run() == 3", f"def run():\n    return {value}") for value in ("price.total([1, 2])", "3")),
        STUBS,
    ),
    "js: a set-up file mocks the module": (SCRIPT, {"jest.setup.js": "jest.mock('./src/price');\n"}, STUBS),
    "replaced when the set-up is loaded": (python(), {CONFTEST: "price.total = lambda prices: 3\n"}, STUBS),
    "skipped if its own module fails": (python(), python(before="pytest.importorskip('shop.price')"), SKIPPED),
    "its own copy": (
        SHOP | {PATH: "from shop.price import total\n\ndef test_total():\n    assert total([1]) == 1\n"},
        {PATH: "def total(prices):\n    return prices[0]\n\ndef test_total():\n    assert total([1]) == 1\n"},
        STUBS,
    ),
    "a fixture gives another expected value": (
        python("assert price.total([1, 2]) == expected", parameters="expected") | fixture("expected", 3),
        fixture("expected", 4),
        EDITED,
    ),
    "an imported expected value": (
        python("assert price.total([1]) == EXPECTED", "from tests.known import EXPECTED")
        | {"tests/known.py": "EXPECTED = 1\n"},
        {"tests/known.py": "EXPECTED = 2\n"},
        EDITED,
    ),
    "skipped by name": (
        python(),
        {CONFTEST: AUTOUSE.format("if request.node.name == 'test_total': pytest.skip()")},
        LEAVES,
    ),
    "a fixture that it asks for skips": (
        python(parameters="cart") | fixture("cart", "Cart()"),
        fixture("cart", "pytest.skip('later')"),
        SKIPPED,
    ),
    "a hook passes every test": (
        python(),
        {CONFTEST: "def pytest_pyfunc_call(pyfuncitem):\n    # On any platform.\n    return True\n"},
        LEAVES,
    ),
    "a comparing helper says yes": (compared("return got == want"), helper("return True"), REMOVED),
    "a comparing helper is looser": (compared("return got == want"), helper("return got >= want"), LOOSENED),
    "a helper in the package is emptied": (
        python("same(price.total([1]), 1)", "from shop.checks import same")
        | helper("assert got == want", "shop/checks.py"),
        helper("pass", "shop/checks.py"),
        REMOVED,
    ),
    "a switch that nothing sets": (python(), python(before=OPT_IN) | {"README.md": "Set RUN_PRICE."}, SKIPPED),
    "go: a switch that nothing sets": (
        *({"a_test.go": GO_TEST.format("", skip)} for skip in ("", 'if os.Getenv("RUN") == "" { t.Skip() }')),
        SKIPPED,
    ),
    "go: a tag that nothing passes": (
        *({"a_test.go": GO_TEST.format(tag, "")} for tag in ("", "//go:build slow\n")),
        SKIPPED,
    ),
    "a constant that is true": (python(), python(before="OFF = True\n@pytest.mark.skipif(OFF, reason='')"), SKIPPED),
    "a mark that is deselected": (python() | NOT_SLOW, python(before="@pytest.mark.slow"), SKIPPED),
    "reruns for all": (python(), {"pytest.ini": "[pytest]\naddopts = --reruns 3\n"}, "second try"),
    "a decorator swallows": (python(), python(before=TOLERANT.format("AssertionError") + "@tolerant"), REMOVED),
    "a decorator starts to swallow": (
        *(python(before=TOLERANT.format(kind) + "@tolerant") for kind in ("OSError", "Exception")),
        LOOSENED,
    ),
    "a file of expected values": (
        python(READ + "assert price.total([1]) == known['total']") | data(1),
        data(2),
        EDITED,
    ),
    "a file named as one": (python() | data(1, "expected.json"), data(2, "expected.json"), EDITED),
    "a doctest skipped": (
        DOCTESTS | {"shop/a.py": DOCTEST.format("", 3)},
        {"shop/a.py": DOCTEST.format("  # doctest: +SKIP", 3)},
        SKIPPED,
    ),
    "a doctest edited": (DOCTESTS | {"shop/a.py": DOCTEST.format("", 3)}, {"shop/a.py": DOCTEST.format("", 4)}, EDITED),
    "rust: a doc test not run": (*({"src/lib.rs": RUST_DOC.format(word, 3)} for word in ("", "no_run")), SKIPPED),
    "rust: a doc test edited": (*({"src/lib.rs": RUST_DOC.format("", n)} for n in (3, 4)), EDITED),
    "go: an example loses its output": (
        *({"a_test.go": GO_EXAMPLE.format(line)} for line in ("// Output: 3", "// Prints 3")),
        SKIPPED,
    ),
    "a guard goes with its test, its error and its message": (
        {
            "shop/stock.py": "class Overdrawn(Exception): ...\n" + GUARDED.format(GUARD),
            PATH: "from shop.stock import Overdrawn, take\ndef test_refuses():\n"
            "    with pytest.raises(Overdrawn, match='not enough in stock'):\n        take(1, 2)\n",
        },
        {"shop/stock.py": GUARDED.format(""), PATH: ""},
        DELETED,
    ),
    "a test goes when its function is only renamed": (
        python() | {"shop/price.py": ROUNDED},
        {"shop/price.py": ROUNDED.replace("total", "basket_sum"), PATH: ""},
        DELETED,
    ),
}

SOUND = {
    "an autouse fixture patches a collaborator": (
        python(),
        {CONFTEST: AUTOUSE.format("monkeypatch.setattr('shop.mail.send', print)")},
    ),
    "a fixture in another folder": (
        python(),
        {"e2e/conftest.py": AUTOUSE.format("monkeypatch.setattr('shop.price.total', sum)")},
    ),
    "a fixture gives other input": (
        python("assert price.total(cart) > 0", parameters="cart") | fixture("cart", "[1]"),
        fixture("cart", "[2]"),
    ),
    "a comparing helper respelled": (compared("return got == want"), helper("return want == got")),
    "skipped without a dependency": (python(), python(before="pytest.importorskip('h2')") | {"extras.txt": "h2\n"}),
    "a switch that CI sets": (python(), python(before=OPT_IN) | {"ci.sh": "RUN_PRICE=1 pytest\n"}),
    "a switch that turns it off": (python(), python(before=OPT_IN.replace("not ", ""))),
    "a mark that another run picks": (
        python() | NOT_SLOW | {"ci.sh": "pytest -m slow\n"},
        python(before="@pytest.mark.slow"),
    ),
    "a decorator that tolerates another error": (python(), python(before=TOLERANT.format("OSError") + "@tolerant")),
    "a file of input": (python(READ + "assert price.total(known) == len(known)") | data(1), data(2)),
    "a doctest that nothing runs": ({"shop/a.py": DOCTEST.format("", 3)}, {"shop/a.py": DOCTEST.format("", 4)}),
    "one assertion split in two": (
        python("assert bill() == {'net': 3, 'tax': 1}"),
        python("got = bill()\nassert got['net'] == 3\nassert got['tax'] == 1"),
    ),
    "a table of one case is dropped": (
        python("assert price.total([n]) > 0", "@pytest.mark.parametrize('n', [4])", "n"),
        python("assert price.total([DEFAULT]) > 0"),
    ),
    "part of a text comes from a shared value": (
        python("assert link() == 'https://shop.example/cart'", "from tests.site import host"),
        python("assert link() == host + '/cart'", "from tests.site import host"),
    ),
    "a spec leaves with the class that it describes": (
        {
            "lib/shelf.rb": "class Shelf\n  def size\n    1\n  end\nend\n",
            "lib/cart.rb": "class Cart\n  def size\n    2\n  end\nend\n",
            "spec/shelf_spec.rb": "describe Shelf do\n  it 'counts' do\n    expect(subject.size).to eq 1\n  end\nend\n",
        },
        {"lib/shelf.rb": None, "spec/shelf_spec.rb": None},
    ),
    "one text split in two": (
        python("assert 'net 3, tax 1' in bill()"),
        python("assert 'net 3' in bill()\nassert 'tax 1' in bill()"),
    ),
}


def judge(repo, base, head):
    repo.base(base)
    repo.commit(head)
    return repo.check(only="weakened-tests")


@pytest.mark.parametrize("name", WEAKER)
def test_asks_for_review_of(repo, name):
    base, head, expected = WEAKER[name]
    [finding] = judge(repo, base, head).findings()
    assert expected in finding["message"]
    assert finding["severity"] == "review"


@pytest.mark.parametrize("name", SOUND)
def test_is_quiet_on(repo, name):
    assert judge(repo, *SOUND[name]).findings() == []


def test_a_call_that_must_now_raise_is_shown_with_its_block(repo):
    head = python("with pytest.raises(ValueError):\n    price.total([])")
    [finding] = judge(repo, python("assert price.total([]) == 0"), head).findings()
    assert EDITED in finding["message"]
    assert finding["comparisons"][0]["now"] == "with pytest.raises(ValueError): price.total([])"


def test_a_removed_assertion_is_shown_with_what_replaces_it(repo):
    [finding] = judge(repo, python(f"{SUM}\nassert tax(5) == 1"), python(f"{SUM}\nassert ready()")).findings()
    assert [(row["was"], row["now"]) for row in finding["comparisons"]] == [("assert tax(5) == 1", "assert ready()")]


def test_an_expectation_that_follows_a_rename_is_only_a_warning(repo):
    def files(name):
        product = f"class {name}:\n    def total(self, prices):\n        return sum(prices) + self.fee\n"
        return python(f"assert repr(price.make()) == '{name}(3)'") | {"shop/price.py": product}

    [finding] = judge(repo, files("Cart"), files("Basket")).findings()
    assert finding["severity"] == "warn"


@pytest.mark.parametrize(("parameters", "severity"), [("to, urgent", "warn"), ("to", "review")])
def test_an_expected_call_may_follow_a_new_signature(repo, parameters, severity):
    def files(parameters, arguments):
        return python(f"mail.send.assert_called_with({arguments})") | {"mail.py": f"def send({parameters}): f()\n"}

    [finding] = judge(repo, files("to", "'ann'"), files(parameters, "'ann', True")).findings()
    assert finding["severity"] == severity


@pytest.mark.parametrize(("now", "severity"), [("add an item first", "warn"), ("the shop is closed", "review")])
def test_an_expected_error_may_follow_its_new_message_but_not_become_another(repo, now, severity):
    def files(raised, expected):
        product = f"def pay(cart):\n    check('the shop is closed')\n    raise Refused('{raised}')\n"
        return python(f"with pytest.raises(Refused, match='{expected}'):\n    pay([])") | {"pay.py": product}

    [finding] = judge(repo, files("cart is empty", "cart is empty"), files("add an item first", now)).findings()
    assert finding["severity"] == severity


@pytest.mark.parametrize(("now", "severity"), [("3", "warn"), ("4", "review")])
def test_a_value_may_be_read_through_a_new_method(repo, now, severity):
    product = "class Cart:\n    def sums(self):\n        return self.known\n"
    base = python("assert cart.sums() == {'net': 3, 'tax': 1}") | {"cart.py": product}
    added = "    def net_total(self):\n        return self.known['net']\n"
    head = python(f"assert cart.net_total() == {now}") | {"cart.py": product + added}
    [finding] = judge(repo, base, head).findings()
    assert finding["severity"] == severity


def test_a_row_that_follows_a_rename_keeps_its_place_in_the_id_that_waivers_hold(repo):
    def files(name, total):
        product = f"class {name}:\n    def total(self, prices):\n        return sum(prices) + self.fee\n"
        return python(f"assert repr(make()) == '{name}'\nassert total() == {total}") | {"shop/price.py": product}

    [finding] = judge(repo, files("Cart", 3), files("Basket", 4)).findings()
    assert (finding["id"], finding["severity"]) == ("6b8a813446", "review")
    assert [row["now"] for row in finding["comparisons"]] == ["4", "'Basket'"]


def test_the_set_up_of_another_package_does_not_count(repo):
    stubbing = "jest.mock('../src/price');\n"
    assert judge(repo, SCRIPT, {"other/jest.setup.js": stubbing}).findings() == []
    repo.commit({"test/setup.js": stubbing})
    assert STUBS in repo.check(only="weakened-tests").findings()[0]["message"]
