"""Mancala as a plug-in."""

from collections.abc import Sequence
from pathlib import Path

import assets
from engine.errors import InputError
from engine.games.book import Book, BookPlan
from engine.games.explanation import Explanation, Features
from engine.games.game import STANDARD, Game, Outcome, Setup, Side, chance_of
from engine.games.level import Level
from engine.games.mancala.notation import decode, encode
from engine.games.mancala.position import Position, after, hole
from engine.games.mancala.rules import PITS
from engine.games.mancala.tables import DEFAULT_STONES, table_spec
from engine.search.deepening import Searcher
from engine.search.report import Line
from engine.tables import TableSpec
lazy from engine.games.mancala.book import ProvedBook, book_contents
lazy from engine.games.mancala.bookmaking import BookMaker
lazy from engine.games.mancala.explaining import explain
lazy from engine.games.mancala.searcher import MancalaSearcher
lazy from engine.games.mancala.training import MancalaTrainer
lazy from engine.learning.training import Trainer

EMPTY_CAPTURE = "empty-capture"
_USUAL_STONES = 4
_CHANCE_PER_STONE = 0.2
FEATURES = Features(
    names=(
        "stones in the store",
        "stones in the pits",
        "pits with stones",
        "sowings that earn a turn",
        "stones in the best capture",
        "turn to move",
    ),
    weights={"stores": (100, 0, 0, 0, 0, 0)},
    learner="stores",
    unit="stone",
    depth=2,
    win=24,
)


def shipped_book(rules: str) -> Path:
    return Path(assets.__file__).parent / f"mancala-{rules}-book.bin"


class Mancala(Game[Position, int]):
    name = "mancala"
    title = "Mancala"
    side_names = ("South", "North")
    evaluations = ("learned", "stores")
    deepest_useful = 30
    levels = (
        Level(depth=1, seconds=1, error=14, oversight=0.6),
        Level(depth=1, seconds=1, error=7.4, oversight=0.54),
        Level(depth=1, seconds=1, error=5.3, oversight=0.48),
        Level(depth=1, seconds=1, error=3.8, oversight=0.35),
        Level(depth=2, seconds=1, error=3.3, oversight=0.25),
        Level(depth=2, seconds=1, error=2.5, oversight=0.17),
        Level(depth=3, seconds=1, error=2.0, oversight=0.11),
        Level(depth=4, seconds=1, error=1.5, oversight=0.06),
        Level(depth=6, seconds=1, error=1.05, oversight=0.02),
        Level(depth=None, seconds=1),
    )
    rule_sets = (STANDARD, EMPTY_CAPTURE)
    stone_counts = (3, 4, 5, 6)
    features = FEATURES

    def _start(self, setup: Setup) -> Position:
        half = (setup.stones or _USUAL_STONES,) * PITS + (0,)
        return Position(half * 2, Side.FIRST, setup.rules == EMPTY_CAPTURE)

    def _decode(self, text: str, setup: Setup) -> Position:
        return decode(text, setup.rules == EMPTY_CAPTURE)

    def encode(self, position: Position) -> str:
        return encode(position)

    def mover(self, position: Position) -> Side:
        return position.mover

    def legal_moves(self, position: Position) -> tuple[int, ...]:
        return tuple(pit + 1 for pit in range(PITS) if position.holes[hole(position.mover, pit)])

    def after(self, position: Position, move: int) -> Position:
        return after(position, move)

    def outcome(self, history: Sequence[Position]) -> Outcome | None:
        position = history[-1]
        if self.legal_moves(position):
            return None
        fewer, more = sorted(position.store(side) for side in Side)
        if fewer == more:
            return Outcome(None, f"{more} stones each")
        return Outcome(max(Side, key=position.store), f"{more} stones to {fewer}")

    def move_text(self, position: Position, move: int) -> str:
        return str(move)

    def score_text(self, line: Line[int]) -> str:
        stones = round(line.score, 1)
        return f"{stones:+g}" if stones else "0"

    def winning_chance(self, line: Line[int]) -> float:
        return chance_of(_CHANCE_PER_STONE * line.score)

    def searcher(self) -> Searcher[Position, int]:
        return MancalaSearcher(self.outcome)

    def tables(
        self, setup: Setup, size: int | None = None, endings: Sequence[str] = ()
    ) -> Sequence[TableSpec]:
        if endings:
            raise InputError("a mancala table is chosen by its size in stones, not by name")
        return (table_spec(DEFAULT_STONES if size is None else size, setup.rules == EMPTY_CAPTURE),)

    def book(self, contents: bytes | None = None) -> Book:
        if contents is not None:
            return ProvedBook(contents)
        return ProvedBook(*(shipped_book(rules).read_bytes() for rules in self.rule_sets))

    def make_book(self, setup: Setup, plan: BookPlan) -> bytes:
        if plan.games is not None:
            raise InputError("a mancala book holds proofs, so it is not made from games")
        return book_contents(BookMaker(self, self.position(None, setup), plan).answers())

    def trainer(self) -> Trainer:
        return MancalaTrainer()

    def explain(self, position: Position, evaluation: str) -> Explanation:
        return explain(position, evaluation)

    def perft(self, position: Position, depth: int) -> int:
        return MancalaSearcher(self.outcome).perft(position, depth)


GAME = Mancala()
