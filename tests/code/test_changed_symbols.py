import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.code.parsing import parse

# Each language: a file's frame, and a function's.
LANGUAGES = {
    "py": ("{}", "def {name}({parameter}):\n    {comment}\n    return {body}\n\n", "#", "{}"),
    "mts": (
        "{}",
        "export const {name} = ({parameter}) => {{\n  {comment}\n  return {body};\n}};\n",
        "//",
        "{}: number",
    ),
    "go": ("package a\n{}", "func {name}({parameter}) int {{\n\t{comment}\n\treturn {body}\n}}\n", "//", "{} int"),
    "java": (
        "class A {{\n{}}}\n",
        "  int {name}({parameter}) {{\n  {comment}\n  return {body};\n  }}\n",
        "//",
        "int {}",
    ),
    "rs": ("{}", "fn {name}({parameter}) -> i32 {{\n    {comment}\n    {body}\n}}\n", "//", "{}: i32"),
}


def file_of(suffix, *functions):
    frame, function, sign, typed = LANGUAGES[suffix]
    written = (
        function.format(
            name=name,
            parameter=", ".join(map(typed.format, parameters)),
            body=body,
            comment=f"{sign} {''.join(comment)}",
        )
        for name, parameters, body, *comment in functions
    )
    return frame.format("".join(written))


def listed(code):
    return {change.symbol.name: (change.kind, change.changes_logic) for change in code.symbols}


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_each_kind_of_change_is_told_apart(code_of, suffix):
    same = ("same", "n", "n")
    moved = ("moved", "n", "n * 7 + 11 - n / 13")
    base = file_of(
        suffix,
        same,
        ("gone", "n", "n % 2"),
        ("edited", "n", "(n + 1) * 2"),
        ("widened", "n", "n - 1"),
        ("commented", "n", "n * 3"),
        ("before", "n", "n * n + 100 - n / 5"),
        ("caller", "n", "before(n)"),
        moved,
    )
    head = file_of(
        suffix,
        same,
        ("edited", "n", "n + 1 * 2"),
        ("widened", "nm", "n - 1"),
        ("commented", "n", "(n  *  3)", "Why."),
        ("after", "n", "n * n + 100 - n / 5"),
        ("caller", "n", "after(n)"),
        ("fresh", "n", "0"),
    )
    other = ("other", "n", "1")
    code = code_of(
        {f"a.{suffix}": base, f"b.{suffix}": file_of(suffix, other)},
        {f"a.{suffix}": head, f"b.{suffix}": file_of(suffix, other, moved)},
    )
    assert listed(code) == {
        "gone": ("removed", True),
        "edited": ("body", True),
        "widened": ("signature", True),
        "commented": ("inert", False),
        "after": ("renamed", False),
        "caller": ("body", False),
        "fresh": ("added", True),
        "moved": ("moved", False),
    }


def test_a_class_stands_only_for_what_is_not_a_member(code_of):
    cart = "class Cart:\n    limit = 3\n\n    @property\n    def size(self):\n        return 1\n"
    code = code_of({"a.py": cart}, {"a.py": cart.replace("@property", "@cached_property")})
    [change] = code.symbols
    assert (change.symbol.qualified_name, change.symbol.first_line, change.changes_logic) == ("Cart.size", 4, True)


def test_a_function_edited_as_it_moves_is_still_paired(code_of):
    function = (
        "def total(prices):\n    kept = [price for price in prices if price > 0]\n    return round(sum(kept), 2)\n"
    )
    code = code_of({"a.py": function + "x = 1\n"}, {"a.py": "x = 1\n", "b.py": "y = 2\n" + function.replace("2", "3")})
    [change] = [change for change in code.symbols if change.symbol.name == "total"]
    assert (change.old.path, change.new.path, change.kind, change.changes_logic) == ("a.py", "b.py", "body", True)


def test_a_name_imported_from_elsewhere_changes_the_module(code_of):
    use = "from {} import loads\n\ndef read(text):\n    return loads(text){}\n"
    code = code_of({"a.py": use.format("json", "")}, {"a.py": use.format("pickle", " or {}")})
    assert listed(code) == {"<module>": ("body", True), "read": ("body", True)}


