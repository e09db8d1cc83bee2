"""Where a project's habits are looked for."""

import posixpath
from collections.abc import Iterable

from prgate.checks.static.sast.habits.conditions import named_in
from prgate.checks.static.sast.habits.files import File
from prgate.checks.static.sast.habits.words import is_one_of
from prgate.code.files import Role, role_by_path
from prgate.code.frontend import Import
from prgate.code.routes import Route

MOST_FILES = 12


def is_habit(following: int, total: int) -> bool:
    """Two thirds make one."""
    return following > 0 and 3 * following >= 2 * total


def nearby_files(file: File, paths: Iterable[str]) -> list[File]:
    """Of the others in its language, those nearest to it."""
    suffixes = file.source.language.family_suffixes
    others = {path for path in paths if path != file.path and path.endswith(suffixes)}
    product = sorted(path for path in others if role_by_path(path) is Role.PRODUCT)
    product.sort(key=lambda path: -posixpath.commonpath([f"/{path}", f"/{file.path}"]).rstrip("/").count("/"))
    return [File(file.codebase, path) for path in product[:MOST_FILES]]


def files_naming(file: File, name: str) -> list[File]:
    language = file.source.language
    return nearby_files(file, file.codebase.mentions.of([name], language)) if name.isidentifier() else []


def routes_to(file: File, name: str) -> list[tuple[str, Route]] | None:
    """The routes of other files that have a handler of this name, each with its file. None if no file names it."""
    others = files_naming(file, name)
    routes = ((other.path, route) for other in others for route in other.routes if route.path)
    return [(path, route) for path, route in routes if route.handler.rpartition(".")[2] == name] if others else None


def is_mounted_behind_guard(file: File) -> bool:
    """Another file adds its router to one that is guarded, or together with a guard."""
    for importer in nearby_files(file, file.codebase.importers(file.path)):
        imports = file.codebase.imports(importer.path).values()
        own = {found.local for found in imports if _leads_to(file, importer.path, found)}
        guarded: set[str] = set()
        for call in (node for node in importer.root.walk() if node.kind == "call"):
            router = call.dotted.rpartition(".")[0]
            has_guard = is_one_of("settings", call.last_name) and any(named_in(call.parts[1:]))
            if has_guard and all(argument.kind != "string" for argument in call.arguments):
                guarded.add(router)
            names = {part.value for argument in call.arguments for part in argument.walk() if part.kind == "name"}
            if (has_guard or router in guarded) and not own.isdisjoint(names):
                return True
    return False


def _leads_to(file: File, importer: str, found: Import) -> bool:
    submodule = file.codebase.lookup(importer).submodule(found.module, found.name)
    return any(file.path in file.codebase.files_of(importer, module) for module in (found.module, submodule) if module)
