"""Runs a probe on one copy, and flattens each answer into fields."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import msgspec

from prgate.checks.dynamic.behaviour.probes.requests import Request, read_requests
from prgate.model.change import Tree
from prgate.run.copy import OWN_PYTHON, Copy
from prgate.run.faults import ending
from prgate.system.records import from_json, to_json

Fields = dict[str, str]

# They follow from the body, or from the hour at which the copy was made.
_DERIVED_HEADERS = ("date", "content-length", "etag", "last-modified", "transfer-encoding", "expires")
_TRACEBACK_FRAME = re.compile(r'^  File ".*", line \d+.*\n(?:    .*\n)*', re.MULTILINE)
_PLACE = re.compile(r"(\.(?:py|[cm]?[jt]s|go)):\d+(?::\d+)?")
_WAIT_SECONDS = 60
_DEEPEST = 50


@dataclass(frozen=True)
class Probe:
    name: str
    run: str = ""
    serve: str = ""
    requests: tuple[Request, ...] = ()
    ignore: tuple[str, ...] = ()

    def names(self, question: int) -> list[str]:
        """What would declare a difference in one of its answers, the most exact first."""
        request = self.requests[question] if self.serve else None
        return [str(request), request.route, self.name] if request else [self.name]


def read_probe(settings: Mapping[str, Any], tree: Tree) -> Probe:
    requests = tuple(read_requests(settings.get("requests", ()), tree))
    ignored = tuple(settings.get("ignore", ()))
    return Probe(settings["name"], settings.get("run", ""), settings.get("serve", ""), requests, ignored)


@dataclass(frozen=True)
class ProbeRun:
    answers: tuple[Fields, ...] = ()
    failure: str | None = None
    """Why there are no answers."""
    output: str = ""


@dataclass(frozen=True)
class _Answer:
    status: int | str
    headers: tuple[tuple[str, str], ...] = ()
    body: str | None = None
    stdout: str | None = None
    stderr: str | None = None


@dataclass(frozen=True)
class _Report:
    port: int
    answers: tuple[_Answer, ...] | None


def observe(probe: Probe, copy: Copy, script: str) -> ProbeRun:
    plan = {**msgspec.to_builtins(probe), "seconds": min(_WAIT_SECONDS, copy.seconds / 2)}
    (copy.out / "plan").write_text(to_json(plan))
    done = copy.run([OWN_PYTHON, "-I", "-S", script, str(copy.out)])
    written = copy.report("report")
    report = from_json(written, _Report, f"the record of the probe {probe.name}") if written else None
    if not report or report.answers is None:
        failure = "does not listen on `$PORT`" if report else "could not be run"
        return ProbeRun(failure=done.exceeded or failure, output=ending(done.output))

    def steady(text: str) -> str:
        text = copy.relative(text).replace(str(copy.seen), ".")
        return re.sub(rf":{report.port}\b", ":PORT", text) if report.port else text

    answers = ({name: steady(value) for name, value in _fields(answer)} for answer in report.answers)
    kept = tuple({name: value for name, value in answer.items() if not _is_ignored(name, probe)} for answer in answers)
    first = report.answers[0] if report.answers else None
    output = steady(first.stderr or "") if first and probe.run and first.status else ""
    return ProbeRun(kept, output=ending(output))


def _is_ignored(name: str, probe: Probe) -> bool:
    """A pattern covers all that is below it, and brackets in it are brackets."""
    patterns = (pattern.replace("[", "[[]") + rest for pattern in probe.ignore for rest in ("", ".*", "[[]*"))
    return any(fnmatchcase(name.lower(), pattern.lower()) for pattern in patterns)


def _fields(answer: _Answer) -> Iterator[tuple[str, str]]:
    yield "status", str(answer.status)
    headers: dict[str, list[str]] = {}
    for name, value in answer.headers:
        headers.setdefault(name.lower(), []).append(value)
    yield from ((f"header.{name}", "\n".join(headers[name])) for name in headers if name not in _DERIVED_HEADERS)
    for name, text in (("body", answer.body), ("stdout", answer.stdout)):
        if text is not None:
            yield from _content(name, text)
    if answer.stderr is not None:
        # Where an error was raised moves with every edit, and is not behaviour.
        yield "stderr", _PLACE.sub(r"\1", _TRACEBACK_FRAME.sub("", answer.stderr))


def _content(name: str, text: str) -> Iterator[tuple[str, str]]:
    try:
        value = json.loads(text) if text.lstrip()[:1] in ("{", "[") else None
    except (ValueError, RecursionError):
        value = None
    return iter([(name, text)]) if value is None else flattened(name, value)


def flattened(name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and value and depth < _DEEPEST:
        for key, inner in value.items():
            step = f".{key}" if re.fullmatch(r"[\w@$-]+", key) else f"[{json.dumps(key)}]"
            yield from flattened(name + step, inner, depth + 1)
    elif isinstance(value, list) and value and depth < _DEEPEST:
        for index, inner in enumerate(value):
            yield from flattened(f"{name}[{index}]", inner, depth + 1)
    else:
        yield name, json.dumps(value, ensure_ascii=False, sort_keys=True)
