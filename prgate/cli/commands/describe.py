"""Draft a pull request's description from the change. The reason and the owner are left for you to fill in."""

import argparse

HELP = "draft a description from the change"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository")
    parser.add_argument("--base", metavar="REF", help="the branch to merge into (default: the default branch)")
    parser.add_argument("--head", metavar="REF", help="the commit to describe (default: the working tree)")
    parser.add_argument("--run-tests", action="store_true", help="run the dynamic checks, and give what they prove")
    parser.add_argument("--python", metavar="PATH", help="the project's interpreter, for --run-tests")


def run(arguments: argparse.Namespace) -> int:
    from pathlib import Path

    from prgate.cli.terminal import progress_line, show
    from prgate.engine.describing import checks_of, drafted
    from prgate.engine.inspect import Options, inspect
    from prgate.engine.rulebook import policy_for
    from prgate.model.check import Execution
    from prgate.model.errors import PrgateError
    from prgate.model.finding import Stage
    from prgate.system.git.change import open_change

    if arguments.python and not arguments.run_tests:
        raise PrgateError("--python needs --run-tests")
    execution = Execution(arguments.python) if arguments.run_tests else None
    with open_change(Path(arguments.repo), arguments.base, arguments.head) as change:
        policy = policy_for(change)
        with progress_line() as progress:
            outcomes = inspect(
                change, policy, Options(checks_of(Stage.DYNAMIC), execution=execution, progress=progress)
            )
        show(drafted(change, policy, outcomes))
    return 0
