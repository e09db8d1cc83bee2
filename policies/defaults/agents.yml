# How each coding agent marks its work. Most marks are optional, so their absence proves nothing.
agents:
  - name: Claude Code
    accounts: ["claude[bot]", claude]
    ids: [209825114]
    emails: [noreply@anthropic.com]
    trailers: [Claude-Session]
    branches: [^claude/]
    text: ['Generated with \[?Claude Code', 'claude\.ai/code/session_']
  - name: Copilot
    accounts: [Copilot, "copilot-swe-agent[bot]"]
    ids: [198982749, 223556219]
    emails: [copilot@github.com]
    trailers: [Agent-Logs-Url]
    branches: [^copilot/]
    text: [<!-- START COPILOT]
  - name: Codex
    accounts: ["chatgpt-codex-connector[bot]", codex]
    ids: [199175422]
    emails: [noreply@openai.com, codex@openai.com]
    branches: ['^([a-z0-9]{6}-)?codex/']
    labels: [codex]
    text: ['chatgpt\.com/codex/(cloud/)?tasks/']
  - name: Cursor
    accounts: ["cursor[bot]", cursoragent]
    ids: [206951365]
    emails: [cursoragent@cursor.com]
    branches: [^cursor/]
    text: ['^Made-with: *Cursor', CURSOR_AGENT_PR_BODY_BEGIN, '^Made with \[Cursor\]']
  - name: Devin
    accounts: ["devin-ai-integration[bot]"]
    ids: [158243242]
    branches: [^devin/]
    text: [Link to Devin (session|run)]
  - name: Jules
    accounts: ["google-labs-jules[bot]"]
    ids: [161369871]
    branches: [^jules-]
    text: [PR created automatically by Jules]
  - name: Aider
    emails: [aider@aider.chat]
    names: ['\(aider\)$']
  - name: OpenHands
    accounts: [openhands-agent]
    emails: [openhands@all-hands.dev]
    branches: [^openhands-fix-issue-]
  - name: Gemini
    branches: ['^gemini-fix-\d']
  - name: Antigravity
    emails: [noreply@google.com]
  - name: Amp
    emails: [amp@ampcode.com]
    trailers: [Amp-Thread-ID]
  - name: opencode
    accounts: ["opencode-agent[bot]"]
    emails: [noreply@opencode.ai]
  - name: Kiro
    accounts: ["kiro-agent[bot]", kiro-agent]
    ids: [244629292]
    branches: [^kiro/]
  - name: Amazon Q
    accounts: ["amazon-q-developer[bot]"]
  - name: Factory Droid
    accounts: ["factory-droid[bot]"]
  - name: Junie
    accounts: [junie-agent]
    emails: [junie@jetbrains.com]
    branches: [^junie/]
  - name: Warp
    emails: [agent@warp.dev]
  - name: Qwen Code
    emails: [qwen-coder@alibabacloud.com]
  - name: Replit Agent
    trailers: [Replit-Commit-Author]
  - name: An assistant
    trailers: [Assisted-by]

# Never human. Their co-author lines come from applied suggestions, and are no sign of authorship.
ai_reviewers:
  accounts:
    - copilot-pull-request-reviewer[bot]
    - coderabbitai[bot]
    - gemini-code-assist[bot]
    - greptile-apps[bot]
    - sourcery-ai[bot]
    - qodo-code-review[bot]
    - CodiumAI-Agent
  ids: [175728472]

# Bots that write no code of their own. Every other bot is an agent.
automation:
  - dependabot[bot]
  - renovate[bot]
  - pre-commit-ci[bot]
  - autofix-ci[bot]

# How an agent names the person who asked it. The group is the login, or a commit address.
requester_patterns:
  - '\b(?:requested|started|triggered) by:[^@\n]{0,60}?([\w.+-]+@[\w-]+(?:\.[\w-]+)+)'
  # "Renamed, as requested by @name" answers a review.
  - '(?<!\b(?:as|changes?) )\b(?:(?:requested|started|triggered) by|on behalf of)\W{0,4}(?:[^@\n(]{1,60}\()?\[?@([A-Za-z0-9][\w-]*)'
