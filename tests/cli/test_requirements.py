import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from prgate.engine.briefing import BriefingBuilder
from prgate.engine.rulebook import policy_in
from prgate.model.briefing import Briefing, Task
from prgate.policy.selection import meant_by, select
from prgate.policy.tokens import tokens
from prgate.report.briefing_report import render
from prgate.system.data import bundled
from prgate.system.language_data import language_records
from tests.support.repo import prgate

POLICY = ".prgate/policy.yml"
DEFAULTS = policy_in(None)


def told(repo, *paths, task=""):
    run = prgate("requirements", "--repo", repo.path, "--task", task, *paths)
    assert run.status == 0, run.stderr
    return run.stdout


def ids(text):
    return re.findall(r"^- (\S+) \[", text, re.MULTILINE)


def own(id, **fields):
    return {
        "id": id,
        "rule": f"Leave {id}/ alone.",
        "enforced_by": [{"check": "paths", "forbid": [f"{id}/"]}],
        **fields,
    }


def with_policy(repo, *requirements, **files):
    repo.base({POLICY: json.dumps({"requirements": requirements}), **files})


def test_the_tasks_words_choose_the_rules_and_what_must_keep_working(repo):
    text = told(repo, "shop/a.py", task="Transcode clips with ffmpeg")
    assert ids(text)[0] == "no-shell"
    assert " Keep: " in text.splitlines()[1]
    assert "bound-oauth-flows" not in text


def test_rules_for_another_language_are_left_out(repo):
    task = "Load the saved pickle"
    assert "safe-deserialization" in ids(told(repo, "a.py", task=task))
    assert "safe-deserialization" not in ids(told(repo, "a.go", task=task))
    repo.base({"main.go": "package main\n"})
    assert "safe-deserialization" not in ids(told(repo, task=task))


def test_a_task_is_told_only_the_names_of_its_own_language(repo):
    repo.base({**{f"src/m{number}.rs": "" for number in range(12)}, "tools/release.py": ""})
    for paths in (["src/m1.rs"], ["src/"], ["src/new/"], []):
        text = told(repo, *paths, task="Add tests for the parser")
        assert "`unwrap_err`" in text
        assert not re.search(r"pytest|toThrow|os\.environ|process\.env|noqa", text, re.IGNORECASE), paths
    python = told(repo, "tools/", task="Add tests for the parser")
    assert ("`pytest.raises`" in python, "toThrow" in python) == (True, False)
    go = told(repo, "a.go", task="Run ffmpeg, and query the database")
    assert ("`exec.Command`" in go, "subprocess" in go, "cursor.execute" in go) == (True, False, False)


def test_each_wording_is_for_a_known_requirement_and_known_languages():
    for id, wording in bundled("language_wording.yml").items():
        assert DEFAULTS.requirement(id), id
        assert {*wording["written_for"], *wording.get("examples", ())} <= language_records().keys(), id
        assert ("{}" in wording["rule"] + wording.get("keep_working", "")) == ("examples" in wording), id


def test_paths_and_what_they_import_choose_rules_without_a_word_of_task(repo):
    repo.base({"a.py": "import os, openai\n", "b.ts": "import { MongoClient } from 'mongodb';\n", "c.py": ""})
    assert "separated-prompts" in ids(told(repo, "a.py"))
    assert "separated-prompts" not in ids(told(repo, "c.py"))
    assert "nosql-filters" in ids(told(repo, "b.ts"))[:6]
    assert ids(told(repo, "Dockerfile"))[0] == "least-privilege"


@pytest.mark.parametrize(
    ("manifest", "text", "framework"),
    [
        ("requirements.txt", "Django>=5\n", "django"),
        ("api/pyproject.toml", '[project]\ndependencies = ["fastapi[all]>=0.1"]\n', "FastAPI"),
        ("package.json", '{"dependencies": {"@nestjs/core": "^10"}}', "nestjs"),
        ("go.mod", "module a\n\nrequire (\n\tgithub.com/gin-gonic/gin v1.9.1\n)\n", "gin"),
    ],
)
def test_a_rule_for_a_framework_is_told_only_where_it_is_used(repo, manifest, text, framework):
    with_policy(repo, {"id": "ours", "rule": "Use ours.", "applies_to": {"frameworks": [framework]}})
    assert "ours" not in ids(told(repo))
    repo.base({manifest: text})
    assert "ours" in ids(told(repo))


def test_own_blocking_rules_come_first_and_those_for_other_paths_are_named(repo):
    advice = {"id": "advice", "rule": "Be brief.", "applies_to": {"topics": ["tea"]}}
    with_policy(repo, advice, own("vendor"), own("web", applies_to={"paths": ["src/web/"]}))
    text = told(repo, "src/api/a.py", task="Query the database")
    assert ids(text)[:2] == ["vendor", "sql-parameters"]
    assert "For other paths (see explain_requirement): web." in text
    assert ids(told(repo, "src/", task="Make tea"))[:3] == ["vendor", "web", "advice"]


def test_too_many_rules_are_cut_to_the_limit_and_the_rest_named(repo):
    with_policy(repo, *(own(f"r{number}") for number in range(29)), own("late", applies_to={"topics": ["tea"]}))
    text = told(repo, task="Make tea")
    assert ids(text) == ["late", *(f"r{number}" for number in range(24))]
    assert "Left out for space (see explain_requirement): r24, r25, r26, r27, r28" in text
    assert tokens(text) <= 1500


def test_what_is_switched_off_is_not_told(repo):
    repo.base({POLICY: "severity: {sql-parameters: off, no-shell: warn}\n"})
    text = told(repo, task="Run a shell command and a SQL query")
    assert "sql-parameters" not in text
    assert "- no-shell [warn]" in text


