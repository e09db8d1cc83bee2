"""Connects a coding agent to prgate: the MCP server, the hook, and a few lines of instructions."""

import codecs
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from prgate.model.errors import PrgateError
from prgate.system.data import bundled
from prgate.system.settings_files import merged_json, merged_toml, with_block
from prgate.system.text import wide_encoding

AGENTS = ("claude", "codex", "cursor", "copilot", "gemini")


def set_up(root: Path, agent: str) -> list[str]:
    """Returns lines to print. Writes nothing unless every file can be merged, and nothing twice."""
    if agent not in AGENTS:
        raise PrgateError(f"unknown agent {agent!r}; choose from {', '.join(AGENTS)}")
    recipe = bundled("agent_setup.yml")["agents"][agent]
    edits = {name: partial(_with_settings, name, wanted) for name, wanted in recipe["settings"].items()}
    names = recipe["instructions"]
    instructions = next((name for name in names if (root / name).exists()), names[0])
    edits[instructions] = partial(_with_instructions, root, instructions)
    contents = {name: _edited(root, name, edit) for name, edit in edits.items()}
    return [*(_save(root / name, name, content) for name, content in contents.items()), recipe["note"]]


def _with_settings(name: str, wanted: Any, text: str) -> str:
    if name.endswith(".toml"):
        return merged_toml(text, wanted)
    return merged_json(text, wanted, lambda hooks: "prgate hook" in json.dumps(hooks))


def _with_instructions(root: Path, name: str, text: str) -> str:
    shared = root / "AGENTS.md"
    if name == "CLAUDE.md" and not text and shared.is_file():
        # A new CLAUDE.md must not hide the instructions that the project already has.
        text = "@AGENTS.md\n"
    imported = shared.read_text(errors="replace") if "@AGENTS.md" in text and shared.is_file() else ""
    return text if "get_requirements" in text + imported else with_block(text, bundled("agent_setup.yml")["lines"])


def _edited(root: Path, name: str, edit: Callable[[str], str]) -> bytes | None:
    """In the file's own encoding and line endings. None where it needs no change."""
    path = root / name
    if not path.resolve().is_relative_to(root.resolve()):
        raise PrgateError(f"{name} is a link to somewhere outside the repository; nothing was changed")
    try:
        raw = path.read_bytes() if path.exists() else b""
        encoding = wide_encoding(raw) or ("utf-8-sig" if raw.startswith(codecs.BOM_UTF8) else "utf-8")
        text = raw.decode(encoding, errors="surrogateescape")
        line_end = "\r\n" if 0 < text.count("\r\n") == text.count("\n") else "\n"
        edited = edit(text.replace(line_end, "\n")).replace("\n", line_end)
    except OSError as error:
        raise PrgateError(f"cannot read {name}: {error.strerror}; nothing was changed") from error
    except (ValueError, RecursionError) as error:
        raise PrgateError(f"cannot add to {name}: {error}; nothing was changed") from error
    return None if edited == text else edited.encode(encoding, errors="surrogateescape")


def _save(path: Path, name: str, content: bytes | None) -> str:
    if content is None:
        return f"Kept {name}: it already has prgate."
    verb = "Updated" if path.exists() else "Wrote"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise PrgateError(f"cannot write {name}: {error.strerror}") from error
    return f"{verb} {name}."
