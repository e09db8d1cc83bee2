"""Whether a package's name imitates a well-known one. The names are in policies/packages.yml."""

import re
import sys
from dataclasses import dataclass
from functools import cache

from prgate.code.manifests.declarations import Ecosystem, Package, normalised
from prgate.system.data import bundled

# Short names are all near one another.
_SHORTEST = 5
_SHORTEST_CERTAIN = 7
_DRAWN_ALIKE = (("rn", "m"), ("vv", "w"), ("1", "l"), ("i", "l"), ("0", "o"))
_AFFIX = re.compile(r"^(?:python3?-|node-)|(?:-python3?|-py|[-.]?js|-node)$")


@dataclass(frozen=True)
class Likeness:
    original: str
    is_certain: bool


@cache
def _listed(kind: str, ecosystem: Ecosystem) -> dict[str, None]:
    return dict.fromkeys(bundled("packages.yml")[kind][ecosystem].split())


def is_well_known(package: Package) -> bool:
    return package.key[1] in _listed("well_known", package.ecosystem)


def likeness(package: Package) -> Likeness | None:
    ecosystem, name = package.key
    if is_well_known(package) or name in _listed("namesakes", ecosystem):
        return None
    if ecosystem == "pypi":
        for module, distribution in bundled("packages.yml")["imports"].items():
            if normalised("pypi", module) == name:
                return Likeness(distribution, is_certain=False)
    originals = [
        known for known in _listed("well_known", ecosystem) if len(known) >= _SHORTEST and not _same_owner(name, known)
    ]
    found = [Likeness(known, is_certain) for known in originals if (is_certain := _compare(name, known)) is not None]
    return max(found, key=lambda like: like.is_certain, default=None)


def is_standard_module(package: Package) -> bool:
    """Agents list these as requirements, and whoever registered the name gets installed."""
    is_standard = package.ecosystem == "pypi" and package.key[1] in sys.stdlib_module_names
    return is_standard and not is_well_known(package)


def _same_owner(name: str, original: str) -> bool:
    """Nobody else can publish under an npm scope, or an account that holds Go modules."""
    return "/" in name and name.rpartition("/")[0] == original.rpartition("/")[0]


def _compare(name: str, original: str) -> bool | None:
    """True for a slip that honest names do not make, False for one that they sometimes do, and None if unlike."""
    is_long = len(original) >= _SHORTEST_CERTAIN
    if _as_drawn(name) == _as_drawn(original):
        return True
    words, original_words = re.split(r"[-_.]", name), re.split(r"[-_.]", original)
    if "".join(words) == "".join(original_words):
        return is_long
    if sorted(words) == sorted(original_words) or (is_long and _AFFIX.sub("", name) == original):
        return False
    return _compare_letters(name, original, is_long) if abs(len(name) - len(original)) <= 1 else None


def _compare_letters(name: str, original: str, is_long: bool) -> bool | None:
    start = _common_start(name, original)
    end = _common_start(name[start:][::-1], original[start:][::-1])
    written, meant = name[start : len(name) - end], original[start : len(original) - end]
    if len(written) == 2 and written == meant[::-1]:
        return True
    if len(written) > 1 or len(meant) > 1:
        return None
    # A prefix, a suffix or a number is how honest forks and relatives are named.
    is_inside = start > 1 and end > 0 and not (written + meant).isdigit()
    is_doubling = bool(written) != bool(meant) and name[start - 1 : start] == written + meant
    if is_doubling or (is_inside and is_long):
        return True
    return False if is_long or is_inside else None


def _common_start(one: str, other: str) -> int:
    differences = (index for index, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours != theirs)
    return next(differences, min(len(one), len(other)))


def _as_drawn(name: str) -> str:
    for imitation, letter in _DRAWN_ALIKE:
        name = name.replace(imitation, letter)
    return name
