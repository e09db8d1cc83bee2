"""Follows Python names to their definitions in one tree. Whatever is uncertain is unknown, never missing."""

import ast
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.files import folders_above
from prgate.code.languages.python.classes import Attributes, attributes_of, members_of_library_base
from prgate.code.languages.python.layout import Layout, Module
from prgate.code.languages.python.scopes import Assigned, Binding, Function, Imported, Scope, last_name, root_name
from prgate.code.languages.python.source import PythonSource, python_tree
from prgate.code.languages.python.values import Class, FunctionValue, Missing, Value

_MAKES_NAMES = re.compile(
    r"\b(?:globals\(\)|exec\(|global_enum\b|modules\[__name__\]|_convert_\()|^\S.*\b(?:locals|vars)\(\)", re.MULTILINE
)
_MAKES_MODULES = re.compile(r"\b(?:__path__\s*(?:\+?=|\.)|sys\.modules\b|meta_path\b|declare_namespace\b)")
# Special and mangled names, a metaclass's methods, and those of a mock that may stand in for the class.
_IMPLICIT_MEMBER = re.compile(
    r"_\w+_$|_+[A-Z]\w*__|assert_(not_|any_|has_)?(call|await)|(call|await)_(count|args)"
    r"|(mro|register|return_value|side_effect|called|mock_calls|method_calls|reset_mock)$"
)


