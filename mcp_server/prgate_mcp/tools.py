"""The tools, as plain functions over the engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from prgate.checks import all_checks
from prgate.engine import gate
from prgate.engine.briefing import LONGEST_TASK, MOST_PATHS, BriefingBuilder
from prgate.engine.describing import drafted, judge_description
from prgate.engine.inspect import Options, Progress
from prgate.engine.rule_trials import try_draft
from prgate.engine.rulebook import policy_for
from prgate.model.change import Change
from prgate.model.check import Execution
from prgate.model.errors import PrgateError
from prgate.model.finding import Outcome, Stage
from prgate.model.policy import Policy
from prgate.report import agent_report, briefing_report
from prgate.report.escaping import printable_lines
from prgate.report.explanation import explain
from prgate.report.trial_report import render_trial
from prgate.system.git.change import open_change
from prgate_mcp.worktrees import Worktrees

_LONGEST_DRAFT = 50_000
_MERGES_TRIED = 30
_FOLDER = {
    "type": "string",
    "maxLength": 4096,
    "description": "Your working directory, if you have moved to another git worktree of this repository.",
}

Answer = str | tuple[str, ...]
"""Its text, or several blocks of text."""

INSTRUCTIONS = (
    "prgate gates this repository's pull requests. Call get_requirements before you write code, check_change after "
    "you edit, and check_description before you open the pull request."
)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: Mapping[str, Mapping[str, Any]]
    required: tuple[str, ...] = ()
    may_run_code: bool = False
    """If the server was started with --run-tests."""


TOOLS = (
    Tool(
        "get_requirements",
        "Call before writing code. Returns the rules that the pull request will be held to for this task, with the "
        "test command, the owners, the protected paths and what the description needs.",
        {
            "task": {
                "type": "string",
                "maxLength": LONGEST_TASK,
                "description": "What you are about to do, in English. Name the libraries, formats and kinds of input.",
            },
            "paths": {
                "type": "array",
                "items": {"type": "string"},
                "maxItems": MOST_PATHS,
                "description": "The files and folders that you expect to add or edit, from the top of the repository.",
            },
            "folder": _FOLDER,
        },
    ),
    Tool(
        "explain_requirement",
        "Call when a rule or a finding is unclear. Returns its reason, a wrong and a right example, its owner and "
        "the checks that enforce it.",
        {
            "id": {
                "type": "string",
                "maxLength": 200,
                "description": "A requirement or a check, such as sql-parameters.",
            }
        },
        required=("id",),
    ),
    Tool(
        "check_change",
        "Call after editing. Runs the pull request's own gate on the working tree, uncommitted files included, and "
        "returns what to fix. It changes no file.",
        {
            "run_tests": {
                "type": "boolean",
                "default": False,
                "description": "Also run the tests and probes in a copy, and say what behaviour changed. Slower.",
            },
            "folder": _FOLDER,
        },
        may_run_code=True,
    ),
    Tool(
        "check_description",
        "Call before opening the pull request. Returns what the description lacks or gets wrong or, with no body, a "
        "draft.",
        {"body": {"type": "string", "default": "", "description": "The description, in Markdown."}, "folder": _FOLDER},
        may_run_code=True,
    ),
    Tool(
        "try_rule",
        "Call when asked to turn a written rule into a checked one. Runs a draft requirement on its own examples and "
        "on recent merges, and changes nothing. explain_requirement on a check, such as content, lists its options.",
        {
            "draft": {
                "type": "string",
                "maxLength": _LONGEST_DRAFT,
                "description": "One requirement in YAML: id, rule, enforced_by, and examples with `wrong` and `right`, "
                "each a mapping from path to text.",
            }
        },
        required=("draft",),
    ),
)


class Tools:
    """One method a tool. Each returns its answer, or raises PrgateError."""

    def __init__(self, repo: Path, base: str | None, execution: Execution | None) -> None:
        self._repo = repo
        self._base = base
        self._worktrees = Worktrees(repo)
        self._briefings = cache(lambda top: BriefingBuilder(top, base))
        self._last_run: tuple[object, Sequence[Outcome]] = (None, ())
        self.execution = execution

    def get_requirements(self, progress: Progress, task: str = "", paths: Sequence[str] = (), folder: str = "") -> str:
        return briefing_report.render(self._briefings(self._worktrees.holding(folder)).brief(task, paths))

    def explain_requirement(self, progress: Progress, id: str) -> str:
        survey, id = self._briefings(self._worktrees.home).survey(), id.strip()
        policy, status = survey.policy, ""
        if survey.edited and survey.edited.requirement(id) and not policy.requirement(id):
            policy, status = survey.edited, ", the working tree's: enforced only once it is merged"
        return "\n".join(
            [*printable_lines(explain(id, policy, all_checks())), "", f"Rulebook {policy.digest}{status}."]
        )

    def check_change(self, progress: Progress, run_tests: bool = False, folder: str = "") -> str:
        if run_tests and not self.execution:
            raise PrgateError(
                "this server may not run tests: a person allows that by starting it as `prgate-mcp --run-tests`. "
                "Call check_change without run_tests, and run the tests yourself"
            )
        with open_change(self._worktrees.holding(folder), self._base) as change:
            if not change.files:
                return self._nothing_compared(change, folder)
            policy = policy_for(change)
            verdict = gate.judge(
                change, policy, Options(execution=self.execution if run_tests else None, progress=progress)
            )
        if run_tests:
            dynamic = [outcome for outcome in verdict.outcomes if outcome.stage is Stage.DYNAMIC]
            self._last_run = _identity(change, policy), dynamic
        offer = "To run the tests too, call this with run_tests=true.\n" if self.execution and not run_tests else ""
        return agent_report.render(verdict) + self._worktrees.named(folder) + offer

    def check_description(self, progress: Progress, body: str = "", folder: str = "") -> Answer:
        with open_change(self._worktrees.holding(folder), self._base) as change:
            policy = policy_for(change)
            tested, outcomes = self._last_run
            outcomes = outcomes if tested == _identity(change, policy) else ()
            verdict = judge_description(change, policy, body, outcomes, self.execution) if body.strip() else None
            if not change.files:
                return self._nothing_compared(change, folder)
            if verdict:
                return agent_report.render_description(verdict) + self._worktrees.named(folder)
            # Apart from the draft, so that no local path is pasted into a pull request.
            return drafted(change, policy, outcomes), self._worktrees.named(folder)

    def _nothing_compared(self, change: Change, folder: str) -> str:
        return (
            f"NOTHING CHECKED: no file differs from the base branch ({change.base[:7]}), so there is no verdict. "
            "Work that is committed on the base branch itself is not a change.\n"
            f"{self._worktrees.named(folder)}rulebook {policy_for(change).digest}\n"
        )

    def try_rule(self, progress: Progress, draft: str) -> str:
        return render_trial(*try_draft(self._repo, self._base, draft, _MERGES_TRIED))


def _identity(change: Change, policy: Policy) -> object:
    """What a run of the tests holds for. Committing the same files does not alter it."""
    return change.base, change.head_tree.oid, policy.digest
