"""Runs a dynamic check once for each project that a change can affect. The check itself only ever sees one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from prgate.model.change import Change, FileChange
from prgate.model.check import Check, CheckContext, Shared
from prgate.model.errors import PrgateError
from prgate.model.finding import Result, Status
from prgate.model.wording import code
from prgate.run.affected import Impact
from prgate.run.settings import ProjectSettings
from prgate.run.workspace import PEERS, PROJECT, ProjectScope, projects_of
from prgate.system.process import CancelledError

_LACK_OF_PROOF = ("untested", "no-proof")


@dataclass(frozen=True)
class _Part:
    """A change as one project sees it."""

    settings: ProjectSettings
    change: Change
    shared: Shared


def run_for_each_project(check: Check[CheckContext], context: CheckContext) -> Result:
    projects = projects_of(context)
    if len(projects) == 1 or check.id == "command":
        return check.run(context)
    impact = Impact(context.change, projects)
    parts = context.shared.get("parts", lambda: [_part(context, *pair) for pair in impact.affected()])
    if check.id == "quoted-commands":
        return _best_runs([check.run(_within(context, part)) for part in _one_for_each_setup(parts)])
    runs = [(part, _within(context, part)) for part in parts]
    context.shared.get(PEERS, lambda: [inner for _, inner in runs])
    if check.id == "behaviour" and context.policy.settings.get("probes"):
        # Probes are about the whole change, and run once, with the first project's setup.
        whole = _Part(projects[0], context.change, context.shared)
        runs = [(whole, context), *(run for run in runs if run[0].settings != projects[0])]

    def is_anothers(part: _Part, path: str) -> bool:
        owners = impact.owners(path)
        return bool(owners) and part.settings not in owners

    results = [(part, _without_paths(_attempt(check, inner), partial(is_anothers, part))) for part, inner in runs]
    return _merged(_sharing_proof(results))


def _part(context: CheckContext, settings: ProjectSettings, files: tuple[FileChange, ...]) -> _Part:
    shared = Shared()
    shared.get(PROJECT, lambda: ProjectScope(settings, context))
    context.shared.at_close(shared.close)
    return _Part(settings, replace(context.change, files=files), shared)


def _within(context: CheckContext, part: _Part) -> CheckContext:
    policy = replace(context.policy, settings={**context.policy.settings, "probes": ()})
    return replace(context, change=part.change, shared=part.shared, policy=policy)


def _one_for_each_setup(parts: Sequence[_Part]) -> list[_Part]:
    firsts: dict[object, _Part] = {}
    for part in parts:
        firsts.setdefault((part.settings.installation, *part.settings.services), part)
    return list(firsts.values())


def _attempt(check: Check[CheckContext], context: CheckContext) -> Result:
    """One project's error does not lose what the others found."""
    try:
        return check.run(context)
    except CancelledError:
        raise
    except PrgateError as error:
        return Result(status=Status.ERROR, reason=str(error))


def _without_paths(result: Result, is_anothers: Callable[[str], bool]) -> Result:
    """That this project cannot run another's file is no news: the other reports on it."""

    def own(rows: list[Any]) -> list[Any]:
        return [row for row in rows if not (isinstance(row, dict) and row.get("why_not") and is_anothers(row["path"]))]

    facts = {key: own(value) if isinstance(value, list) else value for key, value in result.facts.items()}
    unexamined = tuple(file for file in result.unexamined if not is_anothers(file.path))
    return replace(result, facts=facts, unexamined=unexamined)


def _sharing_proof(results: Sequence[tuple[_Part, Result]]) -> list[tuple[_Part, Result]]:
    """A fix in a library may be proven by a test of a project that uses it."""
    proven = {path for part, result in results if result.facts.get("proves_change") for path in part.change.paths}
    shared = []
    for part, result in results:
        if proven.issuperset(path for path in part.change.paths if part.settings.can_run(path)):
            findings = tuple(finding for finding in result.findings if finding.rule not in _LACK_OF_PROOF)
            result = replace(result, findings=findings)
        shared.append((part, result))
    return shared


def _merged(results: Sequence[tuple[_Part, Result]]) -> Result:
    applicable = [(part, result) for part, result in results if result.status is not Status.NOT_APPLICABLE]
    if not applicable:
        return results[0][1]
    errors = {result.reason: part for part, result in reversed(applicable) if result.status is Status.ERROR}
    facts: Mapping[str, Any] = {}
    for _, result in applicable:
        facts = _combined(facts, result.facts)
    return Result(
        findings=tuple(dict.fromkeys(finding for _, result in applicable for finding in result.findings)),
        unexamined=tuple(dict.fromkeys(entry for _, result in applicable for entry in result.unexamined)),
        proven=tuple(f"In {_name(part)}: {sentence}" for part, result in applicable for sentence in result.proven),
        notes=tuple(dict.fromkeys(note for _, result in applicable for note in result.notes)),
        facts=facts,
        status=Status.ERROR if errors else Status.RAN,
        reason="\n".join(f"in {_name(part)}, {reason}" for reason, part in reversed(errors.items())) or None,
    )


def _name(part: _Part) -> str:
    return code(part.settings.directory) if part.settings.directory else f"the top folder ({part.settings.runner})"


def _combined(first: Any, second: Any) -> Any:
    """Tables are merged, lists joined and counts added, and a flag holds if either does."""
    if isinstance(first, dict):
        return first | {key: _combined(first[key], value) if key in first else value for key, value in second.items()}
    if isinstance(first, (bool, str)):
        return first or second
    return first + second


def _best_runs(results: Sequence[Result]) -> Result:
    """A quoted command does not say which project it is for, so it counts where it got furthest."""
    runs = [run for result in results for run in result.facts.get("runs", ())]
    runs.sort(key=lambda run: (bool(run.get("head")), bool(run.get("head")) and run["head"]["status"] == 0))
    best = {run["digest"]: run for run in runs}
    return replace(results[0], facts={"runs": list(best.values())}) if best else results[0]
