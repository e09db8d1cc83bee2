"""A protective step that a change drops, while what it protected stays and nothing takes its place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from prgate.checks.static.sast.habits.exemptions import new_exemptions
from prgate.checks.static.sast.habits.files import File, Sides
from prgate.checks.static.sast.habits.protected_code import is_still_needed
from prgate.checks.static.sast.habits.removed import ACCESS_CHECK_REMOVED, is_interface
from prgate.checks.static.sast.habits.rewrites import Rewrite, rewrites_of, steps_of_helper
from prgate.checks.static.sast.habits.steps import (
    ACCESS,
    ESCAPING,
    LONGEST_NAME,
    VALIDATION,
    ProtectiveStep,
    StepForm,
    kind_by_name,
)
from prgate.checks.static.sast.habits.words import is_one_of, mentions, snake
from prgate.code.routes import definition_of
from prgate.code.tree import Node, words_in
from prgate.model.finding import Finding

VALIDATION_REMOVED = replace(ACCESS_CHECK_REMOVED, id="validation-removed", cwe=20)

_RULES = {ACCESS: ACCESS_CHECK_REMOVED, VALIDATION: VALIDATION_REMOVED, ESCAPING: replace(VALIDATION_REMOVED, cwe=116)}
_LONGEST_HELPER = 40
"""In lines. A longer function does more than protect."""


def dropped_steps(files: Sequence[Sides]) -> Iterator[Finding]:
    """One for a step that several functions of a file lose."""
    rewrites = [rewrite for old, new in files for rewrite in rewrites_of(old, new)]
    reported = set()
    for rewrite in (rewrite for rewrite in rewrites if rewrite.old.nodes):
        lost = [step for step in _lost(rewrite) if not _is_replaced(step, rewrite, rewrites)]
        if not lost:
            yield from new_exemptions(rewrite)
            continue
        step = max(lost, key=lambda step: (step.kind == ACCESS, step.form is StepForm.CALL))
        if (rewrite.file.path, step.name) not in reported:
            reported.add((rewrite.file.path, step.name))
            yield _finding(step, rewrite)


def _lost(rewrite: Rewrite) -> list[ProtectiveStep]:
    if not rewrite.new.nodes:
        return rewrite.lost if _is_dropped_override(rewrite) else []
    lost = (*rewrite.lost, *_lost_with_helpers(rewrite))
    needed = (step for step in lost if _decides(step, rewrite) and is_still_needed(step, rewrite))
    return [*needed, *_text_made_html(rewrite)]


def _class_of(file: File | None, method: str) -> Node | None:
    classes = (node for node in file.root.parts if node.kind == "class") if file else ()
    return next((node for node in classes if node.value == method.rpartition(".")[0]), None)


def _is_dropped_override(rewrite: Rewrite) -> bool:
    """A method that only a framework calls, such as `get_queryset`, of a class that has the same bases as before."""
    old, new = (_class_of(file, rewrite.old.name) for file in (rewrite.old_file, rewrite.file))
    if not (old and new and new.parts[0].parts and new.parts[0] == old.parts[0]):
        return False
    is_kept = any(member.value == rewrite.old.short_name for member in new.parts[1].parts)
    has_validator = any("validator" in mark.last_name for mark in rewrite.old.nodes[0].decorators)
    return not is_kept and (has_validator or is_one_of("overridden_methods", rewrite.old.short_name))


def _lost_with_helpers(rewrite: Rewrite) -> Iterator[ProtectiveStep]:
    """The call of a short function that protects, whatever its name, if no new call can have taken its place."""
    file = rewrite.old_file
    if not file or any(node.kind == "call" and node.last_name not in rewrite.old.names for node in rewrite.new.nodes):
        return
    for call in (node for node in rewrite.old.nodes if node.kind == "call"):
        if call.last_name in rewrite.file.text or kind_by_name(call.last_name):
            continue
        symbol = definition_of(file.codebase, file.path, call.dotted)
        if symbol and symbol.last_line - symbol.first_line < _LONGEST_HELPER:
            steps = steps_of_helper(file, call.dotted)
            kinds = [step.kind for step in steps if _speaks_for_its_function(step, call)]
            yield from (ProtectiveStep(kind, StepForm.CALL, call.last_name, call) for kind in kinds[:1])


def _speaks_for_its_function(step: ProtectiveStep, call: Node) -> bool:
    """It refuses, or it cleans the result. A function that only sets up checks, or asks about rights, is none."""
    if step.form is StepForm.TEST:
        return not step.is_guess
    return step.kind != ACCESS and not call.is_statement


def _values_given(sinks: str, nodes: Iterable[Node]) -> Iterator[Node]:
    for node in (node for node in nodes if node.parts):
        is_assigned = node.kind == "jsx_attribute" or (node.kind == "assign" and node.parts[0].kind == "member")
        if (is_assigned and is_one_of(sinks, node.parts[0].value)) or (
            node.arguments and is_one_of(sinks, node.last_name)
        ):
            yield node.parts[-1]


def _text_made_html(rewrite: Rewrite) -> Iterator[ProtectiveStep]:
    """A value that was rendered or returned as text, and is now marked as HTML."""
    now, before = (
        {part for value in _values_given("html_sinks", code.nodes) for part in value.walk() if part.dotted}
        for code in (rewrite.new, rewrite.old)
    )
    if not now - before or any(step.kind == ESCAPING for step in rewrite.gained):
        return
    texts = [node for node in rewrite.removed if node.kind in ("jsx_expression", "return") and node.parts]
    for node in texts:
        if not (now - before).isdisjoint((node.parts[0], *node.parts[0].arguments)):
            yield ProtectiveStep(ESCAPING, StepForm.SETTING, node.text[:LONGEST_NAME], node)


def _decides(step: ProtectiveStep, rewrite: Rewrite) -> bool:
    """A guess needs a request in sight. In a browser, most checks only spare the user a refusal by the server."""
    if step.is_guess and not any(is_one_of("request_names", name) for name in rewrite.old.names):
        return False
    if step.kind == ESCAPING or not (rewrite.file.runs_in_browser or is_interface(rewrite.old.nodes[0])):
        return True
    words = (step.name, *words_in(step.node))
    return step.kind == VALIDATION and (step.form is StepForm.SETTING or any(mentions("addresses", w) for w in words))


def _is_replaced(lost: ProtectiveStep, rewrite: Rewrite, rewrites: Sequence[Rewrite]) -> bool:
    """In the same function, in a caller, a callee or the file's own settings, or by its like anywhere."""
    if _is_made_up_for(lost, rewrite, rewrite.gained) or (lost.kind == ESCAPING and _writes_less_html(rewrite)):
        return True
    if lost.form is StepForm.TEST and any(_is_alike(lost, step) for step in rewrite.gained):
        return True
    for other in (other for other in rewrites if other is not rewrite):
        is_caller = rewrite.new.short_name in other.new.names
        is_near = is_caller or other.new.short_name in ("", *rewrite.new.names)
        if is_caller and any(step.kind == lost.kind for step in other.gained_by_calls):
            return True
        if any(_is_alike(lost, step) or (is_near and step.kind == lost.kind) for step in other.gained):
            return True
    return _is_made_up_for(lost, rewrite, [*rewrite.gained, *rewrite.gained_by_calls])


