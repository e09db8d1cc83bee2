"""Words and weighs what a change does to the dependencies."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from prgate.checks.static.dependencies.changes import Addition, DependencyChanges
from prgate.checks.static.dependencies.imports import undeclared_imports
from prgate.checks.static.dependencies.lookups import Lookups
from prgate.code.files import is_lock_file
from prgate.code.manifests.declarations import Package, Script
from prgate.code.manifests.look_alikes import is_standard_module, is_well_known, likeness
from prgate.code.manifests.readers import is_unsupported
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.facts.dependencies import NewDependencies, NewDependency
from prgate.model.finding import Finding, Result, Severity, Status
from prgate.model.wording import code, count, listing
from prgate.policy.globs import matches
from prgate.system.facts import stored

_FIXTURES = ("{fixture,fixtures,__fixtures__,testdata}/",)
_DEFAULT_DAYS = 14
_MOST_NAMED = 40
_PIN = re.compile(r"[@#][0-9a-f]{40}\b.*|@v[\w.-]+-[0-9a-f]{12}$")


def judge_dependencies(context: CheckContext) -> Result:
    settings = context.policy.settings.get("lookups") or {}
    changes = DependencyChanges(context.change)
    findings = [*_new_packages(changes), *_sources(changes), *_locked_sources(changes), *_scripts(changes)]
    findings += _undeclared(context)
    for file in changes.unexamined:
        # A lock file may well be too large to read, and its manifest says what is asked for.
        if not is_unsupported(file.path) and ("osv" in settings or not is_lock_file(file.path)):
            message = f"Its dependencies are not checked, because it was {file.reason}."
            findings.append(Finding(message, Severity.REVIEW, "unreadable", file.path))
    result = Result(unexamined=tuple(changes.unexamined), facts=stored(_facts(changes)))
    try:
        notes: list[str] = []
        findings += _from_registries(changes, settings, notes)
        findings += _from_advisories(changes, Lookups(settings))
        result = replace(result, notes=tuple(notes))
    except PrgateError as error:
        result = replace(result, status=Status.ERROR, reason=str(error))
    return replace(result, findings=tuple(map(_weighed, findings)))


def _facts(changes: DependencyChanges) -> NewDependencies:
    """A package that is fetched from an address is new too, unless its name was asked for before."""
    known = {package.key for package in changes.before if isinstance(package, Package)}
    fetched = [pair for pair in changes.added_packages() if pair[1].source and pair[1].key not in known]
    return NewDependencies(
        tuple(
            NewDependency(package.name, package.ecosystem, where.file.path, not package.is_development)
            for where, package in changes.new_packages + fetched
            if not matches(where.file.path, _FIXTURES)
        )
    )


def _weighed(finding: Finding) -> Finding:
    """A manifest among test data is seldom installed."""
    return replace(finding, severity=Severity.WARN) if matches(finding.path or "", _FIXTURES) else finding


def _at(where: Addition, message: str, severity: Severity, rule: str, fix: str, identity: str) -> Finding:
    finding = Finding(message, severity, rule, where.file.path, fix=fix, identity=identity)
    line = where.line
    return replace(finding, line=line.number, source=line.text) if line else finding


def _new_packages(changes: DependencyChanges) -> Iterator[Finding]:
    plain: dict[tuple[str, bool], list[tuple[Addition, Package]]] = {}
    for where, package in changes.new_packages + changes.listed_packages:
        name = code(package.name)
        if (like := likeness(package)) and (like.is_certain or not package.is_indirect):
            message = f"The new dependency {name} is easily mistaken for the well-known {code(like.original)}."
            fix = f"Use {code(like.original)}. If {name} is meant, say in the description who publishes it."
            severity = Severity.BLOCK if like.is_certain and not package.is_indirect else Severity.REVIEW
            yield _at(where, message, severity, "look-alike", fix, package.name)
        elif not package.is_indirect and is_standard_module(package):
            message = f"{name} is part of Python. As a dependency, it installs whatever was published under that name."
            yield _at(where, message, Severity.REVIEW, "look-alike", "Remove it.", package.name)
        elif not package.is_indirect:
            plain.setdefault((where.file.path, bool(package.fetch)), []).append((where, package))
    for found in plain.values():
        yield _plain_packages(found)


def _plain_packages(found: list[tuple[Addition, Package]]) -> Finding:
    """One finding a manifest, with the names that need the closest look first."""
    found = sorted(found, key=lambda pair: is_well_known(pair[1]))
    names = [code(package.name) + (" (well known)" if is_well_known(package) else "") for _, package in found]
    message = f"The change adds {count(len(names), 'dependency', 'dependencies')}: {listing(names, most=_MOST_NAMED)}."
    fix = "Check that each is needed, and is the project that its name suggests."
    identity = " ".join(sorted(package.key[1] for _, package in found))
    where, least_known = found[0]
    if not least_known.fetch:
        return _at(where, message, Severity.REVIEW, "new-package", fix, identity)
    message = f"A command now fetches {listing(names, most=_MOST_NAMED)}, which no manifest declares."
    severity = Severity.WARN if is_well_known(least_known) else Severity.REVIEW
    return _at(where, message, severity, "new-package", f"{fix} Declare it, so that a lock file pins it.", identity)


def _sources(changes: DependencyChanges) -> Iterator[Finding]:
    pinned_before = {
        _PIN.sub("", package.source)
        for package in changes.before
        if isinstance(package, Package) and package.source and _PIN.search(package.source)
    }
    for where, package in changes.added_packages():
        if not (source := package.source):
            continue
        is_pinned = re.search(r"[0-9a-f]{40}|-[0-9a-f]{12}$", source)
        moving = "" if is_pinned else ", and not pinned to a commit or a hash"
        message = f"{code(package.name)} is fetched from {code(source)} instead of the registry{moving}."
        fix = "Use a release from the registry, or pin a full commit of a repository that you trust."
        # Another commit of the same repository is a change of version.
        severity = Severity.WARN if is_pinned and _PIN.sub("", source) in pinned_before else Severity.REVIEW
        yield _at(where, message, severity, "source", fix, f"{package.name} {source}")
    for where, index in changes.new_indexes():
        message = f"Packages can now be fetched from {code(index.address)}."
        yield _at(where, message, Severity.REVIEW, "source", "Check who can publish there.", index.address)


def _locked_sources(changes: DependencyChanges) -> Iterator[Finding]:
    fix = "Make the lock file again with the project's own registry."
    for file, line, host in changes.locked_hosts():
        message = f"The lock file now fetches from {code(host)}, which no manifest in the change asks for."
        yield Finding(message, Severity.REVIEW, "source", file.path, line.number, line.text, fix, host)
    by_file: dict[str, list[tuple[Addition, str]]] = {}
    for where, substitute in changes.substitutes():
        swap = f"{code(substitute.fetched)} in place of {code(substitute.name)}"
        by_file.setdefault(where.file.path, []).append((where, swap))
    for found in by_file.values():
        swaps = [swap for _, swap in found]
        message = f"The lock file now fetches {listing(swaps)}, which no manifest asks for."
        yield _at(found[0][0], message, Severity.REVIEW, "source", fix, " ".join(swaps))


def _scripts(changes: DependencyChanges) -> Iterator[Finding]:
    fix = "Read what it runs, or make it a step that people start themselves."
    locked: dict[str, list[str]] = {}
    for where in changes.added:
        if not isinstance(script := where.declared, Script):
            continue
        if is_lock_file(where.file.path):
            locked.setdefault(where.file.path, []).append(script.command)
        else:
            message = f"Installing this project now runs code through {script.name}: {code(script.command)}."
            yield _at(where, message, Severity.REVIEW, "install-script", fix, f"{script.name} {script.command}")
    for path, names in locked.items():
        message = f"The lock file gains install scripts, in {listing(map(code, names), most=_MOST_NAMED)}."
        yield Finding(message, Severity.REVIEW, "install-script", path, fix=fix, identity=" ".join(names))


def _undeclared(context: CheckContext) -> Iterator[Finding]:
    for found in undeclared_imports(context.change):
        message = f"{code(found.name)} is imported, but no manifest or lock file declares it."
        fix = "Add it to the manifest, or use a package that the project already has."
        yield Finding(message, Severity.WARN, "undeclared-import", found.path, found.line.number, found.line.text, fix)


def _from_registries(changes: DependencyChanges, settings: Mapping[str, Any], notes: list[str]) -> Iterator[Finding]:
    lookups, least_days = Lookups(settings), settings.get("min_age_days", _DEFAULT_DAYS)
    for where, package in changes.new_packages:
        name = code(package.name)
        if not (listed := lookups.listing(package)):
            continue
        if not listed.exists:
            message = f"The registry has no package {name}, so anyone could publish one under that name."
            fix = "Use a package that exists. List private ones under `lookups.private` in the policy."
            yield _at(where, message, Severity.BLOCK, "unknown-package", fix, package.name)
        elif listed.first_published is None:
            notes.append(f"The registry does not say how old {name} is.")
        elif (days := (datetime.now(UTC) - listed.first_published).days) < least_days:
            message = f"{name} was first published {count(max(days, 0), 'day')} ago."
            yield _at(where, message, Severity.REVIEW, "young-package", "Read its source, or wait.", package.name)


def _from_advisories(changes: DependencyChanges, lookups: Lookups) -> Iterator[Finding]:
    """Only advisories that the versions before the change did not have."""
    added = changes.added_packages()
    keys = {package.key for _, package in added}
    before = [package for package in changes.before if isinstance(package, Package) and package.key in keys]
    advisories = lookups.advisories([*(package for _, package in added), *before])
    told = {(package.key, id) for package in before for id in advisories.get(package, ())}
    for where, package in sorted(added, key=lambda pair: pair[1].is_indirect):
        if ids := [id for id in advisories.get(package, ()) if (package.key, id) not in told]:
            told |= {(package.key, id) for id in ids}
            is_malware = any(id.startswith("MAL-") for id in ids)
            release = f"{package.name} {package.version}"
            message = (
                f"{code(release)} is {'known malware' if is_malware else 'known to be vulnerable'}: {listing(ids)}."
            )
            severity, fix = (Severity.BLOCK, "Remove it.") if is_malware else (Severity.REVIEW, "Use a fixed version.")
            yield _at(where, message, severity, "vulnerable-package", fix, f"{release} {ids}")
