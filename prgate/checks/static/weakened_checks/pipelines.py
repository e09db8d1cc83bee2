"""The commands that CI, hooks and task runners run, and whether a failure of each would stop a change."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from prgate.code.config import read_document
from prgate.policy.globs import matches
from prgate.system.data import bundled

_GATING_EVENTS = {"pull_request", "pull_request_target", "merge_group", "workflow_call"}
_SCRIPT_KEYS = ("run", "script", "command", "bash", "uses")
_FAILURE_KEYS = ("continue-on-error", "allow_failure", "continueOnError")
_IGNORES_FAILURE = re.compile(r"\|\|\s*(?:true\b|:|exit 0|echo\b(?!.*\b(?:exit [1-9$]|false\b)))|;\s*(?:true|exit 0)\b")
_NEVER_FAILS = re.compile(r"--exit-zero\b|--issues-exit-code[= ]0|--collect-only\b")
_FILTER = re.compile(r"(?<!\S)(?:-[mk]|-run|--deselect|--ignore)[= ](?:\"[^\"]*\"|'[^']*'|\S+)")
_FALSE = re.compile(r"(\$\{\{)?\s*(false|0)\s*(&&.*|\}\})?", re.IGNORECASE)


@dataclass(frozen=True)
class Command:
    text: str
    purpose: str
    program: str
    excuse: str | None
    """Why its failure stops nothing; None if it does."""

    @property
    def paths(self) -> frozenset[str]:
        """The files and folders that it is pointed at."""
        words = re.sub(r"--(?:ignore|deselect|cov|junit|config)[\w-]* \S+", "", self.text.partition(self.program)[2])
        named = (word for word in words.split() if re.fullmatch(r"tests?|[\w.][\w.-]*(/[\w./:-]*|\.py)", word))
        return frozenset(filter(None, (word.removeprefix("./").partition("::")[0].rstrip("./") for word in named)))

    def includes(self, other: "Command") -> bool:
        """Whether it runs at least what the other does, as far as paths and filters tell."""
        mine, theirs = (set(_FILTER.findall(one.text.partition(one.program)[2])) for one in (self, other))
        folders = tuple(f"{path}/" for path in self.paths)
        is_wider = not folders or all(f"{path}/".startswith(folders) for path in other.paths or ["tests"])
        return self.program == other.program and is_wider and mine <= theirs


def pipeline_kind(path: str) -> str | None:
    kinds = bundled("safeguards.yml")["pipeline_files"]
    return next((kind for kind, globs in kinds.items() if matches(path, globs)), None)


def commands_in(path: str, text: str) -> list[Command]:
    """Only those that test, lint or check types. Raises UnreadableError."""
    kind = pipeline_kind(path)
    if kind == "recipes":
        return list(_shell(re.sub(r"(?m)^commands\s*=", "", text), None))
    document = read_document(path, text)
    if not isinstance(document, dict):
        return []
    if kind == "scripts":
        scripts = _mapping(document.get("scripts")).values()
        return [command for script in scripts for command in _shell(str(script), None)]
    if kind == "hooks":
        return list(_hooks(document))
    is_idle = kind == "workflow" and "jobs" in document and not _gates(document.get("on"))
    return list(_steps(document, "no longer runs on pull requests or pushes" if is_idle else None))


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _gates(events: Any) -> bool:
    names = set(map(str, events if isinstance(events, dict) else _items(events)))
    push = _mapping(_mapping(events).get("push"))
    return bool(names & _GATING_EVENTS) or ("push" in names and ("branches" in push or "tags" not in push))


def _steps(node: Any, excuse: str | None) -> Iterator[Command]:
    if isinstance(node, list):
        yield from (command for item in node for command in _steps(item, excuse))
    elif isinstance(node, dict):
        excuse = excuse or _excuse_of(node)
        for key, value in node.items():
            lines = [line for line in _items(value) if isinstance(line, str)] if key in _SCRIPT_KEYS else []
            yield from _shell("\n".join(lines), excuse) if lines else _steps(value, excuse)


def _excuse_of(step: dict[str, Any]) -> str | None:
    for key in _FAILURE_KEYS:
        if re.fullmatch(r"(\$\{\{)?\s*true\s*(\}\})?", str(step.get(key)), re.IGNORECASE):
            return f"may now fail (`{key}`)"
    is_off = _FALSE.fullmatch(str(step.get("if"))) or step.get("when") in ("manual", "never")
    return "is switched off" if is_off else None


def _hooks(document: dict[str, Any]) -> Iterator[Command]:
    for repository in _items(document.get("repos")):
        for hook in map(_mapping, _items(_mapping(repository).get("hooks"))):
            excuse = "now runs only by hand" if hook.get("stages") == ["manual"] else None
            arguments = " ".join(map(str, _items(hook.get("args", []))))
            program = str(hook.get("entry") or re.sub(r"^(ruff|mypy|pyright|eslint)-", r"\1 ", str(hook.get("id"))))
            yield from _shell(f"{program} {arguments}", excuse)


def _shell(script: str, excuse: str | None) -> Iterator[Command]:
    is_heedless = False
    for line in re.sub(r"\\\n", " ", script).split("\n"):
        line = re.sub(r"(^|\s)#.*", "", line[:2000]).strip().lstrip("@")
        if flag := re.match(r"set ([+-])e", line):
            is_heedless = flag[1] == "+" and not re.search(r"\$\?|PIPESTATUS", script)
        for part in re.finditer(r"(?:\$\{\{.*?\}\}|[^&|;])+", line):
            text = " ".join(part[0].split())
            if identified := _identify(text.lstrip("-@( ")):
                ignored = _IGNORES_FAILURE.search(line, part.end()) or _NEVER_FAILS.search(text)
                sign = ignored[0] if ignored else "-" if text.startswith("-") else "set +e" if is_heedless else None
                yield Command(text.lstrip("- "), *identified, excuse or (sign and f"may now fail (`{sign}`)"))


def _identify(command: str) -> tuple[str, str] | None:
    """A command's purpose and its program."""
    known = bundled("safeguards.yml")
    bare = re.sub(rf"^(?:{known['wrappers']})*+", "", re.sub(r"\$\{\{.*?\}\}", "X", command), flags=re.VERBOSE)
    for purpose, programs in known["programs"].items():
        if match := re.match(rf"(?:\S*/)?({programs})(?![\w.:=-]|\ [=>])", bare, re.VERBOSE):
            return purpose, match[1]
    for purpose, targets in known["targets"].items():
        if match := re.match(
            rf"(?:{known['runners']})(?:{targets})(?:[-_:][\w:-]+|\.sh|\.py)?(?=\s|$)", bare, re.VERBOSE
        ):
            return purpose, match[0]
    return None
