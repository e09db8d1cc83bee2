"""The test code of one commit, read on demand, with calls followed into helpers."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from prgate.code.files import is_test_code, is_test_file, language_of
from prgate.code.languages.go.lowering import GoLowering
from prgate.code.languages.javascript.lowering import JavaScriptLowering
from prgate.code.languages.python.lowering import PythonLowering
from prgate.code.lowering import Lowering
from prgate.code.tree import Node, substituted, words_in
from prgate.model.change import Tree
from prgate.model.errors import PrgateError
from prgate.policy.globs import matches
from prgate.testing.flow import Flow, follow
from prgate.testing.frameworks.go import Go
from prgate.testing.frameworks.javascript import JavaScript
from prgate.testing.frameworks.python import Python
from prgate.testing.model import Assertion, Dialect, Mark, Module, Routine, imports_in
from prgate.testing.tautologies import constant_truth

_LANGUAGES: Mapping[str, tuple[Lowering, Dialect]] = {
    "python": (PythonLowering(), Python()),
    "javascript": (JavaScriptLowering(), JavaScript()),
    "typescript": (JavaScriptLowering(), JavaScript()),
    "go": (GoLowering(), Go()),
}
_SAMPLES = ("{testdata,fixtures,__fixtures__,node_modules,vendor}/",)
_CHECKING_NAME = re.compile(
    r"_*([aA]ssert|[eE]xpect|[vV]erify|check|ensure|validate|should|(get|find)(All)?By)(?![a-z])"
)
_ASSERTING_NAME = re.compile(r"[aA]ssert|^_*[eE]xpect(?![a-z])")
_DEFINITION = re.compile(
    r"(?:\b(?:def|func|function|const|let|var) +(?:\([^()]*\) *)?|^ +(?:async )?(?=\w+\())(\w+)", re.M
)
_HELPER_DEPTH = 3
# Syntax trees are walked by recursion.
_DEEPEST = 100
# The grammar fails on `importOriginal<typeof import("./a")>()`, which Vitest's users write all the time.
_TYPE_IMPORT = re.compile(r"""(?<=<)(typeof )?import\(["'][^"'\n]*["']\)""")


class UnreadableError(PrgateError):
    """Its message says why a file's tests cannot be examined."""


def holds_tests(path: str) -> bool:
    """A runner would collect it: it is named as a test file, and is not a sample that other tests read."""
    return is_test_file(path) and not matches(path, _SAMPLES)


def is_supported(path: str) -> bool:
    return language_of(path) in _LANGUAGES


def is_setup(routine: Routine) -> bool:
    """It is called for what it returns, and asserts only to be safe."""
    if routine.is_test or _CHECKING_NAME.match(routine.name) or _ASSERTING_NAME.search(routine.name):
        return False
    return any(one.kind == "return" and one.parts for one in routine.body.parts)


def parsed(text: str, language: str, path: str) -> Node:
    from ast_grep_py import SgRoot

    # The grammar of TypeScript with JSX also reads JavaScript, and most of Flow's annotations.
    is_jsx = language == "javascript" or path.endswith(".tsx")
    source = SgRoot(_TYPE_IMPORT.sub("Module", text), "tsx" if is_jsx else language).root()
    if error := source.find(kind="ERROR"):
        raise UnreadableError(f"line {error.range().start.line + 1} could not be parsed")
    too_deep: Any = {"regex": ""}
    for _ in range(_DEEPEST):
        too_deep = {"has": too_deep}
    if source.matches(kind=source.kind(), **too_deep):
        raise UnreadableError("it is nested too deeply")
    return _LANGUAGES[language][0].lower(source)


