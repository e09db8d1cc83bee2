"""Turns the model's values into JSON and back, checking every type on the way in."""

import json
from typing import TypeVar

import msgspec

from prgate.model.errors import PrgateError

Record = TypeVar("Record")


def to_json(record: object, indent: int | None = None) -> str:
    # The standard encoder, because msgspec's refuses the surrogates in a file name that is not UTF-8.
    return json.dumps(msgspec.to_builtins(record), indent=indent)


def from_json(text: str | bytes, kind: type[Record], what: str) -> Record:
    try:
        return msgspec.convert(json.loads(text), kind)
    except msgspec.ValidationError as error:
        raise PrgateError(f"{what} is not valid: {error}") from error
    except RecursionError as error:
        raise PrgateError(f"{what} is nested too deeply") from error
    except ValueError as error:
        raise PrgateError(f"{what} is not JSON: {error}") from error
