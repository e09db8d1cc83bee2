"""Characters that make text read differently to a person and to a program."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_OVERRIDES = "\u202d\u202e"
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_JOINERS = "\u200c\u200d\u034f\u180e"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_TAGS = "\U000e0000-\U000e007f"
_BLANKS = "\u00ad\u200b\u2060-\u2064\u206a-\u206f\ufeff\ufff9-\ufffb\u115f\u1160\u3164\uffa0"
_RUN = re.compile(f"[{_DIRECTION_CONTROLS}{_DIRECTION_MARKS}{_JOINERS}{_SELECTORS}{_TAGS}{_BLANKS}]+")
_TAG = re.compile(f"[{_TAGS}]")
_SELECTOR = re.compile(f"[{_SELECTORS}]")
# The flags of England, Scotland and Wales, and any other region's, are spelt in tags.
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,6}\U000e007f")
_LONGEST_HARMLESS_RUN = 4
# Cyrillic and Greek letters that are drawn like Latin ones.
_TWINS = frozenset(
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0455\u0456\u0458\u04bb\u0501\u051b\u051d\u0410\u0412\u0415\u041a\u041c"
    "\u041d\u041e\u0420\u0421\u0422\u0425\u0405\u0406\u0408\u03bf\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d"
    "\u039f\u03a1\u03a4\u03a5\u03a7\u01c3"
)


@dataclass(frozen=True)
class Hidden:
    kind: str
    """"direction" or "invisible"."""
    characters: str


def hidden_characters(line: str, is_prose: bool) -> Iterator[Hidden]:
    """Leaves out those that a script or an emoji is spelt with."""
    line = _REGIONAL_FLAG.sub("\U0001f3f4", line)
    runs = list(_RUN.finditer(line))
    is_right_to_left = bool(runs) and any(
        unicodedata.bidirectional(letter) in ("R", "AL") and letter.isalpha() for letter in line
    )
    for match in runs:
        run = match[0]
        if _TAG.search(run) or len(_SELECTOR.findall(run)) > 2 or len(run) > _LONGEST_HARMLESS_RUN:
            yield Hidden("invisible", run)
        elif any(character in _DIRECTION_CONTROLS for character in run):
            overrides = any(character in _OVERRIDES for character in run)
            if not is_prose or (overrides and not is_right_to_left):
                yield Hidden("direction", run)
        elif not is_prose and not _is_spelling(match, is_right_to_left):
            yield Hidden("invisible", run)


def _is_spelling(match: re.Match[str], is_right_to_left: bool) -> bool:
    before, after = match.string[match.start() - 1 : match.start()], match.string[match.end() : match.end() + 1]
    follows_script = not before.isascii()

    def is_needed(character: str) -> bool:
        if character in _DIRECTION_MARKS:
            return is_right_to_left
        if _SELECTOR.match(character):
            # A keycap is a digit, a selector and a frame. An emoji that was deleted often leaves its selector behind.
            return follows_script or after == "\u20e3" or (character == "\ufe0f" and not before.isalnum())
        if character == "\u200b":
            # Thai and Khmer part their words with it.
            return follows_script and before.isalpha() and not after.isascii()
        return character in _JOINERS and follows_script

    return all(map(is_needed, match[0]))


def disguised_as(name: str, is_normalised: bool) -> str | None:
    """Why a name is not the one that it looks like. `is_normalised`: the language folds names, as Python does."""
    if name.isascii():
        return None
    folded = unicodedata.normalize("NFKC", name)
    if is_normalised and folded.isascii() and len(folded) > 2:
        return f"is read as `{folded}`, where no search finds it"
    strangers = [character for character in name if not character.isascii()]
    if re.search("[A-Za-z]", name) and all(character in _TWINS for character in strangers):
        return f"looks Latin but holds {named(strangers[0])}"
    return None


def named(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()
