import pytest

from prgate.engine.rulebook import policy_from_file
from prgate.run.affected import Impact
from prgate.run.detection import detect_projects
from prgate.run.settings import nearest_project, projects_in, typed_command
from prgate.system.git.change import open_change

CONFIG = "[tool.pytest.ini_options]\npythonpath = ['.', '../shop']\n"
SHIPPING = "def shipping(total):\n    return 0 if total > 50 else 5\n"
FIXED = SHIPPING.replace(">", ">=")
TEST_LIMIT = "from price import shipping\n\ndef test_limit():\n    assert shipping(50) == 0\n"
PYTHON = {
    "shop/pyproject.toml": f"[project]\nname = 'shop'\n{CONFIG}",
    "shop/price.py": SHIPPING,
    "shop/tests/test_price.py": "from price import shipping\n\ndef test_small():\n    assert shipping(10) == 5\n",
    "billing/pyproject.toml": f"[project]\nname = 'billing'\ndependencies = ['shop']\n{CONFIG}",
    "billing/rate.txt": "2",
    "billing/fee.py": "def fee(n):\n    return n * int(open('rate.txt').read())\n",
    "billing/tests/test_fee.py": "from fee import fee\n\ndef test_fee():\n    assert fee(2) == 4\n",
}
WORKSPACE = {
    **PYTHON,
    "package.json": '{"name": "top", "devDependencies": {"vitest": "3"}}',
    "pnpm-lock.yaml": "",
    "js/core/package.json": '{"name": "core"}',
    "js/core/index.ts": "",
    "js/ui/package.json": '{"name": "ui", "dependencies": {"core": "workspace:*"}}',
    "js/ui/vitest.config.js": "",
    "js/ui/index.ts": "",
    "js/ui/ui.test.ts": "",
    "js/site/package.json": '{"name": "site", "dependencies": {"ui": "workspace:*"}, "scripts": {"test": "jest"}}',
    "js/site/site.test.js": "",
}


@pytest.fixture
def policy(tmp_path):
    (tmp_path / "policy.yml").write_text("")
    return policy_from_file(tmp_path / "policy.yml")


def test_each_folder_with_tests_of_its_own_is_a_project(repo, policy):
    others = {
        "billing/tests/fixtures/sample/pyproject.toml": "",
        "billing/tests/fixtures/sample/test_sample.py": "",
        "engine/Cargo.toml": "",
        "engine/crates/a/Cargo.toml": "",
        "engine/crates/a/src/lib.rs": "",
    }
    repo.base({**WORKSPACE, **others})
    with open_change(repo.path, "main", "main") as change:
        found = dict(detect_projects(change.head_tree))
        assert found == {"shop": "pytest", "billing": "pytest", "js/ui": "vitest", "js/site": "jest", "engine": "cargo"}
        projects = projects_in(policy, change.head_tree)
        nearest = [nearest_project(projects, [path]) for path in ("js/site", "engine/crates/a/src/lib.rs")]
        commands = [typed_command(project, change.head_tree) for project in nearest]
        assert commands == ["cd js/site && npx jest", "cd engine && cargo test"]


def test_packages_that_the_top_folder_tests_together_are_one_project(repo):
    repo.base({"pytest.ini": "[pytest]\n", "a/pyproject.toml": "", "a/test_a.py": "", "b/test_b.py": ""})
    with open_change(repo.path, "main", "main") as change:
        assert detect_projects(change.head_tree) == [("", "pytest")]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("billing/fee.py", {"billing"}),
        ("shop/price.py", {"shop", "billing"}),
        ("shop/tests/test_price.py", {"shop"}),
        ("js/core/index.ts", {"js/ui", "js/site"}),
        ("pnpm-lock.yaml", {"shop", "billing", "js/ui", "js/site"}),
    ],
)
def test_a_change_runs_the_projects_that_it_can_affect(repo, policy, path, expected):
    repo.base(WORKSPACE)
    repo.commit({path: "changed = 1\n"})
    with open_change(repo.path, "main", "change") as change:
        affected = Impact(change, projects_in(policy, change.base_tree)).affected()
        assert {project.directory for project, _ in affected} == expected


