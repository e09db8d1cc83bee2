import json
import shutil

import pytest

from tests.support.repo import Repo, prgate

POLICY = ".prgate/policy.yml"
ORGANISATION = """\
approvals: 2
requirements:
  - id: vendored
    rule: Leave vendor/ alone.
    locked: true
    enforced_by: [{check: paths, forbid: [vendor/]}]
  - id: small
    rule: Keep it small.
    locked: true
    severity: review
    enforced_by: [{check: size, max_lines: 400, ignore: [docs/]}]
  - {id: independent-approval, locked: true}
  - {id: tidy, rule: No TODO., enforced_by: [{check: content, forbid: TODO}]}
"""


@pytest.fixture
def organisation(tmp_path):
    rulebook = Repo(tmp_path / "rulebook")
    rulebook.pin = {"git": rulebook.path.as_uri(), "commit": rulebook.base({"policy.yml": ORGANISATION})}
    return rulebook


def lint(repo, policy, **files):
    repo.write({POLICY: policy, "rules/org.yml": ORGANISATION, **files})
    return prgate("policy", "lint", "--repo", repo.path)


def cited(repo, only="paths"):
    return [finding["requirement"] for finding in repo.check(only=only).findings()]


@pytest.mark.parametrize("path", ["rules/org.yml", "../rules/org.yml", "./rules/org.yml"])
def test_a_path_is_read_from_the_base_branch_and_guarded(repo, path):
    repo.base({POLICY: f"extends: {path}\n", "rules/org.yml": ORGANISATION})
    repo.commit({"rules/org.yml": "{}\n", "vendor/a.txt": "a\n"})
    assert cited(repo, "paths,gate-config") == ["vendored", "gate-settings"]


def test_a_pinned_repository_is_read_at_its_commit_and_fetched_once(repo, organisation):
    organisation.base({"policy.yml": "{}\n"})
    repo.base({POLICY: f"extends: {json.dumps(organisation.pin)}\n"})
    repo.commit({"vendor/a.txt": "a\n"})
    assert cited(repo) == ["vendored"]
    shutil.rmtree(organisation.path)
    assert cited(repo) == ["vendored"]


def test_a_pinned_rulebook_that_is_damaged_in_the_cache_is_fetched_again(repo, organisation, tmp_path, monkeypatch):
    monkeypatch.setenv("PRGATE_CACHE_DIR", str(tmp_path / "cache"))
    repo.base({POLICY: f"extends: {json.dumps(organisation.pin)}\n"})
    repo.commit({"vendor/a.txt": "a\n"})
    assert cited(repo) == ["vendored"]
    for pattern in ("HEAD", "objects/??/*"):
        [*_, file] = sorted(tmp_path.glob(f"cache/rulebooks/*/{pattern}"))
        file.unlink()
        file.write_text("garbage")
        assert cited(repo) == ["vendored"]
    monkeypatch.setenv("PRGATE_CACHE_DIR", "/dev/null/cache")
    assert "cannot keep a rulebook" in repo.check(only="paths").stderr


def test_a_pinned_rulebook_extends_its_own_files_and_presets(repo, organisation):
    commit = organisation.base({"teams/web.yml": "extends: [../policy.yml, signed-off]\n"})
    repo.base({POLICY: f"extends: {json.dumps({**organisation.pin, 'commit': commit, 'path': 'teams/web.yml'})}\n"})
    repo.commit({"vendor/a.txt": "a\n"})
    assert sorted(cited(repo, "paths,commits")) == ["signed-off", "vendored"]


def test_one_rulebook_has_one_digest_wherever_it_is_read_from(repo, organisation):
    ways = [ORGANISATION, "extends: rules/org.yml\n", f"extends: {json.dumps(organisation.pin)}\n"]
    digests = {lint(repo, policy).stdout.split()[-1] for policy in ways}
    assert len(digests) == 1
    assert lint(repo, "extends: rules/org.yml\napprovals: 3\n").stdout.split()[-1] not in digests


def test_a_file_given_by_name_extends_its_neighbours(repo, tmp_path):
    (tmp_path / "org.yml").write_text(ORGANISATION)
    (tmp_path / "mine.yml").write_text("extends: org.yml\n")
    repo.commit({"vendor/a.txt": "a\n"})
    assert repo.check("--policy", tmp_path / "mine.yml", only="paths").verdict == "fail"


@pytest.mark.parametrize(
    ("extends", "cause"),
    [
        ("signed-of", "unknown preset 'signed-of'; did you mean 'signed-off'?"),
        ("rules/absent.yml", "no regular file to extend"),
        ("../../outside.yml", "outside the repository"),
        ("policy.yml", "goes in a circle"),
        ("https://example.com/rules.git", "{git: ADDRESS, commit: HASH}"),
        ("{git: x, commit: main}", "a branch or a tag can move"),
        ("{git: x}", "needs 'commit'"),
        ("[7]", "must be text"),
    ],
)
def test_what_cannot_be_extended_is_an_error_with_its_line(repo, extends, cause):
    run = lint(repo, f"version: 1\nextends: {extends}\n")
    assert run.status == 2
    assert f"{POLICY}:2: " in run.stderr
    assert cause in run.stderr


