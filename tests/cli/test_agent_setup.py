import json
import re
import subprocess
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.cli.agent_setup import AGENTS, set_up, upgrade_hooks
from prgate.model.errors import PrgateError
from prgate.system.settings_files import merged_json

HOOK = "if command -v prgate >/dev/null; then prgate hook; fi"
SERVERS = {
    "claude": (".mcp.json", "CLAUDE.md"),
    "codex": (".codex/config.toml", "AGENTS.md"),
    "cursor": (".cursor/mcp.json", "AGENTS.md"),
    "copilot": (".mcp.json", ".github/copilot-instructions.md"),
    "gemini": (".gemini/settings.json", "GEMINI.md"),
}


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file() and ".git" not in path.parts}


@pytest.mark.parametrize("agent", AGENTS)
def test_each_agent_gets_the_server_the_hook_and_at_most_ten_lines_once(repo, agent):
    settings, instructions = (repo.path / name for name in SERVERS[agent])
    repo.write({SERVERS[agent][1]: "Use tabs."})
    set_up(repo.path, agent)
    text = settings.read_text()
    servers = tomllib.loads(text)["mcp_servers"] if agent == "codex" else json.loads(text)["mcpServers"]
    assert servers["prgate"]["command"] == "prgate-mcp"
    assert instructions.read_text().startswith("Use tabs.\n\n## prgate")
    assert len(instructions.read_text().splitlines()) <= 11
    once = contents(repo.path)
    assert b"".join(once.values()).count(b"prgate hook") == 2
    assert all(line.startswith("Kept") for line in set_up(repo.path, agent)[:2])
    assert contents(repo.path) == once


def test_other_servers_hooks_and_the_users_own_entry_survive(repo):
    servers = {"mcpServers": {"db": {"command": "db"}, "prgate": {"command": "uvx", "args": ["--run-tests"]}}}
    settings = {"model": "x", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}
    repo.write({".mcp.json": json.dumps(servers), ".claude/settings.json": json.dumps(settings)})
    set_up(repo.path, "claude")
    assert json.loads((repo.path / ".mcp.json").read_text()) == servers
    merged = json.loads((repo.path / ".claude/settings.json").read_text())
    assert merged["model"] == "x"
    assert [entry["hooks"][0]["command"] for entry in merged["hooks"]["Stop"]] == ["say done", HOOK]


@pytest.mark.parametrize("agent", AGENTS)
def test_the_hooks_do_nothing_where_prgate_is_missing(repo, tmp_path, agent):
    set_up(repo.path, agent)
    commands = re.findall(r'"([^"\n]*prgate hook[^"\n]*)"', b"".join(contents(repo.path).values()).decode())
    assert len(commands) == 2
    for command in commands:
        done = subprocess.run(["/bin/sh", "-c", command], env={"PATH": str(tmp_path)}, capture_output=True, check=False)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_the_bare_hook_of_the_first_release_is_upgraded_and_the_users_own_is_kept(repo):
    set_up(repo.path, "claude")
    set_up(repo.path, "gemini")
    current = contents(repo.path)
    for path, content in current.items():
        path.write_bytes(content.replace(HOOK.encode(), b"prgate hook"))
    assert "Updated .claude/settings.json." in set_up(repo.path, "claude")
    [line] = upgrade_hooks(repo.path)
    assert line.startswith("Updated .gemini/settings.json.")
    assert contents(repo.path) == current
    repo.write({".cursor/hooks.json": '{"hooks": {"stop": [{"command": "prgate hook --base dev"}]}}'})
    assert upgrade_hooks(repo.path) == []


@pytest.mark.parametrize("agent", AGENTS)
def test_running_the_tests_is_offered_and_can_be_allowed_later(repo, agent):
    settings = repo.path / SERVERS[agent][0]
    assert "--agent-runs-tests" in set_up(repo.path, agent)[-1]
    assert "--run-tests" not in settings.read_text()
    for _ in range(2):
        assert "--agent-runs-tests" not in set_up(repo.path, agent, runs_tests=True)[-1]
    text = settings.read_text()
    servers = tomllib.loads(text)["mcp_servers"] if agent == "codex" else json.loads(text)["mcpServers"]
    assert servers["prgate"]["args"].count("--run-tests") == 1


