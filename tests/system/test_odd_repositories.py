import json
import os
import shutil
import subprocess
import sys

from tests.support.repo import prgate


def test_mid_merge_the_edits_of_the_base_are_not_the_change(repo):
    repo.base({"a.txt": "a\n"})
    repo.commit({"own.txt": "b\n"})
    repo.base({".github/CODEOWNERS": "* @maintainer\n"})
    repo.switch("change")
    repo.git("merge", "--no-commit", "--no-ff", "main")
    run = repo.check(only="gate-config", head=None)
    assert (run.findings(), run.report["base"]) == ([], repo.git("rev-parse", "main"))


def test_an_unreadable_file_is_named_and_the_rest_is_judged(repo):
    repo.write({"private.log": "a\n", "CODEOWNERS": "* @maintainer\n"})
    (repo.path / "private.log").chmod(0)
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    command = [sys.executable, "-m", "prgate", "check", "--only", "gate-config", "--format", "json"]
    report = json.loads(subprocess.run([*as_a_user, *command], cwd=repo.path, capture_output=True, check=False).stdout)
    assert [finding["path"] for finding in report["findings"]] == ["CODEOWNERS"]
    assert "`private.log`" in "".join(report["notes"])


def test_an_orphan_branch_is_told_what_it_lacks(repo):
    repo.git("checkout", "-q", "--orphan", "pages")
    assert "the branch pages has no commits yet" in prgate("check", "--repo", repo.path).stderr
    repo.git("commit", "-q", "--allow-empty", "-m", "Start again")
    assert "no commit in common" in prgate("check", "--repo", repo.path).stderr


def test_a_partial_clone_that_cannot_fetch_says_so(repo, tmp_path):
    repo.base({"a.py": "a = 1\n"})
    repo.base({"a.py": "a = 2\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--bare", "--filter=blob:none", f"file://{repo.path}", tmp_path / "clone")
    shutil.rmtree(repo.path)
    run = prgate("check", "--repo", tmp_path / "clone", "--base", "main~", "--head", "main")
    assert run.status == 2
    assert "partial clone" in run.stderr


def test_a_bundle_that_a_partial_clone_cannot_fetch_is_named_and_the_rest_is_searched(repo, tmp_path):
    repo.base({"a.js": "export const price = 1;\n", "bundle.js": "price();\n" * 500})
    repo.commit({"a.js": "export const cost = 1;\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--bare", "--filter=blob:limit=1k", f"file://{repo.path}", tmp_path / "clone")
    repo.git("clone", "-q", "--bare", "--shared", tmp_path / "clone", tmp_path / "borrower")
    shutil.rmtree(repo.path)
    for clone in ("clone", "borrower"):
        run = prgate("check", "--repo", tmp_path / clone, "--base", "main", "--head", "change", "--format", "json")
        assert run.verdict == "pass"
        assert "Not examined, since prgate cannot read it: `bundle.js`." in run.report["notes"]
