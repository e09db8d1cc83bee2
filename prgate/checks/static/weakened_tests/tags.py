"""Tests that gain a mark, category or tag which the runner's settings leave out."""

import contextlib
import re
from collections.abc import Iterator
from functools import cache, partial

from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.selection_settings import Selector, selectors_in
from prgate.checks.static.weakened_tests.skip_conditions import is_turned_on
from prgate.code.errors import UnreadableError
from prgate.code.files import language_of
from prgate.code.tree import literals_in, words_in
from prgate.testing.files import is_setup_file
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite

_ALWAYS_EXCLUDING = re.compile(r"(?i)exclud")


def tagged_out(pairing: Pairing) -> Iterator[Loss]:
    why_left_out = cache(partial(_why_left_out, pairing.head))
    for old, new in pairing.kept:
        if not (old.is_test and new.is_test) or new.tags <= old.tags:
            continue
        left_out = list(filter(why_left_out, sorted(new.tags - old.tags)))
        if left_out and not any(map(why_left_out, old.tags)):
            for tag in left_out:
                now = f"marked {tag}, and left out by {why_left_out(tag)}"
                yield Loss("skipped", new.path, new.written.line, new.name, "runs", now)


def _why_left_out(suite: Suite, tag: str) -> str | None:
    """None also if some other run asks for the tag."""
    holders = [path for path in suite.tree.grep([tag]) if is_setup_file(path) or not _is_code(path)]
    selectors: list[Selector] = []
    for path in holders:
        with contextlib.suppress(UnreadableError):
            selectors += (found for found in selectors_in(suite, path) if tag in re.findall(r"[\w-]+", found.value))
    if selectors and all(_excludes(selector, tag) for selector in selectors):
        return f"{selectors[0].option} {selectors[0].value} in {selectors[0].path}"
    return next((path for path in holders if is_setup_file(path) and _hook_skips(suite, path, tag)), None)


def _is_code(path: str) -> bool:
    return language_of(path) not in (None, "shell") and ".gradle" not in path


def _excludes(selector: Selector, tag: str) -> bool:
    negated = rf"(\bnot +(\([^()]*)?|[~!]=?){re.escape(tag)}\b"
    return bool(_ALWAYS_EXCLUDING.search(selector.option) or re.search(negated, selector.value))


def _hook_skips(suite: Suite, path: str, tag: str) -> bool:
    """As in pytest's recipe for `--runslow`, where no script gives that option."""
    hooks = (hook for file in suite.readable([path]) for hook in file.functions if hook.name.startswith("pytest_"))
    for hook in hooks:
        texts = literals_in(hook.body)
        if tag in texts and "skip" in words_in(hook.body):
            options = [text for text in texts if text.startswith("--")]
            return bool(options) and not any(is_turned_on(suite.tree, option) for option in options)
    return False
