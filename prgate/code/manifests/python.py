"""Reads pyproject.toml, requirements files, setup.py, setup.cfg, Pipfile and scripts' metadata. None is run."""

import ast
import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from prgate.code.config import items, one_or_more, read_document, table
from prgate.code.errors import UnreadableError
from prgate.code.languages.python.source import parse_python
from prgate.code.manifests.declarations import Declaration, Index, OwnName, Package, Script

if TYPE_CHECKING:
    from packaging.requirements import Requirement

_ADDRESS = re.compile(r"(?:[a-z]+\+)?(?!file:)[a-z]+://\S+|git\+git@\S+")
_NAMES_IN_ADDRESS = (r"[#&]egg=([\w.-]+)", r"/([\w.-]+?)(?:\.git)?(?:[@#][^/]*)?/?$")
_INDEX_OPTION = re.compile(r"(?:--(?:(?:extra-)?index-url|find-links|trusted-host)[\s=]+|-[if]\s*)(\S+)")
_INLINE_METADATA = re.compile(r"^# /// script[ \t]*\n((?:#(?: .*)?\n)+?)# ///[ \t]*$", re.MULTILINE)
_ARCHIVES = (".whl", ".tar.gz", ".zip")
_SETUP_KEYS = ("install_requires", "setup_requires", "tests_require", "extras_require")
_DEVELOPMENT_KEYS = ("setup_requires", "tests_require")
_DEVELOPMENT_GROUP = re.compile(r"(?<![a-z])(?:dev|develop|development|tests?|testing|docs?|lint|typing|ci)(?![a-z])")
_INDEX_KEYS = ("index-url", "extra-index-url", "find-links")


def requirement(text: str) -> Iterator[Package]:
    """A line as pip takes it: PEP 508, or an address. Nothing for a path or for prose."""
    text = re.sub(r"^(?:-e|--editable)[\s=]*|\s+--.*", "", " ".join(text.split()))
    if address := _ADDRESS.match(text):
        names = (match[1] for pattern in _NAMES_IN_ADDRESS if (match := re.search(pattern, address[0])))
        yield Package("pypi", next(names, address[0]), source=address[0])
    elif (parsed := _parsed(text)) and not parsed.name.endswith(_ARCHIVES):
        pins = [pin.version for pin in parsed.specifier if pin.operator in ("==", "===") and "*" not in pin.version]
        source = parsed.url if parsed.url and _ADDRESS.match(parsed.url) else None
        yield Package("pypi", parsed.name, next(iter(pins), None), source, is_local=bool(parsed.url and not source))


def is_for_development(name: str) -> bool:
    """By the name of a group of requirements, or of their file."""
    return bool(_DEVELOPMENT_GROUP.search(name.lower()))


def _parsed(text: str) -> "Requirement | None":
    from packaging.requirements import InvalidRequirement, Requirement

    # Older pips install a name whose versions are misspelt.
    for candidate in (text, re.split(r"[<>=!~;]", text)[0]):
        with contextlib.suppress(InvalidRequirement):
            return Requirement(candidate)
    return None


def _requirements(values: Iterable[Any], *, is_development: bool = False) -> Iterator[Package]:
    for value in values:
        if isinstance(value, str):
            yield from (replace(package, is_development=is_development) for package in requirement(value))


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
    document = read_document(".toml", text)
    project, tool, build = (table(document, key) for key in ("project", "tool", "build-system"))
    uv, poetry = table(tool, "uv"), table(tool, "poetry")
    yield from (OwnName("pypi", owner["name"]) for owner in (project, poetry) if isinstance(owner.get("name"), str))
    yield from _requirements(items(project.get("dependencies")))
    yield from _requirements(items(build.get("requires")), is_development=True)
    for extra, listed in table(project, "optional-dependencies").items():
        yield from _requirements(items(listed), is_development=is_for_development(extra))
    environments = map(table, table(tool, "hatch", "envs").values())
    development = [
        *table(document, "dependency-groups").values(),
        *table(tool, "pdm", "dev-dependencies").values(),
        *(uv.get(key) for key in ("dev-dependencies", "override-dependencies")),
        *(environment.get(key) for environment in environments for key in ("dependencies", "extra-dependencies")),
    ]
    yield from _requirements((value for listed in development for value in items(listed)), is_development=True)
    yield from _by_name(table(poetry, "dependencies"))
    groups = (table(group, "dependencies") for group in table(poetry, "group").values())
    for group in (table(poetry, "dev-dependencies"), *groups):
        yield from _by_name(group, is_development=True)
    yield from _sources(tool)
    if places := build.get("backend-path"):
        yield Script("build backend", f"{build.get('build-backend')} in {', '.join(map(str, items(places)))}")
    if "custom" in (hooks := table(tool, "hatch", "build", "hooks")):
        yield Script("build hook", str(table(hooks, "custom").get("path", "hatch_build.py")))


