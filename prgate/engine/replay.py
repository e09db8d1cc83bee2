"""Runs the gate over a branch's merged history, under one policy."""

from dataclasses import replace
from pathlib import Path

from prgate.checks import all_checks
from prgate.engine.gate import judge
from prgate.engine.inspect import Options, Progress, reason_to_skip, refuse_unknown
from prgate.engine.map.excerpts import around_each
from prgate.engine.merges import Reverts, branch_of, title_of
from prgate.engine.redaction import redacted_text
from prgate.engine.rulebook import policy_from_file, policy_in
from prgate.model.change import Commit
from prgate.model.errors import PrgateError
from prgate.model.finding import Severity, Stage, Status
from prgate.model.policy import Policy
from prgate.model.replay import FINDINGS_SHOWN, Merged, Replay, Replayed
from prgate.system.git.change import open_change
from prgate.system.git.history import GitHistory
from prgate.system.git.mainline import merged_into
from prgate.system.git.repository import Repository
from prgate.system.git.store import open_store


def replay(
    repo: Path,
    branch: str | None,
    last: int,
    options: Options,
    *,
    policy_file: Path | None = None,
    progress: Progress | None = None,
) -> Replay:
    """The policy is the one at the branch's tip: the question is what today's rules make of past changes."""
    # Here, or it would be reported as an error of every change.
    refuse_unknown(options.only or ())
    repository = Repository.at(repo)
    branch = branch or repository.default_branch()
    tip = repository.tip_of(branch)
    with open_store(repository) as store:
        history = merged_into(store, tip, last)
        policy = policy_from_file(policy_file) if policy_file else policy_in(GitHistory(store, tip, None).tree(tip))
    is_cut_short = len(history) < last and (repository.common_dir / "shallow").is_file()
    if not history:
        advice = ": this is a shallow clone, so run `git fetch --unshallow`" if is_cut_short else ""
        raise PrgateError(f"{branch} has only one commit, and so no change to replay{advice}")
    not_replayed = _not_replayed(policy, options)
    reverts, changes = Reverts(), []
    for done, merged in enumerate(history):
        if progress:
            progress(done, len(history), merged.sha[:7])
        replayed, commits = _replayed(repo, merged, policy, options)
        changes.append(replace(replayed, reverted_by=reverts.reverter_of(merged, (commit.sha for commit in commits))))
        reverts.note(merged, (commit.message for commit in commits))
    rules = {requirement.id: requirement.rule for requirement in policy.requirements}
    replayed_all = Replay(branch, policy.digest, tuple(changes), rules, not_replayed, is_cut_short)
    return replace(replayed_all, is_everyone_accountable=policy.accountability == "everyone")


def _not_replayed(policy: Policy, options: Options) -> tuple[str, ...]:
    in_force = (check for check in all_checks() if policy.enforcements(check.id))
    return tuple(
        check.id for check in in_force if check.stage is not Stage.STATIC or reason_to_skip(check, policy, options.only)
    )


def _replayed(repo: Path, merged: Merged, policy: Policy, options: Options) -> tuple[Replayed, tuple[Commit, ...]]:
    bare = Replayed(merged.sha, merged.day, redacted_text(title_of(merged)))
    try:
        with open_change(repo, merged.parent, merged.sha) as change:
            verdict = judge(replace(change, branch=branch_of(merged)), policy, replace(options, map=False))
            shown = verdict.open_findings(Severity.BLOCK, Severity.REVIEW)[:FINDINGS_SHOWN] if options.diff else ()
            excerpts = around_each(change, shown, verdict.findings)
    except PrgateError as error:
        return replace(bare, errors=(str(error),)), ()
    failed = (outcome for outcome in verdict.outcomes if outcome.result.status is Status.ERROR)
    unexamined = (file for outcome in verdict.outcomes for file in outcome.result.unexamined)
    replayed = replace(
        bare,
        agents=verdict.agent.agents,
        models=verdict.agent.models,
        findings=verdict.open_findings(),
        errors=tuple(f"{outcome.check} could not finish: {outcome.result.reason}" for outcome in failed),
        unexamined=tuple(dict.fromkeys(file.path for file in unexamined)),
        excerpts=excerpts,
    )
    return replayed, change.commits
