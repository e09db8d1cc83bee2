"""Drops the patterns that cannot match a text, because Semgrep tries each one that it is given on every node.

It errs on the side of keeping: only a missing word, or a plain regular expression with no match, rules one out.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

Formula = dict[str, Any]

# Semgrep takes several spellings of these for one.
_LOOSE = frozenset(
    {"def", "class", "function", "const", "var", "new", "from", "import", "return", "with", "as", "await"}
)


class Vocabulary:
    def __init__(self, text: str) -> None:
        # A very long word is data, and would be slow to search.
        text = re.sub(r"\b\w{200,}", "data", text)
        self._chains = "\n".join(set(re.findall(r"[\w$.]+", re.sub(r"\s*\??\.\s*", ".", text))))
        self._words = set(re.findall(r"\w+", self._chains))

    def possible(self, formulas: Iterable[Formula]) -> list[Formula]:
        return [kept for formula in formulas if (kept := self._pruned(formula))]

    def _pruned(self, formula: Formula) -> Formula | None:
        ((operator, operand),) = formula.items()
        if operator == "pattern-either":
            return {operator: kept} if (kept := self.possible(operand)) else None
        if operator == "patterns":
            return {operator: kept} if len(kept := self.possible(operand)) == len(operand) else None
        if operator in ("pattern", "pattern-inside"):
            return formula if _words_of(operand) <= self._words else None
        if operator == "metavariable-regex" and (names := _as_search(operand["regex"])):
            return formula if names.search(self._chains) else None
        return formula


@cache
def _words_of(pattern: str) -> frozenset[str]:
    return frozenset(re.findall(r"(?<![\w$])[A-Za-z_]\w*", re.sub(r'".*?"', " ", pattern))) - _LOOSE


@cache
def _as_search(regex: str) -> re.Pattern[str] | None:
    """For an expression that only lists names and dotted names: one that finds them in a longer text."""
    found = re.fullmatch(
        r"(\(\?i\))?\^?(?:\.\*|\(\\w\+\\\.\)[*?]|\[\\w\.\]\*|\(\.\*\\\.\)\?)?(.*?)\$?", regex.replace("(?s)", "")
    )
    assert found
    flags, names = found[1] or "", found[2]
    is_plain = re.fullmatch(r"(\\[wdb.$]|\[\w+\]|[\w()|?*+])+", names) and "(?" not in names
    return re.compile(flags + names + (r"\b" if regex.endswith("$") else "")) if is_plain else None
