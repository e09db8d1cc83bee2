"""Records the data that arrives at sinks, however well it is guarded."""

import re
from collections.abc import Iterator
from itertools import pairwise

from prgate.checks.static.sast.taint import strings
from prgate.checks.static.sast.taint.arguments import Argument, Call
from prgate.checks.static.sast.taint.frame import Frame, Hit
from prgate.checks.static.sast.taint.marks import STEP
from prgate.checks.static.sast.taint.members import source
from prgate.checks.static.sast.taint.models import Model
from prgate.checks.static.sast.taint.rules import sink_kinds
from prgate.checks.static.sast.taint.values import HOLE, ITEMS, LIST, TABLE, Taint, Value, holding, list_of, listed
from prgate.code.tree import Node

FILTERED = frozenset({"address", f"{STEP}address filter"})

_SHELL = re.compile(r"(.*[/\\])?((ba|z|da|k)?sh|cmd|powershell|pwsh)(\.exe)?")
_SCRIPT_FOLLOWS = re.compile(r"(?i)-\w?c|/c|-command")
_PLAIN_AGENT = re.compile(r"https?\.(Agent|Transport|DefaultTransport)$|(?i:proxy|httpx\.\w*Transport|undici\.Agent)")


def record(
    frame: Frame, kind: str, given: Argument, call: Node, *, is_guess: bool = False, is_latent: bool = False
) -> None:
    if frame.is_lookup:
        return
    place = frame.place(given.node)
    frame.hits += [Hit(kind, place, call, taint, is_guess, is_latent) for taint in _read(kind, given.value)]


def _read(kind: str, value: Value) -> Iterator[Taint]:
    """A table is an object with bound values, or JSON, for all but the sinks that look inside."""
    reads = sink_kinds()[kind].reads
    if reads == "first":
        yield from _read_text(value.positions[0] if value.positions else value)
    elif reads == "whole":
        yield from value.taints
    elif reads == "inside":
        yield from value.all_taints
    elif value.shape == LIST:
        yield from (taint for part in value.fields.values() for taint in _read_text(part))
    else:
        yield from _read_text(value)


def _read_text(value: Value) -> tuple[Taint, ...]:
    return () if value.shape in (TABLE, LIST) or value.targets else value.taints


def check_call(call: Call, *, by_spelling: bool) -> bool:
    """True if a model names the call as a sink."""
    models = call.frame.models
    found = models.matching(call.name).get("sinks", ())
    if not found and by_spelling and call.node.kind == "call":
        spellings = dict.fromkeys((spelled(call.node.parts[0]), call.name))
        found = [model for name in spellings for model in models.matching(name, by_spelling=True).get("sinks", ())]
    for model in dict.fromkeys(found):
        _check(call, model)
    return any(not model.is_guess for model in found)


def spelled(node: Node) -> str:
    """`app.pool.fetch` for `app["pool"].fetch`."""
    if node.kind in ("member", "index"):
        key = node.value or node.parts[-1].value
        return f"{spelled(node.parts[0])}.{key}"
    return spelled(node.parts[0]) if node.kind == "call" else node.value


def _check(call: Call, model: Model) -> None:
    is_required = call.meets(model.required) if model.required else True
    if is_required is False:
        return
    kind, _, note = model.label.partition(", ")
    is_guess = model.is_guess or is_required is None
    operands = [found for spec in model.operands or ("0",) if (found := call.operand(spec))]
    if note == "members":
        operands = [Argument(source(call.frame, "archive members", "", call.node), call.node)]
    if model.exempting and call.meets(model.exempting) is not False:
        if kind == "argv":
            return
        operands = [operand._replace(value=operand.value.marked({kind, f"{STEP}option"})) for operand in operands]
    if kind == "argv":
        _check_argv(call, operands, is_guess)
        return
    if note == "printf" and operands:
        text = strings.filled(operands[0].value, strings.PERCENTS, operands[-1].value.positions, {})
        operands = [Argument(text, call.node)]
    for operand in operands:
        given = _protected(call, kind, note, operand)
        record(call.frame, kind, given, call.node, is_guess=is_guess, is_latent=note == "members")
    if kind in ("sql", "query-text"):
        bound = holding(given.value for given in call.arguments if given not in operands)
        given = Argument(bound.marked({"sql", f"{STEP}bound"}), call.node)
        record(call.frame, kind, given, call.node, is_guess=is_guess)


def _protected(call: Call, kind: str, note: str, operand: Argument) -> Argument:
    if note == "or file":
        # It takes an open file too, and an upload is one.
        return operand._replace(value=Value(tuple(taint for taint in operand.value.taints if taint.before)))
    if note == "folder":
        return operand._replace(value=operand.value.having(strings.FOLDER))
    is_filtered = kind == "ssrf" and filters_addresses(call)
    return operand._replace(value=operand.value.marked(FILTERED)) if is_filtered else operand


def filters_addresses(call: Call) -> bool:
    """The client connects through something other than a plain agent or a proxy."""
    agent = call.option("httpAgent|httpsAgent|agent|dispatcher|transport|Transport")
    if not agent or not (agent.name or agent.targets):
        return False
    connects_itself = any(option in agent.options for option in ("lookup", "connect", "DialContext"))
    return connects_itself or not _PLAIN_AGENT.search(agent.name)


def _check_argv(call: Call, operands: list[Argument], is_guess: bool) -> None:
    """A program and its arguments, with no shell unless the program is one."""
    words = [Argument(word, operand.node) for operand in operands for word in _words(operand.value)]
    if not words:
        return
    program, frame = words[0].value, call.frame
    record(frame, "program", words[0], call.node, is_guess=is_guess)
    is_shell = all(_SHELL.fullmatch(text) for text in program.texts)
    takes_commands = frame.models.spells("runs what options say", program.text.split(" ")[0])
    for position, (previous, word) in enumerate(pairwise(words), 1):
        if previous.value.texts == ("--",):
            after = listed(later.value for later in words[position:]).marked({"argument", f"{STEP}--"})
            record(frame, "argument", Argument(after, word.node), call.node)
            break
        if is_shell and _SCRIPT_FOLLOWS.fullmatch(previous.value.text):
            record(frame, "command", Argument(list_of(holding([word.value])), word.node), call.node, is_guess=is_guess)
            break
        is_option_value = (
            previous.value.text.startswith("-") and HOLE not in previous.value.text and "=" not in previous.value.text
        )
        is_split = any("split" in taint.traits and " " in taint.before for taint in word.value.all_taints)
        is_latent = not is_split and (is_option_value or not takes_commands)
        record(frame, "argument", word, call.node, is_guess=is_guess, is_latent=is_latent)


def _words(value: Value) -> list[Value]:
    if value.shape == TABLE or value.targets:
        return []
    if value.shape != LIST:
        # A text that was split is a program and its arguments at once.
        return [value, value] if any("split" in taint.traits for taint in value.taints) else [value]
    placed = [word for part in value.positions for word in _words(part)]
    return [*placed, value.fields[ITEMS]] if ITEMS in value.fields else placed


def check_store(frame: Frame, name: str, target: Node, given: Argument, key: Argument | None = None) -> None:
    """An assignment is a call of the target's name and `=`, with the value and the key."""
    call = Call(frame, target, f"{name}=", None, [given, *([key] if key else [])])
    for model in frame.models.matching(call.name).get("sinks", ()):
        _check(call, model)


def check_result(frame: Frame, given: Argument) -> None:
    if frame.serves_page:
        record(frame, "page", given, given.node)
    elif any("<" in taint.before for taint in given.value.taints):
        record(frame, "html-string", given, given.node)
