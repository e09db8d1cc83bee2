"""For each language, a module that knows its test frameworks."""

import importlib

from prgate.testing.files import family_of
from prgate.testing.model import Framework

_FAMILIES = ("csharp", "go", "java", "javascript", "python", "ruby", "rust")


def framework_of(path: str) -> type[Framework] | None:
    """None for a language whose tests are not read."""
    family = family_of(path)
    if family not in _FAMILIES:
        return None
    framework: type[Framework] = importlib.import_module(f"{__name__}.{family}").FRAMEWORK
    return framework
