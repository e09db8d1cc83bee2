"""Follows an agent into another worktree. No client tells the server that it has moved, so the agent must."""

import os
from pathlib import Path

from prgate.model.errors import PrgateError
from prgate.model.wording import listing
from prgate.report.escaping import printable
from prgate.system.git.repository import Repository

_MOST_NAMED = 5


class Worktrees:
    def __init__(self, start: Path) -> None:
        self._repository = Repository.at(start)
        self.home = self._repository.checkout or start

    def holding(self, folder: str) -> Path:
        """The top of the worktree that `folder` is in. Only those that git lists for this repository are opened."""
        if not folder:
            return self.home
        place = Path(os.path.realpath(self.home / folder)) if "\0" not in folder else None
        if not place or not os.path.isdir(place):  # noqa: PTH112
            raise PrgateError(f"{folder[:200]!r} is not a folder")
        tops = [self.home, *self._others()]
        # Agents keep their worktrees inside the main one, so the innermost counts.
        if top := next((parent for parent in (place, *place.parents) if parent in tops), None):
            return top
        raise PrgateError(f"{folder[:200]!r} is in no worktree of this repository, which has {_listed(tops)}")

    def named(self, folder: str) -> str:
        """A line for an answer, so that one about the wrong worktree is seen to be so."""
        line = f"Folder: {self.holding(folder)}"
        if not folder and (others := self._others()):
            line += f" (if you work in another worktree, call again with it as `folder`: {_listed(others)})"
        return printable(line) + "\n"

    def _others(self) -> list[Path]:
        lines = (self._repository.ask("worktree", "list", "--porcelain") or "").split("\n")
        listed = (Path(line.removeprefix("worktree ")).resolve() for line in lines if line.startswith("worktree "))
        return [top for top in listed if top != self.home and (top / ".git").exists()]


def _listed(tops: list[Path]) -> str:
    return listing(map(str, tops), most=_MOST_NAMED)
