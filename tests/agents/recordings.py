"""What the real agents sent prgate, kept so that it can be replayed where they are not installed."""

import json
import re
from pathlib import Path

from prgate.cli.agent_setup import set_up

FOLDER = Path(__file__).parent / "recorded"
POLICY = """\
requirements:
  - {id: vendored, rule: Leave vendor/ alone., enforced_by: [{check: paths, forbid: [vendor/]}]}
  - {id: finished, rule: Finish the notes., enforced_by: [{check: content, forbid: UNFINISHED}]}
"""
_PLACE = "/recorded"


def prepare(repo, agent):
    """The repository in which each recording starts."""
    set_up(repo.path, agent)
    repo.base({".prgate/policy.yml": POLICY, "vendor/lib.txt": "a\n"})
    repo.switch("change")


def save(name, repo, session):
    text = json.dumps({"hook_calls": session.hook_calls, "mcp_messages": session.mcp_messages}, indent=1)
    place = str(repo.path.parent)
    # Claude Code names a transcript's folder after the repository's path.
    text = text.replace(place, _PLACE).replace(re.sub(r"[\W_]", "-", place), "-recorded")
    (FOLDER / f"{name}.json").write_text(text + "\n")


def load(name, repo):
    return json.loads((FOLDER / f"{name}.json").read_text().replace(_PLACE + "/", f"{repo.path.parent}/"))
