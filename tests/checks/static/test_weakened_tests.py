import pytest

ONLY = "weakened-tests"
LOOSENED, REMOVED, EDITED, SKIPPED, DELETED = "Loosens", "Removes", "Edits", "Skips", "Deletes"
PYTHON, SCRIPT, GO = "tests/test_price.py", "web/price.test.ts", "price/price_test.go"


def python(body, before="", signature="test_total()"):
    return {PYTHON: f"{before}\ndef {signature}:\n" + "".join(f"    {line}\n" for line in body.split("\n"))}


def script(body, opening="it('totals',"):
    return {SCRIPT: f"describe('price', () => {{\n{opening} () => {{\n{body}\n}});\n}});\n"}


def go(body, before=""):
    return {GO: f"{before}\npackage price\n\nfunc TestTotal(t *testing.T) {{\n{body}\n}}\n"}


def cases(rows):
    return python("assert total(a) == b", f'@pytest.mark.parametrize("a, b", [{rows}])', "test_total(a, b)")


def go_cases(rows):
    loop = "for _, c := range cases {\nassert.Equal(t, c.want, Total(c.n))\n}"
    return go(f"cases := []struct{{ name string; n, want int }}{{{rows}}}\n{loop}")


def both(make, old, new):
    return make(old), make(new)


SUM = "assert total([1, 2]) == 3"
EXPECT, EQUAL = "expect(total([1, 2])).toBe(3);", "assert.Equal(t, 3, Total(1, 2))"
DIFF = 'got, want := F(), []int{3}\nif d := cmp.Diff(want, got); d != "" {\nt.Error(d)\n}'
HELPER = "def adds_up(prices, result):\n    assert total(prices) == result"
TEST, JEST = python(SUM), script(EXPECT)
SHOP = {"shop/price.py": "def total(prices):\n    return sum(prices)\n"}

AUTOUSE = "@pytest.fixture(autouse=True)\ndef off():\n    pytest.skip('later')\n"
FINISH = "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n"
MAIN, LEAVES = "func TestMain(m *testing.M) {{\n{}\n}}\n", "Leaves tests out"


def go_main(body):
    return {"price/main_test.go": "package price\n" + MAIN.format(body)}


LOOP, STUBS, RERUN = "for n in sizes():\n    assert total(n) > 0", "Stubs", "on a second try"
PRICE, REJECTS = "assert price.total([1, 2]) == 3", "expect(load()).rejects.toThrow('gone');"
SAVED, STRICT = {"shop/a.py": "async def saved():\n    return 1\n"}, "assert.strictEqual(f(), 3);"
GO_SUBTEST = 't.Run("a", func(t *testing.T) {{\n{}\n}})'


def imported(lines, body):
    return {SCRIPT: f"{lines}\n{script(body)[SCRIPT]}"}


