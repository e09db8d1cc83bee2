"""Explains a requirement or a check, in Markdown that also reads well on a terminal."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from prgate.code.files import language_of
from prgate.model.check import Check
from prgate.model.errors import PrgateError
from prgate.model.policy import Files, Policy, Requirement
from prgate.policy.document import nearest
from prgate.policy.selection import meant_by


def explain(id: str, policy: Policy, checks: Sequence[Check[Any]]) -> str:
    """A repository may name a requirement after a check; then both are explained."""
    parts = [
        *(explain_requirement(known, policy) for known in policy.requirements if known.id.lower() == id.lower()),
        *(explain_check(check, policy) for check in checks if check.id == id.lower()),
    ]
    if not parts:
        known = [*(requirement.id for requirement in policy.requirements), *(check.id for check in checks)]
        name = id[:80]
        # By spelling alone, `sql-injection` is nearest to `workflow-injection`.
        meant = get_close_matches(name.lower(), known, n=1, cutoff=0.8) or meant_by(policy, name)
        hint = f"; did you mean {meant[0]!r}?" if meant else nearest(name, known)
        raise PrgateError(f"no requirement or check is named {name!r}{hint}")
    return "\n".join(parts)


def explain_check(check: Check[Any], policy: Policy) -> str:
    users = dict.fromkeys(f"`{enforcement.requirement}`" for enforcement in policy.enforcements(check.id))
    blocks = [f"## {check.id}", f"*A {check.stage} check.* {check.summary}", check.details.strip()]
    if check.options:
        blocks.append(
            "\n".join(f"- `{name}`: {schema.get('description', '')}" for name, schema in check.options.items())
        )
    blocks.append(f"Enforces {', '.join(users)}." if users else "It runs once a requirement names it in `enforced_by`.")
    return "\n\n".join(blocks) + "\n"


def explain_requirement(requirement: Requirement, policy: Policy) -> str:
    blocks = [f"## {requirement.id}", requirement.rule.strip(), "\n".join(_facts(requirement, policy))]
    if examples := requirement.examples:
        for title, files in (("Before", examples.base), ("Wrong", examples.wrong), ("Right", examples.right)):
            blocks += _example(title, files)
    return "\n\n".join(blocks) + "\n"


def enforcement(requirement: Requirement, policy: Policy) -> str:
    checks = ", ".join(dict.fromkeys(f"`{options['check']}`" for options in requirement.enforced_by))
    if requirement not in policy.in_force:
        return "not in force"
    return f"{checks}, up to {policy.severity_of(requirement)}" if checks else "guidance: no check proves it"


def _facts(requirement: Requirement, policy: Policy) -> Iterator[str]:
    references = requirement.references
    cited = [
        *(f"CWE-{number}" for number in references.cwe),
        *(f"ASVS {id}" for id in references.asvs),
        *(f"OWASP {id}" for id in references.owasp),
    ]
    governance = [
        f"version {requirement.version}",
        requirement.status,
        "locked" if requirement.locked else None,
        requirement.owner and f"owned by {requirement.owner}",
        f"to be reviewed by {requirement.review_by}" if requirement.review_by else None,
        f"from {requirement.source}" if requirement.source else "bundled",
    ]
    facts = {
        "Why": requirement.why,
        "Keep working": requirement.keep_working,
        "Enforcement": enforcement(requirement, policy),
        "Applies to": ", ".join(f"`{glob}`" for glob in requirement.applies_to.paths),
        "References": ", ".join(cited),
        "Governance": ", ".join(filter(None, governance)),
    }
    return (f"- **{name}:** {text.strip()}" for name, text in facts.items() if text)


def _example(title: str, files: Files) -> Iterator[str]:
    for path, text in files.items():
        if text is None:
            yield f"{title}: delete `{path}`."
        elif text.strip():
            fence = "````" if "```" in text else "```"
            yield f"{title}, in `{path}`:\n\n{fence}{language_of(path) or ''}\n{text.rstrip()}\n{fence}"
