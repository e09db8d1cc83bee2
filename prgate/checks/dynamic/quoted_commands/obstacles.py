"""Tells a command that the sandbox could not serve from one that printed something else."""

import re

from prgate.model.facts.claims import Output
from prgate.pull.description.commands import QuotedCommand
from prgate.pull.description.outputs import without_noise
from prgate.pull.description.patterns import prose_pattern
from prgate.run.workspace import Workspace

_CANNOT_RUN = (126, 127)
_NO_PROGRAM = re.compile(r"^bash: .*(?:command not found|No such file or directory)$", re.MULTILINE)
_NETWORK_PROGRAMS = ("curl", "wget", "http", "gh", "ssh", "docker", "kubectl", "psql", "mysql", "redis-cli")
_VARIABLE = re.compile(r"\$\{?([A-Z][A-Z\d_]+)")
_PROVIDED = ("HOME", "PATH", "PWD", "USER", "TMPDIR")


def obstacle(command: QuotedCommand, head: Output, base: Output | None, workspace: Workspace) -> str | None:
    """Asked only of output that is not what was quoted. The answer follows "It"."""
    if head.status in _CANNOT_RUN or _NO_PROGRAM.search(head.text):
        return "needs a program that is not installed"
    uses_network = any(part.program in _NETWORK_PROGRAMS for part in command.parts)
    if prose_pattern("needs_a_network").search(head.text) or (uses_network and (head.status or not head.text.strip())):
        return "needs a network or a running service"
    if _needs_a_variable(command) or prose_pattern("needs_a_secret").search(head.text):
        return "needs a secret or a setting of its author's"
    if workspace.environment_fault(head.text):
        return "needs a package that is not installed"
    if prose_pattern("needs_a_file").search(head.text):
        return "needs a file that is not in the repository"
    fails_alike = base and base.status == head.status != 0 and _last_line(base) == _last_line(head)
    if fails_alike and not prose_pattern("own_failures").search(head.text):
        return "fails here in the same way without the change, so the cause may be the sandbox"
    return None


def _needs_a_variable(command: QuotedCommand) -> bool:
    script = "\n".join((*command.earlier, command.text))
    return any(name not in _PROVIDED and f"{name}=" not in script for name in _VARIABLE.findall(command.text))


def _last_line(output: Output) -> str:
    return without_noise(output.text.strip().rpartition("\n")[2])
