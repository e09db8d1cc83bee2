"""What is published for a commit, and the two ways to publish it."""

from dataclasses import dataclass
from typing import Protocol

from prgate.github.case import JudgedPull
from prgate.github.events import STATUS_NAME
from prgate.github.remote import Remote
from prgate.model.verdict import State
from prgate.report.escaping import printable
from prgate.report.summary import headline

_DESCRIPTION_CHARACTERS = 140
_MOST_STATUSES = 900
_OBSERVING = "observing; the verdict is {}: "
_WORST_FIRST = (State.FAIL, State.ERROR, State.PENDING, State.PASS)
_STATUS_STATES = {State.PASS: "success", State.FAIL: "failure", State.ERROR: "error", State.PENDING: "pending"}


@dataclass(frozen=True)
class Conclusion:
    """A status belongs to a commit, so pull requests that share one are all given the worst of their verdicts."""

    commit: str
    judgements: tuple[JudgedPull, ...] = ()
    problem: str | None = None
    """Why there are no judgements."""
    observing: bool = False
    """Whether that problem arose under a policy in observe mode."""
    is_published: bool = False
    refusals: tuple[str, ...] = ()
    """What the token was not allowed to publish."""

    @property
    def decisive(self) -> JudgedPull | None:
        return min(
            self.judgements, key=lambda judged: (judged.observing, _WORST_FIRST.index(judged.state)), default=None
        )

    @property
    def state(self) -> State:
        """As GitHub is told it: in observe mode, a pass."""
        if not self.decisive:
            return State.PASS if self.observing else State.ERROR
        return State.PASS if self.decisive.observing else self.decisive.state

    @property
    def headline(self) -> str:
        if not (decisive := self.decisive):
            return (_OBSERVING.format(State.ERROR) if self.observing else "") + (self.problem or "")
        text = headline(decisive.verdict) if decisive.verdict else decisive.problem or ""
        if decisive.observing:
            text = _OBSERVING.format(decisive.state) + text
        if len(self.judgements) > 1:
            text = f"#{decisive.conversation.number}, one of {len(self.judgements)} with this commit: {text}"
        return text


class Publisher(Protocol):
    """Shows the result that a branch's rules require. Either method raises DeniedError if the token may not."""

    def start(self, commit: str, *, withdraws: bool = True) -> None:
        """Judging begins. With `withdraws`, any earlier pass goes at once."""

    def finish(self, conclusion: Conclusion) -> None:
        """May be called again, if the pull request changed meanwhile."""


@dataclass(frozen=True)
class CommitStatus:
    """Unlike a check run made with GITHUB_TOKEN, a status cannot land in an outdated suite."""

    remote: Remote
    details_url: str | None = None

    def start(self, commit: str, *, withdraws: bool = True) -> None:
        if withdraws:
            self._post(commit, State.PENDING, "checking")

    def finish(self, conclusion: Conclusion) -> None:
        if conclusion.state is State.PASS and self._is_nearly_full(conclusion.commit):
            self._post(conclusion.commit, State.ERROR, "this commit has too many statuses: push a new one")
        else:
            self._post(conclusion.commit, conclusion.state, conclusion.headline)

    def _is_nearly_full(self, commit: str) -> bool:
        """GitHub takes 1,000 statuses of one name. Were the last a pass, it could never be withdrawn."""
        client, path = self.remote.client, f"{self.remote.path}/commits/{commit}/statuses"
        if not client.get(path, per_page=100, page=_MOST_STATUSES // 100 + 1):
            return False
        return sum(status["context"] == STATUS_NAME for status in client.pages(path)) > _MOST_STATUSES

    def _post(self, commit: str, state: State, text: str) -> None:
        # GitHub refuses four-byte characters here.
        text = "".join(character if ord(character) <= 0xFFFF else "?" for character in printable(text))
        if len(text) > _DESCRIPTION_CHARACTERS:
            text = text[: _DESCRIPTION_CHARACTERS - 1] + "\u2026"
        status = {"state": _STATUS_STATES[state], "context": STATUS_NAME, "description": text}
        self.remote.client.request(
            "POST", f"{self.remote.path}/statuses/{commit}", status | {"target_url": self.details_url}
        )
