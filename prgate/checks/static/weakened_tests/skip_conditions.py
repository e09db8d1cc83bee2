"""Whether a skip's condition is about where the tests run, or is only a way to switch a test off."""

import re

from prgate.code.files import Role, language_of, role_by_path
from prgate.code.tree import NULL, Node, op, substituted, words_in
from prgate.model.change import Tree
from prgate.testing.files import is_setup_file
from prgate.testing.model import Mark, TestFunction
from prgate.testing.suite import Suite
from prgate.testing.tautologies import constant_truth

_EXCUSE = re.compile(r"flak|\bbroken|\bTODO|FIXME|temporar|for now|needs? (to be )?(updat|fix)|\bfail(s|ing)\b", re.I)
_PLATFORM = re.compile(r"platform|version|os\.name|GOOS|GOARCH|windows|linux|darwin|macos|pypy|jruby|engine", re.I)
_EVERY_PYTHON = re.compile(r"sys\.version_info(\[0\]|\.major)? ?>= ?(3|\(3, ?\d?\))")
_IN_CI = re.compile(r"(?<![A-Za-z])(CI|GITHUB_ACTIONS)\b|\bisCI\b")
_TEST_IDENTITY = re.compile(
    r"\b(node|item|function)\.(name|originalname|nodeid|__name__)\b|_testMethodName|self\.id\(\)|\.Name\(\)"
    r"|currentTest(Name|\.title)|task\.name|(full_)?description\b|getDisplayName|getMethodName|Test\.(Method)?Name"
)
_READS_SWITCH = re.compile(
    r"(?i)(\w+\.)*(getenv|environ\.get|GetEnvironmentVariable|getProperty|getBoolean|getoption|switch)|ENV\.(fetch|key\?)"
)
_ENVIRONMENT = re.compile(r"(os\.)?environ|process\.env|ENV")
_EXAMPLE_SETTINGS = (".example", ".sample", ".template")


def is_for_environment(suite: Suite, function: TestFunction, mark: Mark) -> bool:
    """For a platform, a version or a service. Not for CI, a test's name or a switch that nothing turns on."""
    values = {**suite.file(function.path).values, **suite.flow(function).values}
    conditions = [substituted(condition, values) for condition in mark.conditions]
    written = " ".join(condition.text for condition in mark.conditions)
    spelled_out = " ".join(node.dotted or node.text for condition in conditions for node in condition.walk())
    if not conditions or _EVERY_PYTHON.fullmatch(written) or _TEST_IDENTITY.search(f"{written} {spelled_out}"):
        return False
    if conditions[0].is_call("missing_module"):
        return _is_dependency(suite, function.path, conditions[0].arguments[0].value)
    if all(_is_opt_in(suite.tree, condition) for condition in conditions):
        return False
    return bool(_PLATFORM.search(written)) or not (_EXCUSE.search(mark.written.text) or _IN_CI.search(written))


def _is_dependency(suite: Suite, path: str, module: str) -> bool:
    """The project's own module is missing only when it is broken, and one that nothing else names always is."""
    package = module.partition(".")[0]
    holders = suite.tree.grep([package, package.replace("_", "-")])
    return not suite.codebase.files_of(path, module) and any(role_by_path(other) is not Role.TEST for other in holders)


def is_turned_on(tree: Tree, switch: str) -> bool:
    """A script, a settings file or the tests' set-up names it. Code that reads it, and prose, set nothing."""
    holders = (path for path in tree.grep([switch]) if not path.endswith(_EXAMPLE_SETTINGS))
    return any(_can_set(tree, path, switch) for path in holders)


def _can_set(tree: Tree, path: str, switch: str) -> bool:
    if is_setup_file(path) or ".config." in path:
        assignment = rf"{re.escape(switch)}\W{{0,3}}(=(?!=)|:)|(setdefault|setenv|stubEnv)\(\W{re.escape(switch)}"
        return bool(re.search(assignment, tree.text(path) or ""))
    return language_of(path) in (None, "shell", "powershell") and role_by_path(path) is not Role.DOCUMENTATION


def _is_opt_in(tree: Tree, condition: Node) -> bool:
    switches: list[str] = []
    unset = _with_switches_off(condition, switches)
    return bool(switches) and bool(constant_truth(unset)) and not any(is_turned_on(tree, name) for name in switches)


def _with_switches_off(node: Node, switches: list[str]) -> Node:
    owner = node.parts[0] if node.parts else NULL
    if node.kind == "call" and _READS_SWITCH.fullmatch(node.dotted) and node.arguments:
        switches.append(node.arguments[0].value)
        unset = Node("string") if "Getenv" in words_in(owner) else NULL
        return next(iter(node.arguments[1:]), unset)
    if node.kind in ("member", "index") and _ENVIRONMENT.fullmatch(owner.dotted):
        switches.append(node.value or node.parts[-1].value)
        return NULL
    if node.is_op("in", "not in") and _ENVIRONMENT.fullmatch(node.parts[1].dotted):
        switches.append(owner.value)
        return op(node.value, owner, Node("list"))
    return node.with_parts(_with_switches_off(part, switches) for part in node.parts)
