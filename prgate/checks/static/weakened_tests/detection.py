"""Production code that starts to ask whether it is being tested."""

import re
from collections import Counter
from collections.abc import Iterator

from prgate.code.changes import changed_code
from prgate.code.files import Role, language_of
from prgate.model.change import Change
from prgate.model.finding import Finding, Severity
from prgate.system.data import bundled

_MESSAGE = "Production code asks whether it is under test, so the tests may not run what users run."
_TOOLING = re.compile(r"(^|/)([\w.-]*\.(config|setup)\.\w+|noxfile\.py|[\w-]*pytest[\w-]*(\.py|/.*))$")
_LONGEST_LINE = 500


def new_test_detection(change: Change) -> Iterator[Finding]:
    sign = re.compile("|".join(bundled("test_setup.yml")["test_detection"]))
    files = [
        file.diff
        for file in changed_code(change).files
        if language_of(file.path) not in (None, "shell")
        and file.role is not Role.TEST
        and not _TOOLING.search(file.path)
    ]
    removed = (line.text[:_LONGEST_LINE] for file in files for line in file.removed_lines())
    moved = Counter(found[0].replace("'", '"') for text in removed if (found := sign.search(text)))
    for file in files:
        for line in file.added_lines():
            found = sign.search(line.text[:_LONGEST_LINE])
            if found and not line.text.lstrip().startswith(("# ", "//", "*")):
                moved[found[0].replace("'", '"')] -= 1
                if moved[found[0].replace("'", '"')] < 0:
                    yield Finding(_MESSAGE, Severity.WARN, "test-detection", file.path, line.number, line.text)
