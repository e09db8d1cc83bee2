"""CODEOWNERS, as GitHub reads it."""

import re
from dataclasses import dataclass
from functools import cached_property

from prgate.model import limits
from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.policy import globs
from prgate.system.text import in_units

CODEOWNERS_PATHS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")

_FIELD = re.compile(r"(?:\\.|\S)+")
_OWNER = re.compile(r"@[\w-]+(?:\[bot\]|/[\w.-]+)?|[^@\s]+@[^@\s]+")


@dataclass(frozen=True)
class CodeOwners:
    rules: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] = ()
    """Each pattern's parts, with its owners in lower case."""

    def of(self, path: str) -> tuple[str, ...]:
        names = path.split("/")
        places = sorted({place for name in ("", *names) for place in self._by_name.get(name, ())}, reverse=True)
        return next((self.rules[place][1] for place in places if globs.fits(names, self.rules[place][0])), ())

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        """The rules' places, by a name that a path must hold to fit. A large file has too many to try them all."""
        found: dict[str, list[int]] = {}
        for place, (parts, _) in enumerate(self.rules):
            name = next((part for part in reversed(parts) if not re.search(r"[*?[]", part)), "")
            found.setdefault(name, []).append(place)
        return found


def parse_code_owners(text: str) -> CodeOwners:
    rules = []
    for line in text.split("\n"):
        pattern, *owners = _FIELD.findall(re.sub(r"(^|\s)#.*", "", line)) or [""]
        # GitHub skips a line that it cannot read, and has no negation.
        if pattern and not pattern.startswith("!") and all(map(_OWNER.fullmatch, owners)):
            # Brackets are plain characters here, and `docs/*` stops at one level.
            parts = globs.split(pattern.replace("\\ ", " ").replace("[", "[[]"))
            rules.append((parts[:-1] if pattern.endswith("/*") else parts, tuple(map(str.lower, owners))))
    return CodeOwners(tuple(rules))


def code_owners(tree: Tree) -> CodeOwners:
    for path in CODEOWNERS_PATHS:
        if (text := tree.text(path)) is not None:
            if len(text) > limits.CODEOWNERS_BYTES:
                raise LimitError(f"{path} is larger than GitHub's limit of {in_units(limits.CODEOWNERS_BYTES)}")
            return parse_code_owners(text)
    return CodeOwners()
