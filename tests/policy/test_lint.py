import json

import pytest
from jsonschema import Draft202012Validator

from tests.support.repo import prgate

POLICY = ".prgate/policy.yml"
CHANGELOG = """\
requirements:
  - id: changelog
    rule: Add a line to CHANGELOG.md.
    enforced_by: [{check: changed-together, when: [src/], also: [CHANGELOG.md]}]
"""


def lint(repo, files, *arguments):
    repo.write(files)
    return prgate("policy", "lint", "--repo", repo.path, *arguments)


def waiver(requirement, more="expires: 2999-01-01"):
    return f"waivers:\n  - {{requirement: {requirement}, reason: Agreed., {more}}}\n"


def test_a_sound_policy_passes_and_shows_the_digest_that_verdicts_carry(repo):
    repo.base({POLICY: CHANGELOG})
    run = lint(repo, {})
    assert (run.status, run.stdout.count("\n")) == (0, 1)
    assert run.stdout.split()[-1] in repo.check(only="paths").stdout


EXAMPLES = "    examples:\n      wrong: {{{}}}\n      right: {{{}}}\n"


@pytest.mark.parametrize(
    ("wrong", "right", "said"),
    [
        ("src/a.py: x", "src/a.py: x, CHANGELOG.md: y", "0 errors"),
        ("lib/a.py: x", "lib/a.py: x", "policy.yml:5: error: changelog: its wrong example passes"),
        ("src/a.py: x", "src/a.py: x, NEWS.md: y", "its right example is refused: The change touches `src/`"),
    ],
)
def test_a_rule_is_held_to_its_own_examples(repo, wrong, right, said):
    run = lint(repo, {POLICY: CHANGELOG + EXAMPLES.format(wrong, right)})
    assert said in run.stdout
    assert run.status == (said != "0 errors")


def test_examples_that_would_run_code_are_said_to_be_untried(repo):
    rule = "requirements:\n  - id: lint\n    rule: Lint.\n    enforced_by: [{check: command, run: make lint}]\n"
    run = lint(repo, {POLICY: rule + EXAMPLES.format("a: x", "a: y")})
    assert "warning: the examples of lint were not run" in run.stdout


def test_no_policy_is_no_fault(repo):
    assert "defaults apply: 0 errors" in lint(repo, {}).stdout


def test_a_repository_without_commits_can_be_linted(repo):
    repo.git("update-ref", "-d", "HEAD")
    assert lint(repo, {POLICY: CHANGELOG}).status == 0


def test_an_invalid_policy_is_an_error_with_its_line(repo):
    run = lint(repo, {POLICY: "version: 1\naprovals: 2\n"})
    assert run.status == 2
    assert ".prgate/policy.yml:2: unknown key 'aprovals'; did you mean 'approvals'?" in run.stderr


@pytest.mark.parametrize(
    ("policy", "status", "said"),
    [
        (CHANGELOG + "    owner: ada\n    review_by: 2020-01-31\n", 1, ":6: error: changelog was due for review"),
        (CHANGELOG + "    status: retired\n    review_by: 2020-01-31\n", 0, "0 errors"),
        ("requirements:\n  - {id: kind, rule: Be kind., severity: block}\n", 1, ":2: error: kind has severity block"),
        ("requirements:\n  - {id: kind, rule: Be kind.}\nseverity: {kind: block}\n", 1, ":3: error: kind has"),
        ("requirements:\n  - {id: kind, rule: Be kind.}\n", 0, "0 errors"),
        (CHANGELOG + waiver("changelog"), 0, "0 errors"),
        (CHANGELOG + waiver("changelog", "expires: 2020-01-31"), 0, "warning: the waiver of changelog expired on 2020"),
        (CHANGELOG + "    locked: true\n" + waiver("changelog"), 1, "cannot work: the requirement is locked"),
        (CHANGELOG + "severity: {changelog: off}\n" + waiver("changelog"), 0, "does nothing"),
        (waiver("named-owner"), 1, "cannot work: an owner or an approval"),
        (waiver("grounded-rationale", "expires: 2999-01-01, paths: [docs/]"), 1, "its findings have no path"),
    ],
)
def test_faults_of_a_policy_that_loads(repo, policy, status, said):
    run = lint(repo, {POLICY: policy})
    assert run.status == status
    assert said in run.stdout


