"""A slip in policies/frameworks/ would lose findings in silence."""

import pytest

from prgate.checks.static.sast.sources import LANGUAGES
from prgate.checks.static.sast.taint.guards import TESTS
from prgate.checks.static.sast.taint.models import ROLES, models_for
from prgate.checks.static.sast.taint.operations import OPERATIONS
from prgate.checks.static.sast.taint.rules import sink_kinds
from prgate.system.data import bundled_folder


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_model_names_something_that_exists(language):
    keys = {key for file in bundled_folder(f"frameworks/{language}") for key in file}
    assert keys <= {*ROLES, "signatures", "servers", "inputs", "spellings"}
    models = models_for(language).all
    assert {model.label for model in models if model.role == "operations"} <= {*OPERATIONS, *TESTS}
    kinds = {model.label.partition(",")[0] for model in models if model.role == "sinks"} - {"argv"}
    assert [kind for kind in kinds if language not in sink_kinds()[kind].rules] == []
    assert [model.pattern for model in models if model.expression.fullmatch("")] == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [("httpx.Client.get", "ssrf"), ("httpx.get", "ssrf"), ("httpx.get.json.get", None), ("shop.httpx.get", None)],
)
def test_a_name_must_match_in_full(name, kind):
    assert models_for("python").label("sinks", name) == kind
