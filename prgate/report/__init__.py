"""A verdict in, a string out."""

from importlib import import_module

from prgate.model.verdict import Verdict


def render(verdict: Verdict, format: str, *, colour: bool = False) -> str:
    """`format` is text, json, sarif, markdown or html."""
    module = import_module(f"{__name__}.{format}_report")
    return str(module.render(verdict, colour) if format == "text" else module.render(verdict))
