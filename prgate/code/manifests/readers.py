"""Which files declare dependencies, and what each declares."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from prgate.code.manifests import npm as npm_manifests
from prgate.code.manifests import python as python_manifests
from prgate.code.manifests.declarations import Declaration, OwnName, Package
from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.policy.globs import matches

Reader = Callable[[str], Iterator[Declaration]]


class UnreadableError(Exception):
    pass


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
    "pyproject.toml": python_manifests.pyproject,
    "{*{requirements,constraints}*.{txt,in},**/requirements/*.{txt,in}}": python_manifests.requirements_file,
    "setup.py": python_manifests.setup_py,
    "setup.cfg": python_manifests.setup_cfg,
    "pipfile": python_manifests.pipfile,
    "{uv.lock,poetry.lock,pdm.lock,pylock.toml}": python_manifests.python_lock,
    "package.json": npm_manifests.package_json,
    "{package-lock.json,npm-shrinkwrap.json}": npm_manifests.package_lock,
    "{.npmrc,.yarnrc,.yarnrc.yml}": npm_manifests.registry_settings,
    "go.mod": go_mod,
}
_ENDINGS = (".toml", ".txt", ".in", "setup.py", ".cfg", "pipfile", ".lock", ".json", "rc", "rc.yml", ".mod")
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
    """Raises UnreadableError, with the reason."""
    reader = reader_of(path)
    try:
        text = tree.text(path) if reader else None
        return list(dict.fromkeys(reader(text))) if reader and text and text.strip() else []
    except (ValueError, RecursionError, LimitError) as error:
        raise UnreadableError(str(error).partition("\n")[0][:120]) from error


def readable_declarations(tree: Tree, path: str) -> list[Declaration]:
    try:
        return declarations(tree, path)
    except UnreadableError:
        return []
