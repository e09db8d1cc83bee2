import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.policy.shell_commands import is_instance, simple_commands, written_files
from tests.support.repo import prgate

POLICY = """\
forbidden_commands: {git push --force: Use --force-with-lease., git merge --no-verify: false}
requirements:
  - {id: vendored, rule: Leave vendor/ alone., enforced_by: [{check: paths, forbid: [vendor/]}]}
  - {id: assets, rule: Ask first., severity: review, enforced_by: [{check: paths, forbid: [assets/]}]}
  - {id: frozen, rule: Add no migration., enforced_by: [{check: paths, forbid_new: [migrations/]}]}
waivers: [{requirement: vendored, paths: [vendor/ours/], reason: Ours., expires: 2999-01-01}]
"""
PATCH = "*** Begin Patch\n*** Update File: a.txt\n@@\n-a\n+b\n*** Add File: {}\n+b\n*** End Patch\n"


@pytest.fixture
def hook(repo, monkeypatch):
    repo.base({".prgate/policy.yml": POLICY, "vendor/lib.txt": "a\n", "migrations/1.sql": ""})
    repo.switch("change")

    def send(event=None, **fields):
        event = {"cwd": str(repo.path), **fields} if event is None else event
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(event).encode())))
        return prgate("hook")

    return send


def tool(hook, name, **arguments):
    return hook(hook_event_name="PreToolUse", tool_name=name, tool_input=arguments)


def denial(run):
    answer = run.report["hookSpecificOutput"]
    assert (run.status, run.stderr, answer["hookEventName"], answer["permissionDecision"]) == (
        0,
        "",
        "PreToolUse",
        "deny",
    )
    return answer["permissionDecisionReason"]


def is_silent(run):
    return (run.status, run.stdout, run.stderr) == (0, "", "")


def test_forbidden_commands_are_refused_however_they_are_spelt(hook):
    for command in (
        "git commit --no-verify -m x",
        "git add . && git commit -anm 'Fix it'",
        "cd a\n/usr/bin/git -C . commit -m x \\\n  '--no-verify'",
        "git commit -m \"$(cat <<'EOF'\nIt's \"done\n\nEOF\n)\" --no-verify",
        "bash -lc 'git push origin main --no-verify'",
        "git -c core.hooksPath=/dev/null commit -m x",
        "env HUSKY=0 git commit -m x",
        "SKIP=ruff,prgate git commit",
        "timeout 60s nice -n 5 git commit --no-verify",
        "uv run --frozen git commit -n",
        "until git push --no-verify; do sleep 1; done",
        'echo "$(git commit --no-verify)"',
        'out="done: `git commit -n`"',
        'echo "$(echo "$(git commit -n)")"',
        "git commit -m $(date +%F) --no-verify",
        "diff <(git commit -n) a.txt",
        "eval 'git commit -n'",
        "cat <<EOF\nIt's \"$(git commit -n)\nEOF",
        "bash <<'EOF'\ngit commit -n\nEOF",
        "sh <<< 'git commit -n'",
        "bash -eo pipefail -c 'git commit -n'",
        "echo $((1 << 2))\ngit commit -n",
        "git push origin main --force",
    ):
        run = tool(hook, "Bash", command=command)
        assert "policy forbids" in run.stdout, command
    assert "Use --force-with-lease." in denial(run)


