"""Data files that hold what a test expects, whatever they are called."""

import posixpath
import re
from collections.abc import Collection

from prgate.code.files import Role, language_of, role_by_path
from prgate.code.tree import Node, is_literal
from prgate.model.change import Change
from prgate.policy.globs import matches
from prgate.system.data import bundled
from prgate.testing.model import TestFunction
from prgate.testing.subjects import known_values, traced
from prgate.testing.suite import Suite

_READING = re.compile(
    r"(?i)open|(safe_)?load\w*|read\w*|include_\w+|require|(pure)?path\w*|join\w*|resolve|dirname|expand_path|file\w*"
    r"|(r|l)?strip|trim\w*|chomp|(to_?)?str(ing)?|decode|split\w*|get|of|combine|unwrap|from_str|getResource\w*"
)
_PARSING = re.compile(r"(JSON|YAML|json|yaml|toml|JsonSerializer|JsonConvert)\.\w+")
_MOST_TEST_FILES = 20


def expected_files(change: Change, suite: Suite) -> Collection[str]:
    """Those of the edited files: snapshots by their names, and any other that an assertion compares with."""
    edited = [file.path for file in change.files if file.old and file.new and file.old.oid != file.new.oid]
    found = {path for path in edited if matches(path, bundled("test_setup.yml")["snapshots"])}
    data = [path for path in edited if path not in found and not language_of(path) and _is_beside_tests(path)]
    readers = [path for path in suite.tree.grep(map(posixpath.basename, data)) if suite.holds_tests(path)]
    for file in suite.readable(readers[:_MOST_TEST_FILES]):
        names = [path for path in data if posixpath.basename(path) in file.framework.source.text]
        found |= {path for path in names for test in file.tests if _compares_with(suite, test, path)}
    return found


def _is_beside_tests(path: str) -> bool:
    return role_by_path(path) is Role.TEST or "expect" in path.lower()


def _compares_with(suite: Suite, test: TestFunction, path: str) -> bool:
    """A file that the product reads, or whose content is checked against a literal, is input."""
    values = dict(suite.file(test.path).values) | known_values(suite, test)
    values |= {name: Node("string", found.module) for name, found in suite.codebase.imports(test.path).items()}
    for assertion in (inner for own in suite.assertions(test) for inner in suite.expanded(test, own)):
        if assertion.condition.is_op("==") and not any(map(is_literal, assertion.condition.parts)):
            sides = [traced(side, values) for side in assertion.condition.parts]
            reading = [side for side in sides if _names(side, path)]
            if len(reading) == 1 and all(_only_reads(suite, test, node) for node in reading[0].walk()):
                return True
    return False


def _names(node: Node, path: str) -> bool:
    texts = (part.value.lstrip("./") for part in node.walk() if part.kind == "string")
    return any(f"/{path}".endswith(f"/{text}") for text in texts if "." in text)


def _only_reads(suite: Suite, test: TestFunction, node: Node) -> bool:
    if node.kind != "call":
        return True
    is_library = _PARSING.search(node.text) or _READING.fullmatch(node.last_name or "open")
    return bool(is_library or suite.helper(test, node)) and not _is_products(suite, test, node)


def _is_products(suite: Suite, test: TestFunction, call: Node) -> bool:
    callee = call.parts[0].parts[0] if call.parts[0].kind == "member" else call.parts[0]
    return callee.kind == "string" and bool(suite.codebase.files_of(test.path, callee.value))
