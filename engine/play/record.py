"""The record of one game of any kind, as plain immutable values, and its replay.

These structs are the stored format, and every later release must read them whole. So a field
may be added, with a default, but none may be renamed, removed or given another default.
"""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from engine.errors import InputError
from engine.games import load_game
from engine.games.book import PlayedGame
from engine.games.game import AnyGame, Outcome, Setup, Side
from engine.search.report import Line

MAX_NESTING = 64
"""How deep variations may lie within variations."""
UNFINISHED = "*"
RESULTS = {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}


class Evaluation(msgspec.Struct, frozen=True, omit_defaults=True):
    """The worth of the position after a move, to the first side, in the game's unit.

    `mate` counts moves to a forced win, and is negative when the second side wins.
    It is 0 once the game is won, and the sign of `score` then says by whom.
    """

    score: float = 0.0
    mate: int | None = None
    depth: int | None = None


def evaluation_after(line: Line[Any], depth: int | None, mover: Side) -> Evaluation:
    """A line's score as a record holds it: after its first move, and for the first side."""
    sign, mate = mover.sign, line.mate
    if mate is not None:
        mate = sign * (mate - 1 if mate > 0 else mate)
    return Evaluation(sign * line.score + 0.0, mate, depth)


class Ply(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move or a roll, as the game's `move_text` writes it, with its notes.

    `comment` follows the move and `preface` goes before it. `clock` is the seconds that the
    mover has left after it. Each of the `variations` is a line played instead of this move.
    """

    move: str
    comment: str = ""
    preface: str = ""
    nags: tuple[int, ...] = ()
    clock: float | None = None
    evaluation: Evaluation | None = None
    variations: tuple[tuple[Ply, ...], ...] = ()


class TimeControl(msgspec.Struct, frozen=True, omit_defaults=True):
    """Seconds for each side's whole game, and the seconds added after each move."""

    seconds: float
    increment: float = 0.0


class MatchGame(msgspec.Struct, frozen=True, omit_defaults=True):
    """A game's place in a match: its games share a `key`, and `number` counts them from 1.

    A backgammon match's length, score and Crawford game are in each game's start position.
    """

    key: str
    number: int


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """One game. Each pair has the first side first; change a field by `msgspec.structs.replace`.

    `start` is the text of the first position, which is read under `setup`.
    `players` are player texts, such as "human" or "level=3"; an imported game has none.
    `clocks` are the seconds left when the game was last saved, which may be in mid-move.
    `outcome` is None while the game goes on; its reason is empty where a file gave none.
    `strict` forbids help, and `helped` says that a hint or a take-back was used.
    With `typed_dice`, a person throws real dice for both sides and enters them.
    `tags` hold all else that is known, under PGN's names where it has them.
    """

    game: str
    start: str
    setup: Setup = Setup()
    plies: tuple[Ply, ...] = ()
    names: tuple[str, str] = ("", "")
    players: tuple[str, str] | None = None
    time_control: TimeControl | None = None
    clocks: tuple[float, float] | None = None
    dice_seed: int | None = None
    outcome: Outcome | None = None
    match: MatchGame | None = None
    strict: bool = False
    helped: bool = False
    comment: str = ""
    tags: Mapping[str, str] = msgspec.field(default_factory=dict)
    typed_dice: bool = False

    @property
    def result(self) -> str:
        """The outcome as PGN writes it."""
        return UNFINISHED if self.outcome is None else RESULTS[self.outcome.winner]


def count_plies(record: Record) -> int:
    """The length of the main line, without its rolls of the dice."""
    game = load_game(record.game)
    return sum(not game.is_roll_text(ply.move) for ply in record.plies)


def new_record(game: AnyGame, position: Any, setup: Setup | None = None, **fields: Any) -> Record:
    """The record, dated today, of a game that starts at `position`, with these other fields."""
    # The seed and the dice only chose the start, which is now spelled out.
    setup = replace(setup or Setup(), seed=None, dice=None)
    tags = {"Date": f"{datetime.date.today():%Y.%m.%d}", **fields.pop("tags", {})}
    return Record(game.name, game.encode(position), setup, tags=tags, **fields)


@dataclass(frozen=True, slots=True)
class Replay:
    """A line played out: `moves[i]` leads from `positions[i]` to `positions[i + 1]`."""

    game: AnyGame
    positions: tuple[Any, ...]
    moves: tuple[Any, ...]


def replay(record: Record) -> Replay:
    """Play out the main line. Raises InputError if the start or a move is not legal."""
    game = load_game(record.game)
    return replay_line(game, game.position(record.start, record.setup), record.plies)


def replay_line(game: AnyGame, start: Any, plies: Iterable[Ply]) -> Replay:
    """Play out a main line or a variation. Raises InputError at an illegal move."""
    positions, moves = [start], []
    for number, ply in enumerate(plies, 1):
        try:
            move = game.parse_move(positions[-1], ply.move)
        except InputError as error:
            raise InputError(f"ply {number}: {error}") from error
        moves.append(move)
        positions.append(game.after(positions[-1], move))
    return Replay(game, tuple(positions), tuple(moves))


def played_game(record: Record, plies: int) -> PlayedGame:
    """The first `plies` of a game, with its result; an unknown one counts as a draw."""
    line = replay(msgspec.structs.replace(record, plies=record.plies[:plies]))
    winner = record.outcome.winner if record.outcome else None
    points = 0.5 if winner is None else float(winner is Side.FIRST)
    return PlayedGame(line.positions, line.moves, points)
