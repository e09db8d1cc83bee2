"""Which files an agent loads. The patterns are in policies/agent_config.yml."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from prgate.model.change import Tree
from prgate.policy.globs import matches
from prgate.system.data import bundled

_AGENT_FOLDERS = (".claude", ".cursor", ".codex", ".gemini", ".agents")


@lru_cache(maxsize=65536)
def kind_of(path: str) -> str | None:
    """ "skill", "settings", "hook" or "instructions"."""
    lowered = path.lower()
    if not re.search(bundled("agent_config.yml")["sign"], lowered):
        return None
    # A link in a folder's place brings in everything behind it.
    if lowered.rpartition("/")[2] in _AGENT_FOLDERS or lowered.endswith((".claude/skills", ".claude/commands")):
        return "settings"
    # A manual's page about agents is not addressed to them, and is not named in capitals.
    if matches(lowered, ["{doc,docs}/"]) and path.endswith(
        ("/agents.md", "/agent.md", "/gemini.md", "/claude.md", "/qwen.md")
    ):
        return None
    return next((kind for kind, globs in bundled("agent_config.yml")["files"].items() if matches(lowered, globs)), None)


def skill_file(path: str, tree: Tree) -> str | None:
    """The SKILL.md of the skill that a file belongs to. One at the root does not claim the whole repository."""
    if path.lower() == "skill.md":
        return path
    folders = (str(folder) for folder in PurePosixPath(path).parents[:-1])
    return next((found for folder in folders if tree.entry(found := f"{folder}/SKILL.md")), None)
