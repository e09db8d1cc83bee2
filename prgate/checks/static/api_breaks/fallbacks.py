"""A default that has moved from a function's signature into its body."""

import ast
import textwrap

from prgate.code.languages.python.source import parse_python

_EMPTY = ("[]", "{}", "()", "''", "0", "False")


def fallback_for(parameter: str, function_source: str, old_default: str) -> str | None:
    """What the function takes in place of a parameter that is None, as it is written."""
    module = parse_python(textwrap.dedent(function_source).encode()).module
    if module is None:
        return None
    is_none, is_not_none = f"{parameter} is None", f"{parameter} is not None"
    for node in ast.walk(module):
        match node:
            case ast.If(test, [ast.Assign([ast.Name(name)], value)]) if name == parameter:
                if ast.unparse(test) == is_none:
                    return ast.unparse(value)
            case ast.IfExp(test, value, ast.Name(name)) if name == parameter and ast.unparse(test) == is_none:
                return ast.unparse(value)
            case ast.IfExp(test, ast.Name(name), value) if name == parameter and ast.unparse(test) == is_not_none:
                return ast.unparse(value)
            # `or` also replaces 0 and "", which is harmless only when the default is as empty as they are.
            case ast.BoolOp(ast.Or(), [ast.Name(name), value]) if name == parameter and old_default in _EMPTY:
                return ast.unparse(value)
    return None
