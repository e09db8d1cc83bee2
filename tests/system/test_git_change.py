import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.model import limits
from prgate.model.errors import LimitError, PrgateError
from prgate.system.git.change import open_change
from prgate.system.git.diff import parse_patch, parse_records

TEXT = "".join(f"line {number}\n" for number in range(20))


def files_of(path, head="change"):
    with open_change(path, "main", head) as change:
        return {file.path: file for file in change.files}


def added(file):
    return [(line.number, line.text) for line in file.added_lines()]


def test_every_kind_of_file(repo):
    repo.base({"moved": TEXT, "gone": "x\n", "edited": "a\nb\nc\n", "retyped": "text\n"})
    repo.switch("change")
    (repo.path / "retyped").unlink()
    (repo.path / "retyped").symlink_to("edited")
    repo.commit({"moved": None, "to/moved": TEXT, "gone": None, "edited": "a\nB\nc\nd", "picture": b"\x89\0\1"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendored")
    repo.git("commit", "-qm", "Add a submodule")
    files = files_of(repo.path)
    assert {path: file.status for path, file in files.items()} == {
        "to/moved": "renamed",
        "gone": "deleted",
        "edited": "modified",
        "retyped": "modified",
        "picture": "added",
        "vendored": "added",
    }
    assert files["to/moved"].paths == ("moved", "to/moved")
    assert added(files["edited"]) == [(2, "B"), (4, "d")]
    assert files["picture"].opaque == "binary"
    assert files["retyped"].new.is_symlink
    assert files["vendored"].new.is_submodule
    with open_change(repo.path, "main", "change") as change:
        assert [file.path for file in change.written] == ["edited", "picture", "to/moved"]
        assert change.head_tree.read("retyped") is None


@pytest.mark.parametrize("head", ["change", None])
def test_odd_names_and_encodings(repo, head):
    names = ["-dash", "new\nline", 'quo"te', "café [x]*", "tab\there", ":(glob)", os.fsdecode(b"caf\xe9")]
    contents = {"latin": "café\n".encode("latin-1"), "wide": "café\r\n".encode("utf-16"), "marked": "\ufeffcafé\r\n"}
    repo.switch("change")
    (repo.commit if head else repo.write)({**dict.fromkeys(names, "café\n"), **contents})
    files = files_of(repo.path, head)
    assert {path: added(file) for path, file in files.items()} == {name: [(1, "café")] for name in [*names, *contents]}


def test_content_that_looks_like_a_patch_is_content(repo):
    lines = ["diff --git a/x b/x", "index 1..2", "@@ -1 +1 @@", "\\ No newline", "++ b/x"]
    repo.commit({"a.patch": "\n".join(lines), "b": "b\n"})
    assert added(files_of(repo.path)["a.patch"]) == list(enumerate(lines, 1))


def test_the_working_tree_is_read_and_left_alone(repo):
    repo.base(
        {"kept": "a\n", "edited": "a\n", "gone": "gone\n", "hidden": "a\n", "was-file": "f\n", ".gitignore": "*.log"}
    )
    repo.commit({"committed": "c\n"})
    repo.write({"staged": "s\n"})
    repo.git("add", "staged")
    repo.git("update-index", "--assume-unchanged", "hidden")
    repo.write({"edited": "b\n", "gone": None, "new/untracked": "u\n", "x.log": "", "hidden": "h\n", "was-file": None})
    repo.write({"was-file/inside": "i\n"})
    repo.git("init", "-q", "nested")

    def state():
        return {path: path.read_bytes() for path in repo.path.rglob("*") if path.is_file()}

    before = state()
    with open_change(repo.path / "new") as change:
        expected = {"committed", "staged", "edited", "gone", "new/untracked", "hidden", "was-file", "was-file/inside"}
        assert set(change.paths) == expected
        assert change.head_tree.text("new/untracked") == "u\n"
    assert state() == before


@pytest.mark.parametrize("head", ["change", None])
def test_configuration_and_attributes_alter_nothing(repo, tmp_path, monkeypatch, head):
    repo.base({"a.py": "old\n"})
    repo.switch("change")
    (repo.commit if head else repo.write)({".gitattributes": "*.py -diff filter=lie\n", "a.py": "new\n"})
    (tmp_path / "ignore").write_text("*\n")
    settings = f"""
        [diff]\nexternal = false\nnoprefix = true\ninterHunkContext = 9\norderFile = /missing
        [color]\nui = always\n[log]\nshowSignature = true\n[filter "lie"]\nclean = echo old
        [core]\nexcludesFile = {tmp_path / "ignore"}\nfsmonitor = false\n"""
    (tmp_path / "config").write_text(settings)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_DIR", "/missing")
    with (repo.path / ".git/config").open("a") as config:
        config.write(settings)
    if head:
        repo.git("replace", repo.git("rev-parse", "change:a.py"), repo.git("rev-parse", "main:a.py"))
    with open_change(repo.path, "main", head) as change:
        assert change.paths == (".gitattributes", "a.py")
        assert added(change.files[1]) == [(1, "new")]
        assert change.head_tree.text("a.py") == "new\n"


@pytest.mark.parametrize("how", [["--bare"], ["--bare", "--filter=blob:none"]])
def test_bare_and_partial_clones(repo, tmp_path, how):
    repo.base({"untouched": "u\n"})
    repo.commit({"a": "a\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", *how, f"file://{repo.path}", tmp_path / "clone")
    with open_change(tmp_path / "clone", "main", "change") as change:
        assert added(change.files[0]) == [(1, "a")]
        assert change.head_tree.grep(["u"]) == ["untouched"]
        assert change.head_tree.text("untouched") == "u\n"
    with pytest.raises(PrgateError, match="--head"):
        files_of(tmp_path / "clone", None)


def test_a_linked_working_tree(repo, tmp_path):
    repo.git("worktree", "add", "-q", "-b", "side", tmp_path / "side")
    (tmp_path / "side/a").write_text("a\n")
    assert list(files_of(tmp_path / "side", None)) == ["a"]


def test_a_shallow_clone_says_how_to_deepen_it(repo, tmp_path):
    repo.base({"a": "a\n"})
    repo.commit({"b": "b\n"})
    repo.base({"c": "c\n"})
    for depth in (1, 2):
        repo.git(
            "clone",
            "-q",
            "--bare",
            "--no-single-branch",
            "--depth",
            depth,
            f"file://{repo.path}",
            tmp_path / str(depth),
        )
    with pytest.raises(PrgateError, match="git fetch --unshallow"):
        files_of(tmp_path / "1")
    assert list(files_of(tmp_path / "2")) == ["b"]


def test_unrelated_histories_and_other_bad_places(repo, tmp_path):
    repo.git("checkout", "-q", "--orphan", "change")
    repo.git("commit", "-q", "--allow-empty", "-m", "Apart")
    repo.git("init", "-q", tmp_path / "empty")
    for folder, problem in [
        (repo.path, "no commit in common"),
        (tmp_path / "none", "not a folder"),
        (tmp_path, "not a git"),
    ]:
        with pytest.raises(PrgateError, match=problem):
            files_of(folder)
    with pytest.raises(PrgateError, match="no commits yet"), open_change(tmp_path / "empty"):
        pass


@pytest.mark.parametrize("limit", ["CHANGED_FILES", "CHANGED_BYTES", "COMMITS"])
def test_a_change_past_a_limit_is_refused(repo, monkeypatch, limit):
    repo.commit({"a": "a\n"})
    repo.commit({"b": "b\n"})
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(LimitError, match="limit"):
        files_of(repo.path)


def test_a_file_too_large_is_opaque_and_does_not_derail_the_reader(repo):
    repo.commit({"large": "x" * (limits.FILE_BYTES + 1), "small": "s\n"})
    with open_change(repo.path, "main", "change") as change:
        assert change.files[0].opaque == "larger than 10 MB"
        with pytest.raises(LimitError, match="large"):
            change.head_tree.read("large")
        assert change.head_tree.read("small") == b"s\n"


@pytest.mark.parametrize("damage", [None, b"", b"garbage"])
@pytest.mark.parametrize(("revision", "named"), [("change:a/b", "a/b"), ("change:a", "this repository")])
def test_a_damaged_object_is_named_with_a_remedy(repo, damage, revision, named):
    repo.commit({"a/b": "b\n"})
    oid = repo.git("rev-parse", revision)
    file = repo.path / ".git/objects" / oid[:2] / oid[2:]
    file.unlink()
    if damage is not None:
        file.write_bytes(damage)
    with pytest.raises(PrgateError, match=f"cannot read {named}: object {oid} .* a fresh clone"):
        files_of(repo.path)


def test_a_search_fails_for_a_missing_source_file_and_not_for_a_missing_picture(repo):
    repo.base({"a.gif": "GIF", "a.py": "first second\n"})

    def search_without(path, word):
        oid = repo.git("rev-parse", f"main:{path}")
        (repo.path / ".git/objects" / oid[:2] / oid[2:]).unlink()
        with open_change(repo.path, "main", "main") as change:
            return change.head_tree.grep([word])

    assert search_without("a.gif", "first") == ["a.py"]
    with pytest.raises(PrgateError, match="missing or damaged"):
        search_without("a.py", "second")


def test_a_search_of_the_head_finds_what_git_finds(repo):
    draw = random.Random(1)
    pieces = ["tax", "a.b", "@x/y", "é", "_", "-", " ", "\n", "$", "1"]
    paths = [f"{folder}{name}" for folder in ("", "docs/", "src/[id]/") for name in ("a.py", "b.md", "c", "d.py")]

    def files():
        return {path: "".join(draw.choices(pieces, k=12)) for path in draw.sample(paths, 9)}

    before = files()
    repo.base(before)
    repo.commit({next(iter(before)): None} | files() | {"binary.py": "tax \0"})
    with open_change(repo.path, "main", "change") as change:
        plain = change.history.tree(change.head)
        for words in (["tax"], ["a.b", "é"], ["@x/y"], ["$"], ["tax-", "1"], ["absent"]):
            for globs in ((), ("*.py",), ("docs",), ("src/[id]/a.py", "c"), ("*/b.md",), (":(glob)*.py",)):
                query = frozenset(words), globs
                assert change.head_tree._search(*query) == plain._search(*query), query


LINES = st.lists(st.text("ab@+-\\ diff", max_size=6), max_size=8)


def test_hunks_turn_the_old_text_into_the_new(repo):
    @given(LINES, LINES)
    def holds(old, new):
        repo.write({"old": "".join(f"{line}\n" for line in old), "new": "".join(f"{line}\n" for line in new)})
        patch = repo.git(
            "diff", "-U0", "--full-index", *repo.git("hash-object", "-w", "old", "new").split(), "--stat", "-p"
        )
        rebuilt = list(old)
        for hunk in reversed(next(iter(parse_patch(patch.encode() + b" \n").values()), ())):
            rebuilt[hunk.old_start - 1 : hunk.old_start - 1 + len(hunk.removed)] = hunk.added
        assert [line.rstrip() for line in rebuilt] == [line.rstrip() for line in new]

    holds()


@given(st.lists(st.binary(min_size=1).filter(lambda name: b"\0" not in name), max_size=4))
def test_any_name_survives_the_raw_listing(names):
    listing = b"".join(b":000000 100644 00 ab A\0" + name + b"\0" for name in names)
    records, patch = parse_records(listing + b"\0diff")
    assert [os.fsencode(new.path) for _, new in records] == names
    assert patch == b"diff"
