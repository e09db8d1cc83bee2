"""Calls that read or change stored records, and the kind of record that each deals with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prgate.checks.static.sast.habits.words import is_one_of, mentions, snake, spelled
from prgate.code.tree import Node

_TABLE = re.compile(r"(?is)^\s*(?:select\b.*?\bfrom|delete\s+from|update|insert\s+into)\s+[\"`]?(\w+)")


@dataclass(frozen=True)
class RecordKind:
    kind: str
    """In one form however the code spells it: `order` for `Order`, `orders` and `getOrderById`."""
    word: str
    """The name in the code that told."""


def chains_in(node: Node) -> Iterator[Node]:
    """The outermost call of each chain, such as `Order.objects.filter(...).first()`."""
    inner: set[int] = set()
    for part in node.walk():
        if part.kind == "call" and id(part) not in inner:
            inner.update(map(id, links_of(part)))
            yield part


def links_of(chain: Node) -> list[Node]:
    """Its calls, first to last."""
    links = []
    while chain.kind in ("call", "member"):
        links += [chain] if chain.kind == "call" else []
        chain = chain.parts[0]
    return links[::-1]


def verb_of(call: Node) -> str:
    return snake(call.last_name).strip("_").partition("_")[0]


def reads(chain: Node) -> bool:
    return any(is_one_of("reading_calls", verb_of(link)) for link in links_of(chain))


def writes(chain: Node) -> bool:
    names = (word for link in links_of(chain) for word in (verb_of(link), snake(link.last_name).rpartition("_and_")[2]))
    is_sql = any(re.match(r"(?i)\s*(update|delete)\b", text) for text in statements_in(chain))
    return is_sql or any(is_one_of("writing_calls", name) for name in names)


def statements_in(chain: Node) -> list[str]:
    """Its SQL."""
    return [part.value for part in chain.walk() if part.kind in ("string", "template") and _TABLE.match(part.value)]


def model_of(chain: Node) -> RecordKind | None:
    if mentions("request_data", spelled(chain)):
        return None
    return next((RecordKind(kind, word) for word in _telling_words(chain) if (kind := _kind(word))), None)


def _telling_words(chain: Node) -> Iterator[str]:
    """The most telling first: a table, a class, a noun in the method's name, the object, a variable to be filled."""
    links = links_of(chain)
    yield from (found[1] for text in statements_in(chain) if (found := _TABLE.match(text)))
    firsts = [link.arguments[0] for link in links if link.arguments]
    *owners, _ = links[0].dotted.split(".")
    given = (first.dotted.split(".") if first.kind != "call" else _class_in(first) for first in firsts)
    names = [*owners, *(name for names in given for name in names)]
    yield from filter(_is_class_name, names)
    yield from (link.last_name for link in links)
    if len(owners) <= 1:
        # A query builder is told the table: `db.select().from(orders)`.
        naming = (link for link in links if link.is_call("from", "update", "delete", "collection"))
        yield from (argument.value for link in naming for argument in link.arguments[:1])
    yield from reversed(owners)
    yield from (first.parts[0].dotted for first in firsts if first.is_op("&"))


def _is_class_name(name: str) -> bool:
    return name[:1].isupper() and not name.isupper() and not is_one_of("identifiers", name)


def _class_in(call: Node) -> list[str]:
    """`Order`, in `select(Order).where(...)` or `Order.objects.all()`."""
    first = links_of(call)[0]
    return [*first.dotted.split(".")[:-1], *(argument.dotted for argument in first.arguments[:1])]


def _kind(word: str) -> str:
    noun = re.split(r"_(?:by|for|with|or)_", f"_{snake(word)}_")[0]
    generic = ("not_a_model", "reading_calls", "writing_calls", "creating_calls")
    words = [part for part in noun.split("_") if part and not any(is_one_of(key, part) for key in generic)]
    return re.sub(r"(?<!s)s$", "", re.sub(r"ies$", "y", "_".join(words)))
