"""A pull request, and what people do to it. Each action queues the webhook that GitHub would send."""

import functools

from tests.support.fake_github import webhooks
from tests.support.fake_github.records import Comment, Push, Review, Thread


def locked(method):
    @functools.wraps(method)
    def holding_the_lock(self, *arguments, **options):
        with self.hub.lock:
            return method(self, *arguments, **options)

    return holding_the_lock


class Pull:
    def __init__(self, repo, number, author, head, *, title="Change", body="", base="main", branch=None, fork=False):
        self.repo, self.hub, self.number, self.author, self.head = repo, repo.hub, number, author, head
        self.title, self.body, self.base, self.fork = title, body, base, fork
        self.branch = branch or f"topic-{number}"
        self.first_base = repo.branches[base]
        """What payloads give as the base: GitHub does not keep it current."""
        self.created_at = self.hub.tick()
        self.is_open, self.is_draft = True, False
        self.labels, self.comments, self.reviews, self.threads = [], [], [], []
        self.pushes, self.base_changes, self.base_rewinds, self.timeline = [], [], [], []
        self.merge_commit = self.merged_by = self.merged_at = self.queue_entry = None
        self.revisions = []
        """[text, time] of each description, once it has been edited."""

    def rest(self):
        owner = self.author if self.fork else self.repo.name.split("/")[0]
        return {
            "number": self.number,
            "state": "open" if self.is_open else "closed",
            "title": self.title,
            "body": self.body or None,
            "user": self.hub.account(self.author).rest(),
            "head": {"sha": self.head, "ref": self.branch, "label": f"{owner}:{self.branch}"},
            "base": {"sha": self.first_base, "ref": self.base, "repo": self.repo.rest()},
        }

    @property
    def status(self):
        return self.repo.status(self.head)

    @property
    def updated_at(self):
        """Blind to dismissals, labels and threads, since GitHub promises nothing about those."""
        timed = (one.at for one in (*self.pushes, *self.comments, *self.reviews))
        return max(self.created_at, *timed, *self.base_changes, *(at for _, at in self.revisions), self.merged_at or "")

    @locked
    def push(self, files, *, by=None, message="Change more", amend=False, when=None):
        git, author = self.repo.git, self.hub.account(by or self.author)
        parent = git.text("rev-parse", f"{self.head}^") if amend else self.head
        tree = git.text("rev-parse", f"{self.head}^{{tree}}") if amend else None
        return self._move(git.commit([parent], files, author, message, tree=tree, when=when), forced=amend)

    @locked
    def update(self, *, rebase=False, files=None, by=None):
        """Bring in the base branch, perhaps slipping in `files`."""
        git, tip = self.repo.git, self.repo.branches[self.base]
        parents, author = [tip] if rebase else [self.head, tip], self.hub.account(by or self.author)
        commit = git.commit(parents, files or {}, author, "Update", tree=git.merged_tree(self.head, tip))
        return self._move(commit, forced=rebase)

    def _move(self, head, *, forced):
        self.pushes.append(Push(self.head, head, self.hub.tick(), forced))
        self.head = head
        self.repo.git.point(f"refs/pull/{self.number}/head", head)
        webhooks.pull_request(self, "synchronize", self.author, before=self.pushes[-1].before, after=head)
        return head

    @locked
    def edit(self, body):
        self.revisions = [*(self.revisions or [[self.body, self.created_at]]), [body, self.hub.tick()]]
        before, self.body = self.body, body
        webhooks.pull_request(self, "edited", self.author, changes={"body": {"from": before}})

    @locked
    def retarget(self, base):
        self.base_changes.append(self.hub.tick())
        before, self.base = self.base, base
        webhooks.pull_request(self, "edited", self.author, changes={"base": {"ref": {"from": before}}})

    @locked
    def label(self, *names):
        action, self.labels = "labeled" if names else "unlabeled", list(names)
        webhooks.pull_request(self, action, self.author)

    @locked
    def close(self):
        self.is_open = False
        webhooks.pull_request(self, "closed", self.author)

    @locked
    def merge(self, by):
        git, tip = self.repo.git, self.repo.branches[self.base]
        commit = git.commit([tip, self.head], {}, self.hub.account(by), "Merge", tree=git.merged_tree(tip, self.head))
        git.point(f"refs/heads/{self.base}", commit)
        self.repo.branches[self.base] = self.merge_commit = commit
        self.merged_by, self.merged_at = by, self.hub.tick()
        self.close()
        return commit

    @locked
    def review(self, user, state="APPROVED", body=""):
        login = user and self.hub.account(user).login
        self.reviews.append(Review(self.hub.next_id(), login, state, self.head, self.hub.tick(), body))
        webhooks.review(self, "submitted", self.reviews[-1])
        return self.reviews[-1]

    @locked
    def dismiss(self, review):
        review.dismissal = {"createdAt": self.hub.tick(), "previousReviewState": review.state}
        review.state = "DISMISSED"
        webhooks.review(self, "dismissed", review)

    @locked
    def start_thread(self, user, path):
        self.threads.append(Thread([user], path))
        self.review(user, "COMMENTED")
        return self.threads[-1]

    @locked
    def comment(self, user, body):
        self.comments.append(Comment(self.hub.next_id(), self.hub.account(user).login, body, self.hub.tick()))
        webhooks.comment(self, "created", self.comments[-1])
        return self.comments[-1]

    @locked
    def edit_comment(self, comment, body, by):
        before, comment.body = comment.body, body
        comment.editor, comment.edited_at = self.hub.account(by).login, self.hub.tick()
        webhooks.comment(self, "edited", comment, changes={"body": {"from": before}})

    @locked
    def delete_comment(self, comment):
        self.comments.remove(comment)
        webhooks.comment(self, "deleted", comment)

    @locked
    def enqueue(self, behind=None):
        """Put it in the merge queue, on the base's tip or `behind` another group. Returns the group's commit."""
        git, parent = self.repo.git, behind or self.repo.branches[self.base]
        author, message = self.hub.account("github-merge-queue[bot]"), f"Merge pull request #{self.number}"
        commit = git.commit([parent, self.head], {}, author, message, tree=git.merged_tree(parent, self.head))
        ref = f"refs/heads/gh-readonly-queue/{self.base}/pr-{self.number}-{parent}"
        git.point(ref, commit)
        self.queue_entry = {"headCommit": {"oid": commit}, "baseCommit": {"oid": parent}}
        self._group = {"head_sha": commit, "head_ref": ref, "base_sha": parent, "base_ref": f"refs/heads/{self.base}"}
        webhooks.emit(self.repo, webhooks.event(self.repo, "merge_group", "checks_requested", merge_group=self._group))
        return commit

    @locked
    def dequeue(self):
        self.queue_entry = None
        webhooks.emit(self.repo, webhooks.event(self.repo, "merge_group", "destroyed", merge_group=self._group))
