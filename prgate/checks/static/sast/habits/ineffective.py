"""An access check that is written down, and keeps nobody out."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.habits.conditions import exits, named_in, refuses, statements_of
from prgate.checks.static.sast.habits.files import File, HabitRule, NamedFunction, label
from prgate.checks.static.sast.habits.guards import Guards, node_of
from prgate.checks.static.sast.habits.words import is_one_of
from prgate.code.routes import Route, definition_of
from prgate.code.tree import Node
from prgate.model.finding import Finding

_MAY_BE_A_HANDLER = re.compile(r"(?i)auth(enticate|ori[sz]e)$|get|is|check|verify")
"""A route that signs people in, or tells whether they are, has a handler that is named like a guard."""


def ineffective_guards(file: File, guards: Guards) -> Iterator[Finding]:
    for route in file.routes:
        yield from _bypassed(file, route, guards)
        yield from _after_the_handler(file, route)
    handlers = {id(handler.node) for handler in file.handlers}
    for function in file.functions:
        yield from _unheeded_questions(file, function)
        if id(function.node) in handlers or file.language == "python":
            yield from _refusals_that_go_on(file, function)


def _finding(file: File, node: Node, message: str, fix: str) -> Finding:
    return file.finding(HabitRule("ineffective-guard", 863, fix), node, message, identity=message)


def _bypassed(file: File, route: Route, guards: Guards) -> Iterator[Finding]:
    for node in route.bypassed:
        for guard in guards.before(file.path, [node])[:1]:
            if route.function and any(node is decorator for decorator in route.function.decorators):
                message = (
                    f"`{guard.name}` stands above the route's decorator, so `{label(route)}` is served without it."
                )
                yield _finding(file, node, message, "Move it below the route's decorator.")
            else:
                view = route.handler.partition(".")[0]
                message = f"`{guard.name}` follows the view among the bases of `{view}`, so it never runs."
                yield _finding(file, node, message, "Make it the first base.")


def _after_the_handler(file: File, route: Route) -> Iterator[Finding]:
    last = route.handler.rpartition(".")[2]
    if not route.guards or not is_one_of("access_names", last) or _MAY_BE_A_HANDLER.match(last):
        return
    earlier = route.guards[-1]
    if any(earlier is argument for argument in route.node.arguments) and _answers(file, earlier):
        message = f"`{last}` comes after the handler of `{label(route)}`, which has answered by then."
        yield _finding(file, route.node, message, "Put it before the handler.")


def _answers(file: File, node: Node) -> bool:
    """It is a handler, since it never passes the request on."""
    symbol = definition_of(file.codebase, file.path, node.dotted) if node.kind != "call" else None
    function = node_of(symbol) if symbol else node
    if function.kind != "function":
        return node.kind != "call" and not any(named_in([node]))
    return not any(part.is_call("next", "Next") and not part.arguments for part in function.walk())


def _unheeded_questions(file: File, function: NamedFunction) -> Iterator[Finding]:
    for node in function.node.walk():
        if node.kind == "block":
            for call in filter(_is_question, node.parts):
                if call.is_statement and _only_answers(file, call):
                    message = f"The answer of `{call.last_name}` is thrown away, so it refuses nobody."
                    yield _finding(file, call, message, "Refuse the caller when it is false.")
        elif node.kind == "if":
            for call in (part for part in node.parts[0].walk() if _is_question(part) and _is_not_awaited(file, part)):
                message = f"`{call.last_name}` is not awaited, so it is true for every caller."
                yield _finding(file, call, message, "Await it.")


def _is_question(node: Node) -> bool:
    is_about_access = is_one_of("access_names", node.last_name) or is_one_of("permission_questions", node.last_name)
    return node.kind == "call" and is_about_access


def _only_answers(file: File, call: Node) -> bool:
    symbol = definition_of(file.codebase, file.path, call.dotted)
    if symbol is None:
        return call.last_name in ("has_perm", "has_perms")
    nodes = list(node_of(symbol).walk())
    results = [node.parts[0] for node in nodes if node.kind == "return" and node.parts]
    is_yes_or_no = any(
        result.value in ("true", "false") or result.is_op("==", "!=", "in", "and", "or") for result in results
    )
    may_stop = any(node.kind in ("raise", "assert") or (node.kind == "call" and node.is_statement) for node in nodes)
    return is_yes_or_no and not may_stop


def _is_not_awaited(file: File, call: Node) -> bool:
    start, end = call.span
    if re.search(r"\bawait[\s(]*$", file.text[max(start - 40, 0) : start]) or file.text.startswith(".", end):
        return False
    symbol = definition_of(file.codebase, file.path, call.dotted)
    return bool(symbol and node_of(symbol).source.startswith("async"))


def _refusals_that_go_on(file: File, function: NamedFunction) -> Iterator[Finding]:
    for block in (node for node in function.node.walk() if node.kind == "block"):
        for choice, following in zip(block.parts, block.parts[1:], strict=False):
            choice = choice.parts[-1] if choice.kind == "sequence" else choice
            if choice.kind != "if" or choice.parts[2].parts or (following.kind == "return" and not following.parts):
                continue
            branch = statements_of(choice.parts[1])
            if branch and refuses(branch[-1]) and not exits(choice.parts[1]) and _only_responds(file, branch[-1]):
                message = f"The code after the refusal of `{choice.parts[0].text[:80]}` runs all the same."
                yield _finding(file, branch[-1], message, "Return or raise the refusal.")


def _only_responds(file: File, statement: Node) -> bool:
    return statement.kind == "call" and is_one_of(f"{file.language}_responses_that_go_on", statement.last_name)
