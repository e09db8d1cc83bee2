"""The peer that speed is measured against: Semgrep with the rules of prgate 0.1.0, so that no new rule slows it."""

import subprocess
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path

from prgate.system.process import find_program

RELEASE = "050a104"
LANGUAGES = ("python", "javascript", "go")

_PRINT_RULES = """
import json, sys
from prgate.analysis.sast.pack import standalone_rules
print(json.dumps({"rules": [rule for language in sys.argv[1:] for rule in standalone_rules(language)]}))
"""


def unpacked_release(scratch: Path) -> Path:
    """From this project's own history. `python -m prgate` in that folder runs it."""
    archive, folder = scratch / "release.zip", scratch / "release"
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=Path(__file__).parent.parent, check=True)
    zipfile.ZipFile(archive).extractall(folder)
    return folder


def semgrep_command(release: Path, languages: Sequence[str] = LANGUAGES) -> list[str]:
    rules = release / "rules.json"
    rules.write_bytes(subprocess.check_output([sys.executable, "-c", _PRINT_RULES, *languages], cwd=release))
    return [find_program("semgrep"), "scan", "--metrics=off", "--disable-version-check", "--json", "-c", str(rules)]
