"""The access checks that a piece of code shows by itself: usual names, and refusals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from prgate.checks.static.sast.habits.words import is_one_of, mentions, pattern, spelled
from prgate.code.tree import Node

_LONGEST_ATTEMPT = 3
"""In statements. The first call of a longer `try` need not be what fails."""
_LONGEST_REFUSAL = 3
"""In statements: setting the status, writing the body, and returning."""
_LONGEST_NAME = 80
_EXITING_CALLS = ("abort", "flask.abort", "redirect", "notFound", "forbidden", "unauthorized", "error", "ctx.throw")


@dataclass(frozen=True)
class Guard:
    name: str = field(compare=False)
    code: frozenset[Node | str]
    """A name, or each of the conditions under which the function gives up."""
    protected: tuple[Node, ...] = field(default=(), compare=False)
    """For a check that refuses nobody: the statements that run only if it passes."""
    signs_in: bool = field(default=False, compare=False)
    """It turns away strangers. Any other check may rely on one further up having done so."""

    @property
    def is_privilege(self) -> bool:
        return mentions("privileges", self.name)


def named(name: str, protected: tuple[Node, ...] = ()) -> Guard:
    return Guard(name, frozenset([name]), protected, signs_in=is_one_of("access_names", name))


def named_in(nodes: Iterable[Node]) -> Iterator[Guard]:
    """Among decorators, middleware and settings, where a check need not be called and may be a string."""
    for node in nodes:
        if node.kind == "function":
            continue
        for part in node.walk():
            name = part.value.rpartition(".")[2]
            is_name = part.kind in ("name", "member") or (part.kind == "string" and "." in part.value)
            if is_name and is_one_of("access_names", name):
                yield named(name)


def heading_of(definition: Node) -> list[Node]:
    """Its decorators, and a class's bases or what a function's parameters depend on."""
    heading = list(definition.decorators)
    for part in definition.parts[0].parts:
        details = (*part.decorators, part.default, part.annotation)
        heading += [part] if definition.kind == "class" else [detail for detail in details if detail]
    return heading


def checks_in(body: Node) -> Iterator[Guard]:
    """Those that the code itself shows, without following its calls."""
    for node in body.walk():
        if node.kind == "if" or (node.kind == "conditional_expression" and any(map(refuses, node.parts[1:]))):
            yield from _conditional(node)
        elif node.kind in ("block", "try"):
            yield from _refusals_by_default(node)
        elif node.kind == "function":
            yield from named_in(heading_of(node))
        elif node.kind == "call" and is_one_of("settings", node.last_name):
            yield from named_in(node.parts[1:])
        elif node.kind == "call" and not is_one_of("questions", node.last_name):
            yield from named_in([Node("name", node.last_name)])


def _conditional(choice: Node) -> Iterator[Guard]:
    condition, then, otherwise = choice.parts
    refusing = refuses(then) or (otherwise.kind != "if" and refuses(otherwise))
    about_reply = any(mentions("client_conditions", spelled(part)) for part in condition.walk())
    name, terms = condition.text[:_LONGEST_NAME], frozenset(operands(condition, "or"))
    is_about_caller = exits(then) and pattern("access_conditions").search(condition.text)
    if (refusing and not about_reply) or (is_about_caller and _is_negative(condition)):
        yield Guard(name, terms, signs_in=_asks_to_sign_in(choice))
    turns_away = refusing or (exits(then) and _is_negative(condition))
    protected = () if turns_away else then.parts or (then,)
    if condition.is_op("and") and not turns_away:
        # What is done only for those who lack a right is no less safe when it is done for all.
        condition = Node("list", parts=[term for term in operands(condition, "and") if not term.is_op("not")])
    for part in condition.walk():
        is_check = is_one_of("access_names", part.value) or is_one_of("permission_questions", part.value)
        if part.kind in ("name", "member") and is_check and part.value != "current_user":
            yield named(part.value, protected)


def _refusals_by_default(node: Node) -> Iterator[Guard]:
    """`if allowed: return` before a refusal, and a call whose failure is answered with one."""
    if node.kind == "try":
        body, _, _, *handlers = node.parts
        is_refused = len(body.parts) <= _LONGEST_ATTEMPT and any(refuses(handler.parts[1]) for handler in handlers)
        call = next((part for part in body.walk() if part.kind == "call"), None)
        if call and is_refused:
            yield replace(named(call.last_name), signs_in=_asks_to_sign_in(node))
    elif len(node.parts) > 1 and refuses(node.parts[-1]):
        choices = [part.parts[0] for part in node.parts if part.kind == "if" and exits(part.parts[1])]
        for test in choices[-1:]:
            yield Guard(test.text[:_LONGEST_NAME], frozenset([test]), signs_in=_asks_to_sign_in(node.parts[-1]))


def _asks_to_sign_in(node: Node) -> bool:
    words = (part.value for part in node.walk() if not part.parts or part.kind == "member")
    return any(mentions("sign_in_refusals", word) for word in words)


def operands(condition: Node, *operators: str) -> list[Node]:
    """What these operators join, however they are nested."""
    if not condition.is_op(*operators):
        return [condition]
    return [operand for part in condition.parts for operand in operands(part, *operators)]


def _is_negative(condition: Node) -> bool:
    """`if user.is_authenticated: return` sends on someone who has passed."""
    return any(
        part.is_op("not", "!=", "not in", "<", ">") or part.value in ("null", "false", "is_anonymous")
        for part in condition.walk()
    )


def statements_of(branch: Node) -> tuple[Node, ...]:
    return branch.parts if branch.kind == "block" else (branch,)


def exits(branch: Node) -> bool:
    """Flask's `abort`, and the helpers of Next.js and SvelteKit, raise."""
    last = statements_of(branch)[-1:]
    if last and last[0].kind == "if":
        return all(map(exits, last[0].parts[1:]))
    return any(node.kind in ("return", "raise") or node.dotted in _EXITING_CALLS for node in last)


def refuses(branch: Node) -> bool:
    """It answers 401 or 403, or sends the caller to sign in."""
    simple = [part for part in statements_of(branch) if part.kind in ("return", "raise", "call", "assign")]
    for node in (node for statement in simple[-_LONGEST_REFUSAL:] for node in statement.walk()):
        if node.kind in ("name", "member", "number", "string") and is_one_of("refusals", node.value[:_LONGEST_NAME]):
            return True
        if node.is_call("redirect", "Redirect", "RedirectResponse") and pattern("sign_in_pages").search(node.text):
            return True
    return False
