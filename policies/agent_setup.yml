# What `prgate init --agent` adds. `settings` maps each file to what is merged into it; the first of
# `instructions` that exists, or else the first, gets `lines`.
lines: |
  ## prgate

  Pull requests here must pass prgate. Use its MCP tools, or the commands in brackets.
  - Before you write code, call `get_requirements` with the task and the paths (`prgate requirements --task TEXT PATH...`).
  - After you edit, call `check_change` (`prgate check`) and fix what blocks. Never loosen a test or a check to pass.
  - Before you open a pull request, call `check_description` (`prgate describe`, then `prgate check --description FILE`).
  - If you lack a fact, such as the reason for the change or its owner, stop and ask.

agents:
  claude:
    instructions: [CLAUDE.md, .claude/CLAUDE.md]
    settings:
      .mcp.json: &portable
        mcpServers:
          prgate: {type: stdio, command: prgate-mcp, args: []}
      .claude/settings.json:
        hooks:
          PreToolUse:
            - matcher: Bash|Edit|MultiEdit|Write|NotebookEdit
              hooks: &before [{type: command, command: prgate hook}]
          Stop: &stop
            - hooks: [{type: command, command: prgate hook, timeout: 330}]
    note: Claude Code asks each person once to approve the server.

  codex:
    instructions: [AGENTS.md]
    settings:
      .codex/config.toml:
        mcp_servers:
          prgate: {command: prgate-mcp, tool_timeout_sec: 600}
      .codex/hooks.json:
        hooks:
          PreToolUse: [{matcher: Bash|apply_patch, hooks: *before}]
          Stop: *stop
    note: Codex reads .codex/ only in a project that you trust, and asks you to review new hooks.

  cursor:
    instructions: [AGENTS.md]
    settings:
      .cursor/mcp.json:
        mcpServers:
          prgate: {type: stdio, command: prgate-mcp, args: [--repo, "${workspaceFolder}"]}
      .cursor/hooks.json:
        version: 1
        hooks:
          preToolUse: [{command: prgate hook, matcher: Shell|Write|Delete}]
          stop: [{command: prgate hook, timeout: 330}]
    note: Switch the server on in Cursor's MCP settings.

  copilot:
    instructions: [.github/copilot-instructions.md]
    settings:
      .mcp.json: *portable
      .github/hooks/prgate.json:
        version: 1
        hooks:
          # Copilot refuses every tool when a hook cannot start, as on a machine without prgate.
          preToolUse: [{type: command, bash: &if_installed "if command -v prgate >/dev/null; then prgate hook; fi"}]
          agentStop: [{type: command, bash: *if_installed, timeoutSec: 330}]
    note: >-
      For Copilot's cloud agent, also install prgate in copilot-setup-steps.yml and add the server in the
      repository's Copilot settings.

  gemini:
    instructions: [GEMINI.md]
    settings:
      .gemini/settings.json:
        mcpServers:
          prgate: {command: prgate-mcp}
        hooks:
          BeforeTool: [{matcher: run_shell_command|write_file|replace, hooks: *before}]
          AfterAgent: [{hooks: [{type: command, command: prgate hook, timeout: 330000}]}]
    note: Gemini CLI reads .gemini/ only in a folder that you trust.
