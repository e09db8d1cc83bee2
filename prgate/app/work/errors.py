"""Shows an error on a check that no job will bring a verdict to."""

import logging
from collections.abc import Sequence

from prgate.app.logs import log
from prgate.app.store.checks import CheckKey
from prgate.app.work.context import Context
from prgate.github.check_runs import CheckRun
from prgate.github.clone import Clone
from prgate.github.conclusion import Conclusion
from prgate.github.default_policy import Rulebooks, Rules
from prgate.github.installations import Installed
from prgate.github.overview import PullSummary
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.report.escaping import printable
from prgate.system.git.change import open_change


def show_error(
    context: Context,
    repository: Installed,
    remote: Remote,
    key: CheckKey,
    open_pulls: Sequence[PullSummary],
    problem: str,
) -> None:
    pull = next(pull for pull in open_pulls if pull.number == key.number)
    # Another pull request at the commit may be under a policy that is enforced.
    is_shared = not key.merge_group and sum(other.head == pull.head for other in open_pulls) > 1
    rules = rules_at(context, repository, remote, pull.tip) if pull.tip and not is_shared else None
    error = Conclusion(key.merge_group or pull.head, problem=problem, observing=bool(rules and rules.observing))
    CheckRun(remote, context.page_of(repository, key.number)).finish(error)
    context.store.checks.note_problem(key, printable(problem))


def rules_at(context: Context, repository: Installed, remote: Remote, tip: str) -> Rules | None:
    """None if they cannot be read."""
    try:
        with context.clones.use(repository.id) as folder:
            Clone(remote, folder).fetch(tip)
            with open_change(folder, tip, tip) as nothing:
                return Rulebooks(remote, context.clones.use).rules_at(nothing.tip_tree)
    except PrgateError as error:
        log("the rules were not read", level=logging.WARNING, repository=repository.name, problem=error)
        return None
