"""Picks out what a sentence says was added, changed, removed or renamed.

The grammar is narrow on purpose. A name counts only as the verb's own object or as the place of the edit, so that
"added tests for `total`" and "updated the `total` docs" say nothing of `total`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from prgate.pull.description.names import NAME
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import without_links, without_spans
from prgate.pull.description.patterns import composed, prose_pattern


class Verb(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    REMOVED = "removed"
    RENAMED = "renamed"
    NOW = "now"
    """ "`total` now rounds", which a change to something else can make true."""


@dataclass(frozen=True)
class StatedEdit:
    verb: Verb
    name: str
    new_name: str = ""
    is_place: bool = False
    """Whether `name` is where the edit was made, which counts only if it is a file."""
    is_listed: bool = False
    """Whether the verb comes from a title above it."""
    is_plain: bool = True
    """False where a remark follows that tells of no edit, and so may say why the file needed none."""


# Each name is replaced by § and its number.
_ANY_NAME = r"§\d+"
_NAMES = rf"(?P<names>{_ANY_NAME}(?:(?:,? (?:and|&) |, | ?/ ?){_ANY_NAME})*+)"
_END = r"(?= *(?:$|[.,;:(—–→]|- )| <<phrase_ends>>\b)"
_OBJECT = rf"(?:<<modifiers>>:? ){{0,4}}{_NAMES}(?: <<kinds_of_name>>){{0,2}}{_END}"
_WORDS = r"(?:(?!<<phrase_ends>>\b|\w+ing\b)[\w§-]+,? |and (?=§)){1,8}"
_PLACE_WORDS = {Verb.ADDED: "to|in|into", Verb.CHANGED: "in", Verb.REMOVED: "from|in"}
_LISTING_VERBS = (Verb.ADDED, Verb.CHANGED, Verb.REMOVED)
_CLAUSE_START = r"(?:,? and (?:also )?|, )(?=(?!new)<<edit_verbs>> )"
_PASSIVE = (
    rf"<<opening>>(?:the )?{_NAMES}(?: <<kinds_of_name>>)? (?:(?:has|have) been |(?:is|are) now |was |were )?"
    r"(?P<verb>added|removed|deleted|updated|changed|modified|renamed)\b"
    r"(?= *(?:$|[.,;:(])| (?:to|from|entirely)\b)(?P<rest>.*)"
)
_NOW = rf"^\W{{0,8}}?(?:the )?{_NAMES}(?: <<kinds_of_name>>)?(?: in §\d+)? (?:now|no longer) "
_LISTED = rf"^\W{{0,8}}?{_NAMES} *(?:$|[:(—–]|- )(?P<remark>.*)"
_ITEM = rf"^\W{{0,8}}?{_OBJECT}(?P<remark>.*)"
_LABELLED = rf"^\W{{0,8}}?{_NAMES} *[:|—–-] *<<edits_made>>"
_SUBJECT = rf"^\W{{0,8}}?(?:the )?{_NAMES}"


def is_about_this_change(sentence: Paragraph) -> bool:
    """Not a plan, a quotation, an instruction, a piece of history or an alternative that was turned down."""
    if sentence.ticked is False or sentence.is_quotation or sentence.is_under("no_claim_titles"):
        return False
    return not prose_pattern("no_claims").search(without_spans(sentence.text))


def statements(sentence: Paragraph, previous: Paragraph | None) -> Iterator[StatedEdit]:
    """`previous` is the sentence before it in its paragraph, whose subject "it" may stand for."""
    text, names = _masked(sentence.text)
    labels = _named(composed(_LABELLED).match(text), names)
    yield from (StatedEdit(Verb.CHANGED, name, is_place=True) for name in labels)
    if previous and re.match(r"It (?:now|no longer) ", text):
        text, names = _masked(previous.text)
        yield from (StatedEdit(Verb.NOW, name) for name in _named(composed(_SUBJECT).match(text), names))
    elif composed(r"<<opening>><<edit_verbs>>:? ").match(text):
        for clause in composed(_CLAUSE_START).split(text):
            yield from _of_clause(clause, names)
    elif (passive := composed(_PASSIVE).match(text)) and _may_be_passive(sentence):
        yield from _of_clause(f"{passive['verb']} {passive['names']}{passive['rest']}", names)
    elif now := composed(_NOW).match(text):
        yield from (StatedEdit(Verb.NOW, name) for name in _named(now, names))
    elif not labels and sentence.depth == 1 and not sentence.continues and not prose_pattern("denials").search(text):
        yield from _of_item(text, names, sentence.titles)


def _of_item(text: str, names: list[str], titles: tuple[str, ...]) -> Iterator[StatedEdit]:
    """An item with no verb of its own, under a title such as "Added" or "Files changed"."""
    nearest = titles[-1] if titles else ""
    verb = next((verb for verb in _LISTING_VERBS if prose_pattern(f"{verb}_titles").fullmatch(nearest)), None)
    if verb and (item := composed(_ITEM).match(text)):
        # In "`total`: the `places` option", the name is only where something was added or removed.
        is_label = re.match(r" *[:—–-]", item["remark"]) and not prose_pattern("causes_of_removal").search(text)
        verb = Verb.CHANGED if is_label else verb
        is_plain = verb is not Verb.CHANGED or _tells_of_an_edit(item["remark"])
        yield from (StatedEdit(verb, name, is_listed=True, is_plain=is_plain) for name in _named(item, names))
    elif any(map(prose_pattern("change_list_titles").fullmatch, titles[-2:])):
        item = composed(_LISTED).match(text)
        is_plain = bool(item and _tells_of_an_edit(item["remark"]))
        yield from (StatedEdit(Verb.CHANGED, name, is_place=True, is_plain=is_plain) for name in _named(item, names))


def _tells_of_an_edit(remark: str) -> bool:
    """So does saying nothing more."""
    words = remark.strip(" :—–-()*.")
    return not words or bool(prose_pattern("edits").search(words))


def _may_be_passive(sentence: Paragraph) -> bool:
    """Where the reason is given, "was removed" tells how the problem came about."""
    return not re.search(r"\b(?:was|were)\b", sentence.text) or (sentence.depth > 0 and not sentence.sections)


def _of_clause(clause: str, names: list[str]) -> Iterator[StatedEdit]:
    start = composed(r"<<opening>>(?P<verb><<edit_verbs>>):? ").match(clause)
    if not start:
        return
    verb = next(verb for verb in Verb if prose_pattern(f"{verb}_verbs").fullmatch(start["verb"]))
    rest = clause[start.end() :]
    objects = _named(composed(_OBJECT).match(rest), names)
    if verb is Verb.RENAMED:
        new_name = composed(rf"(?:<<modifiers>> )*§\d+(?: <<kinds_of_name>>)? (?:to|→|->) {_NAMES}{_END}").match(rest)
        yield from (StatedEdit(verb, old, new) for old, new in zip(objects, _named(new_name, names), strict=False))
        return
    yield from (StatedEdit(verb, name) for name in objects)
    place = composed(rf"{_WORDS}(?:{_PLACE_WORDS[verb]}) (?:the )?{_NAMES}(?: file)?{_END}").match(rest)
    yield from (StatedEdit(verb, name, is_place=True) for name in _named(place, names))


def _masked(text: str) -> tuple[str, list[str]]:
    names: list[str] = []

    def mask(name: re.Match[str]) -> str:
        names.append((name["quoted"] or name["bare"]).strip())
        return f"§{len(names) - 1}"

    masked = NAME.sub(mask, without_links(text).replace("§", ""))
    return re.sub(r"\*\*(§\d+:?)\*\*", r"\1", masked), names


def _named(match: re.Match[str] | None, names: list[str]) -> list[str]:
    numbers = re.findall(r"§(\d+)", match["names"]) if match else []
    return [names[int(number)] for number in numbers if int(number) < len(names)]
