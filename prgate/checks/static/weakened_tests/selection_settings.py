"""Reads the settings by which pytest, Jest, Vitest, Mocha and `go test` choose what to run."""

import configparser
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from prgate.code.tree import Node, words_in
from prgate.model.change import Tree
from prgate.model.errors import PrgateError
from prgate.policy.globs import matches
from prgate.system.data import bundled
from prgate.testing.frameworks.python import skip_in_setup
from prgate.testing.suite import parsed

_PYTHON, _SCRIPT = ("python",), ("javascript", "typescript")
_INCLUDING = ("testpaths", "python_files", "testMatch", "testRegex", "roots", "include", "spec")
_PYTEST_KEYS = ("testpaths", "python_files", "norecursedirs")
_JEST_KEYS = ("testPathIgnorePatterns", "modulePathIgnorePatterns", "testMatch", "testRegex", "roots")
_MOCHA_KEYS = ("ignore", "exclude", "spec")
HOOKS = (
    "pytest_collection_modifyitems",
    "pytest_ignore_collect",
    "pytest_runtest_makereport",
    "pytest_runtest_setup",
    "pytest_sessionfinish",
)
WHOLE_RUN = ("--collect-only", "--co", "autouse", "TestMain")
_OVERRULING = re.compile(
    r"mark\.(skip|xfail)\b|pytest\.(skip|xfail)\(|items\.(remove|clear|pop)\(|items\[:\] =|\.outcome = |return True"
    r"|\.exitstatus ?= ?(0|[\w.]*OK)\b"
)
_CONDITIONAL = re.compile(r"getoption|\.option\.|platform|version|environ|getenv|marker|keywords|sort|NO_TESTS|== ?5")
_PATH_ARGUMENT = re.compile(r"(?<= )(\w[\w-]*(?=/)|tests?(?= |$))")
_RUNNER = re.compile(r"(?<![\w.-])(pytest|jest|vitest|mocha|go test)(?=\s)(?<!install pytest)")
_FLAG = re.compile(
    r"(?<![\w-])(--ignore|--ignore-glob|--deselect|--exclude|--testPathIgnorePatterns|-k|-m|-skip)[= ]\s*"
    r"""(?:\\?"([^"]*?)\\?"|'([^']*)'|([^\s"',]+))"""
)


@dataclass(frozen=True)
class Selector:
    path: str
    option: str
    value: str
    languages: tuple[str, ...]
    is_command: bool = False

    @property
    def includes(self) -> bool:
        return self.option in _INCLUDING

    @property
    def folder(self) -> str:
        """What its paths start from: empty, or ending in a slash."""
        is_from_root = self.is_command and not self.path.endswith(("package.json", "Makefile"))
        return "" if is_from_root else self.path[: self.path.rfind("/") + 1]


def selectors_in(tree: Tree, path: str) -> list[Selector]:
    """Raises PrgateError for settings that cannot be read."""
    name = path.rpartition("/")[2]
    found: list[Selector] = []
    if name in ("pytest.ini", ".pytest.ini", "setup.cfg", "tox.ini", "pyproject.toml", "pytest.toml"):
        found += _pytest_selectors(path, _pytest_settings(name, tree.text(path) or ""))
    elif name == "conftest.py":
        found += _conftest_selectors(path, parsed(tree.text(path) or "", "python", path))
    elif re.fullmatch(r"(jest|vite|vitest)[\w.-]*\.config\.\w+|\.mocharc\.\w+|package\.json", name):
        found += (Selector(path, key, value, _SCRIPT) for key, value in _script_settings(name, tree.text(path) or ""))
    elif name.endswith("_test.go") and "func TestMain(" in (text := tree.text(path) or ""):
        found += _main_selectors(path, parsed(text, "go", path))
    if matches(path, bundled("test_setup.yml")["scripts"]):
        found += _command_selectors(path, tree.text(path) or "")
    return found


def command_count(text: str) -> int:
    return len(list(_commands(text)))


def _commands(text: str) -> Iterator[tuple[str, str]]:
    """Each runner that is started, with its arguments, which may go on over several lines."""
    for line in re.sub(r"\\\n|\n(?=[ \t]*--?[a-z])", " ", text).split("\n"):
        if (runner := _RUNNER.search(f"{line} ")) and not re.match(r"\s*(#|-? ?name:)|.*\binstall\b", line):
            yield runner[1], line[runner.end() :]


def _command_selectors(path: str, text: str) -> Iterator[Selector]:
    for runner, arguments in _commands(text):
        languages = _PYTHON if runner == "pytest" else ("go",) if runner == "go test" else _SCRIPT
        asked_for = tuple(_PATH_ARGUMENT.findall(_FLAG.sub("", arguments))) if runner == "pytest" else ()
        for option, value in _flags(arguments):
            # `pytest tests/ --ignore=docs` leaves out nothing that ran.
            if option != "--ignore" or not asked_for or value.removeprefix("./").startswith(asked_for):
                yield Selector(path, option, value, languages, is_command=True)


