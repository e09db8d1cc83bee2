"""The pieces that suggestions are made of."""

import re
from typing import Any

from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.model.trial import Origin, Suggestion
from prgate.system.data import bundled

_WORDS_IN_AN_ID = 6
_NOT_FOR_YAML = re.compile("[\ufffe\uffff]")


def known(key: str) -> Any:
    return bundled("suggestions.yml")[key]


def text_of(tree: Tree, path: str) -> str:
    try:
        return _NOT_FOR_YAML.sub("", tree.text(path) or "")
    except LimitError:
        return ""


def origin_in(tree: Tree, path: str, word: str = "") -> Origin:
    """The first line of a file that holds the word."""
    lines = enumerate(text_of(tree, path).split("\n"), 1)
    number, line = next(((number, line) for number, line in lines if word in line and line.strip()), (1, ""))
    return Origin(f"{path}:{number}", line.strip())


def rule(id: str, origin: Origin, text: str, *checks: dict[str, Any], **fields: Any) -> Suggestion:
    enforcement = {"enforced_by": list(checks)} if checks else {}
    return Suggestion(id, (origin,), {"rule": text, **fields, **enforcement})


def slug(text: str) -> str:
    words = [word for word in re.findall(r"[a-z0-9]+", text.lower().replace("'", "")) if word not in known("filler")]
    return "-".join(words[:_WORDS_IN_AN_ID]) or "rule"
