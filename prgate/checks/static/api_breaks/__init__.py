from typing import TYPE_CHECKING

from prgate.model.check import Check, CheckContext
from prgate.model.facts.api import ApiBreak, ApiBreaks
from prgate.model.finding import Comparison, Finding, Result, Severity, Stage, Unexamined, not_applicable
from prgate.model.wording import code, listing
from prgate.system.facts import stored

if TYPE_CHECKING:
    from prgate.checks.static.api_breaks.packages import Break

_DETAILS = """\
Griffe compares the two versions of a published Python package, and runs none of its code: a module, class, function
or attribute removed; a parameter removed, moved, newly required or given another default; a base class dropped.
Annotations and the values of constants are not compared.

A package is published if `pyproject.toml`, `setup.py` or `setup.cfg` names it and does not mark it private. A name that
the package neither exports nor shows in its manual is a warning if it exports others, and is left out if the package
is a program that exports nothing. A parameter moved far down a long list is a warning too."""


def run(context: CheckContext) -> Result:
    change = context.change
    paths = [file.old.path for file in change.files if file.old and file.old.path.endswith(".py")]
    if not paths:
        return not_applicable("no existing Python module changed")

    from prgate.checks.static.api_breaks.comparison import Versions
    from prgate.checks.static.api_breaks.packages import IncomparableError, PublishedPackage, published_package
    from prgate.code.changes import changed_code
    from prgate.code.languages.python.resolver import Resolver

    base, head = Resolver(changed_code(change).base), Resolver(changed_code(change).head)
    packages: dict[PublishedPackage, list[str]] = {}
    unexamined = []
    for path in paths:
        if package := published_package(base, path):
            readable = packages.setdefault(package, [])
            if obstacle := head.obstacle(path) or base.obstacle(path):
                unexamined.append(Unexamined(path, obstacle))
            else:
                readable.append(path)
    if not packages:
        return not_applicable("no published Python package changed")
    groups: dict[tuple[str, Severity], list[Break]] = {}
    for package, changed in packages.items():
        versions = Versions(package, base, head)
        try:
            for found in versions.breaks(changed):
                if severity := versions.severity(found):
                    groups.setdefault((found.path, severity), []).append(found)
        except IncomparableError as error:
            unexamined += [Unexamined(path, str(error)) for path in changed]
    findings = tuple(_finding(breaks, severity) for (_, severity), breaks in groups.items())
    public = (found for (_, severity), breaks in groups.items() if severity is Severity.REVIEW for found in breaks)
    facts = ApiBreaks(tuple(ApiBreak(found.name, found.path, _sentence(found), found.is_certain) for found in public))
    return Result(findings, tuple(unexamined), facts=stored(facts))


def _sentence(found: "Break") -> str:
    if found.was in ("module", "package"):
        return f"the {found.was} {code(found.name)} {found.how}"
    parts = found.name.split(".")
    start = max((index for index, part in enumerate(parts) if part == found.top_name), default=0)
    return f"{code('.'.join(parts[start:]))} {found.how}"


def _finding(breaks: "list[Break]", severity: Severity) -> Finding:
    rows = tuple(Comparison(broken.name, broken.was, broken.now) for broken in breaks)
    opening = "The public API breaks" if severity is Severity.REVIEW else "Callers outside the project may break"
    return Finding(
        f"{opening}: {listing(map(_sentence, breaks), most=3)}.",
        severity=severity,
        path=breaks[0].path,
        line=breaks[0].line,
        identity=repr(rows),
        comparisons=rows,
    )


CHECK = Check(
    id="api-breaks",
    stage=Stage.STATIC,
    summary="Public Python API that is removed, or changed so that callers break.",
    details=_DETAILS,
    run=run,
)
