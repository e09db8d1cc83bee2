"""Reads pyproject.toml, requirements files, setup.py, setup.cfg and Pipfile. None is run."""

import ast
import configparser
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from prgate.code.languages.python.source import parse_python
from prgate.code.manifests.declarations import Declaration, Index, OwnName, Package, Script, items, table

_REQUIREMENT = re.compile(
    r"([A-Za-z0-9][\w.-]*+)\s*(?:\[[^\]]*\])?\s*(?:@\s*(\S+).*|\(?\s*([<>=!~][^;]*?)?(?:\s*;.*|\s+--.*)?)"
)
_ADDRESS = re.compile(r"(?:[a-z]+\+)?(?!file:)[a-z]+://\S+|git\+git@\S+")
_INDEX_OPTION = re.compile(r"(?:--(?:(?:extra-)?index-url|find-links|trusted-host)[\s=]+|-[if]\s*)(\S+)")
_SETUP_KEYS = ("install_requires", "setup_requires", "tests_require", "extras_require")
_INDEX_KEYS = ("index-url", "extra-index-url", "find-links")


def requirement(text: str) -> Iterator[Package]:
    text = re.sub(r"^(?:-e|--editable)[\s=]*", "", text.strip())
    if address := _ADDRESS.match(text):
        named = re.search(r"[#&]egg=([\w.-]+)", address[0]) or re.search(
            r"/([\w.-]+?)(?:\.git)?(?:[@#][^/]*)?/?$", address[0]
        )
        yield Package("pypi", named[1] if named else address[0], source=address[0])
    elif (match := _REQUIREMENT.fullmatch(" ".join(text.split()))) and not match[1].endswith(
        (".whl", ".tar.gz", ".zip")
    ):
        name, place, versions = match.groups()
        pinned = re.fullmatch(r"===?\s*([\w.!+-]+)\)?", (versions or "").strip())
        source = place if place and _ADDRESS.match(place) else None
        yield Package("pypi", name, pinned[1] if pinned else None, source, is_local=bool(place and not source))


def _requirements(values: Iterable[Any]) -> Iterator[Package]:
    return (package for value in values if isinstance(value, str) for package in requirement(value))


def requirements_file(text: str) -> Iterator[Declaration]:
    # pip-compile lists what the real requirements bring along, and says which those are.
    for entry in re.split(r"\n(?![ \t]+#)", text.replace("\\\n", " ")):
        line = re.sub(r"(?:^|\s)#.*", "", entry.partition("\n")[0]).strip()
        if line.startswith("-") and not line.startswith(("-e", "--editable")):
            yield from (Index(address) for address in _INDEX_OPTION.findall(line) if not address.startswith("."))
        else:
            is_indirect = "# via" in entry and not re.search(r"-r |pyproject\.toml|setup\.", entry)
            yield from (replace(package, is_indirect=is_indirect) for package in requirement(line))


def pyproject(text: str) -> Iterator[Declaration]:
    document = tomllib.loads(text)
    project, tool, build = (table(document, key) for key in ("project", "tool", "build-system"))
    uv, poetry = table(tool, "uv"), table(tool, "poetry")
    yield from (OwnName("pypi", one["name"]) for one in (project, poetry) if isinstance(one.get("name"), str))
    environments = [table(one) for one in table(tool, "hatch", "envs").values()]
    lists = [
        project.get("dependencies"),
        build.get("requires"),
        *table(project, "optional-dependencies").values(),
        *table(document, "dependency-groups").values(),
        *table(tool, "pdm", "dev-dependencies").values(),
        *(uv.get(key) for key in ("dev-dependencies", "override-dependencies")),
        *(one.get(key) for one in environments for key in ("dependencies", "extra-dependencies")),
    ]
    yield from _requirements(value for listed in lists for value in items(listed))
    groups = (table(group, "dependencies") for group in table(poetry, "group").values())
    for group in (table(poetry, "dependencies"), table(poetry, "dev-dependencies"), *groups, table(uv, "sources")):
        yield from _by_name(group)
    yield from _indexes((uv.get("index"), poetry.get("source"), table(tool, "pdm").get("source")))
    addresses = (settings.get(key) for settings in (uv, table(uv, "pip")) for key in _INDEX_KEYS)
    yield from (Index(one) for value in addresses for one in items(value) or [value] if isinstance(one, str))
    if build.get("backend-path"):
        yield Script(
            "build backend", f"{build.get('build-backend')} in {', '.join(map(str, items(build['backend-path'])))}"
        )
    if "custom" in (hooks := table(tool, "hatch", "build", "hooks")):
        yield Script("build hook", str(table(hooks, "custom").get("path", "hatch_build.py")))


