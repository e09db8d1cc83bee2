"""The words and names in policies/leftovers.yml."""

import re
from functools import cache

from prgate.system.data import bundled


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(bundled("leftovers.yml")[name], re.IGNORECASE | re.VERBOSE)


@cache
def names(kind: str) -> tuple[str, ...]:
    return tuple(bundled("leftovers.yml")[kind])


@cache
def elision_pattern(template: str) -> re.Pattern[str]:
    """The template names the parts under `elision` between angle brackets."""
    parts = bundled("leftovers.yml")["elision"]
    return re.compile(re.sub(r"<(\w+)>", lambda part: parts[part[1]], template), re.IGNORECASE | re.VERBOSE)
