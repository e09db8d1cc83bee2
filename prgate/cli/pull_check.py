"""`prgate check --pr`: the gate's verdict on a reviewer's own machine. It publishes nothing."""

import argparse
import contextlib
import shlex
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from prgate.engine.inspect import Options
from prgate.engine.rulebook import policy_for
from prgate.engine.snapshot import write_snapshot
from prgate.github.case import open_case
from prgate.github.clone import Clone
from prgate.github.conversation import read_conversation
from prgate.github.locating import locate_pull
from prgate.model.errors import PrgateError
from prgate.model.verdict import Verdict
from prgate.system.cache import cache_folder


def check_pull(arguments: argparse.Namespace, options: Options, description: str | None) -> Verdict:
    if clashing := [f"--{name}" for name in ("base", "head", "pull") if getattr(arguments, name)]:
        raise PrgateError(f"--pr takes its commits and people from GitHub, so it cannot go with {clashing[0]}")
    remote, number = locate_pull(arguments.pr, Path(arguments.repo))
    # A clone of its own, so that nothing is written to the reviewer's.
    clone = Clone(remote, (cache_folder() / "clones" / urlsplit(remote.server_url).netloc / remote.name).absolute())
    rulebook = partial(policy_for, file=Path(arguments.policy) if arguments.policy else None)
    with contextlib.closing(remote.client):
        conversation = read_conversation(remote, number)
        options = options.with_description(conversation.pull.body if description is None else description)
        with open_case(remote, clone, conversation, rulebook, options) as case:
            snapshot, verdict = case.decide(conversation, description)
    if arguments.save_pull:
        write_snapshot(Path(arguments.save_pull), snapshot)
        replay = shlex.join(["prgate", "check", "--repo", str(clone.folder), "--pull", arguments.save_pull])
        print(f"prgate: to replay this offline, run: {replay}", file=sys.stderr)
    return verdict
