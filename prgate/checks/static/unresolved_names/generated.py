"""Whether a file that is not in the tree is one that a build makes."""

import posixpath
import re

from prgate.code.files import folders_above
from prgate.model.change import Tree
from prgate.policy.globs import matches
from prgate.system.data import bundled


def is_generated(tree: Tree, stem: str, *suffixes: str) -> bool:
    """`stem` is its path without a suffix."""
    known = bundled("names.yml")
    paths = [stem, *(stem + suffix for suffix in suffixes), f"{stem}/x"]
    existing = next(folder for folder in folders_above(stem) if not folder or tree.children(folder))
    if any(matches(path.removeprefix(existing).lstrip("/"), known["generated"]) for path in paths):
        return True
    for folder in folders_above(stem):
        # A link or a git submodule has contents that the tree does not show.
        if folder and tree.entry(folder):
            return True
        if _is_ignored(tree, folder, paths):
            return True
    return _is_named_by_build(tree, stem, known["build_files"])


def _is_ignored(tree: Tree, folder: str, paths: list[str]) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        ignored = GitIgnoreSpec.from_lines((tree.text(posixpath.join(folder, ".gitignore")) or "").split("\n"))
    except (ValueError, re.error):
        return False
    return any(ignored.match_file(path.removeprefix(folder).lstrip("/")) for path in paths)


def _is_named_by_build(tree: Tree, stem: str, build_files: list[str]) -> bool:
    tail = stem.split("/")[-2:]
    spellings = ["/".join(tail), ".".join(tail)]
    if tail[-1].startswith("_"):
        # Probably an extension, which pyproject.toml can name too.
        spellings, build_files = [*spellings, tail[-1]], [*build_files, "pyproject.toml"]
    return bool(tree.grep(spellings, [f":(glob)**/{name}" for name in build_files]))
