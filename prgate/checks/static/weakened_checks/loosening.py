"""Whether one value of a setting is weaker than another."""

import re
from dataclasses import dataclass

from prgate.checks.static.weakened_checks.settings import Key, Settings
from prgate.model.finding import Severity
from prgate.system.data import bundled

Words = tuple[str, ...] | None

_TRUE = ("true", "1", "yes", "on")


@dataclass(frozen=True)
class Loosening:
    how: str
    """Ends the sentence "SETTING ..."."""
    severity: Severity = Severity.REVIEW
    items: tuple[str, ...] = ()


def loosening(key: Key, was: Words, now: Words, before: Settings, after: Settings) -> Loosening | None:
    """`before` and `after` are all the settings of the folder."""
    if was == now or (key.kind in ("ignores", "level") and _is_housekeeping(key.scope)):
        return None
    if key.kind in ("floor", "ceiling"):
        return _limit(key, was, now)
    if key.kind == "strict":
        return _strictness(key, was, now, before, after)
    if key.kind == "lax":
        return Loosening("is turned on") if _is_on(now) and not _is_on(was) else None
    if key.kind == "always":
        values = bundled("safeguards.yml")["tools"][key.tool]["always"][key.name].split()
        return Loosening(f"is set to {now[0]}") if now and now[0] in values else None
    if key.kind == "level":
        return _level(key, was, now)
    return _list(key, was or (), now or (), before, after)


def _is_housekeeping(path: str) -> bool:
    return bool(re.search(bundled("safeguards.yml")["harmless_exclusions"], path, re.VERBOSE | re.IGNORECASE))


def _is_on(words: Words) -> bool:
    return bool(words and words[0] in _TRUE)


def _number(words: Words) -> float | None:
    match = re.fullmatch(r"(-?\d+(?:\.\d+)?)%?", words[0]) if words else None
    return float(match[1]) if match else None


def _limit(key: Key, was: Words, now: Words) -> Loosening | None:
    old, new = _number(was), _number(now)
    if old is None:
        return None
    if not now:
        # A floor of zero demands nothing, and Codecov's threshold is an allowance.
        is_harmless = not old if key.kind == "floor" else key.tool == "codecov"
        return None if is_harmless else Loosening("is deleted")
    if new is not None and (new < old if key.kind == "floor" else new > old):
        return Loosening(f"is {'lowered' if new < old else 'raised'} from {old:g} to {new:g}")
    return None


def _strictness(key: Key, was: Words, now: Words, before: Settings, after: Settings) -> Loosening | None:
    def is_implied(settings: Settings) -> bool:
        broader = {Key(key.tool, "", name, "strict") for name in (key.name, "strict")} - {key}
        defaults = bundled("safeguards.yml")["tools"][key.tool].get("on_by_default", ())
        return key.name in defaults or any(_is_on(settings.get(other)) for other in broader)

    had = _is_on(was) if was else is_implied(before)
    has = _is_on(now) if now else is_implied(after)
    if not had or has:
        return None
    is_for_tests = re.search(r"\btests?\b", key.scope)
    return Loosening("is turned off" if now else "is deleted", Severity.WARN if is_for_tests else Severity.REVIEW)


def _rank(words: Words) -> int | None:
    levels = bundled("safeguards.yml")["levels"]
    return next((rank for rank, names in enumerate(levels) if words and words[0] in names), None)


def _level(key: Key, was: Words, now: Words) -> Loosening | None:
    old, new = _rank(was), _rank(now)
    if was and now and old is not None and new is not None and new < old:
        return Loosening(f"drops from {was[0]} to {now[0]}")
    if not was and new == 0:
        return Loosening("is turned off", Severity.WARN if key.scope else Severity.REVIEW)
    if not now and old == 3:
        # A shared preset may still set the rule.
        return Loosening("is deleted", Severity.REVIEW if key.name == "typecheckingmode" else Severity.WARN)
    return None


def _list(key: Key, was: tuple[str, ...], now: tuple[str, ...], before: Settings, after: Settings) -> Loosening | None:
    if key.kind == "selects":
        kept = (
            *now,
            *_selected(after, key.tool),
            *bundled("safeguards.yml")["tools"][key.tool].get("on_by_default", ()),
        )
        lost = tuple(item for item in was if not any(_covers(other, item) for other in kept))
        return Loosening("loses", items=lost) if lost else None
    gained = tuple(item for item in now if not any(_covers(other, item) for other in was))
    if key.kind == "excludes":
        gained = tuple(item for item in gained if not _is_housekeeping(item))
    # Exceptions to rules that the same change turns on take nothing away.
    fresh = _selected(after, key.tool) - _selected(before, key.tool)
    gained = tuple(item for item in gained if not any(_covers(rule, item) for rule in fresh))
    if not gained:
        return None
    is_narrow = key.kind == "ignores" and (key.scope or "per_file" in key.name)
    return Loosening("gains", Severity.WARN if is_narrow else Severity.REVIEW, gained)


def _selected(settings: Settings, tool: str) -> set[str]:
    return {item for key, items in settings.items() if (key.tool, key.kind) == (tool, "selects") for item in items}


def _covers(broad: str, narrow: str) -> bool:
    """A linter's `E` covers `E501`, but not `ERA`."""
    is_code = re.fullmatch(r"[A-Z]+\d*", broad) and re.fullmatch(re.escape(broad) + r"\d+", narrow)
    return broad in (narrow, "ALL") or bool(is_code) or (broad == "PL" and narrow.startswith("PL"))
