"""Whatever a file holds, cutting it up keeps each character's place, and tracing it ends without an error."""

from hypothesis import given
from hypothesis import strategies as st

from prgate.checks.static.sast.flow import Tracer
from prgate.checks.static.sast.module import SUFFIXES, Module
from prgate.checks.static.sast.pack import rules_for
from prgate.checks.static.sast.program import Program
from prgate.checks.static.sast.scope import Scope
from prgate.checks.static.sast.syntax import CALLS, NAMES, tokens

PIECES = [
    *("def f(a, *b):", "function f(a) {", "func f(a string) {", "class A:", "if a not in b:", "if (!a) {", "else:"),
    *("for a in b:", "try:", "except E:", "match a:", "case a:", "switch a {", "default:", "return a", "@a", "}"),
    *("a = b", "a += f(a)", "a, b := b, a", "f(a)", "a.get()", "'{}'.format(a)", "f'{a}'", "`${a}`", "a % ()", "é"),
    *("x = a if a else b", "[a for a in a]", "(", ")", "\n", "\n", "\n    ", "\n    ", "\n        ", " ", "await"),
]
SOURCES = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


class NoFiles:
    def entry(self, path):
        return None

    def children(self, folder):
        return ()


@given(SOURCES, st.sampled_from(list(SUFFIXES)))
def test_blanking_functions_moves_nothing(text, grammar):
    module = Module("a", grammar, text)
    blanked = module.only(())
    assert [len(line) for line in blanked.split("\n")] == [len(line) for line in module.lines]
    assert module.only(module.units) == module.text


@given(SOURCES, st.sampled_from(list(SUFFIXES)))
def test_a_trace_starts_in_the_file(text, grammar):
    module = Module("a", grammar, text)
    scope = Scope(Program(NoFiles()), set(module.units), has_input=True)
    tracer = Tracer(scope, next(rule for rule in rules_for(module.language) if rule.is_taint))
    for node in module.root.find(CALLS | NAMES):
        assert all(module.root.holds(flow.path[0]) for flow in tracer.trace(node))


def test_a_long_chain_of_assignments_is_followed_without_running_out_of_stack():
    module = Module("a", "python", "def f(a):\n" + "    a += ' '\n" * 2000 + "    g(a)\n")
    tracer = Tracer(Scope(Program(NoFiles()), set()), next(rule for rule in rules_for("python") if rule.is_taint))
    assert [flow.origin for flow in tracer.trace(list(module.root.find(NAMES))[-1])] == ["parameter"]


def test_layout_is_no_part_of_codes_identity():
    assert tokens('run("a #b", c)') == tokens("run(\n    'a #b',  # why\n    c,\n)") != tokens('run("a #c", c)')
