"""Reasons why something that looks missing may exist after all.

These search the whole tree, so they are asked only about what would otherwise be reported.
"""

import ast
import posixpath
import re
from collections.abc import Iterator

from prgate.checks.static.unresolved_names.generated import is_generated
from prgate.checks.static.unresolved_names.references import BrokenReference
from prgate.code.files import Role, folders_above, is_lock_file, is_test_file, role_by_path
from prgate.code.languages.python.classes import attributes_set_by
from prgate.code.languages.python.layout import Module, module_of
from prgate.code.languages.python.resolver import Resolver
from prgate.code.languages.python.scopes import Function, last_name
from prgate.code.languages.python.values import Class, FunctionValue, Missing
from prgate.code.manifests.declarations import Declaration, OwnName, Package, normalised
from prgate.code.manifests.look_alikes import is_well_known
from prgate.code.manifests.readers import readable_declarations

_PYTHON = ("*.py",)
_MEANT_TO_BE_EXTENDED = re.compile(r"Mixin|^_?(Base|Abstract)|Base$")


def is_doubtful(resolver: Resolver, reference: BrokenReference) -> bool:
    missing, importer = reference.missing, reference.scope.path
    owner = missing.owner
    if "expected" in reference.caught:
        return True
    if owner is None:
        return "NameError" in reference.caught or _is_fragment(resolver, importer) or _is_set(resolver, reference)
    if reference.kind != "import" and "AttributeError" in reference.caught:
        return True
    if isinstance(owner, Class):
        return (
            _is_set(resolver, reference)
            or _is_decorated_with(resolver, owner, missing.name)
            or (not owner.is_exact and _subclass_may_have(resolver, owner, missing))
            or _is_mapped(resolver, owner)
        )
    if owner.is_package and is_generated(resolver.tree, posixpath.join(owner.stem, missing.name), ".py"):
        return True
    return _is_installed(resolver, owner) or _is_set(resolver, reference) or _twin_has(resolver, owner, missing.name)


def _is_fragment(resolver: Resolver, path: str) -> bool:
    """A file that is run with names supplied from outside: a configuration, or a snippet for the manual."""
    scope = resolver.scope(path)
    defines = scope and any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in scope.nodes)
    return not defines and not resolver.layout.is_package(posixpath.dirname(path))


def _is_set(resolver: Resolver, reference: BrokenReference) -> bool:
    """Whether any code puts the name there from outside. What one test sets does not help another file."""
    missing = reference.missing
    name = re.escape(missing.name)
    receiver = r"builtins" if missing.owner is None else r"(?<!\bself)"
    forms = [
        rf"{receiver}\.{name}\s*(?::[^=\n]+)?=(?!=)",
        rf"{receiver}\.{name}(?:, *[\w.]+)+\)? = ",
        rf"__dict__(?:\[|\.(?:setdefault|update)\()[^)\]]*\b{name}\b",
        rf"(?<!\.)\bsetattr\([^,]+,\s*['\"]{name}['\"]",
        rf"modules(?:\[|\.setdefault\(|,\s*\{{?)\s*['\"][\w.]*\b{name}['\"]",
        rf"['\"][\w.]*\b{name}['\"][^()]*\b(?:create=True|raising=False)",
    ]
    sets = re.compile("|".join(forms))
    paths = resolver.tree.grep([missing.name], _PYTHON)
    relevant = (path for path in paths if path == reference.scope.path or not is_test_file(path))
    return any(sets.search(resolver.tree.text(path) or "") for path in relevant)


def _is_decorated_with(resolver: Resolver, owner: Class, name: str) -> bool:
    """Whether a decorator of the project's own sets the attribute for the methods that it wraps."""
    methods = (node for node in owner.body.nodes if isinstance(node, Function))
    called = (mark.func if isinstance(mark, ast.Call) else mark for method in methods for mark in method.decorator_list)
    decorators = (resolver.evaluate(mark, owner.body) for mark in called)
    nodes = (node for value in decorators if isinstance(value, FunctionValue) for node in ast.walk(value.body.node))
    return any(target.attr == name for node in nodes for target in attributes_set_by(node))


