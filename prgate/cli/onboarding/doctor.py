"""`prgate doctor`."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from prgate.cli.onboarding import on_github, planted_flaws, wiring
from prgate.cli.onboarding.diagnosis import Diagnosis, Health
from prgate.cli.onboarding.trying import try_tests
from prgate.cli.terminal import show
from prgate.engine.local_policy import local_policy
from prgate.model.errors import PrgateError
from prgate.model.wording import count
from prgate.run.settings import has_tests
from prgate.system import process
from prgate.system.git.repository import Repository, user_environment
from prgate.system.sandbox import sandbox_problem


def run_doctor(folder: Path, *, tries_tests: bool = False) -> int:
    repository = Repository.at(folder)
    examinations: dict[str, Callable[[], Iterator[Diagnosis]]] = {
        "git": lambda: _git(repository),
        "policy": lambda: _policy(folder, repository),
        "scanners": planted_flaws.scanners,
        "sandbox": _sandbox,
        "tests": lambda: _tests(folder, repository, tries_tests),
        "github": lambda: on_github.github(folder, repository.checkout),
    }
    tally: Counter[Health] = Counter()
    for subject, examine in examinations.items():
        for diagnosis in _surviving(subject, examine):
            tally[diagnosis.health] += 1
            show(f"{diagnosis}\n")
    unknown = f", {tally[Health.UNKNOWN]} not checked" if tally[Health.UNKNOWN] else ""
    show(f"\n{count(tally[Health.FAIL], 'problem')}, {count(tally[Health.WARN], 'warning')}{unknown}\n")
    return 1 if tally[Health.FAIL] else 0


def _surviving(subject: str, examine: Callable[[], Iterator[Diagnosis]]) -> Iterator[Diagnosis]:
    try:
        yield from examine()
    except PrgateError as error:
        yield Diagnosis(Health.FAIL, subject, str(error))


def _git(repository: Repository) -> Iterator[Diagnosis]:
    version = os.fsdecode(process.run(["git", "--version"], env=user_environment()).stdout).strip()
    if (repository.common_dir / "shallow").is_file():
        yield Diagnosis(Health.WARN, "git", "a shallow clone can hide the merge base: run `git fetch --unshallow`")
    else:
        yield Diagnosis(Health.OK, "git", f"{version}; changes are compared with {repository.default_branch()}")


def _policy(folder: Path, repository: Repository) -> Iterator[Diagnosis]:
    if not repository.ask("rev-list", "--all", "--max-count=1"):
        yield Diagnosis(Health.UNKNOWN, "policy", "it is read once there is a commit")
        return
    policy = local_policy(folder)
    rules = f"{count(len(policy.in_force), 'requirement')} in force"
    if policy.mode == "observe":
        yield Diagnosis(Health.WARN, "policy", f"{policy.source}: {rules}, but `mode: observe` holds nothing up")
    else:
        yield Diagnosis(Health.OK, "policy", f"{policy.source or 'no file, so the defaults apply'}: {rules}")
    if repository.checkout and repository.resolve("HEAD"):
        yield from wiring.workflows(repository.checkout, policy)
        yield from wiring.teams(repository.checkout, policy)


def _tests(folder: Path, repository: Repository, tries_tests: bool) -> Iterator[Diagnosis]:
    try:
        policy = local_policy(folder)
    except PrgateError:
        return  # Reported with the policy.
    if tries_tests:
        yield from try_tests(repository.checkout or folder, policy)
    elif "tests" in policy.settings:
        yield Diagnosis(Health.UNKNOWN, "tests", "their setup was not tried: `prgate doctor --try-tests` runs it")
    if "tests" in policy.settings and not has_tests(policy):
        advice = "once they work, remove `wait: false` from the policy"
        yield Diagnosis(Health.WARN, "tests", f"pull requests neither run them nor wait for them: {advice}")


def _sandbox() -> Iterator[Diagnosis]:
    if problem := sandbox_problem():
        yield Diagnosis(Health.WARN, "sandbox", f"--run-tests would run unconfined here: {problem}")
    else:
        yield Diagnosis(Health.OK, "sandbox", "bubblewrap starts")
