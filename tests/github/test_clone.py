from concurrent.futures import ThreadPoolExecutor

import pytest

from prgate.github.client import DeniedError
from prgate.github.clone import Clone
from prgate.model.errors import PrgateError
from prgate.system import process
from prgate.system.git.repository import Repository


def test_the_token_reaches_no_command_line_or_file(hub, shop, connect, tmp_path, monkeypatch):
    commands, started = [], process.started
    monkeypatch.setattr(
        process, "started", lambda command, **more: commands.append(command) or started(command, **more)
    )
    monkeypatch.setenv("GIT_TRACE_CURL", str(tmp_path / "trace"))
    token = hub.token()
    Clone(connect(shop, token), tmp_path / "clone").fetch(shop.branches["main"])
    written = b"".join(path.read_bytes() for path in (tmp_path / "clone").rglob("*") if path.is_file())
    assert any("fetch" in command for command in commands)
    assert not any(text in str(commands) or text.encode() in written for text in (token, "Authorization"))
    assert not (tmp_path / "trace").exists()


def test_what_is_held_is_not_fetched_again(hub, shop, connect, tmp_path):
    clone = Clone(connect(shop), tmp_path / "clone")
    hub.fail("upload-pack")
    clone.fetch(shop.branches["main"])
    hub.requests.clear()
    clone.fetch(shop.branches["main"])
    assert not hub.requests


def test_an_orphaned_commit_is_fetched_and_a_lost_one_is_passed_over(shop, connect, tmp_path):
    pull = shop.open_pull("owner", {"a.txt": "a"})
    orphan = pull.head
    pull.push({"a.txt": "b"}, amend=True)
    Clone(connect(shop), tmp_path / "clone").fetch_surviving(["f" * 40, orphan])
    assert Repository.at(tmp_path / "clone").resolve(orphan)


def test_jobs_can_share_a_clone(shop, connect, tmp_path):
    heads = [shop.open_pull("owner", {"a.txt": str(index)}).head for index in range(4)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda head: Clone(connect(shop), tmp_path / "clone").fetch(head), heads))
    assert all(Repository.at(tmp_path / "clone").resolve(head) for head in heads)


def test_failures_name_their_cause(hub, shop, connect, tmp_path):
    clone = Clone(connect(shop, hub.token({})), tmp_path / "clone")
    with pytest.raises(DeniedError, match="needs `contents: read`"):
        clone.fetch(shop.branches["main"])
    with pytest.raises(PrgateError, match="not a commit's hash"):
        clone.fetch("--all")


def test_the_clone_takes_the_hash_of_the_remote_and_not_the_default(shop, connect, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    tip, clone = shop.branches["main"], Clone(connect(shop), tmp_path / "clone")
    clone.fetch(tip)
    assert clone.merge_base(tip, tip) == tip


def test_a_clone_for_one_change_lacks_only_the_files_of_other_history(shop, connect, tmp_path):
    shop.push({"a.txt": "ancient"})
    shop.push({"a.txt": "base"})
    pull = shop.open_pull("owner", {"a.txt": "draft"})
    pull.push({"a.txt": "head"})
    shop.push({"a.txt": "between"})
    shop.push({"a.txt": "tip"})
    tip = shop.branches["main"]
    Clone(connect(shop), tmp_path / "clone", files_since=tip).fetch(tip, pull.head)
    held = Repository.at(tmp_path / "clone").ask("cat-file", "--batch-all-objects", "--batch-check")
    texts = ("ancient", "base", "draft", "head", "between", "tip")
    fetched = [text for text in texts if shop.git.text("hash-object", "--stdin", input=text.encode()) in held]
    assert fetched == ["base", "draft", "head", "tip"]
