import random
import shlex

import pytest

from prgate.code.shell import ShellOptions, commands_in, plain_command


def find(script, program, **options):
    return next(command for command in commands_in(script, ShellOptions(**options)) if command.program == program)


@pytest.mark.parametrize(
    "line",
    [
        "pytest -q tests",
        "CI=1 sudo -u ci timeout 5m .venv/bin/pytest -q tests",
        "uv run --with x --frozen python3.12 -W error -m pytest -q tests",
        "python -m coverage run -m pytest -q tests",
        "env A=1 poetry run pytest '-q' \\\n  \"tests\" 2>&1 | tee log",
        'echo "$(pytest -q tests)"',
        "bash -ec 'cd api && pytest -q tests'",
        "uv run -p ${{ matrix.python }} pytest -q > out tests",
        " && ".join(["true"] * 300) + " && pytest -q tests",
    ],
)
def test_finds_the_program_behind_launchers_and_quotes(line):
    assert find(line, "pytest").arguments == ("-q", "tests")


def test_text_is_not_taken_for_a_command():
    script = "# rm a\necho 'rm b; rm c'\ncat <<EOF\nrm d\nEOF\n"
    assert [command.program for command in commands_in(script)] == ["echo", "cat"]


def test_follows_folders_and_redirections():
    script = "cd web && (cd ui; a > x) && b 2>&1 | c >> y\ncd $HOME\ncat <<EOF > z\nhi\nEOF\n"
    seen = {command.program: (command.folder, command.written) for command in commands_in(script)}
    assert [seen[name] for name in ("a", "b", "c", "cat")] == [
        ("web/ui", ("x",)),
        ("web", ()),
        ("web", ("y",)),
        (None, ("z",)),
    ]


@pytest.mark.parametrize(
    ("script", "sign"),
    [
        ("pytest || true", "|| true"),
        ("cd a && pytest > log || { echo failed; cat log; }", "|| cat"),
        ("pytest 2>&1 | tee log", "| tee"),
        ("pytest || [ $? -eq 1 ]", "$? -eq 1"),
        ("set +e\npytest\necho done", "set +e"),
        ("set +e\npytest\nexit 0", "exit 0"),
        ("set +e\npytest\ncode=$?\necho $code", "$?"),
        ("set +e\npytest\ncode=$?\nif [ $code -eq 1 ]; then exit 0; fi\nexit $code", "$code -eq 1"),
        ("exit 0\npytest", "exit 0"),
        ("trap 'exit 0' EXIT\npytest", "trap 'exit 0' EXIT"),
        ("pytest && echo ok\necho done", "&&"),
        ("if pytest; then echo ok; else echo failed; fi", "if"),
        ("if false; then pytest; fi", "if false"),
        ("pytest || code=$?\necho $code", "$?"),
        ("set +e\npytest\ncase $? in 0|1) exit 0;; *) exit 1;; esac", "0|1"),
        ("run() { pytest; }\nrun || true", "|| true"),
        ("run() { pytest; run; }\nrun", None),
        ("pytest || code=$?\nclean\nexit $code", None),
        ("pytest &", "&"),
        ("echo $(pytest)", "$(...)"),
        ("sh -c 'pytest; echo done'", "no set -e"),
        ("pytest\necho done", None),
        ("pytest && echo ok", None),
        ("pytest || exit 1", None),
        ("pytest || { echo failed; exit 1; }", None),
        ("pytest || failed=1", None),
        ("pytest || pytest --last-failed", None),
        ("set -euo pipefail\npytest | tee log", None),
        ("pytest | tee log\nexit ${PIPESTATUS[0]}", None),
        ("set +e\npytest\ncode=$?\nclean\nexit $code", None),
        ("if ! pytest; then echo failed; exit 1; fi", None),
        ("if [ -d tests ]; then pytest; else echo none; fi", None),
        ("out=$(pytest)", None),
        ("pytest & wait $!", None),
    ],
)
def test_says_what_loses_an_exit_status(script, sign):
    assert find(script, "pytest", errexit=True).ignored == sign


def test_a_plain_command_needs_no_shell():
    assert plain_command("A=1 python -c 'print(1); print(2)'  # two").words == ("python", "-c", "print(1); print(2)")
    for line in ("a | b", "a; b", "a > b", "a $HOME", "a `b`", "a &", "a 'b", ""):
        assert plain_command(line) is None, line


def test_quoted_words_come_back_whole_and_noise_never_raises():
    chance = random.Random(1)
    alphabet = "ab \"'\\$;|&<>(){}`#\n=é-"
    for _ in range(300):
        words = ["run", *("".join(chance.choices(alphabet, k=chance.randint(1, 8))) for _ in range(3))]
        assert list(commands_in(shlex.join(words))[0].words) == words
        assert all(command.ignored != "" for command in commands_in(" ".join(words)))