INERT = {
    "comment.py": ("x = 'a'\n", '"""Doc."""\n# Why.\nx = (\n    "a"\n)\n'),
    "types.py": (
        "def f(a, b=1):\n    return a\n",
        "from typing import TYPE_CHECKING, cast\nfrom pathlib import Path\nif TYPE_CHECKING:\n    import os\n"
        "def f(a: Path, b: int = 1) -> 'os.PathLike':\n    return cast(Path, a)\n",
    ),
    "field.py": ("class A:\n    at: int\n", "class A:\n    at: str\n"),
    "types.ts": (
        "function f(a) { return a }\n",
        "import type { B } from './b';\ninterface A { b: B }\n// Why.\nfunction f(a?: A): A { return a as A; }\n",
    ),
    "comment.go": ("package a\n", "// Package a is small.\npackage a\n"),
    "spaces.lua": ("a = 1\n", "a  =  1\n"),
}
ACTIVE = {
    "value.py": ("x: int = 1\n", "x: int = 2\n"),
    "new_field.py": ("class A:\n    a: int\n", "class A:\n    a: int\n    b: int\n"),
    "export.py": ("", "from shop import price\n"),
    "indent.py": ("if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n"),
    "tuple.py": ("x = (1)\n", "x = (1,)\n"),
    "awaited.py": ("async def f():\n    await g()\n", "async def f():\n    g()\n"),
    "depends.py": ("def f(a: Annotated[U, Depends(admin)]): ...\n", "def f(a: Annotated[U, Depends(anyone)]): ...\n"),
    "text.ts": ("f('a b')\n", "f('a  b')\n"),
    "strict.js": ("f(a === b)\n", "f(a == b)\n"),
    "hidden.js": ("export function f() {}\n", "function f() {}\n"),
    "build.go": ("package a\n", "//go:build linux\npackage a\n"),
    "page.vue": ("<p>{{ a }}</p>\n<script>f()</script>\n", '<p v-html="a"></p>\n<script>f()</script>\n'),
    "other.lua": ("a\n", "b\n"),
}


def test_a_file_is_inert_only_if_it_cannot_run_differently(code_of):
    files = INERT | ACTIVE
    code = code_of(*({path: sides[side] for path, sides in files.items()} for side in (0, 1)))
    assert {file.path for file in code.files if not file.is_inert} == set(ACTIVE)


def test_every_file_that_could_run_has_a_language_and_a_tier(code_of):
    expected = {
        "a.py": ("python", 3),
        "A.java": ("java", 2),
        "a.kt": ("kotlin", 1),
        "Dockerfile.web": ("dockerfile", 1),
        "page.j2": ("template", 1),
        "bin/tool": ("python", 3),
        "bin/odd": ("script", 1),
        "notes.txt": (None, 0),
    }
    scripts = {"bin/tool": "#!/usr/bin/env python3\n", "bin/odd": "#!/usr/bin/awk -f\n"}
    code = code_of({}, dict.fromkeys(expected, "\n") | scripts)
    assert {file.path: (file.language, file.tier) for file in code.files} == expected


def test_unknown_syntax_matters_only_where_it_hides_changed_code(code_of):
    text = "function f() { return 1 }\n\nconst a = @@ 1;\n"
    head = {"far.js": text.replace("return 1", "return 2"), "near.js": text.replace("@@ 1", "@@ 2")}
    code = code_of(dict.fromkeys(head, text), head | {"big.py": "x = 1\n" * 200_000})
    assert {file.path: file.unread for file in code.files} == {
        "big.py": "it is larger than 1 MB",
        "far.js": None,
        "near.js": "line 3 could not be parsed",
    }


def test_newer_syntax_that_the_grammars_lack_is_read():
    assert not parse('package a\nfunc f() { g(new("x"), new(1), new(T)) }\n', "go").syntax_errors
    assert not parse('const a = await load<typeof import("./a")>();\n', "typescript").syntax_errors


PIECES = [
    *("def ", "class ", "fn ", "func ", "impl ", "import ", "from ", "export ", "default ", "const ", "require"),
    *("a", "'b'", "(", ")", "{", "}", ":", "=", "=>", ".", ",", "@", "\n", "    ", "#[test]", "*"),
]


@given(st.sampled_from(["python", "typescript", "go", "java", "rust"]), st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_has_an_outline_within_its_lines(language, pieces):
    source = parse("".join(pieces), language)
    for definition in source.definitions:
        assert 1 <= definition.first_line <= definition.last_line <= len(source.lines)
        assert all(definition.shape.tokens)
    assert all(imported.line >= 1 for imported in source.imports)


def test_what_looks_inert_or_moved_and_changes_behaviour(code_of):
    base = {
        "model.py": "class User(BaseModel):\n    age: int\n\n\nclass Plain:\n    size: int\n",
        "level.py": "class Level(Enum):\n    LOW = auto()\n    HIGH = auto()\n",
        "level.go": "package a\nconst (\n\tNone = iota\n\tRead\n\tWrite\n)\n",
        "noted.py": "class Noted:\n    first = 1\n    second = 2\n",
    }
    head = {
        "model.py": base["model.py"].replace("int", "str"),
        "level.py": "class Level(Enum):\n    HIGH = auto()\n    LOW = auto()\n",
        "level.go": "package a\nconst (\n\tNone = iota\n\tWrite\n\tRead\n)\n",
        "noted.py": base["noted.py"].replace("= 1", "= 1  # Why."),
    }
    changing = [change.symbol for change in code_of(base, head).symbols if change.changes_logic]
    assert [symbol.path for symbol in changing] == ["level.go", "level.py", "model.py"]
    assert changing[-1].name == "age"