def test_commands_that_only_look_forbidden_are_let_through(hook):
    for command in (
        "git commit -m 'Never use --no-verify; git commit -n'",
        "git commit --amend --no-edit # not --no-verify",
        "git log -n 3 --grep commit",
        "git commit -m x && head -n 3 a.txt",
        "cat > notes.md <<EOF\ngit commit --no-verify\nEOF",
        "echo git commit --no-verify",
        'echo \'$(git commit -n)\' "\\$(git commit -n)" "\\`git commit -n\\`"',
        "git commit -m \"$(cat <<'EOF'\nForbid `git commit -n` :)\nEOF\n)\"",
        "git commit -m $(git log -n 1 --format=%h)",
        "bash notes.sh <<EOF\ngit commit -n\nEOF",
        'echo "$(cd vendor && ls)" > a.txt',
        "git push --force-with-lease",
        "git commit -uno -mnew",
        "(cd vendor && ls); bash -c 'cd vendor'; touch a.txt",
        "cd vendor && ls && cd - && touch a.txt",
        'rm -r "$TMPDIR/vendor/a" ~/elsewhere/vendor/a; cd "$(mktemp -d)" && touch vendor/a',
        "sed -i -e s/a/b/ -e s/vendor/lib/ a.txt",
        "git merge --no-verify main",
        "cat vendor/lib.txt 2>&1 > copy.txt; cp vendor/lib.txt .; sed -n 1p vendor/lib.txt",
    ):
        assert is_silent(tool(hook, "Bash", command=command)), command


def test_an_edit_to_a_forbidden_path_is_refused_with_its_rule(hook, repo):
    (repo.path / "link").symlink_to("vendor")
    for run in (
        tool(hook, "Edit", file_path=str(repo.path / "vendor/lib.txt")),
        tool(hook, "Write", file_path="src/../vendor/new.txt"),
        tool(hook, "Write", file_path="link/new.txt"),
        tool(hook, "apply_patch", command=PATCH.format("vendor/new.txt")),
        tool(hook, "Bash", command="cd vendor && echo b >> lib.txt"),
        tool(hook, "Bash", command="sed -i s/a/b/ vendor/lib.txt"),
        tool(hook, "Bash", command="git rm -r vendor"),
        tool(hook, "Bash", command='cd vendor && echo "$(rm lib.txt)"'),
        tool(hook, "Bash", command="(cd src); (cd vendor && sed -i -e s/a/b/ lib.txt)"),
        tool(hook, "Bash", command=f'cd "$OTHER" && touch {repo.path}/vendor/$name'),
    ):
        assert "(vendored: Leave vendor/ alone.)" in denial(run)


def test_reading_and_what_the_gate_would_not_block_are_let_through(hook, tmp_path):
    assert is_silent(tool(hook, "Read", file_path="vendor/lib.txt"))
    for path in ("src/a.py", "vendor/ours/a.txt", "assets/a.txt", str(tmp_path / "vendor/a.txt")):
        assert is_silent(tool(hook, "Write", file_path=path, content=PATCH.format("vendor/a.txt")))


def test_where_only_new_files_are_forbidden_old_ones_may_be_edited(hook):
    assert "frozen" in denial(tool(hook, "Write", file_path="migrations/2.sql"))
    assert is_silent(tool(hook, "Write", file_path="migrations/1.sql"))


def test_a_forbidden_file_that_was_touched_may_be_put_back(hook, repo):
    repo.write({"vendor/new.txt": "b\n"})
    assert is_silent(tool(hook, "Bash", command="rm vendor/new.txt"))


def test_the_base_branch_decides_and_its_edits_are_picked_up(hook, repo):
    relaxed = {".prgate/policy.yml": "mode: observe\n"}
    repo.commit(relaxed)
    assert "vendored" in denial(tool(hook, "Write", file_path="vendor/a"))
    repo.base(relaxed)
    assert is_silent(tool(hook, "Write", file_path="vendor/a"))
    assert is_silent(tool(hook, "Bash", command="git commit -n"))


def test_guards_that_are_damaged_in_the_cache_are_loaded_again(hook, tmp_path, monkeypatch):
    monkeypatch.setenv("PRGATE_CACHE_DIR", str(tmp_path / "cache"))
    refused = tool(hook, "Bash", command="git push --force")
    [kept] = tmp_path.glob("cache/guards/*")
    kept.write_text(kept.read_text().replace("git push", "git qush"))
    assert not is_silent(refused)
    assert tool(hook, "Bash", command="git push --force") == refused


def test_a_linked_working_tree_is_guarded(hook, repo, tmp_path):
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    arguments = {"tool_name": "Write", "tool_input": {"file_path": "vendor/a"}}
    assert "vendored" in denial(hook(hook_event_name="PreToolUse", cwd=str(tmp_path / "linked"), **arguments))


