"""Whether the failure of one command in a shell script makes the script fail."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_SEQUENCES = ("program", "compound_statement", "subshell", "do_group", "else_clause", "case_item")
_CONDITIONALS = ("if_statement", "elif_clause", "while_statement")
_ALWAYS_SUCCEED = ("true", ":", "echo", "printf", "cat", "tail", "exit 0", "return 0")
_READS_STATUS = re.compile(r"\$\{?\?|PIPESTATUS")
_FAILS = re.compile(r"\b(?:exit|return)\b(?![ \t]+0\b)|(?<![=\w])false\b|GITHUB_(?:OUTPUT|ENV)")
_ACCEPTED_STATUS = re.compile(
    r"""\$\{?[\w?]+\}?"? +(?:-eq|-ne|-le|-gt|==?|!=|<=?) +"?[1-9]\d*|\b0 ?\| ?[1-9]\d*(?=[|)])"""
)
_CLEARS_STATUS = re.compile(r"\bexit 0\b|\w=0\b")


@dataclass(frozen=True)
class ShellOptions:
    errexit: bool = False
    """`set -e`: a failing command ends the script."""
    pipefail: bool = False
    """`set -o pipefail`: a pipeline fails when any of its commands does."""


def why_ignored(command: "SgNode", options: ShellOptions) -> str | None:
    """The piece of the script that loses the command's exit status, such as `|| true`. None if nothing does."""
    node = command
    # `set -e` does not apply to the left of `&&`.
    stops_script = options.errexit
    while (parent := node.parent()) is not None:
        kind = parent.kind()
        if kind == "function_definition":
            return _lost_by_callers(parent, options)
        if kind in _CONDITIONALS and _is_condition(node):
            return None if _handles_failure(parent) else parent.children()[0].text()
        if kind == "list" and _operator_after(node) == "&&":
            stops_script = False
        if sign := _lost_in(parent, node, stops_script, options):
            return sign
        node = parent
    return None


def _lost_in(parent: "SgNode", node: "SgNode", stops_script: bool, options: ShellOptions) -> str | None:
    kind, later = parent.kind(), _statements(node.next_all())
    if kind == "pipeline" and later and not options.pipefail and "PIPESTATUS" not in _root(node).text():
        return f"| {later[-1].text().partition(' ')[0]}"
    if kind == "list" and later and _operator_after(node) == "||":
        return _lost_by_fallback(later[0])
    if kind == "command" and node.kind() != "variable_assignment":
        return "$(...)"
    if kind == "if_statement" and _statements(parent.children())[0].text() == "false" and node.kind() != "else_clause":
        return "if false"
    if kind in _SEQUENCES or kind in _CONDITIONALS:
        return _lost_in_sequence(node, stops_script, options)
    return None


def _lost_by_callers(function: "SgNode", options: ShellOptions) -> str | None:
    """Only calls from outside any function are followed, so that recursion ends."""
    name = function.field("name")
    commands = _root(function).find_all(kind="command")
    calls = [command for command in commands if name and command.text().partition(" ")[0] == name.text()]
    if any(holder.kind() == "function_definition" for call in calls for holder in call.ancestors()):
        return None
    signs = [why_ignored(call, options) for call in calls]
    return signs[0] if signs and all(signs) else None


def _lost_by_fallback(fallback: "SgNode") -> str | None:
    text = " ".join(fallback.text().split())
    if accepted := _ACCEPTED_STATUS.search(text):
        return accepted[0]
    if fallback.kind() == "variable_assignment" and "$?" in text:
        return _lost_after_reading(_root(fallback).text()[fallback.range().end.index :].strip())
    if _handles_failure(fallback):
        return None
    last = fallback.find_all(kind="command")[-1:]
    for program in _ALWAYS_SUCCEED:
        if last and f"{last[0].text()} ".removeprefix("/bin/").startswith(f"{program} "):
            return f"|| {program}"
    return None


def _lost_in_sequence(node: "SgNode", stops_script: bool, options: ShellOptions) -> str | None:
    for earlier in _statements(node.prev_all()):
        if re.fullmatch(r"""exit( 0)?|trap ["']?exit 0["']? .*\b(EXIT|ERR|0)\b.*""", earlier.text()):
            return earlier.text()
    later = [part for part in _statements(node.next_all()) if part.kind() not in ("else_clause", "elif_clause")]
    rest = "\n".join(statement.text() for statement in later)
    if _operator_after(node) == "&":
        return None if re.search(r"\bwait\b", rest) else "&"
    if stops_script or not later or node.text().startswith("exec "):
        return None
    if _READS_STATUS.search(later[0].text()):
        return _lost_after_reading(rest)
    if later[-1].text() in ("exit 0", "true"):
        return later[-1].text()
    if options.errexit:
        return "&&"
    return "set +e" if "set +e" in _root(node).text() else "no set -e"


def _lost_after_reading(rest: str) -> str | None:
    accepted = _ACCEPTED_STATUS.search(rest)
    if accepted and (_CLEARS_STATUS.search(rest) or not re.search(r"^exit ", rest, re.MULTILINE)):
        return accepted[0]
    ends_in_test = rest.rpartition("\n")[2].startswith(("[", "test ", "(("))
    return None if ends_in_test or _FAILS.search(rest) else "$?"


def _handles_failure(node: "SgNode") -> bool:
    """It ends the script with an error, or keeps the failure in a variable for later."""
    return bool(_FAILS.search(node.text()) or node.find(kind="variable_assignment"))


def _is_condition(node: "SgNode") -> bool:
    return any(later.kind() in ("then", "do_group") for later in node.next_all())


def _operator_after(node: "SgNode") -> str:
    following = node.next()
    return following.kind() if following else ""


def _statements(nodes: "list[SgNode]") -> "list[SgNode]":
    return [node for node in nodes if node.is_named() and node.kind() != "comment"]


def _root(node: "SgNode") -> "SgNode":
    return (node.ancestors() or [node])[-1]
