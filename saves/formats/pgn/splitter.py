"""Finds where each game of a PGN text begins and ends, so that a bad one spoils no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from saves.formats.escapes import tag_value

_DASH = "[ ]?[-–][ ]?"
RESULT = rf"(?<![\w/-])(?:1{_DASH}0|0{_DASH}1|1/2{_DASH}1/2|½{_DASH}½)(?![\w/-])|\*"
# A comment that was left open ends at the next game's tags.
COMMENT = r'\{(?:[^}\n]++|\n(?![ \t]*\[\w+[ ]+"[^\n}]*\n\s*(?:\[\w+[ ]+"|1\.)))*+\}?'
LINE_COMMENT = r";.*|^%.*"

_ESCAPED_VALUE = r'(?:\\.|(?!\[\w+ ")[^\\\n]){0,10000}?'
_UNESCAPED_VALUE = r".{0,255}?"  # Some programs escape nothing, as in "C:\".
_TAG = (
    r'\[[ \t]*+(?P<name>\w[\w+#=:-]*+)[ \t]*+["“]'
    rf'(?P<value>{_ESCAPED_VALUE}|{_UNESCAPED_VALUE})["”][ \t]*+(?:\]|$)'
)
_ENDING = rf"(?:{RESULT})(?:[ \t]*\{{[^{{}}\n]*+\}})?"
_LANDMARK = re.compile(
    rf"(?=[\[{{;%*01½])(?:{_TAG}|{COMMENT}|{LINE_COMMENT}|(?P<result>{_ENDING}))", re.MULTILINE
)
_NUMBERED_MOVE = re.compile(r"\d\s?[.…]\.{0,3}\s*(?:[A-Z♔-♟]?[a-h1-8]?[x-]?[a-h][1-8]|[O0]-[O0])")
_FIRST_MOVE = re.compile(r"(?<![\w.])1 ?\.\s*(?:[a-h][2-4]|[A-Z♘♞][a-h][13])")
_BARE_MOVES = re.compile(r"\s*(?:[a-h][34]|N[acfh]3)(?:\s|$)")
_CLOSES_VARIATION = re.compile(r"\s*(?:\{[^}]{0,1000}\}\s*)?\)")
_TITLE = re.compile(r"\s*+.{0,120}+\s*")
_BROKEN_TAG = re.compile(r"\s*\[")


@dataclass(slots=True)
class Piece:
    """One game's text. `ends_text` says that it runs to the very end with no result."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: str = ""
    ends_text: bool = False


def split(text: str) -> Iterator[Piece]:
    """Titles and other prose before or between games are passed over."""
    tags: dict[str, str] = {}
    start, broken = 0, ""
    for mark in _LANDMARK.finditer(text):
        if mark["name"]:
            between = text[start : mark.start()]
            if tags and _BROKEN_TAG.match(between) and not _NUMBERED_MOVE.search(between):
                broken, between = between, ""
            if not tags and _TITLE.fullmatch(between):
                between = ""
            if _holds_moves(between) or (mark["name"] in tags and "\n\n" in between):
                yield from _game(tags, broken + between)
                tags, broken = {}, ""
            tags[mark["name"]] = tag_value(mark["value"])
            start = mark.end()
        elif mark["result"] and not _CLOSES_VARIATION.match(text, mark.end()):
            yield from _game(tags, broken + text[start : mark.end()])
            tags, start, broken = {}, mark.end(), ""
    yield from _game(tags, broken + text[start:], ends_text=True)


def _holds_moves(between: str) -> bool:
    return len(between) > 2 and bool(_NUMBERED_MOVE.search(between) or _BARE_MOVES.match(between))


def _game(tags: dict[str, str], moves: str, ends_text: bool = False) -> Iterator[Piece]:
    if not tags:
        if not _holds_moves(moves):
            return
        first = _FIRST_MOVE.search(moves)
        if first and "{" not in moves[: first.start()]:
            moves = moves[first.start() :]
    yield Piece(tags, moves, ends_text)
