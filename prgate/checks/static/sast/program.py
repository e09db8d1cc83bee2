"""One side of a change as a program: its modules, and which of its own functions a call means."""

import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import chain

from prgate.checks.static.sast.imports import Import, imports_of, possible_paths
from prgate.checks.static.sast.module import Module, load_module
from prgate.checks.static.sast.syntax import (
    CALLS,
    CLASSES,
    FUNCTIONS,
    NAMES,
    Node,
    arguments,
    bound_names,
    callee,
    key_of,
    last_name,
    parameters,
    receiver,
)
from prgate.model.change import Tree
from prgate.model.errors import LimitError

_RE_EXPORTS = 3
_RUNNERS = ("add_task", "to_thread", "run_in_threadpool")
_RUN = re.compile(rf"({'|'.join(_RUNNERS)})\(\s*(?:\w+\.)*(\w+)")
# On an object of unknown type these are far more often a built-in's than the repository's.
_BUILT_IN_METHODS = frozenset({*dir(str), *dir(list), *dir(dict), *dir(set), "read", "write", "close", "push"})


class Program:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._modules: dict[str, Module | None] = {}
        self._imports: dict[Module, dict[str, Import]] = {}
        self._sources: dict[tuple[Module, str], list[Module]] = {}
        self._declared: dict[tuple[Module, str], set[str]] = {}
        self._declarations: dict[tuple[Module, str], str] = {}
        self.too_large: set[str] = set()
        self._packages: dict[str, list[Module]] = {}
        self._sight: dict[Module, list[Module]] = {}
        self._named: dict[tuple[Module, str], list[Node]] = {}
        self._candidates: dict[tuple[Module, str], list[list[Node]]] = {}
        self._targets: dict[Node, list[Node]] = {}

    def module(self, path: str) -> Module | None:
        if path not in self._modules:
            try:
                self._modules[path] = load_module(self.tree, path)
            except LimitError:
                self._modules[path] = None
                self.too_large.add(path)
        return self._modules[path]

    def imports(self, module: Module) -> dict[str, Import]:
        if module not in self._imports:
            self._imports[module] = imports_of(module)
        return self._imports[module]

    def targets(self, call: Node) -> list[Node]:
        """The repository's functions that the call runs; none for a library's, or where it is unclear."""
        if call not in self._targets:
            self._targets[call] = self._resolve(call)
        return self._targets[call]

    def class_named(self, module: Module, name: str) -> Node | None:
        return next((home.classes[known] for home, known in self._homes(module, name) if known in home.classes), None)

    def declaration(self, module: Module, name: str) -> str:
        """The text of the class, type or module's value that a name means; empty if it is not the repository's."""
        if (module, name) not in self._declarations:
            imported = ((home, name) for home in self._in_sight(module)) if module.language == "go" else ()
            found = (home.declaration(known) for home, known in chain(self._homes(module, name), imported))
            self._declarations[module, name] = next(filter(None, found), "")
        return self._declarations[module, name]

    def _resolve(self, call: Node) -> list[Node]:
        function, module = _handed_over(call) or callee(call), call.module
        name, owner = last_name(function), receiver(function)
        if not name:
            return []
        if owner is None:
            return self._plain(module, name, call)
        if owner.text in ("self", "cls", "this"):
            own = call.enclosing(CLASSES)
            found = [node for node in self._functions(module, name) if own and own.holds(node)]
            return found or (self._inherited(own, name) if own else [])
        imported = self.imports(module).get(owner.text)
        if imported and (homes := self._modules_of(module, imported)):
            return next(
                (found for home in homes if (found := self._plain(home, name) or self._exported(home, name))), []
            )
        if imported and not self._files(module, imported.source):
            return []
        return self._methods(module, name, owner)

    def _plain(self, module: Module, name: str, call: Node | None = None) -> list[Node]:
        if (module, name) not in self._candidates:
            defined = (self._functions(home, original) for home, original in self._homes(module, name))
            self._candidates[module, name] = list(filter(None, defined))
        for functions in self._candidates[module, name]:
            if found := [node for node in functions if _is_visible(node, call)]:
                return found[-1:]
        return []

    def _inherited(self, child: Node, name: str) -> list[Node]:
        """From a class that the heading names."""
        heading = child.module.text[child.start : child.children[-1].start]
        bases = (self.class_named(child.module, word) for word in re.findall(r"\w+", heading))
        return [node for base in bases if base for node in self._functions(base.module, name) if base.holds(node)][:1]

    def _exported(self, module: Module, name: str) -> list[Node]:
        """The method of the class, or of its one object, that a JavaScript module exports as a whole."""
        methods = [node for node in self._functions(module, name) if _class_name(node)]
        return methods if module.language == "javascript" and len(methods) == 1 else []

    def _methods(self, module: Module, name: str, owner: Node) -> list[Node]:
        """By name among the classes in sight. Several count only if the object's class is named near it."""
        methods = [node for home in self._in_sight(module) for node in self._functions(home, name) if _class_name(node)]
        near = {*re.findall(r"\w+", owner.text), *self._declared_with(module, last_name(owner))} if methods else set()
        # An object that is made in one module and imported, such as `store = Store()`.
        for home, known in self._homes(module, owner.text) if methods and owner.text in self.imports(module) else ():
            near |= self._declared_with(home, known)
        declared = [node for node in methods if {_class_name(node), f"New{_class_name(node)}"} & near]
        return declared or (methods if len(methods) == 1 and name not in _BUILT_IN_METHODS else [])

    def _declared_with(self, module: Module, variable: str) -> set[str]:
        """The words that follow a variable where it is declared or assigned, among which is its class."""
        if (module, variable) not in self._declared:
            declaration = rf"{re.escape(variable)}(?<!\w{re.escape(variable)})\b *(?::=|[:=* ])(?=([ \w.*&\[|]*))"
            ends = re.findall(declaration, module.text) if variable else []
            self._declared[module, variable] = set(re.findall(r"\w+", " ".join(ends)))
        return self._declared[module, variable]

    def _in_sight(self, module: Module) -> list[Module]:
        if module not in self._sight:
            sources = sorted({imported.source for imported in self.imports(module).values()})
            imported = (home for source in sources for home in self._files(module, source))
            self._sight[module] = list(dict.fromkeys([module, *imported]))
        return self._sight[module]

    def _homes(self, module: Module, name: str, depth: int = 0) -> Iterator[tuple[Module, str]]:
        """Where a name that the module uses may be defined, and what it is called there."""
        yield module, name
        if module.language == "go":
            yield from ((home, name) for home in self._package(posixpath.dirname(module.path)))
        elif depth < _RE_EXPORTS:
            imports = self.imports(module)
            stars = [Import(item.source, name) for item in imports.values() if item.name == "*"]
            for imported in [imports[name]] if name in imports else stars:
                for home in self._files(module, imported.source):
                    yield from self._homes(home, imported.name or name, depth + 1)

    def _modules_of(self, module: Module, imported: Import) -> list[Module]:
        """The files of an import that names a module, as `from package import module` does too."""
        if imported.name and module.language != "python":
            return []
        dot = "." if imported.name and not imported.source.endswith(".") else ""
        return self._files(module, imported.source + dot + imported.name)

    def _files(self, module: Module, source: str) -> list[Module]:
        if (module, source) not in self._sources:
            paths = possible_paths(module, source)
            if module.language == "go":
                files = next(filter(None, map(self._package, paths)), [])
            else:
                files = next(([found] for found in map(self.module, paths) if found), [])
            self._sources[module, source] = files
        return self._sources[module, source]

    def _package(self, folder: str) -> list[Module]:
        if folder not in self._packages:
            paths = (path for path in self.tree.children(folder) if re.search(r"(?<!_test)\.go$", path))
            self._packages[folder] = [module for module in map(self.module, paths) if module]
        return self._packages[folder]

    def _functions(self, module: Module, name: str) -> list[Node]:
        if (module, name) not in self._named:
            self._named[module, name] = module.functions_named(name)
        return self._named[module, name]


