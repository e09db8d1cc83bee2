"""Compares the settings in effect before and after a change."""

from collections.abc import Iterator

from prgate.checks.static.weakened_checks.loosening import loosening
from prgate.checks.static.weakened_checks.settings import Key, Settings
from prgate.checks.static.weakened_checks.sides import CheckSetup
from prgate.checks.static.weakened_checks.weakening import Weakening
from prgate.model.change import FileChange
from prgate.model.finding import Comparison
from prgate.model.wording import code, listing
from prgate.system.data import bundled


def weakened_settings(file: FileChange, base: CheckSetup, head: CheckSetup) -> Iterator[Weakening]:
    folder = (head if file.new else base).project_of(file.path)
    old, new = base.settings(file.paths[0]), head.settings(file.path)
    has_same_tools = base.sections.get(file.paths[0], {}).keys() == head.sections.get(file.path, {}).keys()
    is_new_or_gone = folder and not (base.tree.children(folder) and head.tree.children(folder))
    if (old == new and has_same_tools and file.status != "renamed") or is_new_or_gone:
        return
    base.read_neighbours(folder)
    head.read_neighbours(folder)
    before, after = base.pooled(folder) | old, head.pooled(folder) | new
    hidden = _newly_hidden(file.path, folder, base, head)
    for key in dict.fromkeys([*old, *new, *hidden]):
        # A setting that moves to another file is reported there, if at all.
        has_moved = key not in new and key in after and after[key] != before.get(key) and _is_newly_set(key, base, head)
        found = loosening(key, before.get(key), after.get(key), before, after)
        if not found or has_moved or _is_adopted_or_replaced(key, base.tools_in(folder), head.tools_in(folder)):
            continue
        name, scope = key.spelling
        label = f"{key.tool} {name}" + (f" for {scope}" if scope else "")
        setting = f"{key.tool}'s {code(name)}" + (f" for {code(scope)}" if scope else "")
        sentence = f"{setting} {found.how} {listing(map(code, found.items))}".strip()
        if key in hidden and key not in new:
            sentence = f"{setting} in {code(hidden[key])} no longer applies, since this file is read instead"
        was, now = (", ".join(side.get(key, ())) or "not set" for side in (before, after))
        clue = found.items[0] if found.items else name.rpartition(".")[2]
        yield Weakening("setting", sentence, found.severity, Comparison(label, was, now), clue)


def _newly_hidden(path: str, folder: str, base: CheckSetup, head: CheckSetup) -> dict[Key, str]:
    """The settings that a tool stops reading because it finds this file first, each with the file that holds it."""
    hidden: dict[Key, str] = {}
    for other, sections in head.sections.items():
        for tool, section in sections.items():
            was: Settings = base.sections.get(other, {}).get(tool, {})
            is_hidden = head.applies(other, folder) and head.hider(other, tool, folder) == path
            if is_hidden and not base.hider(other, tool, folder):
                hidden |= {key: other for key in section if key in was}
    return hidden


def _is_newly_set(key: Key, base: CheckSetup, head: CheckSetup) -> bool:
    return any(key in head.settings(path) and key not in base.settings(path) for path in head.sections)


def _is_adopted_or_replaced(key: Key, had: set[str], has: set[str]) -> bool:
    """A tool's first settings weaken nothing, nor do the last of one that gives way to another."""
    tools = bundled("safeguards.yml")["tools"]
    if key.kind == "floor" or key.name in ("rewrites_snapshots", "never_fails"):
        return False
    rivals = (name for name in has if name in tools and tools[name]["purpose"] == tools[key.tool]["purpose"])
    return key.tool not in had or (key.tool not in has and any(rivals))