def test_facts_are_given_or_said_to_be_missing(repo):
    text = told(repo)
    assert "Test command: not known." in text
    assert "stop and ask" in text
    described = {"id": "risks", "rule": "Say.", "enforced_by": [{"check": "description", "sections": ["Risks"]}]}
    with_policy(repo, own("vendor"), described, CODEOWNERS="* @all\n/web/ @org/web\n", **{"test_a.py": ""})
    text = told(repo, "web/")
    assert "Test command: `python -m pytest`." in text
    assert "Code owners: @org/web." in text
    assert "Protected, do not touch: `vendor/`." in text
    assert "`Owner: @login` (a human); `## Risks`." in text


def test_a_path_is_called_protected_only_as_far_as_it_is(repo):
    frozen = own("frozen", enforced_by=[{"check": "paths", "forbid_new": ["migrations/"]}])
    with_policy(repo, own("vendor"), own("assets", severity="review"), own("notes", severity="warn"), frozen)
    text = told(repo)
    assert "Protected, do not touch: `vendor/`.\nAdd no file at: `migrations/`.\n" in text
    assert "instructions and settings, `assets/`.\n" in text


def test_a_change_to_documentation_is_not_told_to_add_a_test(repo):
    assert not [id for id in ids(told(repo, "docs/index.md", task="Fix a typo")) if "test" in id]
    assert "test-fails-first" in ids(told(repo, "docs/index.md", "a.py", task="Fix a typo"))


def test_a_folder_that_is_yet_to_be_made_is_taken_for_code(repo):
    assert told(repo, "shop/cache", task="Add a cache") == told(repo, "shop/cache/", task="Add a cache")


def test_tests_are_run_in_the_projects_own_environment(repo):
    repo.base({"test_a.py": "", "uv.lock": ""})
    assert "Test command: `uv run python -m pytest`." in told(repo)


def test_the_test_command_is_that_of_the_tasks_own_projects(repo):
    backend = dict.fromkeys(("backend/pyproject.toml", "backend/uv.lock", "backend/tests/test_a.py"), "")
    repo.base({**backend, "apps/web/package.json": '{"scripts": {"test": "vitest"}}', "apps/web/a.test.ts": ""})
    briefings = BriefingBuilder(repo.path)
    python, web = "cd backend && uv run python -m pytest", "cd apps/web && npx vitest run"
    for paths, commands in (
        (["backend/new.py"], {python}),
        (["backend/schema.sql", "README.md"], {python}),
        (["apps/web/"], {web}),
        (["apps/"], {web}),
        (["backend/", "apps/web/a.ts"], {python, web}),
        ([], {python, web}),
        (["cli/main.go"], set()),
        (["cli/"], set()),
    ):
        assert set(briefings.brief("", paths).test_commands) == commands, paths


def test_the_repositorys_own_commands_are_facts_too(repo):
    linted = {"id": "linted", "rule": "Lint.", "enforced_by": [{"check": "command", "run": "biome check"}]}
    with_policy(repo, linted, **{"package.json": '{"scripts": {"test": "bun test"}}', "bun.lock": ""})
    assert "Test command: `bun run test`.\nMust also pass: `biome check`." in told(repo)


def test_a_branch_that_is_behind_is_told_the_base_branchs_rules_alone(repo):
    with_policy(repo, own("old"))
    repo.commit({"a.txt": "a\n"})
    with_policy(repo, own("new"))
    repo.switch("change")
    assert "- new [block]" in told(repo)
    assert "old" not in ids(told(repo))


def test_a_repository_without_commits_and_a_bare_one_are_served(repo, tmp_path):
    with_policy(repo, own("vendor"))
    repo.git("clone", "-q", "--bare", ".", tmp_path / "bare")
    assert "- vendor [block]" in prgate("requirements", "--repo", tmp_path / "bare").stdout
    repo.git("update-ref", "-d", "HEAD")
    assert "- vendor [proposed]" in told(repo)


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("sql-injection", ["sql-parameters"]),
        ("CWE-89", ["sql-parameters"]),
        ("path-traversal", ["confined-paths"]),
        ("XXE", ["no-xml-entities"]),
        ("prototype pollution", ["listed-fields"]),
        ("nonsense", []),
    ],
)
def test_a_weakness_is_known_by_its_usual_name(name, ids):
    assert meant_by(DEFAULTS, name)[:1] == ids


TOPICS = sorted({topic for requirement in DEFAULTS.requirements for topic in requirement.applies_to.topics})


@given(st.lists(st.sampled_from(TOPICS) | st.text(max_size=20), max_size=40), st.lists(st.text(min_size=1), max_size=3))
def test_any_task_gets_a_bounded_answer_that_hides_no_omission(words, paths):
    ranked, _ = select(DEFAULTS, (), Task(" ".join(words), tuple(paths)))
    text = render(Briefing(DEFAULTS, ranked))
    assert 0 < len(ids(text)) <= 25
    assert tokens(text) <= 1500
    assert ("Left out for space" in text) == (len(ids(text)) < len(ranked))


def test_the_tasks_that_selection_was_tuned_on_are_still_served(repo):
    briefer = BriefingBuilder(repo.path)
    tasks = yaml.safe_load((Path(__file__).parents[2] / "benchmarks/tasks/tuning.yml").read_text())
    missed = [text for text, paths, needs in tasks if not set(needs) <= set(ids(render(briefer.brief(text, paths))))]
    assert len(missed) <= 0.05 * len(tasks), missed