def inline_metadata(text: str) -> Iterator[Declaration]:
    """PEP 723: a script's own requirements, which `uv run` and `pipx run` install."""
    if block := _INLINE_METADATA.search(text):
        document = read_document(".toml", re.sub(r"(?m)^# ?", "", block[1]))
        yield from _requirements(items(document.get("dependencies")), is_development=True)
        yield from _sources(table(document, "tool"))


def uv_settings(text: str) -> Iterator[Declaration]:
    return _sources({"uv": read_document(".toml", text)})


def pip_settings(text: str) -> Iterator[Declaration]:
    for section in table(read_document(".ini", text)).values():
        yield from (Index(address) for key in _INDEX_KEYS for address in str(table(section).get(key, "")).split())


def _sources(tool: dict[str, Any]) -> Iterator[Declaration]:
    uv = table(tool, "uv")
    yield from _by_name(table(uv, "sources"))
    yield from _indexes((uv.get("index"), table(tool, "poetry").get("source"), table(tool, "pdm").get("source")))
    for settings in (uv, table(uv, "pip")):
        addresses = (address for key in _INDEX_KEYS for address in one_or_more(settings.get(key)))
        yield from (Index(address) for address in addresses if isinstance(address, str))


def _by_name(group: dict[str, Any], *, is_development: bool = False) -> Iterator[Package]:
    """As Poetry, Pipenv and uv's sources write them."""
    for name, value in group.items():
        if name == "python":
            continue
        for choice in one_or_more(value):
            details = choice if isinstance(choice, dict) else {"version": choice}
            pinned = re.fullmatch(r"(?:==)?(\d[\w.]*)", str(details.get("version")))
            address = details.get("git") or details.get("url") or details.get("file")
            revision = next((f"@{details[key]}" for key in ("rev", "ref", "tag", "branch") if key in details), "")
            source = f"{address}{revision}" if address else None
            is_local = "path" in details or "workspace" in details
            yield Package("pypi", name, pinned[1] if pinned else None, source, is_local, is_development=is_development)


def _indexes(lists: Iterable[Any]) -> Iterator[Index]:
    return (Index(str(index["url"])) for listed in lists for index in items(listed) if "url" in table(index))


def pipfile(text: str) -> Iterator[Declaration]:
    document = read_document(".toml", text)
    for key in document:
        if key not in ("source", "requires", "scripts", "pipenv"):
            yield from _by_name(table(document, key), is_development=key != "packages")
    yield from _indexes([document.get("source")])


def setup_cfg(text: str) -> Iterator[Declaration]:
    document = read_document(".ini", text)
    options = table(document, "options")
    if name := table(document, "metadata").get("name"):
        yield OwnName("pypi", name)
    lists = {key: options.get(key, "") for key in _SETUP_KEYS} | table(document, "options.extras_require")
    for key, listed in lists.items():
        yield from _requirements(listed.split("\n"), is_development=key in _DEVELOPMENT_KEYS or is_for_development(key))
    yield from map(Index, options.get("dependency_links", "").split())


def setup_py(text: str) -> Iterator[Declaration]:
    source = parse_python(text.encode())
    if source.module is None:
        raise UnreadableError(f"not parsed: {source.problem}")
    nodes = list(ast.walk(source.module))
    assignments = (node for node in nodes if isinstance(node, ast.Assign))
    named = {node.targets[0].id: node.value for node in assignments if isinstance(node.targets[0], ast.Name)}
    calls = (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("setup"))
    for keyword in (keyword for call in calls for keyword in call.keywords):
        strings = list(_strings(keyword.value, named))
        if keyword.arg in _SETUP_KEYS:
            yield from _requirements(strings, is_development=keyword.arg in _DEVELOPMENT_KEYS)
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
