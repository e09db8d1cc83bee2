"""Credentials made up at run time, so that no file holds one."""

import base64
import random
import re
import string
import warnings
from functools import cache
from re import _parser as parser

ALPHANUMERIC = string.ascii_letters + string.digits
_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + " "


def drawn(length, seed=1, alphabet=ALPHANUMERIC):
    return "".join(random.Random(seed).choices(alphabet, k=length))


def stripe_key(seed=1):
    return "sk_" + "live_" + drawn(48, seed)


def gitlab_token(seed=1):
    return "glp" + "at-" + drawn(20, seed)


def hex_key(seed=3):
    return drawn(32, seed, "0123456789abcdef")


def private_key(seed=1):
    body = base64.encodebytes(random.Random(seed).randbytes(600)).decode()
    fence = "-----{} RSA PRIVATE" + " KEY-----\n"
    return fence.format("BEGIN") + body + fence.format("END")


def matching(pattern, chance):
    """Text for one of Kingfisher's patterns, with each character drawn evenly, as a real key's are."""
    for theirs, ours in (("(?-i:", "(?:"), ("(?i)", ""), ("\\z", "$"), ("[:alnum:]", "a-zA-Z0-9"), ("(?<", "(?P<")):
        pattern = pattern.replace(theirs, ours)
    with warnings.catch_warnings(action="ignore"):
        return _draw(parser.parse(pattern), chance)


def _draw(nodes, chance):
    return "".join(_draw_one(str(kind), value, chance) for kind, value in nodes)


def _draw_one(kind, value, chance):
    if kind == "LITERAL":
        return chr(value)
    if kind == "IN":
        return chance.choice(_alphabet(tuple(value)))
    if kind in ("ANY", "NOT_LITERAL"):
        return chance.choice(ALPHANUMERIC)
    if kind == "BRANCH":
        return _draw(chance.choice(value[1]), chance)
    if kind == "SUBPATTERN":
        return _draw(value[3], chance)
    if kind.endswith("_REPEAT"):
        least, most, nodes = value
        # Optional context is left out, so that it cannot be what gets a key through the screen.
        times = 0 if least == 0 else least + 11 if most == parser.MAXREPEAT else chance.randint(least, most)
        return "".join(_draw(nodes, chance) for _ in range(times))
    return ""


@cache
def _alphabet(members):
    return [one for one in _CHARACTERS if _is_in(one, members)] or "\n"


def _is_in(character, members):
    classes = {"CATEGORY_DIGIT": r"\d", "CATEGORY_WORD": r"\w", "CATEGORY_SPACE": r"\s"}
    tests = {
        "LITERAL": lambda value: ord(character) == value,
        "RANGE": lambda value: value[0] <= ord(character) <= value[1],
        "CATEGORY": lambda value: re.match(classes.get(str(value), r"\S"), character),
        "NEGATE": lambda value: False,
    }
    return any(tests[str(kind)](value) for kind, value in members) != (str(members[0][0]) == "NEGATE")
