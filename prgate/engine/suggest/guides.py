"""Rules from the prose of CONTRIBUTING.md, AGENTS.md and their kin. The phrases are in policies/suggestions.yml."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from prgate.engine.suggest.records import known, rule, slug, text_of
from prgate.engine.suggest.sentences import rules_in
from prgate.model.change import Tree
from prgate.model.policy import Policy
from prgate.model.trial import Conflict, Origin, Suggestion
from prgate.policy.globs import matches
from prgate.system.data import bundled
from prgate.system.language_data import source_suffixes

_CODE_SPAN = re.compile(r"`([^`]+)`")
_CALL_OR_MEMBER = re.compile(r"\S*[.(!@]\S*")
_MAIN_SUFFIXES = 4
_MOST_SENTENCES = 1000


@dataclass
class Guides:
    rules: list[Suggestion] = field(default_factory=list)
    guidance: list[Suggestion] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)


def read_guides(tree: Tree, policy: Policy) -> Guides:
    guides = Guides()
    our_own = {sentence.quote for sentence in rules_in("", bundled("agent_setup.yml")["lines"])}
    paths = [path for folder in ("", ".github", "docs") for path in tree.children(folder)]
    for path in (path for path in paths if matches(path.lower(), known("guides"))):
        said = (sentence for sentence in rules_in(path, text_of(tree, path)) if sentence.quote not in our_own)
        for sentence in islice(said, _MOST_SENTENCES):
            conflicts = _conflicts(sentence, policy)
            guides.conflicts += conflicts
            if checked := _forbidden_path(sentence, tree) or _forbidden_code(sentence, tree) or _known_rule(sentence):
                guides.rules.append(checked)
            elif not conflicts and not sentence.quote.endswith(":"):
                guides.guidance.append(rule(slug(sentence.quote), sentence, sentence.quote))
    return guides


def _says(phrase: str, sentence: Origin) -> re.Match[str] | None:
    return re.search(phrase, sentence.quote, re.IGNORECASE)


def _conflicts(sentence: Origin, policy: Policy) -> list[Conflict]:
    conflicts: list[Conflict] = []
    for known_conflict in known("conflicts"):
        if _says(known("negation"), sentence) and _says(known_conflict["says"], sentence):
            ids = sorted({enforcement.requirement for enforcement in policy.enforcements(known_conflict["check"])})
            conflicts += (Conflict(sentence, known_conflict["advice"].replace("ID", id)) for id in ids[:1])
    return conflicts


def _known_rule(sentence: Origin) -> Suggestion | None:
    is_negative = bool(_says(known("negation"), sentence))
    for phrase in known("phrases"):
        said = _says(phrase["says"], sentence)
        if not said or phrase.get("negative", False) not in (is_negative, "either"):
            continue
        if "check" not in phrase:
            return Suggestion(phrase["id"], (sentence,))
        check = {option: _filled(value, said) for option, value in phrase["check"].items()}
        return rule(slug(_filled(phrase["id"], said)), sentence, sentence.quote.rstrip(":"), check)
    return None


def _filled(value: Any, said: re.Match[str]) -> Any:
    """With what the phrase's group captured in place of VALUE."""
    if not isinstance(value, str) or "VALUE" not in value:
        return value
    filled = value.replace("VALUE", said["value"])
    return int(filled) if filled.isdigit() else filled


def _forbidden_path(sentence: Origin, tree: Tree) -> Suggestion | None:
    """A maintainer may have to change it, so it goes to the approver. An edit "by hand" cannot be told from another."""
    said = _says(known("forbids_editing"), sentence)
    if not said or _says(known("by_hand"), sentence):
        return None
    named = (span.strip("/") for span in _CODE_SPAN.findall(sentence.quote, said.end()))
    paths = [f"/{path}" for path in named if path and (tree.entry(path) or tree.children(path))]
    if not paths:
        return None
    check = {"check": "paths", "forbid": paths}
    return rule(f"leave-{slug(paths[0])}", sentence, sentence.quote, check, severity="review")


def _forbidden_code(sentence: Origin, tree: Tree) -> Suggestion | None:
    said = _says(known("forbids_using"), sentence)
    spans = _CODE_SPAN.findall(said["code"]) if said else []
    forbidden = [span.removesuffix(")") for span in spans if _CALL_OR_MEMBER.fullmatch(span) and not tree.entry(span)]
    if not forbidden:
        return None
    paths = [*_main_sources(tree), *known("not_released")]
    check = {"check": "content", "paths": paths, "forbid": "|".join(map(_as_whole_word, forbidden))}
    return rule(f"no-{slug(forbidden[0])}", sentence, sentence.quote, check)


def _as_whole_word(text: str) -> str:
    start, end = (r"\b" if edge.isalnum() else "" for edge in (text[0], text[-1]))
    return start + re.escape(text) + end


def _main_sources(tree: Tree) -> list[str]:
    counts = Counter(posixpath.splitext(path)[1] for path in tree.paths if path.endswith(source_suffixes()))
    return [f"*{suffix}" for suffix, _ in counts.most_common(_MAIN_SUFFIXES)] or ["**"]
