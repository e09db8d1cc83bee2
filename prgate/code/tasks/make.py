"""Reads Makefiles and justfiles: their rules, variables and included files. No function or condition is worked out."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from prgate.code.shell import ShellOptions
from prgate.code.tasks.task import RunnerTask, TaskStep, may_fail
from prgate.model.change import Tree

_ASSIGNMENT = re.compile(r"(?:[^:=]+: +)?(?:(?:export|override|set|alias) +)*([\w.-]+) *([:?+!]*=) *(.*)")
_MAKE_RULE = re.compile(r"(?P<names>[^:=]+)::?(?P<needs>[^;]*);?(?P<recipe>.*)")
_JUST_RULE = re.compile(r"@?(?P<names>[\w-]+)(?: [^:]*)?:(?P<needs>.*)(?P<recipe>)")
_INCLUDE = re.compile(r"(?:[-s]?include|import\??) +(.+)")
_REFERENCE = re.compile(r"\$\$|\$[({]([\w.-]+)[)}]|\{\{ *([\w-]+) *\}\}")
_COMMENT = re.compile(r"(?:^|\s)#.*")
# Each of these changes how every recipe runs.
_SPECIAL_VARIABLES = ("SHELL", ".SHELLFLAGS", "MAKEFLAGS", "MAKE", "PATH", "shell")
_SPECIAL_TARGETS = (".IGNORE", ".ONESHELL")
_IGNORES_ERRORS = re.compile(r"(?<!\S)(?:-[a-z]*i[a-z]*|--ignore-errors)(?!\S)")
_MOST_EXPANSIONS = 8
_LONGEST_LINE = 20_000

Piece = tuple[str, str]


@dataclass
class _Rule:
    needs: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)


@dataclass
class _Variable:
    value: str = ""
    pieces: list[Piece] = field(default_factory=list)


def makefile_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    return list(_Makefile(tree, path, is_just=False).tasks())


def justfile_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    return list(_Makefile(tree, path, is_just=True).tasks())


class _Makefile:
    def __init__(self, tree: Tree, path: str, is_just: bool) -> None:
        self._tree, self._folder, self._is_just = tree, posixpath.dirname(path), is_just
        self._rules: dict[str, _Rule] = {}
        self._variables: dict[str, _Variable] = {}
        self._conditions: list[str] = []
        self._seen: set[str] = set()
        self._read(path)

    def tasks(self) -> Iterator[RunnerTask]:
        """The default one first."""
        default = self._value(".DEFAULT_GOAL")
        for name, rule in sorted(self._rules.items(), key=lambda item: item[0] != default):
            if not re.fullmatch(r"\.[A-Z_]+", name):
                needs = self._expanded(" ".join(rule.needs)).split()
                yield RunnerTask(name, tuple(self._steps(name, rule)), tuple(needs), self._definition(name, rule))

    def _read(self, path: str) -> None:
        self._seen.add(path)
        rules: list[_Rule] = []
        lines = iter(re.sub(r"\\\n[ \t]*", " ", self._tree.text(path) or "").split("\n"))
        for line in lines:
            if rules and line.startswith(("\t", " ") if self._is_just else "\t"):
                self._add_recipe(rules, path, line.strip())
            elif line.startswith("define "):
                body = "\n".join(iter(lambda: next(lines, "endef").strip(), "endef"))
                self._assign(path, line.removeprefix("define").strip(" :="), "=", body)
            elif statement := _COMMENT.sub("", line[:_LONGEST_LINE]).strip():
                rules = self._statement(path, statement, rules)

    def _statement(self, path: str, statement: str, rules: list[_Rule]) -> list[_Rule]:
        """Returns the rules that the next recipe lines belong to."""
        if re.match(r"ifn?(?:eq|def)\b", statement):
            self._conditions.append(statement)
        elif statement.startswith("else") and self._conditions:
            self._conditions[-1] += f" {statement}"
        elif statement == "endif":
            del self._conditions[-1:]
        elif assignment := _ASSIGNMENT.fullmatch(statement):
            self._assign(path, *assignment.groups())
            return []
        elif include := _INCLUDE.fullmatch(statement):
            self._include(include[1])
        elif header := (_JUST_RULE if self._is_just else _MAKE_RULE).fullmatch(statement):
            return self._add_rules(path, header)
        return rules

    def _assign(self, path: str, name: str, operator: str, value: str) -> None:
        variable = self._variables.setdefault(name, _Variable())
        variable.pieces.append(self._piece(path, f"{name} {operator} {value}"))
        if operator == "+=":
            variable.value += f" {value}"
        elif operator != "?=" or not variable.value:
            variable.value = value.strip("'\"") if self._is_just else value

    def _include(self, names: str) -> None:
        for name in self._expanded(names).split():
            pattern = posixpath.normpath(posixpath.join(self._folder, name.strip("'\"")))
            for path in sorted(self._tree.children(posixpath.dirname(pattern))):
                if fnmatchcase(path, pattern) and path not in self._seen:
                    self._read(path)

    def _add_rules(self, path: str, header: re.Match[str]) -> list[_Rule]:
        rules = [self._rules.setdefault(name, _Rule()) for name in self._expanded(header["names"]).split()]
        needs = re.findall(r"[\w-]+", header["needs"]) if self._is_just else header["needs"].split()
        for rule in rules:
            rule.needs += needs
            rule.pieces.append(self._piece(path, " ".join([f"{header['names'].strip()}:", *needs])))
        self._add_recipe(rules, path, header["recipe"].strip())
        return rules

    def _add_recipe(self, rules: list[_Rule], path: str, line: str) -> None:
        if not line or re.match(r"@?#(?!!)", line):
            return
        for rule in rules:
            rule.recipe.append(line)
            rule.pieces.append(self._piece(path, line.lstrip("@")))

    def _piece(self, path: str, text: str) -> Piece:
        return path, " ".join([*self._conditions, *text.split()])

    def _value(self, name: str) -> str:
        return self._variables.get(name, _Variable()).value

    def _expanded(self, text: str) -> str:
        def filled(reference: re.Match[str]) -> str:
            name = reference[1] or reference[2] or ""
            value = "make" if name == "MAKE" else self._value(name)
            # What a function or a command computes is not known.
            return value if value and not re.search(r"\$\(\w+ |`", value) else reference[0]

        for _ in range(_MOST_EXPANSIONS):
            text = _REFERENCE.sub(filled, text[:_LONGEST_LINE])
        return text

    def _steps(self, name: str, rule: _Rule) -> Iterator[TaskStep]:
        flags = " ".join(map(self._value, ("SHELL", ".SHELLFLAGS", "shell")))
        options = ShellOptions(errexit=bool(re.search(r"-[a-z]*e|errexit", flags)), pipefail="pipefail" in flags)
        is_one_script = ".ONESHELL" in self._rules or "".join(rule.recipe[:1]).startswith("#!")
        lines = ["\n".join(rule.recipe)] if is_one_script else rule.recipe
        for line in lines:
            script = self._expanded(line)
            is_ignored = re.match(r"[@+]*-", script)
            excuse = may_fail("-") if is_ignored else self._excuse_of_all(name)
            yield TaskStep(self._for_shell(script), options, excuse, as_written=self._for_shell(line))

    def _for_shell(self, line: str) -> str:
        script = re.sub(r"(?m)^[@+-]+", "", line)
        return script if self._is_just else script.replace("$$", "$")

    def _excuse_of_all(self, name: str) -> str | None:
        ignored = self._rules.get(".IGNORE")
        if ignored and (name in ignored.needs or not ignored.needs):
            return may_fail(".IGNORE")
        flag = _IGNORES_ERRORS.search(self._value("MAKEFLAGS"))
        return may_fail(f"MAKEFLAGS {flag[0]}") if flag else None

    def _definition(self, name: str, rule: _Rule) -> tuple[Piece, ...]:
        pieces = list(rule.pieces)
        for special in _SPECIAL_TARGETS:
            pieces += self._rules.get(special, _Rule()).pieces
        waiting, seen = [*_SPECIAL_VARIABLES, *_names_in(pieces)], set()
        for used in waiting:
            if used in self._variables and used not in seen:
                seen.add(used)
                pieces += self._variables[used].pieces
                waiting += _names_in(self._variables[used].pieces)
        # Make skips a target that is not phony when a file has its name.
        path = posixpath.join(self._folder, name)
        is_phony = self._is_just or name in self._rules.get(".PHONY", _Rule()).needs
        if not is_phony and not rule.needs and self._tree.entry(path):
            pieces.append((path, "a file with the target's name"))
        return tuple(pieces)


def _names_in(pieces: list[Piece]) -> list[str]:
    return [name for _, text in pieces for name in re.findall(r"(?:\$[({](?:call )?|\{\{ ?)([\w.-]+)", text)]
