import pytest

PRICE = 'import os\n\ndef total(prices):\n    """Adds."""\n    return sum(prices)\n'
SCRIPT = "export function total(a) {\n  return a + 1;\n}\n"


def warned(repo, check):
    findings = repo.check(only=check).findings()
    assert {finding["severity"] for finding in findings} <= {"warn"}
    return [path for finding in findings for path in (finding["path"], *finding["other_paths"])]


def test_only_new_scratch_files_warn(repo):
    scratch = [".claude/settings.local.json", "FIX_SUMMARY.md", "debug_total.py", "shop/.DS_Store", "test_it.py"]
    kept = ["docs/SUMMARY.md", "shop/debug_view.py", "tests/test_it.py", "tests/fixtures/a.bak", "CHANGELOG.md"]
    repo.base({"OLD_SUMMARY.md": "a", "debug_old.py": "b", "moved.bak": "c"})
    repo.commit({"OLD_SUMMARY.md": None, "debug_old.py": "bb", "moved.bak": None, "shop/moved.bak": "c"})
    repo.commit({path: path for path in scratch + kept})
    assert sorted(warned(repo, "paths")) == scratch


def test_a_project_with_no_folder_of_tests_may_keep_them_at_the_root(repo):
    repo.commit({"test_price.py": "x"})
    assert warned(repo, "paths") == []


@pytest.mark.parametrize(("path", "lines", "found"), [("a.py", 1500, 0), ("a.py", 1501, 1), ("uv.lock", 9000, 0)])
def test_a_large_change_warns(repo, path, lines, found):
    repo.commit({path: "x\n" * lines})
    assert len(warned(repo, "size")) == found


def test_only_changed_logic_asks_for_a_test(repo):
    edits = {
        "logic.py": (PRICE, PRICE.replace("sum", "max")),
        "logic.js": (SCRIPT, SCRIPT.replace("1", "2")),
        "typed.py": (PRICE, "# Sums.\ndef total(prices: list) -> int:\n    return sum(\n        prices\n    )\n"),
        "layout.js": (SCRIPT, "// Sums.\n" + SCRIPT.replace("  ", "\t")),
        "deleted.py": ("x = 1\n", None),
        "examples/demo.py": (PRICE, "print(1)\n"),
        "README.md": ("a", "b"),
    }
    repo.base({path: was for path, (was, _) in edits.items()})
    repo.commit({path: now for path, (_, now) in edits.items()})
    assert warned(repo, "changed-together") == ["logic.js", "logic.py"]
    repo.commit({"tests/test_logic.py": "def test_it(): ...\n"})
    assert warned(repo, "changed-together") == []
