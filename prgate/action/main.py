"""Chooses the Action's mode, and shows its failures where people look."""

import os

from prgate.action import runner
from prgate.engine.redaction import redacted_text
from prgate.model.errors import PrgateError
from prgate.model.verdict import EXIT_STATUS, State


def run_action() -> int:
    name, payload = runner.event()
    mode = os.environ.get("PRGATE_MODE", "").strip().lower() or "gate"
    try:
        if mode == "gate":
            from prgate.action.gate import run_gate

            return run_gate(name, payload)
        if mode == "tests":
            from prgate.action.tests import run_tests

            return run_tests(name, payload)
        raise PrgateError(f"the input `mode` is `gate` or `tests`, not {mode!r}")
    except PrgateError as error:
        runner.command("error", redacted_text(str(error)), title="prgate")
        runner.set_outputs(verdict=State.ERROR)
        return EXIT_STATUS[State.ERROR]
