"""Says what a change to an agent's settings or instructions hands over. Each grant completes "It ..."."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from prgate.code.config import read_document, table
from prgate.code.errors import UnreadableError
from prgate.code.files import language_of
from prgate.model.wording import code, listing
from prgate.policy.globs import matches
from prgate.system.data import bundled
from prgate.system.settings_files import parse_json

Key = tuple[str, ...]

_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---", re.DOTALL)
_TOOLS = re.compile(r"^(?:allowed-tools|tools):(.*(?:\n[ \t]*-.*)*)", re.MULTILINE)
_HIDDEN_COMMENT = re.compile(r"<!--((?:(?!-->|<!--).){40,}+)-->", re.DOTALL)
_NEGATION = re.compile(r"(?i)\b(?:never|not|don.t|avoid|no)\b[^.\n]{0,40}$")
_RUNNERS = ("npx", "bunx", "uvx", "pnpm", "pipx")
_PINNED = re.compile(r"(?:@|==)v?\d|[@#][0-9a-f]{40}")
_SOURCE = re.compile(r"(?im)^ *+[\w-]{0,30}(?:source|origin|upstream|repo|repository|commit|ref|sha): *(.+)$")


def parse_settings(path: str, text: str) -> Any:
    """JSON, with the comments that editors allow, or TOML. None for anything else."""
    try:
        # A key that is there twice may hide a grant, so this JSON is read strictly.
        settings = read_document(path, text) if path.lower().endswith(".toml") else parse_json(text)
    except (UnreadableError, ValueError, RecursionError):
        return None
    if is_for_editor(path) and isinstance(settings, dict):
        starts = tuple(bundled("agent_config.yml")["editors"]["keys"])
        return {key: value for key, value in settings.items() if key.startswith(starts)}
    return settings


def is_for_editor(path: str) -> bool:
    return path.endswith("settings.json") and matches(path, bundled("agent_config.yml")["editors"]["files"])


def in_settings(before: Any, after: Any) -> list[str]:
    listed = bundled("agent_config.yml")
    old_servers, new_servers = dict(_servers(before)), dict(_servers(after))
    old, new = dict.fromkeys(_leaves(before)), dict.fromkeys(_leaves(after))
    gained = [(key, value) for key, value in new if (key, value) not in old]
    lost = [(key, value) for key, value in old if (key, value) not in new]
    grants = [
        f"{'changes' if name in old_servers else 'adds'} the MCP server {code(name)}, {_reach(server)}"
        for name, server in new_servers.items()
        if old_servers.get(name) != server
    ]
    outside_servers = [(key, value) for key, value in gained if not set(key[:2]) & set(listed["servers"])]
    if allowed := [code(value, 60) for key, value in gained if key[-1] in listed["permissions"]]:
        grants.append(f"allows {listing(sorted(allowed, key=_narrowness))} without asking")
    if lifted := [code(value, 60) for key, value in lost if key[-1] in listed["restrictions"]]:
        grants.append(f"lifts the restriction on {listing(lifted)}")
    grants += (
        f"runs {code(value, 120)} {_occasion(key)}" for key, value in outside_servers if key[-1] in listed["commands"]
    )
    if dropped := [code(value, 60) for key, value in lost if key[0] == "hooks" and key[-1] in listed["commands"]]:
        grants.append(f"no longer runs {listing(dropped)}")
    told = {*listed["permissions"], *listed["restrictions"], *listed["commands"], "$schema"}
    others = [(key, value) for key, value in outside_servers if key[-1] not in told and key[0] != "hooks"]
    if others:
        # The value of a variable may be a credential.
        shown = (code(".".join(key)) + ("" if "env" in key else f" to {code(value, 40)}") for key, value in others)
        grants.append(f"sets {listing(shown)}")
    commands = [value for _, value in gained] + [
        _command(server) for name, server in new_servers.items() if old_servers.get(name) != server
    ]
    return [*(power for power in powers("\n".join(commands), quoted=False) if "newest" not in power), *grants]


def _occasion(key: Key) -> str:
    return f"on {key[1]}" if key[0] == "hooks" and len(key) > 2 else f"as {code(key[0])}"


def _narrowness(permission: str) -> bool:
    """So that `Bash(*)` is never the one that a long list leaves out."""
    return not re.fullmatch(
        r"`(?:\w+|\*|\w+\((?:\*+|(?:sudo|bash|sh|curl|rm|python3?|node|git push)\W.*)\))`", permission
    )


def _leaves(value: Any, key: Key = ()) -> Iterator[tuple[Key, str]]:
    """Places in lists are left out of the key, so that reordering changes nothing."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _leaves(item, (*key, name))
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, key)
    elif key:
        yield key, value if isinstance(value, str) else json.dumps(value, default=str)