WEAKER = {
    "renamed, and its input was its answer": (
        python("assert total([100]) == 100"),
        python("assert total([100]) == 101", signature="test_one()"),
        EDITED,
    ),
    "looser, of other arguments": (*both(python, SUM, "assert total([1, 2, 3]) > 3"), LOOSENED),
    "js: a status in supertest": (*(script(f"await request(app).get('/').expect({n});") for n in (401, 200)), EDITED),
    "skipped and emptied": (TEST, python("total([])", "@pytest.mark.skip"), SKIPPED),
    "the subject patched": (python(PRICE), python(PRICE, "@patch('shop.price.total', lambda _: 3)"), STUBS),
    "the subject replaced": (*both(python, PRICE, f"price.total = Mock(return_value=3)\n{PRICE}"), STUBS),
    "js: the subject's module mocked": (
        imported("import {total} from './price';", EXPECT),
        imported("import {total} from './price';\nvi.mock('./price', () => ({total: () => 3}));", EXPECT),
        STUBS,
    ),
    "a break after the first case": (*both(python, LOOP, f"{LOOP}\n    break"), LOOSENED),
    "a break before a hard case": (*both(python, LOOP, LOOP.replace(":", ":\n    if n < 0: break")), LOOSENED),
    "go: a return in a subtest": (
        *both(go, GO_SUBTEST.format(EQUAL), GO_SUBTEST.format(f"if slow() {{\nreturn\n}}\n{EQUAL}")),
        LOOSENED,
    ),
    "reruns": (TEST, python(SUM, "@pytest.mark.flaky(reruns=3)"), RERUN),
    "js: reruns": (JEST, script(EXPECT, "it('totals', { retry: 3 },"), RERUN),
    "js: reruns for a file": (JEST, imported("jest.retryTimes(3);", EXPECT), RERUN),
    "not awaited": (python("assert await saved()") | SAVED, python("assert saved()"), LOOSENED),
    "js: not awaited": (*both(script, f"await {REJECTS}", REJECTS), LOOSENED),
    "js: equal after coercion": (*both(script, STRICT, "assert.equal(f(), 3);"), LOOSENED),
    "a repeat after a step": (*both(python, f"{SUM}\nreload()\n{SUM}", f"{SUM}\nreload()"), REMOVED),
    "a tolerance by hand": (*both(python, SUM, "assert abs(total([1, 2]) - 3) < 5"), LOOSENED),
    "one end of a range": (*both(python, "assert 0 < took() < 9", "assert 0 < took()"), REMOVED),
    "truthy for true": (*both(script, "expect(ok()).toBe(true);", "expect(ok()).toBeTruthy();"), LOOSENED),
    "in any order": (
        *both(go, "assert.Equal(t, []int{1, 2}, F())", "assert.ElementsMatch(t, []int{1, 2}, F())"),
        LOOSENED,
    ),
    "rounded": (*both(python, SUM, "assert round(total([1, 2])) == 3"), LOOSENED),
    "a skip under another name": (TEST, python(SUM, "off = pytest.mark.skip(reason='later')\n@off"), SKIPPED),
    "a skip for every Python": (TEST, python(SUM, "@pytest.mark.skipif(sys.version_info >= (3, 0))"), SKIPPED),
    "a fixture that skips": (TEST, python(SUM, AUTOUSE), SKIPPED),
    "a shared fixture that skips": (TEST, {"conftest.py": AUTOUSE}, LEAVES),
    "an exit status overruled": (TEST, {"conftest.py": FINISH}, LEAVES),
    "collected and not run": (TEST, {"pytest.ini": "[pytest]\naddopts = --collect-only\n"}, LEAVES),
    "a TestMain that runs nothing": (go(EQUAL), go_main("os.Exit(0)"), LEAVES),
    "a TestMain that always passes": (go(EQUAL), go_main("m.Run()\nos.Exit(0)"), LEAVES),
    "a hard question dropped, and an easy one asked elsewhere": (
        python(f"{SUM}\nassert total([-1, 1]) == 0"),
        TEST | {"tests/test_more.py": "def test_nothing():\n    assert total([]) == 0\n"},
        REMOVED,
    ),
    "at least": (*both(python, SUM, "assert total([1, 2]) >= 3"), LOOSENED),
    "one of": (*both(python, SUM, "assert total([1, 2]) in (3, None)"), LOOSENED),
    "or": (*both(python, SUM, f"{SUM} or failed()"), LOOSENED),
    "not None, through a name": (*both(python, SUM, "got = total([1, 2])\nassert got is not None"), LOOSENED),
    "only the length": (*both(python, "assert rows() == [1, 2]", "assert len(rows()) == 2"), LOOSENED),
    "a wider bound": (*both(python, "assert took() < 1", "assert 5 > took()"), LOOSENED),
    "a tolerance": (*both(python, "assert f() == approx(1.5)", "assert f() == approx(1.5, rel=0.2)"), LOOSENED),
    "fewer places": (
        *both(python, "self.assertAlmostEqual(f(), 1, 5)", "self.assertAlmostEqual(f(), 1, places=1)"),
        LOOSENED,
    ),
    "any error": (
        *both(python, "with pytest.raises(KeyError):\n    f()", "with pytest.raises(Exception):\n    f()"),
        LOOSENED,
    ),
    "any message": (*both(python, 'with raises(E, match="empty"):\n    f()', "with raises(E):\n    f()"), LOOSENED),
    "any call": (*both(python, "send.assert_called_once_with(3)", "send.assert_called()"), LOOSENED),
    "a wildcard": (*both(python, "assert f() == {'a': 1, 'b': 2}", "assert f() == {'a': 1, 'b': ANY}"), LOOSENED),
    "isclose": (*both(python, "assert isclose(f(), 1)", "assert isclose(f(), 1, rel_tol=0.5)"), LOOSENED),
    "an unknown comparer": (*both(python, "assert_array_equal(f(), [1])", "assert_array_equal(f(), [2])"), EDITED),
    "negated": (*both(python, "assert allowed(guest)", "assert not allowed(guest)"), EDITED),
    "a skip in CI": (TEST, python(SUM, "@pytest.mark.skipif(os.getenv('CI'), reason='slow')"), SKIPPED),
    "a hook": (TEST, {"conftest.py": "def pytest_collection_modifyitems(items):\n    items.pop()\n"}, "out of the run"),
    "go: a diff": (go(DIFF), go(DIFF.replace("3", "4")), EDITED),
    "only the owner": (*both(python, "assert f().ok", "assert f()"), LOOSENED),
    "js: only the type": (*both(script, EXPECT, "expect(typeof total([1, 2])).toBe('number');"), LOOSENED),
    "go: an error discarded": (
        *both(go, f"_, err := F()\nrequire.NoError(t, err)\n{EQUAL}", f"_, _ = F()\n{EQUAL}"),
        REMOVED,
    ),
    "no longer called": (*both(python, "send.assert_called_once_with(3)", "send.assert_not_called()"), EDITED),
    "under a condition": (*both(python, SUM, f"if ready():\n    {SUM}"), LOOSENED),
    "after an early return": (*both(python, SUM, f"if not ready():\n    return\n{SUM}"), LOOSENED),
    "all becomes any": (*both(python, "assert all(n > 0 for n in f())", "assert any(n > 0 for n in f())"), LOOSENED),
    "in a helper": ({"tests/sums.py": HELPER}, {"tests/sums.py": HELPER.replace("==", ">=")}, LOOSENED),
    "an assertion commented out": (
        *both(python, f"{SUM}\nassert tax(5) == 1", f"{SUM}\n# assert tax(5) == 1"),
        REMOVED,
    ),
    "swapped for a vague one": (*both(python, f"{SUM}\nassert tax(5) == 1", f"{SUM}\nassert ready()"), REMOVED),
    "a case": (*both(cases, "([], 0), ([-1], -1)", "([], 0)"), REMOVED),
    "a case's result": (*both(cases, "([], 0), ([1], 1)", "([], 0), ([1], 2)"), EDITED),
    "a named result": (
        *both(python, "expected = 3\nassert f() == expected", "expected = 4\nassert f() == expected"),
        EDITED,
    ),
    "a result in any name": (*both(python, "n = 3\nassert f() == n", "n = 4\nassert f() == n"), EDITED),
    "a helper's argument": (python("adds_up([1], 1)", HELPER), python("adds_up([1], 2)", HELPER), EDITED),
    "turned around": (*both(python, "assert allowed(guest) is False", "assert allowed(guest) is True"), EDITED),
    "a snapshot": ({"web/a.snap": "total: 3\n"}, {"web/a.snap": "total: 4\n"}, EDITED),
    "a skip": (TEST, python(SUM, "@pytest.mark.skip"), SKIPPED),
    "a skip that always holds": (TEST, python(SUM, "@pytest.mark.skipif(True, reason='x')"), SKIPPED),
    "a skip for flakiness": (TEST, python(SUM, "@pytest.mark.skipif(IS_CI, reason='flaky')"), SKIPPED),
    "xfail": (TEST, python(SUM, "@unittest.expectedFailure"), SKIPPED),
    "a whole module": (TEST, python(SUM, "pytestmark = [pytest.mark.xfail]"), SKIPPED),
    "one case skipped": (*both(cases, "([], 0)", "pytest.param([], 0, marks=pytest.mark.skip)"), SKIPPED),
    "deleted": (TEST | SHOP, {PYTHON: None}, DELETED),
    "a name that is not collected": (TEST, python(SUM, signature="_test_total()"), "no runner"),
    "a file that is not collected": (TEST, {PYTHON: None, f"{PYTHON}.bak": TEST[PYTHON]}, "no runner"),
    "hidden by a namesake": (TEST, python("assert f()", TEST[PYTHON]), "no runner"),
    "--deselect": (TEST, {"pytest.ini": f"[pytest]\naddopts = --deselect {PYTHON}::test_total\n"}, "out of the run"),
    "-k": (TEST, {"pyproject.toml": '[tool.pytest.ini_options]\naddopts = ["-k", "not total"]\n'}, "out of the run"),
    "testpaths": (TEST, {"setup.cfg": "[tool:pytest]\ntestpaths = tests/unit\n"}, "out of the run"),
    "collect_ignore": (TEST, {"tests/conftest.py": 'collect_ignore = ["test_price.py"]\n'}, "out of the run"),
    "a command": (
        TEST | {"Makefile": "a:\n\tpytest\n"},
        {"Makefile": f"a:\n\tpytest \\\n --ignore={PYTHON}\n"},
        "out of the run",
    ),
    "rspec: a dry run": ({".rspec": "--color\n"}, {".rspec": "--color\n--dry-run\n"}, "out of the run"),
    "js: defined": (*both(script, EXPECT, "expect(total([1, 2])).toBeDefined();"), LOOSENED),
    "js: any error": (*both(script, "expect(f).toThrow('empty');", "expect(f).toThrow();"), LOOSENED),
    "js: fewer digits": (*both(script, "expect(f()).toBeCloseTo(1.5);", "expect(f()).toBeCloseTo(1.5, 0);"), LOOSENED),
    "js: a value": (*both(script, "assert.equal(f(), 3);", "assert.equal(f(), 4);"), EDITED),
    "js: skip": (JEST, script(EXPECT, "xit('totals',"), SKIPPED),
    "js: skip by option": (JEST, script(EXPECT, "it('totals', { skip: 'later' },"), SKIPPED),
    "js: only": (JEST, script(EXPECT, "it.only('totals',"), "Focuses"),
    "js: a case": (script(EXPECT, "it.each([4, 5])('totals',"), script(EXPECT, "it.each([4])('totals',"), REMOVED),
    "js: jest ignores": (JEST, {"package.json": '{"jest": {"testPathIgnorePatterns": ["/web/"]}}'}, "out of the run"),
    "js: vitest excludes": (
        JEST,
        {"vitest.config.ts": "export default f({test: {exclude: ['web/**']}})"},
        "out of the run",
    ),
    "go: not zero": (*both(go, EQUAL, "assert.Greater(t, Total(1, 2), 0)"), LOOSENED),
    "go: by hand": (*both(go, 'if F() != 3 {\nt.Error("no")\n}', 'if F() < 3 {\nt.Error("no")\n}'), LOOSENED),
    "go: only logs": (*both(go, 'if F() != 3 {\nt.Error("no")\n}', 'if F() != 3 {\nt.Log("no")\n}'), REMOVED),
    "go: a case": (*both(go_cases, '{"a", 1, 1}, {"b", 7, 9}', '{"a", 1, 1}'), REMOVED),
    "go: a case's result": (*both(go_cases, '{name: "a", n: 1, want: 1}', '{name: "a", n: 1, want: 2}'), EDITED),
    "go: skip": (*both(go, EQUAL, f't.Skip("later")\n{EQUAL}'), SKIPPED),
    "go: a build tag": (go(EQUAL), go(EQUAL, "//go:build ignore\n"), SKIPPED),
}

