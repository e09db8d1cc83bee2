"""Whether the code that a lost step protected is still there. A feature that is deleted takes its checks along."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.habits.conditions import operands, statements_of
from prgate.checks.static.sast.habits.rewrites import Rewrite
from prgate.checks.static.sast.habits.steps import ESCAPING, VALIDATION, OwnCode, ProtectiveStep, StepForm, gives_up
from prgate.checks.static.sast.habits.words import snake
from prgate.code.tree import Node, is_literal, likeness

_ALIKE = 0.5


def is_still_needed(step: ProtectiveStep, rewrite: Rewrite) -> bool:
    """The first thing that was done behind it is still done, perhaps in other words."""
    if step.kind == ESCAPING and step.node.arguments and not _uses_any(rewrite, step.node.arguments):
        return False
    if step.form is StepForm.SCOPE and not _is_used_less(step.node, rewrite):
        return False
    if step.form is StepForm.SETTING and step.node.kind == "assign" and step.node.parts[0].default:
        return step.node.parts[0].value in rewrite.new.names
    if step.form is StepForm.TEST and _refuses_as_often(step, rewrite):
        return False
    if step.kind == VALIDATION and any(other.node == step.node for other in rewrite.new.steps):
        return False
    kept, lost = set(rewrite.new.nodes), {id(other.node) for other in (step, *rewrite.lost)}
    rewritten = [_words(node) for node in rewrite.added if node.kind in ("call", "assign", "return", "if", "raise")]
    for statement in _statements_from(step.node, rewrite.old):
        words = _words(statement)
        if statement in kept or any(likeness(words, other) >= _ALIKE for other in rewritten):
            return True
        if any(_keeps_most(node.parts[1], kept) for node in statement.arguments if node.kind == "function"):
            return True
        if step.form is StepForm.SCOPE or not _is_part_of_a_check(statement, lost):
            return False
    return True


def _refuses_as_often(step: ProtectiveStep, rewrite: Rewrite) -> bool:
    """The refusal stays, and its test was reworded or has fewer conditions to meet."""
    condition = rewrite.old.context_of(step.node)
    choice = rewrite.old.parents.get(id(condition))
    if not (choice and choice.kind == "if" and gives_up(choice.parts[1])):
        return False
    refusal = statements_of(choice.parts[1])[-1]
    is_kept = rewrite.new.nodes.count(refusal) >= rewrite.old.nodes.count(refusal)
    return is_kept and (condition.is_op("and") or len(operands(condition, "and", "or", "not")) == 1)


def _keeps_most(group: Node, kept: set[Node]) -> bool:
    """The routes of a group outlast it."""
    return 2 * sum(statement in kept for statement in group.parts) > len(group.parts)


def _uses_any(rewrite: Rewrite, values: tuple[Node, ...]) -> bool:
    """Of the values, or of what a variable among them was made from."""
    origins = (node.parts[1] for node in rewrite.old.nodes if node.kind == "assign" and node.parts[0] in values)
    is_named = any(part.value in rewrite.new.names for value in values for part in value.walk())
    return is_named or any(origin.parts and origin in rewrite.new.nodes for origin in origins)


def _is_used_less(scope: Node, rewrite: Rewrite) -> bool:
    """Else it only reaches the query in another way."""
    for call in (node for node in rewrite.removed if any(argument is scope for argument in node.arguments)):
        if any(other.dotted == call.dotted and len(other.arguments) >= len(call.arguments) for other in rewrite.added):
            return False
    value = scope.parts[0] if scope.kind == "keyword" else scope
    return rewrite.new.nodes.count(value) < rewrite.old.nodes.count(value)


def _words(node: Node) -> set[Node]:
    """The words of its names and texts, most of which outlast a renaming."""
    values = (snake(part.value) for part in node.walk() if part.kind not in ("op", "assign"))
    return {Node("name", word) for value in values for word in re.findall("[a-z0-9]+", value)}


def _statements_from(target: Node, code: OwnCode) -> Iterator[Node]:
    """The statement that holds the node, those that follow it in its function, and what registers a callback."""
    node, has_statement = target, False
    while (parent := code.parents.get(id(node))) and not (has_statement and node.kind == "function"):
        if parent.kind == "block":
            index = next(index for index, part in enumerate(parent.parts) if part is node)
            yield from parent.parts[index + 1 :] if has_statement else parent.parts[index:]
            has_statement = True
        node = parent
    if parent or not has_statement:
        yield parent or node


def _is_part_of_a_check(statement: Node, lost: set[int]) -> bool:
    if statement.kind == "sequence":
        return _is_part_of_a_check(statement.parts[-1], lost)
    if statement.kind in ("if", "loop"):
        body = statement.parts[1 if statement.kind == "if" else 2]
        return gives_up(body) or all(_is_part_of_a_check(part, lost) for part in body.parts)
    # As in `app.use("/admin", guard)`, which does nothing else.
    given = [node for node in statement.arguments if not is_literal(node)]
    return statement.kind == "assign" or id(statement) in lost or (bool(given) and all(id(n) in lost for n in given))
