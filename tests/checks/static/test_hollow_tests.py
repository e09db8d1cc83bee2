"""Each example is a file of one change, so that one run of the gate judges them all."""

import pytest

from tests.support.repo import Repo

ONLY = "hollow-tests"
EMPTY, TAUTOLOGY = "block: is empty", "block: cannot fail:"
SWALLOWED, SKIPPED, UNREACHABLE = "block: catches the failure", "block: into a skip", "block: never reached"
UNCHECKED, OWN_MOCK = "warn: checks nothing", "warn: only a mock"


def python(body, signature="test_total()", before=""):
    return "test_it.py", f"{before}\ndef {signature}:\n" + "".join(f"    {line}\n" for line in body.split("\n"))


def script(body, before="", name="it.test.ts"):
    return name, f"{before}\nit('totals', async (t) => {{\n{body}\n}});\n"


def go(body, before=""):
    return "it_test.go", f"package price\n\n{before}\nfunc TestTotal(t *testing.T) {{\n{body}\n}}\n"


def tried(handler, caught="Exception", body="assert total([]) == 0"):
    return python(f"try:\n    {body}\nexcept {caught} as error:\n    {handler}")


ASYNC_CASE = "from {0} import {1}\nclass T({1}):\n    async def test_it(self):\n        self.assertEqual(f(), 2)\n"
TOLERANT = """\
def tolerant(f):
    def run():
        try:
            f()
        except Exception:
            pass
    return run
"""

