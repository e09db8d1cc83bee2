"""Reads lock files: the versions that they pin, and any entry that fetches another package than it names."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from prgate.code.config import read_document, table
from prgate.code.manifests.declarations import Declaration, Package, Script, Substitute, normalised

# Every npm registry keeps a release at NAME/-/NAME-VERSION.tgz, whatever comes before.
_TARBALL = re.compile(r"(?:/(?P<scope>@[^/]+))?/(?P<name>[^/]+)/-/(?:@[^/]+/)?(?P=name)-(?P<version>[^/]+)\.tgz")
_NPM_NAME = r"(?:@[\w.-]+/)?[\w.-]+"
_PYTHON_FILE = re.compile(r"""[/"]([\w.-]+?)-\d[^/"]*\.(?:whl|tar\.gz|zip)["#]""")


def package_lock(text: str) -> Iterator[Declaration]:
    document = table(read_document(".json", text))
    entries = {place: table(entry) for place, entry in table(document, "packages").items() if "node_modules/" in place}
    # What the root asks for is for package.json to say.
    aliases = {wanted for entry in entries.values() for wanted in _wanted(entry) if wanted.startswith("npm:")}
    for place, entry in entries.items():
        if "version" not in entry:
            continue
        installed_as = place.rpartition("node_modules/")[2]
        name, version = str(entry.get("name") or installed_as), str(entry["version"])
        yield Package("npm", name, version, is_indirect=True)
        if entry.get("hasInstallScript") and name != "fsevents":
            yield Script("dependency", name)
        if name != installed_as and not any(f"{alias}@".startswith(f"npm:{name}@") for alias in aliases):
            yield Substitute("npm", installed_as, name)
        yield from _other_tarball(name, version, str(entry.get("resolved")))
    if not entries:
        yield from _first_format(table(document, "dependencies"))


def _wanted(entry: dict[str, Any]) -> list[str]:
    return [
        str(wanted) for group in ("dependencies", "optionalDependencies") for wanted in table(entry, group).values()
    ]


def _first_format(dependencies: dict[str, Any]) -> Iterator[Substitute]:
    for name, entry in dependencies.items():
        version = str(table(entry).get("version"))
        if not version.startswith("npm:"):
            yield from _other_tarball(name, version, str(table(entry).get("resolved")))
        yield from _first_format(table(entry, "dependencies"))


def yarn_lock(text: str) -> Iterator[Declaration]:
    for entry in re.split(r"\n(?=[^\s#])", text):
        # In `alias@npm:name@^1`, the second name is the package.
        wanted = re.match(rf'"?(?:{_NPM_NAME}@npm:(?={_NPM_NAME}@))?({_NPM_NAME})@', entry)
        version = re.search(r'(?m)^  version:? "?([^"\s]+)', entry)
        if not wanted or not version:
            continue
        if resolved := re.search(r'(?m)^  resolved "?([^"\s]+)', entry):
            yield from _other_tarball(wanted[1], version[1], resolved[1])
        resolution = re.search(rf'(?m)^  resolution: "({_NPM_NAME})@npm:', entry)
        if resolution and resolution[1] != wanted[1]:
            yield Substitute("npm", wanted[1], resolution[1])


def pnpm_lock(text: str) -> Iterator[Declaration]:
    """By lines: these run to megabytes, which a YAML parser takes seconds over."""
    for name, version, address in re.findall(
        rf"(?m)^  '?/?({_NPM_NAME})@(\d[^(':]*).*:\n    resolution: .*tarball: ([^\s,}}]+)", text
    ):
        yield from _other_tarball(name, version, address)
    for name, wanted, fetched in re.findall(
        rf"(?m)^ +'?({_NPM_NAME})'?:\n +specifier: (.*)\n +version: '?/?({_NPM_NAME})@\d", text
    ):
        if fetched != name and "npm:" not in wanted:
            yield Substitute("npm", name, fetched)


def bun_lock(text: str) -> Iterator[Declaration]:
    for place, fetched in re.findall(rf'(?m)^ +"([^"]+)": \["({_NPM_NAME})@\d', text):
        if not f"/{place}".endswith(f"/{fetched}") and f'"npm:{fetched}@' not in text:
            yield Substitute("npm", place, fetched)


def _other_tarball(name: str, version: str, address: str) -> Iterator[Substitute]:
    if not (tarball := _TARBALL.search(unquote(address))):
        return
    fetched = "/".join(filter(None, (tarball["scope"], tarball["name"])))
    if fetched.lower() != name.lower():
        yield Substitute("npm", name, fetched)
    elif tarball["version"].partition("+")[0] != version.partition("+")[0]:
        yield Substitute("npm", f"{name}@{version}", f"{fetched}@{tarball['version']}")


def python_lock(text: str) -> Iterator[Declaration]:
    """uv.lock, poetry.lock, pdm.lock and pylock.toml. They run to megabytes, which a TOML parser takes seconds over."""
    for entry in re.split(r"(?m)^\[\[packages?\]\]$", text.partition("\n[metadata.files]")[0])[1:]:
        name, version = (re.search(rf'(?m)^{key} = "([^"]+)"', entry) for key in ("name", "version"))
        is_local = re.search(r'(?m)^source = \{ (?:editable|virtual|directory|path)|^type = "directory"', entry)
        if not name or not version or is_local:
            continue
        yield Package("pypi", name[1], version[1], is_indirect=True)
        # The rest of an entry may name the files of the packages that it needs.
        for line in re.findall(r"(?m)^(?:sdist = | +\{ ?(?:url|file) = |url = ).*", entry):
            file = _PYTHON_FILE.search(line)
            if file and not re.match(rf"{re.escape(normalised('pypi', name[1]))}-\d", normalised("pypi", file[0][1:])):
                yield Substitute("pypi", name[1], normalised("pypi", file[1]))
