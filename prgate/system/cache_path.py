"""Where the cache is. Apart from the cache itself, whose imports would double the time that a hook takes."""

# ruff: noqa: PTH111, PTH118

import os


def cache_path() -> str:
    shared = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("PRGATE_CACHE_DIR") or os.path.join(shared, "prgate")
