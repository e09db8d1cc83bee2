"""Asks griffe what broke, showing it only the modules concerned and letting it import none."""

import logging
import posixpath
import re
import tempfile
import warnings
from collections.abc import Collection, Iterator
from pathlib import Path

import griffe

from prgate.checks.static.api_breaks.fallbacks import fallback_for
from prgate.checks.static.api_breaks.packages import Break, IncomparableError, PublishedPackage
from prgate.code.languages.python.resolver import Resolver
from prgate.model.wording import code

_MOST_PASSED_BY_POSITION = 6
_REGISTERS = re.compile(
    r"[\w.]+\.(command|group|callback|route|get|post|put|patch|delete|tool|resource|fixture)\b|[\w.]*validator\b"
)
_LOGGER_OR_TYPE_VARIABLE = re.compile(r"([lL]ogger|TypeVar)\(")
_PARAMETER_WORDS = {
    griffe.BreakageKind.PARAMETER_REMOVED: "loses the parameter {}",
    griffe.BreakageKind.PARAMETER_ADDED_REQUIRED: "has a new required parameter, {}",
    griffe.BreakageKind.PARAMETER_CHANGED_REQUIRED: "now requires {}",
    griffe.BreakageKind.PARAMETER_CHANGED_KIND: "changes how {} is passed",
    griffe.BreakageKind.PARAMETER_MOVED: "takes {} in another position",
    griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT: "has another default for {}",
}


def find_breaks(package: PublishedPackage, files: Collection[str], base: Resolver, head: Resolver) -> list[Break]:
    logging.getLogger("griffe").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", category=SyntaxWarning)
    with tempfile.TemporaryDirectory(prefix="prgate-api-") as name:
        try:
            return list(_compare(package, files, base, head, Path(name).resolve()))
        except (griffe.GriffeError, ImportError, RecursionError) as error:
            raise IncomparableError(f"griffe cannot read it ({type(error).__name__})") from error


def _compare(
    package: PublishedPackage, files: Collection[str], base: Resolver, head: Resolver, folder: Path
) -> Iterator[Break]:
    old, new = _load(package, files, base, folder / "base"), _load(package, files, head, folder / "head")
    # The most severe of an object's breakages comes first, since a removed parameter moves all that follow it.
    order = {kind: rank for rank, kind in enumerate(_PARAMETER_WORDS, 1)}
    for breakage in sorted(griffe.find_breaking_changes(old, new), key=lambda found: order.get(found.kind, 0)):
        if described := _described(breakage, old):
            yield _located(breakage, described, package, folder)


def _load(package: PublishedPackage, files: Collection[str], side: Resolver, folder: Path) -> griffe.Module:
    for path in files:
        if side.tree.entry(path):
            copy = folder / path
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(side.text(path), encoding="utf-8", errors="replace")
    loader = griffe.GriffeLoader(search_paths=[folder / package.root], allow_inspection=False)
    module = loader.load(package.name, try_relative_path=False)
    loader.resolve_aliases(implicit=True, external=False)
    assert isinstance(module, griffe.Module)
    _mark_public(module, package.name)
    return module


def _mark_public(module: griffe.Module, package: str) -> None:
    """Without `__all__`, griffe takes what `__init__.py` imports for private and a logger for public."""
    for name, member in module.members.items():
        if isinstance(member, griffe.Module):
            _mark_public(member, package)
        elif _is_circular(member):
            member.public = False
        elif module.exports or name.startswith("_"):
            continue
        elif isinstance(member, griffe.Alias):
            member.public = module.is_init_module and member.target_path.startswith(f"{package}.") and member.runtime
        elif isinstance(member, griffe.Attribute) and _LOGGER_OR_TYPE_VARIABLE.search(str(member.value)):
            member.public = False


def _is_circular(member: griffe.Object | griffe.Alias) -> bool:
    """As `from .query import query` is, when griffe has not been shown query.py."""
    try:
        return isinstance(member, griffe.Alias) and not member.final_target.path
    except griffe.CyclicAliasError:
        return True
    except griffe.AliasResolutionError:
        return False


def _is_handler(member: griffe.Object | griffe.Alias) -> bool:
    """A command, route, tool or validator, which a framework calls and users do not."""
    decorators = member.decorators if isinstance(member, griffe.Function) else ()
    return any(_REGISTERS.match(str(decorator.value)) for decorator in decorators)


