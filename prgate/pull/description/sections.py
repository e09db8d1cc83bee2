"""Finds a description's sections, under headings, bold labels or `Label:`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import translate
from functools import cached_property, lru_cache
from itertools import takewhile

from prgate.pull.description.passages import Passage, passages

_EMOJI_CODES = re.compile(r"^(?::[\w+-]+: *)+")
_HEADING = re.compile(r"([^:：@]*)[:：]?(.*)")
_BOLD_LABEL = re.compile(r"[^\w*`]{0,6}(\*{2,3}|__)([^*\n]{1,80}?)\1\s*([:：]?)(.*)")
_PLAIN_LABEL = re.compile(r"([^:：`\n]{1,50})[:：](?!//)(.*)")
_LABELLED_MENTION = re.compile(r"(\w+(?: by)?) [-–—| ]*([*_`]*@.*)")
_JOINTS = re.compile(r" and |[&/+(,]| [-–—] ")
_LONGEST_LABEL = 6
LABEL_LEVEL = 7
_TEMPLATE_SENTENCE = 20


@dataclass(frozen=True)
class Description:
    passages: tuple[Passage, ...]
    headings: Mapping[str, Sequence[str]]
    templates: tuple["Description", ...] = ()

    @cached_property
    def boilerplate(self) -> frozenset[str]:
        """The templates' own lines, which are not content."""
        texts = (passage.text for template in self.templates for passage in template.passages)
        return frozenset(_plain(line) for text in texts for line in text.split("\n") if line.strip())

    @cached_property
    def labels(self) -> dict[int, "Label"]:
        return {index: label for index, passage in enumerate(self.passages) if (label := _label(passage))}

    @cached_property
    def _template_titles(self) -> frozenset[str]:
        """Labels that stand alone in a template, as its headings."""
        labels = (label for template in self.templates for label in template.labels.values())
        return frozenset(_words(label.title) for label in labels if label.is_bold and not label.rest)

    def section(self, name: str) -> tuple[Passage, ...] | None:
        """The author's own words under a kind of heading, or under any other title. None if it is absent."""
        found = self.as_written(name)
        return None if found is None else tuple(filter(None, map(self.without_template, found)))

    def text(self, name: str) -> str:
        return "\n".join(passage.text for passage in self.section(name) or ())

    def as_written(self, name: str) -> tuple[Passage, ...] | None:
        """A section with the template's text left in, as its checkboxes need."""
        found = self.by_position(name)
        return None if found is None else tuple(found.values())

    def by_position(self, name: str) -> dict[int, Passage] | None:
        """A section as written, by each passage's place in `passages`."""
        kind = self._kind(name)
        titles = self.headings.get(name) or (self.headings[kind] if kind and kind != "other" else [name])
        starts = [(index, label) for index, label in self.labels.items() if _is_titled(label.title, titles)]
        if not starts and name not in self.headings and kind not in ("owner", "scope"):
            starts = [(index, label) for index, label in self.labels.items() if label.has_words(name)]
        if not starts:
            return None
        found: dict[int, Passage] = {}
        for index, label in starts:
            if label.rest or self.passages[index].links:
                rest = "" if _plain(self.passages[index].text) in self.boilerplate else label.rest
                found[index] = replace(self.passages[index], text=rest, kind="prose", continues=False)
            if index + 1 not in found:
                extent = self._extent(index, label.level, titles)
                # "Scope: shop/**" is complete, and the paragraphs after it are about something else.
                if kind in ("owner", "scope") and re.search(r"[/@`]", label.rest):
                    extent = takewhile(lambda after: self.passages[after].continues, extent)
                found |= {after: self.passages[after] for after in extent}
        return found

    def own_words(self) -> Iterator[Passage]:
        return filter(None, map(self.without_template, self.passages))

    def _kind(self, title: str) -> str | None:
        return next((kind for kind, titles in self.headings.items() if _is_titled(title, titles)), None)

    def _extent(self, start: int, level: int, titles: Sequence[str]) -> Iterator[int]:
        for index in range(start + 1, len(self.passages)):
            passage = self.passages[index]
            if passage.kind == "rule" or (passage.kind == "heading" and passage.level <= level):
                return
            label = self.labels.get(index)
            if label and not _is_titled(label.title, titles) and self._starts_afresh(label, level):
                return
            if passage.kind != "heading":
                yield index

    def _starts_afresh(self, label: "Label", level: int) -> bool:
        """Under a heading, "Context:" or "Fix:" is part of the argument; among labels it starts the next section."""
        kind = self._kind(label.title)
        if level == LABEL_LEVEL:
            return bool(kind) or _words(label.title) in self._template_titles
        return kind in ("owner", "scope", "evidence") or (kind not in (None, "other") and label.level < LABEL_LEVEL)

    def without_template(self, passage: Passage) -> Passage | None:
        if passage.text and _plain(passage.text) in self.boilerplate:
            return None
        lines = [line for line in passage.text.split("\n") if _plain(line) not in self.boilerplate]
        text = "\n".join(lines)
        for sentence in self.boilerplate:
            if len(sentence) >= _TEMPLATE_SENTENCE and sentence in text:
                text = text.replace(sentence, "").strip()
        return replace(passage, text=text) if text.strip() or passage.links else None


@dataclass(frozen=True)
class Label:
    title: str
    rest: str
    level: int = LABEL_LEVEL
    is_bold: bool = False

    def has_words(self, name: str) -> bool:
        """Whether it is a heading that says `name` and more, as "Known risks" does "Risks"."""
        is_heading = self.is_bold or self.level < LABEL_LEVEL
        return is_heading and bool(_words(name)) and f" {_words(name)} " in f" {_words(self.title)} "


def _label(passage: Passage) -> Label | None:
    text = _EMOJI_CODES.sub("", passage.text)
    if passage.kind == "heading" and (heading := _HEADING.match(text)):
        return Label(heading[1], heading[2].strip(" *"), passage.level)
    if passage.kind != "prose":
        return None
    if bold := _BOLD_LABEL.match(text):
        rest = bold[4].strip()
        # "**Testing** showed that ..." is emphasis in a sentence.
        if bold[3] or bold[2].rstrip().endswith((":", "?", ".")) or not rest[:1].islower():
            return Label(bold[2], rest.lstrip("-–— "), is_bold=True)
    plain = _LABELLED_MENTION.match(text) or _PLAIN_LABEL.match(text)
    return Label(plain[1], plain[2].strip()) if plain and len(plain[1].split()) <= _LONGEST_LABEL else None


def _words(title: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", title.casefold()))


def _is_titled(title: str, titles: Sequence[str]) -> bool:
    return _is_one_of(title, tuple(titles))


@lru_cache(maxsize=4096)
def _is_one_of(title: str, titles: tuple[str, ...]) -> bool:
    forms = {_words(title), *map(_words, _JOINTS.split(title.casefold()))} - {""}
    return any(map(_any_of(titles).match, forms))


@lru_cache(maxsize=256)
def _any_of(titles: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(translate(name.casefold() if "*" in name else _words(name)) for name in titles))


def _plain(text: str) -> str:
    return " ".join(text.split())


def read_description(
    markdown: str, headings: Mapping[str, Sequence[str]], templates: Iterable[str] = ()
) -> Description:
    blanks = tuple(read_description(template, headings) for template in templates)
    return Description(tuple(passages(markdown)), headings, blanks)
