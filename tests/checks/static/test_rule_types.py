import json

from tests.support.pulls import pull

POLICY = ".prgate/policy.yml"


def with_rule(repo, files=None, **check):
    policy = {"requirements": [{"id": "own", "rule": "Keep to it.", "enforced_by": [check]}]}
    repo.base({POLICY: json.dumps(policy), **(files or {})})


def messages(repo, check, **given):
    return [finding["message"] for finding in repo.check(only=check, **given).findings()]


def test_a_new_setting_needs_its_own_line_in_the_manual(repo):
    options = {"when_matches": r'environ\["(\w+)"\]', "also": ["docs/"], "also_matches": r"\b{name}\b"}
    with_rule(repo, {"a.py": 'old = environ["OLD"]\n'}, check="added-together", **options)
    repo.commit({"a.py": 'moved = environ["OLD"]\na = environ["PORT"]\nb = environ["HOST"]\n', "docs/a.md": "HOST\n"})
    [message] = messages(repo, "added-together")
    assert "adds `PORT`" in message
    repo.commit({"docs/a.md": "HOST\nPORT\n"})
    assert messages(repo, "added-together") == []


def test_a_new_public_name_needs_a_line_and_unread_source_is_named(repo):
    options = {"new_public_names": True, "also": ["api.rst"], "also_matches": "autofunction:: {name}$"}
    with_rule(repo, {"a.py": "def old(): ...\n"}, check="added-together", **options)
    source = "def old():\n    return 1\ndef fresh(): ...\ndef _inner(): ...\n"
    repo.commit({"a.py": source, "tests/test_a.py": "def test_it(): ...\n", "a.kt": "fun a() {}\n"})
    run = repo.check(only="added-together")
    assert [(finding["path"], finding["line"]) for finding in run.findings()] == [("a.py", 3)]
    assert "a.kt" in "".join(run.outcome("added-together")["unexamined"])


def test_new_public_names_need_docstrings_that_match(repo):
    with_rule(repo, {"a.py": "def old(): ...\n"}, check="docstrings", pattern=r"\.\s*(\*/)?\Z")
    repo.commit(
        {
            "a.py": 'def old():\n    return 1\ndef bare(): ...\ndef terse():\n    """Adds"""\ndef _own(): ...\n'
            'class Cart:\n    """A cart."""\n    def __init__(self): ...\n',
            "a.ts": "/** Adds. */\nexport function add() {}\n// Far.\n\nexport const far = () => 1;\nfunction b() {}",
            "a.go": "package a\n// Open opens\n// a file.\nfunc Open() {}\n",
            "a.rs": "/// Opens.\n#[inline]\npub fn open() {}\n",
        }
    )
    assert [message.split("`")[1] for message in messages(repo, "docstrings")] == ["bare", "terse", "far"]


def test_a_fragment_is_named_after_the_pull_request_or_its_issue(repo):
    with_rule(repo, check="companion-file", when=["*.py"], named=["news/{pull}.*.md", "news/{issue}.*.md"])
    repo.commit({"a.py": "x = 1\n"})
    assert len(messages(repo, "companion-file")) == 1
    repo.commit({"news/12.fix.md": "Rounds totals.\n"})
    assert messages(repo, "companion-file") == []
    assert messages(repo, "companion-file", pull=pull(number=12, body="")) == []
    assert messages(repo, "companion-file", pull=pull(number=7, body="Fixes #12.")) == []
    [message] = messages(repo, "companion-file", pull=pull(number=7, body="Fixes #120. <!-- #12 -->"))
    assert "`news/7.*.md` or `news/120.*.md`" in message


def test_whole_commit_messages_are_held_to_patterns(repo):
    with_rule(repo, check="commits", message=r"^Refs #\d+", forbid_message=r"(?i)\bwip\b")
    repo.commit({"a": "1"}, "Round totals\n\nRefs #3")
    assert messages(repo, "commits") == []
    repo.commit({"a": "2"}, "Round taxes\n\nStill WIP.")
    unmatched, forbidden = messages(repo, "commits")
    assert "has a message that does not match" in unmatched
    assert "holds `WIP`" in forbidden


def test_the_description_is_held_to_patterns_as_a_reader_sees_it(repo):
    with_rule(repo, check="description", text=r"SHOP-\d+", forbid_text="Generated with")
    repo.commit({"a": "1"})
    assert messages(repo, "description", description="For SHOP-3. <!-- Generated with a tool -->") == []
    assert len(messages(repo, "description", description="<!-- SHOP-3 -->\n\nGenerated with a tool")) == 2
