"""Tells from types, routes and schemas that a value holds no text of the caller's."""

import re
from pathlib import PurePosixPath

from prgate.checks.static.sast.definitions import Key
from prgate.checks.static.sast.module import Module
from prgate.checks.static.sast.pack import flow_settings
from prgate.checks.static.sast.program import Program
from prgate.checks.static.sast.syntax import FUNCTIONS, Node, callee, decorators, last_name, parameters, receiver

_INJECTED = re.compile(r"\b(Depends|Security)\(|ParseIntPipe|ParseUUIDPipe")
_MADE_UP = re.compile(r"req\.files?\.(path|filename|tempFilePath)")
"""By the middleware that stores an upload."""
_PARSERS = ("parse", "safeParse", "parseAsync", "model_validate", "model_validate_json", "parse_obj", "load")


def cannot_hold_text(program: Program, function: Node, name: Node, key: Key) -> bool:
    """Of a parameter: by its type, its route's converter, or the type of the field that is read from it."""
    module = name.module
    declared = next((node for node in parameters(function) if node.holds(name)), name)
    declaration = declared.parent if declared is name and module.language == "go" else declared
    annotation = declaration.field("type") if declaration else None
    kind = annotation.text.lstrip(": ") if annotation else ""
    if _INJECTED.search(declared.text) or _is_harmless_type(program, module, kind):
        return True
    route = " ".join(node.text for node in decorators(function))
    is_view = [node.text for node in parameters(function)][:1] == ["request"]
    if _is_converted(route + (django_routes(program, module) if is_view else ""), name.text):
        return True
    beside = module.text[function.parent.start : function.start] if function.parent else ""
    if module.language == "javascript" and _is_harmless_field(program, module, beside, key[0] if key else name.text):
        return True
    return has_harmless_field(program, module, kind, key)


def is_harmless_part(program: Program, source: Node, key: Key) -> bool:
    if key and source.text == "self.kwargs":
        return _is_converted(django_routes(program, source.module), key[0])
    return bool(key and _MADE_UP.fullmatch(f"{source.text}.{key[0]}"))


def _is_converted(routes: str, name: str) -> bool:
    word = re.escape(name)
    converted = rf"<(int|float|uuid|slug|any\(.*?\)):{word}>|\{{{word}:(int|float|uuid)\}}|<{word}>(\\d|\[0-9\])"
    return bool(re.search(converted, routes)) and not re.search(rf"(?<!\?P)<(str:|path:)?{word}>", routes)


def django_routes(program: Program, module: Module) -> str:
    """The urls.py of the module's application."""
    near = PurePosixPath(module.path).parents[:2] if module.language == "python" else ()
    return next((urls.text for folder in near if (urls := program.module(str(folder / "urls.py")))), "")


def has_harmless_field(program: Program, module: Module, kind: str, key: Key) -> bool:
    """`kind` is text that names a model, a struct or a schema."""
    for word in re.findall(r"\b[A-Za-z_]\w+", kind) if key else ():
        schema = program.declaration(module, word)
        bases = re.match(r"class \w+\((.*)\)", schema)
        inherited = (program.declaration(module, base) for base in re.findall(r"\w+", bases[1] if bases else ""))
        if _is_harmless_field(program, module, "\n".join((schema, *inherited)), key[0]):
            return True
    return False


def is_parsed_harmless(program: Program, call: Node, key: Key) -> bool:
    """A field of what `Schema.parse(data)` or `Form(data)` gives."""
    function = callee(call)
    schema = receiver(function) if last_name(function) in _PARSERS else function
    if not key or not schema or call.module.language == "go":
        return False
    if schema.text.startswith("z."):
        return _is_harmless_field(program, call.module, schema.text, key[0])
    return has_harmless_field(program, call.module, schema.text.partition("(")[0], key)


def is_bound_harmless(program: Program, name: Node, key: Key) -> bool:
    """A field of a Go variable that is declared as a struct, and filled through its address."""
    function = name.enclosing(FUNCTIONS) if key and name.module.language == "go" else None
    found = (
        re.search(rf"var {name.text} (struct *{{[^}}]*|[\w.]+)|\b{name.text} := ([\w.]+){{", function.text)
        if function
        else None
    )
    if not found:
        return False
    kind = found[1] or found[2]
    if kind.startswith("struct"):
        return _is_harmless_field(program, name.module, kind, key[0])
    return has_harmless_field(program, name.module, kind, key)


def _is_harmless_field(program: Program, module: Module, schema: str, field: str) -> bool:
    word = re.escape(field)
    # In JavaScript several fields may share a line, and one may take several.
    declared = rf"\b{word}\??:\s*((?:[^,;\n]|\n\s*(?=\.))+)" if module.language == "javascript" else None
    found = re.search(declared or rf"(?m)(?:^|[{{;])[ \t]*{word}\b[ \t]*[:=]?[ \t]*(.+)", schema)
    return bool(found and _is_harmless_type(program, module, re.sub(r"\n\s*", "", found[1])))


def _is_harmless_type(program: Program, module: Module, kind: str) -> bool:
    harmless = flow_settings(module.language)["harmless_types"]
    if re.search(harmless, kind.strip()):
        return True
    named = re.search(r"\b(?!Optional|Annotated|List)[A-Z]\w+", kind) if module.language == "python" else None
    declaration = program.declaration(module, named[0]) if named else ""
    if declaration.startswith("class "):
        return bool(re.match(r"class \w+\(.*Enum\b", declaration))
    alias = declaration.partition("=")[2].strip()
    return bool(_INJECTED.search(alias) or re.search(harmless, alias))
