"""What a name or a member means: a variable, something that the repository defines, or a library's qualified name."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.taint.frame import Frame, Target
from prgate.checks.static.sast.taint.marks import SAFE, STEP, UNCLEAR
from prgate.checks.static.sast.taint.scopes import DEFAULT, Binding, Namespace
from prgate.checks.static.sast.taint.values import EMPTY, UNKNOWN, Value, merged
from prgate.code.languages.go.lowering import package_name
from prgate.code.tree import NOTHING, Node

SELF = ("self", "this", "cls")
_MOST_BINDINGS = 6


def variable(frame: Frame, node: Node) -> Value:
    name = node.value
    if holder := frame.holder_of(name):
        value = holder.state.variables[name]
        return value if holder is frame else value.inexact().knowing(frame.state.facts)
    for scope in _visible_scopes(frame, name):
        if (found := defined_in(frame, scope, name)) is not None:
            return found.knowing(frame.state.facts)
    if found := _from_elsewhere(frame, frame.scope.module, name):
        return found
    unbound = frame.unknown(node) if name[:1].islower() else EMPTY
    return unbound.but(name=frame.models.canonical(name))


def _visible_scopes(frame: Frame, name: str) -> Iterator[Namespace]:
    """A running function has set no variable that it does not hold, but its inner functions may be hoisted."""
    scope: Namespace | None = frame.scope
    if frame.scope.is_function and not frame.is_lookup:
        is_hoisted = any(binding.is_value for binding in frame.scope.bindings.get(name, ()))
        scope = frame.scope if is_hoisted else frame.scope.parent
    while scope:
        if not scope.is_class or scope is frame.scope:
            yield scope
        scope = scope.parent


def defined_in(frame: Frame, scope: Namespace, name: str) -> Value | None:
    """Whatever the scope's statements may set it to, in any order."""
    return frame.analysis.remembered((scope, name), lambda: _defined_in(frame.analysis.lookup_frame(scope), name))


def _defined_in(frame: Frame, name: str) -> Value | None:
    scope = frame.scope
    receiver = scope.node.receiver
    is_self = name in SELF or (receiver and name == receiver.value)
    if is_self and scope.is_function and (owner := class_of(frame)):
        return instance_of(owner)
    values = [typed(frame, frame.unknown(given), given) for given in scope.parameters if given.value == name]
    values += [_bound(frame, binding, name) for binding in scope.bindings.get(name, ())[:_MOST_BINDINGS]]
    return merged(values).inexact() if values else None


def _bound(frame: Frame, binding: Binding, name: str) -> Value:
    if binding.node.kind == "import":
        return merged(value for local, value in imported(frame, binding.node, only=name))
    value = frame.evaluate(binding.node)
    return value if binding.is_value else frame.state.variables.pop(name, EMPTY)


def _from_elsewhere(frame: Frame, module: Namespace, name: str) -> Value | None:
    """From the other files of a Go package, or through an import of everything."""

    def search() -> Value | None:
        for path in frame.analysis.siblings_defining(module.path, name.rpartition(".")[2]):
            sibling = frame.analysis.module(path)
            is_import = sibling and any(binding.node.kind == "import" for binding in sibling.bindings.get(name, ()))
            if sibling and not is_import and (found := defined_in(frame, sibling, name)):
                return found
        for binding in module.bindings.get("*", ()):
            origin = module_value(frame.analysis.lookup_frame(module), binding.node.value)
            if origin.targets and (found := exported(frame, origin.targets[0].scope, name)):
                return found
            if origin.name and frame.models.matching(f"{origin.name}.{name}"):
                return Value(name=frame.models.canonical(f"{origin.name}.{name}"))
        return None

    return frame.analysis.remembered((module, "elsewhere", name), search)


def module_value(frame: Frame, module: str) -> Value:
    files = frame.analysis.codebase.files_of(frame.scope.path, module)
    if scope := next(filter(None, map(frame.analysis.module, files)), None):
        return Value(targets=(Target("module", scope),))
    if files or module.startswith("."):
        return EMPTY
    name = package_name(module) if frame.scope.language == "go" else module.removeprefix("node:").replace("/", ".")
    return Value(name=frame.models.canonical(name))


def imported(frame: Frame, statement: Node, only: str | None = None) -> Iterator[tuple[str, Value]]:
    for item in statement.parts:
        local, original = item.value.partition(".")[0], item.parts[0].value
        if local == "*" or only not in (None, local):
            continue
        if not statement.value:
            yield local, _package(frame, original) if item.value == original else module_value(frame, original)
        elif item.has("module"):
            yield local, module_value(frame, statement.value)
        else:
            yield local, _from_module(frame, statement.value, "default" if item.has("default") else original)


def _package(frame: Frame, dotted: str) -> Value:
    """What `import a.b` binds. A folder with no `__init__.py` is no module, and holds only what is imported."""
    top, *below = dotted.split(".")
    package, inner = module_value(frame, top), module_value(frame, dotted)
    if package.targets or not inner.targets:
        return package
    for name in reversed(below):
        inner = Value(fields={name: inner})
    return inner


def _from_module(frame: Frame, module: str, name: str) -> Value:
    whole = module_value(frame, module)
    if whole.targets:
        return exported(frame, whole.targets[0].scope, name) or (whole if name == "default" else EMPTY)
    submodule = frame.analysis.codebase.lookup(frame.scope.path).submodule(module, name)
    if submodule and (inner := module_value(frame, submodule)).targets:
        return inner
    if not whole.name or name == "default":
        return whole
    return Value(name=frame.models.canonical(f"{whole.name}.{name}"))


