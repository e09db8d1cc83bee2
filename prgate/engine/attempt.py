"""Runs one check so that whatever goes wrong is that check's error alone."""

import os
import traceback
from collections.abc import Callable

from prgate.engine.redaction import redacted_text
from prgate.model.errors import PrgateError
from prgate.model.finding import Result, Status

OUT_OF_MEMORY = Result(status=Status.ERROR, reason="ran out of memory")


def attempt(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except PrgateError as error:
        return Result(status=Status.ERROR, reason=redacted_text(str(error)))
    except MemoryError:
        return OUT_OF_MEMORY
    except KeyboardInterrupt:
        raise
    # Not Exception: neither a panic in a Rust extension nor a library's call of exit() is one.
    except BaseException as error:
        if os.environ.get("PRGATE_DEBUG"):
            traceback.print_exc()
        said = redacted_text(str(error))[:300]
        return Result(status=Status.ERROR, reason=f"crashed with {type(error).__name__}: {said}")
