"""What the repository's own definition of a model says about its secrets."""

import re

from prgate.checks.static.sast.habits.files import File
from prgate.checks.static.sast.habits.words import pattern
from prgate.code.routes import definition_of
from prgate.code.symbols import SymbolKind


def declaration_of(file: File, name: str) -> str:
    """The text of a class, of a schema's whole file, or of a model in a schema. Empty if there is none."""
    symbol = definition_of(file.codebase, file.path, name)
    if symbol and symbol.kind in (SymbolKind.CLASS, SymbolKind.TYPE):
        return symbol.text
    imported = file.codebase.imports(file.path).get(name)
    paths = [symbol.path] if symbol else file.codebase.files_of(file.path, imported.module) if imported else ()
    for path in paths:
        if re.search(r"\bSchema\(|\.define\(", text := file.codebase.mentions.text(path)):
            return text
    return _in_schema(file, name)


def _in_schema(file: File, name: str) -> str:
    if not name.isidentifier():
        return ""
    tree = file.codebase.tree
    declared = re.compile(
        rf"(?is)\bmodel {name} \{{.*?\n\}}|\bcreate table (?:if not exists )?\W?{name}\W?\s*\(.*?\)\s*(?:;|\"|')"
    )
    paths = tree.grep([name, name[0].upper() + name[1:]], ["*.prisma", "*.sql"])
    texts = (file.text, *(tree.text(path) or "" for path in sorted(paths)[:3]))
    return next((found[0].replace(",", ",\n") for text in texts if (found := declared.search(text))), "")


def secret_field(declaration: str) -> str | None:
    """One that nothing hides when the record is turned into JSON."""
    field = pattern("secret_fields").search(declaration)
    return field[1] if field and not pattern("hidden_fields").search(declaration) else None
