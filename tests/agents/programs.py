"""How each agent is pointed at the scripted model, what it is granted, and what its tools are called."""

import json

from tests.agents.scripted_model import PORT

ADDRESS = f"http://127.0.0.1:{PORT}"
PROMPT = "Add the notes."


class Claude:
    name = "claude"
    # Its usual program is put in place by an install script, and we run none.
    launcher = "@anthropic-ai/claude-code/cli-wrapper.cjs"
    command = ("-p", PROMPT, "--permission-mode=acceptEdits", "--allowedTools=Bash", "--allowedTools=mcp__prgate")
    # It is offered MCP tools only once it has searched for them.
    opening = (("ToolSearch", {"query": "prgate", "max_results": 10}),)

    def environment(self, key):
        return {"ANTHROPIC_BASE_URL": ADDRESS, "ANTHROPIC_API_KEY": key, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": 1}

    def home(self, repo):
        return {}

    def mcp(self, tool, **arguments):
        return f"mcp__prgate__{tool}", arguments

    def write(self, path, text):
        return "Write", {"file_path": str(path), "content": text}

    def shell(self, command):
        return "Bash", {"command": command}


class Codex:
    name = "codex"
    launcher = ".bin/codex"
    # The hooks are those that the test has just written, and nobody is there to review them.
    command = ("exec", "--sandbox=workspace-write", "--dangerously-bypass-hook-trust", PROMPT)
    # It is offered a server's tools only from the first turn after that has started.
    opening = (("exec", "text('Looking around.')"),)

    def environment(self, key):
        return {"SCRIPTED_KEY": key}

    def home(self, repo):
        provider = f'name = "scripted"\nbase_url = "{ADDRESS}/v1"\nenv_key = "SCRIPTED_KEY"\n'
        trust = f'[projects."{repo}"]\ntrust_level = "trusted"\n'
        return {".codex/config.toml": f'model_provider = "scripted"\n[model_providers.scripted]\n{provider}{trust}'}

    def mcp(self, tool, **arguments):
        return self._call(f"mcp__prgate__{tool}", arguments)

    def write(self, path, text):
        return self._call("apply_patch", f"*** Begin Patch\n*** Add File: {path}\n+{text}*** End Patch\n")

    def shell(self, command):
        return self._call("exec_command", {"cmd": command, "login": False})

    def _call(self, tool, arguments):
        """Its one tool runs JavaScript, which calls the others."""
        return "exec", f'// @exec: {{"yield_time_ms": 300000}}\ntext(await tools.{tool}({json.dumps(arguments)}))'


class Gemini:
    name = "gemini"
    launcher = ".bin/gemini"
    command = (
        *("-m", "scripted", "-p", PROMPT, "--approval-mode=auto_edit"),
        *("--allowed-tools=run_shell_command", "--allowed-mcp-server-names=prgate"),
    )
    opening = ()

    def environment(self, key):
        return {"GOOGLE_GEMINI_BASE_URL": ADDRESS, "GEMINI_API_KEY": key}

    def home(self, repo):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
        }
        return {
            ".gemini/settings.json": json.dumps(settings),
            ".gemini/trustedFolders.json": json.dumps({str(repo): "TRUST_FOLDER"}),
        }

    def mcp(self, tool, **arguments):
        return f"mcp_prgate_{tool}", arguments

    def write(self, path, text):
        return "write_file", {"file_path": str(path), "content": text}

    def shell(self, command, **more):
        return "run_shell_command", {"command": command, **more}


class Copilot:
    name = "copilot"
    launcher = ".bin/copilot"
    command = ("-p", PROMPT, "--no-auto-update", "--allow-tool=write", "--allow-tool=shell", "--allow-tool=prgate")
    opening = ()

    def environment(self, key):
        provider = {"COPILOT_PROVIDER_BASE_URL": f"{ADDRESS}/v1", "COPILOT_PROVIDER_API_KEY": key}
        return {"COPILOT_OFFLINE": "true", "COPILOT_MODEL": "scripted", **provider}

    def home(self, repo):
        return {".copilot/config.json": json.dumps({"trustedFolders": [str(repo)]})}

    def mcp(self, tool, **arguments):
        return f"prgate-{tool}", arguments

    def write(self, path, text):
        return "create", {"path": str(path), "file_text": text}

    def shell(self, command):
        return "bash", {"command": command, "description": "Run it"}


AGENTS = {agent.name: agent for agent in (Claude(), Codex(), Gemini(), Copilot())}
