"""Whatever the code in the sandbox reports of its calls, comparing them ends in words and not in a crash."""

import contextlib
import json
from types import SimpleNamespace

import pytest
from hypothesis import example, given

from prgate.checks.dynamic.behaviour.calls import planning
from prgate.checks.dynamic.behaviour.calls.comparison import CallComparison
from prgate.checks.dynamic.behaviour.calls.records import CallEvent
from prgate.checks.dynamic.behaviour.calls.targets import edited_symbols, targets_for
from prgate.code.changes import changed_code
from prgate.run.copy import Copy
from prgate.run.settings import ProjectSettings
from prgate.system.git.change import open_change
from tests.support.damage import damaged
from tests.support.repo import Repo
from tests.support.shop import FIXED, SHOP

NUMBER = {"kind": "int", "text": "10"}
OPTIONS = {"kind": "dict", "parts": [{"kind": "pair", "parts": [{"kind": "str", "text": "fee"}, NUMBER]}]}
CART = {"kind": "live", "text": "cart", "parts": [{"kind": "new", "text": "Cart", "parts": [NUMBER], "names": ["n"]}]}
SITE = {"event": "site", "id": "a", "function": 0, "test": "tests/test_price.py::test_small", "lines": [2]}


def answer(result):
    return {"fields": {"result": result, "output": '""'}, "state": {"cart.n": "1"}, "before": {}, "failure": ""}


def site(*parts, names=(), **more):
    call = {"kind": "call", "parts": list(parts), "names": list(names)}
    return {**SITE, "call": call, "answer": answer("5"), "seconds": 0.001, **more}


SOUND = {
    "survey": [site(NUMBER, OPTIONS, CART, names=["cart"]), {"event": "module", "id": "shop/price.py", "detail": "a"}],
    "base": answer("5"),
    "head": answer("0"),
}


@pytest.fixture(scope="module")
def compare(tmp_path_factory):
    folder = tmp_path_factory.mktemp("calls")
    repo = Repo(folder / "repo")
    repo.base(SHOP)
    repo.commit({"shop/price.py": FIXED})
    copy = Copy(folder, folder, folder, {}, 10, None)
    copy.out.mkdir()

    def read(lines):
        (copy.out / "report").write_text("\n".join(map(json.dumps, lines)))
        return list(copy.events(CallEvent))

    def differences(reported):
        def make(copy, side, calls, rounds, seconds):
            return read({"event": "answer", "id": call.id, "answer": reported.get(side)} for call in calls)

        lines = reported.get("survey")
        caller = SimpleNamespace(survey=lambda *_: read(lines if isinstance(lines, list) else []), make=make)
        return CallComparison(workspace, caller, targets_for(code, edited_symbols(code))).differences

    with open_change(repo.path, "main", "change") as change, pytest.MonkeyPatch.context() as patch:
        patch.setattr(planning, "_MOST_ALONE", 40)
        patch.setattr(planning, "_MOST_IN_TESTS", 40)
        code = changed_code(change)
        workspace = SimpleNamespace(
            change=change,
            settings=ProjectSettings("pytest"),
            is_sandboxed=True,
            copy=lambda side: contextlib.nullcontext(copy),
        )
        yield differences


def test_the_sound_report_shows_its_difference(compare):
    assert {difference.shown for difference in compare(SOUND)} == {("result", "5", "0")}


@given(damaged(SOUND))
@example({**SOUND, "survey": [site({"kind": "int", "text": "a"})]})
@example({**SOUND, "survey": [site({"kind": "int", "text": "9" * 400}, {"kind": "float", "text": "nan"})]})
@example({**SOUND, "survey": [site({"kind": "dict", "parts": [NUMBER]})]})
@example({**SOUND, "survey": [site({"kind": "list", "parts": [{"kind": "pair"}]})]})
@example({**SOUND, "survey": [site(names=["a"])]})
@example({**SOUND, "survey": [site(NUMBER, seconds=-1)]})
@example({**SOUND, "survey": [site(NUMBER, answer={"fields": {}})]})
def test_each_difference_in_a_damaged_report_can_be_worded(compare, reported):
    for difference in compare(reported):
        assert difference.effort >= 0
        assert difference.call.shortened(10).startswith("shipping")