def _class_name(function: Node) -> str:
    """Empty for anything but a method."""
    if function.kind == "method_declaration":
        return "".join(re.findall(r"\w+", function.children[0].text)[-1:])
    holder = function.enclosing(CLASSES | FUNCTIONS)
    name = holder.field("name") if holder and holder.kind in CLASSES else None
    return name.text if name else ""


def _is_visible(function: Node, call: Node | None) -> bool:
    outer = function.enclosing(FUNCTIONS)
    return not _class_name(function) and (outer is None or (call is not None and outer.holds(call)))


def _handed_over(call: Node) -> Node | None:
    """`work` in `tasks.add_task(work, value)`, which runs it with the other arguments."""
    return next(iter(arguments(call)), None) if last_name(callee(call)) in _RUNNERS else None


def passed(call: Node, function: Node, name: Node) -> list[Node]:
    """What a call gives for the parameter that binds the name."""
    position = next((index for index, node in enumerate(parameters(function)) if node.holds(name)), None)
    if position is None:
        return []
    given = [node for node in arguments(call) if node is not _handed_over(call)]
    text = parameters(function)[position].text
    keywords = [node for node in given if node.kind == "keyword_argument"]
    spread = [node for node in given if node.text.startswith(("*", "..."))]
    plain = [node for node in given if node not in keywords and node not in spread]
    if text.startswith("**"):
        own = {bound.text for node in parameters(function) for bound in bound_names(node)}
        return [node for node in keywords if key_of(node) not in own] + spread
    if text.startswith(("*", "...")) or (name.parent and name.parent.kind.startswith("variadic")):
        return plain[position:] + spread
    return [node for node in keywords if key_of(node) == name.text] or plain[position : position + 1] or spread


def calls_of(module: Module, names: Collection[str]) -> Iterator[Node]:
    """The calls written with these names, found by text because walking every node is slow."""
    written = (re.escape(name) for name in sorted(names) if name in module.text)
    direct = (found for name in written for found in re.finditer(rf"({name})(?<!\w{name})\s*\(", module.text))
    for found in (*direct, *(found for found in _RUN.finditer(module.text) if found[2] in names)):
        node = module.at(*found.span(1))
        function = node.parent if node.parent and receiver(node.parent) else node
        call = function.parent
        if call and call.kind in CALLS and (function is not node or node.kind in NAMES):
            yield call
