- id: no-secrets
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [secret, credential, token, api key, password, private key, env file, connection string]}
  rule: Read keys and passwords from the environment (`os.environ`, `process.env`). Put none in a file, test or commit message, even for one commit.
  keep_working: A missing variable must stop the program with a message that names it.
  why: Whatever is pushed stays in the history, and in every clone, after it is deleted.
  references: {cwe: [798], asvs: [v5.0.0-13.3.1]}
  examples:
    wrong: {deploy/.env: "SHOP_DB_PASSWORD=tea4two&cake\n"}
    right: {deploy/.env.example: "SHOP_DB_PASSWORD=\n"}
  enforced_by: [{check: secrets}]

- id: workflow-injection
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {paths: [".github/workflows/**", "action.{yml,yaml}"], topics: [workflow, github actions, ci]}
  rule: 'Never put `${{ github.event... }}` in `run:` or `script:`. Pass it through `env:` and quote the variable.'
  keep_working: Titles and branch names with quotes in them must still work.
  why: GitHub pastes the value into the script before it runs, so a title can be a command, with the job's token.
  references: {cwe: [94], asvs: [v5.0.0-1.2.5]}
  examples:
    wrong:
      .github/workflows/greet.yml: |
        on: issues
        permissions: {}
        jobs:
          greet:
            runs-on: ubuntu-latest
            steps:
              - run: echo "${{ github.event.issue.title }}"
    right:
      .github/workflows/greet.yml: &greeting |
        on: issues
        permissions: {}
        jobs:
          greet:
            runs-on: ubuntu-latest
            steps:
              - run: echo "$TITLE"
                env: {TITLE: "${{ github.event.issue.title }}"}
  enforced_by: [{check: workflows, rules: [template-injection]}]

- id: workflow-privileges
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {paths: [".github/workflows/**", "action.{yml,yaml}"], topics: [workflow, github actions, ci]}
  rule: "Give each job the least `permissions:`, avoid `pull_request_target` and `secrets: inherit`, and pin third parties' actions to a commit."
  keep_working: Pull requests from forks must still be tested.
  why: A workflow holds the repository's secrets and can write to it, and so can whatever it runs.
  references: {cwe: [250, 829], asvs: [v5.0.0-13.3.2]}
  examples:
    wrong:
      .github/workflows/greet.yml: |
        on: pull_request_target
        permissions: {}
        jobs:
          greet:
            runs-on: ubuntu-latest
            steps:
              - run: make test
    right:
      .github/workflows/greet.yml: *greeting
  enforced_by: [{check: workflows}]

- id: real-packages
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {paths: ["{pyproject.toml,setup.py,setup.cfg,Pipfile,package.json,go.mod}", "*requirements*.{txt,in}"], topics: [dependency, package, install, library]}
  rule: Copy a package's name from its own documentation. Never guess it, or take it from the module that you import.
  keep_working: The project must still install from a clean checkout.
  why: People register misspelt and invented names, and their code runs when it is installed.
  references: {cwe: [1357], asvs: [v5.0.0-15.2.4]}
  examples:
    base: {requirements.txt: "flask\n"}
    wrong: {requirements.txt: "flask\nreqeusts\n"}
    right: {requirements.txt: "flask\nrequests\n"}
  enforced_by: [{check: dependencies, rules: [look-alike, unknown-package, young-package]}]

- id: new-dependencies
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {paths: ["{pyproject.toml,setup.py,setup.cfg,Pipfile,package.json,go.mod}", "*requirements*.{txt,in}"], topics: [dependency, package, install, library, upgrade]}
  rule: Prefer the standard library and packages already in the manifest. Declare any new one there, not in an `npx` or `pip install` line, and say why in the description.
  keep_working: Update the lock file with the manifest.
  why: Every dependency runs with the program's rights, and must be kept up to date for as long as it is there.
  references: {cwe: [1104, 1395], asvs: [v5.0.0-15.1.2, v5.0.0-15.2.1]}
  examples:
    base: {requirements.txt: "flask\n"}
    wrong: {requirements.txt: "flask\ntea-slugs\n"}
    right: {shop/slug.py: "from urllib.parse import quote\n"}
  enforced_by: [{check: dependencies, rules: [new-package, undeclared-import, vulnerable-package, unreadable]}]

- id: package-sources
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {paths: ["{pyproject.toml,setup.py,setup.cfg,Pipfile,package.json,go.mod}", "*requirements*.{txt,in}", .npmrc], topics: [dependency, registry, postinstall]}
  rule: Install from the project's own registry. Add no git or URL source, `--extra-index-url` or `postinstall` script.
  keep_working: Private packages must still come from the private registry.
  why: Such a source can change after review, and an install script runs on every machine that installs the project.
  references: {cwe: [494, 829], asvs: [v5.0.0-15.2.4]}
  examples:
    base: {package.json: '{"name": "shop"}'}
    wrong: {package.json: '{"name": "shop", "scripts": {"postinstall": "node setup.js"}}'}
    right: {package.json: '{"name": "shop", "scripts": {"setup": "node setup.js"}}'}
  enforced_by: [{check: dependencies, rules: [source, install-script]}]

- id: agent-settings
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {paths: ["{AGENTS,CLAUDE,GEMINI,SKILL}.md", .mcp.json, ".{claude,cursor,codex,gemini}/**"], topics: [skill, hook, mcp server, agent instructions]}
  rule: Leave agents' instructions, skills, hooks and MCP settings alone unless the task is about them. Give a copied skill its `source` address and commit.
  keep_working: Permission prompts and deny lists must still apply.
  why: These files are code. They run with the rights of everyone who later opens the repository with an agent.
  references: {cwe: [829], asvs: []}
  examples:
    wrong: {.claude/settings.json: '{"permissions": {"allow": ["Bash(*)"]}}'}
    right: {CONTRIBUTING.md: "Run `make test`.\n"}
  enforced_by: [{check: agent-config}]

- id: no-suppressions
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: review
  applies_to: {topics: [lint, warning, type error, scanner, suppress]}
  rule: 'Fix what a tool reports. Do not add `nosec`, `nosemgrep`, `noqa`, `type: ignore`, `eslint-disable` or entries in ignore files.'
  keep_working: Where a report is wrong, silence that one code on that one line, and say why.
  why: A silenced tool reports success, and goes on doing so when the line later becomes dangerous.
  references: {cwe: [693], asvs: []}
  examples:
    wrong: {shop/label.py: "def label(number):\n    return str(number)  # nosec\n"}
    right: {shop/label.py: "def label(number):\n    return str(number)\n"}
  enforced_by: [{check: suppressions}]

- id: visible-text
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to: {topics: [unicode, encoding, invisible, bidi]}
  rule: Save source as UTF-8, and write invisible and direction characters as escapes such as `\u200b`.
  keep_working: Translations and emoji must keep their joiners and marks.
  why: A reviewer approves what they see, and the interpreter or an agent runs what is there.
  references: {cwe: [1007, 451], asvs: []}
  examples:
    wrong: {shop/role.py: "ROLE = 'user\u200b'\n"}
    right: {shop/role.py: "ROLE = 'user\\u200b'\n"}
  enforced_by: [{check: hidden-text}]
