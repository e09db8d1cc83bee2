"""Print a script that completes prgate's commands and flags: eval "$(prgate completion bash)"."""

import argparse

HELP = "print a tab-completion script for a shell"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(arguments: argparse.Namespace) -> int:
    import shtab

    from prgate.cli.main import build_parser, command_names

    print(shtab.complete(build_parser(command_names()), arguments.shell))
    return 0
