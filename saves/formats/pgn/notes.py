"""Comments, with the clock and the evaluation that PGN keeps inside them."""

import re

from msgspec.structs import replace

from engine.errors import InputError
from engine.play.record import Evaluation, Ply
from saves.formats.escapes import escape, unescape

MAX_COMMENT_CHARACTERS = 100_000
CENTIPAWNS = 100
MATE_SCORE = 30_000.0
"""A file gives a mate no score, so it gets one that is beyond any evaluation."""

_COMMAND = re.compile(
    r"""\[%(?:clk\s+(?P<hours>\d{1,6}):(?P<minutes>\d\d?):(?P<seconds>\d\d?(?:\.\d+)?)
    |eval\s+(?:\#(?P<mate>[+-]?\d{1,6})|(?P<pawns>[+-]?\d{1,9}(?:\.\d*)?))(?:,(?P<depth>\d{1,6}))?
    )\s*\]\s*""",
    re.VERBOSE,
)
_UNSAFE = r"[{}\r]|\[(?=%clk\s|%eval\s|\w+ +\")"


def joined(earlier: str, raw: str) -> str:
    """Add a comment, as the file has it, to what was said before."""
    lines = "\n".join(line.strip() for line in raw.strip().split("\n"))
    if len(earlier) + len(lines) > MAX_COMMENT_CHARACTERS:
        raise InputError(f"a comment is longer than {MAX_COMMENT_CHARACTERS:,} characters")
    return f"{earlier} {unescape(lines)}" if earlier and lines else earlier or unescape(lines)


def with_comment(ply: Ply, raw: str, by_white: bool) -> Ply:
    clock, evaluation = ply.clock, ply.evaluation
    for command in _COMMAND.finditer(raw):
        if command["hours"]:
            minutes = int(command["hours"]) * 60 + int(command["minutes"])
            clock = round(minutes * 60 + float(command["seconds"]), 3)
        else:
            evaluation = _evaluation(command, by_white)
    comment = joined(ply.comment, _COMMAND.sub("", raw))
    return replace(ply, comment=comment, clock=clock, evaluation=evaluation)


def _evaluation(command: re.Match[str], by_white: bool) -> Evaluation:
    depth = int(command["depth"]) if command["depth"] else None
    if command["pawns"]:
        return Evaluation(float(round(float(command["pawns"]) * CENTIPAWNS)), depth=depth)
    mate = int(command["mate"])
    white_wins = mate > 0 if mate else by_white
    return Evaluation(MATE_SCORE if white_wins else -MATE_SCORE, mate, depth)


def braced(text: str, *commands: str) -> list[str]:
    """The token for a comment, or no token if there is nothing to say."""
    inside = " ".join(part for part in (escape(text, _UNSAFE), *commands) if part)
    return [f"{{ {inside} }}"] if inside else []


def notes_after(ply: Ply) -> list[str]:
    commands = []
    if (worth := ply.evaluation) is not None:
        value = f"{worth.score / CENTIPAWNS:.2f}" if worth.mate is None else f"#{worth.mate}"
        commands.append(f"[%eval {value}{'' if worth.depth is None else f',{worth.depth}'}]")
    if ply.clock is not None:
        minutes, seconds = divmod(round(max(ply.clock, 0), 3), 60)
        hours, minutes = divmod(int(minutes), 60)
        short_seconds = f"{seconds:06.3f}".rstrip("0").rstrip(".")
        commands.append(f"[%clk {hours}:{minutes:02}:{short_seconds}]")
    return [*(f"${nag}" for nag in ply.nags), *braced(ply.comment, *commands)]