def _is_mapped(resolver: Resolver, owner: Class) -> bool:
    """SQLAlchemy gives a plain class the columns of a table."""
    maps = re.compile(rf"\b(?:mapper|map_imperatively)\(\s*(?:\w+\.)*{re.escape(owner.node.name)}\b")
    paths = resolver.tree.grep(["mapper", "map_imperatively"], _PYTHON)
    return any(maps.search(resolver.tree.text(path) or "") for path in paths)


def _subclass_may_have(resolver: Resolver, owner: Class, missing: Missing) -> bool:
    if "Protocol" in map(last_name, owner.node.bases):
        return True
    is_abstract = bool(_MEANT_TO_BE_EXTENDED.search(owner.node.name)) or "ABC" in map(last_name, owner.node.bases)
    family, found = [owner.node.name], False
    for name in family:
        for subclass in _subclasses(resolver, name):
            found = True
            if not isinstance(resolver.member(subclass, missing.name), Missing):
                return True
            if subclass.node.name not in family:
                family.append(subclass.node.name)
    return is_abstract and not found


def _subclasses(resolver: Resolver, name: str) -> Iterator[Class]:
    return (found for found in classes_in(resolver, name) if name in map(last_name, found.node.bases))


def classes_in(resolver: Resolver, word: str) -> Iterator[Class]:
    """Every class, nested ones too, of the files that hold the word."""
    for path in resolver.tree.grep([word], _PYTHON):
        top = resolver.scope(path) if "class" in resolver.codebase.mentions.text(path) else None
        scopes = [top] if top else []
        for scope in scopes:
            for node in scope.nodes:
                if isinstance(node, ast.ClassDef | Function):
                    scopes.append(scope.inner(node))
                if isinstance(node, ast.ClassDef):
                    yield Class(scope.inner(node))


def twins(resolver: Resolver, dotted: str) -> Iterator[Module]:
    """Every module that could answer to this name, were its folder put on the path."""
    stem = dotted.replace(".", "/")
    endings = (f"/{stem}.py", f"/{stem}/__init__.py")
    for path in resolver.tree.paths:
        if f"/{path}".endswith(endings):
            module = module_of(path)
            if not resolver.layout.is_package(module.stem.removesuffix(stem).rstrip("/") or "/"):
                yield module


def _twin_has(resolver: Resolver, owner: Module, name: str) -> bool:
    dotted = resolver.layout.dotted(owner)
    others = (twin for twin in twins(resolver, dotted) if twin != owner)
    is_elsewhere = any(twins(resolver, f"{dotted}.{name}"))
    return is_elsewhere or any(not isinstance(resolver.member(twin, name), Missing) for twin in others)


def _is_installed(resolver: Resolver, owner: Module) -> bool:
    """Whether a dependency has the same name as the folder, as with alembic/ or a namespace that several share."""
    top = resolver.layout.dotted(owner).partition(".")[0]
    # examples/redis/ and tests/redis/ are named after the library that they use.
    is_named_after = posixpath.basename(owner.stem) == top and _is_beside_the_source(owner.stem)
    if is_named_after and is_well_known(Package("pypi", top)):
        return True
    return is_dependency(resolver, top, owner.stem) or (not owner.file and _shares_namespace(resolver, top, owner.stem))


def _shares_namespace(resolver: Resolver, top: str, near: str) -> bool:
    """A distribution such as `shop-core` can install `shop.core` beside a folder that has no `__init__.py`."""
    prefix = f"{normalised('pypi', top)}-"
    packages = (entry for entry in _declared_above(resolver, near) if isinstance(entry, Package))
    return any(package.key[1].startswith(prefix) for package in packages)


def _declared_above(resolver: Resolver, near: str) -> list[Declaration]:
    tree = resolver.tree
    paths = (path for folder in folders_above(near) for path in tree.children(folder) if not is_lock_file(path))
    return [entry for path in paths for entry in readable_declarations(tree, path)]


def _is_beside_the_source(stem: str) -> bool:
    return role_by_path(stem) in (Role.TEST, Role.EXAMPLE)


def is_dependency(resolver: Resolver, name: str, near: str) -> bool:
    declared, key = _declared_above(resolver, near), Package("pypi", name).key
    is_own = any(isinstance(entry, OwnName) and Package(entry.ecosystem, entry.name).key == key for entry in declared)
    return not is_own and any(
        isinstance(entry, Package) and entry.key == key and not entry.is_local for entry in declared
    )
