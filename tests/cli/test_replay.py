import io
import os
import pty
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from tests.support.repo import Repo, prgate

ONLY = ("--only", "unresolved-names,weakened-checks,paths")
SHOP = {"shop/__init__.py": "", "shop/price.py": "total = sum\n", ".coveragerc": "[report]\nfail_under = 90\n"}
HOSTILE = "<script>alert(1)</script> [bold]\x1b[2J"


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """Oldest first: clean, blocked and reverted, a merged branch held for review, the revert, a warning."""
    repo = Repo(tmp_path_factory.mktemp("replay") / "repo")
    repo.base(SHOP, "Open the shop")
    by_model = "Add receipts (#4)\n\nCo-authored-by: Claude Opus 4.5 <noreply@anthropic.com>"
    broken = repo.base({"shop/receipt.py": "from shop.price import totals\n"}, by_model)
    repo.commit({".coveragerc": "[report]\nfail_under = 50\n"})
    repo.switch("main")
    repo.git("merge", "--no-ff", "change", "-m", "Merge pull request #5 from shop/codex/green\n\nMake CI green")
    repo.git("revert", "--no-edit", broken)
    repo.base({"FIX_SUMMARY.md": "Done.\n"}, HOSTILE)
    return repo


def replay(repo, *arguments):
    return prgate("replay", "--repo", repo.path, *ONLY, *arguments)


def test_each_merged_change_is_judged_against_its_first_parent(history):
    run = replay(history, "--format", "json")
    warned, revert, merge, broken, first = run.report["changes"]
    assert run.status == 0
    assert [one["result"] for one in (warned, revert, merge, broken, first)] == [
        "warn",
        "pass",
        "review",
        "block",
        "pass",
    ]
    assert (merge["title"], merge["agents"]) == ("Make CI green (#5)", ["Codex"])
    assert (broken["models"], broken["reverted_by"]) == (["Claude Opus 4.5"], revert["commit"])
    assert [finding["requirement"] for finding in broken["findings"]] == ["real-names"]
    assert {"sast", "approval"} <= set(run.report["not_replayed"])
    assert len(replay(history, "--format", "json", "--last", 2).report["changes"]) == 2


def test_the_tables_and_the_page_agree_and_keep_titles_as_text(history, tmp_path):
    run = replay(history, "--output", tmp_path / "replay.html")
    rows = [line.split() for line in run.stdout.splitlines()]
    assert ["real-names", "1", "1", "0", "0", "1"] in rows
    assert ["Claude", "Opus", "4.5", "1", "1", "0", "0", "0", "1"] in rows
    headline = "Of 5 changes, 1 (20%) would have been blocked and 1 more held for review"
    page = (tmp_path / "replay.html").read_text()
    assert run.stdout.endswith(headline + ".\n")
    assert f"<h1>{headline}</h1>" in page
    assert "reverted by" in run.stdout
    assert "reverted by" in page
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    assert not {"script", "link", "img"} & {tag for tag, _ in tags}
    assert {one["href"] for tag, one in tags if tag == "a"} <= {f"#{one['id']}" for _, one in tags if "id" in one}
    assert "\x1b" not in page


def test_todays_policy_judges_the_past(repo, tmp_path):
    repo.base({"vendor/a": "a"}, HOSTILE)
    repo.base(
        {".prgate/policy.yml": "requirements: [{id: a, rule: A., enforced_by: [{check: paths, forbid: [vendor]}]}]"}
    )
    run = replay(repo)
    assert "1 (50%) would have been blocked" in run.stdout
    assert "[bold]\\x1b[2J" in run.stdout
    (tmp_path / "draft.yml").write_text("version: 1\n")
    assert "0 (0%) would have been blocked" in replay(repo, "--policy", tmp_path / "draft.yml").stdout


@pytest.mark.parametrize("message", ['Revert "Add tea" (#9)', "Undo\n\nReverts shop/shop#7", "revert: #7"])
def test_a_squashed_revert_is_known_by_title_or_number(repo, message):
    repo.base({"a": "1"}, "Add tea (#3)")
    repo.base({"a": "2"}, "Add tea (#7)")
    revert = repo.base({"a": "1"}, message)
    changes = replay(repo, "--format", "json").report["changes"]
    assert [change["reverted_by"] for change in changes] == [None, revert, None]


def test_a_change_that_cannot_be_checked_is_never_a_pass(repo, monkeypatch):
    monkeypatch.setattr("prgate.model.limits.CHANGED_FILES", 1)
    repo.base({"a": "1", "b": "2"})
    repo.base({"a": "2"})
    small, large = replay(repo, "--format", "json").report["changes"]
    assert (small["result"], large["result"]) == ("pass", "error")
    assert "over the limit" in large["errors"][0]


def test_a_shallow_clone_says_that_history_is_missing(history, tmp_path):
    history.git("clone", "-q", "--depth=2", f"file://{history.path}", tmp_path / "clone")
    run = prgate("replay", "--repo", tmp_path / "clone", *ONLY)
    assert "git fetch --unshallow" in run.stdout
    assert "Of 1 change," in run.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--last", "0"], "--last must be at least 1"),
        (["--base", "nowhere"], "'nowhere' is not in this repository"),
        (["--base", "main~5"], "no change to replay"),
        (["--only", "path"], "did you mean 'paths'"),
        (["--output", "/no/such/folder/a.html"], "there is no folder"),
    ],
)
def test_bad_usage_gets_one_message(history, arguments, message):
    run = replay(history, *arguments)
    assert (run.status, run.stdout) == (2, "")
    assert message in run.stderr


def test_a_terminal_sees_progress_and_the_report_stays_clean(history):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "prgate", "replay", "--repo", history.path, *ONLY, "--format", "json"]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=terminal, env={**os.environ, "TERM": "xterm"}, check=True
    )
    assert b"Replaying" in os.read(screen, io.DEFAULT_BUFFER_SIZE)
    assert done.stdout.startswith(b"{")
    os.close(screen)
    os.close(terminal)
