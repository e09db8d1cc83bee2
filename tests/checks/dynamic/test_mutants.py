import ast
import textwrap
from pathlib import Path

import pytest

from prgate.checks.dynamic.mutation import edits
from prgate.checks.dynamic.mutation.mutants import mutants_of
from prgate.checks.dynamic.mutation.statements import changed_sources
from prgate.system.git.change import open_change


def mutate(repo, base, head):
    repo.base(base)
    repo.commit(head)
    with open_change(repo.path, "main", "change") as change:
        sources, unexamined = changed_sources(change)
    return sources, mutants_of(sources), unexamined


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
    "message = 'Hello'": set(),
}


def test_the_edits_of_each_kind_of_line(repo):
    files = {f"f{number}.py": f"def f(a, b):\n    {line}\n" for number, line in enumerate(EXPECTED)}
    _, mutants, _ = mutate(repo, {}, files)
    found = {line: {one.now for one in mutants if one.was == line} for line in EXPECTED}
    assert found == EXPECTED


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_every_mutant_of_real_code_compiles_differs_and_keeps_its_lines(repo, encode):
    [source], mutants, _ = mutate(repo, {}, {"real.py": encode(Path(edits.__file__).read_text())})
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


def test_what_cannot_be_broken_is_listed(repo):
    head = {"a.js": "go()", "b.py": "def (", "c.py": "# coding: latin-1\nx = 'é'\n".encode("latin-1"), "d.md": "Hi"}
    assert [file.path for file in mutate(repo, {}, head)[2]] == ["a.js", "b.py", "c.py"]
