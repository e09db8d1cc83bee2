"""Runs the commands of one block in turn, in one shell, and tells their outputs apart."""

import json
import re
import secrets
import shlex
from collections.abc import Sequence

from prgate.model.facts.claims import CUT, Output
from prgate.run.copy import Copy

# The copy's environment is ready, and these launchers would only try to make another.
_ENVIRONMENT_LAUNCHER = re.compile(
    r"(?:^|(?<=[;&|] ))((?:\w+=\S* +)*)"
    r"(?:(?:uv|poetry|pdm|pipenv|rye) run (?:--(?:frozen|locked|no-sync|quiet) )*(?!-|\S+\.py\b)|(?:\./)?\.?venv/bin/)"
)
_PYTHON_PROMPT = """
import code, json, sys
marker, statements = sys.argv[1], json.loads(sys.argv[2])
console = code.InteractiveInterpreter()
for statement in statements:
    sys.last_value = None
    console.runsource(statement + "\\n", "<stdin>")
    print(f"\\n{marker} {int(sys.last_value is not None)}")
"""
_KEPT_CHARACTERS = 20_000


def run_session(copy: Copy, commands: Sequence[str], *, is_python: bool, seconds: float) -> tuple[list[Output], str]:
    """The outputs of the commands that finished, and why the next did not, worded to follow "It"."""
    marker = f"finished-{secrets.token_hex(8)}"
    copy.env["PYTHONUNBUFFERED"] = "1"
    if is_python:
        program = ["python", "-c", _PYTHON_PROMPT, marker, json.dumps(commands)]
    else:
        steps = (f"eval {shlex.quote(_plain(command))}; printf '\\n{marker} %d\\n' $?" for command in commands)
        program = ["bash", "-c", "\n".join(steps)]
    done = copy.run(["/usr/bin/env", *program], seconds=seconds)
    parts = re.split(rf"\n{marker} (\d{{1,3}})\n", done.output)
    outputs = [Output(int(status), _ends(text)) for text, status in zip(parts[::2], parts[1::2], strict=False)]
    return outputs, done.exceeded or "ended its shell, or comes after a command that did"


def _plain(command: str) -> str:
    return _ENVIRONMENT_LAUNCHER.sub(r"\1", command).encode(errors="replace").decode()


def _ends(text: str) -> str:
    half = _KEPT_CHARACTERS // 2
    return text if len(text) <= _KEPT_CHARACTERS else f"{text[:half]}\n{CUT}\n{text[-half:]}"
