import ast
import textwrap
from pathlib import Path

import pytest

from prgate.checks.dynamic.mutation.javascript import mutants as javascript
from prgate.checks.dynamic.mutation.python import edits
from prgate.checks.dynamic.mutation.python.mutants import mutants_of
from prgate.checks.dynamic.mutation.sources import product_files, written_sources
from prgate.system.git.change import open_change


def mutate(repo, base, head, make=mutants_of):
    repo.base(base)
    repo.commit(head)
    with open_change(repo.path, "main", "change") as change:
        sources = written_sources(change, product_files(change))
        return [written.source for written in sources], make(sources)


EXPECTED = {
    "return a < b": {"return None", "return a <= b"},
    "return 'é' + a": {"return None", "return 'é' - a"},
    "a.ready = not b": {"pass", "a.ready = b"},
    "if a and b or c: go()": {"if True: go()", "if False: go()", "if (a and b) and c: go()"}
    | {"if (a or b) or c: go()", "if a and b or c: pass"},
    "raise ValueError('a' + b)": {"pass"},
    "fetch(a, timeout=5)": {"pass"},
    "if a > b: b = a": {"if True: b = a", "if False: b = a"},
    "if a: self.logger.debug('%s', a + 1)": set(),
    "warnings.warn('old', stacklevel=2)": set(),
    "b: list[int]": set(),
    "b: Literal[1] = a": set(),
    "message = 'Hello'": set(),
}


def test_the_edits_of_each_kind_of_line(repo):
    files = {f"f{number}.py": f"def f(a, b):\n    {line}\n" for number, line in enumerate(EXPECTED)}
    _, mutants = mutate(repo, {}, files)
    found = {line: {one.now for one in mutants if one.was == line} for line in EXPECTED}
    assert found == EXPECTED


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_every_mutant_of_real_code_compiles_differs_and_keeps_its_lines(repo, encode):
    [source], mutants = mutate(repo, {}, {"real.py": encode(Path(edits.__file__).read_text())})
    original = ast.dump(ast.parse(source.text))
    assert len(mutants) > 100
    for mutant in mutants[::3]:
        text = source.text[: mutant.start] + mutant.text + source.text[mutant.end :]
        assert ast.dump(ast.parse(text)) != original
        assert text.count("\n") == source.text.count("\n")


def test_moved_reformatted_and_annotated_code_is_left_alone(repo):
    body = "def f(a):\n    if a > 1:\n        return g(a, 2)\n"
    moved = "class C:\n" + textwrap.indent(body.replace("(a):", "(a: int):").replace("a, 2", "\na,\n2"), "  ")
    assert mutate(repo, {"a.py": f"x = 0\n{body}"}, {"a.py": "x = 0\n", "b.py": moved})[1] == []


JAVASCRIPT = {
    "return (a as number) < b": {"return undefined", "return (a as number) <= b"},
    "if (a === 'é') go(a!)": {"if (true) go(a!)", "if (false) go(a!)", 'if (a === "") go(a!)', "if (a === 'é') void 0"},
    "a.ready = !b": {"void 0", "a.ready = !!b"},
    "throw new Error('a' + b)": {";"},
    "const c: 1 | 2 = fetch(a, { timeout: 5 })": set(),
    "if (a) { console.log(a + 1) }": set(),
}


def test_the_edits_of_each_kind_of_typescript_line(repo):
    files = {f"f{number}.ts": f"function f(a, b) {{\n  {line}\n}}\n" for number, line in enumerate(JAVASCRIPT)}
    _, mutants = mutate(repo, {}, files, javascript.mutants_of)
    assert {line: {mutant.now for mutant in mutants if mutant.was == line} for line in JAVASCRIPT} == JAVASCRIPT
