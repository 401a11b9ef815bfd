"""Cuts a match file into games, each with what it needs to know of its match."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.play.record import MatchGame
from saves.formats import COLOUR_CODE, MATCH_HEADING
from saves.formats.escapes import tag_value, unescape

CUBE_LIMIT_TAG = "CubeLimit"
GAME_HEADING = re.compile(r"^[^\S\n]*Game +(\d{1,9})[^\S\n]*$", re.IGNORECASE | re.MULTILINE)

_COMMENT_MARKS = (";", "#")
_MATCH_HEADING = re.compile(MATCH_HEADING, re.IGNORECASE)
_TAG = re.compile(r'\s*[;#]\s*\[([^"]{1,100})"(.*)"\s*\]')
_SCORES = re.compile(r"(?!\s*\d+\))(.{0,1000}?): *(\d{1,9})\s(.{0,1000}): *(\d{1,9})\s*")


@dataclass(slots=True)
class Piece:
    """One game. The scores before its neighbours show the Crawford game and who resigned."""

    place: MatchGame
    match_length: int | None
    tags: dict[str, str]
    names: tuple[str, str] | None = None
    score: tuple[int, int] = (0, 0)
    earlier_score: tuple[int, int] | None = None
    later_score: tuple[int, int] | None = None
    rows: list[str] = field(default_factory=list)

    @property
    def has_cube(self) -> bool:
        return bool(self.match_length) or self.tags.get(CUBE_LIMIT_TAG) != "1"


def split(text: str) -> Iterator[Piece]:
    digest = hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:16]
    pieces: list[Piece] = []
    tags: dict[str, str] = {}
    fresh_tags: dict[str, str] = {}
    length, matches, number = None, 0, 0
    for place, line in enumerate(text.replace("\N{NO-BREAK SPACE}", " ").split("\n"), 1):
        if tag := _TAG.match(line):
            fresh_tags[tag[1].strip()] = tag_value(tag[2])
        elif number and pieces[-1].names is None and (scores := _SCORES.fullmatch(line)):
            _seat(pieces, scores)
        elif line.lstrip().startswith(_COMMENT_MARKS):
            continue
        elif COLOUR_CODE.search(line):
            # It may hide a heading, so no game's bounds can be trusted.
            raise InputError(f"line {place} has a terminal's colour codes: save it as plain text")
        elif heading := _MATCH_HEADING.match(line):
            length, matches, number, tags = int(heading["length"]), matches + 1, 0, {}
        elif GAME_HEADING.match(line):
            number, tags, fresh_tags = number + 1, fresh_tags or tags, {}
            pieces.append(Piece(MatchGame(f"{digest}-{matches}", number), length, tags))
        elif number and line.strip():
            pieces[-1].rows.append(line.expandtabs())
    return iter(pieces)


def _seat(pieces: list[Piece], scores: re.Match[str]) -> None:
    piece = pieces[-1]
    piece.names = (unescape(scores[1].strip()), unescape(scores[3].strip()))
    piece.score = (int(scores[2]), int(scores[4]))
    if piece.place.number > 1 and pieces[-2].names == piece.names:
        piece.earlier_score, pieces[-2].later_score = pieces[-2].score, piece.score
