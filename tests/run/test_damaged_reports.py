"""Whatever the code in the sandbox writes as its report, a runner gives sound results or a clear error."""

import contextlib
import json
import math
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from prgate.model.errors import PrgateError
from prgate.run.copy import Copy
from prgate.run.report import Selection
from prgate.run.settings import ProjectSettings
from prgate.run.trials import run_in
from prgate.system.confinement import Finished
from tests.support.damage import damaged

TEST = "test_a.py::test_a"
JEST_TEST = {"title": "a", "status": "failed", "failureMessages": ["expect("], "location": {"line": 3}, "duration": 4}
SOUND = {
    "pytest": [
        {"event": "unloadable", "path": "test_b.py", "detail": "ImportError"},
        {"event": "start", "id": TEST, "line": 3},
        {"event": "outcome", "id": TEST, "state": "failed", "detail": "assert 1 == 2", "seconds": 0.1},
        {"event": "end", "id": TEST},
        {"event": "covers", "id": TEST, "seconds": 0.2, "lines": [["a.py", 2]]},
        {"event": "imports", "lines": [["a.py", 1]], "marked": ["a.py"], "unseen": []},
        {"event": "finish", "status": 1, "detail": ""},
    ],
    "jest": [{"testResults": [{"name": "/project/a.test.js", "status": "failed", "assertionResults": [JEST_TEST]}]}],
    "mocha": [
        {"file": "/project/test/a.js", "name": "a", "status": "failed", "detail": "Error", "line": 3, "seconds": 0.1},
        {"file": "/project/test/b.js", "detail": "SyntaxError"},
        {"is_end": True},
    ],
    "go": [
        {"Action": "output", "Package": "shop/price", "Test": "TestA", "Output": "wrong\n"},
        {"Action": "fail", "Package": "shop/price", "Test": "TestA", "Elapsed": 0.1},
        {"Action": "fail", "Package": "shop/gifts"},
    ],
}
EMPTY_TREE = SimpleNamespace(text=lambda path: None, paths=())


class Replayed(Copy):
    """As a run left it."""

    def run(self, command, directory="", seconds=None):
        return Finished(1, "")


def results(folder, runner, lines):
    copy = Replayed(folder, folder, folder, {}, 10, None)
    copy.out.mkdir(exist_ok=True)
    (copy.out / "report").write_text("\n".join(map(json.dumps, lines)))
    settings = ProjectSettings(runner)
    workspace = SimpleNamespace(settings=settings, change=EMPTY_TREE, guest=folder, tree=lambda side: EMPTY_TREE)
    return run_in(workspace, copy, Selection(covered=(("a.py", 2),)))


@pytest.mark.parametrize("runner", SOUND)
def test_the_sound_report_has_its_failure(tmp_path, runner):
    assert [case.failed for case in results(tmp_path, runner, SOUND[runner]).cases.values()] == [True]


@given(st.one_of(*(st.tuples(st.just(runner), damaged(lines)) for runner, lines in SOUND.items())))
@example(("mocha", [{"file": "a.js", "name": "a", "seconds": math.nan, "line": 0}]))
@example(("jest", [{"testResults": [{"name": "", "status": "failed"}]}]))
@example(("go", [{"Action": "fail", "Package": "\0"}]))
def test_a_damaged_report_gives_sound_results_or_a_clear_error(tmp_path, report):
    with contextlib.suppress(PrgateError):
        for case in results(tmp_path, *report).cases.values():
            assert 0 <= case.seconds < 10**6
            assert case.line is None or 0 < case.line < 10**9
