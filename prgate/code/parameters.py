"""A function's parameters, with their types and defaults as they are written."""

import re
from dataclasses import dataclass

from prgate.code.lowering import named_children
from prgate.code.symbols import Symbol

_PARAMETER = re.compile(
    r"(?P<spread>\*{0,2}|\.\.\.)(?P<name>[\w$]+|\{.*?\}|\[.*?\])(?P<optional>\?)?"
    r"(?: ?: ?(?P<annotation>.+?))?(?: ?=(?!>) ?(?P<default>.+))?"
)


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: str = ""
    default: str | None = None
    is_variadic: bool = False
    is_keyword_only: bool = False


def parameters(symbol: Symbol) -> list[Parameter]:
    function = symbol.definition.declaration.function or symbol.definition.declaring
    single = function.field("parameter")
    found, is_keyword_only = [], False
    nodes = [single] if single else named_children(function.field("parameters"))
    for node in nodes:
        text = " ".join(node.text().split())
        if written := _PARAMETER.fullmatch(text):
            default = "undefined" if written["optional"] else written["default"]
            is_variadic = bool(written["spread"])
            found.append(Parameter(written["name"], written["annotation"] or "", default, is_variadic, is_keyword_only))
        is_keyword_only |= text.startswith("*")
    return found
