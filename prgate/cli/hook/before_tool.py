"""Refuses a forbidden command, or an edit to a forbidden path."""

# ruff: noqa: PTH112, PTH118, PTH123

import json
import os
import zlib

import prgate
from prgate.cli.hook.events import HookEvent
from prgate.policy.globs import matches
from prgate.policy.shell_commands import is_instance, simple_commands, written_paths
from prgate.system.cache_path import cache_path
from prgate.system.git.stamps import branches_stamp, files_stamp

Guards = tuple[dict[str, str], list[list[str]]]


def refusal(event: HookEvent, top: str, git_dir: str, base: str | None) -> str | None:
    forbidden_commands, forbidden_paths = _guards(top, git_dir, base)
    for words in simple_commands(event.command):
        for pattern, reason in forbidden_commands.items():
            if is_instance(words, pattern):
                return f"prgate: this repository's policy forbids `{pattern}`. {reason}".strip()
    files = [os.path.join(event.folder, path) for path in event.edited]
    files += written_paths(event.command, event.command_folder)
    paths = [path for path in _inside(top, files) if any(matches(path, globs) for globs in forbidden_paths)]
    return _path_refusal(top, base, paths) if paths else None


def _inside(top: str, files: list[str]) -> list[str]:
    """Each file both by its name and by where its links lead. A folder stands for the files in it."""
    paths = []
    for file in files:
        folder, name = os.path.split(file)
        for place in (os.path.realpath(file), os.path.join(os.path.realpath(folder), name)):
            if os.path.normcase(place).startswith(os.path.normcase(os.path.join(top, ""))):
                path = os.path.relpath(place, top).replace(os.sep, "/")
                paths.append(f"{path}/*" if os.path.isdir(place) else path)
    return list(dict.fromkeys(paths))


def _path_refusal(top: str, base: str | None, paths: list[str]) -> str | None:
    from pathlib import Path

    from prgate.engine.guards import blocked_edits
    from prgate.report.escaping import printable

    for finding in blocked_edits(Path(top), base, paths):
        rule = f"{finding.requirement}: {finding.fix}"
        return printable(f"prgate: do not touch {finding.path} ({rule}) If the task needs it, stop and ask.")
    return None


def _guards(top: str, git_dir: str, base: str | None) -> Guards:
    """Kept until a branch moves, since loading the policy takes ten times as long as all the rest."""
    stamp = branches_stamp(git_dir) + files_stamp([prgate.__file__]) + repr(base)
    file = os.path.join(cache_path(), "guards", f"{zlib.crc32(os.fsencode(git_dir)):08x}")
    try:
        with open(file) as kept:
            seal, commands, paths = json.load(kept)
        if seal == _seal(stamp, (commands, paths)):
            return commands, paths
    except (OSError, ValueError, TypeError):
        pass
    return _load_and_keep(top, base, file, stamp)


def _seal(stamp: str, guards: Guards) -> str:
    return f"{stamp} {zlib.crc32(json.dumps(guards).encode())}"


def _load_and_keep(top: str, base: str | None, file: str, stamp: str) -> Guards:
    import contextlib
    from pathlib import Path

    from prgate.engine.guards import guards

    loaded = guards(Path(top), base)
    with contextlib.suppress(OSError):
        Path(file).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        Path(file).write_text(json.dumps([_seal(stamp, loaded), *loaded]))
    return loaded
