"""A repository's own linter or check, which is held only to what the change brings."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from prgate.model.errors import PrgateError
from prgate.model.finding import Finding, Result, Severity
from prgate.model.wording import code
from prgate.run.faults import beginning, cannot_start, ending
from prgate.run.installation import Side
from prgate.run.workspace import Workspace
from prgate.system.confinement import Finished

# Many linters ask git which files there are, or what they altered.
_AS_REPOSITORY = (
    "{ git init -q --template= && mkdir .git/info && printf 'node_modules\\n.venv\\nvenv\\n' > .git/info/exclude"
    " && git add -A && git -c user.name=prgate -c user.email=prgate@invalid commit -qm Copy; } > /dev/null 2>&1;"
    ' exec /bin/sh -ec "$0"'
)
_CANNOT_RUN = (126, 127)
_PLACE = re.compile(r"(?:\./)?([\w./@+-]+)(?:[:(](\d+))?")
_SHOWN_LINES = 20


def judge_command(workspace: Workspace, command: str, requirement: str) -> Result:
    head = _run(workspace, command, "head")
    if head.status == 0:
        return Result(proven=(f"{code(command)} passes.",))
    base = _run(workspace, command, "base")
    if why := _why_no_judge(workspace, base, head):
        raise PrgateError(f"{code(command)} cannot judge this change: {why}".strip())
    finding = Finding(f"{code(command)} fails with this change.", requirement=requirement)
    if base.status == 0:
        if _run(workspace, command, "head").status == 0:
            finding = replace(
                finding, message=f"Flaky: {code(command)} both failed and passed.", severity=Severity.WARN
            )
        return Result((_placed(finding, head.output, workspace.change.paths),))
    if _is_mute(workspace, base, head):
        message = f"{code(command)} fails with this change. It does on the base too, but does not say where."
        fix = "Make it pass, or have it name the file of each complaint, so that old ones can be told from new."
        return Result((replace(finding, message=message, fix=fix, output=ending(head.output) or None),))
    new = "\n".join(_new_lines(base, head))
    # Some linters name a file once, above its complaints, so a longer report counts too.
    is_longer = len(head.output.splitlines()) > len(base.output.splitlines())
    is_old = _places(base.output, workspace.change.base_tree.paths) and not is_longer
    if is_old and not _places(new, workspace.change.head_tree.paths):
        return Result(notes=(f"{code(command)} fails on the base too, and finds nothing new in this change.",))
    finding = replace(finding, message=f"{code(command)} fails on the base too, but finds more with this change.")
    return Result((_placed(finding, new, workspace.change.paths),))


def _why_no_judge(workspace: Workspace, base: Finished, head: Finished) -> str | None:
    """A check that is missing, crashes or is misused on both sides has checked nothing."""
    if base.status == 0:
        return None
    fault = workspace.environment_fault(head.output)
    has_crashed = all("Traceback (most recent call last)" in side.output for side in (base, head))
    # Programs exit with 1 for a complaint, and with more for a wrong option or setting.
    is_misused = fault or cannot_start(head.output) or (head.status != 1 and head.output.strip())
    if head.status in _CANNOT_RUN or has_crashed or (is_misused and _is_mute(workspace, base, head)):
        return fault or f"it exits with {head.status}\n{ending(head.output)}"
    return None


def _is_mute(workspace: Workspace, base: Finished, head: Finished) -> bool:
    return not _places(base.output, workspace.change.base_tree.paths) and not _new_lines(base, head)


def _run(workspace: Workspace, command: str, side: Side) -> Finished:
    with workspace.copy(side) as copy:
        done = copy.run(["/bin/sh", "-c", _AS_REPOSITORY, command])
    if done.exceeded:
        raise PrgateError(f"{code(command)} {done.exceeded}")
    return done


def _new_lines(base: Finished, head: Finished) -> list[str]:
    """Numbers are set aside, since an old complaint moves with the lines above it."""
    old = Counter(map(_shape, base.output.splitlines()))
    new = []
    for line in head.output.splitlines():
        old[_shape(line)] -= 1
        if old[_shape(line)] < 0 and line.strip():
            new.append(line)
    return new


def _shape(line: str) -> str:
    return re.sub(r"(?<![A-Za-z\d])\d+", "0", " ".join(line.split()))


def _places(output: str, paths: Collection[str]) -> list[tuple[str, int | None]]:
    return [(path, int(line[:9]) if line else None) for path, line in _PLACE.findall(output) if path in paths]


def _placed(finding: Finding, output: str, changed: Collection[str]) -> Finding:
    """At the first changed file that the output names."""
    shown = beginning(output, _SHOWN_LINES)
    places = _places(output, changed)
    if not places:
        return replace(finding, output=shown or None)
    path, line = places[0]
    others = tuple(dict.fromkeys(other for other, _ in places if other != path))
    identity = " ".join([finding.message, *map(_shape, output.splitlines())])[:10_000]
    return replace(finding, path=path, line=line, other_paths=others, identity=identity, output=shown)