def _described(breakage: griffe.Breakage, old: griffe.Module) -> tuple[str, str, str] | None:
    """How it broke, what it was and what it is."""
    changed = breakage.obj
    if _is_handler(changed):
        return None
    if breakage.kind is griffe.BreakageKind.OBJECT_REMOVED:
        return "is removed", _signature(changed), "removed"
    if breakage.kind is griffe.BreakageKind.CLASS_REMOVED_BASE:
        was, now = (", ".join(map(str, bases)) or "no base" for bases in (breakage.old_value, breakage.new_value))
        return None if was == "object" else ("loses a base class", was, now)
    if breakage.kind is griffe.BreakageKind.OBJECT_CHANGED_KIND:
        was, now = breakage.old_value.value, breakage.new_value.value
        # An assignment may be an alias of the old thing, and a class can be called as a function was.
        is_compatible = now in ("attribute", "type alias") and "property" not in changed.labels
        is_class_now = now == "class" and was != "module"
        if is_compatible or is_class_now:
            return None
        article = "an" if was.startswith("a") else "a"
        return f"is no longer {article} {was}", was, now
    if breakage.kind not in _PARAMETER_WORDS or _is_only_renaming(breakage, old):
        return None
    parameter = breakage.old_value or breakage.new_value
    how = _PARAMETER_WORDS[breakage.kind].format(code(parameter.name))
    before = _counterpart(changed, old)
    return how, _signature(before) if before else "", _signature(changed)


def _is_only_renaming(breakage: griffe.Breakage, old: griffe.Module) -> bool:
    """A private parameter, or a default that is given a name or moves into the body."""
    parameter = breakage.old_value or breakage.new_value
    if parameter.name.startswith("_") and breakage.old_value:
        return True
    if breakage.kind is not griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT:
        return False
    was = _value(breakage.old_value.default, old)
    if was == _value(breakage.new_value.default, breakage.obj.package):
        return True
    if str(breakage.new_value.default) != "None" or not isinstance(breakage.obj, griffe.Function):
        return False
    fallback = fallback_for(parameter.name, breakage.obj.source, was)
    return fallback is not None and was == _value(griffe.ExprName(fallback, breakage.obj.module), breakage.obj.package)


def _value(default: object, package: griffe.Module) -> str:
    try:
        if isinstance(default, griffe.ExprName | griffe.ExprAttribute):
            return str(package.modules_collection[default.canonical_path].value)
    except (KeyError, AttributeError, griffe.GriffeError):
        pass
    return str(default)


def _counterpart(changed: griffe.Object | griffe.Alias, old: griffe.Module) -> griffe.Object | griffe.Alias | None:
    for path in (changed.path, *changed.aliases):
        try:
            found: griffe.Object | griffe.Alias = old.modules_collection[path]
        except (KeyError, griffe.GriffeError):
            continue
        return found
    return None


def _signature(definition: griffe.Object | griffe.Alias) -> str:
    try:
        target = definition.final_target if isinstance(definition, griffe.Alias) else definition
    except griffe.GriffeError:
        return "exported"
    if not isinstance(target, griffe.Function):
        return str(target.kind.value)
    words: list[str] = []
    for parameter in target.parameters:
        stars = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}
        if parameter.kind is griffe.ParameterKind.keyword_only and not any(word[0] == "*" for word in words):
            words.append("*")
        prefix = stars.get(parameter.kind, "") if parameter.kind else ""
        words.append(prefix + parameter.name + ("" if prefix or parameter.required else f"={parameter.default}"))
    return f"({', '.join(words)})"


def _located(
    breakage: griffe.Breakage, described: tuple[str, str, str], package: PublishedPackage, folder: Path
) -> Break:
    changed = breakage.obj
    holder: griffe.Object | griffe.Alias = changed
    top_name = changed.name
    while not isinstance(holder, griffe.Module) and holder.parent:
        top_name, holder = holder.name, holder.parent
    file = holder.filepath
    path = posixpath.join(*file.relative_to(folder).parts[1:]) if isinstance(file, Path) else package.stem
    is_removal = breakage.kind is griffe.BreakageKind.OBJECT_REMOVED
    line = None if is_removal or changed.is_alias else changed.lineno or (changed.parent and changed.parent.lineno)
    is_minor = breakage.kind is griffe.BreakageKind.PARAMETER_MOVED and _is_far_down(breakage)
    is_certain = breakage.kind is not griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT
    return Break(changed.path, *described, path, line or None, top_name, is_removal, is_minor, is_certain)


def _is_far_down(moved: griffe.Breakage) -> bool:
    assert isinstance(moved.obj, griffe.Function)
    names = [parameter.name for parameter in moved.obj.parameters]
    return names.index(moved.new_value.name) > _MOST_PASSED_BY_POSITION
