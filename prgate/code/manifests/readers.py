"""Which files declare dependencies, and what each declares."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from prgate.code.errors import UnreadableError
from prgate.code.manifests import locks, npm, python
from prgate.code.manifests.commands import fetched_by
from prgate.code.manifests.declarations import Declaration, OwnName, Package
from prgate.code.parsing import language_in
from prgate.code.tasks.readers import readable_tasks
from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.policy.globs import matches

Reader = Callable[[str], Iterator[Declaration]]


def go_mod(text: str) -> Iterator[Declaration]:
    block = None
    for line in text.split("\n"):
        words = line.partition("//")[0].replace("(", " ( ").replace('"', "").split()
        if words[-1:] in (["("], [")"]):
            block = words[0] if words[-1] == "(" else None
            continue
        match [block, *words] if block else words:
            case ["module", name]:
                yield OwnName("go", name)
            case ["require", name, version]:
                yield Package("go", name, version, is_indirect=bool(re.search(r"//\s*indirect", line)))
            case ["replace", name, *_, "=>", _]:
                yield Package("go", name, is_local=True)
            case ["replace", name, *_, "=>", other, version] if other != name:
                yield Package("go", name, source=f"{other}@{version}")


_READERS: dict[str, Reader] = {
    "pyproject.toml": python.pyproject,
    "{*{requirements,constraints}*.{txt,in},**/requirements/*.{txt,in}}": python.requirements_file,
    "setup.py": python.setup_py,
    "setup.cfg": python.setup_cfg,
    "pipfile": python.pipfile,
    "{uv.lock,poetry.lock,pdm.lock,pylock.toml}": locks.python_lock,
    "uv.toml": python.uv_settings,
    "pip.{conf,ini}": python.pip_settings,
    "package.json": npm.package_json,
    "{package-lock.json,npm-shrinkwrap.json}": locks.package_lock,
    "yarn.lock": locks.yarn_lock,
    "pnpm-lock.yaml": locks.pnpm_lock,
    "bun.lock": locks.bun_lock,
    "{.npmrc,.yarnrc,.yarnrc.yml}": npm.registry_settings,
    "go.mod": go_mod,
}
_ENDINGS = (
    ".toml",
    ".txt",
    ".in",
    "setup.py",
    ".cfg",
    "pipfile",
    ".lock",
    ".json",
    "rc",
    ".yml",
    ".yaml",
    ".mod",
    ".conf",
    ".ini",
)
# For git's search, which narrows the files before any is read.
PATHSPECS = ("*.toml", "*require*.txt", "*.in", "*setup.py", "*setup.cfg", "*Pipfile", "*package.json", "*go.mod")
_OTHER_ECOSYSTEMS = re.compile(
    r"(?:^|/)(?:cargo\.toml|gemfile|pom\.xml|build\.gradle(?:\.kts)?|(?:composer|deno)\.json|packages\.config|mix\.exs"
    r"|package\.swift|(?:pubspec|environment|pnpm-workspace)\.ya?ml)$|\.(?:gemspec|csproj)$"
)


@lru_cache(maxsize=4096)
def reader_of(path: str) -> Reader | None:
    lowered = path.lower()
    if not lowered.endswith(_ENDINGS) or "node_modules/" in lowered:
        return None
    return next((reader for glob, reader in _READERS.items() if matches(lowered, [glob])), None)


def is_unsupported(path: str) -> bool:
    return bool(_OTHER_ECOSYSTEMS.search(path.lower()))


def declarations(tree: Tree, path: str) -> list[Declaration]:
    """Those of a manifest, a lock file or a script's metadata. Raises UnreadableError."""
    reader = reader_of(path)
    if not reader and (language := language_in(tree, path)) and language.name == "python":
        reader = python.inline_metadata
    if not reader:
        return []
    try:
        text = tree.text(path) or ""
    except LimitError as error:
        if reader is python.inline_metadata:
            return []
        raise UnreadableError("too large") from error
    declared = list(dict.fromkeys(reader(text))) if text.strip() else []
    if reader is python.requirements_file and python.is_for_development(path):
        return [replace(item, is_development=True) if isinstance(item, Package) else item for item in declared]
    return declared


def fetched_by_commands(tree: Tree, path: str) -> list[Declaration]:
    """What the shell commands in a file install or run."""
    return list(dict.fromkeys(fetched_by(readable_tasks(tree, path))))


def readable_declarations(tree: Tree, path: str) -> list[Declaration]:
    try:
        return declarations(tree, path)
    except UnreadableError:
        return []
