"""A policy's regular expressions, which meet text from the change and so run against the clock."""

import time
from typing import TYPE_CHECKING

from prgate.model import limits
from prgate.model.errors import LimitError

if TYPE_CHECKING:
    import regex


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


def is_valid(source: str) -> bool:
    import regex

    try:
        regex.compile(source)
    except (regex.error, RecursionError):
        return False
    return True
