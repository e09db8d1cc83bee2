"""Which files of a change alter what a test could notice."""

import posixpath
import re
from collections.abc import Iterable

from prgate.code.changes import ChangedFile, SymbolChange, changed_code
from prgate.code.files import Role, folders_above, language_of
from prgate.model.change import Change
from prgate.policy.globs import matches

_NEVER_RUN = ("*.pyi", "*.d.ts", "/.github/", "{setup,noxfile}.py", "*.config.*", "py.typed", ".*")
_VERSION = re.compile(r"(?i)_*version_*")


def files_with_logic(change: Change, paths: Iterable[str]) -> list[ChangedFile]:
    """Comments, types, moves, renames, a new version number and code that is only deleted are no logic."""
    code = changed_code(change)
    files = dict.fromkeys(file for path in paths if (file := code.file(path)))
    product = (file for file in files if file.role is Role.PRODUCT and not matches(file.path, _NEVER_RUN))
    return [file for file in product if _has_logic(change, file)]


def _has_logic(change: Change, file: ChangedFile) -> bool:
    if file.tier >= 2:
        return any(map(_is_logic, file.symbols))
    return bool(language_of(file.path) or _is_product_data(change, file.path)) and not file.is_inert


def _is_logic(edit: SymbolChange) -> bool:
    is_the_products = not edit.symbol.is_inline_test and not _VERSION.fullmatch(edit.symbol.name)
    return edit.changes_logic and edit.new is not None and is_the_products


def _is_product_data(change: Change, path: str) -> bool:
    """A template, or a file that a package carries. Elsewhere, data is taken for the settings of a tool."""
    folders = filter(None, folders_above(path))
    return any(
        posixpath.basename(folder) == "templates" or change.head_tree.entry(f"{folder}/__init__.py")
        for folder in folders
    )