def test_comments_a_byte_order_mark_and_line_endings_survive(repo):
    before = '\ufeff{\r\n\t// ours\r\n\t"mcpServers": {\r\n\t\t"a": {"url": "http://a/*"} // slow\r\n\t},\r\n}\r\n'
    repo.write({".gemini/settings.json": before, "GEMINI.md": "Café\r\n".encode("cp1252")})
    set_up(repo.path, "gemini")
    after = (repo.path / ".gemini/settings.json").read_bytes().decode()
    assert after.startswith(before[: before.index(" // slow")] + ', // slow\r\n\t\t"prgate": {\r\n')
    assert after.count("\n") == after.count("\r\n")
    assert (repo.path / "GEMINI.md").read_bytes().startswith(b"Caf\xe9\r\n\r\n## prgate\r\n")


def test_toml_is_appended_to(repo):
    before = '# Ours\nmodel = "x"\n[mcp_servers.db]\ncommand = "db"'
    repo.write({".codex/config.toml": before})
    set_up(repo.path, "codex")
    after = (repo.path / ".codex/config.toml").read_text()
    assert after.startswith(before)
    assert list(tomllib.loads(after)["mcp_servers"]) == ["db", "prgate"]


@pytest.mark.parametrize(
    ("agent", "name", "text", "cause"),
    [
        ("claude", ".claude/settings.json", '{\n"hooks": }', "line 2"),
        ("claude", ".claude/settings.json", '{"hooks": []}', "hooks is not an object"),
        ("claude", ".claude/settings.json", '{"hooks": {}, "hooks": {}}', "twice"),
        ("cursor", ".cursor/hooks.json", "[]", "the file is not an object"),
        ("codex", ".codex/config.toml", "mcp_servers = {}", "not written as a table"),
        ("codex", ".codex/config.toml", "model = ", "Invalid value"),
    ],
)
def test_a_file_that_cannot_be_merged_is_named_and_nothing_is_written(repo, agent, name, text, cause):
    repo.write({name: text})
    before = contents(repo.path)
    with pytest.raises(PrgateError, match=f"{name}.*{cause}"):
        set_up(repo.path, agent)
    assert contents(repo.path) == before


def test_a_link_is_followed_only_inside_the_repository(repo, tmp_path):
    repo.write({"AGENTS.md": "Use tabs.\n"})
    (repo.path / "CLAUDE.md").symlink_to("AGENTS.md")
    (repo.path / "GEMINI.md").symlink_to(tmp_path / "elsewhere.md")
    set_up(repo.path, "claude")
    set_up(repo.path, "codex")
    assert (repo.path / "CLAUDE.md").is_symlink()
    assert (repo.path / "AGENTS.md").read_text().count("## prgate") == 1
    with pytest.raises(PrgateError, match="outside the repository"):
        set_up(repo.path, "gemini")


def test_a_new_claude_file_imports_the_shared_instructions(repo):
    set_up(repo.path, "codex")
    set_up(repo.path, "claude")
    assert (repo.path / "CLAUDE.md").read_text() == "@AGENTS.md\n"


TEXT = st.text('ab/*"\\{}[],: \n', max_size=6)
VALUES = st.recursive(
    TEXT | st.integers() | st.none(), lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=5
)


@given(st.dictionaries(TEXT, VALUES, max_size=4), st.lists(VALUES, max_size=4), st.sampled_from([None, 2, "\t"]))
def test_merging_json_only_adds(others, hooks, indent):
    before = json.dumps({**others, "hooks": {"stop": hooks}}, indent=indent)
    after = merged_json(before, {"new": 1, "hooks": {"stop": ["ours"]}}, lambda _: False)
    assert json.loads(after) == {**others, "new": 1, "hooks": {"stop": [*hooks, "ours"]}}


def test_a_file_that_git_ignores_is_pointed_out(repo):
    repo.base({".gitignore": ".claude/\n"})
    assert any(line.startswith("Git ignores .claude/settings.json:") for line in set_up(repo.path, "claude"))
