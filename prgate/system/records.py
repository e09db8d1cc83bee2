"""Turns the model's values into JSON and back, checking every type on the way in."""

import contextlib
import json
from typing import Any, TypeVar

import msgspec

from prgate.model.errors import PrgateError

Record = TypeVar("Record")

# The second is for half a surrogate pair where no text belongs.
_MISFITS = (msgspec.ValidationError, UnicodeError)


def to_json(record: object, indent: int | None = None) -> str:
    # The standard encoder, because msgspec's refuses the surrogates in a file name that is not UTF-8.
    return json.dumps(msgspec.to_builtins(record), indent=indent)


def from_json(text: str | bytes, kind: type[Record], what: str) -> Record:
    try:
        return checked(json.loads(text), kind, what)
    except RecursionError as error:
        raise PrgateError(f"{what} is nested too deeply") from error
    except ValueError as error:
        raise PrgateError(f"{what} is not JSON: {error}") from error


def checked(value: object, kind: type[Record], what: str) -> Record:
    with contextlib.suppress(*_MISFITS):
        return msgspec.convert(value, kind)
    from msgspec.inspect import type_info

    try:
        return msgspec.convert(_without_nulls(value, type_info(kind)), kind)
    except _MISFITS as error:
        raise PrgateError(f"{what} is not valid: {error}") from error


def _without_nulls(value: Any, shape: Any) -> Any:
    """Other tools write null where they could have left the key out."""
    for variant in getattr(shape, "types", [shape]):
        if isinstance(value, dict) and hasattr(variant, "fields"):
            fields = (field for field in variant.fields if field.encode_name in value)
            given = (field for field in fields if field.required or value[field.encode_name] is not None)
            return {field.encode_name: _without_nulls(value[field.encode_name], field.type) for field in given}
        if isinstance(value, dict) and hasattr(variant, "value_type"):
            return {key: _without_nulls(item, variant.value_type) for key, item in value.items()}
        if isinstance(value, list) and hasattr(variant, "item_type"):
            return [_without_nulls(item, variant.item_type) for item in value]
    return value
