"""What libraries do, from policies/frameworks/. docs/security-scanning.md explains the notation."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from prgate.system.data import bundled_folder

ROLES = (
    *("aliases", "sources", "handlers", "callbacks", "sinks"),
    *("sanitizers", "attributes", "operations", "accepts", "rejects", "raises"),
)
_ENTRY = re.compile(r"(?P<pattern>[^\s(]+)(?:\((?P<operands>[^)]*)\))?(?: (?P<word>if|unless) (?P<condition>.+))?")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_GLOB = re.compile(r"^(?:\*\*|\?)\.|\.\*\*|\*|\[[^]]+\]|.")
_ANY_NAME = "*"


@dataclass(frozen=True, eq=False)
class Model:
    role: str
    label: str
    pattern: str
    operands: tuple[str, ...] = ()
    required: str = ""
    """`OPERAND` or `OPERAND ~ REGEX`, which must hold for the model to apply."""
    exempting: str = ""
    """The same, for what makes a sink safe."""

    @property
    def is_guess(self) -> bool:
        return self.pattern.startswith("?")

    @property
    def is_generic(self) -> bool:
        return self.pattern.startswith(("?", "**"))

    def matches(self, name: str) -> bool:
        """Most names differ from the start, which spares compiling the pattern."""
        return name.startswith(self._starts) and bool(self.expression.fullmatch(name))

    @cached_property
    def _starts(self) -> tuple[str, ...]:
        first = re.match(r"(\{[^{}]*\})?[^{]*", self.pattern)
        return tuple(re.split(r"\.?[*?\[]", start)[0] for start in _expanded(first[0] if first else ""))

    @cached_property
    def expression(self) -> re.Pattern[str]:
        return re.compile(_GLOB.sub(self._translated, self.pattern))

    def _translated(self, found: re.Match[str]) -> str:
        piece = found[0]
        if piece in ("**.", "?."):
            return r"(?:.*\.)?"
        if self.is_guess and piece.islower() and len(piece) == 1:
            return f"[{piece}{piece.upper()}]"
        special = {".**": r"(?:\.[^.]+)*", "*": r"[^.]*", "{": "(?:", "}": ")", ",": "|"}
        return special.get(piece) or (piece if piece.startswith("[") else re.escape(piece))


class Models:
    def __init__(self, files: Sequence[Mapping[str, Any]]) -> None:
        self._by_last_name: dict[str, list[Model]] = {}
        self.all = [model for file in files for model in _models_in(file)]
        for model in sorted(self.all, key=lambda model: model.is_generic):
            for name in _last_names(model.pattern):
                self._by_last_name.setdefault(name, []).append(model)
        self.signatures = [
            (re.compile(expression), label)
            for file in files
            for label, expressions in file.get("signatures", {}).items()
            for expression in expressions
        ]
        self.signatures.sort(key=lambda signature: signature[1].endswith("?"))
        """Functions that a framework calls, known by their name and parameters, with what it passes."""
        self.servers = frozenset(module for file in files for module in file.get("servers", ()))
        """The modules that only code which answers requests imports."""
        self.inputs = frozenset(module for file in files for module in file.get("inputs", ()))
        """Words without which no other source can be there. None are given where that cannot be told."""
        self._spellings = {key: text for file in files for key, text in file.get("spellings", {}).items()}
        self.spells = lru_cache(maxsize=8192)(self._spells)
        self.matching = lru_cache(maxsize=8192)(self._matching)

    def _matching(self, name: str, *, by_spelling: bool = False) -> Mapping[str, list[Model]]:
        """By role, with those that name a library first."""
        found: dict[str, list[Model]] = {}
        for key in (name.rpartition(".")[2].lower(), _ANY_NAME):
            for model in self._by_last_name.get(key, ()):
                if model.is_guess == by_spelling and model.matches(name):
                    found.setdefault(model.role, []).append(model)
        return found

    def label(self, role: str, name: str) -> str | None:
        found = self.matching(name).get(role)
        return found[0].label if found else None

    def canonical(self, name: str) -> str:
        return self.label("aliases", name) or name

    def _spells(self, key: str, text: str) -> bool:
        return key in self._spellings and bool(re.search(self._spellings[key], text))


@cache
def models_for(language: str) -> Models:
    return Models(bundled_folder(f"frameworks/{language}"))


def _models_in(file: Mapping[str, Any]) -> Iterator[Model]:
    for role in ROLES:
        for label, entries in file.get(role, {}).items():
            for entry in entries.splitlines():
                found = _ENTRY.fullmatch(entry)
                assert found, entry
                operands = tuple(found["operands"].split(", ")) if found["operands"] else ()
                conditions = {"required" if found["word"] == "if" else "exempting": found["condition"] or ""}
                yield Model(role, label, found["pattern"], operands, **conditions)


def _last_names(pattern: str) -> set[str]:
    names = {name.rpartition(".")[2].lower() for name in _expanded(_last_segment(pattern))}
    return {_ANY_NAME} if any("*" in name or "[" in name for name in names) else names


def _last_segment(pattern: str) -> str:
    depth = 0
    for index in reversed(range(len(pattern))):
        depth += (pattern[index] == "}") - (pattern[index] == "{")
        if pattern[index] == "." and not depth:
            return pattern[index + 1 :]
    return pattern


def _expanded(pattern: str) -> Iterator[str]:
    if not (choice := _CHOICE.search(pattern)):
        yield pattern
        return
    for option in choice[1].split(","):
        yield from _expanded(pattern[: choice.start()] + option + pattern[choice.end() :])