class Resolver:
    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.tree = codebase.tree
        self.layout = Layout(codebase.tree)
        self.opened: dict[str, Scope | None] = {}
        self._attributes: dict[Scope, Attributes] = {}
        self._names: dict[tuple[Scope, str], Value] = {}
        self._members: dict[tuple[Module | Class, str], Value | Missing] = {}

    def scope(self, path: str) -> Scope | None:
        """None for a file that is absent or cannot be parsed."""
        if path not in self.opened:
            self.opened[path] = self._top_scope(path)
        return self.opened[path]

    def _top_scope(self, path: str) -> Scope | None:
        module = self._source(path).module
        return self.codebase.source(path).derived(("scope", path), lambda: Scope(path, module)) if module else None

    def obstacle(self, path: str) -> str | None:
        """Why a file that is there cannot be examined."""
        entry = self.tree.entry(path)
        problem = self._source(path).problem if entry and entry.is_regular else None
        return f"not parsed: {problem}" if problem else None

    def text(self, path: str) -> str:
        return self._source(path).text if self.scope(path) else ""

    def _source(self, path: str) -> PythonSource:
        try:
            return python_tree(self.codebase.source(path))
        except UnreadableError as error:
            return PythonSource("", None, str(error))

    def imported(self, imported: Imported, importer: str) -> Value | Missing:
        parts = imported.module.split(".") if imported.module else []
        if imported.level:
            start = list(folders_above(importer))[imported.level - 1 : imported.level]
            module = self.layout.module_at(start[0]) if start else None
        else:
            module = self.layout.top_level(parts.pop(0), importer, is_dotted=bool(parts))
            # A bare folder such as docker/ loses to an installed package of its name.
            if module and not module.file and not self.submodule(module, (*parts, imported.name or "")[0]):
                return None
        for part in parts:
            if not module:
                return None
            parent, module = module, self.submodule(module, part)
            if not module:
                return None if self._may_make_module(parent, part) else Missing(parent, part, is_module=True)
        return self.member(module, imported.name) if imported.name else module

    def member(self, owner: Value, name: str) -> Value | Missing:
        if not isinstance(owner, Module | Class):
            return None
        if (owner, name) not in self._members:
            # Entered first, so that a circle of imports ends.
            self._members[owner, name] = None
            found = self._module_member(owner, name) if isinstance(owner, Module) else self._class_member(owner, name)
            self._members[owner, name] = found
        return self._members[owner, name]

    def lacks(self, owner: Value, name: str) -> Missing | None:
        """As `member`, but it does not follow a name that is there, since parsing is most of the cost."""
        if isinstance(owner, Module) and owner.file:
            if (scope := self.scope(owner.file)) and name in scope.bindings:
                return None
        elif isinstance(owner, Class):
            own = (ancestor.body for ancestor in self.lineage(owner) if isinstance(ancestor, Class))
            if any(name in body.bindings or name in self.attributes(body).stored for body in own):
                return None
        return found if isinstance(found := self.member(owner, name), Missing) else None

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        match node:
            case ast.Name():
                binder = scope.binder_of(node.id)
                return self._name(binder, node.id) if binder else None
            case ast.Attribute():
                return _known(self.member(self.evaluate(node.value, scope), node.attr))
            case ast.Call():
                return self._result(self.evaluate(node.func, scope), ast.FunctionDef)
            case ast.Await(value=ast.Call(func=called)):
                function = self.evaluate(called, scope)
                return self._result(function, ast.AsyncFunctionDef) if isinstance(function, FunctionValue) else None
        return None

    def lineage(self, start: Class) -> Iterator[Class | frozenset[str] | None]:
        """A class and its bases: the project's own, the members of a well-known one, or None for any other."""
        found = [start.body]
        for body in found:
            ancestor = Class(body)
            yield ancestor
            for base in ancestor.node.bases:
                value = self.evaluate(base.value if isinstance(base, ast.Subscript) else base, body.parent or body)
                if not isinstance(value, Class) or value.is_instance:
                    yield members_of_library_base(base, body.parent or body)
                elif value.body in found:
                    yield from [None] if value.body is body else []
                else:
                    found.append(value.body)

    def attributes(self, body: Scope) -> Attributes:
        if body not in self._attributes:
            self._attributes[body] = attributes_of(body, self._source(body.path).lines)
        return self._attributes[body]

    def submodule(self, module: Module, name: str) -> Module | None:
        return self.layout.module_at(posixpath.join(module.stem, name)) if module.is_package and name else None

    def _may_make_module(self, parent: Module, name: str) -> bool:
        if self._has_other_form(parent, name) or self._is_namespace(parent):
            return True
        files = [parent.file or "", *(posixpath.join(folder, "__init__.py") for folder in folders_above(parent.stem))]
        is_unreadable = parent.file and not self.scope(parent.file)
        return bool(is_unreadable) or any(_MAKES_MODULES.search(self.text(file)) for file in files if file)

    def _is_namespace(self, module: Module) -> bool:
        """A folder with no Python source of its own: one that distributions share, or an extension's stubs."""
        return not module.file and not any(path.endswith(".py") for path in self.tree.children(module.stem))

    def _has_other_form(self, parent: Module, name: str) -> bool:
        """A stub, an extension's source, a template, a link or a git submodule."""
        stem = posixpath.join(parent.stem, name)
        forms = re.compile(re.escape(stem) + r"(module\.c|\.(pyi|pyx|pyd|pyw|c|cc|cpp|rs|zig|f90|py\.\w+|(.*\.)?so))?")
        return parent.is_package and any(map(forms.fullmatch, self.tree.children(parent.stem)))

    def _module_member(self, module: Module, name: str) -> Value | Missing:
        scope = self.scope(module.file) if module.file else None
        submodule = self.submodule(module, name)
        if scope and name in scope.bindings:
            if scope.bindings[name] == [Imported("", 1, name)]:
                return submodule
            # A name that is also a submodule's is whichever was bound last.
            value = self._name(scope, name)
            return None if submodule and value != submodule else value
        if submodule or (module.file and not scope) or self._has_other_form(module, name):
            return submodule
        if self._is_namespace(module) or (name.startswith("__") and name not in ("__version__", "__all__")):
            return None
        if scope is None:
            return Missing(module, name, is_module=True)
        for star in scope.star_imports:
            found = self.member(_known(self.imported(star, scope.path)), name)
            if not isinstance(found, Missing):
                return found
        return None if self._makes_names(scope, name) else Missing(module, name)

    def _makes_names(self, scope: Scope, name: str) -> bool:
        text = self.text(scope.path)
        declared = re.search(rf"^\s*global\b.*\b{re.escape(name)}\b", text, re.MULTILINE)
        is_dynamic = "__getattr__" in scope.bindings or declared or _MAKES_NAMES.search(text)
        return bool(is_dynamic) or _is_handed_to_a_loader(scope, name)

    def _class_member(self, owner: Class, name: str) -> Value | Missing:
        is_open = False
        for ancestor in self.lineage(owner):
            if not isinstance(ancestor, Class):
                if ancestor and name in ancestor:
                    return None
                is_open |= ancestor is None
            elif name in ancestor.body.bindings:
                is_definition = all(isinstance(it, ast.ClassDef | Function) for it in ancestor.body.bindings[name])
                return self._name(ancestor.body, name) if is_definition and not is_open else None
            elif stores := self.attributes(ancestor.body).stored.get(name):
                return _common([self.evaluate(*store) if store else None for store in stores], is_exact=False)
            else:
                is_open |= self.attributes(ancestor.body).is_open
        return None if is_open or _IMPLICIT_MEMBER.match(name) else Missing(owner, name)

    def _name(self, scope: Scope, name: str) -> Value:
        if (scope, name) not in self._names:
            self._names[scope, name] = None
            self._names[scope, name] = _common([self._bound(binding, scope) for binding in scope.bindings[name]])
        return self._names[scope, name]

    def _bound(self, binding: Binding, scope: Scope) -> Value:
        match binding:
            case Imported():
                return _known(self.imported(binding, scope.path))
            case Assigned():
                return self.evaluate(binding.value, scope)
            case ast.ClassDef():
                return Class(scope.inner(binding))
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                is_plain = {last_name(mark) for mark in binding.decorator_list} <= {"classmethod", "staticmethod"}
                return FunctionValue(scope.inner(binding)) if is_plain else None
            case ast.arg():
                return self._parameter(binding, scope)
        return None

    def _parameter(self, parameter: ast.arg, scope: Scope) -> Value:
        outer = scope.parent or scope
        if parameter.annotation:
            return self._annotated(parameter.annotation, outer)
        if isinstance(outer.node, ast.ClassDef) and _is_receiver(parameter, scope.node):
            return Class(outer, is_instance=parameter.arg == "self", is_exact=False)
        is_test = isinstance(scope.node, Function) and scope.node.name.startswith("test")
        return self._fixture(parameter.arg, scope) if is_test and not _is_parametrized(parameter.arg, scope) else None

    def _fixture(self, name: str, test: Scope) -> Value:
        """What a pytest fixture in the test's own file returns."""
        home = next((scope for scope in list(test.outward())[1:] if name in scope.bindings), None)
        match home.bindings[name] if home else None:
            case [ast.FunctionDef() | ast.AsyncFunctionDef() as node] if home and "fixture" in map(
                last_name, node.decorator_list
            ):
                body = home.inner(node)
                results = (inner.value for inner in body.nodes if isinstance(inner, ast.Return | ast.Yield))
                return _common([self.evaluate(result, body) if result else None for result in results])
        return None

    def _annotated(self, annotation: ast.expr, scope: Scope) -> Value:
        if isinstance(annotation, ast.Constant) and str(annotation.value).isidentifier():
            annotation = ast.Name(str(annotation.value))
        value = self.evaluate(annotation, scope)
        return (
            Class(value.body, is_instance=True, is_exact=False, is_annotated=True) if isinstance(value, Class) else None
        )

    def _result(self, called: Value, kind: type[Function]) -> Value:
        if isinstance(called, Class):
            return None if called.is_instance else replace(called, is_instance=True)
        if isinstance(called, FunctionValue) and isinstance(node := called.body.node, kind) and node.returns:
            return self._annotated(node.returns, called.body.parent or called.body)
        return None


