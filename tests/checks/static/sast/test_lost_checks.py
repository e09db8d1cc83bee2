"""A check that a change drops is reported even where no sink is in sight; its harmless neighbours are not."""

import pytest

SCHEME = "  if (url.protocol !== 'https:') throw new Error('Only https is allowed');\n"
MISSING = "  if (!url) throw new Error('A missing url is not allowed');\n"
ODD = "  if (url.port % 2) throw new Error('Odd port');\n"
SEPARATOR = " + os.sep"


def script(*checks):
    return "export function watch(url) {\n" + "".join(checks) + "  queue.send(url);\n}\n"


def lookup(filters):
    return f"def close(project, ids):\n    Issue.objects.filter({filters}).update(closed=True)\n"


def inside(separator, extra=""):
    return f"import os\n\ndef inside(path):\n{extra}    return os.path.realpath(path).startswith(ROOT{separator})\n"


# File: its code before and after, and the rule that it gets.
CASES = {
    "rejection.js": (script(SCHEME), script(), "validation-removed"),
    "presence.js": (script(MISSING), script(), None),
    "business_rule.js": (script(ODD), script(), None),
    "filter.py": (lookup("project=project, pk__in=ids"), lookup("pk__in=ids"), "access-check-removed"),
    "other_filter.py": (lookup("closed=False, pk__in=ids"), lookup("pk__in=ids"), None),
    "validator.py": (inside(SEPARATOR), inside(""), "python-path"),
    "edited_validator.py": (inside(SEPARATOR), inside(SEPARATOR, "    log(path)\n"), None),
}


@pytest.fixture(scope="module")
def findings(change_scanner):
    return change_scanner(*({path: case[side] for path, case in CASES.items()} for side in (0, 1)))().findings


@pytest.mark.parametrize("path", CASES)
def test_only_a_lost_check_asks_for_a_review(findings, path):
    rule = CASES[path][2]
    found = [(finding.rule, finding.severity) for finding in findings if finding.path == path]
    assert found == ([(rule, "review")] if rule else [])
