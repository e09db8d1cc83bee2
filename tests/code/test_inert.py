from prgate.code.inert import can_change_behaviour
from prgate.system.git.change import open_change

INERT = {
    "comment.py": ("x = 1\n", '"""Doc."""\n# Why.\nx = (\n    1\n)\n'),
    "types.py": (
        "def f(a):\n    return a\n",
        "from typing import TYPE_CHECKING, cast\nfrom pathlib import Path\nif TYPE_CHECKING:\n    import os\n"
        "def f(a: Path) -> 'os.PathLike':\n    return cast(Path, a)\n",
    ),
    "field.py": ("class A:\n    at: int\n", "class A:\n    at: str\n"),
    "types.ts": (
        "function f(a) { return a }\n",
        "interface A { b: string }\n// Why.\nfunction f(a: A): A { return a; }\n",
    ),
    "comment.go": ("package a\n", "// Package a is small.\npackage a\n"),
    "stub.pyi": ("", "def f() -> int: ...\n"),
    "settings.toml": ("a = 1\n", "a = 2\n"),
}
ACTIVE = {
    "value.py": ("x: int = 1\n", "x: int = 2\n"),
    "new_field.py": ("class A:\n    a: int\n", "class A:\n    a: int\n    b: int\n"),
    "export.py": ("", "from shop import price\n"),
    "indent.py": ("if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n"),
    "text.ts": ("f('a b')\n", "f('a  b')\n"),
    "build.go": ("package a\n", "//go:build linux\npackage a\n"),
    "other.rb": ("a\n", "b\n"),
}


def test_only_what_could_run_differently_needs_a_test(repo):
    files = INERT | ACTIVE
    repo.base({path: old for path, (old, _) in files.items()})
    repo.commit({path: new for path, (_, new) in files.items()})
    with open_change(repo.path, "main", "change") as change:
        assert {path for path in files if can_change_behaviour(change, path)} == set(ACTIVE)
