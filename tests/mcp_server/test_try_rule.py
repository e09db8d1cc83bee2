from tests.mcp_server.clients import answer, drive, refusal

DRAFT = """\
id: no-print
rule: Log, and do not print.
enforced_by: [{check: content, forbid: 'PATTERN'}]
examples:
  wrong: {a.py: "print(1)\\n"}
  right: {a.py: "pprint(1)\\n"}
"""


def test_a_draft_is_tried_on_its_examples_and_on_history(repo):
    repo.base({"a.py": "print(1)\n"}, "Show the total")
    repo.base({"b.py": "x = 1\n"})

    async def scenario(session):
        loose = await answer(session, "try_rule", draft=DRAFT.replace("PATTERN", "print"))
        assert "its right example is refused" in loose
        exact = await answer(session, "try_rule", draft=DRAFT.replace("PATTERN", r"\bprint"))
        assert "the wrong one is caught, and the right one passes" in exact
        assert "stopped 1 of the last 2 merges" in exact
        assert "Show the total" in exact
        assert "did you mean 'content'" in await refusal(session, "try_rule", draft=DRAFT.replace("content", "contnet"))
        assert "one requirement" in await refusal(session, "try_rule", draft="Never print.")

    drive(repo, "stdio", scenario)
