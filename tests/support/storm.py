"""Many pull requests at once, with deliveries doubled and shuffled, GitHub failing, and a process killed mid-job."""

import contextlib
import random
import time
from dataclasses import dataclass, field

from prgate.app.store.database import Database
from tests.support.app_process import eventually
from tests.support.fake_github.records import Failure
from tests.support.life_cycle import AGENT, DESCRIPTION, FIXED, FLAWED, SHOP, WRITERS

_ENDLESS = 10**9


def own(pull):
    pull.comment("owner", "/prgate own")


def approve(pull):
    pull.review("reviewer")


def dismiss(pull):
    pull.dismiss(pull.reviews[-1])


def push(text):
    return lambda pull: pull.push({"export.py": f"{text}\nREVISION = {pull.number * 10 + len(pull.pushes)}\n"})


# What the pull request starts with, and each thing that happens to it with the verdict that is then right.
STORIES = (
    (FLAWED, ((push(FIXED), "pending"), (own, "pending"), (approve, "success"))),
    (FIXED, ((own, "pending"), (approve, "success"), (dismiss, "pending"))),
    (FIXED, ((own, "pending"), (approve, "success"), (push(FIXED), "pending"))),
    (FIXED, ((own, "pending"), (approve, "success"), (push(FLAWED), "failure"))),
    (FIXED, ((approve, "pending"), (own, "success"), (lambda pull: pull.label("ready"), "success"))),
)


@dataclass
class Outcome:
    deliveries: int = 0
    failed_calls: int = 0
    calls: int = 0
    seconds: float = 0
    orphaned_jobs: int = 0
    withdrawn_passes: int = 0
    """Passes that were published, and had to be taken back."""
    wrong: list = field(default_factory=list)


class Storm:
    def __init__(self, deployment, pulls, deliveries, repositories=2, seed=1, files=SHOP, hog=None):
        """`hog` is the files of one more pull request, which needs more memory than an inspection may have."""
        self._deployment, self._app, self._hub = deployment, deployment.app, deployment.app.hub
        self._count, self._deliveries, self._random = pulls, deliveries, random.Random(seed)
        names = (f"acme/shop{index}" for index in range(repositories))
        self._repos = [self._app.install(self._hub.repository(name, files, WRITERS)) for name in names]
        self._late, self._could_pass, self._expected = [], set(), {}
        self._hog, self.outcome = hog, Outcome()

    def run(self, *, workers, seconds=240):
        """With no workers, it is the server that is killed, and then restarted."""
        started = time.monotonic()
        processes = [self._deployment.start(command) for command in ("serve", *["worker"] * workers)]
        self.server, *_ = [process.wait_until_ready() for process in processes]
        self._hub.fail(".", 502, times=_ENDLESS, chance=0.05)
        self._hub.fail(".", 502, times=_ENDLESS, chance=0.05 / 0.95, after=True)
        for act in range(4):
            for index in range(self._count):
                self._play(index, act)
            if act == 0 and self._hog:
                hog = self._repos[0].open_pull(AGENT, {"export.py": FIXED, **self._hog}, body=DESCRIPTION)
                self._expected[hog] = "error"
            self._deliver(self._deliveries * (act + 1) // 4, hold_back=act < 3)
            if act == 1:
                self._kill_mid_job(processes[-1])
                if not workers:
                    self.server = self._deployment.start("serve").wait_until_ready()
            if act == 2:
                # So that passes stand when the last act takes their ground away.
                eventually(self.server.is_idle, lambda: self.server.log, seconds)
                self._passed = {pull for pull in self._expected if self._app.state(pull.head) == "success"}
        eventually(self.server.is_idle, lambda: self.server.log, seconds)
        self.outcome.seconds = time.monotonic() - started
        return self._tally()

    def _play(self, index, act):
        text, steps = STORIES[index % len(STORIES)]
        repo = self._repos[index % len(self._repos)]
        if act == 0:
            pull = repo.open_pull(AGENT, {"export.py": f"{text}\nNUMBER = {index}\n"}, body=DESCRIPTION)
            self._expected[pull] = None
            return
        pull = list(self._expected)[index]
        happen, self._expected[pull] = steps[act - 1]
        happen(pull)
        if self._expected[pull] == "success":
            self._could_pass.add(pull.head)

    def _deliver(self, total, *, hold_back):
        """People's events, in any order, some an act late. Duplicates make up the number."""
        events = [event for event in self._hub.take_events() if event.name != "check_run"]
        people = [event for event in events if event.payload["sender"]["login"] != self._app.login]
        due = [self._app.delivery(event) for event in people] + self._late
        self._random.shuffle(due)
        cut = len(due) // 5 if hold_back else 0
        self._late, due = due[:cut], due[cut:]
        copies = self._random.choices(due, k=max(total - self.outcome.deliveries - len(due), 0))
        # Half of them have a new id, so that it is not the id alone that makes them harmless.
        due += copies[::2] + [self._app.signed(copy.headers["X-GitHub-Event"], copy.body) for copy in copies[1::2]]
        self._random.shuffle(due)
        for delivery in due:
            assert self.server.post(delivery).ok
        self.outcome.deliveries += len(due)

    def _kill_mid_job(self, victim):
        worker = victim.logged("working")[0]["worker"]
        is_shared = self._deployment.database_url.startswith("postgresql")
        url = self._deployment.database_url + ("" if is_shared else ".queue")
        sql = f"""SELECT 1 FROM {"dbos." if is_shared else ""}workflow_status
                  WHERE status = 'PENDING' AND queue_name = 'judge' AND executor_id = :worker"""

        # Every job now hangs just after GitHub has taken its verdict, so none can finish before the kill.
        hang = Failure("PATCH .*/check-runs/", None, _ENDLESS, after=True, chance=1, message="", delay=2)
        self._hub.failures.insert(0, hang)
        with contextlib.closing(Database(url)) as queue:
            eventually(lambda: hang.times < _ENDLESS and queue.rows(sql, worker=worker), "a job to hang")
            victim.kill()
            self.outcome.orphaned_jobs = len(queue.rows(sql, worker=worker))
        hang.times = 0

    def _tally(self):
        outcome = self.outcome
        for pull, expected in self._expected.items():
            comments = sum(comment.user == self._app.login for comment in pull.comments)
            if (found := (self._app.state(pull.head), comments)) != (expected, 1):
                outcome.wrong.append(f"{pull.repo.name}#{pull.number}: {found}, and not {(expected, 1)}")
            if expected == "error" and "of memory" not in str(self._app.check(pull.head)):
                outcome.wrong.append(f"{pull.repo.name}#{pull.number}: the error does not name memory")
        passed = {run["head_sha"] for run in self._app.runs.values() if run["conclusion"] == "success"}
        outcome.wrong += [f"{commit} passed, and never deserved to" for commit in passed - self._could_pass]
        outcome.wrong += [line for line in self.server.log.splitlines() if '"level": "error"' in line]
        outcome.withdrawn_passes = sum(self._expected[pull] != "success" for pull in self._passed)
        outcome.calls = len(self._hub.requests)
        outcome.failed_calls = sum(request.status == 502 for request in self._hub.requests)
        return outcome
