"""Prepares a shell script or a Dockerfile for rules that are regular expressions. Every character keeps its place."""

import re

from prgate.checks.static.sast.packs.texts import blanked

_PIECES = re.compile(
    r"""
      (?P<continuation> \\[ \t]*\n (?:[ \t]*\#.*\n)* )
    | \\.
    | (?P<comment> (?<![^\s;&|(]) \#.* )
    | (?P<printed> ^[ \t]* cat [ ]+ (?: (?: >&2 | >>?[ ]*\S+\.(?:md|txt)"? ) [ ]* )?
        <<-?[ ]*['"]?(?P<end>\w+)['"]? (?:[ ]*>&2)? \n
        (?s:(?!<<).)*? ^[ \t]*(?P=end)$ )
    | (?P<run> (?: -\w*c | \beval | -c", | -o ) \s* )?
      (?P<quoted> '[^']{0,2000}' | "(?:[^"\\]|\\[\s\S]){0,2000}+" ) (?P<passed_on> [ \t]* (?: \|(?!\|) | >(?!&2) ) )?
    """,
    re.VERBOSE | re.MULTILINE,
)


def commands_only(script: str) -> str:
    """One command a line, without comments or the messages that it prints."""
    return _PIECES.sub(_replacement, script)


def _replacement(piece: re.Match[str]) -> str:
    if piece["continuation"]:
        return " " * len(piece[0])
    if piece["comment"] or piece["printed"]:
        return blanked(piece[0])
    quoted = piece["quoted"] or ""
    is_code = piece["run"] or piece["passed_on"] or re.search(r"(?<!\\)(\$\(|`)", quoted)
    # An apostrophe in a here-document opens no string, and must not hide the commands after it.
    is_message = " " in quoted and not (quoted.startswith("'") and "\n" in quoted)
    if is_message and not is_code:
        return quoted[0] + "_" * (len(quoted) - 2) + quoted[-1]
    return piece[0]
