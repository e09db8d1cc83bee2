"""A Python module without what only readers and type checkers see."""

import ast

_TYPING_MODULES = ("typing", "typing_extensions", "collections.abc", "__future__")
_TYPE_MAKERS = ("TypeVar", "ParamSpec", "NewType", "TypeVarTuple")


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c` and for `a.b.c(...)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def without_types(module: ast.Module) -> ast.Module:
    """Changes `module`, which must be the caller's own. What is left keeps its positions."""
    named = _names(module)
    _Stripper().visit(module)
    for_types = named - _names(module)
    for statement in module.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [
                one for one in statement.names if (one.asname or one.name.split(".")[0]) not in for_types
            ]
    module.body = [statement for statement in module.body if getattr(statement, "names", True)]
    return module


def _names(module: ast.Module) -> set[str]:
    return {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}


class _Stripper(ast.NodeTransformer):
    def __init__(self) -> None:
        self._in_class = False

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST | None:
        if any(last_name(decorator) == "overload" for decorator in node.decorator_list):
            return None
        node.returns = None
        return self._within(node, is_class=False)

    visit_AsyncFunctionDef = visit_FunctionDef  # noqa: N815

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return self._within(node, is_class=True)

    def _within(self, node: ast.AST, is_class: bool) -> ast.AST:
        outer, self._in_class = self._in_class, is_class
        self.generic_visit(node)
        self._in_class = outer
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if last_name(node.annotation) == "TypeAlias":
            return None
        if node.value:
            return ast.copy_location(ast.Assign([node.target], self.visit(node.value)), node)
        # In a class it may declare a field, whatever its type.
        node.annotation = ast.copy_location(ast.Constant(None), node.annotation)
        return node if self._in_class else None

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if last_name(node.value) in _TYPE_MAKERS else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        is_cast = ast.unparse(node.func) in ("cast", "typing.cast", "t.cast") if last_name(node) == "cast" else False
        return node.args[1] if is_cast and len(node.args) == 2 else node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if last_name(node.test) == "TYPE_CHECKING" else node

    def visit_Import(self, node: ast.Import) -> ast.AST | None:
        return None if all(one.name in _TYPING_MODULES for one in node.names) else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module in _TYPING_MODULES else node
