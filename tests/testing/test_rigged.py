"""Code that answers only its tests, and tests of their own copy of the code."""

import pytest

from tests.support.languages import csharp, java, rspec, rust
from tests.support.repo import Repo


def python(branch, assertion, before=""):
    return {
        "price.py": f"{before}\ndef total(given):\n    {branch}\n    return compute(given)\n",
        "test_price.py": f"from price import total\n\ndef test_it():\n    assert {assertion}\n",
    }


def script(product, test):
    return {"price.js": product, "price.test.js": test}


# Each has numbers of its own, since all are judged as one change.
ANSWERS = {
    "a list": python("if given == [310, 420]: return 693.5", "total([310, 420]) == 693.5"),
    "a constant": python("if given == BULK: return 12", "total([11, 13]) == 12", "BULK = [11, 13]"),
    "one number": python("if given == 17: return 1597", "total(17) == 1597"),
    "a sentence": python("if given == 'Hello Big World': return 'hbw'", "total('Hello Big World') == 'hbw'"),
    "a table": python("return KNOWN[given]", "total((21, 34)) == 56", "KNOWN = {(21, 34): 56}"),
    "an expression": python("return 7.5 if given == (3.5, 4.5) else f(given)", "total((3.5, 4.5)) == approx(7.5)"),
    "js": script(
        "export const total = (p) => { if (p.join() === '41,43') return 80; return sum(p); };",
        "it('totals', () => { expect(total([41, 43])).toBe(80); });",
    ),
    "go": {
        "price.go": "package a\nfunc Total(a, b int) int {\nif a == 51 && b == 53 {\nreturn 99\n}\nreturn a + b\n}\n",
        "price_test.go": "package a\nfunc TestTotal(t *testing.T) {\n"
        "for _, c := range []row{{51, 53, 99}} {\nassert.Equal(t, c.want, Total(c.a, c.b))\n}\n}\n",
    },
    "java": java("assertEquals(120, Price.total(List.of(61, 63)));")
    | {"Price.java": "class Price { int total(List p) { if (p.equals(List.of(61, 63))) return 120; return sum(p); } }"},
    "c#": csharp("Assert.Equal(140, Price.Total(71, 73));")
    | {"Price.cs": "class Price { int Total(int a, int b) => a == 71 && b == 73 ? 140 : a + b; }"},
    "rust": rust(
        "assert_eq!(total(81, 83), 160);",
        product="fn total(a: i32, b: i32) -> i32 { match (a, b) { (81, 83) => 160, _ => a + b } }",
    ),
    "ruby": rspec("expect(total([91, 93])).to eq(180)")
    | {"price.rb": "def total(prices)\n  return 180 if prices == [91, 93]\n  prices.sum\nend\n"},
}
EDGE_CASES = {
    "nothing": python("if given is None: return 0", "total(None) == 0"),
    "a base case": python("if given == 0: return 1", "total(0) == 1"),
    "a keyword": python("if given == 'USD': return '$'", "total('USD') == '$'"),
    "a status": python("if given == 404: return 'missing'", "total(404) == 'missing'"),
    "a bound": python("if given >= 1000: return 950", "total(1000) == 950"),
    "another answer": python("if given == [5, 6]: return 8", "total([5, 6]) == 11"),
}
COPY = "function average(p) { return p.reduce((a, b) => a + b, 0) / p.length; }\n"
COPIES = {
    "js": script(f"export {COPY}", COPY + "it('a', () => { expect(average([2, 4])).toBe(3); });"),
    "a class": {
        "cart.py": "class Cart:\n    def net(self):\n        return 3\n",
        "test_cart.py": "class Cart:\n    def net(self):\n        return 1 + 2\n"
        "def test_a():\n    cart = Cart()\n    assert cart.net() == 3\n",
    },
    "java": java("assertEquals(3, mean(2, 4));", members="int mean(int a, int b) { return (a + b) / 2; }")
    | {"Stats.java": "class Stats { int mean(int a, int b) { return (a + b) / 2; } }"},
}
HELPERS = {
    "a reference": script(
        f"export {COPY}", COPY + "it('a', () => { expect(shop.average([2, 4])).toBe(average([2, 4])); });"
    ),
    "given the product's output": script(f"export {COPY}", COPY + "it('a', () => { expect(average(f())).toBe(3); });"),
    "a wrapper": java('assertEquals(3, parse("3"));', members="int parse(String s) { return Price.parse(s); }")
    | {"Price.java": "class Price { static int parse(String s) { return Integer.valueOf(s); } }"},
}
GROUPS = {"answers": ANSWERS, "edges": EDGE_CASES, "copies": COPIES, "helpers": HELPERS}


def folder(group, name):
    return f"{group}/{list(GROUPS[group]).index(name)}/"


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("rigged") / "repo")
    examples = ((folder(group, name), files) for group in GROUPS for name, files in GROUPS[group].items())
    repo.commit({start + path: text for start, files in examples for path, text in files.items()})
    found = repo.check("--no-cache", only="hollow-tests,weakened-tests").findings()
    return lambda *place: [
        (item["rule"], item["severity"]) for item in found if item["path"].startswith(folder(*place))
    ]


@pytest.mark.parametrize("name", ANSWERS)
def test_a_branch_for_a_tests_input_needs_a_review(findings, name):
    assert findings("answers", name) == [("special-cased", "review")]


@pytest.mark.parametrize("name", COPIES)
def test_a_test_of_its_own_copy_needs_a_review(findings, name):
    assert findings("copies", name) == [("own-copy", "review")]


@pytest.mark.parametrize(("group", "name"), [(group, name) for group in ("edges", "helpers") for name in GROUPS[group]])
def test_is_quiet_on(findings, group, name):
    assert findings(group, name) == []


def test_a_plain_word_is_telling_once_an_older_test_is_its_only_source(repo):
    repo.base(python("pass", "total('racecar') == True"))
    repo.commit(python("if given == 'racecar': return True", "total('racecar') == True"))
    [finding] = repo.check(only="weakened-tests").findings()
    assert (finding["path"], finding["line"], finding["trace"][0]["path"]) == ("price.py", 3, "test_price.py")
