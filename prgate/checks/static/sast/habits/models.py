"""What the repository's own definition of a model says about its secrets."""

import re

from prgate.checks.static.sast.habits.files import File, code_of
from prgate.checks.static.sast.habits.words import pattern
from prgate.checks.static.sast.sources import without_comments
from prgate.code.routes import definition_of
from prgate.code.symbols import SymbolKind

_SCHEMA = re.compile(r"\bSchema\(|\.define\(")
"""As Mongoose and Sequelize declare one."""
_MOST_SCHEMA_FILES = 3


def declaration_of(file: File, name: str) -> str:
    """The text of a class, of a schema's whole file, or of a model in a schema. Empty if there is none."""
    codebase = file.codebase
    symbol = definition_of(codebase, file.path, name)
    if symbol and symbol.kind in (SymbolKind.CLASS, SymbolKind.TYPE):
        return code_of(symbol)
    paths = [symbol.path] if symbol else []
    if imported := codebase.imports(file.path).get(name):
        paths += codebase.files_of(file.path, imported.module)
    for other in (File(codebase, path) for path in paths):
        if _SCHEMA.search(other.text) and other.root.parts:
            return without_comments(other.source)
    return _in_schema_files(file, name) if name.isidentifier() else ""


def _in_schema_files(file: File, name: str) -> str:
    """With one field a line."""
    in_prisma = rf"\bmodel {name} \{{.*?\n\}}"
    in_sql = rf"\bcreate table (?:if not exists )?\W?{name}\W?\s*\(.*?\)\s*[;\"']"
    tree = file.codebase.tree
    paths = sorted(tree.grep([name, name[0].upper() + name[1:]], ["*.prisma", "*.sql"]))[:_MOST_SCHEMA_FILES]
    for text in (file.text, *map(tree.text, paths)):
        if found := re.search(f"(?is){in_prisma}|{in_sql}", text or ""):
            return re.sub(r"(//|--).*", "", found[0]).replace(",", ",\n")
    return ""


def secret_field(declaration: str) -> str | None:
    """One that nothing hides when the record is turned into JSON."""
    field = pattern("secret_fields").search(declaration)
    return field[1] if field and not pattern("hidden_fields").search(declaration) else None