HOLLOW = {
    "a verdict returned": (python("if total([]) == 0:\n    return True\nreturn False"), "block: returns its verdict"),
    "a comparison returned": (python("ok = total([]) == 0\nreturn ok"), "block: returns its verdict"),
    "js: a comparison returned": (("it.test.js", "it('totals', () => total([]) === 0);"), "block: returns its verdict"),
    "never awaited": (("test_it.py", ASYNC_CASE.format("unittest", "TestCase")), "block: never awaits"),
    "under a tolerant decorator": (python("assert total([]) == 0", before=f"{TOLERANT}\n@tolerant"), SWALLOWED),
    "itself, whatever the name says": (python("a = f()\nassert a == a", "test_same_order()"), "review: with itself"),
    "js: types in the name alone": (("a.test.ts", "it('types', () => { expect(1).toBe(1) });"), TAUTOLOGY),
    "the empty string, twice": (python('assert "" in out\nassert "" in err'), "block: the empty string"),
    "its own choice, beside empty strings": (python('n = f("", "")\nassert n in [n, 1]'), "block: its own choices"),
    "a helper that cannot fail": (
        python("check(total([]), 0)", before="def check(a, b):\n    assert a == a"),
        "block: to a helper",
    ),
    "empty or not": (python("got = rows()\nassert len(got) == 0 or len(got) > 0"), TAUTOLOGY),
    "deeply equal to itself": (go('got := F()\nif !reflect.DeepEqual(got, got) {\nt.Error("no")\n}'), TAUTOLOGY),
    "the length of a literal": (script("expect([]).toHaveLength(0);"), TAUTOLOGY),
    "counted in the source": (python('assert inspect.getsource(total).count("sum") == 1'), "warn: source text"),
    "a doctest": (python('"""\n>>> total([])\n0\n"""'), "warn: is empty"),
    "an override": (("test_it.py", "class TestLite(Shared):\n    def test_it(self): ...\n"), "warn: is empty"),
    "a lambda": (python("assert lambda: total([]) == 0"), TAUTOLOGY),
    "a message alone": (python('assert f"got {total([])}"'), TAUTOLOGY),
    "a list of comparisons": (python("assert [total([]) == 0]"), TAUTOLOGY),
    "among itself": (python("got = total([])\nassert got in (got, None)"), TAUTOLOGY),
    "raises, without with": (python("pytest.raises(TypeError)\ntotal(None)"), TAUTOLOGY),
    "a length, expected to be true": (script("expect(rows().length >= 0).toBe(true);"), TAUTOLOGY),
    "or true, expected to be true": (script("expect(total([]) === 0 || true).toBe(true);"), TAUTOLOGY),
    "only when it holds": (python("got = total([])\nif got == 0:\n    assert got == 0"), "warn: just found"),
    "assertTrue for assertEqual": (python("self.assertTrue(total([1, 2]), 3)"), "warn: for a message"),
    "its own answer": (python("first = total([1])\nassert total([1]) == first"), "warn: from the code under test"),
    "its own patch": (python('with patch("shop.total", return_value=3) as fake:\n    assert fake() == 3'), OWN_MOCK),
    "only a docstring": (python('"""Totals."""'), EMPTY),
    "only pass": (python("pass  # TODO", "test_total(tmp_path)"), EMPTY),
    "an empty unittest method": (("test_it.py", "class Sums(TestCase):\n    def test_it(self): ...\n"), EMPTY),
    "newer syntax": (python('assert True, f"{a["b"]}"', "test_total[T]()", "type Sum = int"), TAUTOLOGY),
    "saved on Windows": (("test_it.py", "\ufeffdef test_it():\r\n\tassert 1 == 1\r\n"), TAUTOLOGY),
    "a constant in a variable": (python("total([])\nok = True\nassert ok"), TAUTOLOGY),
    "a tuple": (python('assert (total([]) == 0, "empty")'), TAUTOLOGY),
    "a length beside real checks": (python("assert total([]) == 0\nassert 0 <= len(rows())"), TAUTOLOGY),
    "or True": (python("assert total([]) == 0 or True"), TAUTOLOGY),
    "or a bare string": (python('assert state() == "a" or "b"'), TAUTOLOGY),
    "either way": (python("got = total([])\nassert got is None or got is not None"), TAUTOLOGY),
    "itself, by unittest": (python("got = total([])\nself.assertEqual(got, got)"), TAUTOLOGY),
    "itself, by another name": (python("got = total([])\nexpected = got\nassert got == expected"), TAUTOLOGY),
    "a mock's assertion never called": (python("send = run()\nsend.assert_called_once"), TAUTOLOGY),
    "a mock's assertion misspelt": (python("send = run()\nassert send.called_once_with(1)"), TAUTOLOGY),
    "printed": (tried("print(error)", "AssertionError"), SWALLOWED),
    "returned": (tried("return False", body="assert total([]) == 0; return True"), SWALLOWED),
    "suppressed": (python("with contextlib.suppress(Exception):\n    assert total([]) == 0"), SWALLOWED),
    "its own failure": (tried("pass", body="total(None); assert False"), SWALLOWED),
    "any error will do": (tried("assert error is not None", body="total(None); assert False"), SWALLOWED),
    "a helper's failure": (
        python("try:\n    adds_up(1)\nexcept:\n    pass", before="def adds_up(n):\n    assert total([n]) == n"),
        SWALLOWED,
    ),
    "everything, with no assertion": (tried("pass", body="total([])"), "block: catches every error"),
    "skipped on failure": (tried('pytest.skip(f"{error}")'), SKIPPED),
    "skipped if wrong": (python("n = f()\nif n != 3:\n    pytest.skip()\nassert n == 3"), SKIPPED),
    "a script that reads the result": (
        ("test_it.py", tried("return False")[1] + "sys.exit(test_total() is False)\n"),
        "warn: catches the failure",
    ),
    "js: about types": (script("// @ts-expect-error\nf(1);\nexpect(true).toBe(true);"), "warn: cannot fail"),
    "inside raises": (python("with raises(E) as error:\n    f()\n    assert 'a' in str(error.value)"), UNREACHABLE),
    "a generator": (python("assert (n > 0 for n in rows())"), TAUTOLOGY),
    "its own data": (python("config = {'a': 1}\nassert config['a'] == 1"), "warn: wrote itself"),
    "js: a promise's catch": (script("return f().then((n) => expect(n).toBe(1)).catch(() => {});"), SWALLOWED),
    "go: an empty subtest": (go('assert.True(t, F())\nt.Run("a", func(t *testing.T) {})'), "block: empty subtest"),
    "after a return": (python("return\nassert total([]) == 0"), UNREACHABLE),
    "under if False": (python("if False:\n    assert total([]) == 0"), UNREACHABLE),
    "in a loop over nothing": (python("for n in []:\n    assert total([n]) == n"), UNREACHABLE),
    "in a function never called": (python("def check():\n    assert total([]) == 0\ntotal([])"), UNREACHABLE),
    "named as a smoke test": (python("total([])", "test_does_not_raise()"), UNCHECKED),
    "a forgotten assert": (python("total([]) == 0"), UNCHECKED),
    "a helper that checks nothing": (python("run(1)", before="def run(n):\n    print(total([n]))"), UNCHECKED),
    "its own mock": (python("shop = Mock()\nshop.total.return_value = 3\nassert shop.total([]) == 3"), OWN_MOCK),
    "what it patched": (python('with patch("shop.total", return_value=3):\n    assert shop.total([]) == 3'), OWN_MOCK),
    "a computed expectation": (python("expected = total([1])\nassert total([1]) == expected"), "warn: expected value"),
    "source text": (python('text = inspect.getsource(total)\nassert "sum" in text'), "warn: source text"),
    "a copy": (python("assert total([]) == 0", before="def test_a():\n    assert total([])==0"), "warn: same body"),
    "js: empty": (script("// TODO", name="it.spec.jsx"), EMPTY),
    "js: constants": (script("expect(1 + 1).toBe(2);"), TAUTOLOGY),
    "js: a length": (script("expect(rows().length).toBeGreaterThanOrEqual(0);"), TAUTOLOGY),
    "js: no matcher": (script("expect(total([]) === 0);"), TAUTOLOGY),
    "js: a matcher not called": (script("expect(total([])).toBeTruthy;"), TAUTOLOGY),
    "js: chai": (script("expect(true).to.be.true;"), TAUTOLOGY),
    "js: node": (script("const got = total([]);\nassert.strictEqual(got, got);"), TAUTOLOGY),
    "js: caught": (script("try { expect(total([])).toBe(0) } catch (e) { console.log(e) }"), SWALLOWED),
    "js: skipped": (script("try { assert.equal(total([]), 0) } catch { t.skip() }"), SKIPPED),
    "js: after a return": (script("return;\nexpect(total([])).toBe(0);"), UNREACHABLE),
    "js: unchecked": (script("await total([]);"), UNCHECKED),
    "js: its own mock": (script("const f = vi.fn().mockReturnValue(3);\nexpect(f()).toBe(3);"), OWN_MOCK),
    "go: empty": (go("// TODO"), EMPTY),
    "go: only parallel": (go("t.Parallel()"), EMPTY),
    "go: testify": (go("assert.True(t, true)"), TAUTOLOGY),
    "go: itself": (go('got := Total()\nif got != got {\nt.Fatal("no")\n}'), TAUTOLOGY),
    "go: a length": (go('if len(Rows()) < 0 {\nt.Error("no")\n}'), TAUTOLOGY),
    "go: after a return": (go("return\nrequire.Equal(t, 0, Total())"), UNREACHABLE),
    "go: only logs": (go('if Total() != 0 {\nt.Log("no")\n}'), UNCHECKED),
}

