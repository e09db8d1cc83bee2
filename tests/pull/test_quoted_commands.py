"""Reading commands and their output from a description, and comparing that output."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.engine.rulebook import policy_in
from prgate.model.facts.claims import Output
from prgate.pull.description.commands import quoted_commands
from prgate.pull.description.outputs import Agreement, agreement
from prgate.pull.description.paragraphs import paragraphs
from prgate.pull.description.sections import read_description

HEADINGS = policy_in(None).settings["headings"]


def quoted(markdown):
    found = quoted_commands(list(paragraphs(read_description(markdown, HEADINGS))))
    return [(command.text, command.output) for command in found]


@pytest.mark.parametrize(
    ("markdown", "commands"),
    [
        ("```\n$ shop a\n1\n\n2\n$ shop b\n```", [("shop a", "1\n\n2"), ("shop b", None)]),
        ("```\n(venv) me@box:~/shop$ shop \\\n  --all\n1\n```", [("shop \\\n  --all", "1")]),
        ("```\n$ python - <<'EOF'\nprint(1)\nEOF\n1\n```", [("python - <<'EOF'\nprint(1)\nEOF", "1")]),
        ('```\n$ python -c "\n# it\'s one\nprint(1)"\n1\n```', [('python -c "\n# it\'s one\nprint(1)"', "1")]),
        ("```sh\npython a.py\n```\nOutput:\n```\n1\n```", [("python a.py", "1")]),
        ("```sh\npython a.py  # => 1\npython b.py\n# prints 2\n```", [("python a.py", "1"), ("python b.py", "2")]),
        ("```\n>>> if a:\n...     b()\n1\n```", [("if a:\n    b()", "1")]),
        ("Ran `python a.py` and saw `1`, where main prints `2`.", [("python a.py", "1")]),
        ("`python a.py` prints:\n```\n1\n```", [("python a.py", "1")]),
        ("- [x] `uv run pytest tests` — 90 passed", [("uv run pytest tests", "90 passed")]),
        ("`python a.py` reads `a.txt`.", [("python a.py", None)]),
        ("- [ ] `python a.py` prints `1`\n\n> `python b.py` prints `2`", []),
        ("```python\nimport shop\nmake = 1\n```", []),
    ],
)
def test_commands_and_their_output(markdown, commands):
    assert quoted(markdown) == commands


@pytest.mark.parametrize(
    ("said", "printed", "expected"),
    [
        ("0.3", "0.3\n", "agrees"),
        ("0.3", "0.30000000000000004\n", "differs"),
        ("[]", "[0]", "differs"),
        ("0.3", "-0.3\n", "differs"),
        ("0.3", "total: 0.3\n", "unclear"),
        ("0.3  # was 0.30004", "0.3", "agrees"),
        ("a\n...\nd", "a\nb\nc\nd\ne", "agrees"),
        ("d\na", "a\nd", "differs"),
        ("[1, 2, ...]", "[1, 2, 3, 4]", "agrees"),
        ("built in 7.31s at 2026-01-02T03:04:05Z", "built in 12ms at 2027-02-03T04:05:06Z", "agrees"),
        ("due 2026-01-02", "due 2026-02-01", "differs"),
        ("order 9f2c41d7ab saved to /home/me/shop/a.txt", "order 0a1b2c3d4e saved to a.txt", "agrees"),
        ("12ms", "31ms", "unclear"),
        ("tests/test_a.py ..\n=== 2 passed in 7s ===", "..\n2 passed, 1 warning in 0.1s", "agrees"),
        ("2 passed", "1 failed, 2 passed", "differs"),
        ("40 passed", "2 passed", "differs"),
        ("3 passed", "2 passed, 1 skipped", "unclear"),
    ],
)
def test_agreement(said, printed, expected):
    assert agreement(said, Output(0, printed)) is Agreement(expected)


def test_a_crash_after_the_quoted_line_is_no_proof():
    assert agreement("0.3", Output(1, "0.3\nValueError: no")) is Agreement.UNCLEAR


PIECES = [
    "$ ",
    ">>> ",
    "... ",
    "python a",
    "`",
    "```\n",
    "\n",
    "'",
    '"',
    "\\",
    "<<A",
    "# ",
    "1 passed",
    "7s",
    "é",
    "\0",
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


@given(TEXT)
def test_output_never_differs_from_itself(text):
    assert agreement(text, Output(0, text)) is not Agreement.DIFFERS


@given(TEXT)
def test_line_endings_change_no_command(text):
    assert quoted(text.replace("\n", "\r\n")) == quoted(text)
