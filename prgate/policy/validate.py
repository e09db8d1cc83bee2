"""Holds a policy file to the schema, and words the first fault for a person."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from jsonschema.exceptions import best_match

from prgate.policy import patterns
from prgate.policy.document import Document, Place, nearest

_TYPE_NAMES = {
    "array": "a list, such as [a, b]",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a mapping of keys to values",
    "string": "text",
}


def validate(document: Document, schema: Mapping[str, Any]) -> tuple[str, ...]:
    """Returns the repository's files that the document names (`format: repository-path`)."""
    files: list[str] = []
    faults = [_explain(error) for error in _validator(schema, files).iter_errors(document.value)]
    if faults:
        # A misspelt key also leaves the right one missing, and the misspelling is the news.
        faults.sort(key=lambda fault: (not fault[1].startswith("unknown"), document.line(fault[0])))
        raise document.error(*faults[0])
    return tuple(dict.fromkeys(files))


def _validator(schema: Mapping[str, Any], files: list[str]) -> Draft202012Validator:
    def note_file(value: object) -> bool:
        if isinstance(value, str):
            files.append(value.removeprefix("./"))
        return True

    def is_regex(value: object) -> bool:
        if isinstance(value, str):
            patterns.validate(value)
        return True

    def is_date(value: object) -> bool:
        return not isinstance(value, str) or date.fromisoformat(value).isoformat() == value

    formats = FormatChecker(formats=())
    formats.checks("repository-path")(note_file)
    formats.checks("regex", raises=ValueError)(is_regex)
    formats.checks("date", raises=ValueError)(is_date)
    return Draft202012Validator(schema, format_checker=formats)


def _explain(error: ValidationError) -> tuple[Place, str]:
    place: Place = tuple(error.absolute_path)
    name = next((repr(part) for part in reversed(place) if isinstance(part, str)), "the policy")
    if place and isinstance(place[-1], int):
        name = f"an entry of {name}"
    wanted: Any = error.validator_value
    value: Any = error.instance
    schema: Any = error.schema
    if error.validator == "additionalProperties":
        unknown = next(key for key in value if key not in schema["properties"])
        return (*place, unknown), f"unknown key {unknown!r}{nearest(unknown, schema['properties'])}"
    if error.validator in ("anyOf", "oneOf") and all(list(choice) == ["required"] for choice in wanted):
        return place, f"{name} needs {' or '.join(repr(choice['required'][0]) for choice in wanted)}"
    if error.context:
        return _explain(best_match(error.context))
    return place, _sentence(error, name)


def _sentence(error: ValidationError, name: str) -> str:
    wanted: Any = error.validator_value
    value: Any = error.instance
    shown = repr(value)[:60]
    match error.validator:
        case "enum":
            kind = "check" if name == "'check'" else f"value for {name}:"
            return f"unknown {kind} {shown}{nearest(str(value), map(str, wanted))}"
        case "const" if str(wanted) == value:
            return f"{name} must be {wanted}, without quotes"
        case "const":
            return f"{name} is {shown}, and this release of prgate reads only {wanted!r}"
        case "type":
            allowed = [wanted] if isinstance(wanted, str) else wanted
            kinds = " or ".join(_TYPE_NAMES[kind] for kind in allowed)
            return f"{name} must be {kinds}, not {'empty' if value is None else shown}"
        case "required":
            return f"{name} needs {next(key for key in wanted if key not in value)!r}"
        case "format" if wanted == "date":
            return f"{name} must be a date such as 2027-06-30, not {shown}"
        case "format":
            return f"{name} is not a valid {wanted}: {error.cause}"
        case _:
            return f"{name}: {error.message[:200]}"
