# What `prgate policy suggest` knows. Phrases are regular expressions, and ignore letter case.

# Files that stand for a preset, if they hold the text.
tools:
  - {preset: conventional-commits, files: ["commitlint.config.*", ".commitlintrc*"], holds: conventional}
  - {preset: conventional-commits, files: [/package.json], holds: "@commitlint/config-conventional"}
  - {preset: conventional-commits, files: [/.pre-commit-config.yaml], holds: conventional-pre-commit}
  - {preset: conventional-commits, files: [/.pre-commit-config.yaml, /pyproject.toml], holds: commitizen}
  - {preset: conventional-commits, files: [/.github/workflows/*], holds: action-semantic-pull-request}
  - {preset: conventional-commits, files: [/.github/semantic.yml, /release-please-config.json]}
  - {preset: signed-off, files: [/.github/dco.yml, "/DCO{,.md,.txt}"]}
  - {preset: signed-off, files: [/.github/workflows/*], holds: /dco}
  - {preset: spdx-headers, files: [/REUSE.toml]}

# pre-commit's names for kinds of file.
file_types: {python: ["*.py"], javascript: ["*.js"], ts: ["*.ts"], rust: ["*.rs"], go: ["*.go"], markdown: ["*.md"]}

not_released: ["!{test,tests,__tests__,docs,examples}/", "!{test_*.py,*_test.*,*.test.*,*.spec.*}"]

# A section of a template that an author may leave out.
optional: '(?i)optional|if (any|applicable|appropriate|relevant|needed)|additional|screenshot|notes?\b|related|\?'

# In lower case.
guides: ["{contributing,agents,claude,gemini,copilot-instructions}.{md,rst}"]

obligation: >-
  \b(must|never|always|do not|don't|should|shall|avoid|make sure|ensure|not (allowed|accepted|permitted)|(is|are) required|requires? (a|an|all|that)\b|needs? an?\b|please (add|include|follow|keep|run|sign|update|use|write)|we (use|follow|require|enforce))\b|^(add|follow|include|keep|prefer|run|sign|update|use|write)\b
needs_context: '^(this|that|it|they|these|the same|nevertheless)\b|\b(do that|do so)\b|\?$'
negation: >-
  \b(never|do not|don't|does not|doesn't|must not|should not|shouldn't|no need|avoid|not (allowed|accepted|permitted|required|needed))\b
do_not_heading: "\\W*(do not|don'?ts?|never|(things|what) to avoid|what not to do)\\W*"
filler: [a, all, an, and, are, be, for, in, is, it, of, please, that, the, this, to, you, your]

forbids_editing: >-
  \b(never|not|don't)\s+(\w+\s+){0,6}?(edit|modify|change|touch|commit|update|alter)\w*\b
by_hand: '\b(manually|by hand|directly|unless|without)\b'
forbids_using: >-
  \b(never|do not|don't|must not|avoid)\s+(use |using |call |calling |add )?(?P<code>(`[^`]+`(,? (or|and) |, )?)+)

# A sentence that says this is the preset of that id, or the check. VALUE is what the group `value` captures.
phrases:
  - {id: conventional-commits, says: 'conventional[- ]commit'}
  - {id: no-ai-trailers, negative: true, says: 'co-authored-by|assisted-by|\b(AI|Claude|agent) attribution'}
  - {id: signed-off, says: 'signed-off-by|\bsign[- ]?off\b|\bDCO\b|certificate of origin'}
  - {id: disclose-ai, says: 'disclos\w+.{0,60}\b(AI|LLM)|\b(AI|LLM)s?\b.{0,60}disclos'}
  - {id: linked-issue, says: '\b(PRs?|pull requests?)\b.{0,40}\b(link|reference)\w*\b.{0,30}\bissue'}
  - {id: spdx-headers, says: '\bSPDX\b'}
  - id: release-notes
    says: '\b(add|include|update|need|require|create)s?\b.{0,40}(change ?log|changeset|news (fragment|entry)|release note)'
  - id: small-pull-requests
    negative: either
    says: '\b(PRs?|pull requests?)\b.{0,50}(under|below|at most|(less|fewer|more) than|exceed) ~?(?P<value>\d{2,5}) (changed )?lines'
    check: {check: size, max_lines: VALUE, ignore: ["*.lock", "*-lock.*"]}
  - id: short-subjects
    negative: either
    says: '\b(subject|commit (title|summary)|first line)\b.{0,50}?\b(?P<value>\d{2,3}) char'
    check: {check: commits, subject: '^.{1,VALUE}$'}
  - id: tests-with-changes
    says: '\b(add|include|update|write|have|come with) (\w+ ){0,3}tests\b.{0,30}\b(chang|new|fix|feature)'
    check: {check: changed-together, when: ["**"], only_logic: true, also_tests: true}
  - id: public-docstrings
    says: '\b(public|exported|new)\b.{0,60}(docstring|doc ?comment|jsdoc|javadoc)|(docstring|doc ?comment|jsdoc|javadoc).{0,60}\b(public|exported|new)\b'
    check: {check: docstrings}
  - id: run VALUE
    says: '\brun `(?P<value>[^`]*\b(lint|typecheck|type-check|mypy|clippy|vet)\b[^`:]*)`'
    check: {check: command, run: VALUE}

# A negative sentence that says this is at odds with the bundled requirement, ID, that uses the check.
conflicts:
  - check: evidence
    says: '(verification|testing|test plan|test results|how you tested).{0,50}\b(PR|pull request|description)|\b(PR|pull request|description)\b.{0,60}(verification|test plan|test results)'
    advice: >-
      prgate asks an agent's description for evidence. A new test that fails without the change counts, if the policy
      has `tests`; otherwise set `severity: {ID: "off"}`.
  - check: rationale
    says: '\b(write|include|add)\b.{0,20}\b(PR|pull request) (description|body)\W*$'
    advice: 'prgate asks an agent''s description for a reason. To do without, set `severity: {ID: "off"}`.'
  - check: owner
    says: 'co-authored-by|\b(AI|Claude|agent) attribution|generated (with|by) (claude|AI|codex)'
    advice: >-
      prgate tells an agent's change by such marks, and asks for a reason, evidence and an owner only there. Without
      them, set `accountability: everyone`.

# Tried on history, and proposed if nearly always kept by the merges that touch `bears_on`.
habits:
  - {id: conventional-commits}
  - {id: signed-off}
  - {id: release-notes, bears_on: &source ["*.{c,h,cc,cpp,go,java,js,jsx,py,rb,rs,ts,tsx}", "!{test,tests,__tests__,docs,examples}/", "!{test_*.py,*_test.*,*.test.*,*.spec.*}"]}
  - {id: spdx-headers, bears_on: *source, only_new: true}
  - id: tests-with-changes
    bears_on: *source
    record:
      rule: Add or change a test with each change to the logic.
      severity: review
      enforced_by: [{check: changed-together, when: *source, only_logic: true, also_tests: true}]
