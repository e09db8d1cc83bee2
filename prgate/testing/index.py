"""The test code of one commit, read on demand, and the helper that a name refers to."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.files import Role, language_of
from prgate.code.tree import Node
from prgate.testing.files import holds_tests, is_sample, is_setup_file
from prgate.testing.frameworks import framework_of
from prgate.testing.model import Framework, TestFile, TestFunction


class TestIndex:
    def __init__(self, codebase: Codebase) -> None:
        self.codebase, self.tree = codebase, codebase.tree
        self._files: dict[str, TestFile | str] = {}
        self._shared: dict[str, list[str]] = {}
        self._names: dict[str, set[str]] = {}
        self._helpers: dict[tuple[str, tuple[str, ...], str], list[TestFunction]] = {}

    def file(self, path: str) -> TestFile:
        """Raises UnreadableError."""
        if path not in self._files:
            try:
                self._files[path] = self._read(path)
            except UnreadableError as error:
                self._files[path] = str(error)
        found = self._files[path]
        if isinstance(found, str):
            raise UnreadableError(found)
        return found

    def readable(self, paths: Sequence[str]) -> Iterator[TestFile]:
        for path in paths:
            with contextlib.suppress(UnreadableError):
                yield self.file(path)

    def holds_tests(self, path: str) -> bool:
        framework = framework_of(path)
        if framework and framework.MARKER:
            return bool(framework.MARKER.search(self.codebase.mentions.text(path))) and not is_sample(path)
        return holds_tests(path)

    def is_test_code(self, path: str) -> bool:
        if not framework_of(path):
            return False
        return self.holds_tests(path) or is_setup_file(path) or self.codebase.role(path) is Role.TEST

    def shared_files(self, path: str) -> Sequence[str]:
        if path not in self._shared:
            shared = self.file(path).framework.shared_files(self.codebase)
            self._shared[path] = [other for other in shared if other != path and self.tree.entry(other)]
        return self._shared[path]

    def setups(self, test: TestFunction) -> list[TestFunction]:
        """What runs around it: from its own scopes, and from the files that its runner loads first."""
        shared = self.readable([path for path in self.shared_files(test.path) if is_setup_file(path)])
        return [setup for file in (self.file(test.path), *shared) for setup in file.setups if setup.encloses(test)]

    def helper(self, function: TestFunction, call: Node) -> TestFunction | None:
        """The function in test code that a call, or a fixture's name, refers to."""
        key = (function.path, function.scope, call.dotted)
        if key not in self._helpers:
            named = self._functions_called(function.path, call.dotted)
            self._helpers[key] = sorted(named, key=lambda other: _distance(other, function))
        others = [other for other in self._helpers[key] if other is not function]
        # Java and C# overload a name.
        fitting = (other for other in others if len(other.parameters) == len(call.arguments))
        is_overloaded = len(others) > 1 and (others[0].path, others[0].scope) == (others[1].path, others[1].scope)
        nearest = next(iter(others), None)
        return next(fitting, nearest) if is_overloaded else nearest

    def _read(self, path: str) -> TestFile:
        kind = framework_of(path)
        if not kind:
            raise UnreadableError(f"tests in {language_of(path) or 'an unknown language'} are not read")
        source = self.codebase.source(path)
        return source.derived(("test file", path), lambda: _test_file(kind(path, source), self.holds_tests(path)))

    def _functions_called(self, path: str, dotted: str) -> list[TestFunction]:
        owner, _, name = dotted.rpartition(".")
        if dotted.partition(".")[0] in self.codebase.imports(path):
            return self._imported(path, dotted)
        # A method may be inherited, or belong to an object that a fixture or an imported class made.
        imports = (found for found in self.codebase.all_imports(path) if owner or found.name == "*")
        imported = [file for found in imports for file in self.codebase.files_of(path, found.module)]
        holders = (other for other in (*self.shared_files(path), *imported) if self._may_define(other, name))
        files = (self.file(path), *self.readable(list(filter(self.is_test_code, dict.fromkeys(holders)))))
        named = [function for file in files for function in file.named.get(name, ())]
        if self.file(path).framework.MARKER:
            return [function for function in named if _fits_owner(function, owner)]
        return [function for function in named if function.scope or not owner]

    def _imported(self, path: str, dotted: str) -> list[TestFunction]:
        binding = self.codebase.imports(path)[dotted.partition(".")[0]]
        modules = (binding.module, self.codebase.lookup(path).submodule(binding.module, binding.name))
        files = [file for module in filter(None, modules) for file in self.codebase.files_of(path, module)]
        name = dotted.rpartition(".")[2] if "." in dotted else binding.name
        holders = [file for file in files if name in self.codebase.mentions.text(file) and self.is_test_code(file)]
        found = [function for file in self.readable(holders) for function in file.named.get(name, ())]
        if found or not any(map(self.is_test_code, holders or files[:1])):
            return found
        # A package of helpers may only pass the name on.
        symbol = self.codebase.resolve(path, dotted)
        homes = [symbol.path] if symbol and self.is_test_code(symbol.path) else []
        return [function for file in self.readable(homes) if symbol for function in file.named.get(symbol.name, ())]

    def _may_define(self, path: str, name: str) -> bool:
        if path not in self._names:
            self._names[path] = self._names_in(path)
        return name in self._names[path]

    def _names_in(self, path: str) -> set[str]:
        kind, text = framework_of(path), self.codebase.mentions.text(path)
        if not kind or not text:
            return set()
        return self.codebase.source(path).derived("helpers' names", lambda: set(re.findall(kind.DEFINITION, text)))


def _test_file(framework: Framework, is_collected: bool) -> TestFile:
    source, errors = framework.source, framework.source.syntax_errors
    found = list(framework.functions(source.root))
    broken = {function: _lines(function) for function in found if any(_overlaps(function, error) for error in errors)}
    functions = [function for function in found if function not in broken]
    if not is_collected:
        functions = [replace(function, is_test=False) for function in functions]
    return TestFile(framework.path, source.root, framework, tuple(functions), (*errors, *broken.values()))


def _lines(function: TestFunction) -> range:
    return range(function.written.line, function.written.last_line + 1)


def _overlaps(function: TestFunction, lines: range) -> bool:
    return lines.start <= function.written.last_line and function.written.line < lines.stop


def _distance(helper: TestFunction, user: TestFunction) -> int:
    """The innermost scope around the user comes first."""
    return -len(helper.scope) if helper.encloses(user) else 1


def _fits_owner(function: TestFunction, owner: str) -> bool:
    """`Product.parse` is no call of a helper named `parse`, and a plain helper is no method of the product's object."""
    last = owner.rpartition(".")[2]
    if last[:1].isupper():
        return last in function.scope
    return not function.is_test
