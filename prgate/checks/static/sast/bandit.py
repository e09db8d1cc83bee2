"""Runs the Bandit tests that policies/bandit.yml lists, in this process."""

import re
import tempfile
import threading
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from prgate.checks.static.sast.module import Module, Unit
from prgate.checks.static.sast.pack import Rule
from prgate.checks.static.sast.syntax import CALLS, Node
from prgate.model.errors import PrgateError
from prgate.model.finding import Severity
from prgate.system.data import bundled

# Bandit keeps each test's settings on the test's function, which every thread shares.
_RUNNING = threading.Lock()


@cache
def bandit_rules() -> dict[str, Rule]:
    return {
        id: Rule(id, test["message"], test["fix"], tuple(test["cwe"]), Severity(test["severity"]))
        for id, test in bundled("bandit.yml").items()
    }


def scan(units: Collection[Unit], wanted: Collection[str]) -> Iterator[tuple[Rule, Node]]:
    """Bandit is slow to load, so it gets only files that hold a word without which its tests cannot fire."""
    tests = {id: test for id, test in bundled("bandit.yml").items() if id in wanted}
    words = {word for test in tests.values() for word in test["words"]}
    python = sorted({unit.module for unit in units if unit.module.language == "python"}, key=lambda one: one.path)
    texts = {module: module.only(units) for module in python if any(word in module.text for word in words)}
    relevant = {module: text for module, text in texts.items() if any(word in text for word in words)}
    if not relevant:
        return
    import logging

    from bandit.core import config, manager

    logging.getLogger("bandit").setLevel(logging.CRITICAL)
    with _RUNNING, tempfile.TemporaryDirectory(prefix="prgate-bandit-") as folder:
        modules = {f"{folder}/m{index}.py": module for index, module in enumerate(relevant)}
        for name, module in modules.items():
            Path(name).write_bytes(relevant[module].encode(errors="replace"))
        bandit = manager.BanditManager(
            config.BanditConfig(), "file", quiet=True, ignore_nosec=True, profile={"include": set(tests)}
        )
        bandit.files_list = list(modules)
        bandit.run_tests()
    for name, reason in bandit.skipped:
        # A file that does not parse is reported as unreadable.
        if not reason.startswith("syntax error"):
            raise PrgateError(f"bandit could not scan {modules[name].path}: {reason}")
    for issue in bandit.results:
        test, node = tests[issue.test_id], _node_at(modules[issue.fname], issue.linerange[0], issue.col_offset)
        is_harmless = "harmless" in test and re.search(test["harmless"], node.text)
        if issue.severity in test.get("levels", (issue.severity,)) and not is_harmless:
            yield bandit_rules()[issue.test_id], node


def _node_at(module: Module, line: int, column: int) -> Node:
    before = module.lines[line - 1].encode(errors="replace")[:column].decode(errors="ignore")
    offset = sum(len(text) + 1 for text in module.lines[: line - 1]) + len(before)
    node = module.at(offset, offset + 1)
    calls = [call for call in node.ancestors() if call.kind in CALLS and call.start == node.start]
    return calls[0] if calls else node.statement
