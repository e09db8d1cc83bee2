"""A change made from nothing but the text of its files, in a throw-away repository."""

import contextlib
import json
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from prgate.model.change import Change
from prgate.model.errors import PrgateError
from prgate.system import process
from prgate.system.git.change import open_change
from prgate.system.git.repository import complaint

Files = Mapping[str, str | None]
"""Text by path. None deletes."""


@contextlib.contextmanager
def scratch_change(base: Files, head: Files, message: str = "Change") -> Iterator[Change]:
    """The repository is bare, so no path is ever written to the disk."""
    with tempfile.TemporaryDirectory(prefix="prgate-scratch-") as folder:
        stream = _commit(base, "Base") + _commit(head, message)
        for arguments, stdin in ((("init", "--bare", "--template="), b""), (("fast-import", "--quiet"), stream)):
            environment = process.cleared_environment(GIT_CONFIG_NOSYSTEM="1")
            done = process.run(["git", *arguments], env=environment, cwd=folder, stdin=stdin)
            if done.returncode:
                raise PrgateError(f"cannot make a repository of these files: {complaint(done.stderr)}")
        with open_change(Path(folder), "change~", "change") as change:
            yield change


def _commit(files: Files, message: str) -> bytes:
    commands = [b"commit refs/heads/change\ncommitter Author <author@example.com> 0 +0000\n", _data(message)]
    for path, text in files.items():
        quoted = json.dumps(path, ensure_ascii=False).encode(errors="replace")
        commands.append(b"D %s\n" % quoted if text is None else b"M 100644 inline %s\n%s" % (quoted, _data(text)))
    return b"".join(commands)


def _data(text: str) -> bytes:
    raw = text.encode(errors="replace")
    return b"data %d\n%s\n" % (len(raw), raw)
