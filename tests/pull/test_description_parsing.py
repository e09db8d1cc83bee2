from hypothesis import given
from hypothesis import strategies as st

from prgate.engine.rulebook import policy_in
from prgate.pull.description.cited_tests import citations
from prgate.pull.description.declarations import named_owners
from prgate.pull.description.sections import read_description

HEADINGS = policy_in(None).settings["headings"]
PIECES = [
    "## ",
    "Why",
    "Owner",
    ": ",
    "**",
    "`",
    "\n",
    "\n\n",
    "- [x] ",
    "> ",
    "<b>",
    "@a",
    "|",
    "---",
    "é",
    "\0",
    "tests/test_a.py::",
]
MARKDOWN = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def sections(text, templates=()):
    description = read_description(text, HEADINGS, templates)
    return {kind: description.text(kind) for kind in HEADINGS}


@given(MARKDOWN)
def test_line_endings_and_a_byte_order_mark_change_nothing(text):
    assert sections("\ufeff" + text.replace("\n", "\r\n")) == sections(text)


@given(MARKDOWN)
def test_comments_fences_and_the_template_hold_no_content(text):
    for hidden in (sections(f"<!--\n{text}\n-->"), sections(f"~~~\n{text}\n~~~"), sections(text, [text])):
        assert not any(hidden.values())


@given(MARKDOWN)
def test_a_section_is_found_whatever_follows_it(text):
    description = read_description(f"Owner: @first\n\n## Evidence\n`test_real`\n\n{text}", HEADINGS)
    assert named_owners(description) == ["first"]
    assert str(citations(description.section("evidence"))[0]) == "test_real"


def test_a_wanted_section_is_found_under_a_heading_with_more_words():
    description = read_description("## 🔥 Known risks of this change\nNone\n## Out of scope\nshop/", HEADINGS)
    assert description.text("Risks") == "None"
    assert description.section("Risk") is None
    assert description.section("Scope") is None
