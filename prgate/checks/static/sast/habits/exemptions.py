"""An access check that lets more callers through than it did."""

from collections.abc import Iterator

from prgate.checks.static.sast.habits.conditions import operands, refuses, statements_of
from prgate.checks.static.sast.habits.removed import ACCESS_CHECK_REMOVED
from prgate.checks.static.sast.habits.rewrites import Rewrite
from prgate.checks.static.sast.habits.steps import ACCESS, LONGEST_NAME, gives_up
from prgate.checks.static.sast.habits.words import is_one_of
from prgate.code.tree import TRUE, Node
from prgate.model.finding import Finding


def new_exemptions(rewrite: Rewrite) -> Iterator[Finding]:
    earlier = [node for node in rewrite.old.nodes if node.kind == "if"]
    if rewrite.file.runs_in_browser or not any(gives_up(node.parts[1]) for node in earlier):
        return
    known = {term for node in earlier for term in _terms(node)}
    for choice in (node for node in rewrite.new.nodes if node.kind == "if"):
        term = next((term for term in _terms(choice) if term not in known), None)
        if term and _exempts(choice, rewrite):
            message = f"`{rewrite.new.name}` now skips its check, depending on `{term.text[:LONGEST_NAME]}`."
            yield rewrite.file.finding(ACCESS_CHECK_REMOVED, choice, message, identity=message)
            return


def _terms(choice: Node) -> list[Node]:
    return operands(choice.parts[0], "and", "or", "not")


def _exempts(choice: Node, rewrite: Rewrite) -> bool:
    """A refusal has one more condition to meet, or a function that is named as a check has one more way to pass."""
    condition, branch, _ = choice.parts
    was = next((node.parts[0] for node in rewrite.removed if node.kind == "if" and node.parts[1] == branch), None)
    if rewrite.new.kind == ACCESS and _lets_through(branch):
        return len(operands(condition, "or")) > len(operands(was, "or")) if was else not rewrite.lost
    return bool(was and refuses(branch) and set(operands(was, "and")) < set(operands(condition, "and")))


def _lets_through(branch: Node) -> bool:
    statements = statements_of(branch)
    if len(statements) != 1 or statements[0].kind != "return":
        return False
    return all(part == TRUE or is_one_of("passing_calls", part.last_name) for part in statements[0].parts)
