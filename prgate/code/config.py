"""Reads configuration files, whatever their format, into plain values. Nothing in them is run."""

import configparser
import json
import tomllib
from typing import TYPE_CHECKING, Any

from prgate.model.errors import PolicyError
from prgate.system.settings_files import plain_json

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class UnreadableError(Exception):
    pass


def read_document(path: str, text: str) -> Any:
    try:
        if path.endswith(".toml"):
            return tomllib.loads(text)
        if path.endswith((".yml", ".yaml")):
            return _yaml(text)
        if path.endswith((".js", ".cjs", ".mjs", ".ts", ".cts", ".mts")):
            return _script(text)
        is_json = path.endswith((".json", ".jsonc")) or text.lstrip().startswith(("{", "/"))
        # Of a key that is there twice, the last counts, as it does for the tools.
        return json.loads(plain_json(text)) if is_json else _ini(text)
    except (ValueError, configparser.Error, RecursionError, PolicyError) as error:
        raise UnreadableError(f"not parsed: {str(error).strip().partition(chr(10))[0][:100]}") from error


def _yaml(text: str) -> Any:
    from prgate.policy.document import parse

    # GitLab's own tag, which a strict reader refuses.
    return parse(text.replace("!reference ", ""), "line").value


def _ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.RawConfigParser(strict=False, allow_no_value=True, inline_comment_prefixes=("#",))
    try:
        parser.read_string(text)
    except AttributeError as error:
        raise ValueError("an indented line follows a key with no value") from error
    return {name: {key: value or "" for key, value in parser.items(name)} for name in parser.sections()}


def _script(text: str) -> Any:
    from ast_grep_py import SgRoot

    root = SgRoot(text, "typescript").root()
    if error := root.find(kind="ERROR"):
        raise ValueError(f"line {error.range().start.line + 1}: invalid syntax")
    return _literals_in(root)


def _literals_in(node: "SgNode") -> list[Any]:
    """The outermost object literals, wherever calls and assignments put them."""
    if node.kind() == "object":
        return [_value(node)]
    return [found for child in node.children() for found in _literals_in(child)]


def _value(node: "SgNode") -> Any:
    if node.kind() == "object":
        pairs = ((child.field("key"), child.field("value")) for child in node.children() if child.kind() == "pair")
        return {key.text().strip("'\""): _value(value) for key, value in pairs if key and value}
    if node.kind() == "array":
        return [_value(child) for child in node.children() if child.is_named() and child.kind() != "comment"]
    return _literals_in(node) or node.text().strip("'\"`")
