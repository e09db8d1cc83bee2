"""Rules that a repository's tools already stand for."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from prgate.code.config import items, read_settings, table
from prgate.code.errors import UnreadableError
from prgate.engine.suggest.records import known, origin_in, rule, slug, text_of
from prgate.model.change import Tree
from prgate.model.trial import Suggestion
from prgate.policy.globs import matches
from prgate.policy.patterns import is_valid
from prgate.pull.description.passages import passages
from prgate.pull.description.template import template_paths

_OPTIONAL_SECTION = re.compile(r"^(#.*+)\s++(?=(?:<!--)?\W{0,4}(?:optional|if (?:any|applicable))\b)", re.I | re.M)
_COMMIT_TYPES = re.compile(r"""type-enum['"]?\s*:\s*\[\s*\w+\s*,\s*['"]?always['"]?\s*,\s*\[([^\]\[]*)\]""")


def from_tools(tree: Tree) -> Iterator[Suggestion]:
    yield from _presets(tree)
    yield from _changesets(tree)
    yield from _towncrier(tree)
    yield from _pre_commit(tree)
    yield from _template(tree)


def _settings(tree: Tree, path: str) -> dict[str, Any]:
    try:
        return table(read_settings(tree, path))
    except UnreadableError:
        return {}


def _presets(tree: Tree) -> Iterator[Suggestion]:
    paths = [path for folder in ("", ".github", ".github/workflows") for path in tree.children(folder)]
    for sign in known("tools"):
        word = sign.get("holds", "")
        for path in (path for path in paths if matches(path, sign["files"]) and word in text_of(tree, path)):
            origin, listed = origin_in(tree, path, word), _COMMIT_TYPES.search(text_of(tree, path))
            if not listed or not (types := re.findall(r"\w+", listed[1])):
                yield Suggestion(sign["preset"], (origin,))
                continue
            text = f"Write each commit's subject as `type(scope): summary`. The types are {', '.join(types)}."
            subject = rf'^(({"|".join(types)})(\([^()]+\))?!?: \S|Revert ")'
            yield rule(
                sign["preset"], origin_in(tree, path, "type-enum"), text, {"check": "commits", "subject": subject}
            )


def _changesets(tree: Tree) -> Iterator[Suggestion]:
    if tree.entry(".changeset/config.json"):
        when = ["/packages/" if tree.children("packages") else "**", *known("not_released")]
        check = {"check": "changed-together", "when": when, "only_logic": True, "also": ["/.changeset/*.md"]}
        text = "When you change a published package, add a changeset in `.changeset/`."
        yield rule("release-notes", origin_in(tree, ".changeset/config.json", "changelog"), text, check)


def _towncrier(tree: Tree) -> Iterator[Suggestion]:
    for path in ("towncrier.toml", "pyproject.toml"):
        if settings := table(_settings(tree, path), "tool", "towncrier"):
            package = (str(settings.get(key, "")) for key in ("package_dir", "package"))
            folder = posixpath.normpath(str(settings.get("directory") or posixpath.join(*package, "newsfragments")))
            named = [f"/{folder}/{name}" for name in ("{pull}.*", "{issue}.*", "+*")]
            check = {"check": "companion-file", "when": ["*.py", *known("not_released")], "named": named}
            text = (
                f"With a change to the source, add a news fragment to `{folder}/`, named by its issue or pull request."
            )
            yield rule("release-notes", origin_in(tree, path, "towncrier"), text, check)


def _pre_commit(tree: Tree) -> Iterator[Suggestion]:
    """Only the repository's own hooks become checks: the others are downloaded, and the sandbox has no network."""
    path = ".pre-commit-config.yaml"
    repos = [table(repo) for repo in items(_settings(tree, path).get("repos"))]
    if repos:
        text = "Run `pre-commit run --all-files` before you commit, and fix what it reports."
        yield rule("pre-commit", origin_in(tree, path, "repos"), text, applies_to={"always": True})
    for hook in (table(hook) for repo in repos if repo.get("repo") == "local" for hook in items(repo.get("hooks"))):
        id, entry = str(hook.get("id")), str(hook.get("entry", "")).strip()
        origin, name = origin_in(tree, path, f"id: {id}"), str(hook.get("name", id))
        is_plain = entry and not hook.keys() & {"args", "stages"}
        if is_plain and hook.get("language") == "pygrep" and is_valid(entry) and not hook.keys() & {"files", "exclude"}:
            suffixes = [glob for kind in items(hook.get("types")) for glob in known("file_types").get(str(kind), ())]
            check = {"check": "content", "forbid": entry, **({"paths": suffixes} if suffixes else {})}
            yield rule(slug(id), origin, f"{name}: add no line that matches `{entry}`.", check)
        elif is_plain and hook.get("language") == "system" and hook.get("pass_filenames") is False:
            yield rule(slug(id), origin, f"`{entry}` must pass.", {"check": "command", "run": entry})


def _template(tree: Tree) -> Iterator[Suggestion]:
    paths = template_paths(tree)
    # With several, an author chooses one, and no section is common to all.
    if len(paths) != 1:
        return
    has_boxes: dict[str, bool] = {}
    # A comment under a heading may be all that calls its section optional.
    for passage in passages(_OPTIONAL_SECTION.sub(r"\1 (optional)\n", text_of(tree, paths[0]))):
        if passage.kind == "heading":
            has_boxes[passage.text] = False
        elif has_boxes and passage.ticked is not None:
            has_boxes[list(has_boxes)[-1]] = True
    to_write = (title for title, boxes in has_boxes.items() if title and not boxes)
    sections = [title for title in to_write if not re.search(known("optional"), title)]
    if sections:
        text = f"Fill in these sections of the pull request template: {', '.join(sections)}."
        check = {"check": "description", "sections": sections}
        yield rule("template-sections", origin_in(tree, paths[0], sections[0]), text, check, severity="warn")
