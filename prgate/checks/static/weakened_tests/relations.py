"""How an assertion after a change can stand to one before it."""

import re
from collections.abc import Sequence

from prgate.checks.static.weakened_tests.demands import Demand
from prgate.code.tree import NOTHING, NULL, Node, literals_in, words_in
from prgate.testing.claims import AssertedClaim, demands_less

_CONVERSION = re.compile(r"(?i)to_?(h|a|dict|list|array|vec|json)")
_LOWERING = ("lower", "toLowerCase", "ToLower", "to_lowercase", "downcase")
_BLURRING = ("round", "Round", "abs", "Abs", "bool", "set", "sorted", *_LOWERING)


def is_same_demand(old: Demand, new: Demand) -> bool:
    """The same is expected of a value that is reached in another way."""
    was, now = old.claim, new.claim
    is_same = (was.relation, was.expected, was.tolerance) == (now.relation, now.expected, now.tolerance)
    if _is_owner_of(now, was) or _is_blurred(old, new):
        return False
    is_related = not words_in(was.subject).isdisjoint(words_in(now.subject))
    return is_same and (was.expected != NOTHING or is_related or (was.is_vague and now.is_vague))


def is_part_of(old: Demand, new: Demand) -> bool:
    """Checks of a value's parts gave way to one comparison of the whole."""
    if new.claim.relation != "==" or not new.claim.expected.parts:
        return False
    is_within = new.claim.subject in old.claim.subject.walk() or _unconverted(new.origin) in old.origin.walk()
    is_kept = set(literals_in(old.claim.expected)) <= set(literals_in(new.claim.expected))
    is_absence = old.claim.relation == "lacks" or old.claim.expected == NULL
    return is_within and (is_kept or is_absence or old.claim.subject.is_call("len"))


def _unconverted(value: Node) -> Node:
    """The `a` of `a.to_h`."""
    is_conversion = value.kind == "call" and len(value.parts) == 1 and _CONVERSION.fullmatch(value.last_name)
    return value.parts[0].parts[0] if is_conversion and value.parts[0].parts else value


def _is_blurred(old: Demand, new: Demand) -> bool:
    """`round(a)` or `a.lower()` is compared, where it was `a`."""
    view = new.claim.subject
    return (
        old.claim.relation == "=="
        and view.is_call(*_BLURRING)
        and old.claim.subject in (*view.arguments, *view.parts[0].parts)
    )


def _is_owner_of(whole: AssertedClaim, part: AssertedClaim) -> bool:
    """`result`, where it was `result.ok`."""
    return whole.is_vague and part.subject.kind == "member" and part.subject.parts[0] == whole.subject


def is_tightened(old: Demand, new: Demand) -> bool:
    is_open = old.claim.is_vague or old.claim.relation[0] in "<>" or old.claim.relation in ("one of", "either")
    is_kept = is_open or all(
        any(was in now for now in literals_in(new.claim.expected)) for was in literals_in(old.claim.expected)
    )
    now_names_its_type = (old.claim.relation, new.claim.relation) == ("!=", "type")
    return now_names_its_type or (is_kept and demands_less(new.claim, old.claim))


def is_vaguer_view(old: Demand, new: Demand) -> bool:
    """`len(a) > 0` where there was `a == [1, 2]`, or `a` where there was `a.total == 3`."""
    was, now = old.claim, new.claim
    is_length = now.subject.is_call("len") and now.subject.arguments == (was.subject,)
    if (was.relation == "==" and is_length) or _is_owner_of(now, was) or _is_blurred(old, new):
        return True
    is_inside = now.is_vague and not was.subject.is_call("len") and now.subject in was.subject.walk()
    return now.strength < was.strength and (
        is_inside or (now.is_vague and was.relation != "falsy" and was.subject in now.subject.walk())
    )


def is_looser_call(old: Demand, new: Demand) -> bool:
    """The same function is called with other arguments, and less is demanded of its result."""
    is_call = old.origin.kind == new.origin.kind == "call" and old.origin.origin and old.origin.dotted != "len"
    is_same_callee = is_call and old.origin.parts[0] == new.origin.parts[0]
    return bool(is_same_callee) and old.claim.relation != new.claim.relation and demands_less(old.claim, new.claim)


def is_split(old: Demand, added: Sequence[Demand]) -> bool:
    """Several assertions, each about a part, together name all that the one did."""
    relation = old.claim.relation
    related = (new for new in added if old.claim.subject in new.claim.subject.walk() or old.origin in new.origin.walk())
    parts = [new for new in related if new.claim.relation == relation and _is_about_a_part(old, new)]
    named = [_words(new.claim.subject) | _words(new.claim.expected) for new in parts]
    wanted = _words(old.claim.expected)
    # One that has every word is the same assertion, edited.
    is_edited = relation == "contains" and any(wanted <= words for words in named)
    return len(parts) > 1 and relation in ("==", "contains") and not is_edited and set() < wanted <= set().union(*named)


def _is_about_a_part(old: Demand, new: Demand) -> bool:
    return old.claim.relation == "contains" or new.origin != old.origin


def _words(node: Node) -> set[str]:
    return {word for text in literals_in(node) for word in re.findall(r"\w+", text)}


def now_raises(old: Demand, new: Demand) -> bool:
    """The call whose result was examined is the one that must now raise."""
    if old.expects_error or not new.claim.subject.is_call("raised"):
        return False
    calls = [node for node in old.origin.walk() if node.kind == "call" and node.origin and node.dotted != "len"]
    # In `load(a).get(b)`, either call.
    chain = [call for call in calls if call is calls[0] or call in calls[0].parts[0].walk()]
    return any(call in (new.block or new.origin).walk() for call in chain)