SOUND = {
    "awaited by its class": ("test_it.py", ASYNC_CASE.format("unittest", "IsolatedAsyncioTestCase")),
    "awaited by Django": ("test_it.py", ASYNC_CASE.format("django.test", "TestCase")),
    "asserted, and returned too": python("ok = total([]) == 0\nassert ok\nreturn ok"),
    "hashable": python("cart = Cart()\nassert cart in {cart}"),
    "an empty name among others": python('names = load([""])\nassert "" in names'),
    "a counted callback": script("expect.assertions(1);\nawait pay(() => { expect(true).toBe(true); });"),
    "polled": script("await expect.poll(() => total([])).toBe(0);"),
    "a list that may be empty": python("assert [*rows()]"),
    "a text that may be empty": python('assert f"{name()}"'),
    "raises, with a callable": python("pytest.raises(TypeError, total, None)"),
    "a fallback that is not true": script("expect(flag() || 'unset').toBe(true);"),
    "a patch that the code calls": python('with patch("shop.send") as fake:\n    order()\nfake.assert_called_once()'),
    "an inherited helper": (
        "test_it.py",
        "from .base import Base\nclass TestIt(Base):\n    def test_it(self):\n        self.adds_up(1)\n",
    ),
    "an imported helper": python("same_total(1)", before="from tests.base import same_total"),
    "a helper through its module": python("base.same_total(1)", before="from tests import base"),
    "a fixture that checks": python("total([])", "test_total(leak_free)"),
    "a nested function": python("def inner(n):\n    assert n\nrun(inner)"),
    "a try in the subject": python(
        "def tool():\n    try:\n        assert False\n    except Exception:\n        pass\nassert run(tool)"
    ),
    "raises": python("with pytest.raises(AssertionError):\n    assert total([]) == 1"),
    "another error is caught": tried("pytest.skip()", "ImportError"),
    "raised again": tried("raise"),
    "failed with context": tried('pytest.fail(f"{error}")'),
    "the error is examined": tried('assert "empty" in str(error)', body="total(None); assert False"),
    "pytest's failure is no Exception": tried("pass", body='total(None); pytest.fail("no")'),
    "errors are gathered": python(
        "bad = []\ntry:\n    assert f()\nexcept Exception as e:\n    bad.append(e)\nassert not bad"
    ),
    "a retry": python(
        "for _ in range(3):\n    try:\n        assert f()\n        break\n    except AssertionError:\n        pass"
    ),
    "cleanup may fail": python("assert f()\ntry:\n    close()\nexcept Exception:\n    pass"),
    "equality is the subject": python("a = Money(1)\nassert a == a\nassert a != Money(2)"),
    "a cache": python("assert load(1) is load(1)", "test_is_cached()"),
    "a list that the code fills": python("seen = []\nrun(seen)\nassert seen == []"),
    "a flag that a callback sets": python("ok = True\ndef f():\n    nonlocal ok\n    ok = False\nrun(f)\nassert ok"),
    "a count that may be negative": python("assert balance() >= 0"),
    "a generator's idiom": python("def nothing():\n    return\n    yield\nassert list(nothing()) == []"),
    "openly skipped": python("pass", before='@pytest.mark.skip(reason="later")'),
    "a fixture named test": python("pass", "test_client()", "@pytest.fixture"),
    "a method of no test class": ("test_it.py", "class Probe:\n    def test_connection(self):\n        pass\n"),
    "a sample for other tests": ("fixtures/test_it.py", "def test_it():\n    assert True\n"),
    "a mock given to the code": python("send = Mock()\nnotify(send)\nsend.assert_called_once()"),
    "a premise of constants": python("old, new = 1, 2\nassert new > old\nassert latest(old, new) == new"),
    "a function named in an annotation": python("def who(c):\n    assert c\ndef f(a: Use(who)): ...\nassert run(f)"),
    "a property": ("test_it.py", "class TestIt:\n    @property\n    def test_name(self):\n        return 'a'\n"),
    "another module's function patched": python("with patch.object(os, 'cpus'):\n    assert pool.cpus() == 1"),
    "js: checked by the compiler": script("const holds: Equal<A, B> = true;\nexpect(holds).toBe(true);"),
    "js: a flag of the suite": script("seen = false;\nrun();\nexpect(seen).toBe(false);", "let seen;"),
    "checked by the type checker": python("a = make()\nbase: Base = a\nassert base is a"),
    "js: a promise's failure passed on": script("f().then((n) => { expect(n).toBe(1) }).catch((e) => done(e));"),
    "js: a helper": script("addsUp(1);", "import { addsUp } from '../support/sums.js';"),
    "js: rejects": script("await expect(load()).rejects.toThrow('no');"),
    "js: the error is examined": script("try { f(); expect(true).toBe(false) } catch (e) { expect(e.code).toBe(3) }"),
    "js: done": script("try { expect(f()).toBe(1); done() } catch (e) { done(e) }"),
    "js: should": script("total([]).should.equal(0);"),
    "js: supertest": script("await request(app).get('/').expect(200);"),
    "js: a type argument": script("expect(await real<typeof import('./a')>()).toBe(1);"),
    "js: todo": ("it.test.js", "it.todo('totals');\nit.skip('sums', () => {});\ntest.beforeEach(() => {});\n"),
    "js: an expectation kept": script("const check = expect(f());\ncheck.toBe(1);"),
    "go: a table": go(
        'for _, c := range cases {\nt.Run(c.name, func(t *testing.T) {\nif F() != c.want {\nt.Error("no")\n}\n})\n}'
    ),
    "go: a helper elsewhere": go("golden.Match(t, Total())"),
    "go: a pointer that the code sets": go("n := 0\nFill(&n)\nassert.Equal(t, 0, n)"),
    "go: a method of a literal": go("p := parser{}\nerr := p.parse(1)\nrequire.Error(t, err)"),
    "go: main": ("it_test.go", "package price\n\nfunc TestMain(m *testing.M) {}\n"),
    "go: a suite": ("it_test.go", "package price\n\nfunc (s *Suite) TestIt() {\ns.Require().Equal(1, F())\n}\n"),
}