def _writes_less_html(rewrite: Rewrite) -> bool:
    before, after = (len(list(_values_given("html_sinks", code.nodes))) for code in (rewrite.old, rewrite.new))
    return after < before or any(_values_given("text_sinks", rewrite.added))


def _is_made_up_for(lost: ProtectiveStep, rewrite: Rewrite, gained: Sequence[ProtectiveStep]) -> bool:
    """A new call or a list of what is allowed may do the work of many steps. Others make up for one each."""
    gained = [step for step in gained if _purpose(step) == _purpose(lost)]
    as_many = sum(_purpose(step) == _purpose(lost) and step.form is lost.form for step in rewrite.lost)
    return any(step.form is StepForm.CALL or mentions("allow_lists", step.name) for step in gained) or len(
        gained
    ) >= max(as_many, 1)


def _purpose(step: ProtectiveStep) -> object:
    """Words cannot always tell an access check from a validation, so either may make up for the other."""
    return step.form if step.form in (StepForm.RIGHT, StepForm.SCOPE) else step.kind == ESCAPING


def _is_alike(lost: ProtectiveStep, gained: ProtectiveStep) -> bool:
    first, second = _words(lost), _words(gained)
    return lost.key == gained.key or 2 * len(first & second) >= max(len(first), len(second), 1)


def _words(step: ProtectiveStep) -> set[str]:
    names = words_in(step.node) if step.form is StepForm.TEST else [step.name]
    return {word for name in names for word in snake(name).split("_")}


def _finding(step: ProtectiveStep, rewrite: Rewrite) -> Finding:
    name, file = rewrite.new.name, rewrite.file
    message = f"{f'`{name}`' if name else 'This file'} no longer has the {step.kind} `{step.name}`."
    place = rewrite.new.nodes[0] if rewrite.new.nodes else _class_of(file, name)
    return file.finding(_RULES[step.kind], place or file.root, message, identity=message)
