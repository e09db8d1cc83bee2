"""The bare repository behind a fake one."""

import itertools
import os
import subprocess

ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "PATH": os.environ["PATH"]}


def _data(content):
    content = content.encode() if isinstance(content, str) else content
    return b"data %d\n%s\n" % (len(content), content)


class GitStore:
    def __init__(self, path):
        self.path = path
        # The same steps make the same commits in every test, so that tests share cached scans.
        self._dates = itertools.count(1_790_000_000)
        path.mkdir(parents=True)
        self.run("init", "--quiet", "--bare", "--template=", "--initial-branch=main")
        with (path / "config").open("a") as config:
            config.write("[uploadpack]\nallowAnySHA1InWant = true\nallowFilter = true\n")

    def run(self, *arguments, input=b"", env=None):
        environment = ISOLATED | (env or {})
        done = subprocess.run(["git", *arguments], cwd=self.path, input=input, env=environment, capture_output=True)
        # upload-pack tells its client of a missing commit in an ERR packet.
        assert done.returncode == 0 or b"ERR upload-pack" in done.stdout, done.stderr.decode()
        return done.stdout

    def text(self, *arguments, **options):
        return self.run(*arguments, **options).decode().strip()

    def commit(self, parents, files, author, message, *, tree=None, when=None):
        """A commit on no branch. In `files`, None deletes."""
        identity = f"{author.login} <{author.email}> {when or next(self._dates)} +0000"
        script = f"commit refs/scratch\nmark :1\nauthor {identity}\ncommitter {identity}\n".encode() + _data(message)
        for index, parent in enumerate(parents):
            script += f"{'merge' if index else 'from'} {parent}\n".encode()
        if tree:
            script += f'M 040000 {tree} ""\n'.encode()
        for path, content in files.items():
            script += (
                f"D {path}\n".encode() if content is None else f"M 100644 inline {path}\n".encode() + _data(content)
            )
        script += b"\nget-mark :1\nreset refs/scratch\nfrom " + b"0" * 40 + b"\n"
        return self.text("fast-import", "--quiet", "--force", input=script)

    def merged_tree(self, ours, theirs):
        return self.text("merge-tree", "--write-tree", ours, theirs)

    def point(self, ref, commit):
        self.run("update-ref", ref, commit)
