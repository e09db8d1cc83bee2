"""Mocha and `node --test`, each with the options of the package's own script, and with a reporter of ours."""

import json
import os
import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prgate.policy.globs import matches
from prgate.run.copy import Copy
from prgate.run.package_scripts import ScriptedRun, invocation_of
from prgate.run.report import CaseResult, Report, Selection, by_id
from prgate.run.runners import javascript
from prgate.run.workspace import Workspace

_NODE_OPTIONS_WITH_VALUE = (
    *("--import", "--require", "-r", "--loader", "--experimental-loader", "--conditions", "-C", "--env-file"),
    *("--test-concurrency", "--test-timeout", "--test-name-pattern", "--test-skip-pattern", "--disable-warning"),
    *("--test-reporter", "--test-reporter-destination", "--test-coverage-exclude", "--test-coverage-include"),
)
_REPLACED_NODE_OPTIONS = ("--test-reporter", "--test-coverage", "--experimental-test-coverage", "--watch")
# Node's own default. Only its newer versions run TypeScript.
_DEFAULT_PATTERNS = (
    ("{test,test-*,*[._-]test}.{js,cjs,mjs}", "**/test/**/*.{js,cjs,mjs}"),
    ("{test,test-*,*[._-]test}.{ts,cts,mts}", "**/test/**/*.{ts,cts,mts}", "!*.d.ts"),
)


@dataclass(frozen=True)
class _Outcome:
    """A line from the reporter. Without a name, it is about a file that could not be run."""

    file: str = ""
    name: str = ""
    status: str = ""
    detail: str = ""
    line: int | None = None
    seconds: float = 0
    is_end: bool = False


def run_mocha(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    """Mocha adds the files that it is given to those of its settings, so the reporter leaves the others out."""
    plan = {
        "copy": str(copy.seen),
        "files": selection.files,
        "ids": selection.ids,
        "without": [*selection.without, *workspace.settings.nested],
    }
    (copy.out / "plan").write_text(json.dumps(plan))
    copy.env["PRGATE_PLAN"] = str(copy.out / "plan")
    copy.env["PRGATE_REPORT"] = str(copy.out / "report")
    reporter = workspace.guest / "prgate_guest/reporters/mocha.cjs"
    options = ["--reporter", str(reporter), "--no-bail", "--no-parallel", "--no-watch", "--exit"]
    return _run(workspace, copy, [*_own_arguments(workspace, copy), *options])


def run_node(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    options, patterns = _options_and_patterns(_own_arguments(workspace, copy))
    files = [
        os.path.relpath(path, workspace.settings.directory or ".")
        for path in _node_files(workspace, copy, patterns)
        if path not in selection.without and (not selection.files or path in selection.files)
    ]
    if not files:
        return Report()
    reporter = workspace.guest / "prgate_guest/reporters/node.mjs"
    options += ["--test", f"--test-reporter={reporter}", f"--test-reporter-destination={copy.out}/report"]
    return _run(workspace, copy, [*options, *(f"./{file}" for file in files)])


def _own_arguments(workspace: Workspace, copy: Copy) -> list[str]:
    """The base's script, so that a change cannot leave the old tests out."""
    settings = workspace.settings
    scripts = (
        invocation_of(workspace.tree(side), settings.directory, str(settings.runner)) for side in ("base", "head")
    )
    invocation = next(filter(None, scripts), ScriptedRun())
    copy.env |= {**invocation.env, **settings.env}
    return [*invocation.arguments, *settings.arguments]


def _options_and_patterns(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    options, patterns = [], []
    words = iter(arguments)
    for word in words:
        value = [next(words, "")] if word in _NODE_OPTIONS_WITH_VALUE else []
        if not word.startswith("-"):
            patterns.append(word)
        elif word != "--test" and not word.startswith(_REPLACED_NODE_OPTIONS):
            options += [word, *value]
    return options, patterns


def _node_files(workspace: Workspace, copy: Copy, patterns: Sequence[str]) -> list[str]:
    """Node cannot be told which files to leave out, and before version 21 it expands no pattern."""
    settings = workspace.settings
    known = {path for side in ("base", "head") for path in workspace.tree(side).paths}
    present = [path for path in sorted(known) if settings.can_run(path) and (copy.folder / path).is_file()]

    def matching(globs: Sequence[str]) -> list[str]:
        return [path for path in present if matches(os.path.relpath(path, settings.directory or "."), globs)]

    by_default = next(filter(None, map(matching, _DEFAULT_PATTERNS)), [])
    if not patterns:
        return by_default
    folders = [pattern for pattern in patterns if (copy.folder / settings.in_repository(pattern)).is_dir()]
    named = matching([f"/{posixpath.normpath(pattern)}" for pattern in patterns if pattern not in folders])
    in_folders = matching([f"/{posixpath.normpath(folder)}" for folder in folders])
    return sorted({*named, *set(in_folders).intersection(by_default)})


def _run(workspace: Workspace, copy: Copy, arguments: Sequence[str]) -> Report:
    done = javascript.start(workspace, copy, arguments)
    outcomes = list(copy.events(_Outcome))
    unloadable = {
        copy.path_of(outcome.file): javascript.tidied(outcome.detail, copy)
        for outcome in outcomes
        if outcome.file and not outcome.name
    }
    is_whole = any(outcome.is_end for outcome in outcomes)
    failure = None if is_whole else javascript.why_stopped(workspace, done)
    return Report(by_id(_cases(outcomes, copy)), unloadable, failure)


def _cases(outcomes: Sequence[_Outcome], copy: Copy) -> Iterator[CaseResult]:
    for outcome in (outcome for outcome in outcomes if outcome.name):
        path = copy.path_of(outcome.file) if outcome.file else ""
        detail = javascript.tidied(outcome.detail, copy)
        state = javascript.state_of(outcome.status, detail)
        yield CaseResult(path, outcome.name, state, detail, outcome.line, outcome.seconds)
