"""The unresolved names of Python files, and the names that a change takes away."""

import ast
import posixpath
import re
from collections.abc import Collection, Iterator
from functools import partial

from prgate.checks.static.unresolved_names.doubts import classes_in, is_dependency, is_doubtful, twins
from prgate.checks.static.unresolved_names.problems import DefinedName, UnresolvedName, lines_in_focus
from prgate.checks.static.unresolved_names.references import BrokenReference, broken_references
from prgate.code.codebase import Codebase
from prgate.code.languages.python.layout import Module, module_of
from prgate.code.languages.python.resolver import Resolver
from prgate.code.languages.python.scopes import Imported, Scope, statements_in
from prgate.code.languages.python.values import Class, Missing
from prgate.model.change import FileChange
from prgate.model.finding import Severity
from prgate.model.wording import code

_IMPORT_GUARDS = {"ImportError", "ModuleNotFoundError", "Exception"}
_CONSEQUENCES = {"patch": ", so it cannot be patched", "export": ", which `__all__` lists"}
_TAKEN = r"""{module}(?:\.{name}\b|,\s*['"]{name}['"]| +import +(?:\*|(?:\([^)]*|(?:.|\\\n)*)\b{name}\b))"""
_IMPORTED = r"""\b(?:from|import) +(?:\([^)]*|.*)\b{name}\b|['"](?:\w+\.)*{name}\.|\.{name}\b"""


