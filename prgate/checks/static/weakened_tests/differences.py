"""Where two expected values differ, so that a table can show that part alone."""

from collections.abc import Iterator

from prgate.code.tree import Node

Difference = tuple[str, Node | None, Node | None]
_SHORT = 8


def differences(old: Node, new: Node, label: str = "") -> Iterator[Difference]:
    """The smallest parts that differ, each after the key that it is under. None stands for a missing part."""
    if old == new:
        return
    if (old.kind, old.value) != (new.kind, new.value) or not old.parts or not new.parts:
        yield label, old, new
    elif not _is_aligned(_positional(old), _positional(new)):
        yield from _unaligned(old, new, label)
    else:
        was, now = _keyed(old), _keyed(new)
        # An argument that goes from camelCase to snake_case is the same argument.
        spellings = {_spelling(key): key for key in now} if old.kind == "call" else {}
        was = {spellings.get(_spelling(key), key): part for key, part in was.items()}
        for key in was | now:
            inner = key if isinstance(key, str) else label
            if key in was and key in now:
                yield from differences(was[key], now[key], inner)
            else:
                yield inner, was.get(key), now.get(key)


def _is_aligned(old: list[Node], new: list[Node]) -> bool:
    if len(old) != len(new):
        return False
    changed = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    return {was for was, _ in changed}.isdisjoint(now for _, now in changed)


def _unaligned(old: Node, new: Node, label: str) -> Iterator[Difference]:
    before, after = set(old.parts), set(new.parts)
    if len(old.parts) + len(new.parts) < _SHORT or not (before < after or after < before):
        yield label, old, new
    else:
        yield from ((label, part, None) for part in old.parts if part not in after)
        yield from ((label, None, part) for part in new.parts if part not in before)


def _spelling(key: str | int) -> str:
    return str(key).replace("_", "").lower()


def _positional(node: Node) -> list[Node]:
    return [part for part in node.parts if part.kind != "keyword"]


def _keyed(node: Node) -> dict[str | int, Node]:
    keyed: dict[str | int, Node] = dict(enumerate(_positional(node)))
    keyed.update((part.value, part.parts[0]) for part in node.parts if part.kind == "keyword")
    return keyed
