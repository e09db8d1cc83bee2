"""Each changed function on both sides, with the protective steps that it has lost and gained."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from prgate.checks.static.sast.habits.files import File, label
from prgate.checks.static.sast.habits.guards import node_of
from prgate.checks.static.sast.habits.steps import OwnCode, ProtectiveStep
from prgate.code.routes import definition_of
from prgate.code.tree import Node


@dataclass
class Rewrite:
    old_file: File | None
    file: File
    old: OwnCode
    new: OwnCode
    """Either may be empty."""

    @cached_property
    def lost(self) -> list[ProtectiveStep]:
        return _surplus(self.old, self.new)

    @cached_property
    def gained(self) -> list[ProtectiveStep]:
        return _surplus(self.new, self.old)

    @cached_property
    def gained_by_calls(self) -> list[ProtectiveStep]:
        now, before = (Counter(n.dotted for n in code.nodes if n.kind == "call") for code in (self.new, self.old))
        calls = now - before
        return [step for dotted in sorted(calls) for step in steps_of_helper(self.file, dotted, follows_calls=True)]

    @cached_property
    def added(self) -> set[Node]:
        return set(self.new.nodes) - set(self.old.nodes)

    @cached_property
    def removed(self) -> list[Node]:
        kept = set(self.new.nodes)
        return [node for node in self.old.nodes if node not in kept]


def rewrites_of(old: File | None, new: File) -> Iterator[Rewrite]:
    before, after = _changed_code(old) if old else {}, _changed_code(new)
    for name in before | after:
        yield Rewrite(old, new, before.get(name) or OwnCode(name, []), after.get(name) or OwnCode(name, []))


def _changed_code(file: File) -> dict[str, OwnCode]:
    return file.derived("own code", lambda: {name: OwnCode(name, nodes) for name, nodes in _nodes(file).items()})


def _nodes(file: File) -> dict[str, list[Node]]:
    """By the name of the nearest function or route that holds them."""
    names = {id(route.function): label(route) for route in file.routes}
    names |= {id(function.node): function.name for function in file.functions if function.name}
    nodes = defaultdict(list)
    waiting = list(reversed(file.statements))
    while waiting:
        holder, node = waiting.pop()
        if node.kind != "import" and (node.kind != "function" or file.is_changed(node)):
            holder = names.get(id(node), holder)
            nodes[holder].append(node)
            waiting += ((holder, part) for part in reversed(node.parts))
    return nodes


def _surplus(code: OwnCode, other: OwnCode) -> list[ProtectiveStep]:
    """Of several copies, those that the other side does not have word for word."""
    count = Counter(step.key for step in code.steps) - Counter(step.key for step in other.steps)
    candidates = [step for step in code.steps if count[step.key]]
    kept = {other.context_of(step.node) for step in other.steps} if candidates else set()
    edited = [step for step in candidates if code.context_of(step.node) not in kept]
    same = {step.node for step in other.steps}
    return [step for step in edited if step.node not in same] or edited or candidates


def steps_of_helper(file: File, dotted: str, *, follows_calls: bool = False) -> list[ProtectiveStep]:
    symbol = definition_of(file.codebase, file.path, dotted)
    if symbol is None:
        return []
    code = symbol.source.derived(
        ("own code", symbol.definition), lambda: OwnCode(symbol.name, [*node_of(symbol).walk()])
    )
    called = sorted({node.dotted for node in code.nodes if node.kind == "call"}) if follows_calls else []
    home = File(file.codebase, symbol.path)
    return [*code.steps, *(step for name in called for step in steps_of_helper(home, name))]
