import shlex
from pathlib import Path

import pytest
import yaml

from tests.support.repo import prgate

HOOKS = {
    hook["id"]: hook for hook in yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
}
POLICY = "requirements: [{id: vendored, rule: Leave it., enforced_by: [{check: paths, forbid: [vendor/]}]%s}]\n"


@pytest.mark.parametrize(
    ("id", "fault"),
    [
        ("prgate", {"vendor/a.txt": "a\n"}),
        ("prgate-policy", {".prgate/policy.yml": POLICY % ", review_by: 2020-01-31"}),
    ],
)
def test_each_hooks_entry_fails_only_on_a_fault(repo, monkeypatch, id, fault):
    repo.base({".prgate/policy.yml": POLICY % ""})
    monkeypatch.chdir(repo.path)
    arguments = shlex.split(HOOKS[id]["entry"])[1:]
    assert prgate(*arguments).status == 0
    repo.write(fault)
    assert prgate(*arguments).status == 1
