"""A policy's regular expressions, which meet text from the change and so run against the clock."""

import re
import time
from typing import TYPE_CHECKING

from prgate.model import limits
from prgate.model.errors import LimitError

if TYPE_CHECKING:
    import regex

_TOKEN = re.compile(r"\\.|\[(?:\\.|[^][\\])*+\]|\{ *0*(?P<least>\d+)[\d ,]*\}|\S", re.DOTALL)
_LONGEST_UNROLLED = 100_000


class Pattern:
    """One allowance of time covers all of an instance's searches."""

    def __init__(self, source: str, *, ignore_case: bool = False) -> None:
        import regex

        self._source = source
        self._compiled = regex.compile(source, regex.MULTILINE | (regex.IGNORECASE if ignore_case else 0))
        self._seconds_left = limits.REGEX_SECONDS

    def search(self, text: str) -> "regex.Match[str] | None":
        start = time.thread_time()
        try:
            if self._seconds_left <= 0:
                raise TimeoutError
            return self._compiled.search(text, timeout=self._seconds_left)
        except TimeoutError:
            raise LimitError(
                f"the pattern `{self._source}` took more than {limits.REGEX_SECONDS:g} s: simplify it in the policy"
            ) from None
        finally:
            self._seconds_left -= time.thread_time() - start


def validate(source: str) -> None:
    """Raises ValueError, which says what is wrong."""
    import regex

    if _unrolled_length(source) > _LONGEST_UNROLLED:
        raise ValueError(f"its counted repeats spell out more than {_LONGEST_UNROLLED:,} characters")
    try:
        regex.compile(source)
    except (regex.error, RecursionError) as error:
        raise ValueError(str(error)) from error


def is_valid(source: str) -> bool:
    try:
        validate(source)
    except ValueError:
        return False
    return True


def _unrolled_length(source: str) -> int:
    """The compiler makes `n` copies of what `{n}` repeats, at some 300 bytes a character."""
    groups, last = [0], 0
    for token in _TOKEN.finditer(source):
        if token["least"]:
            groups[-1] += last * max(int(token["least"][:10]) - 1, 0)
        elif token[0] == "(":
            groups.append(0)
        else:
            last = groups.pop() if token[0] == ")" and len(groups) > 1 else 1
            groups[-1] += last
    return sum(groups)
