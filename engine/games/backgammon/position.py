"""A position with its cube and match score, and what each move makes of it."""

from dataclasses import dataclass, replace
from enum import Enum

from engine.games.backgammon import rules
from engine.games.backgammon.moves import (
    Board,
    CubeAction,
    Dice,
    Move,
    Play,
    Resign,
    Roll,
    legal_plays,
    stepped,
    turned,
)
from engine.games.game import Outcome, Side

START_BOARD: Board = (0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5,
                      5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0)  # fmt: skip
SIDE_NAMES = ("White", "Black")
MAX_MATCH_LENGTH = 64
MAX_CUBE = 2**15
"""The most that a Match ID can hold."""

_WINS = {rules.SINGLE: "bearing off", rules.GAMMON: "a gammon", rules.BACKGAMMON: "a backgammon"}


class Phase(Enum):
    OPENING = "before the opening roll"
    PLAYING = "playing"
    DOUBLED = "a double awaits its answer"
    PASSED = "the double was passed"
    RESIGNED = "the side on roll resigned"
    BORNE_OFF = "the side not on roll has borne off"


@dataclass(frozen=True, slots=True)
class Position:
    """`board` is as `roller`, the side on roll, sees it (see `rules`). `dice` has the larger first.

    A `match_length` of 0 is a game on its own. In a match, `score` includes a game that has just
    ended, and the next opening roll sets the checkers up again. `resigned` is the level given up.
    """

    board: Board = START_BOARD
    roller: Side = Side.FIRST
    phase: Phase = Phase.PLAYING
    dice: Dice | None = None
    has_cube: bool = True
    cube: int = 1
    cube_owner: Side | None = None
    match_length: int = 0
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    resigned: int = 0

    @property
    def mover(self) -> Side:
        return self.roller.other if self.phase is Phase.DOUBLED else self.roller

    def checkers(self, side: Side) -> tuple[int, ...]:
        """A side's checkers on each place in its own numbering: 0 is off and 25 the bar."""
        board = self.board if side is self.roller else turned(self.board)
        counts = [max(count, 0) for count in board[1:]]
        return (rules.CHECKERS - sum(counts), *counts)

    def pips(self, side: Side) -> int:
        return sum(place * count for place, count in enumerate(self.checkers(side)))

    def away(self, side: Side) -> int:
        """The points that a side still needs to win the match."""
        return self.match_length - self.score[side]

    @property
    def game_outcome(self) -> Outcome | None:
        """How the present game ended, even if its match goes on."""
        if self.phase is Phase.PASSED:
            return Outcome(self.roller, "a passed double", self.cube)
        if self.phase is Phase.RESIGNED:
            return Outcome(self.roller.other, "resignation", self.cube * self.resigned)
        if self.phase is Phase.BORNE_OFF:
            level = rules.loss(self.board)
            return Outcome(self.roller.other, _WINS[level], self.cube * level)
        return None

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, or the game if it stands on its own."""
        game = self.game_outcome
        if game is None or not self.match_length:
            return game
        if max(self.score) < self.match_length:
            return None
        return Outcome(game.winner, f"{max(self.score)} to {min(self.score)}")

    @property
    def awaits_opening_roll(self) -> bool:
        if self.phase in (Phase.PLAYING, Phase.DOUBLED):
            return False
        return self.outcome is None

    @property
    def may_roll(self) -> bool:
        return self.dice is None if self.phase is Phase.PLAYING else self.awaits_opening_roll

    @property
    def cube_in_play(self) -> bool:
        return self.has_cube and not self.crawford

    @property
    def may_double(self) -> bool:
        """A side that would win the match with the cube as it is has no double."""
        return (
            self.phase is Phase.PLAYING
            and self.dice is None
            and self.cube_in_play
            and self.cube_owner is not self.roller.other
            and self.cube < (self.away(self.roller) if self.match_length else MAX_CUBE)
        )

    def legal_moves(self) -> tuple[Move, ...]:
        if self.phase is Phase.DOUBLED:
            return CubeAction.TAKE, CubeAction.PASS
        if self.dice is not None:
            return tuple(legal_plays(self.board, self.dice).values())
        return (CubeAction.DOUBLE,) if self.may_double else ()

    def after(self, move: Move) -> Position:
        match move:
            case Roll() if self.awaits_opening_roll:
                starter = Side.FIRST if move.first > move.second else Side.SECOND
                return replace(self.new_game(), roller=starter, phase=Phase.PLAYING, dice=move.dice)
            case Roll():
                return replace(self, dice=move.dice)
            case Play():
                board = turned(stepped(self.board, *move.steps))
                played = replace(self, board=board, roller=self.roller.other, dice=None)
                return played._ended(Phase.BORNE_OFF) if rules.loss(board) else played
            case Resign():
                game = self.new_game() if self.awaits_opening_roll else self
                board = game.board if move.side is game.roller else turned(game.board)
                game = replace(game, board=board, roller=move.side, dice=None, resigned=move.level)
                return game._ended(Phase.RESIGNED)
            case CubeAction.DOUBLE:
                return replace(self, phase=Phase.DOUBLED)
            case CubeAction.TAKE:
                return replace(self, phase=Phase.PLAYING, cube=2 * self.cube, cube_owner=self.mover)
            case CubeAction.PASS:
                return self._ended(Phase.PASSED)

    def new_game(self) -> Position:
        """The game that the coming opening roll starts."""
        ended = self.game_outcome
        if ended is None or ended.winner is None:
            return self
        reached_match_point = self.away(ended.winner) == 1 and self.away(ended.winner.other) > 1
        return Position(
            phase=Phase.OPENING,
            has_cube=self.has_cube,
            match_length=self.match_length,
            score=self.score,
            crawford=reached_match_point,
        )

    def _ended(self, phase: Phase) -> Position:
        ended = replace(self, phase=phase)
        game = ended.game_outcome
        if game is None or not self.match_length:
            return ended
        first, second = (self.score[side] + game.points * (side is game.winner) for side in Side)
        return replace(ended, score=(first, second))
