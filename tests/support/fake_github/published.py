"""GitHub's own descriptions of its API: the fake's answers and prgate's requests are held to them."""

import json
from functools import cache

import graphql
from jsonschema import Draft4Validator, validators

from tests.support.programs import npm_package

BLANK = {"integer": 0, "number": 0, "boolean": False, "array": [], "string": ""}
BLANK_BY_FORMAT = {"date-time": "2026-01-01T00:00:00Z", "uri": "https://example.com/"}


def load(package, path):
    return json.loads((npm_package(f"@octokit/{package}") / path).read_bytes())


@cache
def rest_description():
    return load("openapi", "generated/api.github.com.json")


@cache
def graphql_schema():
    return graphql.build_client_schema(load("graphql-schema", "schema.json"), assume_valid=True)


@cache
def webhook_examples():
    return {kind["name"]: kind["examples"] for kind in load("webhooks-examples", "api.github.com/index.json")}


def webhook_example(name, action=None):
    """A recorded payload. Actions that have none borrow the first of their event."""
    examples = webhook_examples()[name]
    return next((example for example in examples if example.get("action") == action), examples[0])


def resolved(node):
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], rest_description()
        for key in keys:
            node = node[key]
    return node


def _or_null(keyword):
    def check(validator, value, instance, schema):
        if not (instance is None and schema.get("nullable")):
            yield from Draft4Validator.VALIDATORS[keyword](validator, value, instance, schema)

    return check


def _follow(validator, reference, instance, schema):
    yield from validator.descend(instance, resolved(schema))


_NULLABLE = {keyword: _or_null(keyword) for keyword in ("type", "enum", "allOf", "anyOf", "oneOf")}
OpenApiValidator = validators.extend(Draft4Validator, {**_NULLABLE, "$ref": _follow})


def faults(schema, value):
    return [f"{error.json_path}: {error.message[:200]}" for error in OpenApiValidator(schema).iter_errors(value)]


def blank(schema):
    schema = resolved(schema)
    if schema.get("nullable"):
        return None
    if "enum" in schema:
        return schema["enum"][0]
    for choice in ("allOf", "anyOf", "oneOf"):
        if choice in schema:
            return blank(schema[choice][0])
    if schema.get("type", "object") == "object":
        return completed(schema, {}, [])
    return BLANK_BY_FORMAT.get(schema.get("format"), BLANK[schema["type"]])


def completed(schema, value, invented):
    """`value` with the required fields that no test cares about. Fields that GitHub lacks go in `invented`."""
    schema = resolved(schema)
    if isinstance(value, list) and "items" in schema:
        return [completed(schema["items"], item, invented) for item in value]
    if not isinstance(value, dict) or "properties" not in schema:
        return value
    fields = schema["properties"]
    if not schema.get("additionalProperties"):
        invented.extend(f"GitHub has no field {key!r}" for key in value.keys() - fields.keys())
    filled = {key: blank(fields.get(key, {})) for key in schema.get("required", ()) if key not in value}
    return filled | {key: completed(fields.get(key, {}), item, invented) for key, item in value.items()}


def _json_schema(node):
    return resolved(node).get("content", {}).get("application/json", {}).get("schema")


class Operation:
    def __init__(self, method, template):
        self._described = rest_description()["paths"][template][method.lower()]

    def request_faults(self, query, body):
        parameters = [resolved(parameter) for parameter in self._described.get("parameters", ())]
        known = {parameter["name"] for parameter in parameters if parameter["in"] == "query"}
        found = [f"unknown parameter {name!r}" for name in query.keys() - known - {"page"}]
        if body is not None and (schema := _json_schema(self._described.get("requestBody", {}))):
            completed(schema, body, found)
            found += faults(schema, body)
        return found

    def answer(self, status, value, validate):
        """The answer as GitHub would send it, and whatever is wrong with it."""
        if str(status) not in self._described["responses"]:
            return value, [f"GitHub never answers {status}"]
        schema, found = _json_schema(self._described["responses"][str(status)]), []
        if schema is None:
            return value, found
        value = completed(schema, value, found)
        return value, found + (faults(schema, value) if validate else [])