def _is_receiver(parameter: ast.arg, method: ast.AST) -> bool:
    if not isinstance(method, Function) or "staticmethod" in map(last_name, method.decorator_list):
        return False
    return parameter.arg in ("self", "cls") and [parameter] == [*method.args.posonlyargs, *method.args.args][:1]


def _is_handed_to_a_loader(scope: Scope, name: str) -> bool:
    """As in `lazy = attach(__name__, ["Cart"])`, or in a call made only for its effect: `alias({"Cart": ...})`."""
    calls = [node.value for node in scope.nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)]
    calls = [call for call in calls if root_name(call.func) != "__all__"]
    calls += (node for node in scope.nodes if isinstance(node, ast.Call) and "__name__" in map(last_name, node.args))
    return any(isinstance(part, ast.Constant) and part.value == name for call in calls for part in ast.walk(call))


def _is_parametrized(name: str, test: Scope) -> bool:
    marks = (mark for scope in test.outward() for mark in getattr(scope.node, "decorator_list", ()))
    calls = (mark for mark in marks if isinstance(mark, ast.Call) and last_name(mark) == "parametrize")
    named = (call.args[0] for call in calls if call.args)
    return any(name in re.findall(r"\w+", ast.unparse(names)) for names in named)


def _known(found: Value | Missing) -> Value:
    return None if isinstance(found, Missing) else found


def _common(values: list[Value], is_exact: bool = True) -> Value:
    value = values[0] if len(set(values)) == 1 else None
    return replace(value, is_exact=False) if isinstance(value, Class) and not is_exact else value
