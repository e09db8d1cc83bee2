"""Drops the patterns that cannot match some code, because Semgrep is slow to start and tries each on every node.

It errs on the side of keeping: only a missing word, or a regular expression with no match, rules one out.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from typing import Any

from prgate.checks.static.sast.module import Unit

Formula = dict[str, Any]

# Semgrep takes several spellings of these for one.
_LOOSE = frozenset(
    {"def", "class", "function", "const", "var", "new", "from", "import", "return", "with", "as", "await"}
)
_CALLS = {"python": ["call"], "javascript": ["call_expression", "new_expression"], "go": ["call_expression"]}
_PROSE = {
    "python": ["comment", "string_content"],
    "javascript": ["comment", "string_fragment"],
    "go": ["comment", "interpreted_string_literal", "raw_string_literal"],
}
_LONGEST_SEARCHED = 50_000
"""Some expressions take quadratic time, and only Semgrep can give up on one."""
_EDGE = r"(?:\b|(?<!\w))"
_IMPORTED = re.compile(r"\b(\w+)\s+as\s|\bimport +([\w.]+)|\bfrom +([\w.]+) +import|\{([\w\s,:]*)\}\s*=\s*require\b")


@dataclass(eq=False)
class Excerpt:
    """What some units hold."""

    text: str
    words: set[str]
    """Without those of comments and sentences."""
    callees: set[str]
    """Whole, and cut in two at the last dot."""
    _searched: dict[re.Pattern[str], bool] = field(default_factory=dict)

    def has(self, expression: re.Pattern[str]) -> bool:
        if expression not in self._searched:
            self._searched[expression] = len(self.text) > _LONGEST_SEARCHED or bool(expression.search(self.text))
        return self._searched[expression]


def excerpt_of(units: Iterable[Unit]) -> Excerpt:
    texts, prose, callees = [], [], set()
    for unit in units:
        texts += [unit.heading, unit.text]
        language = unit.module.language
        for raw in unit.node.raw.find_all(any=[{"kind": kind} for kind in (*_CALLS[language], *_PROSE[language])]):
            if called := raw.field("function") or raw.field("constructor"):
                callees.add(called.text())
            elif " " in (sentence := raw.text()):
                prose.append(sentence)
    text = "\n".join(dict.fromkeys(texts))
    callees |= {name.strip("() \t\n") for name in callees}
    callees |= {part.strip("?! \t\n") for name in callees for part in name.rpartition(".")[::2]}
    # Semgrep also knows a function or a module by the name under which it was imported.
    callees.update(word for found in _IMPORTED.findall(text) for word in re.findall(r"\w+", " ".join(found)))
    words = Counter(re.findall(r"\w+", "\n".join(texts))) - Counter(re.findall(r"\w+", "\n".join(prose)))
    return Excerpt(text, set(words), callees)


class Vocabulary:
    def __init__(self, excerpts: Iterable[Excerpt]) -> None:
        self._excerpts = list(excerpts)
        self._words = set().union(*(excerpt.words for excerpt in self._excerpts))
        self._callees = set().union(*(excerpt.callees for excerpt in self._excerpts))

    def has(self, expression: str) -> bool:
        return any(excerpt.has(re.compile(expression)) for excerpt in self._excerpts)

    def has_text(self, expression: str) -> bool:
        """For an expression on a string that may be joined from pieces, with quotes where its spaces would be."""
        return self.has(_as_search(expression.replace(r"\s", r"\W")))

    def possible(self, formulas: Iterable[Formula]) -> list[Formula]:
        return [kept for formula in formulas if (kept := self._pruned(formula))]

    def _pruned(self, formula: Formula) -> Formula | None:
        ((operator, operand),) = formula.items()
        if operator == "pattern-either":
            return {operator: kept} if (kept := self.possible(operand)) else None
        if operator == "patterns":
            kept = [one for one in takewhile(bool, map(self._pruned, operand)) if one]
            conditions = (one["metavariable-regex"] for one in kept if "metavariable-regex" in one)
            is_possible = len(kept) == len(operand) and all(self._can_meet(one, kept) for one in conditions)
            return {operator: kept} if is_possible else None
        if operator in ("pattern", "pattern-inside"):
            is_possible = _words_of(operand) <= self._words and all(map(self._has_string, _strings_of(operand)))
            return formula if is_possible else None
        if operator == "pattern-regex":
            return formula if self.has(operand.replace(r"\K", "")) else None
        return formula

    def _has_string(self, spellings: tuple[str, ...]) -> bool:
        return any(spelling in excerpt.text for spelling in spellings for excerpt in self._excerpts)

    def _can_meet(self, condition: Formula, formulas: list[Formula]) -> bool:
        name, expression = condition["metavariable"], condition["regex"]
        patterns = [pattern for pattern in _patterns(formulas) if name in pattern]
        if patterns and all(_is_callee(name, pattern) for pattern in patterns):
            matches = re.compile(expression).match
            return any(len(callee) > 1000 or matches(callee) for callee in self._callees)
        return self.has(_as_search(expression))


def _patterns(formulas: Iterable[Formula]) -> Iterator[str]:
    for ((operator, operand),) in (formula.items() for formula in formulas):
        if operator in ("pattern", "pattern-inside"):
            yield operand
        elif operator in ("patterns", "pattern-either"):
            yield from _patterns(operand)


@cache
def _is_callee(metavariable: str, pattern: str) -> bool:
    """Whether it stands for what is called, for the method's name, or for the method's object."""
    return bool(re.search(rf"(?<!def )(?<!function ){re.escape(metavariable)}(\.\$?\w+)?\(", pattern))


@cache
def _words_of(pattern: str) -> frozenset[str]:
    return frozenset(re.findall(r"(?<![\w$])[A-Za-z_]\w*|(?<=\$)[a-z]\w*", re.sub(r'".*?"', " ", pattern))) - _LOOSE


@cache
def _strings_of(pattern: str) -> list[tuple[str, ...]]:
    """The spellings of each string that it names: one that is a word, or that starts with a plain path."""
    words = [tuple(word + quote for quote in "\"'`") for word in re.findall(r'"([-/$]?[\w-]+)"', pattern)]
    paths = re.findall(r'"=~/\^(?:.*\)\?)?((?:\w|\\/)+)/"', pattern)
    return [*words, *((path.replace("\\", ""),) for path in paths)]


@cache
def _as_search(expression: str) -> str:
    """For an expression that must match a piece of code: one that then matches somewhere in the text around it."""
    found = re.fullmatch(r"(\(\?[is]+\))?\^?(?:\(\?![^()]*\))?(.*?)(\$?)", expression)
    assert found
    flags, body, end = found[1] or "", found[2], _EDGE if found[3] else ""
    if re.search(r"\(\?!|(?<![\[\\])[$^]", body):
        return ""
    # Whatever may be empty is left off the start, where it would be tried at every character.
    return flags + re.sub(r"^(?:(?:\.|\[[^]]+\]|\([^()]*\))[*?])+", "", body) + end
