"""A description as paragraphs and sentences, each knowing what it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from textwrap import wrap

from prgate.pull.description.passages import Passage, without_spans
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.sections import LABEL_LEVEL, Description

MOST_LINES = 3000
"""Of prose. Blocks of code count as one each."""

_SPAN_OR_SENTENCE_END = re.compile(
    r"`[^`]*`|(?P<end>(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\.\.)[.;!?]\s+|[\u3002\uff1b\uff01\uff1f])"
)
_LONGEST_SENTENCE = 2000
# Text is wrapped at 72 columns or more, so a shorter line was ended by its writer.
_SHORTEST_WRAPPED_LINE = 55


@dataclass(frozen=True)
class Paragraph(Passage):
    """A paragraph, an item of a list, a row of a table or a block of code, in the author's own words."""

    sections: frozenset[str] = frozenset()
    """The kinds of section that it is in, such as "evidence"."""
    titles: tuple[str, ...] = ()
    """The headings, labels and leading lines ("Still to do:") above it, the nearest last."""

    @property
    def is_prose(self) -> bool:
        return self.kind == "prose"

    def under(self, title: str) -> "Paragraph":
        return replace(self, titles=(*self.titles, title))

    def is_under(self, kind_of_title: str) -> bool:
        """Whether any title above it matches that list of patterns."""
        return any(_is_title(title, kind_of_title) for title in self.titles)

    @cached_property
    def sentences(self) -> list["Paragraph"]:
        """The paragraph's links go with its first sentence. A block of code has none."""
        if not self.is_prose:
            return []
        texts = [piece for text in _split(self.text) for piece in wrap(text, _LONGEST_SENTENCE, break_on_hyphens=False)]
        first, *others = texts or [""]
        later = (replace(self, text=text, links=(), continues=True) for text in others)
        return [replace(self, text=first, continues=False), *later]


# One long title may stand above thousands of sentences.
@lru_cache(maxsize=256)
def _is_title(title: str, kind_of_title: str) -> bool:
    return bool(prose_pattern(kind_of_title).search(without_spans(title)))


def _split(text: str) -> Iterator[str]:
    start = 0
    for found in _SPAN_OR_SENTENCE_END.finditer(text):
        if found["end"]:
            yield text[start : found.end()].strip()
            start = found.end()
    yield text[start:].strip()


def paragraphs(description: Description) -> Iterator[Paragraph]:
    for lines in _grouped(islice(_lines(description), MOST_LINES)):
        links = tuple(link for line in lines for link in line.links)
        # Judged whole as well, since a squashed commit wraps the template's lines.
        if description.without_template(Passage(" ".join(line.text for line in lines), links=links)):
            own = filter(None, map(description.without_template, lines))
            if (text := " ".join(line.text for line in own)) or links:
                yield replace(lines[0], text=text, links=links)


def _grouped(lines: Iterator[Paragraph]) -> list[list[Paragraph]]:
    groups: list[list[Paragraph]] = []
    for line in lines:
        if groups and _carries_on(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _carries_on(previous: Paragraph, line: Paragraph) -> bool:
    starts_afresh = line.text[:1].isupper() and len(previous.text) < _SHORTEST_WRAPPED_LINE and previous.ticked is None
    return line.continues and line.sections == previous.sections and not starts_afresh


def _lines(description: Description) -> Iterator[Paragraph]:
    sections = {kind: description.by_position(kind) or {} for kind in description.headings if kind != "other"}
    titles: dict[int, str] = {}
    for index, passage in enumerate(description.passages):
        label = description.labels.get(index)
        level = passage.level or LABEL_LEVEL + passage.depth
        if passage.kind != "code" and not passage.continues:
            titles = {above: title for above, title in titles.items() if above < level}
        inside = {kind: found[index] for kind, found in sections.items() if index in found}
        # A section's own label is no part of what it says.
        content = min(inside.values(), key=lambda found: len(found.text), default=passage)
        if content.kind in ("prose", "code"):
            own_label = (label.title,) if label and not passage.continues else ()
            yield Paragraph(**vars(content), sections=frozenset(inside), titles=(*titles.values(), *own_label))
        if passage.kind == "heading" or passage.text.rstrip("*").endswith(":") or (label and not label.rest):
            titles[level] = passage.text
