import pytest

from tests.support.pulls import policy, rule

COPILOT = "copilot-swe-agent[bot] <1+Copilot@users.noreply.github.com>"
WORKFLOW = "github-actions[bot] <41898282+github-actions[bot]@users.noreply.github.com>"
NOTES = "# Changes\n\n- Sell tea.\n- Sell cake.\n"


@pytest.mark.parametrize(
    ("path", "now", "counts"),
    [
        ("CHANGELOG.md", "", False),
        ("CHANGELOG.md", NOTES + "\n \n", False),
        ("CHANGELOG.md", "# Changes\n\n- Sell cake.\n- Sell tea.\n", False),
        ("CHANGELOG.md", "# Changes\n\n- Sell tea.\n", False),
        ("CHANGELOG.md", NOTES + "- Sell tea.\n", True),
        ("docs/menu.md", "# Changes\n\n- Sell tea.\n", True),
        ("docs/menu.md", "\n", False),
        ("docs/new.md", "", False),
    ],
)
def test_a_companion_file_must_really_be_updated(repo, path, now, counts):
    together = rule("check: changed-together, when: [shop.py], also: [CHANGELOG.md, docs/]")
    repo.base({**together, "CHANGELOG.md": NOTES, "docs/menu.md": NOTES})
    repo.commit({"shop.py": "", path: now})
    found = [finding for finding in repo.check(only="changed-together").findings() if finding["severity"] == "block"]
    assert bool(found) != counts


def test_a_sign_off_must_be_the_authors_or_the_committers(repo):
    repo.base(policy("extends: [signed-off]"))
    stranger = "Signed-off-by: Else <else@example.org>"
    repo.commit({"a": "1"}, f"Stranger\n\n{stranger}")
    repo.commit({"a": "2"}, f"Relayed\n\n{stranger}\nsigned-off-by: R. Quester <Requester@example.com>")
    repo.commit({"a": "3"}, "Other address\n\nSigned-off-by: requester <r@work.example>")
    [finding] = repo.check(only="commits").findings()
    assert "(`Stranger`) is signed off by neither its author nor its committer" in finding["message"]


@pytest.mark.parametrize(
    ("author", "files", "found"), [(COPILOT, {}, 0), (COPILOT, {"plan": "x"}, 2), ("requester", {}, 2)]
)
def test_only_an_agents_empty_opening_commit_is_exempt(repo, author, files, found):
    repo.base(policy("extends: [conventional-commits, signed-off]"))
    repo.commit(files, "Initial plan", author=author)
    repo.commit({"a": "1"}, "docs: describe the teas\n\nSigned-off-by: requester <requester@example.com>")
    assert len(repo.check(only="commits").findings()) == found


def test_a_missing_section_is_reported_as_missing(repo):
    repo.base(policy("extends: [disclosure-checkbox]"))
    repo.commit({"a": "1"})
    [finding] = repo.check(only="description", description="Sells tea.").findings()
    assert "has no AI assistance section" in finding["message"]


def test_a_workflows_commit_marks_only_a_change_that_no_person_wrote(repo):
    def is_agents(**options):
        return repo.check(only="owner", **options).report["agent"]["detected"]

    repo.commit({"index": "1"}, author=WORKFLOW)
    assert is_agents()
    assert not is_agents(pull={"author": "requester"})
    repo.commit({"a": "1"})
    assert not is_agents()
    repo.commit({"a": "2"}, author=COPILOT)
    assert is_agents(pull={"author": "requester"})
