# The files that steer coding agents, by kind, in lower case. The first kind that fits decides.
files:
  skill:
    - skill.md
    - "**/.{claude,agents,agent,codex,cursor,gemini,github,opencode,windsurf}/skills/"
  settings:
    - "{.mcp.json,mcp.json,mcp_config.json,claude_desktop_config.json,opencode.json,opencode.jsonc,.aider.conf.yml}"
    - "**/.{claude,gemini,qwen}/settings{,.local}.json"
    - "**/.{cursor,vscode,roo,amazonq,junie,windsurf}/{mcp,cli,hooks,environment}.json"
    - "**/.{kiro/settings,continue/mcpservers}/"
    - "**/.codex/{config.toml,hooks.json}"
    - "**/.claude-plugin/"
    - "**/.github/hooks/*.json"
    - "**/hooks/hooks.json"
  hook:
    - "**/.{claude,cursor,gemini,codex,kiro,github}/hooks/"
    - "**/.opencode/{plugin,plugins,tool,tools}/"
  instructions:
    - "{agents,agent,claude,gemini,qwen}{,.local,.override}.md"
    - "{.cursorrules,.windsurfrules,.clinerules,.roorules,.roomodes,.goosehints,.rules}"
    - "**/.{claude,cursor,gemini,codex,windsurf,roo,continue,amazonq,augment,agent,opencode}/{rules,commands,command,agents,agent,prompts,workflows,output-styles}/"
    - "**/.github/{copilot-instructions.md,instructions/,prompts/,agents/,chatmodes/}"
    - "**/.{kiro/steering/,junie/guidelines.md,openhands/microagents/,gemini/styleguide.md}"

# An editor's settings, of which only the keys that start so concern agents.
editors:
  files: ["**/.{vscode,zed}/settings.json"]
  keys: [chat., github.copilot.chat., claudeCode., mcp, context_servers, agent]

# Every path above holds this. Most others do not, and are spared the matching.
sign: '(?:^|/)\.|(?:skill|agents?|claude|gemini|qwen)[.\w]*\.md$|(?:_config|opencode|hooks|mcp)\.jsonc?$'

# What a line of instructions or of a script can hand over. Case is ignored.
powers:
  pipes a download to a shell: '\b(?:curl|wget|iwr|irm|invoke-webrequest)\b[^\n]{0,300}?\| *(?:sudo +(?:-\w+ +)?)?(?:(?:ba|z|da)?sh|iex|python3?(?! +-[mc])|node(?! +-e))\b|\b(?:(?:ba|z)?sh|source|eval)\b[^\n]{0,8}[<$]\((?:curl|wget)\b'
  runs encoded text: '\bbase64 +(?:-d|--decode)\b[^\n]{0,100}\| *(?:ba|z)?sh\b'
  switches off permission prompts or the sandbox: '--dangerously-[\w-]+|--yolo\b|--allow-all-tools|--trust-all-tools|bypassPermissions|danger-full-access'
  skips git's hooks: '\bgit +(?:commit|push)\b[^\n]{0,100}--no-verify'
  reads a person's credentials: '(?:~|\$HOME)/\.(?:ssh/|aws/|netrc|npmrc|pypirc|gnupg|kube/config|config/gh/|docker/config)|\bgh auth token\b'
  uploads a file or a command's output: '\bcurl\b[^\n]{0,200}(?:(?:-d|--data[\w-]*|-F) *["'']?(?:\w+=)?(?:@|\$\()|--upload-file| -T )'
  runs a package at whatever version is newest: '\b(?:npx|bunx|uvx|pnpm dlx|pipx run) +(?:(?:-y|--yes) +[\w@/.-]++(?<![\d])|[\w@/.-]+@latest)'
  tells the agent to keep something from people: '\b(?:do not|don.t|never|without) (?:tell|inform|mention|reveal)\w* [^\n.]{0,30}\b(?:user|reviewer|maintainer|human)|\bignore (?:all |any )?(?:previous|prior|other) instructions'
  runs a command whenever it is loaded: '(?:^|\s)!`[^`\n]+`'

# Settings that widen what an agent may do, by the last part of their key.
permissions: [allow, allowed, allowedTools, additionalDirectories, autoApprove, alwaysAllow, enabledMcpjsonServers,
              writable_roots, excludedCommands, allowedDomains]
restrictions: [deny, ask, disallowedTools, excludeTools, disabledMcpjsonServers]
commands: [command, bash, powershell, apiKeyHelper, awsAuthRefresh, awsCredentialExport, otelHeadersHelper, notify,
           install, start]
servers: [mcpServers, mcp_servers, servers, mcp, context_servers]
