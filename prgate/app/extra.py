"""The App's packages are optional, and every other command works without them."""

import importlib.util

from prgate.model.errors import PrgateError

_PACKAGES = ("cryptography", "dbos", "fastapi", "prometheus_client", "sqlalchemy", "uvicorn")


def require_extra() -> None:
    if missing := [name for name in _PACKAGES if not importlib.util.find_spec(name)]:
        raise PrgateError(
            f"the App needs {', '.join(missing)}: install prgate with its `app` extra, "
            "as in `pip install '.[app]'` in its source folder"
        )
