import yaml
from hypothesis import given
from hypothesis import strategies as st

from prgate.engine.rulebook import policy_from_text
from prgate.engine.suggest.sentences import rules_in
from tests.support.repo import prgate

GUIDE = """\
# Working here

Thanks for helping. Never edit `uv.lock`.
Do not edit `src/schema.py` by hand.

- Always run `make lint` before you push.
- Keep pull requests under 400 lines.
- Do not include verification steps in the PR body.
- Prefer small functions: "quotes" # and signs.

```sh
# You must never read this as a rule.
```

## Don't

- Use `os.system()` or `pickle.loads`
"""
HOOKS = """\
repos:
  - repo: local
    hooks:
      - {id: no-breakpoint, name: No debugger, language: pygrep, entry: 'breakpoint\\(', types: [python]}
"""
FILES = {
    "CONTRIBUTING.md": GUIDE,
    "uv.lock": "1\n",
    "src/schema.py": "x = 1\n",
    ".pre-commit-config.yaml": HOOKS,
    "commitlint.config.js": "export default {extends: 'conventional', rules: {'type-enum': [2, 'always', ['fix']]}}\n",
    "pyproject.toml": "[tool.towncrier]\ndirectory = 'news'\n",
    ".github/dco.yml": "require: {}\n",
}


def suggest(repo, *arguments):
    run = prgate("policy", "suggest", "--repo", repo.path, *arguments)
    assert run.status == 0, run.stderr
    return run.stdout


def test_tools_and_guides_become_a_policy_that_the_gate_enforces(repo, tmp_path):
    repo.base(FILES, "fix: start")
    repo.base({"uv.lock": "2\n"}, "Bump a dependency")
    text = suggest(repo, "--last", "1")
    policy = yaml.safe_load(text)
    checks = {record["id"]: record.get("enforced_by", [{}])[0].get("check") for record in policy["requirements"]}
    assert policy["extends"] == ["signed-off"]
    assert checks == {
        "conventional-commits": "commits",
        "release-notes": "companion-file",
        "pre-commit": None,
        "no-breakpoint": "content",
        "leave-uv-lock": "paths",
        "run-make-lint": "command",
        "small-pull-requests": "size",
        "no-os-system": "content",
        "do-not-edit-src-schema-py": None,
        "prefer-small-functions-quotes-signs": None,
    }
    assert "# CONTRIBUTING.md:3\n  # It would have stopped 1 of the last 1 merge." in text
    assert "# Conflict. CONTRIBUTING.md:8: Do not include verification steps" in text

    (tmp_path / "policy.yml").write_text(text)
    repo.commit({"src/run.py": "breakpoint()\npickle.loads(b)\n"}, "feat: run")
    run = repo.check("--policy", tmp_path / "policy.yml", only="commits,content,companion-file")
    cited = {finding["requirement"] for finding in run.findings()}
    assert cited == {"conventional-commits", "signed-off", "no-breakpoint", "no-os-system", "release-notes"}


def test_a_habit_is_proposed_only_if_history_nearly_always_keeps_it(repo):
    for number in range(10):
        note = {"CHANGELOG.md": f"Release {number}\n"} if number % 2 else {}
        repo.commit({"a.py": f"x = {number}\n", **note}, f"fix: set {number}", "tidy[bot]", branch="main")
    text = suggest(repo)
    assert yaml.safe_load(text) == {"version": 1, "extends": ["conventional-commits"]}
    assert "kept by 10 of the 10 merges" in text
    assert "#   - tidy[bot]  # 10 commits" in text


def test_what_the_policy_has_is_not_proposed_again(repo):
    repo.base({".github/dco.yml": "require: {}\n", ".prgate/policy.yml": "extends: [signed-off]\n"})
    assert "found no rule" in suggest(repo)


@given(st.lists(st.sampled_from(["Never ", "use ", "`a.b` ", "it. ", "\n", "\n\n", "# ", "Don't", "- ", "```", "*"])))
def test_any_guide_gives_sentences_on_its_own_lines(pieces):
    text = "".join(pieces)
    for sentence in rules_in("A.md", text):
        assert 1 <= int(sentence.place.partition(":")[2]) <= text.count("\n") + 1
        assert "\n" not in sentence.quote


def test_odd_and_endless_files_still_give_a_policy(repo):
    guide = "Keep it \ufffe short.\n\n" + "".join(f"Never use `a{number}.b()`. " for number in range(1500))
    repo.base({"AGENTS.md": guide, "pull_request_template.md": "##\n## Risks\n", "a.py": ""})
    policy = policy_from_text(suggest(repo, "--last", "0"), "the suggestions")
    assert policy.enforcements("description")[0].options["sections"] == ["Risks"]
    assert len(policy.enforcements("content")) == 99


def test_what_init_wrote_is_not_suggested_back(repo):
    repo.base({"a.txt": "A\n"})
    prgate("init", "--repo", repo.path, "--agent", "codex")
    suggested = suggest(repo, "--last", "0")
    assert "sections: [Why, Evidence, Owner]" in suggested
    assert "AGENTS.md" not in suggested