def _by_name(group: dict[str, Any]) -> Iterator[Package]:
    """As Poetry, Pipenv and uv's sources write them."""
    for name, value in group.items():
        for one in items(value) or [value] if name != "python" else ():
            details = one if isinstance(one, dict) else {"version": one}
            pinned = re.fullmatch(r"(?:==)?(\d[\w.]*)", str(details.get("version")))
            address = details.get("git") or details.get("url") or details.get("file")
            revision = next((f"@{details[key]}" for key in ("rev", "ref", "tag", "branch") if key in details), "")
            source = f"{address}{revision}" if address else None
            is_local = "path" in details or "workspace" in details
            yield Package("pypi", name, pinned[1] if pinned else None, source, is_local)


def _indexes(lists: Iterable[Any]) -> Iterator[Index]:
    return (Index(str(one["url"])) for listed in lists for one in items(listed) if "url" in table(one))


def pipfile(text: str) -> Iterator[Declaration]:
    document = tomllib.loads(text)
    for key in document.keys() - {"source", "requires", "scripts", "pipenv"}:
        yield from _by_name(table(document, key))
    yield from _indexes([document.get("source")])


def setup_cfg(text: str) -> Iterator[Declaration]:
    parser = configparser.RawConfigParser(strict=False, inline_comment_prefixes=("#",))
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError(error.message) from error
    if name := parser.get("metadata", "name", fallback=None):
        yield OwnName("pypi", name)
    lists = [parser.get("options", key, fallback="") for key in _SETUP_KEYS]
    lists += dict(parser["options.extras_require"]).values() if "options.extras_require" in parser else ()
    yield from _requirements(line for listed in lists for line in listed.split("\n"))
    yield from map(Index, parser.get("options", "dependency_links", fallback="").split())


def setup_py(text: str) -> Iterator[Declaration]:
    source = parse_python(text.encode())
    if source.module is None:
        raise ValueError(source.problem)
    nodes = list(ast.walk(source.module))
    assignments = (node for node in nodes if isinstance(node, ast.Assign))
    named = {node.targets[0].id: node.value for node in assignments if isinstance(node.targets[0], ast.Name)}
    calls = (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("setup"))
    for keyword in (keyword for call in calls for keyword in call.keywords):
        strings = list(_strings(keyword.value, named))
        if keyword.arg in _SETUP_KEYS:
            yield from _requirements(strings)
        elif keyword.arg == "name":
            yield from (OwnName("pypi", name) for name in strings)
        elif keyword.arg == "dependency_links":
            yield from map(Index, strings)
        elif keyword.arg == "cmdclass":
            yield Script("cmdclass", ast.unparse(keyword.value))


def _strings(node: ast.expr, named: dict[str, ast.expr]) -> Iterator[str]:
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.Name(name) if name in named:
            yield from _strings(named[name], {key: value for key, value in named.items() if key != name})
        case ast.List(parts) | ast.Tuple(parts) | ast.Dict(_, parts):
            yield from (text for part in parts for text in _strings(part, named))
        case ast.BinOp(left, ast.Add(), right):
            yield from (*_strings(left, named), *_strings(right, named))
        case ast.Starred(value):
            yield from _strings(value, named)


def python_lock(text: str) -> Iterator[Declaration]:
    """uv.lock, poetry.lock, pdm.lock and pylock.toml. They run to megabytes, which a TOML parser takes seconds over."""
    for entry in re.split(r"(?m)^\[\[packages?\]\]$", text)[1:]:
        name, version = (re.search(rf'(?m)^{key} = "([^"]+)"', entry) for key in ("name", "version"))
        is_local = re.search(r'(?m)^source = \{ (?:editable|virtual|directory|path)|^type = "directory"', entry)
        if name and version and not is_local:
            yield Package("pypi", name[1], version[1], is_indirect=True)
