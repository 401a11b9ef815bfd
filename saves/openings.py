"""Openings for a match, from a file of games or of positions."""

from pathlib import Path

from engine.errors import InputError
from engine.games.game import AnyGame, Setup
from engine.play.record import Ply, Record, new_record
from saves.files import plain_lines, read_text, text_of
from saves.formats import format_seen_in
from saves.positions import positions_in


def read_openings(path: Path, game: AnyGame, setup: Setup | None = None) -> list[Record]:
    """Records with a start and bare moves. Raises InputError at the first bad opening.

    A file of games gives their main lines. Any other, such as EPD, has one position a line.
    """
    text, setup = plain_lines(text_of(path)), setup or Setup()
    try:
        if format_seen_in(text) is not None:
            return _from_games(text, game)
        return _from_positions(text, game, setup)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _from_games(text: str, game: AnyGame) -> list[Record]:
    reading = read_text(text)
    if reading.skipped:
        raise InputError(str(reading.skipped[0]))
    for number, record in enumerate(reading.records, 1):
        if record.game != game.name:
            raise InputError(f"game {number} is {record.game}, not {game.name}")
    return [
        Record(game.name, record.start, record.setup, tuple(Ply(ply.move) for ply in record.plies))
        for record in reading.records
    ]


def _from_positions(text: str, game: AnyGame, setup: Setup) -> list[Record]:
    openings = []
    for number, line in positions_in(text):
        try:
            openings.append(new_record(game, game.position(line, setup), setup))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    if not openings:
        raise InputError("it holds no position")
    return openings
