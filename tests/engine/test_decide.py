import pytest

from prgate.checks import all_checks
from tests.support.pulls import agent_change, judge, policy, review, rule

NO_PRINT = "check: content, forbid: print"


def test_every_check_is_in_every_report(repo):
    assert sorted(check["id"] for check in repo.check(only="paths").report["checks"]) == sorted(
        c.id for c in all_checks()
    )


@pytest.mark.parametrize(
    ("severity", "local", "on_pull", "approved"),
    [("block", "fail", "fail", "fail"), ("review", "pass", "pending", "pass"), ("warn", "pass", "pass", "pass")],
)
def test_what_each_severity_does(repo, severity, local, on_pull, approved):
    repo.base(rule("check: paths, forbid: [a]", severity))
    head = repo.commit({"a": ""})
    assert repo.check(only="paths").verdict == local
    assert judge(repo).verdict == on_pull
    assert judge(repo, reviews=[review("reviewer", head)]).verdict == approved


@pytest.mark.parametrize(("override", "found"), [("block", ["block"]), ("warn", ["warn"]), ("off", [])])
def test_a_severity_override(repo, override, found):
    repo.base(policy(f"severity: {{gate-settings: {override}}}"))
    repo.commit({"CODEOWNERS": ""})
    assert [finding["severity"] for finding in repo.check(only="gate-config").findings()] == found


def test_observe_mode_reports_the_verdict_and_succeeds(repo):
    agent_change(repo, policy("mode: observe"))
    run = judge(repo, body="")
    assert (run.verdict, run.status) == ("fail", 0)


@pytest.mark.parametrize(
    ("expires", "head", "left"),
    [
        ("2999-01-01", ["src/made/a"], []),
        ("2020-01-01", ["src/made/a"], ["src/made/a"]),
        ("2999-01-01", ["src/made/a", "src/written"], ["src/written"]),
    ],
)
def test_a_policy_waiver_covers_its_paths_until_it_expires(repo, expires, head, left):
    waiver = f"waivers: [{{requirement: house, paths: ['src/made/**'], reason: Generated., expires: {expires}}}]"
    repo.base(rule("check: changed-together, when: ['src/**'], also: [NEWS]", more=waiver))
    repo.commit(dict.fromkeys(head, ""))
    assert [finding["path"] for finding in repo.check(only="changed-together").findings()] == left


def test_a_requirements_own_paths_bound_its_findings(repo):
    repo.base(
        policy(f"requirements: [{{id: a, rule: A., applies_to: {{paths: [src/]}}, enforced_by: [{{{NO_PRINT}}}]}}]")
    )
    repo.commit({"src/a": "print", "b": "print"})
    assert [finding["path"] for finding in repo.check(only="content").findings()] == ["src/a"]


def test_an_id_survives_line_shifts_and_changes_with_the_code(repo):
    def ids(text):
        repo.commit({"a": text})
        return [finding["id"] for finding in repo.check(only="content").findings()]

    repo.base(rule(NO_PRINT))
    [first] = ids("print(1)\n")
    assert ids("x\n  print(1)\n") == [first]
    assert ids("print(2)\n") != [first]
    assert len(set(ids("print(1)\nprint(1)\n"))) == 2


def test_a_reported_result_cannot_stand_in_for_a_static_check(repo):
    repo.base(rule("check: paths, forbid: [a]"))
    forged = {"head": repo.commit({"a": ""}), "outcomes": [{"check": "paths", "stage": "dynamic", "result": {}}]}
    assert judge(repo, dynamic=forged).verdict == "fail"
