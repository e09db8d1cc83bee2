import importlib.util
import shutil
import venv
from pathlib import Path

import pytest

PYTEST_AND_ITS_NEEDS = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")


@pytest.fixture(scope="session")
def bare_packages(tmp_path_factory):
    """A folder with pytest and nothing else, which is all that prgate may assume."""
    folder = tmp_path_factory.mktemp("bare") / "site-packages"
    folder.mkdir()
    for spec in map(importlib.util.find_spec, PYTEST_AND_ITS_NEEDS):
        origin = Path(spec.origin)
        if spec.submodule_search_locations:
            shutil.copytree(origin.parent, folder / spec.name)
        else:
            shutil.copy(origin, folder)
    shutil.copytree(found := next(origin.parents[1].glob("pluggy-*.dist-info")), folder / found.name)
    return folder


@pytest.fixture(scope="session")
def make_environment(bare_packages):
    def make(folder, files=None):
        """Returns its interpreter. `files` are put among its packages."""
        venv.create(folder, symlinks=True)
        packages = next(folder.glob("lib/*/site-packages"))
        for name, text in {"pytest.pth": str(bare_packages), **(files or {})}.items():
            (packages / name).parent.mkdir(exist_ok=True)
            (packages / name).write_text(text)
        return folder / "bin/python"

    return make


@pytest.fixture(scope="session")
def python(make_environment, tmp_path_factory):
    return make_environment(tmp_path_factory.mktemp("environment"))


@pytest.fixture
def gate(repo, python):
    def run(only, base, head, interpreter=python, **options):
        repo.base(base)
        repo.commit(head)
        return repo.check("--run-tests", "--python", interpreter, only=only, **options)

    return run


@pytest.fixture
def without_sandbox(tmp_path, monkeypatch):
    """As on a host that forbids user namespaces."""

    def switch_off():
        program = tmp_path / "refusing/bwrap"
        program.parent.mkdir()
        program.write_text("#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2\nexit 1\n")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(program.parent), prepend=":")

    return switch_off