def exported(frame: Frame, module: Namespace, name: str) -> Value | None:
    if found := defined_in(frame, module, f"exports.{name}"):
        return found
    whole = defined_in(frame, module, DEFAULT) if DEFAULT in module.bindings and name not in module.bindings else None
    if whole and (found := whole.fields.get(name) or own_member(frame, whole, name)):
        return found
    if found := defined_in(frame, module, name) or _from_elsewhere(frame, module, name):
        return found
    if not module.path.endswith("__init__.py"):
        return None
    submodule = module_value(frame.analysis.lookup_frame(module), f".{name}")
    return submodule if submodule.targets else None


def own_member(frame: Frame, owner: Value, name: str) -> Value | None:
    """A member of one of the repository's modules, classes or objects."""
    found = [
        exported(frame, target.scope, name) if target.kind == "module" else class_member(frame, target.scope, name)
        for target in owner.targets
        if target.kind != "function"
    ]
    return merged(filter(None, found)) if any(found) else None


def class_member(frame: Frame, owner: Namespace, name: str) -> Value | None:
    return frame.analysis.remembered((owner, "member", name), lambda: _class_member(frame, owner, name))


def _class_member(frame: Frame, owner: Namespace, name: str) -> Value | None:
    if owner.language == "go":
        method = f"{owner.name}.{name}"
        if found := defined_in(frame, owner.module, method) or _from_elsewhere(frame, owner.module, method):
            return found
    values = list(_declared_values(frame, owner, name))
    if not values:
        return next(filter(None, (own_member(frame, base, name) for base in bases_of(frame, owner))), None)
    # However it was filled, a test of `self.name` then holds for the next use of it.
    return merged(values).inexact().mapped(lambda t: t._replace(access=("self", name)) if t.origin == UNKNOWN else t)


def _declared_values(frame: Frame, owner: Namespace, name: str) -> Iterator[Value]:
    in_class, word = frame.analysis.lookup_frame(owner), re.escape(name)
    for binding in owner.bindings.get(name, ()):
        if binding.is_value or binding.node.kind != "assign":
            yield _bound(in_class, binding, name)
            continue
        target, given = binding.node.parts
        value = in_class.unknown(target) if given is NOTHING else _bound(in_class, binding, name)
        is_harmless = frame.models.spells("harmless field", binding.node.text)
        if re.search(rf"""validator\([^)]*["']{word}["']|def (validate|clean)_{word}\(""", owner.text):
            value = in_class.unknown(target).marked({UNCLEAR, f"{STEP}validator of {name}"})
        yield in_class.unknown(target).marked(SAFE) if is_harmless else typed(in_class, value, target, is_enforced=True)
    for method, assignment in owner.field_assignments(name):
        in_method = frame.analysis.lookup_frame(method)
        yield typed(in_method, in_method.evaluate(assignment.parts[1]), assignment.parts[0])
    # TypeScript makes fields of a constructor's parameters.
    for binding in owner.bindings.get("constructor", ()):
        declared = (given for given in owner.child(binding.node).parameters if given.value == name and given.annotation)
        yield from (typed(in_class, in_class.unknown(given), given) for given in declared)


def bases_of(frame: Frame, owner: Namespace) -> list[Value]:
    def evaluated() -> Value:
        outside = frame.analysis.lookup_frame(owner.parent or owner)
        bases = (base for base in owner.node.parts[0].parts if base.kind != "keyword")
        return Value(fields={str(position): outside.evaluate(base) for position, base in enumerate(bases)})

    return list((frame.analysis.remembered((owner, "bases"), evaluated) or EMPTY).fields.values())


def class_value(frame: Frame, owner: Namespace) -> Value:
    """It goes by the name of the library's class that it extends."""
    names = [base.name for base in bases_of(frame, owner) if base.name and not base.name.endswith("Mixin")]
    return Value(name=min(names, key=str.islower, default=""), targets=(Target("class", owner),))


def instance_of(kind: Value) -> Value:
    classes = (target for target in kind.targets if target.kind == "class")
    return Value(name=kind.name, targets=tuple(target._replace(kind="instance") for target in classes))


def class_of(frame: Frame) -> Value | None:
    """That of the method which the frame runs."""
    scope = frame.scope
    if scope.owner:
        return class_value(frame, scope.owner)
    receiver = scope.node.receiver
    return type_of(frame, receiver) if receiver else None


def type_of(frame: Frame, declared: Node) -> Value:
    annotation = declared.annotation
    if annotation is None:
        return EMPTY
    if annotation.kind == "string":
        annotation = Node("name", annotation.value)
    scope = frame.scope.parent if frame.scope.is_function and frame.scope.parent else frame.scope
    found = frame.analysis.remembered(
        (scope, id(declared)), lambda: frame.analysis.lookup_frame(scope).evaluate(annotation)
    )
    return found or EMPTY


def typed(frame: Frame, value: Value, declared: Node, *, is_enforced: bool = False) -> Value:
    """Adds what an annotation says. Python and TypeScript check none at run time, unless a framework does."""
    if declared.annotation is None:
        return value
    kind = type_of(frame, declared)
    is_believed = is_enforced or frame.scope.language == "go" or not any(taint.is_source for taint in value.all_taints)
    if is_believed and (is_harmless(frame, kind) or frame.models.spells("harmless type", declared.annotation.text)):
        return value.but(taints=value.taints or frame.unknown(declared).taints).marked(SAFE)
    if value.targets or (value.name[:1] not in ("", ".") and not kind.targets):
        return value
    return value.but(name=kind.name, targets=instance_of(kind).targets)


def is_harmless(frame: Frame, kind: Value) -> bool:
    return bool(kind.name) and frame.models.spells("harmless type", kind.name)
