"""Gives the changed code to Semgrep and Bandit, and keeps the matches that the change introduces."""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field, replace

from prgate.checks.static.sast import bandit, semgrep
from prgate.checks.static.sast.edits import EditedCode, EditedFile, EditedSide
from prgate.checks.static.sast.findings import Flaw
from prgate.checks.static.sast.identity import tokens
from prgate.checks.static.sast.locations import Location, locate
from prgate.checks.static.sast.pattern_rules import PatternRule, bandit_rules, for_semgrep, semgrep_rules
from prgate.checks.static.sast.sources import family, is_test, without_comments
from prgate.checks.static.sast.taint.analysis import Analysis
from prgate.checks.static.sast.taint.arguments import Call
from prgate.checks.static.sast.taint.frame import Frame
from prgate.checks.static.sast.taint.values import HOLE
from prgate.code.introduced import introduced
from prgate.model.finding import Severity

_SUFFIXES = {"python": ".py", "go": ".go", "typescript": ".ts", "tsx": ".tsx"}
_DOCSTRING = re.compile(r"""(?ms)^[ \t]*[rR]?(\"\"\"|''').*?\1""")
_LIKENESSES: Sequence[Callable[[Flaw], Hashable]] = (
    lambda flaw: (flaw.rule, flaw.path, flaw.function, flaw.code),
    lambda flaw: (flaw.rule, flaw.function, flaw.code),
    lambda flaw: (flaw.rule, flaw.code),
    # An old setting is not raised again for every edit of its line.
    lambda flaw: (flaw.rule, flaw.path, flaw.function),
)


@dataclass
class ScannedText:
    """A file without its comments, and without the bodies of the functions that did not change."""

    file: EditedFile
    text: str
    rules: list[PatternRule]
    """Those that it could trip."""
    matches: list[semgrep.Match] = field(default_factory=list)
    gaps: list[semgrep.ScanGap] = field(default_factory=list)

    @property
    def key(self) -> Hashable:
        return self.text, *self.rules

    @property
    def earlier_scans(self) -> dict[Hashable, tuple[list[semgrep.Match], list[semgrep.ScanGap]]]:
        return self.file.source.derived("scans", dict)


def new_flaws(
    edits: EditedCode, is_wanted: Callable[[str], bool], *, is_quick: bool
) -> tuple[list[Flaw], dict[str, str]]:
    """With the files that a scanner could not read. Unless `is_quick`, no rule is skipped for want of its words."""
    excerpts = _scanned(edits.head, is_wanted, is_quick)
    flaws = _flaws(edits.head, excerpts)
    if flaws:
        fired = {flaw.rule.id for flaw in flaws}
        earlier = _flaws(edits.base, _scanned(edits.base, fired.__contains__, is_quick))
        keys = [lambda flaw, key=key: (flaw.severity, key(flaw)) for key in _LIKENESSES]
        flaws = introduced(earlier, flaws, keys)
    hiding = (
        (excerpt.file.path, gap.reason)
        for excerpt in excerpts
        for gap in excerpt.gaps
        if gap.lines is None or excerpt.file.touches(gap.lines.start, gap.lines.stop - 1)
    )
    return flaws, dict(hiding)


def _scanned(side: EditedSide, is_wanted: Callable[[str], bool], is_quick: bool) -> list[ScannedText]:
    excerpts = [found for file in side.files.values() if (found := _excerpt(side, file, is_wanted, is_quick))]
    # A process that lives on scans only what it has not seen.
    fresh = [excerpt for excerpt in excerpts if not (is_quick and excerpt.key in excerpt.earlier_scans)]
    _scan(fresh, is_quick)
    if is_quick:
        for excerpt in excerpts:
            scanned = excerpt.matches, excerpt.gaps
            excerpt.matches, excerpt.gaps = excerpt.earlier_scans.setdefault(excerpt.key, scanned)
    return excerpts


def _excerpt(
    side: EditedSide, file: EditedFile, is_wanted: Callable[[str], bool], is_quick: bool
) -> ScannedText | None:
    language = family(file.source)
    rules = [*semgrep_rules(language), *(bandit_rules().values() if language == "python" else ())]
    is_test_file = is_test(side.codebase, file.path)
    rules = [rule for rule in rules if is_wanted(rule.id) and (rule.severity is Severity.BLOCK or not is_test_file)]
    if is_quick:
        changed = _changed_code(file)
        mentioned = {words for words in {rule.mentions for rule in rules} if re.search(words, changed)}
        rules = [rule for rule in rules if rule.mentions in mentioned]
    return ScannedText(file, _text_to_scan(file), rules) if rules else None


def _changed_code(file: EditedFile) -> str:
    """As written, and then each imported name that it uses in full."""
    units = [unit for unit in file.units() if file.affects(unit)]
    written = "\n".join(node.source for unit in units for node in (*unit.decorators, unit))
    imported = {found.local: f"{found.module}.{found.name}".rstrip(".") for found in file.source.imports}
    used = set(re.findall(r"(?<![\w.])(\w+)([\w.]*\(?)", written))
    return "\n".join((written, *(imported[name] + rest for name, rest in used if name in imported)))


