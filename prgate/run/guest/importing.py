"""Edits the syntax trees of chosen files as they are imported. The files themselves stay as they are."""

from __future__ import annotations

import ast
import os
from collections.abc import Callable, Collection
from importlib.machinery import SourceFileLoader
from types import CodeType


def edit_on_import(files: Collection[str], edit: Callable[[str, ast.Module], object]) -> None:
    real_get_code = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        file = os.path.realpath(loader.path)
        if file not in files:
            return real_get_code(loader, name)
        module = ast.parse(loader.get_data(loader.path), loader.path)
        edit(file, module)
        code: CodeType = compile(module, loader.path, "exec", dont_inherit=True)
        return code

    SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]


def builtin_call(at: ast.AST, name: str, *arguments: int | str) -> ast.expr:
    call = ast.Call(ast.Name(name, ast.Load()), [ast.Constant(value) for value in arguments], [])
    return ast.fix_missing_locations(ast.copy_location(call, at))
