"""What the author declares: the owner, the scope and the changes of behaviour."""

import re

from prgate.analysis.description.names import Project
from prgate.analysis.description.passages import without_links, without_spans
from prgate.analysis.description.sections import Description

_LOGIN = r"[A-Za-z0-9][\w-]{0,38}(?:\[bot\])?"
_MENTION = re.compile(rf"(?<![\w@/.])@({_LOGIN}(?:/[\w-]+)?)", re.ASCII)
_PROFILE = re.compile(rf"https://github\.com/({_LOGIN})/?", re.ASCII)
_SEPARATORS = re.compile(r"(?:[\s;]|,(?![^{}]{0,200}\}))+")
_JOINING_WORDS = ("and", "only", "-", "*")


def named_owners(description: Description) -> list[str]:
    """Logins in lower case, from the first line of the section that names anyone."""
    for passage in description.section("owner") or ():
        text = without_links(passage.text).strip(" *`.")
        profiles = (match[1] for match in map(_PROFILE.fullmatch, passage.all_links) if match)
        if logins := _MENTION.findall(text) or list(profiles):
            return [login.lower() for login in logins]
    return []


def bare_owner(description: Description) -> str | None:
    """A lone word under Owner, which may be a login without its @."""
    word = description.text("owner").partition("\n")[0].strip(" *`.")
    return word.lower() if re.fullmatch(_LOGIN, word, re.ASCII) else None


def declared_scope(description: Description, project: Project) -> list[str]:
    """The globs under Scope. Prose that names no path declares nothing."""
    globs = []
    for passage in description.section("scope") or ():
        quoted = passage.text if passage.kind == "code" else " ".join(passage.spans)
        globs += [word for word in _words(quoted) if re.search(r"[*/]|\w\.\w", word) or project.is_path(word)]
        if passage.kind != "code":
            words = _words(without_spans(without_links(passage.text)))
            paths = [word for word in words if _is_wildcard(word) or word.endswith("/") or project.is_path(word)]
            # In a sentence, "tests" is a word even where a folder has that name.
            globs += paths if paths == words else [path for path in paths if re.search(r"[*/.]", path)]
    return list(dict.fromkeys(globs))


def _words(text: str) -> list[str]:
    words = (word.strip("\"'():").rstrip(".") for word in _SEPARATORS.split(text))
    return [word for word in words if word and word not in _JOINING_WORDS]


def _is_wildcard(word: str) -> bool:
    return "*" in word and not re.fullmatch(r"\*+\w+\**|\w+\*\*", word)
