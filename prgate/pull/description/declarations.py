"""What the author declares: the owner, the scope and the changes of behaviour."""

import re

from prgate.pull.description.names import ProjectNames
from prgate.pull.description.passages import Passage, without_links, without_spans
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.sections import Description

_LOGIN = r"[A-Za-z0-9][\w-]{0,38}(?:\[bot\])?"
_MENTION = re.compile(rf"(?<![\w@/.])@({_LOGIN}(?:/[\w-]+)?)", re.ASCII)
_PROFILE = re.compile(rf"https://github\.com/({_LOGIN})/?", re.ASCII)
_SEPARATORS = re.compile(r"(?:[\s;]|,(?![^{}]{0,200}\}))+")
_ITALIC_MENTION = re.compile(r"\b_{1,2}(@[A-Za-z0-9-]+)_{1,2}\b")
_CLAUSE_END = re.compile(r"[.;] +|,? but | [-–—] |,? (?=\(|(?:and )?not? |except )")
_JOINING_WORDS = ("and", "only", "-", "*")


def named_owners(description: Description) -> list[str]:
    """Logins in lower case, from the first line of the section that names anyone."""
    for passage in description.section("owner") or ():
        text = _ITALIC_MENTION.sub(r"\1", without_links(passage.text))
        text = prose_pattern("bystanders").split(text, maxsplit=1)[0]
        profiles = (match[1] for match in map(_PROFILE.fullmatch, passage.all_links) if match)
        if logins := _MENTION.findall(text) or list(profiles):
            return [login.lower() for login in logins]
    return []


def bare_owner(description: Description) -> str | None:
    """A lone word under Owner, which may be a login without its @."""
    word = description.text("owner").partition("\n")[0].strip(" *`.")
    return word.lower() if re.fullmatch(_LOGIN, word, re.ASCII) else None


def declared_scope(description: Description, project: ProjectNames) -> list[str]:
    """The globs under Scope. Prose that names no path declares nothing."""
    globs = []
    for passage in description.section("scope") or ():
        if passage.kind == "code":
            globs += [word for word in _words(passage.text) if _could_be_path(word) or project.is_path(word)]
            continue
        for clause in _CLAUSE_END.split(without_links(passage.text)):
            if not prose_pattern("out_of_scope").search(without_spans(clause)):
                globs += _globs_in(clause, project)
    return list(dict.fromkeys(globs))


def _globs_in(clause: str, project: ProjectNames) -> list[str]:
    quoted, bare = _words(" ".join(Passage(clause).spans)), _words(without_spans(clause))
    paths = [word for word in bare if _is_wildcard(word) or word.endswith("/") or project.is_path(word)]
    if paths == bare:
        return [*(word for word in quoted if _could_be_path(word) or project.is_path(word)), *paths]
    # In a sentence, "tests" is a word even where a folder has that name, and `price.total` is no file.
    quoted = [word for word in quoted if re.search(r"\*|\w/", word) or project.is_path(word)]
    return [*quoted, *(path for path in paths if re.search(r"[*/.]", path))]


def _could_be_path(word: str) -> bool:
    return bool(re.search(r"[*/]|\w\.\w", word))


def _words(text: str) -> list[str]:
    words = (word.strip("\"'():").rstrip(".") for word in _SEPARATORS.split(text))
    return [word for word in words if word and word not in _JOINING_WORDS]


def _is_wildcard(word: str) -> bool:
    return "*" in word and not re.fullmatch(r"\*+\w+\**|\w+\*\*", word)
