from tests.mcp_server.clients import answer, drive, refusal
from tests.support.repo import Repo

POLICY = "requirements: [{id: vendored, rule: Leave it., enforced_by: [{check: paths, forbid: [vendor/]}]}]\n"


def test_the_tools_follow_an_agent_into_a_worktree_and_nowhere_else(repo, tmp_path):
    repo.base({".prgate/policy.yml": POLICY, "vendor/a.txt": "a\n"})
    linked = repo.path / ".claude/worktrees/fix"
    repo.git("worktree", "add", "-q", linked)
    (linked / "vendor/a.txt").write_text("b\n")
    stranger = Repo(tmp_path / "stranger")
    (repo.path / ".git/link").symlink_to(stranger.path)

    async def scenario(session):
        for tool, arguments in (("check_change", {}), ("check_description", {}), ("check_description", {"body": "a"})):
            at_home = await answer(session, tool, **arguments)
            assert at_home.startswith("NOTHING CHECKED")
            assert f"Folder: {repo.path} (" in at_home
            assert f"`folder`: {linked})" in at_home
        for folder in (str(linked / "vendor"), ".claude/worktrees/fix"):
            checked = await answer(session, "check_change", folder=folder)
            assert "- vendored [block] vendor/a.txt" in checked
            assert f"Folder: {linked}\n" in checked
        draft, place = (await session.call_tool("check_description", {"folder": str(linked)})).content
        assert "vendor/a.txt" in draft.text
        assert (str(linked) in draft.text, place.text) == (False, f"Folder: {linked}\n")
        assert "vendored" in await answer(session, "get_requirements", paths=["vendor/a.txt"], folder=str(linked))
        for folder in (str(stranger.path), "..", ".git/link"):
            assert "in no worktree of this repository" in await refusal(session, "check_change", folder=folder)
        for folder in (".claude/worktrees/misspelt", "a\0b", "a" * 300):
            assert "is not a folder" in await refusal(session, "check_change", folder=folder)

    drive(repo, "stdio", scenario)
