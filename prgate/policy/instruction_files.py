"""Warns of always-loaded instruction files that crowd an agent's context, or that it would follow into the past."""

import re
from collections.abc import Callable, Iterator

from prgate.model.change import Tree
from prgate.policy.globs import matches
from prgate.policy.lint import Problem
from prgate.policy.tokens import tokens

_ALWAYS_LOADED = (
    "/{AGENTS,AGENTS.override,CLAUDE,GEMINI}.md",
    "/.claude/CLAUDE.md",
    "/.github/copilot-instructions.md",
    "/{.cursorrules,.windsurfrules}",
)
_CLAUDE_RULES, _CURSOR_RULES = "/.claude/rules/**/*.md", "/.cursor/rules/**/*.mdc"
_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---", re.DOTALL)
# In code, as a link's target, or as an @import.
_NAMED = re.compile(r"`([^`\s]+)`|\]\(([^()\s#]+)[^()]*\)|(?:^|\s)@([\w./-]+\.md)\b")
_PATH = re.compile(r"(?:\./)?([\w.@-]+(?:/[\w.@-]+)*)/?(?::\d+|::[\w:]+)?")


def instruction_problems(tree: Tree, budget: int, is_ignored: Callable[[str], bool]) -> Iterator[Problem]:
    """A path that git ignores, such as a build's output, is not expected to exist."""
    for file in tree.paths:
        if not (text := _always_loaded_text(tree, file)):
            continue
        if (size := tokens(text)) > budget:
            message = f"about {size:,} tokens, over the budget of {budget:,}: move rules into the policy's requirements"
            yield Problem(file, 1, "warning", message)
        for line, path in _named_paths(text):
            if _is_missing(tree, path) and not is_ignored(path):
                yield Problem(file, line, "warning", f"names {path}, which does not exist")


def _always_loaded_text(tree: Tree, path: str) -> str | None:
    if not path.endswith((".md", ".mdc", "rules")) or not matches(
        path, [*_ALWAYS_LOADED, _CLAUDE_RULES, _CURSOR_RULES]
    ):
        return None
    text = tree.text(path) or ""
    front = match[1] if (match := _FRONT_MATTER.match(text)) else ""
    if matches(path, [_CURSOR_RULES]):
        return text if re.search(r"^alwaysApply: *true", front, re.MULTILINE) else None
    return None if re.search(r"^paths:", front, re.MULTILINE) else text


def _named_paths(text: str) -> Iterator[tuple[int, str]]:
    """Not those in fenced blocks, which are mostly made-up examples."""
    is_fenced = False
    for number, line in enumerate(text.split("\n"), 1):
        is_fenced ^= line.lstrip().startswith(("```", "~~~"))
        if is_fenced:
            continue
        for in_code, *linked in _NAMED.findall(line):
            named = in_code or "".join(linked)
            if (path := _PATH.fullmatch(named)) and ("/" in named or not in_code) and ".." not in named:
                yield number, path[1]


def _is_missing(tree: Tree, path: str) -> bool:
    """`origin/main` and `text/html` are no paths: one starts in a real folder, or has a suffix that files here have."""
    first, suffix = path.partition("/")[0], path.rpartition("/")[2].rpartition(".")[2]
    # Instructions often give a path from a package's folder, and nothing is known of what is behind a link.
    if tree.entry(first) or any(f"/{path}/" in f"/{known}/" for known in tree.paths):
        return False
    is_address = "." in first[1:] and "/" in path
    has_usual_suffix = "." in path and any(known.endswith(f".{suffix}") for known in tree.paths)
    return bool(tree.children(first)) or (has_usual_suffix and not is_address)
