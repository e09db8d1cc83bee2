"""Reads configuration files, whatever their format, into plain values. Nothing in them is run."""

import configparser
import json
import tomllib
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from prgate.code.errors import UnreadableError
from prgate.code.languages import language_by_path
from prgate.model.change import Tree
from prgate.model.errors import LimitError, PolicyError
from prgate.system.settings_files import plain_json

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_XML_SUFFIXES = (".xml", ".csproj", ".props", ".targets", ".runsettings")


def read_settings(tree: Tree, path: str) -> Any:
    """None for a file that is missing or empty. Raises UnreadableError."""
    try:
        text = tree.text(path)
    except LimitError as error:
        raise UnreadableError("too large") from error
    return read_document(path, text) if text and text.strip() else None


def read_document(path: str, text: str) -> Any:
    """TOML, YAML, XML, JSON with comments, INI, or the objects in a script, by the name. Raises UnreadableError."""
    try:
        return _by_format(path.lower(), text)
    except (ValueError, configparser.Error, ElementTree.ParseError, RecursionError, PolicyError) as error:
        first_line = str(error).strip().partition("\n")[0]
        raise UnreadableError(f"not parsed: {first_line[:100]}") from error


def table(value: Any, *keys: str) -> dict[str, Any]:
    """A nested table, or an empty one: a file in a pull request can have any shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def one_or_more(value: Any) -> list[Any]:
    """For a setting that takes a list, or its only item."""
    return value if isinstance(value, list) else [value]


def _by_format(name: str, text: str) -> Any:
    language = language_by_path(name)
    if name.endswith(".toml"):
        return tomllib.loads(text)
    if name.endswith((".yml", ".yaml")):
        return _yaml(text)
    if name.endswith(_XML_SUFFIXES):
        return _xml(ElementTree.fromstring(text.lstrip()))
    if language and language.name in ("javascript", "typescript"):
        return _script(text)
    if name.endswith((".json", ".jsonc")) or (text.lstrip().startswith(("{", "/")) and not name.endswith(".ini")):
        return _json(text)
    return _ini(text)


def _json(text: str) -> Any:
    """Of a key that is there twice, the last counts, as it does for the tools."""
    try:
        return json.loads(text)
    except ValueError:
        # Blanking comments is slow on a lock file of some megabytes, which has none.
        return json.loads(plain_json(text))


def _xml(element: ElementTree.Element) -> Any:
    """A table of the children by tag, with a list for a tag that is repeated. Attributes are left out."""
    children: dict[str, list[Any]] = {}
    for child in element:
        children.setdefault(child.tag.rpartition("}")[2], []).append(_xml(child))
    if not children:
        return (element.text or "").strip()
    return {tag: values if len(values) > 1 else values[0] for tag, values in children.items()}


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
