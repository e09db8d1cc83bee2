"""`prgate init`."""

import argparse
import math
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2
import yaml

from prgate.cli import agent_setup
from prgate.cli.onboarding import action_address
from prgate.cli.onboarding.diagnosis import Health
from prgate.cli.onboarding.learning.toolchain import steps_for
from prgate.cli.onboarding.survey import Survey, survey
from prgate.cli.onboarding.trying import try_tests
from prgate.cli.onboarding.workflows import (
    FOLDER,
    LAYOUTS,
    UNKNOWN_ACTION,
    Workflow,
    awaited_workflows,
    outside_checks,
    read_workflows,
)
from prgate.cli.terminal import show
from prgate.engine.local_policy import local_policy
from prgate.github.snapshot import awaits_tests
from prgate.model import limits
from prgate.model.errors import PrgateError
from prgate.model.policy import Policy
from prgate.model.wording import listing
from prgate.policy.load import POLICY_PATHS
from prgate.pull.description.template import is_template
from prgate.report.escaping import printable
from prgate.run.settings import has_tests, projects_in
from prgate.system.data import TEMPLATES
from prgate.system.git.change import open_change
from prgate.system.git.repository import Repository
from prgate.system.text import read_text

TEMPLATE_PATH = ".github/pull_request_template.md"

_NO_ADDRESS = (
    "The workflows cannot run yet, because prgate does not know where its Action is published.",
    "Run this again with --action OWNER/REPO@COMMIT.",
    "",
)
_SOLO = ("The policy has `solo: true`, so a change's owner may approve it alone. In a team, remove that line.", "")
_TRY_NOW = "Try the tests now? That downloads their dependencies and runs the project's code."
_UNTRIED = (
    "The tests' setup has not been tried, so pull requests do not wait for them yet.",
    "`prgate init --try-tests` tries it, and turns them on if it works.",
    "",
)
_NOT_WAITING = re.compile(rb"^ +wait: false +# Untried.*\n", re.MULTILINE)
_LAST_STEP = (
    "Commit these to the default branch. One setting is then left, on GitHub:",
    "  Settings > Rules > Rulesets > New branch ruleset > Require status checks to pass > add `prgate`",
    "`prgate doctor` checks the result.",
)
_HELD = (
    "GitHub holds the workflows of a pull request from Copilot or GITHUB_TOKEN until a person approves them.",
    "For Copilot, the coding agent's settings lift that. Otherwise comment `/prgate`, or use prgate's App.",
    "",
)


def run_init(arguments: argparse.Namespace) -> int:
    repository = Repository.at(Path(arguments.repo))
    if not (root := repository.checkout):
        raise PrgateError(f"{arguments.repo} has no working tree to write to")
    workflows = read_workflows(root)
    found = survey(repository, root, workflows)
    layout = arguments.layout or next((name for name in LAYOUTS if _present(root, name)), "split")
    action = _action(arguments.action, workflows)
    files, kept = _policy_and_template(root, found, layout)
    policy, is_new = local_policy(root), POLICY_PATHS[0] in files
    if is_new and found.tests.projects and layout != "single":
        policy = replace(policy, settings={**policy.settings, "tests": found.tests.tests})
    runs_tests = "tests" in policy.settings or awaits_tests(policy)
    # GitHub reads these names as patterns.
    awaited = [re.sub(r"[*+?!\[\]]", r"\\\g<0>", name) for name in awaited_workflows(workflows, policy)]
    values = {"action": action, "runs_tests": runs_tests, "awaited": awaited}
    values["toolchain"] = _toolchain(repository, root, policy, workflows) if runs_tests else []
    values["outside_checks"] = outside_checks(workflows, policy)
    if runs_tests or layout != "app":
        files |= {f"{FOLDER}/{name}": _rendered(name, **values) for name in LAYOUTS[layout]}
    for name in files:
        if not (root / name).resolve().is_relative_to(root):
            raise PrgateError(f"{name} leads outside the repository, so nothing was written")
    # First, because an agent's settings can refuse to be merged, and then nothing should have been written.
    agents = (agent_setup.set_up(root, agent, arguments.agent_runs_tests) for agent in arguments.agent or ())
    connected = [line for lines in agents for line in (*lines, "")]
    connected += agent_setup.upgrade_hooks(root)
    _say(f"Found {found.summary}.", "", *(f"  kept       {name}" for name in kept))
    for name, text in files.items():
        _say(f"  {_write(root, name, text, action, force=arguments.force)}")
    lacks_address = any(UNKNOWN_ACTION in text for text in files.values())
    _say("", *connected, *(_NO_ADDRESS if lacks_address else ()), *(_SOLO if is_new and found.committers == 1 else ()))
    if "tests" in policy.settings:
        _say(*(found.tests.notes if is_new else ()))
        _offer_trial(root, is_asked_for=arguments.try_tests)
    _say(*_warnings(root, layout, runs_tests, kept), *_LAST_STEP)
    return 0


