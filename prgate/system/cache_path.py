"""Where the cache is. Apart from the cache itself, whose imports would slow every hook."""

import os

import platformdirs


def cache_path() -> str:
    return os.environ.get("PRGATE_CACHE_DIR") or platformdirs.user_cache_dir("prgate", appauthor=False)
