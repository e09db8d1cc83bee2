"""Drafts a description from facts alone. What only a person knows is left as a comment, which is not content."""

from collections.abc import Iterator, Mapping, Sequence

from prgate.model.change import Change, FileChange
from prgate.model.facts.behaviour import Differences
from prgate.model.facts.dependencies import NewDependencies
from prgate.model.facts.outline import Outline
from prgate.model.facts.tests import TestEdits
from prgate.model.finding import Result
from prgate.model.map import EditKind
from prgate.model.policy import Policy
from prgate.model.verdict import Verdict
from prgate.model.wording import code, count, listing, shortened
from prgate.pull.description.sections import Description, read_description
from prgate.pull.description.template import templates
from prgate.report.escaping import printable
from prgate.report.markup import markdown_code, markdown_text
from prgate.report.summary import proven
from prgate.system.facts import facts_in

_MOST_LISTED = 12
_EDITS = {EditKind.ADDED: "Added {} to {}.", EditKind.REMOVED: "Removed {} from {}."}
_WHY = "What was wrong? Name the issue, path, symbol or output. If you do not know, ask."
_EVIDENCE = "A command that you ran and what it printed, for the gate to run again. Passing tests alone are not enough."
_OWNER = "@login of the human who will answer for this change. If you do not know, ask."


def draft(
    change: Change, policy: Policy, verdict: Verdict, subjects: Sequence[str], results: Mapping[str, Result]
) -> str:
    """`subjects` are those of the commits, with credentials removed."""
    blocks = [
        "## Summary",
        _bullets([markdown_code(shortened(subject, 100)) for subject in subjects], "commit"),
        _bullets([_file(file) for file in change.files], "file"),
        _bullets(list(_edits(results)), "edit"),
        "## Why",
        _comment(_WHY),
        "## Evidence",
        _bullets([markdown_text(sentence) for sentence in proven(verdict)], "result"),
        _comment(_EVIDENCE),
        *_behaviour(results),
        "## Owner",
        _comment(_OWNER),
    ]
    blocks += _own_sections(change, policy, read_description("\n\n".join(blocks), policy.settings["headings"]))
    return "\n\n".join(filter(None, [*blocks, _comment(f"Drafted by prgate, rulebook {policy.digest}.")])) + "\n"


def _comment(text: str) -> str:
    return f"<!-- {printable(text).replace('--', '- -').replace('>', '')} -->"


def _bullets(items: list[str], noun: str) -> str:
    if len(items) > _MOST_LISTED:
        items[_MOST_LISTED - 1 :] = [f"and {count(len(items) - _MOST_LISTED + 1, f'more {noun}')}"]
    return "\n".join(f"- {item}" for item in items)


def _file(file: FileChange) -> str:
    added, removed = (sum(1 for _ in lines) for lines in (file.added_lines(), file.removed_lines()))
    extent = f" (+{added:,} -{removed:,})" if file.hunks else ""
    return f"{' to '.join(markdown_code(path) for path in file.paths)} {file.status}{extent}"


def _edits(results: Mapping[str, Result]) -> Iterator[str]:
    """Worded so that `claims` confirms each, and lists none of them as not described."""
    for package in (facts_in(results, NewDependencies) or NewDependencies()).packages:
        yield f"Added {markdown_code(package.name)} to {markdown_code(package.path)}."
    tests = facts_in(results, TestEdits) or TestEdits()
    if tests.added:
        yield f"Added {count(len(tests.added), 'test')}."
    for path in dict.fromkeys(test.path for test in tests.edited_expectations):
        yield f"Changed expected values in {markdown_code(path)}."
    for entry in (facts_in(results, Outline) or Outline()).entries:
        name, path = markdown_code(entry.name), markdown_code(entry.path)
        if entry.name and entry.edit is EditKind.RENAMED:
            yield f"Renamed {markdown_code(entry.was or '')} to {name}."
        elif entry.name:
            yield _EDITS.get(entry.edit, "Changed {} in {}.").format(name, path)


def _behaviour(results: Mapping[str, Result]) -> list[str]:
    """Not declared for the author, since declaring a change is saying that it is meant."""
    facts = facts_in(results, Differences) or Differences()
    changed = listing((code(names[0], 80) for names in facts.differences if names), most=_MOST_LISTED)
    hint = f"These answer differently now: {changed}. Name each that is meant to, and undo the rest."
    return ["## Behaviour changes", _comment(hint)] if changed else []


def _own_sections(change: Change, policy: Policy, drafted: Description) -> Iterator[str]:
    blanks = [read_description(text, drafted.headings) for text in templates(change.tip_tree)]
    names: list[str] = []
    for options in (enforcement.options for enforcement in policy.enforcements("description")):
        names += [
            *options.get("sections", ()),
            *([options["checkboxes"]["section"]] if "checkboxes" in options else []),
        ]
        if options.get("linked_issue"):
            yield _comment("Link the issue that this change is for.")
    for name in dict.fromkeys(names):
        if drafted.as_written(name) is None:
            offered = next(filter(None, (blank.as_written(name) for blank in blanks)), ())
            boxes = [f"- [ ] {printable(passage.text)}" for passage in offered if passage.ticked is not None]
            yield from (f"## {printable(name)}", "\n".join(boxes) or _comment("The policy requires this section."))
