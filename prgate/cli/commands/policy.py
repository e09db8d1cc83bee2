"""Lint a policy, suggest rules for it, or print its JSON Schema."""

import argparse

HELP = "lint the policy, suggest rules, or print its JSON Schema"

_LINT = """Validate the working tree's policy, or FILE. Fails (1) on an overdue review, a blocking requirement with no
check, a changed requirement whose version did not rise, an example that its rule judges wrongly, and a waiver that
cannot work; 2 if it cannot be loaded."""
_SUGGEST = """Print, as a policy to copy from, the rules that the repository already asks for in its tools' settings,
its guides and its history. Each comes with its source, and with the recent merges that it would have stopped."""


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    lint = actions.add_parser("lint", help="find faults in the policy", description=_LINT, allow_abbrev=False)
    lint.add_argument("file", nargs="?", metavar="FILE", help="a policy file (default: the working tree's)")
    lint.add_argument("--repo", default=".", metavar="DIR", help="the repository")
    lint.add_argument("--base", metavar="REF", help="compare versions with this branch (default: the default branch)")
    suggest = actions.add_parser("suggest", help="propose rules", description=_SUGGEST, allow_abbrev=False)
    suggest.add_argument("--repo", default=".", metavar="DIR", help="the repository")
    suggest.add_argument("--base", metavar="REF", help="try the rules on this branch (default: the default branch)")
    suggest.add_argument("--last", type=int, default=50, metavar="N", help="on how many merges (default: 50)")
    actions.add_parser("schema", help="print the policy's JSON Schema, for editors")


def run(arguments: argparse.Namespace) -> int:
    return {"lint": _lint, "suggest": _suggest, "schema": _schema}[arguments.action](arguments)


def _suggest(arguments: argparse.Namespace) -> int:
    from pathlib import Path

    from prgate.cli.terminal import show
    from prgate.engine.suggest import suggest
    from prgate.model.errors import PrgateError
    from prgate.report.trial_report import render_suggestions

    if arguments.last < 0:
        raise PrgateError("--last must be 0 or more")
    show(render_suggestions(suggest(Path(arguments.repo), arguments.base, arguments.last)))
    return 0


def _lint(arguments: argparse.Namespace) -> int:
    from datetime import UTC, datetime
    from pathlib import Path

    from prgate.cli.terminal import show
    from prgate.engine.policy_lint import lint_file, lint_working_tree
    from prgate.model.wording import count
    from prgate.report.escaping import printable

    lint = lint_file if arguments.file else lint_working_tree
    linted = lint(Path(arguments.file or arguments.repo), arguments.base, datetime.now(UTC).date())
    for problem in linted.problems:
        place = f"{problem.file}:{problem.line}: " if problem.file else ""
        show(printable(f"{place}{problem.level}: {problem.message}") + "\n")
    policy, errors = linted.policy, sum(problem.level == "error" for problem in linted.problems)
    tally = f"{count(errors, 'error')}, {count(len(linted.problems) - errors, 'warning')}"
    rulebook = f"{count(len(policy.in_force), 'requirement')} in force, rulebook {policy.digest}"
    show(printable(f"{policy.source or 'No policy file, so the defaults apply'}: {tally}; {rulebook}") + "\n")
    return 1 if errors else 0


def _schema(arguments: argparse.Namespace) -> int:
    import json

    from prgate.checks import all_checks
    from prgate.policy.schema import policy_schema

    print(json.dumps(policy_schema(all_checks()), indent=2))
    return 0
