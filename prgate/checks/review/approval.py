from collections.abc import Iterator

from prgate.model.check import Check
from prgate.model.finding import Finding, Result, Severity, Stage, not_applicable
from prgate.model.pull import PullRequest
from prgate.model.wording import at, code, count, listing
from prgate.pull.people.approvals import Approvals
from prgate.pull.submission import NO_PULL_REQUEST, ReviewContext, Submission


def run(context: ReviewContext) -> Result:
    submission = context.submission
    pull, approvals = submission.pull, submission.approvals
    if not pull or not approvals:
        return NO_PULL_REQUEST
    in_doubt = any(finding.awaits_approval for finding in context.findings)
    if not in_doubt and not submission.is_accountable:
        return not_applicable("no sign of an agent, and no finding that needs a review")
    findings = [*_objections(approvals), *_unanswered_threads(submission, pull)]
    if (in_doubt or submission.policy.approvals) and not approvals.suffice:
        findings += _missing_approvals(approvals, submission.change.head)
    return Result(tuple(findings), notes=approvals.notes)


def _waiting(rule: str, message: str, who: str, fix: str, path: str | None = None, line: int | None = None) -> Finding:
    return Finding(message, Severity.REVIEW, rule, path, line, fix=fix, waiting_for=who)


def _objections(approvals: Approvals) -> Iterator[Finding]:
    for login in map(at, approvals.objecting):
        fix = "Review again once your request for changes is met."
        yield _waiting("changes-requested", f"{login} requested changes.", login, fix)


def _unanswered_threads(submission: Submission, pull: PullRequest) -> Iterator[Finding]:
    answerers = {pull.author.lower(), *submission.ownership.owners}
    for thread in pull.threads:
        first, *later = [(user or "").lower() for user in thread.users] or [""]
        is_a_question = first not in answerers and submission.accounts.is_maintainer(first)
        if is_a_question and not thread.resolved and answerers.isdisjoint(later):
            who = at(submission.ownership.owner or pull.author)
            fix = f"Answer the thread by @{first}" + (f" on {code(thread.path)}." if thread.path else ".")
            yield _waiting("unanswered", f"A thread by @{first} has no answer.", who, fix, thread.path, thread.line)


def _missing_approvals(approvals: Approvals, head: str) -> Iterator[Finding]:
    given, needed = len(approvals.approvers), approvals.needed
    if given < needed:
        message = "No independent human has approved this content."
        if given:
            message = f"{given} of the {count(needed, 'independent approval')} needed have been given."
        message += "".join(f" @{login} {reason}." for login, reason in approvals.discounted.items())
        if approvals.solo_owner:
            fix = f"Read the change, then comment `/prgate approve {head}`."
            yield _waiting("missing", message, at(approvals.solo_owner), fix)
        else:
            yield _waiting("missing", message, "An independent reviewer", "Review the change, and approve it.")
    for files in approvals.awaited:
        owners, paths = listing(files.owners, "or"), listing(map(code, files.paths), most=3)
        message = f"No code owner ({owners}) has approved {paths}."
        if files.obstacle:
            fix = f"Make an independent code owner available: {files.obstacle}, and the policy forbids a fallback."
            yield _waiting("code-owner", message, "A maintainer", fix)
        else:
            yield _waiting("code-owner", message, owners, f"Review {paths} as code owner, and approve.")


CHECK = Check(
    id="approval",
    stage=Stage.REVIEW,
    summary="No independent human has approved this content, changes are requested, or a thread has no answer.",
    details=(
        "Applies to an agent's change, and to any change with a review finding. The author, the owner, the person "
        "who asked the agent, anyone who wrote a commit, and every bot are not independent. An approval survives "
        "only a rebase or base merge that leaves the patch identical."
    ),
    run=run,
)
