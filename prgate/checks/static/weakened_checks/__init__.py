from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage

_DETAILS = """\
Settings are parsed and compared, so a deleted threshold counts and one that moves to another file does not. A new file
that a tool reads instead of the old one counts as deleting the old one's settings. It knows coverage.py, pytest, mypy,
Pyright, ty, Ruff, Flake8, Pylint, TypeScript, ESLint, Biome, Jest, Vitest, Playwright, nyc, Codecov, golangci-lint,
Cargo's lints, Maven, MSBuild and RuboCop.

In CI files, pre-commit hooks, task runners' files and shell scripts it finds a test, lint or type command that is
removed or switched off, whose exit status is lost (`|| true`, `| tee` without `pipefail`, a later `exit 0`, an accepted
status), or that now rewrites its snapshots.

It stays quiet on a tool's first settings, a tool replaced by another, and a workflow or script that gates nothing. A
rule ignored for some files only is a warning. Values that a script computes, shared presets, and Gradle's and Rake's
build scripts are not followed."""


def run(context: CheckContext) -> Result:
    from prgate.checks.static.weakened_checks.judge import judge_checks

    return judge_checks(context)


CHECK = Check(
    id="weakened-checks",
    stage=Stage.STATIC,
    summary="Coverage, lint, type and CI settings lowered or deleted, and test steps removed or allowed to fail.",
    details=_DETAILS,
    run=run,
)