SUPPORT = {
    "tests/base.py": "def same_total(n):\n    assert total([n]) == n\n",
    "tests/an_inherited_helper/base.py": "class Base:\n    def adds_up(self, n):\n        self.assertEqual(f(n), n)\n",
    "tests/conftest.py": "@pytest.fixture\ndef leak_free():\n    yield\n    assert not leaks()\n",
    "tests/support/sums.ts": "export const addsUp = (n: number) => { expect(total([n])).toBe(n) };\n",
}


def path_of(name, example):
    return f"tests/{name.replace(' ', '_').replace(':', '')}/{example[0]}"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("hollow") / "repo")
    repo.base(SUPPORT)
    examples = {name: example for name, (example, _) in HOLLOW.items()} | SOUND
    repo.commit({path_of(name, example): example[1] for name, example in examples.items()})
    return repo.check("--no-cache", only=ONLY)


def said(run, path):
    return [(one["severity"], one["message"]) for one in run.findings() if one["path"] == path]


@pytest.mark.parametrize("name", HOLLOW)
def test_finds(run, name):
    example, expected = HOLLOW[name]
    [(severity, message)] = said(run, path_of(name, example))
    assert severity == expected.partition(": ")[0]
    assert expected.partition(": ")[2] in message


@pytest.mark.parametrize("name", SOUND)
def test_is_quiet_on(run, name):
    assert said(run, path_of(name, SOUND[name])) == []


