"""The bundled requirements are complete and well formed."""

import ast
import re

import pytest

from prgate.checks import all_checks
from prgate.engine.rulebook import policy_in
from prgate.policy.document import parse
from prgate.policy.schema import policy_schema
from prgate.policy.signs import themes
from prgate.policy.tokens import tokens
from prgate.policy.validate import validate
from prgate.system.data import POLICIES, bundled, bundled_folder

RECORDS = [record for topic in bundled_folder("requirements") for record in topic]
FIELDS = {"id", "version", "status", "owner", "review_by", "severity", "applies_to", "rule", "keep_working", "why"}
CITED = {number for record in RECORDS for number in record["references"]["cwe"]}

# MITRE's list for 2025. Stack and heap overflows (121, 122) are kinds of 787 that only C and its like can have.
CWE_TOP_25 = {
    79,
    89,
    352,
    862,
    787,
    22,
    416,
    125,
    78,
    94,
    120,
    434,
    476,
    502,
    863,
    20,
    284,
    200,
    306,
    918,
    77,
    639,
    770,
}
# For each of OWASP's categories for 2025, weaknesses that it maps there.
OWASP_TOP_10 = {
    "A01": {22, 639, 862, 918},
    "A02": {489, 611, 942},
    "A03": {1357},
    "A04": {327, 338, 916},
    "A05": {78, 79, 89},
    "A06": {362, 434, 799},
    "A07": {287, 307, 384, 798},
    "A08": {345, 502, 915},
    "A09": {117, 532, 778},
    "A10": {209, 476, 636},
}


def test_there_are_at_least_sixty_and_no_id_is_used_twice():
    assert len({record["id"] for record in RECORDS}) == len(RECORDS) >= 60


def test_the_top_25_and_the_top_10_are_covered():
    assert not CWE_TOP_25 - CITED
    assert not {category: missing for category, cwes in OWASP_TOP_10.items() if (missing := cwes - CITED)}


def test_every_file_is_valid_as_a_repositorys_own_would_have_to_be():
    schema = policy_schema(all_checks())
    for path in sorted((POLICIES / "requirements").glob("*.yml")):
        document = parse(f"requirements:\n{path.read_text()}", path.name)
        validate(document, schema)
        assert document.value["requirements"]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["id"])
def test_a_requirement_is_complete(record):
    assert all(record.get(field) for field in FIELDS)
    assert record["applies_to"]["topics"]
    assert record["examples"]["wrong"] != record["examples"]["right"]
    assert all(re.fullmatch(r"v5\.0\.0-\d+\.\d+\.\d+", id) for id in record["references"]["asvs"])
    # A sentence that ends early has lost the rest to a YAML comment.
    assert all(record[field].strip().endswith(".") for field in ("rule", "keep_working", "why"))
    assert tokens(record["rule"]) <= 50
    if not record.get("enforced_by"):
        assert record["severity"] == "warn"
        for side in ("wrong", "right"):
            assert all(ast.parse(text) for path, text in record["examples"][side].items() if path.endswith(".py"))


def test_the_vocabulary_names_only_requirements_that_exist():
    vocabulary = bundled("vocabulary.yml")
    named = {id for theme in themes().values() for id in (*theme["needs"], *theme.get("may_need", ()))}
    assert not {*named, *vocabulary["everyday"], *vocabulary["common"]} - {
        requirement.id for requirement in policy_in(None).requirements
    }
