"""One JSON object a line on standard error, with every secret taken out."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime

# Tokens have no fixed length. The rest: a JSON Web Token, a private key, a header, and a password in an address.
_SECRET = re.compile(
    r"\b(?:gh[opsur]|github_pat)_[\w.-]+|\beyJ[\w-]+\.[\w.-]+|-----BEGIN [A-Z ]+-----.*?(?:-----END [A-Z ]+-----|\Z)"
    r"|(?<=Authorization: )\w+ \S+|(?<=://)[^/@\s:]*:[^/@\s]+(?=@)",
    re.DOTALL,
)
_HIDDEN = "[hidden]"

_logger = logging.getLogger("prgate")


def log(message: str, *, level: int = logging.INFO, crash: bool = False, **fields: object) -> None:
    _logger.log(logging.ERROR if crash else level, message, exc_info=crash, extra={"fields": fields})


class JsonLines(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None] = ()) -> None:
        super().__init__()
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        fields = {"message": record.getMessage(), **getattr(record, "fields", {})}
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        shown = {name: self._hidden(value) for name, value in fields.items()}
        return json.dumps({"time": at, "level": record.levelname.lower(), "logger": record.name, **shown})

    def _hidden(self, value: object) -> object:
        if value is None or isinstance(value, int | float):
            return value
        text = str(value)
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _SECRET.sub(_HIDDEN, text)


def start_logging(secrets: Iterable[str | None]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(logging.INFO)
    # DBOS adds a handler of its own unless it finds one.
    queue_logger = logging.getLogger("dbos")
    queue_logger.handlers, queue_logger.propagate = [handler], False
