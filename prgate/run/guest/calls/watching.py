"""Puts a wrapper around the chosen functions as their modules are imported, below any decorator of their own."""

from __future__ import annotations

import ast
import builtins
import functools
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from ..importing import builtin_call, edit_on_import

Begin = Callable[[int, tuple[Any, ...], dict[str, Any]], Callable[..., None]]
"""Told of each call. What it returns is called with the result, or with None and the exception."""

functions: dict[int, Any] = {}
"""Each function that has been defined so far, unwrapped, by its number in the plan."""

constructions: dict[tuple[type, int], tuple[tuple[Any, ...], dict[str, Any]]] = {}
"""The arguments from which each object with a watched method was made, by its class and its id."""

_WATCH = "__prgate_watch__"
_CONSTRUCTOR = -1
_MOST_CONSTRUCTIONS = 20_000


def install(files: dict[str, dict[str, int]], begin: Begin) -> None:
    """`files` gives the number of each qualified name, by file."""

    def watch(number: int, method: str = "") -> Callable[[Any], Any]:
        if number == _CONSTRUCTOR:
            return functools.partial(_watch_method, number, method, _begin_construction)
        if method:
            return functools.partial(_watch_method, number, method, begin)
        return functools.partial(_watched, number, begin)

    edit_on_import(files, lambda file, module: _decorate(module, "", files[file]))
    setattr(builtins, _WATCH, watch)


def _begin_construction(number: int, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Callable[..., None]:
    def end(*outcome: Any) -> None:
        """Not before, or the call of a base class's constructor would take the place of this one."""
        if arguments and len(constructions) < _MOST_CONSTRUCTIONS:
            constructions[type(arguments[0]), id(arguments[0])] = arguments[1:], keywords

    return end


def _decorate(scope: ast.AST, prefix: str, numbers: dict[str, int]) -> set[str]:
    """Returns the qualified names of the functions that `scope` defines."""
    defined = set()
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            name = prefix + node.name
            defined.add(name)
            # A property's setter has the name of its getter, and other parameters.
            is_accessor = any(
                getattr(decorator, "attr", "") in ("setter", "deleter") for decorator in node.decorator_list
            )
            if name in numbers and not is_accessor and not _is_overload(node):
                node.decorator_list.append(builtin_call(node, _WATCH, numbers[name]))
        elif isinstance(node, ast.ClassDef):
            inside = _decorate(node, f"{prefix}{node.name}.", numbers)
            methods = [name for name in numbers if name.rpartition(".")[0] == prefix + node.name]
            for name in set(methods) - inside:
                node.decorator_list.insert(0, builtin_call(node, _WATCH, numbers[name], name.rpartition(".")[2]))
            if methods:
                node.decorator_list.insert(0, builtin_call(node, _WATCH, _CONSTRUCTOR, "__init__"))
        elif not isinstance(node, ast.expr):
            defined |= _decorate(node, prefix, numbers)
    return defined


def _is_overload(node: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    return any(ast.unparse(decorator).endswith("overload") for decorator in node.decorator_list)


def _watch_method(number: int, name: str, begin: Begin, cls: Any) -> Any:
    """Once the class is complete, so that it may be inherited, or written by a decorator such as `dataclass`."""
    method = inspect.getattr_static(cls, name, None)
    if isinstance(method, FunctionType):
        setattr(cls, name, _watched(number, begin, method))
    elif isinstance(method, property) and isinstance(method.fget, FunctionType):
        setattr(cls, name, method.getter(_watched(number, begin, method.fget)))
    return cls


def _watched(number: int, begin: Begin, function: Any) -> Any:
    functions[number] = function

    def call(*arguments: Any, **keywords: Any) -> Any:
        end = begin(number, arguments, keywords)
        try:
            result = function(*arguments, **keywords)
        except BaseException as error:
            end(None, error)
            raise
        end(result)
        return result

    async def coroutine(*arguments: Any, **keywords: Any) -> Any:
        end = begin(number, arguments, keywords)
        try:
            result = await function(*arguments, **keywords)
        except BaseException as error:
            end(None, error)
            raise
        end(result)
        return result

    # Frameworks ask what kind of function they were given, so the wrapper is of the same kind.
    wrapper: Any = call
    if inspect.iscoroutinefunction(function):
        wrapper = coroutine
    elif inspect.isgeneratorfunction(function):
        wrapper = _as_generator(call)
    elif inspect.isasyncgenfunction(function):
        wrapper = _as_async_generator(call)
    # They also look up the names of its annotations in its globals.
    wrapper = FunctionType(wrapper.__code__, function.__globals__, closure=wrapper.__closure__)
    return functools.update_wrapper(wrapper, function)


def _as_generator(call: Callable[..., Any]) -> Any:
    def generator(*arguments: Any, **keywords: Any) -> Any:
        return (yield from call(*arguments, **keywords))

    return generator


def _as_async_generator(call: Callable[..., Any]) -> Any:
    async def generator(*arguments: Any, **keywords: Any) -> Any:
        inner = call(*arguments, **keywords)
        step = inner.asend(None)
        while True:
            try:
                item = await step
            except StopAsyncIteration:
                return
            try:
                step = inner.asend((yield item))
            except BaseException as error:
                step = inner.athrow(error)

    return generator
