"""Small pieces of the sentences that users read."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], joint: str = "and", most: int = 5) -> str:
    """ "a, b and c", or "a, b and 7 more"."""
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else "".join(names)


def code(text: str, most: int = 200) -> str:
    """Marks text as code within a message."""
    return "`" + shortened(" ".join(text.replace("`", "'").split("\n")), most) + "`"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def at(login: str) -> str:
    return "@" + login
