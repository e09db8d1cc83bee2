"""What one call did: its result or exception, what it printed, and what became of its arguments."""

from __future__ import annotations

import dis
import sys
from typing import Any

from .arguments import labelled, variable_name
from .isolation import Answer
from .rendering import Fields, Renderer, bounded, is_own_file, quoted

_UNCHANGING = (str, bytes, int, float, bool, type(None), type)


def labelled_for(function: Any, positional: Any, keywords: dict[str, Any]) -> list[tuple[str, Any]]:
    return labelled(function.__code__.co_varnames[: function.__code__.co_argcount], positional, keywords)


class Tee:
    """Keeps what is printed, and lets it through."""

    def __init__(self, name: str, kept: list[str]) -> None:
        self._name, self._kept, self._stream = name, kept, getattr(sys, name)
        setattr(sys, name, self)

    def write(self, text: str) -> Any:
        written = self._stream.write(text)
        self._kept.append(text)
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def remove(self) -> None:
        if getattr(sys, self._name) is self:
            setattr(sys, self._name, self._stream)


class CallWatch:
    """Made just before the call."""

    def __init__(self, function: Any, positional: Any, keywords: dict[str, Any]) -> None:
        arguments = labelled_for(function, positional, keywords)
        self._made = arguments.pop(0)[1] if function.__name__ == "__init__" and positional else None
        self._arguments = [(label, value) for label, value in arguments if type(value) not in _UNCHANGING]
        self._before = self._state()
        self._printed: list[str] = []
        self._tees = [Tee(name, self._printed) for name in ("stdout", "stderr")]
        self.has_altered_arguments = False

    def _state(self) -> Fields:
        renderer, fields = Renderer(), {}
        for label, value in self._arguments:
            fields.update(renderer.fields(variable_name(value, label), value))
        self._has_iterator = renderer.met_iterator
        return fields

    def _result(self, renderer: Renderer, result: Any) -> Fields:
        """A method that returns its own object, for chaining, would show every change to it twice."""
        if self._arguments and self._arguments[0][0] == "self" and result is self._arguments[0][1]:
            return {"result": variable_name(result, "self")}
        return renderer.fields("result", result)

    def stop(self) -> None:
        for tee in self._tees:
            tee.remove()

    def answer(self, result: Any, error: BaseException | None, drains: bool) -> Answer | None:
        """None for a lazy result, unless this `drains` it."""
        self.stop()
        renderer, fields = Renderer(drains), {}
        self._tees = [Tee(name, self._printed) for name in ("stdout", "stderr")]
        result = result if self._made is None else self._made
        try:
            fields = {} if error else self._result(renderer, result)
        except Exception as raised_later:
            error = raised_later
        finally:
            self.stop()
        if renderer.met_iterator and not drains:
            return None
        answer: Answer = {}
        if error:
            fields = {"result": bounded(f"raises {Renderer().text(error)}")}
            answer["failure"] = _failure(error)
        elif len(fields) > 1 and not renderer.met_iterator:
            answer["whole"] = bounded(Renderer().text(result))
        after = self._state()
        before = {name: self._before.get(name, "") for name in after if self._before.get(name) != after[name]}
        self.has_altered_arguments = after != self._before or self._has_iterator
        fields["output"] = bounded(quoted("".join(self._printed)))
        return {**answer, "fields": fields, "state": after, "before": before}


def _failure(error: BaseException) -> str:
    """Whether the project chose to raise it, or it came from an argument that the code never expected."""
    last: Any = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code
    if is_own_file(code.co_filename) and dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS":
        return "chosen"
    return "type" if isinstance(error, (TypeError, AttributeError)) else "crash"
