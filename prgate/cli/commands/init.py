"""Write a short policy, the workflows and a pull request template. Files that exist are kept unless you agree."""

import argparse

HELP = "set a repository up"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository")
    parser.add_argument(
        "--layout",
        choices=("split", "single", "app"),
        help="split (default): two workflows, safe for forks; single: one, which is advisory; app: the App judges",
    )
    parser.add_argument(
        "--action",
        metavar="OWNER/REPO@REF",
        help="where the workflows find the Action (default: the commit that prgate was installed from)",
    )
    parser.add_argument(
        "--agent",
        action="append",
        metavar="NAME",
        help="also connect a coding agent: claude, codex, cursor, copilot or gemini (repeatable)",
    )
    parser.add_argument("--agent-runs-tests", action="store_true", help="let the agent's MCP server run the tests")
    parser.add_argument(
        "--try-tests",
        action="store_true",
        help="run the setup and a few tests without asking; if they work, pull requests will wait for the tests",
    )
    parser.add_argument("--force", action="store_true", help="replace workflows that differ, without asking")


def run(arguments: argparse.Namespace) -> int:
    from prgate.cli.onboarding.init import run_init

    return run_init(arguments)