class PythonNames:
    suffixes = (".py",)

    def __init__(self, codebase: Codebase, before: "PythonNames | None" = None) -> None:
        self._resolver = Resolver(codebase)
        self._before = before._resolver if before else None

    def obstacle(self, path: str) -> str | None:
        return self._resolver.obstacle(path)

    def definitions(self, path: str) -> set[DefinedName]:
        top = self._resolver.scope(path)
        if not top:
            return set()
        is_package = module_of(path).is_package
        borrowed = {name for name, bindings in top.bindings.items() if isinstance(bindings[0], Imported)}
        own = {*top.bindings} if is_package else {*top.bindings} - borrowed
        for star in top.star_imports:
            module = self._resolver.imported(star, path)
            if isinstance(module, Module):
                own |= self._names_in(module)
        stem = posixpath.basename(module_of(path).stem)
        found = {DefinedName(name, _TAKEN.format(module=r"[\w.]", name=name)) for name in own}
        found |= {
            DefinedName(name, _TAKEN.format(module=re.escape(stem), name=name), clue=stem) for name in borrowed - own
        }
        for node in (statement for statement in top.nodes if isinstance(statement, ast.ClassDef)):
            members = (name for name in self._names_in(Class(top.inner(node))) if not name.endswith("__"))
            found |= {DefinedName(name, rf"[.'\"]{name}\b", node.name) for name in members}
        return found

    def names_of_file(self, path: str) -> set[DefinedName]:
        stem = module_of(path).stem
        while not self._resolver.layout.module_at(parent := posixpath.dirname(stem)) and parent:
            stem = parent
        names = filter(str.isidentifier, (posixpath.basename(stem), posixpath.basename(module_of(path).stem)))
        return {DefinedName(name, _IMPORTED.format(name=name)) for name in names}

    def problems(self, path: str, file: FileChange | None, words: Collection[str] | None) -> Iterator[UnresolvedName]:
        top = self._resolver.scope(path)
        if not top:
            yield from self._broken_imports(path, words or ())
            return
        focus = lines_in_focus(self._resolver.text(path), file, words) if words is not None else lambda *_: True
        for reference in broken_references(self._resolver, top, focus):
            yield self._problem(reference)
        if self._before and words:
            yield from self._vanished_imports(top, self._before, words)

    def _broken_imports(self, path: str, words: Collection[str]) -> Iterator[UnresolvedName]:
        """Of a file in syntax newer than this Python's, the tolerant parser still reads the imports."""
        nothing = Scope(path, ast.Module([], []))
        for found in self._resolver.codebase.all_imports(path):
            module = found.module.lstrip(".")
            wanted = Imported(module, len(found.module) - len(module), found.name.strip("*") or None)
            missing = self._resolver.imported(wanted, path)
            if isinstance(missing, Missing) and missing.name in words:
                caught = frozenset({"ImportError"} if found.is_guarded else ())
                yield self._problem(BrokenReference(missing, found.line, "import", caught, nothing))

    def _problem(self, reference: BrokenReference) -> UnresolvedName:
        missing = reference.missing
        # An optional module is sound, and a name in an annotation is seldom evaluated.
        is_optional = missing.is_module and reference.caught & _IMPORT_GUARDS and not self._existed(missing)
        is_hint = is_optional or "annotation" in reference.caught
        return UnresolvedName(
            rule="module" if missing.is_module else reference.kind,
            name=missing.name,
            path=reference.scope.path,
            line=reference.line,
            message=self._message(reference),
            candidates=partial(self._candidates, reference),
            is_doubtful=partial(self._is_doubtful, reference),
            cause=f"{_home(missing.owner)} {missing.name}" if missing.owner else "",
            severity=Severity.WARN if is_hint else Severity.BLOCK,
            is_guarded=reference.kind == "import" and bool(reference.caught & _IMPORT_GUARDS),
        )

    def _is_doubtful(self, reference: BrokenReference) -> bool:
        owner, name = reference.missing.owner, reference.missing.name
        if isinstance(owner, Class) and owner.is_annotated and self._is_another_class_member(owner, name):
            return True
        return is_doubtful(self._resolver, reference)

    def _is_another_class_member(self, annotated: Class, name: str) -> bool:
        """Then the annotation may only be loose, unless the change took the member away from the annotated class."""
        top = self._before.scope(annotated.body.path) if self._before else None
        was = self._before.member(module_of(top.path), annotated.node.name) if self._before and top else None
        if isinstance(was, Class) and name in self._names_in(was):
            return False
        return any(name in self._names_in(other) for other in classes_in(self._resolver, name))

    def _existed(self, missing: Missing) -> bool:
        stem = posixpath.join(missing.owner.stem, missing.name) if isinstance(missing.owner, Module) else ""
        return bool(self._before and self._before.layout.module_at(stem))

    def _message(self, reference: BrokenReference) -> str:
        owner, name = reference.missing.owner, reference.missing.name
        if owner is None:
            return f"{code(name)} is not defined or imported."
        consequence = _CONSEQUENCES.get(reference.kind, "")
        if isinstance(owner, Class):
            return f"The class {code(owner.node.name)} has no attribute {code(name)}{consequence}."
        dotted = self._resolver.layout.dotted(owner)
        if reference.missing.is_module:
            return f"There is no module {code(dotted.rstrip('.') + '.' + name)}."
        return f"The module {code(dotted)} has no {code(name)}{consequence}."

    def _candidates(self, reference: BrokenReference) -> set[str]:
        owner = reference.missing.owner
        if owner is None:
            return {name for scope in reference.scope.outward() for name in scope.bindings}
        if isinstance(owner, Class):
            own = (ancestor for ancestor in self._resolver.lineage(owner) if isinstance(ancestor, Class))
            return {name for ancestor in own for name in self._names_in(ancestor)}
        children = map(posixpath.basename, self._resolver.tree.children(owner.stem))
        modules = {name.removesuffix(".py") for name in children if name.removesuffix(".py").isidentifier()}
        return modules if reference.missing.is_module else modules | self._names_in(owner)

    def _names_in(self, owner: Module | Class) -> set[str]:
        if isinstance(owner, Class):
            return {*owner.body.bindings, *self._resolver.attributes(owner.body).stored}
        top = self._resolver.scope(owner.file) if owner.file else None
        return set(top.bindings) if top else set()

    def _vanished_imports(self, top: Scope, before: Resolver, words: Collection[str]) -> Iterator[UnresolvedName]:
        """A top-level module that has gone looks like a dependency, except that it was here before."""
        for node in statements_in(top.node):
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module or ""]
            else:
                continue
            for name in {dotted.partition(".")[0] for dotted in names}.intersection(words):
                was = before.layout.top_level(name, top.path)
                if was and was.file and not self._resolver.layout.top_level(name, top.path):
                    siblings = self._resolver.tree.children(posixpath.dirname(was.stem))
                    yield UnresolvedName(
                        rule="module",
                        name=name,
                        path=top.path,
                        line=node.lineno,
                        message=f"There is no module {code(name)}.",
                        candidates=partial(map, lambda path: posixpath.basename(path).removesuffix(".py"), siblings),
                        is_doubtful=partial(self._is_elsewhere, name, top.path),
                        cause=was.stem,
                    )

    def _is_elsewhere(self, name: str, importer: str) -> bool:
        return any(twins(self._resolver, name)) or is_dependency(self._resolver, name, importer)


def _home(owner: Module | Class) -> str:
    return owner.stem if isinstance(owner, Module) else f"{owner.body.path} {owner.node.name}"
