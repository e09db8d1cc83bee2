"""The test command that a repository declares for itself, for one whose runner prgate does not know."""

import re

from prgate.model.change import Tree

# A file, what in it declares tests, and the command. The first that fits counts.
_DECLARATIONS = (
    ("Makefile", r"^test *:", "make test"),
    ("justfile", r"^test\b.*:", "just test"),
    ("package.json", r'"test" *: *"(?!echo )', "{} run test"),
    ("Cargo.toml", r"^\[(package|workspace)\]", "cargo test"),
)
_PACKAGE_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}


def declared_test_command(tree: Tree) -> str | None:
    manager = next((name for lock_file, name in _PACKAGE_MANAGERS.items() if tree.entry(lock_file)), "npm")
    for path, pattern, command in _DECLARATIONS:
        if re.search(pattern, tree.text(path) or "", re.MULTILINE):
            return command.format(manager)
    return None
