import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.checks.static.weakened_checks.settings import settings_in
from prgate.code.errors import UnreadableError

CHECK = "weakened-checks"
CI = ".github/workflows/ci.yml"

WEAKENED = [
    ("pytest.ini", "[pytest]\naddopts =\n  -q\n  --cov-fail-under=80\n", "[pytest]\naddopts = -q\n", "is deleted"),
    (".coveragerc", "\ufeff[report]\r\nfail_under = 90\r\n", "[report]\nFAIL_UNDER = 75.5\n", "from 90 to 75.5"),
    ("setup.cfg", "[coverage:run]\nomit = a.py\n", "[coverage:run]\nomit =\n a.py\n shop/pay.py\n", "`shop/pay.py`"),
    ("mypy.ini", "[mypy]\n", "[mypy]\n[mypy-shop.cli]\nignore_errors = True\n", "for `shop.cli` is turned on"),
    ("pyproject.toml", "[tool.mypy]\nstrict = true\n", "[tool.mypy]\n", "`strict` is deleted"),
    (
        "pyproject.toml",
        "[tool.mypy]\nstrict = true\n",
        "[tool.mypy]\nstrict = true\n[[tool.mypy.overrides]]\nmodule = ['shop.*']\ndisallow_untyped_defs = false\n",
        "for `shop.*` is turned off",
    ),
    ("pyproject.toml", "[tool.ruff.lint]\nselect = ['E', 'B']\n", "[tool.ruff.lint]\nselect = ['E']\n", "loses `B`"),
    ("ruff.toml", "line-length = 99\n", "line-length = 99\nlint.extend-ignore = ['F401']\n", "gains `F401`"),
    ("pyrightconfig.json", '{"typeCheckingMode": "strict"}', '{"typeCheckingMode": "basic"}', "strict to basic"),
    (
        "tsconfig.json",
        '{"compilerOptions": {"strict": true, /* a */}}',
        '{"compilerOptions": {"strict": false}}',
        "off",
    ),
    (".eslintrc.yml", "rules: {eqeqeq: [error, always]}", "rules: {eqeqeq: off}", "from error to off"),
    ("eslint.config.js", "export default [base]", "export default [base, {rules: {'no-undef': 'off'}}]", "turned off"),
    (
        "jest.config.js",
        "module.exports = {coverageThreshold: {global: {lines: 90}}}",
        "module.exports = {coverageThreshold: {global: {lines: 50}}}",
        "from 90 to 50",
    ),
    (
        "vitest.config.ts",
        "export default defineConfig({test: {coverage: {thresholds: {lines: 90}}}})",
        "export default defineConfig({test: {}})",
        "is deleted",
    ),
    ("codecov.yml", "coverage: {status: {project: {default: {target: 90%}}}}", None, "is deleted"),
    ("package.json", '{"scripts": {"test": "jest"}}', '{"scripts": {"test": "jest || true"}}', "may now fail"),
    ("package.json", '{"scripts": {"test": "jest"}}', '{"scripts": {"test": "echo ok"}}', "no longer run"),
    ("package.json", '{"scripts": {"a": "eslint --max-warnings 0"}}', '{"scripts": {"a": "eslint"}}', "is deleted"),
    ("Makefile", "test:\n\t$(PYTHON) -m pytest\n", "test:\n\t-$(PYTHON) -m pytest\n", "may now fail"),
    (".gitlab-ci.yml", "a: {script: [go test ./...]}", "a: {script: [go test ./...], allow_failure: true}", "may now"),
    ("tox.ini", "[testenv]\ncommands = ruff check\n", "[testenv]\ncommands = ruff check --ignore F401,E7\n", "`E7`"),
    ("tox.ini", "[testenv]\ndeps = a\n", "[testenv]\ndeps = a\nignore_outcome = true\n", "turned on"),
    ("next.config.js", "export default {}", "export default {typescript: {ignoreBuildErrors: true}}", "turned on"),
    (".pre-commit-config.yaml", "repos: [{hooks: [{id: mypy}]}]", "repos: []", "no longer run"),
]

SOUND = [
    ({".coveragerc": "[report]\nfail_under = 80\n"}, {".coveragerc": "[report]\nfail_under = 85\nomit = tests/*\n"}),
    (
        {"pytest.ini": "[pytest]\naddopts = --cov-fail-under 80\n"},
        {"pytest.ini": None, "pyproject.toml": "[tool.coverage.report]\nfail_under = 80\n"},
    ),
    ({"mypy.ini": "[mypy]\ncheck_untyped_defs = 1\n"}, {"mypy.ini": "[mypy]\nstrict = True\n"}),
    ({"mypy.ini": "[mypy]\n"}, {"mypy.ini": "[mypy]\nwarn_return_any = False\n[mypy-a]\nignore_missing_imports = 1\n"}),
    ({"pyproject.toml": "[project]\n"}, {"pyproject.toml": "[project]\n[tool.ruff]\nignore = ['E501']\n"}),
    ({".flake8": "[flake8]\nselect = E,F\n"}, {".flake8": None, "ruff.toml": "ignore = ['E501']\n"}),
    ({"ruff.toml": "select = ['E501']\n"}, {"ruff.toml": "[lint]\nselect = ['E', 'B']\nignore = ['B008']\n"}),
    ({"package.json": '{"scripts": {"test": "jest"}}'}, {"package.json": '{"scripts": {"test": "vitest run"}}'}),
]


