"""Holds a title and a description against the repository's own rules."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from prgate.model.finding import Finding, Result
from prgate.model.wording import code
from prgate.policy.patterns import Pattern
from prgate.pull.description.names import ISSUE
from prgate.pull.description.passages import passages
from prgate.pull.description.sections import Description
from prgate.pull.submission import ReviewContext

_ISSUE_LINK = re.compile(r"/(?:issues?|browse|tickets?)/[\w-]*\d")
_TICKS = {"all": "every box", "any": "at least one box", "one": "exactly one box"}


def judge_description(body: str, context: ReviewContext) -> Result:
    submission = context.submission
    findings, notes = [], []
    for enforcement in context.enforcements:
        options = enforcement.options
        problems = list(_problems(submission.description, options))
        problems += _unmatched(body, options)
        if "title" in options and not submission.pull:
            notes.append("The title is still to be checked on the pull request.")
        elif submission.pull and not Pattern(options.get("title", "")).search(submission.pull.title):
            problems.append(f"The title does not match {code(options['title'])}.")
        findings += [Finding(problem, requirement=enforcement.requirement) for problem in problems]
    return Result(tuple(findings), notes=tuple(dict.fromkeys(notes)))


def _problems(description: Description, options: Mapping[str, Any]) -> Iterator[str]:
    for name in options.get("sections", ()):
        written = description.as_written(name)
        if written is None:
            yield f"The description has no {name} section."
        elif not description.section(name) and not any(passage.ticked for passage in written):
            yield f"The {name} section has nothing of the author's in it."
    if options.get("linked_issue") and not _links_an_issue(description):
        yield "The description links no issue."
    if boxes := options.get("checkboxes"):
        is_reported = (
            boxes["section"] in options.get("sections", ()) and description.as_written(boxes["section"]) is None
        )
        if not is_reported:
            yield from _unticked(description, boxes["section"], boxes.get("need", "all"))


def _unmatched(body: str, options: Mapping[str, Any]) -> Iterator[str]:
    shown = "\n".join(" ".join((passage.text, *passage.links)) for passage in passages(body))
    if "text" in options and not Pattern(options["text"]).search(shown):
        yield f"The description does not match {code(options['text'])}."
    if "forbid_text" in options and (match := Pattern(options["forbid_text"]).search(shown)):
        yield f"The description holds {code(match[0], 60)}, which the policy forbids."


def _links_an_issue(description: Description) -> bool:
    prose = [passage for passage in description.own_words() if passage.kind != "code"]
    return any(ISSUE.search(passage.text) or any(map(_ISSUE_LINK.search, passage.all_links)) for passage in prose)


def _boxes(description: Description, name: str) -> list[bool]:
    return [passage.ticked for passage in description.as_written(name) or () if passage.ticked is not None]


def _unticked(description: Description, name: str, need: str) -> Iterator[str]:
    if description.as_written(name) is None:
        yield f"The description has no {name} section, in which {_TICKS[need]} must be ticked."
        return
    boxes = _boxes(description, name)
    # Deleting one of the template's boxes is no way to tick it.
    offered = min(filter(None, (len(_boxes(template, name)) for template in description.templates)), default=0)
    total, ticked = max(len(boxes), offered), sum(boxes)
    if not {"all": 0 < ticked == total, "any": ticked > 0, "one": ticked == 1}[need]:
        yield f"The {name} section needs {_TICKS[need]} ticked, and has {ticked} of {total}."
