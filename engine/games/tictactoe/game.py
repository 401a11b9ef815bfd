"""Tic-tac-toe as a plug-in."""

from collections.abc import Mapping, Sequence

from engine.games.explanation import Explanation, Features
from engine.games.game import Game, Outcome, Setup, Side, chance_of, mate_text
from engine.games.level import Level
from engine.games.tictactoe.outcomes import square_scores
from engine.games.tictactoe.position import SQUARE_NAMES, Position, decode, encode
from engine.games.tictactoe.rules import SQUARES, playable_squares
from engine.search.deepening import Searcher
from engine.search.report import Line, mate_of
lazy from engine.games.tictactoe.explaining import explain
lazy from engine.games.tictactoe.searcher import TicTacToeSearcher

_CHANCE_PER_OPEN_LINE = 0.25
FEATURES = Features(
    names=("open lines with one mark", "open lines with two marks", "lines to finish this turn"),
    weights={"open-lines": (100, 100, 0)},
    learner="open-lines",
    unit="line",
    depth=1,
    win=20,
)


class TicTacToe(Game[Position, int]):
    name = "tictactoe"
    title = "Tic-tac-toe"
    side_names = ("X", "O")
    evaluations = ("open-lines",)
    deepest_useful = SQUARES
    levels = (
        Level(depth=1, seconds=1, error=8),
        Level(depth=2, seconds=1, error=4, oversight=0.5),
        Level(depth=2, seconds=1, error=3, oversight=0.15),
        Level(depth=None, seconds=1),
    )
    has_mate = True
    has_outcomes = True
    features = FEATURES

    def _start(self, setup: Setup) -> Position:
        return Position()

    def _decode(self, text: str, setup: Setup) -> Position:
        return decode(text)

    def encode(self, position: Position) -> str:
        return encode(position)

    def mover(self, position: Position) -> Side:
        return position.mover

    def legal_moves(self, position: Position) -> tuple[int, ...]:
        free = playable_squares(
            position.marks[position.mover], position.marks[position.mover.other]
        )
        return tuple(square for square in range(SQUARES) if free >> square & 1)

    def after(self, position: Position, move: int) -> Position:
        crosses, noughts = position.marks
        if position.mover is Side.FIRST:
            return Position((crosses | 1 << move, noughts))
        return Position((crosses, noughts | 1 << move))

    def outcome(self, history: Sequence[Position]) -> Outcome | None:
        position = history[-1]
        if position.winning_line is not None:
            return Outcome(position.mover.other, "three in a row")
        return None if self.legal_moves(position) else Outcome(None, "a full board")

    def move_text(self, position: Position, move: int) -> str:
        return SQUARE_NAMES[move]

    def score_text(self, line: Line[int]) -> str:
        if line.mate is not None:
            return mate_text(line.mate)
        return f"{line.score:+.0f}" if line.score else "0"

    def winning_chance(self, line: Line[int]) -> float:
        return chance_of(_CHANCE_PER_OPEN_LINE * line.score)

    def move_outcomes(self, position: Position) -> Mapping[int, Line[int]]:
        scores = square_scores(position.marks[position.mover], position.marks[position.mover.other])
        return {square: Line((square,), score, mate_of(score)) for square, score in scores.items()}

    def searcher(self) -> Searcher[Position, int]:
        return TicTacToeSearcher(self.outcome)

    def explain(self, position: Position, evaluation: str) -> Explanation:
        return explain(position, evaluation)

    def perft(self, position: Position, depth: int) -> int:
        return TicTacToeSearcher(self.outcome).perft(position, depth)


GAME = TicTacToe()
