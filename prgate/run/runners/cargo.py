"""`cargo test`, read from its plain output: stable Rust has no other."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from prgate.model.change import Tree
from prgate.model.errors import PrgateError
from prgate.run.copy import Copy
from prgate.run.faults import OverrunError, beginning, ending
from prgate.run.report import CaseResult, CaseState, Report, Selection, by_id
from prgate.run.workspace import Workspace
from prgate.system import copies

_TARGET = re.compile(r"^ +(?:Running (?:unittests )?(\S+) \(.*\)|Doc-tests \S+)$", re.MULTILINE)
_OUTCOME = re.compile(r"^test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b", re.MULTILINE)
_PRINTED = re.compile(r"^---- (.+) stdout ----\n(.*?)(?=^---- |^failures:)", re.MULTILINE | re.DOTALL)
_DOC_TEST = re.compile(r"(\S+\.rs) - (.*?) ?\(line (\d+)\).*")
_INLINE_TESTS = re.compile(r"^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*(?:pub\S* )?mod \w+ \{\n(?s:.*?)^\}", re.MULTILINE)
_ERROR = re.compile(r"^error\b", re.MULTILINE)
_STATES = {"ok": CaseState.PASSED, "ignored": CaseState.SKIPPED, "FAILED": CaseState.FAILED}


def run(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    settings = workspace.settings
    sources = _sources(workspace, copy)
    names = [id.partition("::")[2] for id in selection.ids]
    # A name without its modules matches as a part of the full one.
    filters = ["--", *names] if names and all(re.fullmatch(r"[\w:]+", name) for name in names) else []
    options = ["--workspace", "--offline", "--no-fail-fast", "--color=never", *settings.arguments, *filters]
    # Cargo goes by the clock, and would take what it built for one side to be fresh for the other.
    script = 'find . -name "*.rs" -type f -exec touch {} + && exec cargo test "$@" > "$0" 2>&1'
    done = copy.run(["/bin/sh", "-c", script, f"{copy.out}/report", *options], settings.directory)
    if done.exceeded:
        raise OverrunError(f"cargo test {done.exceeded}")
    if done.status == 127:
        raise PrgateError("cargo is not installed")
    output = copy.relative((copy.report("report") or b"").decode(errors="replace") + done.output)
    building, *targets = _TARGET.split(output)
    sections = zip(targets[::2], targets[1::2], strict=True)
    cases = [case for target, text in sections for case in _cases(target or "", text, sources)]
    if not done.status or any(case.failed for case in cases):
        return Report(by_id(cases))
    error = _ERROR.search(building)
    return Report(by_id(cases), failure=beginning(building[error.start() :]) if error else ending(output))


def inline_tests(tree: Tree, path: str) -> list[str]:
    """The test modules in a file of Rust."""
    return _INLINE_TESTS.findall(tree.text(path) or "") if path.endswith(".rs") else []


def transplant_tests(copy: Copy, path: str, source: Tree, tests: Tree) -> None:
    """Gives one side's file the test modules of the other's."""
    text = source.text(path)
    if text is None:
        copies.export(source, [path], copy.folder)
    else:
        joined = "\n".join((_INLINE_TESTS.sub("", text), *inline_tests(tests, path), ""))
        copies.write(copy.folder, path, joined.encode(errors="replace"))


def _sources(workspace: Workspace, copy: Copy) -> dict[str, str]:
    paths = {path for side in ("base", "head") for path in workspace.tree(side).paths}
    own = sorted(filter(workspace.settings.can_run, paths))
    return {path: (copies.read_report(copy.folder, copy.folder / path) or b"").decode(errors="replace") for path in own}


def _cases(target: str, output: str, sources: Mapping[str, str]) -> Iterator[CaseResult]:
    printed = dict(_PRINTED.findall(output))
    for name, outcome in _OUTCOME.findall(output):
        state, detail = _STATES[outcome], beginning(printed.get(name, ""))
        if example := _DOC_TEST.fullmatch(name):
            path = next((path for path in sources if f"/{path}".endswith(f"/{example[1]}")), "")
            yield CaseResult(path, f"example of {example[2] or 'the module'}", state, detail, int(example[3]))
        else:
            path, line = _place(name, target, sources)
            modules = _modules(path, target)
            yield CaseResult(path, name.removeprefix(f"{modules}::"), state, detail, line)


def _place(name: str, target: str, sources: Mapping[str, str]) -> tuple[str, int | None]:
    """Cargo names only the target, so the function is looked up. The file whose path says most of its name wins."""
    function = name.rpartition("::")[2]
    definition = re.compile(rf"\bfn {re.escape(function)}\b")
    found = {path: match for path, text in sources.items() if function in text and (match := definition.search(text))}

    def likeness(path: str) -> tuple[int, bool]:
        modules = _modules(path, target)
        return len(modules) if name.startswith(f"{modules}::") else 0, f"/{path}".endswith(f"/{target}")

    path = max(found, key=likeness, default="")
    return path, sources[path].count("\n", 0, found[path].start()) + 1 if path else None


def _modules(path: str, target: str) -> str:
    """`cart::rules` for src/cart/rules.rs, and nothing for the target's own file."""
    if f"/{path}".endswith(f"/{target}"):
        return ""
    inner = f"/{path}".rpartition(f"/{PurePosixPath(target).parent}/")[2]
    return inner.removesuffix(".rs").removesuffix("/mod").replace("/", "::")
