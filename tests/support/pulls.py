"""A pull request with a sound description, and people of every kind."""

from tests.support.repo import BY_AGENT

BEFORE = {"shop/price.py": "def total(prices):\n    return sum(prices)\n"}
AFTER = {"shop/price.py": "def total(prices):\n    return round(sum(prices), 2)\n"}
WHY = "## Why\n`total` returned long fractions, which receipts printed in full (#12).\n\n"
EVIDENCE = "## Evidence\nRan `python -m shop total 0.1 0.2` and saw `0.3`.\n\n"
BODY = f"{WHY}{EVIDENCE}Owner: @requester\n"
PEOPLE_CHECKS = "owner,approval,gate-config,paths,size,ci"


def _human(login, permission):
    return {"type": "User", "permission": permission, "emails": [f"{login}@example.com"]}


PEOPLE = {
    **{login: _human(login, "write") for login in ("requester", "reviewer", "second", "cursoragent")},
    "maintainer": _human("maintainer", "admin"),
    "outsider": _human("outsider", "read"),
    **{login: {"type": "Bot", "permission": "write"} for login in ("claude[bot]", "coderabbitai[bot]")},
}


def pull(**fields):
    return {"author": "requester", "title": "Round totals", "body": BODY, "people": PEOPLE, **fields}


def review(user, commit, state="APPROVED", **more):
    return {"user": user, "state": state, "commit": commit, **more}


def comment(user, body, **more):
    return {"user": user, "body": body, **more}


def agent_change(repo, base=None, head=None, message=BY_AGENT, author="requester"):
    repo.base({**BEFORE, **(base or {})})
    return repo.commit({**AFTER, **(head or {})}, message, author)


def judge(repo, **fields):
    return repo.check(only=PEOPLE_CHECKS, pull=pull(**fields))


def policy(text):
    return {".prgate/policy.yml": f"version: 1\n{text}\n"}


def rule(enforcement, severity="block", more=""):
    """A policy with one requirement, named `house`."""
    record = f"{{id: house, rule: Keep the house rule., severity: {severity}, enforced_by: [{{{enforcement}}}]}}"
    return policy(f"requirements:\n  - {record}\n{more}")
