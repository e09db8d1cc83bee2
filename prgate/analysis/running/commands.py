"""A repository's own linter or check, which is held only to what the change brings."""

import re
from collections import Counter
from collections.abc import Collection

from prgate.analysis.running.faults import beginning, ending
from prgate.analysis.running.workspace import Side, Workspace
from prgate.analysis.wording import code
from prgate.model.errors import PrgateError
from prgate.model.finding import Finding, Result, Severity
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
    is_known = any(_places(line, workspace.change.base_tree.paths) for line in base.output.splitlines())
    if head.status in _CANNOT_RUN or (base.status and not is_known and not _new_lines(base, head)):
        why = workspace.environment_fault(head.output) or f"it exits with {head.status}\n{ending(head.output)}"
        raise PrgateError(f"{code(command)} cannot judge this change: {why}".strip())
    if base.status == 0:
        if _run(workspace, command, "head").status == 0:
            return _result(f"Flaky: {code(command)} both failed and passed.", Severity.WARN, requirement, head.output)
        return _result(f"{code(command)} fails with this change.", Severity.BLOCK, requirement, head.output, workspace)
    new = _new_lines(base, head)
    if (
        is_known
        and not any(_places(line, workspace.change.head_tree.paths) for line in new)
        and _is_no_longer(base, head)
    ):
        return Result(notes=(f"{code(command)} fails on the base too, and finds nothing new in this change.",))
    message = f"{code(command)} fails on the base too, but finds more with this change."
    return _result(message, Severity.BLOCK, requirement, "\n".join(new), workspace)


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


def _is_no_longer(base: Finished, head: Finished) -> bool:
    """Some linters name a file once, above its complaints."""
    return len(head.output.splitlines()) <= len(base.output.splitlines())


def _places(output: str, paths: Collection[str]) -> list[tuple[str, int | None]]:
    return [(path, int(line[:9]) if line else None) for path, line in _PLACE.findall(output) if path in paths]


def _result(
    message: str, severity: Severity, requirement: str, output: str, workspace: Workspace | None = None
) -> Result:
    places = _places(output, workspace.change.paths) if workspace else []
    path, line = places[0] if places else (None, None)
    others = tuple(dict.fromkeys(other for other, _ in places if other != path))
    shown = beginning(output, _SHOWN_LINES)
    identity = " ".join([message, *map(_shape, shown.splitlines())]) if path else ""
    return Result(
        (
            Finding(
                message,
                severity,
                "",
                path,
                line,
                identity=identity,
                other_paths=others,
                output=shown or None,
                requirement=requirement,
            ),
        )
    )
