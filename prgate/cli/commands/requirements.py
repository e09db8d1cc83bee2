"""Print what an agent is told before it writes: the rules that bear on a task, and the repository's facts."""

import argparse

HELP = "print the rules that bear on a task"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders that the task touches")
    parser.add_argument("--task", default="", metavar="TEXT", help="what is to be done, in a sentence or two")
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository; paths begin there")
    parser.add_argument("--base", metavar="REF", help="the branch whose policy applies (default: the default branch)")


def run(arguments: argparse.Namespace) -> int:
    from pathlib import Path

    from prgate.cli.terminal import show
    from prgate.engine.briefing import BriefingBuilder
    from prgate.report.briefing_report import render

    folder = Path(arguments.repo)
    show(render(BriefingBuilder(folder, arguments.base).brief(arguments.task, arguments.paths, folder.resolve())))
    return 0