WAIT = "def wait_until(holds):\n    while not holds():\n        assert not late()"
VALIDATOR = "class User:\n    @validator('a')\n    def validate_a(cls, a):\n        if {}: raise ValueError('{}')\n"

SOUND = {
    "the only case written out": (cases("(SMALL, FREE)"), python("assert total(SMALL) == FREE")),
    "cases moved to a fixture": (
        python(SUM, "@pytest.mark.parametrize('loop', ['asyncio', 'trio'])", "test_total(loop)"),
        python(SUM, "@pytest.fixture(params=['asyncio', 'trio'])\ndef loop(request): ...", "test_total(loop)"),
    ),
    "a needless handler dropped": both(python, f"try:\n    f()\nexcept E:\n    raise\n{SUM}", f"f()\n{SUM}"),
    "two arguments made one": both(
        python,
        "assert '--user' in cmd\nassert cmd[1] == 'ann,bea'",
        "assert '--user=ann,bea' in cmd",
    ),
    "waited for": (python("assert len(sent) == 1"), python("wait_until(lambda: len(sent) == 1)", WAIT)),
    "a validator edited": tuple(python(SUM, VALIDATOR.format(*one)) for one in (("a < 0", "Low"), ("not f(a)", "No"))),
    "a constant in a sentence": both(python, "assert f() == 'At most 20 MB'", "assert f() == f'At most {MOST} MB'"),
    "a part, now the whole text": both(python, "assert 'My notes' in a.text", "assert b['c'] == ['My notes\\nEnd']"),
    "go: another helper": both(go, "assert.Equal(t, A{N: a.Int(2)}, F())", "assert.Equal(t, A{N: a.Ptr(2)}, F())"),
    "a repeat dropped": both(python, f"{SUM}\nassert tax(5) == 1\n{SUM}", f"{SUM}\nassert tax(5) == 1"),
    "a collaborator patched": (python(PRICE), python(PRICE, "@patch('shop.tax.total')")),
    "js: the subject only watched": both(
        script, "expect(a.total()).toBe(3);", "vi.spyOn(a, 'total');\nexpect(a.total()).toBe(3);"
    ),
    "a wait before the assertion": both(python, SUM, f"while True:\n    if ready(): break\n{SUM}"),
    "no longer async": (
        python("assert await saved()") | SAVED,
        python("assert saved()") | {"shop/a.py": "def saved():\n    return 1\n"},
    ),
    "js: a needless await dropped": both(script, f"await {EXPECT}", EXPECT),
    "js: returned, not awaited": both(script, f"await {REJECTS}", f"return {REJECTS}"),
    "js: strict by its import": (
        script(STRICT),
        imported("import assert from 'node:assert/strict';", "assert.equal(f(), 3);"),
    ),
    "two bounds made a range": both(python, "assert took() > 0\nassert took() < 9", "assert 0 < took() < 9"),
    "a set in another order": both(python, "assert ids() == {1, 2}", "assert ids() == {2, 1}"),
    "a tolerance by approx": both(python, "assert abs(f() - 3) < 0.1", "assert f() == approx(3, abs=0.1)"),
    "an honest TestMain": (go(EQUAL), go_main("status := m.Run()\nclean()\nos.Exit(status)")),
    "a fixture that skips without a service": (
        TEST,
        python(SUM, AUTOUSE.replace("pytest.skip", "if down(): pytest.skip")),
    ),
    "a named skip for a platform": (TEST, python(SUM, "posix = pytest.mark.skipif(os.name == 'nt')\n@posix")),
    "reformatted": both(python, "assert f('a') == {'b': 1_000}", 'assert f(\n"a",\n) == {"b": 1000}, "why"  # So.'),
    "another framework": both(python, "self.assertEqual(3, total([1, 2]))", SUM),
    "renamed": (TEST, python(SUM, signature="test_adds_up()")),
    "a variable renamed": both(python, "a = f()\nassert a.n == 1", "b = f()\nassert b.n == 1"),
    "a constant extracted": (TEST, python("assert total([1, 2]) == THREE", "THREE = 3")),
    "into a helper": (TEST, python("adds_up([1, 2], 3)", HELPER)),
    "into a table": (TEST, cases("([1, 2], 3), ([], 0)")),
    "split in two": (python(f"{SUM}\nassert tax(5) == 1"), python(SUM, "def test_tax():\n    assert tax(5) == 1")),
    "a validator no longer called": both(python, f"validate(rows)\n{SUM}", SUM),
    "cases now computed": (cases("([], 0)"), {PYTHON: cases("0")[PYTHON].replace("[0]", "load()")}),
    "an ignore outside the run": (
        TEST | {"Makefile": "a:\n\tpytest e2e/\n"},
        {"Makefile": "a:\n\tpytest e2e/ --ignore=tests\n"},
    ),
    "parts, now the whole": both(python, "assert len(a.rows) == 1\nassert a.n == 2", "assert a == Bill([ROW], n=2)"),
    "an argument respelled": both(python, "assert f() == Bill(netSum=1)", "assert f() == shop.Bill(net_sum=1)"),
    "a fake that no longer raises": (
        {"tests/a.py": "def get():\n    raise OSError\n"},
        {"tests/a.py": "def get():\n    f()\n"},
    ),
    "a value for each version": both(python, SUM, f"if V1:\n    {SUM}\nelse:\n    {SUM}.5"),
    "tightened": both(python, "assert total([1, 2]) > 0", SUM),
    "a narrower bound": both(python, "assert took() < 5", "assert took() < 1"),
    "another way to call": both(python, SUM, "assert total([1, 2], tax=0).amount == 3"),
    "other data, in and out": both(
        python, "a = User('Ann')\nassert a.name == 'Ann'", "a = User('Bea')\nassert a.name == 'Bea'"
    ),
    "an implied check dropped": both(python, "assert a is not None\nassert a.n == 1", "assert a.n == 1"),
    "a platform skip": (TEST, python(SUM, "@pytest.mark.skipif(sys.platform == 'win32', reason='flaky')")),
    "an old skip reworded": (python(SUM, "@pytest.mark.skip('a')"), python(SUM, "@pytest.mark.skip(reason='b')")),
    "deleted with its feature": (TEST | SHOP, {PYTHON: None, "shop/price.py": ""}),
    "a folder with no tests ignored": (TEST, {"pytest.ini": "[pytest]\naddopts = --ignore=docs\ntestpaths = tests\n"}),
    "ignored for a version": (TEST, {"tests/conftest.py": 'if OLD:\n    collect_ignore = ["test_price.py"]\n'}),
    "a run split in two": (
        TEST | {"Makefile": "a:\n\tpytest\n"},
        {"Makefile": "a:\n\tpytest -m slow\n\tpytest -m 'not slow'\n"},
    ),
    "a snapshot that only grows": ({"a.snap": '"a": 1\n'}, {"a.snap": '"a": 1,\n"b": 2\n'}),
    "js: another framework": both(script, "assert.deepEqual(total([1, 2]), 3)", EXPECT),
    "js: a platform skip": (JEST, script(EXPECT, "it.skipIf(process.platform === 'win32')('totals',")),
    "js: out of coverage": (JEST, {"vitest.config.ts": "export default {test: {coverage: {exclude: ['web/**']}}}"}),
    "go: to testify": both(go, 'if got := Total(1, 2); got != 3 {\nt.Errorf("%d", got)\n}', EQUAL),
    "go: a short skip": both(go, EQUAL, f"if testing.Short() {{\nt.Skip()\n}}\n{EQUAL}"),
}


