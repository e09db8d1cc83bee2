import pytest

from tests.support.pulls import policy, rule

TEXT = "one\ntwo\nthree\n"


def places(repo, check):
    return [(finding["path"], finding["line"]) for finding in repo.check(only=check).findings()]


def test_paths_counts_either_side_of_a_rename(repo):
    repo.base({**rule("check: paths, forbid: ['auth/**']"), "auth/out": TEXT, "in": TEXT * 9, "auth/gone": "x"})
    repo.commit({"auth/out": None, "out": TEXT, "in": None, "auth/in": TEXT * 9, "auth/gone": None, "free": ""})
    assert places(repo, "paths") == [("auth/gone", None), ("auth/in", None), ("auth/out", None)]


@pytest.mark.parametrize(
    ("head", "found"),
    [
        ({"src/a": "", "src/b": ""}, 1),
        ({"src/a": "", "NEWS": "new"}, 0),
        ({"src/a": "", "NEWS": None}, 1),
        ({"b": ""}, 0),
    ],
)
def test_changed_together(repo, head, found):
    repo.base({**rule("check: changed-together, when: ['src/**'], also: [NEWS]"), "NEWS": TEXT})
    repo.commit(head)
    assert len(places(repo, "changed-together")) == found


@pytest.mark.parametrize(
    ("head", "said"),
    [
        ({"a": TEXT, "b.lock": TEXT}, None),
        ({"old": None, "new": TEXT * 9}, None),
        ({"old": None}, "27 lines, over the limit of 3"),
        ({"a": "", "b": "", "c": ""}, "3 files, over the limit of 2"),
    ],
)
def test_size(repo, head, said):
    repo.base({**rule("check: size, max_lines: 3, max_files: 2, ignore: ['*.lock']"), "old": TEXT * 9})
    repo.commit(head)
    assert [said in finding["message"] for finding in repo.check(only="size").findings()] == ([True] if said else [])


def test_commits_reads_every_commit_but_merges(repo):
    options = "subject: '^[A-Z]', require_trailers: [Signed-off-by], forbid_trailers: ['Co-authored-by: claude']"
    repo.base(rule(f"check: commits, {options}"))
    repo.commit({}, "lower case\n\nsigned-off-by: Requester")
    repo.commit({}, "Helped\r\n\r\nCO-AUTHORED-BY: Claude <a@example.com>\r\n\r\nMore.\r\nSigned-off-by: Requester")
    repo.commit({}, "Paired\n\nCo-authored-by: Reviewer <r@example.com>")
    repo.base({"other": ""})
    repo.switch("change")
    repo.git("merge", "-q", "-m", "merge main", "main")
    messages = [finding["message"] for finding in repo.check(only="commits").findings()]
    assert [message.split("`) ")[1][:19] for message in messages] == [
        "has a subject that ",
        "has the forbidden t",
        "lacks the trailer `",
    ]


def test_content_finds_only_what_the_change_adds(repo):
    old = "# SPDX\nprint(1)\nx = 1\n"
    repo.base(
        {
            **rule(r"check: content, paths: ['src/**'], forbid: 'print\(', header: SPDX"),
            "src/a.py": old,
            "b.py": "print(3)\n",
        }
    )
    repo.commit(
        {
            "src/a.py": "# SPDX\nx = 1\nif x:\n    print(1)\nprint(2)\n",
            "b.py": None,
            "src/b.py": "print(3)\n",
            "src/wide.py": "# SPDX\nprint(4)\n".encode("utf-16"),
            "src/__init__.py": "",
            "elsewhere.py": "print(5)\n",
        }
    )
    assert places(repo, "content") == [("src/a.py", 5), ("src/b.py", 1), ("src/b.py", 1), ("src/wide.py", 2)]


def test_content_is_not_green_for_what_it_cannot_read(repo):
    repo.base(rule("check: content, forbid: debugger"))
    repo.commit({"a.js": b"//\0\ndebugger\n", "logo.png": b"\0"})
    run = repo.check(only="content")
    assert run.outcome("content")["unexamined"] == ["a.js", "logo.png"]
    assert [(finding["path"], finding["severity"]) for finding in run.findings()] == [("a.js", "review")]


def test_a_runaway_pattern_is_an_error(repo, monkeypatch):
    monkeypatch.setattr("prgate.model.limits.REGEX_SECONDS", 0.05)
    repo.base(rule("check: content, forbid: '^(a|a)*$'"))
    repo.commit({"a": "a" * 60 + "b"})
    run = repo.check(only="content")
    assert run.status == 2
    assert "simplify it" in run.outcome("content")["reason"]


def test_gate_config(repo):
    repo.base({**policy("probes: [{name: api, serve: x, requests: calls.http}]"), "calls.http": "GET /"})
    watched = [
        ".github/CODEOWNERS",
        ".github/PULL_REQUEST_TEMPLATE/fix.md",
        ".github/actions/setup/run.sh",
        ".github/workflows/ci.yml",
        ".prgate/rules/a.yml",
        "calls.http",
        "docs/pull_request_template.md",
    ]
    repo.commit(dict.fromkeys([*watched, ".github/FUNDING.yml", "examples/.github/workflows/ci.yml"], "x"))
    findings = repo.check(only="gate-config").findings()
    assert [(finding["path"], finding["severity"]) for finding in findings] == [(path, "review") for path in watched]
