import pytest

from prgate.system.sandbox import sandbox_problem
from tests.support.app_in_process import InProcess
from tests.support.fake_github.job import Workflow
from tests.support.life_cycle import WRITERS, walk_with_quoted_commands


@pytest.mark.skipif(bool(sandbox_problem()), reason="quoted commands run only in a sandbox")
def test_quoted_commands_run_in_the_workflow_and_are_judged_by_the_app(app, gate, tmp_path, monkeypatch):
    shop = app.install(app.hub.repository("acme/shop", InProcess.files(tests={}), WRITERS))
    walk_with_quoted_commands(shop, Workflow(shop, tmp_path / "jobs", monkeypatch), gate.settle)
