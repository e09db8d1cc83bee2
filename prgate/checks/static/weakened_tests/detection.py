"""Production code that starts to ask whether it is being tested."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from prgate.code.changes import ChangedFile, changed_code
from prgate.code.files import Role, language_of
from prgate.code.introduced import introduced
from prgate.model.change import Change, Line
from prgate.model.finding import Finding, Severity
from prgate.policy.globs import matches
from prgate.system.data import bundled

_MESSAGE = "Production code asks whether it is under test, so the tests may not run what users run."
_TOOLING = ("*.{config,setup}.*", "noxfile.py", "*pytest*")
_LONGEST_LINE = 500


def new_test_detection(change: Change) -> list[Finding]:
    files = [file for file in changed_code(change).files if language_of(file.path) not in (None, "shell")]
    removed = (found for file in files for found in _detections(file, file.diff.removed_lines()))
    added = (found for file in files for found in _detections(file, file.diff.added_lines()))
    return [finding for _, finding in introduced(removed, added, [lambda found: found[0]])]


def _detections(file: ChangedFile, lines: Iterable[Line]) -> Iterator[tuple[str, Finding]]:
    """Each after the words that ask."""
    for line in lines:
        sign = _signs().search(line.text[:_LONGEST_LINE])
        if not sign or line.text.lstrip().startswith(("# ", "//", "*")):
            continue
        if file.role is not Role.TEST and not matches(file.path, _TOOLING):
            finding = Finding(_MESSAGE, Severity.WARN, "test-detection", file.path, line.number, line.text)
            yield sign[0].replace("'", '"'), finding


@cache
def _signs() -> re.Pattern[str]:
    return re.compile("|".join(bundled("test_setup.yml")["test_detection"]))
