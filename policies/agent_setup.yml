# What `prgate init --agent` adds. `settings` maps each file to what is merged into it; the first of
# `instructions` that exists, or else the first, gets `lines`. The first file of `settings` holds the server.
# `notes` are printed.

# These files are committed, and some agents refuse every tool when a hook cannot start, as on a machine without prgate.
hook: &hook "if command -v prgate >/dev/null; then prgate hook; fi"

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
              hooks: &before [{type: command, command: *hook}]
          Stop: &stop
            - hooks: [{type: command, command: *hook, timeout: 330}]
    notes:
      - Claude Code asks each person once to approve the server. Start it in the top folder, or it runs no hook.
      - Unattended, it is refused prgate's tools unless you pass --allowedTools=mcp__prgate.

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
    notes:
      - Codex reads .codex/ only in a project that you trust, and asks you to review new hooks.
      - Unattended, `codex exec` silently skips hooks that nobody has reviewed, so review them first with /hooks.

  cursor:
    instructions: [AGENTS.md]
    settings:
      .cursor/mcp.json:
        mcpServers:
          prgate: {type: stdio, command: prgate-mcp, args: [--repo, "${workspaceFolder}"]}
      .cursor/hooks.json:
        version: 1
        hooks:
          preToolUse: [{command: *hook, matcher: Shell|Write|Delete}]
          stop: [{command: *hook, timeout: 330}]
    notes:
      - Switch the server on in Cursor's MCP settings.

  copilot:
    instructions: [.github/copilot-instructions.md]
    settings:
      .mcp.json: *portable
      .github/hooks/prgate.json:
        version: 1
        hooks:
          preToolUse: [{type: command, bash: *hook}]
          agentStop: [{type: command, bash: *hook, timeoutSec: 330}]
    notes:
      - Copilot CLI reads these only in a folder that you trust. Unattended, also pass --allow-tool=prgate.
      - For the cloud agent, install prgate in copilot-setup-steps.yml and add the server in the repository's settings.

  gemini:
    instructions: [GEMINI.md]
    settings:
      .gemini/settings.json:
        mcpServers:
          prgate: {command: prgate-mcp}
        hooks:
          BeforeTool: [{matcher: run_shell_command|write_file|replace, hooks: *before}]
          AfterAgent: [{hooks: [{type: command, command: *hook, timeout: 330000}]}]
    notes:
      - Gemini CLI reads .gemini/ only in a folder that you trust, and only if it is started in the top folder.
      - Unattended, it is not offered prgate's tools unless you pass --allowed-mcp-server-names=prgate (list your other servers too).