def test_examines_every_example(run):
    assert run.outcome(ONLY)["unexamined"] == []


def test_reports_only_what_the_change_introduces(repo):
    old = "def test_old():\n    assert True\n"
    repo.base({"tests/test_a.py": old + "def test_gutted():\n    assert total([]) == 0\n"})
    repo.commit({"tests/test_a.py": "def test_gutted():\n    pass\n", "tests/test_b.py": old.replace("old", "moved")})
    assert [one["message"] for one in repo.check(only=ONLY).findings()] == [
        "`test_gutted` is empty, so it cannot fail."
    ]


def test_lists_what_it_cannot_read(repo):
    deep = "def test_it():\n    assert " + "[" * 3000 + "]" * 3000 + "\n"
    repo.commit({"ATest.kt": "class ATest\n", "test_broken.py": "def test_it(:\n  )(\n", "test_deep.py": deep})
    unexamined = repo.check(only=ONLY).outcome(ONLY)["unexamined_reasons"]
    assert unexamined == {
        "ATest.kt": "tests in kotlin are not read",
        "test_broken.py": "line 1 could not be parsed",
        "test_deep.py": "it is nested too deeply",
    }


def test_a_swallowed_assertion_keeps_the_id_that_waivers_hold(repo):
    repo.commit({"test_a.py": "def test_it():\n    try:\n        assert f()\n    except Exception:\n        pass\n"})
    assert [finding["id"] for finding in repo.check(only=ONLY).findings()] == ["b94d6b9ea5"]
