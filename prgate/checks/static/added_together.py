import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from prgate.code.introduced import introduced
from prgate.model.change import Change
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage, Unexamined
from prgate.model.wording import code, listing
from prgate.policy.globs import matches
from prgate.policy.patterns import Pattern
from prgate.policy.schema import GLOBS, REGEX

_NAME = "{name}"


@dataclass(frozen=True)
class _Addition:
    name: str
    path: str
    line: int


def run(context: CheckContext) -> Result:
    from prgate.code.changes import changed_code

    change = context.change
    findings, unexamined = [], {}
    for enforcement in context.enforcements:
        options = enforcement.options
        for file in changed_code(change).files:
            reason = file.no_symbols if options.get("new_public_names") else None
            if reason and matches(file.path, options.get("when", ["**"])):
                unexamined[file.path] = Unexamined(file.path, reason)
        for addition, wanted in _unaccompanied(change, options):
            places = listing(map(code, options["also"]), "or")
            message = f"The change adds {code(addition.name, 60)}, but no line that matches {code(wanted)} in {places}."
            findings.append(
                Finding(message, path=addition.path, line=addition.line, requirement=enforcement.requirement)
            )
    return Result(tuple(findings), tuple(unexamined.values()))


def _unaccompanied(change: Change, options: Mapping[str, Any]) -> Iterator[tuple[_Addition, str]]:
    """The first addition that needs each missing line, with that line's pattern."""
    companions = [file for file in change.files if matches(file.path, options["also"])]
    added = "\n".join(line.text for file in companions for line in file.added_lines())
    needed: dict[str, _Addition] = {}
    for addition in (*_matching_lines(change, options), *_public_names(change, options)):
        needed.setdefault(options.get("also_matches", r"\S").replace(_NAME, re.escape(addition.name)), addition)
    return ((addition, wanted) for wanted, addition in needed.items() if not Pattern(wanted).search(added))


def _matching_lines(change: Change, options: Mapping[str, Any]) -> list[_Addition]:
    """Without those that only moved or were edited around the match."""
    if "when_matches" not in options:
        return []
    pattern = Pattern(options["when_matches"])
    removed: list[_Addition] = []
    added: list[_Addition] = []
    for file in change.files:
        if matches(file.path, options.get("when", ["**"])):
            for side, lines in ((removed, file.removed_lines()), (added, file.added_lines())):
                found = ((line.number, match) for line in lines if (match := pattern.search(line.text)))
                side += (_Addition(match[match.lastindex or 0], file.path, number) for number, match in found)
    return introduced(removed, added, [lambda addition: addition.name])


def _public_names(change: Change, options: Mapping[str, Any]) -> list[_Addition]:
    if not options.get("new_public_names"):
        return []
    from prgate.code.changes import changed_code

    symbols = (symbol for symbol in changed_code(change).new_public_symbols if not symbol.owner)
    covered = (symbol for symbol in symbols if matches(symbol.path, options.get("when", ["**"])))
    return [_Addition(symbol.name, symbol.path, symbol.first_line) for symbol in covered]


CHECK = Check(
    id="added-together",
    stage=Stage.STATIC,
    summary="A new line or public name without the line that must come with it.",
    details=(
        "For rules such as: each new setting is documented, and each new public function is in the API reference. In "
        "`also_matches`, `{name}` stands for the new name, or for what the group of `when_matches` captured. A line "
        "that only moves sets nothing off."
    ),
    run=run,
    options={
        "when": {**GLOBS, "description": "The files that can set the rule off. Without it, all."},
        "when_matches": {**REGEX, "description": "An added line that matches this sets it off."},
        "new_public_names": {"type": "boolean", "description": "A new public top-level function or class sets it off."},
        "also": {**GLOBS, "description": "One of these files must gain a line."},
        "also_matches": {**REGEX, "description": "A pattern for that line. Without it, any."},
    },
    needs=(("when_matches", "new_public_names"), ("also",)),
)
