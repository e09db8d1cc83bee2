import hashlib
import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import jsonschema
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from prgate.model.excerpt import Excerpt, Row
from prgate.model.facts.claims import Claim, Claims, ClaimState, Evidence, EvidenceState, Omission, OmissionKind
from prgate.model.finding import (
    Comparison,
    Finding,
    Outcome,
    Result,
    Settlement,
    Severity,
    Stage,
    Status,
    Step,
    Unexamined,
)
from prgate.model.map import (
    ChangeMap,
    EditKind,
    LineKind,
    MapEntry,
    MappedFile,
    Move,
    Observation,
    ObservationKind,
    SinceReview,
)
from prgate.model.verdict import Authorship, NextStep, Signatures, Size, State, Verdict
from prgate.report import markdown_report, render, sarif_report
from tests.support.programs import npm_package
from tests.support.pulls import agent_change, pull, rule

PIECES = [
    *"`*_[]()<>|\\#-!~$&\n\r ",
    *["```", "@victim", "https://evil.example", "www.evil.example", "#1", "<img src=x>", "</details>", "<!--", "1. "],
    *["[a](b)", "&#64;a", "\x1b[2J", "\x9b", "\u202e", "\udce9", ":smile:", "    ", "a"],
]
HOSTILE = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: "".join(pieces) + "a")


def verdict_saying(text, copies=1):
    details = {"trace": (Step(text, 1, text),), "comparisons": (Comparison(text, text, text),), "output": text}
    findings = [
        Finding(
            text,
            severity,
            "kind",
            text,
            3,
            text,
            text,
            cwe=(89,),
            requirement="rule",
            check="sast",
            id="ab",
            settled=settled,
            **details,
        )
        for severity in Severity
        for settled in (None, Settlement("waived", text, text))
    ]
    outcomes = (
        Outcome("sast", Stage.STATIC, Result(unexamined=(Unexamined(text, text),), proven=(text,))),
        Outcome("size", Stage.STATIC, Result(status=Status.ERROR, reason=text)),
    )
    observations = tuple(Observation(kind, 3, text) for kind in ObservationKind if kind is not ObservationKind.SAME)
    entry = MapEntry(
        "0", text, 3, text, "function", EditKind.MOVED, 1, routes=(text,), was=text, observations=observations
    )
    entries = tuple(replace(entry, id=str(copy)) for copy in range(copies))
    return Verdict(
        State.FAIL,
        "a" * 40,
        "b" * 40,
        Size(1, 2, 3),
        "digest",
        outcomes,
        tuple(findings) * copies,
        agent=Authorship((text,), (text,), (text,)),
        signatures=Signatures(owner=text),
        rationale=text,
        next_steps=(NextStep(f"a{text}", text),) * copies,
        notes=(text,),
        changes=ChangeMap(
            entries,
            moves=(Move(text, "b", (text,), 1),) * copies,
            files=(MappedFile(text, "added", "product", text, 1, text, {LineKind.LOGIC: 1}),) * copies,
            since_review=(SinceReview(text, "c" * 40, ("0",), (text,)),) * copies,
        ),
        claims=Claims(
            tuple(Claim(f"{text}{copy}", ClaimState.CONFIRMED, text) for copy in range(copies)),
            (Evidence(text, EvidenceState.REPEATED, text, text, text + "b", text),),
            (Omission(OmissionKind.DEPENDENCY, text),),
        ),
        diff=(Excerpt(text, LineKind.LOGIC, "0", ((Row(None, 3, text),),)),),
    )


