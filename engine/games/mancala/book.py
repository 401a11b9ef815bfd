"""The book of proved moves, as bytes: a title, fixed-size entries, and a CRC-32 of both."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.games.book import BookMove
from engine.games.mancala.position import Position
from engine.games.mancala.rules import PITS, stones_in

_TITLE = b"Plyboard mancala book 1\n"
_ENTRY = np.dtype(
    [("own", "<i8"), ("other", "<i8"), ("empty_capture", "?"), ("move", "i1"), ("margin", "<i2")]
)
_CHECKSUM_BYTES = 4

Key = tuple[int, int, bool]


class Answer(NamedTuple):
    """A best move, and how much more than the opponent the mover banks from here on."""

    move: int
    margin: int


def key_of(position: Position) -> Key:
    """The pits from the mover's side, and the rules. The stores have no bearing on the play."""
    return *position.rows, position.empty_capture


class ProvedBook:
    """A `Book`, from the contents of one or more files."""

    def __init__(self, *files: bytes) -> None:
        self._answers = {
            (own, other, empty_capture): Answer(move, margin)
            for contents in files
            for own, other, empty_capture, move, margin in _entries(contents).tolist()
        }

    def __call__(self, position: Position) -> list[BookMove[int]]:
        answer = self._answers.get(key_of(position))
        if answer is None or not 1 <= answer.move <= PITS:
            return []
        is_legal = stones_in(position.row(position.mover), answer.move - 1) > 0
        return [BookMove(answer.move, value=position.lead + answer.margin)] if is_legal else []


def book_contents(answers: Mapping[Key, Answer]) -> bytes:
    body = _TITLE + np.array([key + answers[key] for key in sorted(answers)], _ENTRY).tobytes()
    return body + zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


def _entries(contents: bytes) -> np.ndarray:
    if not contents.startswith(_TITLE):
        raise InputError("it is no mancala book")
    body, checksum = contents[:-_CHECKSUM_BYTES], contents[-_CHECKSUM_BYTES:]
    entries = body[len(_TITLE) :]
    if zlib.crc32(body) != int.from_bytes(checksum) or len(entries) % _ENTRY.itemsize:
        raise InputError("it is damaged or cut short")
    return np.frombuffer(entries, _ENTRY)