def test_each_project_is_tested_from_its_own_folder(gate):
    head = {
        "shop/price.py": FIXED,
        "shop/tests/test_limit.py": TEST_LIMIT,
        "billing/fee.py": PYTHON["billing/fee.py"].replace("n *", "max(n, 0) *"),
        "billing/tests/test_refund.py": "from fee import fee\n\ndef test_refund():\n    assert fee(-2) == 0\n",
    }
    run = gate("new-tests,mutation", PYTHON, head)
    assert not run.findings("new-tests")
    assert [run.outcome(check)["unexamined"] for check in ("new-tests", "mutation")] == [[], []]
    for folder in ("shop", "billing"):
        assert f"In `{folder}`: 1 new test fails without this change" in run.stdout


def test_a_dependent_project_can_prove_a_fix_and_be_broken_by_it(gate):
    old = "from price import shipping\n\ndef test_old():\n    assert shipping(50) == 5\n"
    policy = "tests: {setup: 'true', projects: [{directory: shop}, {directory: billing}]}"
    base = {**PYTHON, "billing/tests/test_old.py": old, ".prgate/policy.yml": policy}
    run = gate("new-tests,old-tests", base, {"shop/price.py": FIXED, "billing/tests/test_limit.py": TEST_LIMIT})
    assert [(found["check"], found["path"]) for found in run.findings()] == [("old-tests", "billing/tests/test_old.py")]


SLOW = "import time, pytest\n{}\n@pytest.mark.parametrize('n', range(200))\ndef test_clock(n):\n    time.sleep(0.2)\n"


@pytest.mark.parametrize(("imports", "severities"), [("", []), ("import price", ["review"])])
def test_running_out_of_time_keeps_what_was_learnt(gate, imports, severities):
    base = {
        ".prgate/policy.yml": "tests: {seconds: 5}",
        "price.py": SHIPPING,
        "test_price.py": PYTHON["shop/tests/test_price.py"],
        "test_slow.py": SLOW.format(imports),
    }
    run = gate("old-tests", base, {"price.py": FIXED})
    assert [finding["severity"] for finding in run.findings()] == severities
    (left,) = run.outcome("old-tests")["unexamined"]
    assert left == "test_slow.py"
    assert "`tests.seconds`" in run.stdout


def test_side_effects_and_unneeded_edits_are_found_in_each_project(gate):
    limits = "\n\ndef heaviest():\n    return 30\n"
    base = {**PYTHON, "shop/price.py": SHIPPING + limits}
    head = {
        "shop/price.py": FIXED + limits.replace("30", "3"),
        "shop/tests/test_limit.py": TEST_LIMIT,
        "billing/fee.py": PYTHON["billing/fee.py"].replace("n *", "abs(n) *"),
    }
    run = gate("behaviour,unproven-edits", base, head)
    assert sorted((found["check"], found["message"].partition(". ")[0]) for found in run.findings()) == [
        ("behaviour", "`fee(-1)` was `-2` and is `2`"),
        ("behaviour", "`heaviest()` was `30` and is `3`"),
        ("unproven-edits", "No new test needs this edit to `heaviest`: `return 30` became `return 3`."),
    ]
    assert [run.outcome(check)["unexamined"] for check in ("behaviour", "unproven-edits")] == [[], []]


def test_a_fix_that_a_dependent_project_pins_is_no_side_effect(gate):
    head = {"shop/price.py": FIXED, "billing/tests/test_limit.py": TEST_LIMIT}
    assert gate("behaviour,unproven-edits", PYTHON, head).findings() == []


def test_a_quoted_command_counts_in_the_project_whose_setup_it_needs(gate):
    policy = "tests: {projects: [{directory: shop, setup: 'true'}, {directory: billing, setup: 'echo 7 > made'}]}"
    description = "`shipping` was wrong.\n\n## Evidence\n`cat billing/made` prints `7`."
    base = {**PYTHON, ".prgate/policy.yml": policy}
    run = gate("claims,quoted-commands", base, {"shop/price.py": FIXED}, description=description)
    assert {piece["state"] for piece in run.report["claims"]["evidence"]} == {"repeated"}