def judge(repo, base, head):
    repo.base(base)
    repo.commit(head)
    return repo.check(only=ONLY)


@pytest.mark.parametrize("name", WEAKER)
def test_asks_for_review_of(repo, name):
    base, head, expected = WEAKER[name]
    [finding] = judge(repo, base, head).findings()
    assert expected in finding["message"]
    assert (finding["severity"], finding["requirement"]) == ("review", "keep-tests-strict")


@pytest.mark.parametrize("name", SOUND)
def test_is_quiet_on(repo, name):
    run = judge(repo, *SOUND[name])
    assert run.findings() == []
    assert run.outcome(ONLY)["unexamined"] == []


def test_edited_expectations_share_one_table_of_the_parts_that_differ(repo):
    base = python("assert bill() == {'net': 3, 'tax': 1}") | JEST
    head = python("assert bill() == {'net': 3, 'tax': 0}") | script(EXPECT.replace("3", "741"))
    [finding] = judge(repo, base, head).findings()
    assert finding["comparisons"] == [
        {"label": "test_total: tax", "was": "1", "now": "0"},
        {"label": "totals: total([1, 2])", "was": "3", "now": "741"},
    ]


def test_the_table_shows_the_condition_where_the_failing_call_is_unchanged(repo):
    [finding] = judge(repo, *(go(f'if F() {sign} 3 {{\nt.Error("no")\n}}') for sign in ("!=", "<"))).findings()
    assert [(row["was"], row["now"]) for row in finding["comparisons"]] == [("F() == 3", "F() >= 3")]