def _text_to_scan(file: EditedFile) -> str:
    text = without_comments(file.source)
    pieces, done = [], 0
    for unit in (unit for unit in file.units() if not file.affects(unit)):
        function = unit.parts[1] if unit.kind == "assign" else unit
        if function.kind == "function" and function.parts[1].origin:
            start, end = function.parts[1].span
            is_python = family(file.source) == "python"
            blank = re.sub(".", " ", text[start + 1 : end if is_python else end - 1])
            pieces += [text[done:start], f"0{blank}" if is_python else f"{{{blank}}}"]
            done = end
    # Semgrep takes this for the start of a comment even inside a regular expression.
    return re.sub(r"(?<=[/(|])<!--", "<!~~", "".join(pieces) + text[done:])


def _scan(excerpts: Sequence[ScannedText], is_quick: bool) -> None:
    named = {
        f"{index}{_SUFFIXES[excerpt.file.source.grammar or 'tsx']}": excerpt for index, excerpt in enumerate(excerpts)
    }
    ours = {name: excerpt.text for name, excerpt in named.items() if any(rule.formula for rule in excerpt.rules)}
    bandits = {name: excerpt.text for name, excerpt in named.items() if not all(rule.formula for rule in excerpt.rules)}
    rules = {rule.id: (family(excerpt.file.source), rule) for excerpt in excerpts for rule in excerpt.rules}
    formulas = [for_semgrep(language, rule) for language, rule in rules.values() if rule.formula]
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(copy_context().run, lambda: semgrep.scan(ours, formulas, native=is_quick))
        by_bandit = bandit.scan(bandits, rules.keys() & bandit_rules().keys())
        by_semgrep = running.result()
    skipped = [semgrep.ScanGap(name, "Semgrep skipped it") for name in ours.keys() - by_semgrep.scanned]
    for match in (*by_semgrep.matches, *by_bandit.matches):
        named[match.name].matches.append(match)
    for gap in (*by_semgrep.gaps, *by_bandit.gaps, *skipped):
        named[gap.name].gaps.append(gap)


def _flaws(side: EditedSide, excerpts: Collection[ScannedText]) -> list[Flaw]:
    analysis = Analysis(side.codebase)
    flaws = [flaw for excerpt in excerpts for flaw in _flaws_in(analysis, excerpt)]
    return [replace(flaw, severity=Severity.WARN) if is_test(side.codebase, flaw.path) else flaw for flaw in flaws]


def _flaws_in(analysis: Analysis, excerpt: ScannedText) -> Iterator[Flaw]:
    file, rules = excerpt.file, {rule.id: rule for rule in excerpt.rules}
    for match in dict.fromkeys(match for match in excerpt.matches if match.rule in rules):
        rule, location = rules[match.rule], locate(file.source, match.start, match.end)
        start, end = (match.start, match.end) if rule.formula else _whole(location, match.start)
        # The tree has a decorator without its `@`.
        location = locate(file.source, start + excerpt.text.startswith("@", start), end)
        unit = next((node for node in location.nodes[1:] if node.kind not in ("class", "block")), location.node)
        is_counted = not rule.levels or match.message in rule.levels
        if is_counted and file.affects(unit) and _applies(analysis, excerpt, rule, location, end):
            line, code = excerpt.text.count("\n", 0, start) + 1, tokens(excerpt.text[start:end])
            places = ((file.path, location.statement.span),)
            yield Flaw(
                rule, rule.severity, rule.message, file.path, file.source, line, location.function_name, code, places
            )


def _whole(location: Location, start: int) -> tuple[int, int]:
    """The call that starts where Bandit points, or else the statement."""
    calls = (node for node in reversed(location.nodes) if node.kind == "call" and node.span[0] == start)
    return next(calls, location.statement).span


def _applies(analysis: Analysis, excerpt: ScannedText, rule: PatternRule, location: Location, end: int) -> bool:
    """The rule's conditions on the code around. Comments and docstrings are no part of it."""
    statement = excerpt.text[location.statement.span[0] : end]
    around = _DOCSTRING.sub("", excerpt.text[slice(*location.function.span)]) if location.function else statement
    name = "" if rule.name_explained_by and re.search(rule.name_explained_by, around) else location.function_name
    if not re.search(rule.named, f"{name} {statement}") or not re.search(rule.context, around):
        return False
    if (rule.unless and re.search(rule.unless, around)) or (rule.literal and location.node.kind != "string"):
        return False
    if rule.constant:
        value = _frame_at(analysis, excerpt.file.path, location).evaluate(location.node)
        return (
            not value.all_taints
            and value.text != "null"
            and bool(value.text.strip(HOLE) or location.node.kind != "name")
        )
    if rule.exempting and location.node.kind == "call":
        call = Call(_frame_at(analysis, excerpt.file.path, location), location.node, "")
        for argument in location.node.parts[1:]:
            call.add(argument)
        return not call.meets(rule.exempting)
    return True


def _frame_at(analysis: Analysis, path: str, location: Location) -> Frame:
    scope = analysis.module(path)
    assert scope
    for node in location.nodes[:-1]:
        scope = scope.child(node) if node.kind in ("function", "class") else scope
    return analysis.lookup_frame(scope)
