import pytest

from prgate.github.ci import read_ci


@pytest.mark.parametrize(
    ("runs", "result"),
    [
        ([("Linux", "failure"), ("Windows", "success")], "failure"),
        ([("Linux", None), ("Windows", "success")], "pending"),
        ([("Linux", "failure"), ("Windows", None)], "failure"),
        ([("Linux", "failure"), ("Linux", "success")], "success"),
        ([("Linux", "success"), ("Linux", None)], "pending"),
        ([("Linux", "success"), ("Linux", "skipped")], "success"),
        ([("Linux", "failure"), ("Linux", "skipped")], "failure"),
        ([("Linux", "skipped")], "skipped"),
    ],
)
def test_the_newest_real_run_of_every_workflow_must_pass(shop, connect, runs, result):
    commit = shop.branches["main"]
    for workflow, conclusion in runs:
        shop.run_ci(commit, "unit", conclusion, workflow=workflow)
    assert read_ci(connect(shop), commit) == {"unit": result}
