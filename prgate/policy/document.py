"""Strict YAML that remembers which line each value came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import yaml

from prgate.model import limits
from prgate.model.errors import PolicyError
from prgate.system.text import in_units

Place = tuple[str | int, ...]

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG = "tag:yaml.org,2002:"


@dataclass(frozen=True)
class Document:
    name: str
    value: Any
    lines: dict[Place, int]

    def line(self, place: Place) -> int:
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)

    def error(self, place: Place, problem: str) -> PolicyError:
        return PolicyError(f"{self.name}:{self.line(place)}: {problem}")


def nearest(name: str, valid: Iterable[str]) -> str:
    """The end of a sentence about an unknown name."""
    names = sorted(valid)
    close = get_close_matches(name.lower().replace(" ", "_"), names, n=1, cutoff=0.6)
    if close:
        return f"; did you mean {close[0]!r}?"
    return f"; choose from {', '.join(names)}" if 0 < len(names) <= 30 else ""


def parse(text: str, name: str) -> Document:
    if len(text) > limits.POLICY_BYTES:
        raise PolicyError(f"{name} is larger than the limit of {in_units(limits.POLICY_BYTES)}")
    try:
        _refuse_deep_nesting(text, name)
        root = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        # Some problems are the second half of a sentence.
        problem = f"{error.context}, {error.problem}" if str(error.problem).startswith("but ") else error.problem
        raise PolicyError(f"{name}:{line + 1}: not valid YAML: {problem}{_hint(text, line)}") from error
    except yaml.YAMLError as error:
        raise PolicyError(f"{name}: not valid YAML: {str(error).splitlines()[0]}") from error
    builder = _Builder(name)
    return Document(name, builder.build(root, ()) if root else None, builder.lines)


def _hint(text: str, line: int) -> str:
    source = "".join(text.split("\n")[line : line + 1])
    if source.startswith("```"):
        return " (remove the Markdown fence)"
    # The parser may stop only on the line after it.
    if "\xa0" in "".join(text.split("\n")[max(0, line - 1) : line + 1]):
        return " (there is a no-break space here: use an ordinary one)"
    if "\t" in source:
        return " (indent with spaces, not tabs)"
    if '"' in source and "\\" in source:
        return " (put single quotes around a pattern that has a backslash)"
    return " (put quotes around a pattern that starts with *)" if "*" in source else ""


def _refuse_deep_nesting(text: str, name: str) -> None:
    """Before composing, which recurses and would overflow the stack."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.YAML_DEPTH:
            raise PolicyError(f"{name}: nested more than the limit of {limits.YAML_DEPTH} levels deep")


class _Builder:
    def __init__(self, name: str) -> None:
        self.lines: dict[Place, int] = {}
        self._name = name
        self._count = 0

    def _error(self, node: yaml.Node, problem: str) -> PolicyError:
        return PolicyError(f"{self._name}:{node.start_mark.line + 1}: {problem}")

    def build(self, node: yaml.Node, place: Place, depth: int = 0) -> Any:
        self._count += 1
        if self._count > limits.YAML_VALUES:
            raise self._error(node, f"more than the limit of {limits.YAML_VALUES:,} values, counting aliases")
        if depth > limits.YAML_DEPTH:
            raise self._error(node, f"aliases nest more than the limit of {limits.YAML_DEPTH} levels deep")
        self.lines.setdefault(place, node.start_mark.line + 1)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place, depth)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*place, index), depth + 1) for index, item in enumerate(node.value)]
        return self._scalar(node)

    def _mapping(self, node: yaml.MappingNode, place: Place, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key, "a key must be plain text")
            if key.tag == f"{_TAG}merge":
                parents = value.value if isinstance(value, yaml.SequenceNode) else [value]
                for parent in parents:
                    if not isinstance(parent, yaml.MappingNode):
                        raise self._error(key, "<< needs a mapping")
                    inherited = self.build(parent, place, depth + 1) | inherited
            elif key.value in own:
                raise self._error(key, f"duplicate key {key.value!r}, first on line {self.lines[*place, key.value]}")
            else:
                self.lines[*place, key.value] = key.start_mark.line + 1
                own[key.value] = self.build(value, (*place, key.value), depth + 1)
        return inherited | own

    def _scalar(self, node: yaml.Node) -> Any:
        kind = node.tag.removeprefix(_TAG)
        # Such a pattern would be valid, and never match.
        if "\b" in node.value:
            raise self._error(node, "between double quotes YAML reads \\b as a backspace: use single quotes")
        # YAML would make `off` false, and it is a severity. Dates stay text for the schema to check.
        if kind in ("str", "timestamp") or node.value.lower() in ("on", "off"):
            return node.value
        if kind not in ("int", "float", "bool", "null"):
            raise self._error(node, f"put quotes around text that YAML would read as {node.tag}")
        try:
            return yaml.constructor.SafeConstructor().construct_object(node)
        except (ValueError, LookupError) as error:
            raise self._error(node, f"{node.value[:40]!r} is not a valid {kind}") from error
