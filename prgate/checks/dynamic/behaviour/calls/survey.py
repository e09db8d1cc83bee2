"""Finds the base's tests that reach the functions, and gathers the calls that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from prgate.checks.dynamic.behaviour.calls.clues import clues_for
from prgate.checks.dynamic.behaviour.calls.neighbours import interleaved
from prgate.checks.dynamic.behaviour.calls.records import Answer, Caller, CallEvent
from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.code.calls import tests_reaching
from prgate.code.changes import ChangedCode, changed_code
from prgate.code.symbols import Symbol
from prgate.run.workspace import Workspace
from prgate.testing.files import holds_tests

_TEST_AFFIX = re.compile(r"^test_|_test$")
_MOST_NAMESAKES = 3
_MOST_FILES = 5
_SHARE_FOR_OTHER_FILES = 0.5


@dataclass
class CallSurvey:
    sites: dict[Callee, list[CallEvent]] = field(default_factory=dict)
    alone: dict[str, list[Answer]] = field(default_factory=dict)
    """What each site's call answers away from its test."""
    modules: dict[str, str] = field(default_factory=dict)
    """The name by which each file is imported."""
    obstacles: dict[Callee, str] = field(default_factory=dict)
    """Why a function cannot be called."""
    is_cut_short: bool = False
    """There was no time for some of the tests."""


def survey(workspace: Workspace, caller: Caller, targets: Sequence[Callee], seconds: float) -> CallSurvey:
    code = changed_code(workspace.change)
    base, found = code.base, CallSurvey({target: [] for target in targets})
    files = [path for path in base.tree.paths if holds_tests(path) and workspace.settings.can_run(path)]
    tests = _nearest_tests(code, targets, files)
    reaching = list(dict.fromkeys(test.path for test in tests))[: _MOST_FILES + len(targets)]
    first = [f"{test.path}::{test.qualified_name.replace('.', '::')}" for test in tests]
    if reaching:
        with workspace.copy("base") as copy:
            _gather(found, targets, caller.survey(copy, reaching, first, seconds))
    shown = {cause for target in targets if found.sites[target] for cause in target.causes}
    unreached = [target for target in targets if target.symbol and not shown.issuperset(target.causes)]
    unreached = [target for target in unreached if target not in found.obstacles]
    others = [path for path in files if path not in reaching]
    # Reading cannot see a test that comes in through a route, a command line or an operator.
    if not reaching or (unreached and others):
        likeliest = sorted(others, key=lambda path: -_mentions(base.mentions.text(path), unreached))
        with workspace.copy("base") as copy:
            _gather(found, targets, caller.survey(copy, likeliest, (), _SHARE_FOR_OTHER_FILES * seconds))
    return found


def _nearest_tests(code: ChangedCode, targets: Sequence[Callee], files: Sequence[str]) -> list[Symbol]:
    """The files take turns, so that one full of slow tests cannot use up the time."""
    base = code.base
    owners = (target.symbol or base.symbol_named(target.base.path, target.base.owner) for target in targets)
    tests = list(interleaved(tests_reaching(base, symbol) for symbol in dict.fromkeys(owners) if symbol))
    # A file that is named after a word on the changed lines is likely to run them, from however far away.
    words = {word.lower() for target in targets for word in clues_for(code, target).words}
    namesakes = [path for path in files if _TEST_AFFIX.sub("", _stem(path)).lower() in words][:_MOST_NAMESAKES]
    by_file = {path: dict.fromkeys(base.symbols(path)[1:]) for path in namesakes}
    for test in tests:
        by_file.setdefault(test.path, {})[test] = None
    names = {target.base.name.rpartition(".")[2] for target in targets}

    def relevance(path: str) -> tuple[bool, int]:
        return path in namesakes, sum(map(base.mentions.text(path).count, names))

    return list(interleaved(by_file[path] for path in sorted(by_file, key=relevance, reverse=True) if path in files))


def _mentions(text: str, targets: Sequence[Callee]) -> int:
    words = {word for target in targets for word in (*target.base.name.split("."), _stem(target.base.path))}
    return sum(word in text for word in words)


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def _gather(found: CallSurvey, targets: Sequence[Callee], events: Sequence[CallEvent]) -> None:
    by_number = dict(enumerate(targets))
    known = {site.id for sites in found.sites.values() for site in sites}
    for event in events:
        target = by_number.get(event.function)
        if event.event == "site" and event.call and target and event.id not in known:
            known.add(event.id)
            found.sites[target].append(event)
        elif event.event == "answer" and event.answer:
            found.alone.setdefault(event.id, []).append(event.answer)
        elif event.event == "module":
            found.modules[event.id] = event.detail
        elif event.event == "unimportable":
            why = f"its file cannot be imported ({event.detail})"
            found.obstacles |= {target: why for target in targets if target.base.path == event.id}
        elif event.event == "obstacle" and target:
            found.obstacles[target] = event.detail
    if not any(event.event == "enough" for event in events):
        found.is_cut_short |= any(event.left_out for event in events)
