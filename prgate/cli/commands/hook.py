"""Answer a coding agent's hook, whose event is on standard input: refuse a forbidden edit or command, and hand back
blocking findings before the agent stops. `prgate init --agent` sets it up."""

import argparse
import sys

HELP = "answer a coding agent's hook"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base", metavar="REF", help="the branch to merge into (default: the default branch)")


def run(arguments: argparse.Namespace) -> int:
    import json

    from prgate.cli.hook.events import HookEvent
    from prgate.cli.main import explain_failure
    from prgate.system.git.stamps import find_checkout

    try:
        data = None if sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        print("prgate: error: hook reads an agent's event, a JSON object, from standard input", file=sys.stderr)
        # Not 2, which agents take for a refusal, and which would keep one from ever stopping.
        return 1
    event = HookEvent(data)
    try:
        if not (event.command or event.edited or event.is_first_stop) or not (checkout := find_checkout(event.folder)):
            return 0
        if event.is_first_stop:
            from prgate.cli.hook.before_stop import blocking_findings

            findings = blocking_findings(checkout[0], arguments.base, event.session)
            return event.hand_back(findings) if findings else 0
        from prgate.cli.hook.before_tool import refusal

        reason = refusal(event, *checkout, arguments.base)
        return event.refuse(reason) if reason else 0
    except Exception as error:
        return event.warn(f"prgate could not check this step: {explain_failure(error)}")
