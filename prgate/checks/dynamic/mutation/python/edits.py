"""The small breaks that can be made to a statement, without those that no test could be expected to notice."""

import ast
import copy
import re
from collections.abc import Iterator

from prgate.checks.dynamic.mutation.python.statements import Function, WrittenStatement, children, last_name

Replacement = tuple[ast.expr | ast.stmt, ast.expr | ast.stmt]
"""A node, and what takes its place."""

_COMPARISONS: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
_OPERATORS: dict[type[ast.operator], type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
}
_TEXT_USERS = (ast.Compare, ast.Return, ast.Assign, ast.AnnAssign)
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_LOGGING = re.compile(
    r"(?:.*[._])?(?:log|logger|logging|getLogger\(.*\))\.(?:debug|info|warn|warning|error|exception|critical|log)"
    r"|(?:warnings\.)?warn|logging\.\w+",
    re.IGNORECASE,
)
# Numbers that tune a program without changing its answers, and text that only people read.
_TUNING = re.compile(
    r"timeout|sleep|delay|interval|maxsize|(?:chunk|buffer|batch)_?size|stacklevel|flush", re.IGNORECASE
)
_PROSE = re.compile(r"help|description|message|msg|summary|title|__\w+__", re.IGNORECASE)


def edits(statement: WrittenStatement) -> Iterator[Replacement]:
    node = statement.node
    if only_logs(node) or isinstance(node, ast.Assert | ast.ClassDef):
        return
    yield from _of_statement(statement)
    if isinstance(node, ast.Raise) or _is_assigned_to(node, _TUNING):
        return
    parts = [node.args] if isinstance(node, Function) else statement.parts
    for part in parts:
        yield from _of_expressions(part, node)


def only_logs(node: ast.AST) -> bool:
    if isinstance(node, ast.If | ast.For):
        return all(map(only_logs, (*node.body, *node.orelse)))
    value = node.value if isinstance(node, ast.Expr | ast.Assign) else node
    value = value.value if isinstance(value, ast.Await) else value
    if not isinstance(value, ast.Call):
        return False
    return last_name(value) == "sleep" or bool(_LOGGING.fullmatch(ast.unparse(value.func)[-200:]))


def _is_assigned_to(node: ast.AST, names: re.Pattern[str]) -> bool:
    match node:
        case ast.Assign(targets=[target], value=ast.Constant()) | ast.AnnAssign(target=target, value=ast.Constant()):
            return bool(names.search(last_name(target)))
    return False


def _of_statement(statement: WrittenStatement) -> Iterator[Replacement]:
    match statement.node:
        case ast.If(test=test) if not isinstance(test, ast.Constant):
            yield from _forced(test)
        case ast.While(test=test) if not isinstance(test, ast.Constant):
            yield test, ast.Constant(False)
        case ast.For(iter=values):
            yield values, ast.Tuple([], ast.Load())
        case ast.Return(value=ast.expr() as value) if not isinstance(value, ast.Constant):
            yield value, ast.Constant(None)
        case ast.Break():
            yield statement.node, ast.Continue()
        case ast.Continue():
            yield statement.node, ast.Break()
        case ast.Expr(value=ast.Call() | ast.Await()) | ast.AugAssign() | ast.Raise() | ast.Delete():
            yield statement.node, ast.Pass()
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript()]) | ast.AnnAssign(target=ast.Attribute()):
            yield statement.node, ast.Pass()
        case ast.Assign(value=ast.Call() | ast.Subscript() | ast.JoinedStr() as value) if statement.function:
            yield value, ast.Constant(None)


def _forced(test: ast.expr) -> Iterator[Replacement]:
    # A walrus binds a name, and without it the edit would only crash.
    if not any(isinstance(node, ast.NamedExpr) for node in ast.walk(test)):
        yield from ((test, ast.Constant(value)) for value in (True, False))


def _of_expressions(node: ast.AST, parent: ast.AST) -> Iterator[Replacement]:
    is_tuning = isinstance(node, ast.keyword) and _TUNING.search(node.arg or "")
    # Before Python 3.12, positions within an f-string are not to be trusted.
    if is_tuning or isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Call) and only_logs(node)):
        return
    if isinstance(node, ast.expr):
        yield from ((node, new) for new in _replacements(node, parent))
    if isinstance(node, ast.IfExp):
        yield from _forced(node.test)
    for child in children(node):
        yield from _of_expressions(child, node)


def _replacements(node: ast.expr, parent: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                if not _is_redundant(node, parent):
                    other = _COMPARISONS[type(operator)]()
                    yield _with(node, ops=[*operators[:index], other, *operators[index + 1 :]])
        case ast.BoolOp(op=operator):
            yield _with(node, op=ast.Or() if isinstance(operator, ast.And) else ast.And())
        case ast.UnaryOp(op=ast.Not(), operand=operand) if getattr(parent, "test", None) is not node:
            yield operand
        case ast.BinOp(op=operator, right=right) if type(operator) in _OPERATORS:
            neutral = 0 if isinstance(operator, ast.Add | ast.Sub) else 1
            if not (isinstance(right, ast.Constant) and right.value == neutral):
                yield _with(node, op=_OPERATORS[type(operator)]())
        case ast.Call(func=ast.Name(id=name)) if name in _OPPOSITES:
            yield _with(node, func=ast.Name(_OPPOSITES[name], ast.Load()))
        case ast.Constant():
            yield from _constants(node.value, parent)


def _constants(value: object, parent: ast.AST) -> Iterator[ast.expr]:
    if isinstance(value, bool):
        yield ast.Constant(not value)
    elif isinstance(value, int | float):
        yield ast.Constant(value + 1)
    elif isinstance(value, str) and isinstance(parent, _TEXT_USERS) and not _is_assigned_to(parent, _PROSE):
        yield ast.Constant("" if value else "x")


def _is_redundant(comparison: ast.Compare, parent: ast.AST) -> bool:
    """Whether changing its operator would show nothing, or nothing more than forcing the condition does."""
    if not isinstance(parent, ast.If | ast.IfExp) or parent.test is not comparison or len(comparison.ops) > 1:
        return False
    if not isinstance(comparison.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        return True
    # As in `if a > b: b = a`, where both ways agree when the two are equal.
    sides = {ast.unparse(comparison.left), ast.unparse(comparison.comparators[0])}
    if isinstance(parent, ast.IfExp):
        return sides == {ast.unparse(parent.body), ast.unparse(parent.orelse)}
    match parent.body:
        case [ast.Assign(targets=[target], value=value)]:
            return sides == {ast.unparse(target), ast.unparse(value)}
    return False


def _with(node: ast.expr, **fields: object) -> ast.expr:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
