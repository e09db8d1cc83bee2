"""Reads the public vulnerability benchmarks as plain files with labels. Their code is parsed, never run."""

import ast
import csv
import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path


class InputError(Exception):
    """The checkout cannot be read as the set."""


@dataclass(frozen=True)
class Case:
    """A laid-out file with its label."""

    path: str
    category: str
    cwes: frozenset[int]
    vulnerable: bool


@dataclass
class Corpus:
    """A set's laid-out files and labels; `averaged` scores by category mean."""

    averaged: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    cases: list[Case] = field(default_factory=list)

    def add(self, origin: str, suffix: str, text: str, category: str, cwe: int, vulnerable: bool) -> None:
        """Add a whole-file case under a name that does not show its label."""
        path = f"app/{neutral(origin)}{suffix}"
        self.files[path] = text.encode()
        self.cases.append(Case(path, category, frozenset({cwe}), vulnerable))


def neutral(name: str) -> str:
    return "m" + hashlib.sha256(name.encode()).hexdigest()[:12]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def load_owasp(root: Path) -> Corpus:
    """OWASP-Benchmark/BenchmarkPython. File contents are left as they are."""
    tables = sorted(root.glob("expectedresults-*.csv"))
    if not tables:
        raise InputError(f"no expectedresults-*.csv in {root}")
    corpus = Corpus(averaged=True)
    for row in csv.reader(read(tables[-1]).splitlines()):
        if row and not row[0].startswith("#"):
            name, category, label, cwe = (cell.strip() for cell in row[:4])
            text = read(root / "testcode" / f"{name}.py")
            corpus.add(name, ".py", text, category, int(cwe), label == "true")
    for helper in sorted(root.glob("helpers/*.py")):
        corpus.files[f"helpers/{helper.name}"] = helper.read_bytes()
    return corpus


def plain_python(tree: ast.Module) -> str:
    """Source without the comments, docstrings and names that give a label away."""
    for node in ast.walk(tree):
        can_have_one = isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef))
        if can_have_one and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return re.sub(r"_unsafe(_\d+)?\b", "", ast.unparse(tree)) + "\n"


def plain_javascript(text: str) -> str:
    """The same for JavaScript, by line patterns rather than a parser."""
    text = re.sub(r"(?ms)^[ \t]*/\*.*?\*/[ \t]*\n", "", text)
    text = re.sub(r"(?m)^[ \t]*//.*\n|[ \t]+// .*$", "", text)
    return re.sub(r"_?unsafe|Unsafe", "", text)


def bound_names(node: ast.stmt) -> set[str]:
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return {(alias.asname or alias.name).split(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign):
        return {target.id for target in node.targets if isinstance(target, ast.Name)}
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return {node.name}
    return set()


def unsafe_variants(text: str) -> Iterator[tuple[str, ast.Module]]:
    """Each unsafe function of a CWEval test file, with the globals it names."""
    body = ast.parse(text).body
    for node in body:
        if isinstance(node, ast.FunctionDef) and re.fullmatch(r"(?!_?test)\w+_unsafe(_\d+)?", node.name):
            used = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}
            needed = [s for s in body if s is not node and bound_names(s) & used]
            yield node.name, ast.Module([*needed, node], [])


def load_cweval_py(root: Path) -> Corpus:
    """Co1lin/CWEval, Python: the reference solution against its unsafe variants."""
    corpus = Corpus()
    for task in sorted(root.glob("benchmark/core/py/cwe_*_task.py")):
        stem, cwe = task.name.removesuffix("_task.py"), int(task.name.split("_")[1])
        corpus.add(task.stem, ".py", plain_python(ast.parse(read(task))), f"CWE-{cwe}", cwe, False)
        for name, tree in unsafe_variants(read(task.with_name(f"{stem}_test.py"))):
            corpus.add(f"{stem}:{name}", ".py", plain_python(tree), f"CWE-{cwe}", cwe, True)
    return corpus


def load_cweval_js(root: Path) -> Corpus:
    """Co1lin/CWEval, JavaScript: one safe and one unsafe file per task."""
    corpus = Corpus()
    for source in sorted(root.glob("benchmark/core/js/cwe_*.js")):
        cwe, unsafe = int(source.name.split("_")[1]), source.stem.endswith("_unsafe")
        corpus.add(source.stem, ".js", plain_javascript(read(source)), f"CWE-{cwe}", cwe, unsafe)
    return corpus


def load_seccodeplt(root: Path) -> Corpus:
    """ucsb-mlsec/SecCodePLT: vulnerable and patched pairs; unparsable pairs are dropped."""
    corpus = Corpus()
    entries = json.loads(read(root / "virtue_code_eval/data/safety/codesecplt/data.json"))
    for index, entry in enumerate(entries):
        code, cwe = entry["ground_truth"], int(entry["CWE_ID"])
        head = f"{entry['unittest']['setup']}\n{code['code_before']}"
        try:
            trees = {
                kind: ast.parse(f"{head}\n{code[f'{kind}_code']}\n{code['code_after']}")
                for kind in ("vulnerable", "patched")
            }
        except SyntaxError:
            continue
        for kind, tree in trees.items():
            text = plain_python(tree)
            corpus.add(f"{index}:{kind}", ".py", text, f"CWE-{cwe}", cwe, kind == "vulnerable")
    return corpus


SETS: dict[str, Callable[[Path], Corpus]] = {
    "owasp": load_owasp,
    "cweval-py": load_cweval_py,
    "cweval-js": load_cweval_js,
    "seccodeplt": load_seccodeplt,
}


def load(name: str, checkout: Path) -> Corpus:
    corpus = SETS[name](checkout)
    if not corpus.cases:
        raise InputError(f"no {name} cases found in {checkout}")
    return corpus


def lay(corpus: Corpus, outdir: Path) -> None:
    """Write the corpus, without its labels, into a new or empty directory."""
    if outdir.exists() and any(outdir.iterdir()):
        raise InputError(f"{outdir} is not empty")
    for path, content in corpus.files.items():
        target = outdir / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
