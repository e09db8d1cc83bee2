"""Whatever is written in a test, reading and comparing it ends in findings or in a stated reason, never in a crash."""

from types import SimpleNamespace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from prgate.checks.static.hollow_tests.hints import hints
from prgate.checks.static.hollow_tests.hollowness import smells
from prgate.checks.static.weakened_tests.cases import case_edits
from prgate.checks.static.weakened_tests.edits import compare
from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.model.change import Entry
from prgate.testing.suite import Suite

LEAVES = ["a", "t", "err", "0", "1e999", "0x1F", '""', '"x"', "expected", "a.b", "len", "f()"]
CALLED = {
    "test_a.py": ["self.assertEqual", "pytest.raises", "approx", "isinstance", "len", "a.assert_called_with", "all"],
    "a.test.ts": ["expect", "expect(a).toBe", "expect(a).not.toThrow", "assert.equal", "it.each", "t.skip", "a.some"],
    "a_test.go": ["assert.Equal", "require.InDelta", "t.Run", "t.Error", "cmp.Diff", "len", "strings.Contains"],
    "ATest.java": ["assertEquals", "assertThat", "assertThat(a).isIn", "verify", "verify(a).b", "assumeTrue", "is"],
    "ATest.cs": ["Assert.That", "Assert.Equal", "Is.Not.EqualTo", "a.Should().Be", "a.Received", "Assert.Throws<E>"],
    "a_test.rs": ["assert!", "assert_eq!", "assert_snapshot!", "a.assert().stdout", "catch_unwind", "vec!", "Some"],
    "a_spec.rb": ["expect", "expect(a).to", "include", "receive", "be_within", "assert_raises", "a.must_equal"],
}
STATEMENTS = {
    "test_a.py": ["assert {0}", "assert not {0}", "a = {0}", "{0}", "for a in [{0}]: assert a", "if {0}: return"],
    "a.test.ts": ["{0};", "const a = {0};", "try {{ {0} }} catch {{}}", "if ({0}) throw a;", "expect({0}).toBe(a);"],
    "a_test.go": ["{0}", "a := {0}", 'if {0} {{ t.Error("no") }}', "assert.True(t, {0})"],
    "ATest.java": ["{0};", "var a = {0};", "try {{ {0}; fail(); }} catch (E e) {{}}", "assertTrue({0});"],
    "ATest.cs": ["{0};", "var a = {0};", "try {{ {0}; }} catch {{}}", "Assert.True({0});"],
    "a_test.rs": ["{0};", "let a = {0};", "if {0} {{ panic!() }}", "assert!({0});"],
    "a_spec.rb": ["{0}", "a = {0}", "skip if {0}", "expect(a).to({0})", "assert({0})"],
}
FRAMES = {
    "test_a.py": "def test_a():\n    {}\n",
    "a.test.ts": "it('a', () => {{\n{}\n}});\n",
    "a_test.go": "package a\nfunc TestA(t *testing.T) {{\n{}\n}}\n",
    "ATest.java": "class A {{ @Test void a() {{\n{}\n}} }}\n",
    "ATest.cs": "class A {{ [Fact] void B() {{\n{}\n}} }}\n",
    "a_test.rs": "#[test]\nfn a() {{\n{}\n}}\n",
    "a_spec.rb": "it 'a' do\n{}\nend\n",
}


def sources(path):
    def larger(inner):
        call = st.builds(
            lambda name, given: f"{name}({', '.join(given)})",
            st.sampled_from(CALLED[path]),
            st.lists(inner, max_size=3),
        )
        return call | st.builds("{} {} {}".format, inner, st.sampled_from(["==", "!=", ">=", "<", "+"]), inner)

    expressions = st.recursive(st.sampled_from(LEAVES), larger, max_leaves=5)
    statements = st.builds(str.format, st.sampled_from(STATEMENTS[path]), expressions)
    return st.lists(statements, min_size=1, max_size=4).map(lambda lines: FRAMES[path].format("\n    ".join(lines)))


def read(path, text):
    entry = Entry(path, "100644", text)
    tree = SimpleNamespace(
        paths=[path],
        entry={path: entry}.get,
        read=lambda _: text.encode(),
        text=lambda _: None,
        children=lambda _: (),
        grep=lambda *_: (),
    )
    suite = Suite(Codebase(tree))
    if not suite.file(path).tests:
        raise UnreadableError("it has a syntax error")
    return suite, suite.file(path).tests[0]


@settings(max_examples=250)
@given(st.sampled_from(list(FRAMES)).flatmap(lambda path: st.tuples(st.just(path), sources(path), sources(path))))
@example(("test_a.py", "def test_a():\n    assert f(t)\n    a = f(t)\n", "def test_a():\n    f()\n"))
def test_any_two_tests_can_be_judged_and_layout_changes_nothing(drawn):
    path, first, second = drawn
    try:
        old, new, spaced = read(path, first), read(path, second), read(path, first.replace(", ", " ,  "))
    except UnreadableError:
        return
    assert all(smell.written.line for smell in (*smells(*new), *hints(*new)))
    assert all(was.written.text and now.written.text for was, now in compare(*old, *new).loosened)
    assert all(edit.was.text for edit in case_edits(*old, *new))
    same = compare(*old, *spaced)
    assert [*same.loosened, *same.edited, *same.rewritten, *same.removed, *same.added] == []