def test_a_command_is_read_from_the_folder_that_its_tool_names(hook, repo):
    def shell(command, folder):
        arguments = {"command": command, "dir_path": str(folder)}
        return hook(hook_event_name="BeforeTool", tool_name="run_shell_command", tool_input=arguments)

    for folder in ("vendor", repo.path / "vendor"):
        assert "vendor/lib.txt" in shell("echo b >> lib.txt", folder).report["reason"]
    assert is_silent(shell("echo b >> ../lib.txt", "vendor"))


def test_each_agent_is_refused_in_its_own_dialect(hook, repo):
    skip = {"command": "git commit --no-verify"}
    gemini = hook(hook_event_name="BeforeTool", tool_name="run_shell_command", tool_input=skip)
    assert (gemini.status, gemini.stderr, gemini.report["decision"]) == (0, "", "deny")
    cursor = {"hook_event_name": "preToolUse", "workspace_roots": [str(repo.path)], "tool_name": "Shell"}
    assert hook({**cursor, "tool_input": skip}).report["permission"] == "deny"
    assert hook(hook_event_name="beforeShellExecution", **skip).report["permission"] == "deny"
    assert hook(toolName="bash", toolArgs=json.dumps(skip)).report["permissionDecision"] == "deny"
    assert hook(toolName="edit", toolArgs={"path": "vendor/a"}).report["permissionDecision"] == "deny"
    assert hook(toolName="apply_patch", toolArgs=PATCH.format("vendor/a")).report["permissionDecision"] == "deny"


def test_blocking_findings_are_handed_back_once_in_each_dialect(hook, repo):
    assert is_silent(hook(hook_event_name="Stop", session_id="a"))
    repo.write({"vendor/lib.txt": "b\n"})
    answer = hook(hook_event_name="Stop", session_id="a", stop_hook_active=False).report
    assert answer["decision"] == "block"
    assert "vendored [block] vendor/lib.txt" in answer["reason"]
    assert is_silent(hook(hook_event_name="Stop", session_id="b", stop_hook_active=True))
    assert is_silent(hook(hook_event_name="Stop", session_id="a"))
    assert hook(hook_event_name="AfterAgent", session_id="c").report["decision"] == "block"
    assert hook(stopReason="end_turn", sessionId="d").report["decision"] == "block"
    assert "vendored" in hook(hook_event_name="stop", status="completed", loop_count=0).report["followup_message"]
    assert is_silent(hook(hook_event_name="stop", status="completed", loop_count=1))
    assert is_silent(hook(hook_event_name="stop", status="aborted"))


def test_the_hooks_own_failure_is_shown_and_never_traps_the_agent(hook, repo, tmp_path):
    assert hook([]).status == 1
    assert is_silent(hook(hook_event_name="Stop", cwd=str(tmp_path)))
    repo.base({".prgate/policy.yml": "mod: observe\n"})
    for run in (hook(hook_event_name="Stop"), tool(hook, "Bash", command="ls")):
        assert run.status == 0
        assert "unknown key 'mod'" in run.report["systemMessage"]


def test_with_nothing_to_do_the_engine_is_not_loaded(hook, repo):
    event = {
        "hook_event_name": "PreToolUse",
        "cwd": str(repo.path),
        "tool_name": "Bash",
        "tool_input": {"command": "ls"},
    }
    hook(event)
    script = "import sys; from prgate.cli.main import main; main(['hook']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], input=json.dumps(event), capture_output=True, text=True, check=True
    )
    assert {"yaml", "subprocess", "dataclasses", "prgate.engine.inspect"}.isdisjoint(done.stdout.split())


@given(st.lists(st.sampled_from([*"'\"\\\n;&|<>()`#=$ \r", "git ", "sh -c ", "<<E", "\nE\n", "-n ", "rm ", "sed -i "])))
def test_any_command_line_can_be_read(pieces):
    for words in simple_commands("".join(pieces)):
        assert set(written_files(words)) <= set(words)
        assert not is_instance(words, "git commit -n")
