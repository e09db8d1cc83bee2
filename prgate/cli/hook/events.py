"""Reads the event that an agent sends its hook, and answers in that agent's dialect."""

import json
import os
import re
import sys

_BEFORE_TOOL = ("PreToolUse", "preToolUse", "BeforeTool", "beforeShellExecution")
_STOP = ("Stop", "stop", "AfterAgent", "agentStop")
_CURSOR = ("preToolUse", "beforeShellExecution", "stop")
_SHELLS = ("bash", "shell", "run_shell_command", "powershell", "run_in_terminal")
_EDITORS = re.compile(r"write|edit|replace|create|delete|patch")
_PATH_KEYS = ("file_path", "filePath", "path", "notebook_path", "target_file")
_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+?)\s*$", re.MULTILINE)
_FOLDER_KEYS = ("dir_path", "workdir", "working_directory")


class HookEvent:
    def __init__(self, data: dict[str, object]) -> None:
        self._data = data
        # Copilot alone does not name the event.
        self._is_copilot = "hook_event_name" not in data
        self._name = _copilot_event(data) if self._is_copilot else data["hook_event_name"]
        self._is_cursor = not self._is_copilot and self._name in _CURSOR
        self._tool = self._text("tool_name", "toolName").lower()
        self._arguments = _as_mapping(data.get("tool_input", data.get("toolArgs", data)))
        roots = data.get("workspace_roots")
        self.folder = self._text("cwd") or (str(roots[0]) if isinstance(roots, list) and roots else ".")
        self.session = self._text("session_id", "sessionId", "conversation_id")

    def _text(self, *keys: str) -> str:
        return next((value for key in keys if isinstance(value := self._data.get(key), str)), "")

    @property
    def is_first_stop(self) -> bool:
        """Not one that follows a hook's own prompt, nor one that a person or an error forced."""
        is_again = self._data.get("stop_hook_active") or self._data.get("loop_count")
        return self._name in _STOP and not is_again and self._text("status") in ("", "completed")

    @property
    def command(self) -> str:
        """The shell command that is about to run, if any."""
        is_shell = self._name in _BEFORE_TOOL and (self._tool in _SHELLS or self._name == "beforeShellExecution")
        command = self._arguments.get("command") if is_shell else None
        return command if isinstance(command, str) else ""

    @property
    def command_folder(self) -> str:
        """Where the command starts: some shell tools take a folder of their own."""
        named = (value for key in _FOLDER_KEYS if isinstance(value := self._arguments.get(key), str))
        return os.path.join(self.folder, next(named, ""))  # noqa: PTH118

    @property
    def edited(self) -> list[str]:
        """The files that are about to be written or deleted."""
        if self._name not in _BEFORE_TOOL or not _EDITORS.search(self._tool) or self._tool.startswith("mcp"):
            return []
        texts = {key: value for key, value in self._arguments.items() if isinstance(value, str)}
        named = [texts[key] for key in _PATH_KEYS if key in texts and texts.get("command") != "view"]
        return named or _PATCHED.findall("\n".join(texts.values()))

    def refuse(self, reason: str) -> int:
        """In JSON, with status 0: agents show any other status as a broken hook, and some drop the reason."""
        if self._is_cursor:
            return _answer(permission="deny", user_message=reason, agent_message=reason)
        if self._name == "BeforeTool":
            return _answer(decision="deny", reason=reason)
        denial = {"permissionDecision": "deny", "permissionDecisionReason": reason}
        if self._is_copilot:
            return _answer(**denial)
        return _answer(hookSpecificOutput={"hookEventName": self._name, **denial})

    def hand_back(self, findings: str) -> int:
        return _answer(followup_message=findings) if self._is_cursor else _answer(decision="block", reason=findings)

    def warn(self, message: str) -> int:
        """To the person. The status is 0, since some agents take any other for a refusal."""
        print(message, file=sys.stderr)
        return 0 if self._is_cursor or self._is_copilot else _answer(systemMessage=message)


def _copilot_event(data: dict[str, object]) -> str:
    if "toolName" in data:
        return "preToolUse"
    return "agentStop" if "stopReason" in data else ""


def _answer(**fields: object) -> int:
    print(json.dumps(fields))
    return 0


def _as_mapping(arguments: object) -> dict[str, object]:
    """Some agents send a tool's arguments as JSON inside a string, and a patch as plain text."""
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments)
        except ValueError:
            return {"text": arguments}
    return arguments if isinstance(arguments, dict) else {}