def test_a_commit_that_cannot_be_fetched_never_falls_back_on_the_defaults(repo, organisation):
    repo.base({POLICY: f"extends: {json.dumps({**organisation.pin, 'commit': 'a' * 40})}\n"})
    repo.commit({"a.txt": "a\n"})
    run = repo.check(only="paths")
    assert run.status == 2
    assert "cannot fetch commit aaaaaaaaaaaa" in run.stderr


def test_an_unmerged_policy_fetches_nothing(repo, organisation):
    repo.commit({POLICY: f"extends: {json.dumps(organisation.pin)}\n"})
    for _ in range(2):
        assert "has not been fetched" in repo.check(only="gate-config").report["notes"][0]
        assert "has not been fetched" in prgate("requirements", "--repo", repo.path).stdout
    assert prgate("policy", "lint", "--repo", repo.path).status == 0
    assert repo.check(only="gate-config").report["notes"] == []


def test_the_approver_is_told_of_a_change_that_loosens_a_lock(repo):
    repo.base({POLICY: "extends: rules/org.yml\n", "rules/org.yml": ORGANISATION})
    repo.commit({POLICY: "extends: rules/org.yml\nseverity: {vendored: off}\n"})
    assert "policy.yml:2: vendored is locked" in repo.check(only="gate-config").report["notes"][0]


def test_a_fault_in_an_extended_file_is_placed_there_and_can_be_repaired(repo):
    repo.base({POLICY: "extends: rules/org.yml\n", "rules/org.yml": "\nmod: observe\n"})
    repo.commit({"a.txt": "a\n"})
    assert "rules/org.yml:2: unknown key 'mod'" in repo.check(only="gate-config").stderr
    repo.commit({"a.txt": None, "rules/org.yml": "mode: observe\n"})
    assert cited(repo, "gate-config") == ["gate-settings"]


@pytest.mark.parametrize(
    "loosening",
    [
        "severity: {vendored: warn}",
        "severity: {vendored: off}",
        "requirements: [{id: vendored, severity: review}]",
        "requirements: [{id: vendored, locked: false}]",
        "requirements: [{id: vendored, status: retired}]",
        "requirements: [{id: vendored, rule: Do as you like.}]",
        "requirements: [{id: vendored, applies_to: {paths: [docs/]}}]",
        "requirements: [{id: vendored, enforced_by: []}]",
        "requirements: [{id: vendored, enforced_by: [{check: paths, forbid: [other/]}]}]",
        "requirements: [{id: vendored, enforced_by: [{check: paths, forbid: [vendor/, '!vendor/a']}]}]",
        "requirements: [{id: vendored, enforced_by: [{check: paths, forbid: [vendor/], rules: [none]}]}]",
        "requirements: [{id: small, enforced_by: [{check: size, max_lines: 401, ignore: [docs/]}]}]",
        "requirements: [{id: small, enforced_by: [{check: size, max_lines: 9, ignore: [docs/, src/]}]}]",
        "requirements: [{id: small, enforced_by: [{check: size, max_files: 9}]}]",
        "mode: observe",
        "approvals: 1",
        "solo: true",
        "automation: ['claude[bot]']",
    ],
)
def test_a_locked_requirement_cannot_be_loosened(repo, loosening):
    run = lint(repo, f"extends: rules/org.yml\n{loosening}\n")
    assert run.status == 2
    assert f"{POLICY}:2: " in run.stderr
    assert "is locked by rules/org.yml" in run.stderr


@pytest.mark.parametrize(
    "change",
    [
        "severity: {small: block, tidy: off}",
        "requirements: [{id: vendored, enforced_by: [{check: paths, forbid: [dist/, vendor/]}]}]",
        "requirements: [{id: small, enforced_by: [{check: size, max_lines: 100, max_files: 9}]}]",
        "requirements: [{id: vendored, owner: ada, why: It is copied., applies_to: {always: true}}]",
        "approvals: 3\naccountability: everyone\ncode_owner_fallback: false",
    ],
)
def test_tightening_and_changing_what_is_not_locked_are_allowed(repo, change):
    assert lint(repo, f"extends: rules/org.yml\n{change}\n").status == 0


def test_a_rulebook_extended_before_the_lock_cannot_loosen_it_either(repo):
    run = lint(
        repo, "extends: [early.yml, rules/org.yml]\n", **{"early.yml": "severity: {independent-approval: off}\n"}
    )
    assert "early.yml:1: independent-approval is locked" in run.stderr


def test_a_waiver_does_not_settle_a_locked_requirement(repo):
    waiver = "waivers: [{requirement: vendored, reason: Just once., expires: 2999-01-01}]\n"
    repo.base({POLICY: f"extends: rules/org.yml\n{waiver}", "rules/org.yml": ORGANISATION})
    repo.commit({"vendor/a.txt": "a\n"})
    assert cited(repo) == ["vendored"]


def test_locking_a_bundled_requirement_does_not_narrow_it(repo):
    repo.base({POLICY: "requirements: [{id: gate-settings, locked: true}]\n"})
    repo.commit({".github/pull_request_template.md": "## Why\n"})
    assert cited(repo, "gate-config") == ["gate-settings"]