def test_an_overdue_review_does_not_block_a_pull_request(repo):
    repo.base({POLICY: CHANGELOG + "    review_by: 2020-01-31\n"})
    repo.commit({"notes.md": "Tea.\n"})
    assert repo.check(only="changed-together,gate-config").verdict == "pass"


@pytest.mark.parametrize("path", [POLICY, "rulebook/policy.yml"])
def test_a_changed_requirement_needs_a_higher_version(repo, path):
    repo.base({path: CHANGELOG})
    named = [] if path == POLICY else [repo.path / path]
    reworded = CHANGELOG.replace("a line", "two lines")
    repo.commit({path: reworded})
    run = lint(repo, {}, *named)
    assert run.status == 1
    assert "changelog has changed (rule) but its version has not risen: make it 2" in run.stdout
    assert lint(repo, {path: reworded + "    version: 2\n"}, *named).status == 0
    assert lint(repo, {path: CHANGELOG + "    owner: ada\n"}, *named).status == 0


def test_a_requirement_written_in_two_files_is_compared_as_a_whole(repo):
    shared = "requirements: [{id: brief, rule: Be brief.}]"
    adjusted = {".prgate/policy.yml": "extends: shared.yml\nrequirements: [{id: brief, owner: docs}]"}
    repo.base({".prgate/policy.yml": "extends: shared.yml", ".prgate/shared.yml": shared})
    assert lint(repo, adjusted).status == 0
    repo.base(adjusted)
    assert "brief has changed (rule)" in lint(repo, {".prgate/shared.yml": shared.replace("Be", "Stay")}).stdout


def test_a_file_outside_any_repository_can_be_linted(tmp_path):
    (tmp_path / "policy.yml").write_bytes(b"\xef\xbb\xbf" + CHANGELOG.replace("\n", "\r\n").encode())
    assert prgate("policy", "lint", tmp_path / "policy.yml").status == 0
    assert "cannot read the policy" in prgate("policy", "lint", tmp_path / "absent.yml").stderr


def test_instruction_files_over_budget_warn_only_if_always_loaded(repo):
    long = "Name things well.\n" * 1000
    rules = {f".cursor/rules/{on}.mdc": f"---\nalwaysApply: {on}\n---\n{long}" for on in ("true", "false")}
    run = lint(repo, {"AGENTS.md": long, "docs/AGENTS.md": long, "CLAUDE.md": "Be brief.\n", **rules})
    assert run.status == 0
    warned = [line.partition(":")[0] for line in run.stdout.splitlines() if "over the budget" in line]
    assert warned == [".cursor/rules/true.mdc", "AGENTS.md"]
    assert "budget" not in lint(repo, {POLICY: "instruction_budget: 9000\n"}).stdout


def test_instruction_files_that_name_missing_paths_warn(repo):
    instructions = """\
Prices are in `src/shop/price.py`, or `shop/price.py:12`; output goes to `src/dist/`.
Taxes are in `src/shop/tax.py`. Read [the guide](docs/guide.md#start) and @STYLE.md.
Rebase on `origin/main`, send `application/json`, see `example.com/page.md`, name tests `tests/test_*.py`.
```
cat `src/made/up.py`
```
"""
    run = lint(repo, {"AGENTS.md": instructions, "src/shop/price.py": "", ".gitignore": "dist/\n"})
    assert [line for line in run.stdout.splitlines() if line.startswith("AGENTS.md")] == [
        f"AGENTS.md:2: warning: names {path}, which does not exist"
        for path in ("STYLE.md", "docs/guide.md", "src/shop/tax.py")
    ]


def test_the_printed_schema_accepts_a_policy_and_refuses_a_misspelt_one():
    schema = json.loads(prgate("policy", "schema").stdout)
    Draft202012Validator.check_schema(schema)
    assert Draft202012Validator(schema).is_valid({"version": 1, "extends": ["signed-off"]})
    assert not Draft202012Validator(schema).is_valid({"extend": "signed-off"})
