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
from prgate.code.manifests.declarations import Index, Package, Script
from prgate.code.manifests.look_alikes import is_standard_module, is_well_known, likeness
from prgate.code.manifests.readers import is_unsupported
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.finding import Finding, Result, Severity, Status
from prgate.model.wording import code, count, listing
from prgate.policy.globs import matches

_FIXTURES = ("{fixture,fixtures,__fixtures__,testdata}/",)
_DEFAULT_DAYS = 14
_MOST_NAMED = 40


def judge_dependencies(context: CheckContext) -> Result:
    settings = context.policy.settings.get("lookups") or {}
    changes = DependencyChanges(context.change, with_locked_versions="osv" in settings)
    findings = [*_new_packages(changes), *_sources(changes), *_scripts(changes), *_undeclared(context)]
    findings += (
        Finding(
            f"Its dependencies are not checked, because it was {one.reason}.", Severity.REVIEW, "unreadable", one.path
        )
        for one in changes.unexamined
        if not is_unsupported(one.path)
    )
    result = Result(unexamined=tuple(changes.unexamined))
    try:
        notes: list[str] = []
        findings += _from_registries(changes, settings, notes)
        findings += _from_advisories(changes, Lookups(settings))
        result = replace(result, notes=tuple(notes))
    except PrgateError as error:
        result = replace(result, status=Status.ERROR, reason=str(error))
    return replace(result, findings=tuple(map(_weighed, findings)))


def _weighed(finding: Finding) -> Finding:
    """A manifest among test data is seldom installed."""
    return replace(finding, severity=Severity.WARN) if matches(finding.path or "", _FIXTURES) else finding


def _at(where: Addition, message: str, severity: Severity, rule: str, fix: str, identity: str) -> Finding:
    number, text = (line.number, line.text) if (line := where.line) else (None, None)
    return Finding(message, severity, rule, where.file.path, number, text, fix, identity)


def _new_packages(changes: DependencyChanges) -> Iterator[Finding]:
    plain: dict[str, list[tuple[Addition, Package]]] = {}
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
            plain.setdefault(where.file.path, []).append((where, package))
    for found in plain.values():
        yield _plain_packages(found)


def _plain_packages(found: list[tuple[Addition, Package]]) -> Finding:
    """One finding a manifest, with the names that need the closest look first."""
    found = sorted(found, key=lambda pair: is_well_known(pair[1]))
    names = [code(package.name) + (" (well known)" if is_well_known(package) else "") for _, package in found]
    message = f"The change adds {count(len(names), 'dependency', 'dependencies')}: {listing(names, most=_MOST_NAMED)}."
    fix = "Check that each is needed, and is the project that its name suggests."
    identity = " ".join(sorted(package.key[1] for _, package in found))
    return _at(found[0][0], message, Severity.REVIEW, "new-package", fix, identity)


def _sources(changes: DependencyChanges) -> Iterator[Finding]:
    for one in changes.added:
        match one.declared:
            case Package(name=name, source=str(source)):
                is_pinned = re.search(r"[0-9a-f]{40}|-[0-9a-f]{12}$", source)
                moving = "" if is_pinned else ", and not pinned to a commit or a hash"
                message = f"{code(name)} is fetched from {code(source)} instead of the registry{moving}."
                fix = "Use a release from the registry, or pin a full commit of a repository that you trust."
                yield _at(one, message, Severity.REVIEW, "source", fix, f"{name} {source}")
            case Index(address):
                message = f"Packages can now be fetched from {code(address)}."
                yield _at(one, message, Severity.REVIEW, "source", "Check who can publish there.", address)
    for file, line, host in changes.locked_hosts():
        message = f"The lock file now fetches from {code(host)}, which no manifest in the change asks for."
        fix = "Make the lock file again with the project's own registry."
        yield Finding(message, Severity.REVIEW, "source", file.path, line.number, line.text, fix, host)


def _scripts(changes: DependencyChanges) -> Iterator[Finding]:
    fix = "Read what it runs, or make it a step that people start themselves."
    locked: dict[str, list[str]] = {}
    for one in changes.added:
        if isinstance(script := one.declared, Script) and is_lock_file(one.file.path):
            locked.setdefault(one.file.path, []).append(script.command)
        elif isinstance(script, Script):
            message = f"Installing this project now runs code through {script.name}: {code(script.command)}."
            yield _at(one, message, Severity.REVIEW, "install-script", fix, f"{script.name} {script.command}")
    for path, names in locked.items():
        message = f"The lock file gains install scripts, in {listing(map(code, names), most=_MOST_NAMED)}."
        yield Finding(message, Severity.REVIEW, "install-script", path, fix=fix, identity=" ".join(names))


def _undeclared(context: CheckContext) -> Iterator[Finding]:
    for one in undeclared_imports(context):
        message = f"{code(one.name)} is imported, but no manifest or lock file declares it."
        fix = "Add it to the manifest, or use a package that the project already has."
        yield Finding(message, Severity.WARN, "undeclared-import", one.path, one.line.number, one.line.text, fix)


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
    added = [(one, one.declared) for one in changes.added if isinstance(one.declared, Package)]
    keys = {package.key for _, package in added}
    before = [one for one in changes.before if isinstance(one, Package) and one.key in keys]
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
