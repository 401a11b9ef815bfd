"""Chess as a plug-in."""

import random
from collections.abc import Sequence
from pathlib import Path

import chess

import assets
from engine.games.book import Book, BookPlan
from engine.games.chess.endgames.catalogue import chosen_specs
from engine.games.chess.notation import decode, parse_move
from engine.games.chess.openings import opening_name
from engine.games.chess.position import TABLE_WIN, Position, colour_of, outcome, side_of
from engine.games.explanation import Explanation, Features
from engine.games.game import STANDARD, Game, Outcome, Setup, Side, chance_of, mate_text
from engine.games.level import Level
from engine.search.deepening import Searcher
from engine.search.report import Line
from engine.tables import TableSpec
lazy from engine.games.chess.bookmaking import BookMaker
lazy from engine.games.chess.endgames.syzygy import open_folders
lazy from engine.games.chess.explaining import explain
lazy from engine.games.chess.polyglot import PolyglotBook, book_contents, weights_from
lazy from engine.games.chess.searcher import ChessSearcher
lazy from engine.games.chess.training import ChessTrainer
lazy from engine.learning.training import Trainer

CHESS960 = "chess960"
SHIPPED_BOOK = Path(assets.__file__).parent / "chess-book.bin"
_CHESS960_STARTS = 960
_CENTIPAWNS = 100
_CHANCE_PER_CENTIPAWN = 0.00368208  # The slope that Lichess uses.
FEATURES = Features(
    names=(
        *("pawns", "knights", "bishops", "rooks", "queens"),
        *("doubled pawns", "isolated pawns", "blocked pawns", "legal moves"),
    ),
    weights={
        "shannon": (100, 300, 300, 500, 900, -50, -50, -50, 10),
        "material": (100, 300, 300, 500, 900),
    },
    learner="shannon",
    unit="pawn",
    depth=2,
    win=12,
    unit_score=_CENTIPAWNS,
)


class Chess(Game[Position, chess.Move]):
    name = "chess"
    title = "Chess"
    side_names = ("White", "Black")
    evaluations = ("network", "classical", "shannon", "material")
    deepest_useful = 30
    levels = (
        Level(depth=1, seconds=1, error=150, oversight=0.8, candidates=12),
        Level(depth=1, seconds=1, error=70, oversight=0.58, candidates=7),
        Level(depth=2, seconds=1, error=52, oversight=0.37, rating=1300),
        Level(depth=3, seconds=1, error=39, oversight=0.2, rating=1500),
        Level(depth=4, seconds=1, error=28, oversight=0.1, rating=1700),
        Level(depth=6, seconds=1, error=20, oversight=0.05, rating=1850),
        Level(depth=9, seconds=1, error=12, oversight=0.025, candidates=4, rating=2050),
        Level(depth=11, seconds=1, error=9, oversight=0.012, candidates=3, rating=2250),
        Level(depth=14, seconds=2, error=6, oversight=0.005, candidates=2, rating=2450),
        Level(depth=16, seconds=2, rating=2600),
    )
    rule_sets = (STANDARD, CHESS960)
    has_mate = True
    has_aids = True
    takes_network = True
    features = FEATURES

    def _start(self, setup: Setup) -> Position:
        board = chess.Board(chess960=setup.rules == CHESS960)
        if board.chess960 and setup.seed is not None:
            board.set_chess960_pos(random.Random(setup.seed).randrange(_CHESS960_STARTS))
        return Position(board)

    def _decode(self, text: str, setup: Setup) -> Position:
        return decode(text, setup.rules == CHESS960)

    def encode(self, position: Position) -> str:
        return position.board.fen()

    def mover(self, position: Position) -> Side:
        return side_of(position.board.turn)

    def legal_moves(self, position: Position) -> tuple[chess.Move, ...]:
        return tuple(position.board.generate_legal_moves())

    def after(self, position: Position, move: chess.Move) -> Position:
        return position.after(move)

    def outcome(self, history: Sequence[Position]) -> Outcome | None:
        return outcome(history)

    def move_text(self, position: Position, move: chess.Move) -> str:
        return position.scratch_board().san_and_push(move)

    def parse_move(self, position: Position, text: str) -> chess.Move:
        return parse_move(position, text)

    def line_texts(self, position: Position, moves: Sequence[chess.Move]) -> list[str]:
        board = position.scratch_board()
        return [board.san_and_push(move) for move in moves]

    def move_number(self, position: Position) -> int:
        return position.board.fullmove_number

    def can_win(self, position: Position, side: Side) -> bool:
        return not position.board.has_insufficient_material(colour_of(side))

    def score_text(self, line: Line[chess.Move]) -> str:
        if line.mate is not None:
            return mate_text(line.mate)
        if abs(line.score) == TABLE_WIN:
            return "+Win" if line.score > 0 else "-Win"
        return f"{line.score / _CENTIPAWNS:+.2f}" if line.score else "0.00"

    def proved_text(self, line: Line[chess.Move]) -> str:
        if line.mate is None:
            return "wins" if line.score > 0 else "loses" if line.score else "draw"
        return f"mate in {line.mate}" if line.mate > 0 else f"mated in {-line.mate}"

    def winning_chance(self, line: Line[chess.Move]) -> float:
        return chance_of(_CHANCE_PER_CENTIPAWN * line.score)

    def searcher(self) -> Searcher[Position, chess.Move]:
        return ChessSearcher(self.outcome)

    def trainer(self) -> Trainer:
        return ChessTrainer()

    def tables(
        self, setup: Setup, size: int | None = None, endings: Sequence[str] = ()
    ) -> Sequence[TableSpec]:
        return chosen_specs(size, endings)

    def tablebase(self, folders: Sequence[Path]) -> object:
        return open_folders(folders)

    def opening_name(self, history: Sequence[Position]) -> str | None:
        return opening_name(history)

    def book(self, contents: bytes | None = None) -> Book:
        return PolyglotBook(SHIPPED_BOOK.read_bytes() if contents is None else contents)

    def make_book(self, setup: Setup, plan: BookPlan) -> bytes:
        if plan.games is not None:
            return book_contents(weights_from(plan.games))
        return book_contents(BookMaker(self, self.position(None, setup), plan).weights())

    def explain(self, position: Position, evaluation: str) -> Explanation:
        return explain(position, evaluation)

    def perft(self, position: Position, depth: int) -> int:
        return ChessSearcher(self.outcome).perft(position, depth)


GAME = Chess()
