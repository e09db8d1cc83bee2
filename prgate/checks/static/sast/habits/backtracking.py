"""Regular expressions that take exponential time on text that nearly matches. Go's engine never backtracks."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.habits.automaton import is_exponential
from prgate.checks.static.sast.habits.files import File, HabitRule
from prgate.checks.static.sast.identity import tokens
from prgate.code.tree import Node
from prgate.model.finding import Finding

_MESSAGE = "A repetition can match the same text in several ways, so text that nearly matches takes exponential time."
_FIX = "Repeat only once, or make each round start with a character that the rest of it cannot match."
_PYTHON_CALLS = ("compile", "match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split")
_PYTHON_FLAGS = {"VERBOSE": re.VERBOSE, "X": re.VERBOSE, "DOTALL": re.DOTALL, "S": re.DOTALL}
_HINT = re.compile(r"\)(?:[*+]|\{\d*,)")


def backtracking_patterns(file: File) -> Iterator[Finding]:
    if file.language == "go" or not _HINT.search(file.text):
        return
    for _, statement in file.statements:
        for node in statement.walk():
            found = _python_pattern(file, node) if file.language == "python" else _javascript_pattern(node)
            if found and _HINT.search(found[0]) and is_exponential(*found):
                rule = HabitRule(f"{file.language}-backtracking-regex", 1333, _FIX)
                code = node.value[1:].rpartition("/")[0] if node.is_regex else node.source
                yield file.finding(rule, node, _MESSAGE, identity=f"{_function_around(file, node)} {tokens(code)}")


def _function_around(file: File, node: Node) -> str:
    holders = [function for function in file.functions if any(part is node for part in function.node.walk())]
    return holders[-1].name.rpartition(".")[2] if holders else ""


def _python_pattern(file: File, call: Node) -> tuple[str, int] | None:
    if not call.is_call(*_PYTHON_CALLS) or not call.arguments:
        return None
    name = file.codebase.qualified_name(file.path, call.dotted) or ""
    text = _text(file, call.arguments[0])
    if text is None or name.partition(".")[0] != "re":
        return None
    names = {part.value for argument in call.parts[2:] for part in argument.walk() if part.kind == "member"}
    flags = sum({_PYTHON_FLAGS.get(name, 0) for name in names})
    return f"(?:{text})$" if call.last_name == "fullmatch" else text, flags


def _javascript_pattern(node: Node) -> tuple[str, int] | None:
    """In Python's syntax, which differs in how groups are named and in what a dot leaves out."""
    if node.is_regex:
        text, _, flags = node.value[1:].rpartition("/")
    elif node.is_call("RegExp") and node.arguments and node.arguments[0].kind == "string":
        text, flags = node.arguments[0].value.replace("\\\\", "\\"), ""
    else:
        return None
    dot = r"[\s\S]" if "s" in flags else r"[^\r\n]"
    text = re.sub(r"\\.|\[(?:\\.|[^\]\\])*\]|(\.)", lambda found: dot if found[1] else found[0], text)
    return re.sub(r"\(\?<\w+>", "(", text), 0


def _text(file: File, node: Node) -> str | None:
    """Of a string, or of a constant at the top of the file."""
    constants = (statement.parts for statement in file.root.parts if statement.kind == "assign" and node.kind == "name")
    node = next((value for target, value in constants if target == node), node)
    if node.kind != "string":
        return None
    return node.value if node.has("raw") else node.value.replace("\\\\", "\\")