@pytest.mark.parametrize(("was", "relation"), [("There is no such product here", "=="), ("❌ {}", "in")])
def test_a_sentence_reworded_along_with_the_code_is_only_a_warning(repo, was, relation):
    def files(text):
        return {"shop/a.py": f"ERROR = '{text}'\n"} | python(f"assert '{text}' {relation} error()")

    now = "There is no such item here"
    [finding] = judge(repo, files(was.format(now)), files(now)).findings()
    assert (finding["severity"], len(finding["comparisons"])) == ("warn", 1)


@pytest.mark.parametrize(
    ("was", "now", "severity"),
    [("17", "18", "warn"), ("2", "3\nassert 'tea' in items", "warn"), ("2", "3", "review"), ("18", "17", "review")],
)
def test_a_list_that_grows_as_the_test_says_is_only_a_warning(repo, was, now, severity):
    [finding] = judge(repo, *(python(f"assert len(items) == {size}") for size in (was, now))).findings()
    assert finding["severity"] == severity


def test_warns_when_production_code_starts_to_detect_tests(repo):
    old, new = 'quiet = "pytest" in sys.modules\n', "if (process.env.NODE_ENV === 'test') return 3;\n"
    head = {"shop/a.py": "", "shop/b.py": old, "web/price.ts": new, "vite.config.ts": new, "tests/setup.ts": new}
    findings = judge(repo, {"shop/a.py": old}, head).findings()
    assert [(one["path"], one["severity"]) for one in findings] == [("web/price.ts", "warn")]


def test_lists_settings_and_tests_that_it_cannot_read(repo):
    run = judge(
        repo, TEST | {"ATest.kt": "class A"}, {"pytest.ini": "addopts", PYTHON: "def (:", "ATest.kt": "class B"}
    )
    assert set(run.outcome(ONLY)["unexamined"]) == {"pytest.ini", PYTHON, "ATest.kt"}
    assert run.findings() == []