def _servers(settings: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    for key in bundled("agent_config.yml")["servers"]:
        if servers := table(settings, key):
            yield from _servers(servers)
            yield from (
                (name, server) for name, server in servers.items() if isinstance(server, dict) and name != "servers"
            )


def _command(server: dict[str, Any]) -> str:
    return " ".join(value for _, value in _leaves({"command": [server.get("command", []), server.get("args", [])]}))


def _reach(server: dict[str, Any]) -> str:
    if not (command := _command(server)):
        address = next((server[key] for key in ("url", "httpUrl", "serverUrl") if key in server), None)
        return f"at {code(str(address), 120)}" if address else "with no command"
    is_unpinned = command.startswith(_RUNNERS) and not _PINNED.search(command)
    given = [name for key in ("env", "headers") if isinstance(server.get(key), dict) for name in server[key]]
    giving = f", given {listing(map(code, given))}" if given else ""
    return f"which runs {code(command, 120)}{' at whatever version is newest' if is_unpinned else ''}{giving}"


@cache
def _powers() -> dict[str, re.Pattern[str]]:
    return {power: re.compile(pattern, re.I | re.M) for power, pattern in bundled("agent_config.yml")["powers"].items()}


def powers(text: str, before: str = "", quoted: bool = True) -> Iterator[str]:
    """What the text does or tells an agent to do. "Never run ..." grants nothing."""
    for power, pattern in _powers().items():
        for match in pattern.finditer(text):
            if match[0].strip() not in before and not _NEGATION.search(text, max(0, match.start() - 60), match.start()):
                yield f"{power} ({code(match[0].strip(), 100)})" if quoted else power
                break


def in_text(before: str, after: str) -> list[str]:
    grants = list(powers(after, before))
    if tools := [code(tool, 60) for tool in _tools(after) if tool not in _tools(before)]:
        grants.append(f"allows {listing(sorted(tools, key=_narrowness))}")
    if re.search(r"^hooks:", _front_matter(after), re.MULTILINE) and _front_matter(after) != _front_matter(before):
        grants.append("sets hooks")
    comments = (match[1].strip() for match in _HIDDEN_COMMENT.finditer(after) if match[1] not in before)
    if comment := next(comments, None):
        grants.append(f"holds a comment that agents read and a preview hides ({code(comment, 80)})")
    return grants


def _front_matter(text: str) -> str:
    return match[1] if (match := _FRONT_MATTER.match(text)) else ""


def _tools(text: str) -> list[str]:
    listed = _TOOLS.search(_front_matter(text))
    return re.findall(r"[\w*][\w*/-]*(?:\([^)]*\))?", listed[1]) if listed else []


def skill_source(text: str) -> tuple[str | None, bool]:
    """Where a skill's front matter says that it came from, and whether that names a commit."""
    values = [value.strip("'\" ") for value in _SOURCE.findall(_front_matter(text))]
    return next(iter(values), None), any(re.search(r"\b[0-9a-f]{40}\b", value) for value in values)


def is_script(path: str) -> bool:
    return language_of(path) is not None


def launches(settings: str, path: str) -> bool:
    """Whether a command in the settings names this script. A permission that names it starts nothing."""
    if path not in settings or not is_script(path):
        return False
    return bool(re.search(rf"""command"?\s*[:=].{{0,300}}?(?<![\w.-]){re.escape(path)}(?![\w.])""", settings))
