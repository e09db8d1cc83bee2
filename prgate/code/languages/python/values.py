"""What a Python expression can be known to be without running it."""

import ast
from dataclasses import dataclass

from prgate.code.languages.python.layout import Module
from prgate.code.languages.python.scopes import Scope


@dataclass(frozen=True)
class Class:
    body: Scope
    is_instance: bool = False
    is_exact: bool = True
    """False where a subclass could stand in for it: `self`, or whatever is only annotated."""
    is_annotated: bool = False
    """Only an annotation says so, and those are often loose."""

    @property
    def node(self) -> ast.ClassDef:
        assert isinstance(self.body.node, ast.ClassDef)
        return self.body.node


@dataclass(frozen=True)
class FunctionValue:
    body: Scope


@dataclass(frozen=True)
class Missing:
    owner: Module | Class | None
    """None for a bare name."""
    name: str
    is_module: bool = False


Value = Module | Class | FunctionValue | None
"""None where it is not known, or not the project's own."""