class Suite:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._modules: dict[str, Module | str] = {}
        self._flows: dict[Routine, Flow] = {}
        self._values: dict[Routine, dict[str, Node]] = {}
        self._assertions: dict[Routine, list[Assertion]] = {}
        self._homes: dict[tuple[str, str | None], list[str]] = {}
        self._lines: dict[str, list[str]] = {}
        self._words: dict[str, set[str]] = {}
        self._helpers: dict[tuple[Routine, str], Routine | None] = {}

    def module(self, path: str) -> Module:
        if path not in self._modules:
            try:
                self._modules[path] = self._parse(path)
            except PrgateError as error:
                self._modules[path] = str(error)
        found = self._modules[path]
        if isinstance(found, str):
            raise UnreadableError(found)
        return found

    def _parse(self, path: str) -> Module:
        language = language_of(path) or "an unknown language"
        if language not in _LANGUAGES:
            raise UnreadableError(f"tests in {language} are not read")
        text = self.tree.text(path)
        if text is None:
            raise UnreadableError("it is not a regular file")
        root, dialect = parsed(text, language, path), _LANGUAGES[language][1]
        routines = dialect.routines(path, root)
        if not holds_tests(path):
            routines = (replace(routine, is_test=False) for routine in routines)
        return Module(path, root, dialect, tuple(routines))

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = (self.tree.text(path) or "").split("\n")
        return self._lines[path]

    def flow(self, routine: Routine) -> Flow:
        if routine not in self._flows:
            self._flows[routine] = follow(routine.body, self.module(routine.path).dialect)
        return self._flows[routine]

    def values(self, routine: Routine) -> dict[str, Node]:
        """What the names that it mentions are set to, in it or at the top of its file."""
        if routine not in self._values:
            flow, shared = self.flow(routine), self.module(routine.path).values
            mentioned = set().union(*map(words_in, (routine.body, *routine.tables)))
            outer = mentioned - {*flow.variables, *routine.parameters}
            self._values[routine] = {name: shared[name] for name in outer if name in shared} | flow.values
        return self._values[routine]

    def marks(self, test: Routine) -> list[Mark]:
        """A condition that always holds is no condition, and a mark whose condition never holds is no mark."""
        marks = [*test.marks, *self.flow(test).marks]
        marks = [mark for mark in marks if all(constant_truth(one) is not False for one in mark.conditions)]
        return [
            replace(mark, conditions=tuple(one for one in mark.conditions if not constant_truth(one))) for mark in marks
        ]

    def assertions(self, routine: Routine) -> list[Assertion]:
        """Its own, and its calls of whatever asserts or is named as if it did."""
        if routine not in self._assertions:
            flow = self.flow(routine)
            # Set first, because helpers may call each other.
            self._assertions[routine] = flow.assertions
            checks = [call for call in flow.calls if self._is_check(routine, call.written)]
            self._assertions[routine] = [*flow.assertions, *checks]
        return self._assertions[routine]

    def _is_check(self, routine: Routine, call: Node) -> bool:
        helper = self.helper(routine, call)
        if helper and self.assertions(helper):
            return True
        if helper is None and any(argument.dotted == "t" for argument in call.arguments):
            return True
        return bool(_CHECKING_NAME.match(call.last_name)) and not (helper and not helper.body.parts)

    def is_certain(self, routine: Routine, assertion: Assertion) -> bool:
        """It is there to assert: not a validator of the product's, nor a helper that sets things up."""
        call = assertion.written
        if call.kind == "raise":
            # A fake raises errors for the code to handle, and so does a validator that a decorator hands to it.
            is_helper = _CHECKING_NAME.match(routine.name) and not (routine.scope and routine.function.parts[2].parts)
            return routine.is_test or "Assertion" in call.text or bool(is_helper)
        if assertion.condition is not call or _ASSERTING_NAME.search(call.last_name):
            return True
        helper = self.helper(routine, call)
        if helper is None:
            return any(argument.dotted == "t" for argument in call.arguments) and call.is_statement
        is_direct = call.dotted.removeprefix("self.").isidentifier() or not helper.scope
        if _CHECKING_NAME.match(helper.name) or not is_direct or is_setup(helper):
            return bool(_CHECKING_NAME.match(helper.name))
        return any(one.written.kind != "raise" or "Assertion" in one.written.text for one in self.assertions(helper))

    def expanded(self, routine: Routine, assertion: Assertion, depth: int = _HELPER_DEPTH) -> list[Assertion]:
        """For a call of a helper, what the helper asserts of these arguments. Otherwise the assertion itself."""
        call = assertion.written
        helper = self.helper(routine, call) if depth and assertion.condition is call else None
        if not helper or not self.assertions(helper):
            return [assertion]
        given = dict(zip(helper.parameters, call.arguments, strict=False))
        given |= {part.value: part.parts[0] for part in call.parts[1:] if part.kind == "keyword"}
        values = self.flow(helper).values
        return [
            replace(
                assertion,
                condition=substituted(substituted(inner.condition, values), given),
                fate=assertion.fate or inner.fate,
            )
            for own in self.assertions(helper)
            for inner in self.expanded(helper, own, depth - 1)
        ]

    def helper(self, routine: Routine, call: Node) -> Routine | None:
        """The function in test code that a call, or a fixture's name, refers to."""
        key = (routine, call.dotted)
        if key not in self._helpers:
            self._helpers[key] = self._find_helper(*key)
        return self._helpers[key]

    def _find_helper(self, routine: Routine, dotted: str) -> Routine | None:
        owner, _, name = dotted.rpartition(".")
        module = self.module(routine.path)
        imports = {**module.imports, **imports_in(self.flow(routine).imports)}
        if not owner and name in imports:
            home, name = imports[name]
            modules = list(self._modules_with(name, module, home))
        elif owner in imports:
            modules = list(self._modules_with(name, module, *_module_names(*imports[owner])))
        else:
            # A method may be inherited, or belong to an object that a fixture or an imported class made.
            homes = [home for local, (home, _) in imports.items() if home and (owner or local == "*")]
            modules = [module, *self._modules_with(name, module, None, *homes)]
        named = [one for found in modules for one in found.named.get(name, ()) if one is not routine]
        if owner and owner not in imports:
            named = [one for one in named if one.scope]
        return min(named, key=lambda one: one.scope != routine.scope[: len(one.scope)], default=None)

    def _modules_with(self, name: str, importer: Module, *imported: str | None) -> Iterator[Module]:
        """Only a file that may define the name is parsed."""
        for path in (path for one in dict.fromkeys(imported) for path in self._paths_of(importer, one)):
            with contextlib.suppress(PrgateError):
                if path not in self._words:
                    self._words[path] = set(_DEFINITION.findall(self.tree.text(path) or ""))
                if name in self._words[path]:
                    yield self.module(path)

    def _paths_of(self, importer: Module, imported: str | None) -> list[str]:
        key = (importer.path, imported)
        if key not in self._homes:
            homes = importer.dialect.homes(importer, self.tree, imported)
            self._homes[key] = [path for path in homes if self.tree.entry(path) and is_test_code(path)]
        return self._homes[key]


def _module_names(home: str, name: str) -> tuple[str, ...]:
    """In `from home import name`, the name is a class in `home` or a module below it."""
    if not home:
        return (name,)
    return home, f"{home}{'' if home.endswith('.') else '.'}{name}"