class Page(HTMLParser):
    """A page's elements, and its text outside code."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.prose, self._in_code = [], "", 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._in_code += tag == "code"
        if tag not in ("code", "strong"):
            self.tags.append((tag, attributes))

    def handle_endtag(self, tag):
        self._in_code -= tag == "code"

    def handle_data(self, data):
        self.prose += " " if self._in_code else data


def as_github_shows(markdown):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))


@given(HOSTILE)
@example("`a``@victim`")
@example("a\\|@victim <img src=x>")
def test_text_from_a_change_adds_nothing_to_any_report(text):
    hostile, plain = verdict_saying(text), verdict_saying("a")
    shown = as_github_shows(render(hostile, "markdown"))
    assert shown.tags == as_github_shows(render(plain, "markdown")).tags
    assert not re.search(r"(?<!#64;)@\w|://|www\.|(?<!&)#\d|:smile:", shown.prose)
    assert Page(render(hostile, "html")).tags == Page(render(plain, "html")).tags
    for format in ("text", "markdown", "html", "json", "sarif"):
        assert not re.search("[\x1b\x9b\r\u202e]", render(hostile, format).encode().decode())
    assert all(
        line.startswith((" ", "3 |", "block", "review", "warn", "FAIL", "1 changed line"))
        for line in render(hostile, "text").split("\n")
        if line
    )


def test_the_terminal_reads_like_a_compiler(repo):
    repo.base(rule("check: content, forbid: print"))
    repo.commit({"shop/a.py": "x = 1\nprint(x)\n"})
    assert repo.check(only="content", format="text").stdout.startswith(
        "block[house]: An added line holds `print`, which the policy forbids.\n"
        " --> shop/a.py:2\n"
        "2 | print(x)\n"
        "  = fix: Keep the house rule.\n"
    )


def test_the_summary_is_in_the_order_that_a_reviewer_needs(repo):
    agent_change(repo, head={"CODEOWNERS": ""})
    text = repo.check(only="gate-config,owner,approval", pull=pull(), format="markdown").stdout
    assert re.findall(r"^#+ (.*)", text.partition("<details>")[0], re.MULTILINE) == [
        "⏳ prgate pending: waiting for an independent reviewer",
        "For the approver",
        "Reason and evidence",
        "Not examined",
    ]


@pytest.mark.parametrize("budget", [65_536, 3000, 200])
def test_the_summary_keeps_to_a_budget_and_says_what_was_cut(budget):
    text = markdown_report.render(verdict_saying("é" * 200, copies=100), budget=budget)
    assert len(text.encode()) <= budget
    assert "not fit here" in text


@pytest.mark.parametrize("copies", [1, 2, 400])
def test_the_first_screen_has_every_section_within_40_lines(copies):
    verdict = replace(verdict_saying("a", copies), observing=True)
    top = markdown_report.render(verdict, budget=65_000, preface=["One.", "Two."]).partition("<details>")[0]
    assert top.count("\n") < 39, "the comment has one more, hidden line"
    for words in (
        "- **aa**: a",
        "**Fix:**",
        "**Approver:**",
        "1. `a`",
        "**Owner:**",
        "\n> a",
        "**Repeated:**",
        "**size**",
    ):
        assert words in top


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_what_the_author_says_is_marked_by_what_became_of_it(format):
    evidence = (
        Evidence("`shop total`", EvidenceState.REPEATED, was="1\n", now="2\n"),
        Evidence("`shop load`", EvidenceState.ONLY_SAID, "It needs a network."),
        Evidence("`test_gone`", EvidenceState.CONTRADICTED),
    )
    claims = Claims(
        (Claim("No new dependency.", ClaimState.CONFIRMED),),
        evidence,
        (Omission(OmissionKind.EXPECTATION, "test_sum"),),
    )
    verdict = replace(verdict_saying("a"), findings=(), claims=claims)
    text = " ".join(re.sub(r"<[^>]*>|[*`:\\]", "", render(verdict, format)).split())
    for words in (
        "Repeated shop total printed 1 and now prints 2",
        "Only said shop load — It needs a network.",
        "Contradicted test_gone",
        "Confirmed “No new dependency.”",
        "Not described edited expectation test_sum",
    ):
        assert text.count(words) == 1


def test_places_link_to_the_diff_but_a_snapshot_cannot_write_the_link():
    def links(url):
        tags = as_github_shows(render(replace(verdict_saying("a"), url=url), "markdown")).tags
        return {dict(attributes)["href"] for tag, attributes in tags if tag == "a"}

    page = "https://github.example/acme/shop/pull/7"
    assert links(page) == {f"{page}/files#diff-{hashlib.sha256(b'a').hexdigest()}R3"}
    assert links("javascript:alert(1)") == links(f"{page}) [b](c") == set()


def test_security_findings_can_be_reduced_to_a_count():
    text = markdown_report.render(verdict_saying("a"), withhold_security=True)
    assert "6 security findings not shown" in text
    assert "a:3" not in text


def test_sarif_fits_its_schema():
    schema = json.loads((npm_package("@microsoft/jest-sarif") / "lib/schemas/sarif-2.1.0-rtm.5.json").read_text())
    log = json.loads(render(verdict_saying("a b/[c](d)\udce9"), "sarif"))
    jsonschema.Draft7Validator(schema).validate(log)
    [run] = log["runs"]
    assert [result["level"] for result in run["results"][::2]] == ["error", "warning", "note"]
    assert "external/cwe/cwe-89" in run["tool"]["driver"]["rules"][0]["properties"]["tags"]
    assert run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%20b/%5Bc%5D%28d%29%E9"
    assert run["results"][0]["message"]["text"].startswith(r"a b/\[c\](d)")
    assert not run["invocations"][0]["executionSuccessful"]


def test_settled_findings_stay_in_the_record_but_not_in_an_upload():
    def suppressed(**options):
        results = json.loads(sarif_report.render(verdict_saying("a"), **options))["runs"][0]["results"]
        return ["suppressions" in result for result in results]

    assert suppressed() == [False, True] * 3
    assert suppressed(for_upload=True) == [False] * 3
