"""Tells which parameters of a handler or tool cannot carry a caller's text."""

import re

from prgate.analysis.sast.definitions import Key
from prgate.analysis.sast.pack import flow_settings
from prgate.analysis.sast.program import Program
from prgate.analysis.sast.syntax import FUNCTIONS, Node, decorators, parameters


def cannot_hold_text(program: Program, function: Node, name: Node, key: Key) -> bool:
    """By its type, its route's converter, or the type of the field that is read from it."""
    harmless = flow_settings(name.module.language)["harmless_types"]
    declared = next((node for node in parameters(function) if node.holds(name)), name)
    declaration = declared.parent if declared is name and name.module.language == "go" else declared
    annotation = declaration.field("type") if declaration else None
    kind = annotation.text.lstrip(": ") if annotation else ""
    route = " ".join(node.text for node in decorators(function)) if function.kind in FUNCTIONS else ""
    if re.search(harmless, kind) or re.search(r"\b(Depends|Security)\(|ParseIntPipe|ParseUUIDPipe", declared.text):
        return True
    if re.search(rf"<(int|float|uuid|any\(.*?\)):{name.text}>|\{{{name.text}:(int|float|uuid)\}}", route):
        return True
    for word in re.findall(r"\b[A-Z]\w+", kind):
        if model := program.class_named(name.module, word):
            field = re.search(rf"(?m)^\s+{re.escape(key[0])}\s*:\s*([^=\n]+)", model.text) if key else None
            return bool(
                re.match(r"class \w+\(.*Enum\b", model.text) or (field and re.search(harmless, field[1].strip()))
            )
    return False