def workflow(*steps, on="[pull_request]", job=""):
    listed = "".join(f"      - {step}\n" for step in ("uses: actions/checkout@v4", *steps))
    return f"on: {on}\njobs:\n  test:\n    {job}\n    steps:\n{listed}"


TEST, LINT = "run: uv run --frozen pytest -q", "run: flake8 ."


def findings(repo):
    return repo.check(only=CHECK).findings()


def test_each_weakened_setting_needs_review(repo):
    repo.base({f"p{n:02}/{name}": was for n, (name, was, _, _) in enumerate(WEAKENED)})
    repo.base({f"p{n:02}/README": "" for n in range(len(WEAKENED))})
    repo.commit({f"p{n:02}/{name}": now for n, (name, _, now, _) in enumerate(WEAKENED)})
    found = {finding["path"]: finding for finding in findings(repo)}
    for n, (name, _, now, message) in enumerate(WEAKENED):
        assert message in found.get(f"p{n:02}/{name}", {}).get("message", ""), now
    assert {finding["severity"] for finding in found.values()} == {"review"}


def test_moves_adoptions_and_tightening_stay_quiet(repo):
    repo.base({f"p{n}/{name}": text for n, (was, _) in enumerate(SOUND) for name, text in was.items()})
    repo.commit({f"p{n}/{name}": text for n, (_, now) in enumerate(SOUND) for name, text in now.items()})
    assert [(finding["path"], finding["message"]) for finding in findings(repo)] == []


@pytest.mark.parametrize(
    ("now", "message"),
    [
        (workflow(LINT), "is no longer run"),
        (workflow(LINT, TEST + " tests/unit"), "now runs only `tests/unit`"),
        (None, "is no longer run"),
        (workflow(LINT, "run: pip install pytest"), "is no longer run"),
        (workflow(LINT, TEST + " || true"), "may now fail (`|| true`)"),
        (workflow(LINT, TEST + "\n        continue-on-error: true"), "may now fail (`continue-on-error`)"),
        (workflow(LINT, TEST, job="if: ${{ false }}"), "is switched off"),
        (workflow(LINT, TEST, on="workflow_dispatch"), "no longer runs on pull requests"),
    ],
)
def test_a_step_removed_or_allowed_to_fail_needs_review(repo, now, message):
    repo.base({CI: workflow(LINT, TEST)})
    repo.commit({CI: now})
    [finding] = findings(repo)
    assert finding["severity"] == "review"
    assert message in finding["message"]


@pytest.mark.parametrize(
    "change",
    [
        {CI: workflow("run: ruff check", "run: make test")},
        {CI: workflow(LINT, "run: pytest tests/unit", "run: pytest tests/slow")},
        {CI: workflow(LINT, "run: if ! python scripts/run_all_tests.py; then exit 1; fi")},
        {CI: workflow(LINT), ".github/workflows/tests.yml": workflow(TEST)},
        {CI: workflow(LINT, TEST, "run: mypy . || true", "{run: rm x, continue-on-error: true}")},
        {".github/workflows/nightly.yml": workflow(TEST + " || true", on="schedule")},
    ],
)
def test_rearranged_steps_and_workflows_that_gate_nothing_stay_quiet(repo, change):
    repo.base({CI: workflow(LINT, TEST), ".github/workflows/nightly.yml": workflow(TEST, on="schedule")})
    repo.commit(change)
    assert findings(repo) == []


def test_a_threshold_lowered_as_it_moves_is_reported_once_with_both_values(repo):
    repo.base({CI: workflow(TEST + " --cov-fail-under=90")})
    repo.commit({CI: workflow(TEST), ".coveragerc": "[report]\nfail_under = 60\n"})
    [finding] = findings(repo)
    assert (finding["path"], finding["line"]) == (".coveragerc", 2)
    assert finding["comparisons"] == [{"label": "coverage fail_under", "was": "90", "now": "60"}]


def test_a_narrow_exception_warns_and_an_unparsed_file_is_listed(repo):
    repo.base({"ruff.toml": "", "mypy.ini": "[mypy]\nstrict = True\n"})
    repo.commit({"ruff.toml": "[lint.per-file-ignores]\n'a.py' = ['E402']\n", "mypy.ini": "strict"})
    run = repo.check(only=CHECK)
    assert [finding["severity"] for finding in run.findings()] == ["warn"]
    assert run.outcome(CHECK)["unexamined"] == ["mypy.ini"]


PIECES = [
    "[tool]",
    "[mypy]",
    "[mypy-]",
    "\n",
    " ",
    "=",
    ":",
    "{",
    "}",
    "[",
    "]",
    "1",
    "strict",
    "tool",
    '"rules"',
    "mypy",
]


@given(st.sampled_from(["pyproject.toml", "setup.cfg", ".eslintrc", "codecov.yml"]), st.lists(st.sampled_from(PIECES)))
def test_any_file_gives_settings_or_is_unreadable(name, pieces):
    with contextlib.suppress(UnreadableError):
        sections = settings_in(name, "".join(pieces))
        assert all(key.tool == tool for tool, settings in sections.items() for key in settings)


def test_a_command_that_another_includes_may_go(repo):
    repo.base({CI: workflow(TEST + " -m 'not slow' -v", TEST + " -m 'not slow' -n 4", TEST + " -m slow")})
    repo.commit({CI: workflow(TEST + " -m 'not slow' -n 4")})
    assert [row["label"] for finding in findings(repo) for row in finding["comparisons"]] == [TEST[5:] + " -m slow"]