def _toolchain(repository: Repository, root: Path, policy: Policy, workflows: list[Workflow]) -> list[dict[str, Any]]:
    if not repository.resolve("HEAD"):
        return []
    with open_change(root, "HEAD") as change:
        return steps_for(change.head_tree, projects_in(policy, change.head_tree), workflows)


def _offer_trial(root: Path, *, is_asked_for: bool) -> None:
    policy = local_policy(root)
    if has_tests(policy) and not is_asked_for:
        return
    if not (is_asked_for or _agrees(_TRY_NOW)):
        _say(*_UNTRIED)
        return
    _say("Trying the tests. The setup may take minutes.")
    works = True
    for diagnosis in try_tests(root, policy):
        show(f"{diagnosis}\n")
        works &= diagnosis.health is not Health.FAIL
    path = root / str(policy.source)
    if not works:
        _say("", "Correct `tests` in the policy, and run `prgate init --try-tests` again.")
        _say(*([] if has_tests(policy) else ["Until they work, pull requests do not wait for them."]), "")
    elif not has_tests(policy) and path.is_file() and _NOT_WAITING.search(text := path.read_bytes()):
        path.write_bytes(_NOT_WAITING.sub(b"", text))
        _say("", "They work, so pull requests will wait for them.", "")


def _say(*lines: str) -> None:
    show("".join(f"{printable(line)}\n" for line in lines))


def _present(root: Path, layout: str) -> list[str]:
    return [f"{FOLDER}/{name}" for name in LAYOUTS[layout] if (root / FOLDER / name).exists()]


def _action(given: str | None, workflows: list[Workflow]) -> str:
    if given is not None:
        return action_address.checked(given)
    in_use = (uses for workflow in workflows for _, uses, _ in workflow.prgate_steps() if uses != UNKNOWN_ACTION)
    return next(in_use, None) or action_address.installed_from() or UNKNOWN_ACTION


def _policy_and_template(root: Path, found: Survey, layout: str) -> tuple[dict[str, str], list[str]]:
    """Those to write, and those to keep. Once they exist they are their owners' work, and never replaced."""
    files = {}
    kept = [name for name in _inside(root, ".prgate") if name.lower() in POLICY_PATHS]
    if not kept:
        tests = yaml.safe_dump(found.tests.tests, sort_keys=False, width=math.inf, allow_unicode=True)
        files[POLICY_PATHS[0]] = _rendered("policy.yml", found=found, tests=tests, runs_tests=layout != "single")
    templates = [name for folder in (".github", "", "docs") for name in _inside(root, folder) if is_template(name)]
    if not templates:
        files[TEMPLATE_PATH] = _rendered("pull_request_template.md")
    return files, kept + templates


def _inside(root: Path, folder: str) -> list[str]:
    return sorted(path.relative_to(root).as_posix() for path in (root / folder).glob("*"))


def _rendered(name: str, **values: object) -> str:
    # A workflow's own expressions use Jinja's usual braces.
    environment = jinja2.Environment(
        "<%",
        "%>",
        "<<",
        ">>",
        loader=jinja2.FileSystemLoader(TEMPLATES / "init"),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(f"{name}.j2").render(**values)


def _write(root: Path, name: str, text: str, action: str, *, force: bool) -> str:
    path, outcome = root / name, "wrote     "
    if path.exists():
        old = read_text(path, "file", limits.POLICY_BYTES)
        if old == text:
            return f"unchanged  {name}"
        # Filling in our own placeholder loses nothing.
        only_the_address = old.replace(UNKNOWN_ACTION, action) == text
        if not (force or only_the_address or _agrees(f"{name} differs from what prgate would write. Replace it?")):
            return f"kept       {name} (it differs from what prgate would write; --force replaces it)"
        outcome = "replaced  "
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise PrgateError(f"cannot write {name}: {error.strerror}") from error
    return f"{outcome} {name}"


def _agrees(question: str) -> bool:
    try:
        return sys.stdin.isatty() and input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _warnings(root: Path, layout: str, runs_tests: bool, kept: list[str]) -> list[str]:
    lines = [] if layout == "app" else list(_HELD)
    if others := [file for other in LAYOUTS if other != layout for file in _present(root, other)]:
        lines += [f"Delete {listing(others)}: two layouts would get in each other's way.", ""]
    if layout == "single" and runs_tests:
        lines += ["The policy waits for test results, which --layout single cannot deliver.", ""]
    places = [root / name for name in kept if is_template(name)]
    own = [path for place in places for path in (place, *place.glob("*")) if path.is_file()]
    if own and not any("owner" in read_text(path, "template", limits.POLICY_BYTES).lower() for path in own):
        lines += [
            "Add an Owner section to your pull request template: an agent's change must name one.",
            "",
        ]
    return lines
