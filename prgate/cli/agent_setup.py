"""Connects a coding agent to prgate: the MCP server, the hook, and a few lines of instructions."""

import codecs
import json
import re
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from prgate.model.errors import PrgateError
from prgate.model.wording import listing
from prgate.system.data import bundled
from prgate.system.git.repository import Repository
from prgate.system.settings_files import merged_json, merged_toml, with_block
from prgate.system.text import decode, wide_encoding

AGENTS = ("claude", "codex", "cursor", "copilot", "gemini")

_RUN_TESTS = "--run-tests"
# As version 0.1.0 wrote it.
_BARE_HOOK = re.compile(r'("command"\s*:\s*)"prgate hook"')


def set_up(root: Path, agent: str, runs_tests: bool = False) -> list[str]:
    """Returns lines to print. Writes nothing unless every file can be merged, and nothing twice."""
    if agent not in AGENTS:
        raise PrgateError(f"unknown agent {agent!r}; choose from {', '.join(AGENTS)}")
    recipe = bundled("agent_setup.yml")["agents"][agent]
    edits = {name: partial(_with_settings, name, wanted) for name, wanted in recipe["settings"].items()}
    server_file, server = next(iter(recipe["settings"].items()))
    if runs_tests:
        edits[server_file] = partial(_with_tests_allowed, server_file, server)
    names = recipe["instructions"]
    instructions = next((name for name in names if (root / name).exists()), names[0])
    edits[instructions] = partial(_with_instructions, root, instructions)
    contents = {name: _edited(root, name, edit) for name, edit in edits.items()}
    lines = [*(_save(root / name, name, content) for name, content in contents.items()), *recipe["notes"]]
    if ignored := Repository.at(root).ask(f"--work-tree={root}", "-C", str(root), "check-ignore", "--", *contents):
        lines.append(f"Git ignores {listing(ignored.splitlines())}: colleagues get that only after `git add --force`.")
    if _RUN_TESTS not in decode((root / server_file).read_bytes()):
        lines.append(f"Its server may not run your tests. Pass --agent-runs-tests to start it with {_RUN_TESTS}.")
    return lines


def upgrade_hooks(root: Path) -> list[str]:
    """In every agent's settings, since one agent may read another's. Returns lines to print."""
    names = {name for recipe in bundled("agent_setup.yml")["agents"].values() for name in recipe["settings"]}
    present = (name for name in sorted(names) if (root / name).is_file() and _is_inside(root, name))
    contents = {name: content for name in present if (content := _edited(root, name, _with_guarded_hook))}
    return [
        f"{_save(root / name, name, content)} Its hook now does nothing where prgate is not installed."
        for name, content in contents.items()
    ]


def _with_guarded_hook(text: str) -> str:
    return _BARE_HOOK.sub(lambda bare: bare[1] + json.dumps(bundled("agent_setup.yml")["hook"]), text)


def _with_settings(name: str, wanted: Any, text: str) -> str:
    if name.endswith(".toml"):
        return merged_toml(text, wanted)
    # An entry under our own name is the user's to shape.
    merged = merged_json(text, wanted, lambda hooks: "prgate hook" in json.dumps(hooks), whole="prgate")
    return _with_guarded_hook(merged)


def _with_tests_allowed(name: str, wanted: Any, text: str) -> str:
    text = _with_settings(name, wanted, text)
    if not name.endswith(".toml"):
        return merged_json(text, {"mcpServers": {"prgate": {"args": [_RUN_TESTS]}}}, lambda args: _RUN_TESTS in args)
    arguments, header = tomllib.loads(text)["mcp_servers"]["prgate"].get("args"), "[mcp_servers.prgate]\n"
    if arguments and _RUN_TESTS in arguments:
        return text
    if arguments is not None or header not in text:
        raise ValueError(f"the server's entry is your own, so add {_RUN_TESTS} to its args yourself")
    return text.replace(header, f'{header}args = ["{_RUN_TESTS}"]\n', 1)


def _with_instructions(root: Path, name: str, text: str) -> str:
    shared = root / "AGENTS.md"
    if name == "CLAUDE.md" and not text and shared.is_file():
        # A new CLAUDE.md must not hide the instructions that the project already has.
        text = "@AGENTS.md\n"
    imported = shared.read_text(errors="replace") if "@AGENTS.md" in text and shared.is_file() else ""
    return text if "get_requirements" in text + imported else with_block(text, bundled("agent_setup.yml")["lines"])


def _is_inside(root: Path, name: str) -> bool:
    return (root / name).resolve().is_relative_to(root.resolve())


def _edited(root: Path, name: str, edit: Callable[[str], str]) -> bytes | None:
    """In the file's own encoding and line endings. None where it needs no change."""
    path = root / name
    if not _is_inside(root, name):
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