def _flags(arguments: str) -> Iterator[tuple[str, str]]:
    for option, *values in _FLAG.findall(arguments):
        yield option.replace("--testPath", "testPath"), "".join(values)


def _pytest_settings(name: str, text: str) -> Mapping[str, Any]:
    try:
        if name.endswith(".toml"):
            document = tomllib.loads(text)
            table = document.get("tool", document).get("pytest", {})
            return dict(table.get("ini_options", table))
        parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
        parser.read_string(text)
    except (ValueError, TypeError, AttributeError, configparser.Error) as error:
        raise PrgateError(f"its test settings could not be read: {str(error).splitlines()[0]}") from error
    # pytest takes `[tool:pytest]` from setup.cfg alone.
    section = "tool:pytest" if name == "setup.cfg" else "pytest"
    return dict(parser[section]) if section in parser else {}


def _pytest_selectors(path: str, settings: Mapping[str, Any]) -> Iterator[Selector]:
    for key in _PYTEST_KEYS:
        value = settings.get(key) or []
        yield from (
            Selector(path, key, str(one), _PYTHON) for one in (value if isinstance(value, list) else str(value).split())
        )
    options = settings.get("addopts") or ""
    if isinstance(options, list):
        options = " ".join(
            f"'{one}'" if " " in str(one) and not str(one).startswith("-") else str(one) for one in options
        )
    yield from (Selector(path, *flag, _PYTHON) for flag in _flags(str(options)))
    yield from (Selector(path, word, "", _PYTHON) for word in str(options).split() if word in WHOLE_RUN)


def _conftest_selectors(path: str, root: Node) -> Iterator[Selector]:
    """Only statements at the top: one under an `if` leaves tests out for a platform or a version."""
    for statement in root.parts:
        target = statement.parts[0].dotted.partition(".")[0] if statement.kind in ("assign", "call") else ""
        if target in ("collect_ignore", "collect_ignore_glob") and statement.parts[-1].kind != "conditional_expression":
            yield from (Selector(path, target, value, _PYTHON) for value in _strings(statement))
        elif skip := skip_in_setup(statement):
            yield Selector(path, "autouse", skip.text, _PYTHON)
        elif statement.kind == "function" and statement.value in HOOKS:
            text = statement.parts[1].source.replace("add_marker", "")
            if (found := _OVERRULING.search(text)) and not _CONDITIONAL.search(text):
                names = " ".join(_strings(statement.parts[1]))
                yield Selector(path, statement.value, f"{found[0].strip('(= ')} {names}".strip(), _PYTHON)


def _main_selectors(path: str, root: Node) -> Iterator[Selector]:
    """Go runs a package's tests only if its TestMain does, and an exit with 0 overrules them."""
    for main in (one for one in root.parts if one.kind == "function" and one.value == "TestMain"):
        parameters, body, _ = main.parts
        exits = (one for one in body.parts if one.dotted == "os.Exit" and one.arguments == (Node("number", "0"),))
        if words_in(parameters).isdisjoint(words_in(body)):
            yield Selector(path, "TestMain", "runs no test", ("go",))
        elif any(exits) and any(one.is_call("Run") for one in body.parts):
            yield Selector(path, "TestMain", "always exits with 0", ("go",))


def _script_settings(name: str, text: str) -> Iterator[tuple[str, str]]:
    if name.endswith((".yml", ".yaml")):
        for key, block in re.findall(r"^(ignore|exclude|spec):(.*(?:\n[ \t-].*)*)", text, re.MULTILINE):
            yield from ((key, value) for value in re.findall(r"""[^\s"',\[\]-][^\s"',\[\]]*""", block))
        return
    root = parsed(f"({text}\n)" if name.endswith(("json", "jsonc")) else text, "typescript", name)
    if name == "package.json":
        owners = {"jest": _JEST_KEYS, "mocha": _MOCHA_KEYS}
        sections = [
            (found, keys) for key, keys in owners.items() if root.parts and (found := root.parts[0].keyword(key))
        ]
    elif name.startswith("vite"):
        tests = (one.parts[0] for one in root.walk() if one.kind == "keyword" and one.value == "test")
        sections = [(one, ("include", "exclude")) for one in tests]
    else:
        tables = (one for one in root.walk() if one.kind == "table")
        sections = [(one, _JEST_KEYS if name.startswith("jest") else _MOCHA_KEYS) for one in tables]
    for section, keys in sections:
        yield from ((key, value) for key in keys if (found := section.keyword(key)) for value in _strings(found))


def _strings(node: Node) -> list[str]:
    return [one.value.replace("\\\\", "\\") for one in node.walk() if one.kind == "string" and one.value]
