"""Source too large to parse is never passed in silence."""

import ast

import ast_grep_py
import pytest

from prgate.model import limits
from tests.support.keys import stripe_key

FUNCTIONS = {
    "shop.py": "def price_{0}(text):\n    return eval(text)  # {1}\n",
    "shop.js": "function price{0}(text) {{\n  return eval(text); // {1}\n}}\n",
}


@pytest.fixture
def parsed_sizes(monkeypatch):
    sizes = []

    def measured(parse):
        return lambda text, *more, **named: (sizes.append(len(text)), parse(text, *more, **named))[1]

    monkeypatch.setattr(ast, "parse", measured(ast.parse))
    monkeypatch.setattr(ast_grep_py, "SgRoot", measured(ast_grep_py.SgRoot))
    return sizes


def test_it_is_listed_asks_for_a_review_and_is_still_searched_for_secrets(repo, parsed_sizes):
    padding = "word " * 200
    count = limits.PARSED_BYTES // len(padding)
    files = {path: "".join(text.format(number, padding) for number in range(count)) for path, text in FUNCTIONS.items()}
    files["shop.py"] += f"KEY = '{stripe_key()}'\n"
    repo.commit(files)
    run = repo.check("--no-cache")
    assert sorted(run.outcome("sast")["unexamined"]) == sorted(files)
    reviews = [(finding["path"], finding["rule"], finding["severity"]) for finding in run.findings("sast")]
    assert sorted(reviews) == [(path, "unreadable-source", "review") for path in sorted(files)]
    assert [finding["path"] for finding in run.findings("secrets")] == ["shop.py"]
    assert run.findings()
    assert max(parsed_sizes, default=0) <= limits.PARSED_BYTES
