"""Programs and packages that only some tests need. CI installs them all, so there a missing one is a failure."""

import os
import shutil
from pathlib import Path

import pytest

NODE_MODULES = Path(__file__).resolve().parents[2] / ".tools/node_modules"


def require(is_present, what):
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}; .ci/run installs it")


def program(name):
    require(shutil.which(name), name)
    return shutil.which(name)


def npm_package(name):
    require((NODE_MODULES / name).exists(), f"the npm package {name}")
    return NODE_MODULES / name
