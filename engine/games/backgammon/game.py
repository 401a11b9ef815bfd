"""Backgammon as shared code sees it. A whole match is one run of moves, from game to game."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product

from engine.errors import InputError
from engine.games.backgammon import identifiers, notation
from engine.games.backgammon.moves import FACES, Move, Play, Resign, Roll
from engine.games.backgammon.position import MAX_MATCH_LENGTH, SIDE_NAMES, Phase, Position
from engine.games.backgammon.remarks import remarks
from engine.games.backgammon.rules import GAMMON, OFF, SINGLE
from engine.games.explanation import Explanation
from engine.games.game import STANDARD, Game, Outcome, Setup, Side
from engine.games.level import Level
from engine.search.deepening import Searcher
from engine.search.report import Finding, Line, Rollout
lazy from engine.games.backgammon.explaining import explain
lazy from engine.games.backgammon.rollout import roll_out
lazy from engine.games.backgammon.searcher import BackgammonSearcher
lazy from engine.games.backgammon.trainer import BackgammonTrainer
lazy from engine.learning.training import Trainer

MONEY = "money"

_MATCH_RULES = re.compile(r"match-([0-9]{1,9})")


def _match_length(rules: str) -> int:
    found = _MATCH_RULES.fullmatch(rules)
    if found and not 1 <= int(found[1]) <= MAX_MATCH_LENGTH:
        raise InputError(f"a match is to between 1 and {MAX_MATCH_LENGTH} points, not {found[1]}")
    return int(found[1]) if found else 0


def _with_dice(position: Position, text: str | None) -> Position:
    if text is None:
        return position
    dice = notation.read_roll(text).dice
    if position.dice not in (None, dice):
        raise InputError(f"the position already has other dice than {text}")
    if position.phase not in (Phase.OPENING, Phase.PLAYING):
        raise InputError(f"no dice can be rolled here: {position.phase.value}")
    return replace(position, phase=Phase.PLAYING, dice=dice)


class Backgammon(Game[Position, Move]):
    name = "backgammon"
    title = "Backgammon"
    side_names = SIDE_NAMES
    evaluations = ("network", "simple")
    deepest_useful = 4
    levels = (
        Level(depth=1, seconds=1, error=0.5),
        Level(depth=1, seconds=1, error=0.19),
        Level(depth=1, seconds=1, error=0.1),
        Level(depth=1, seconds=1, error=0.06),
        Level(depth=1, seconds=1, error=0.038),
        Level(depth=1, seconds=1, error=0.024),
        Level(depth=2, seconds=1, error=0.014),
        Level(depth=2, seconds=1, error=0.003),
        Level(depth=3, seconds=1, error=0.004),
        Level(depth=None, seconds=1),
    )
    rule_sets = (STANDARD, MONEY, "match-3", "match-5", "match-7", "match-11")
    """The usual ones. `match-N` is accepted for any length."""
    has_dice = True
    takes_network = True
    has_draws = False
    grade_losses = (0.04, 0.08, 0.16)
    worth_name = "equity"

    def _check_setup(self, setup: Setup) -> None:
        super()._check_setup(replace(setup, rules=MONEY) if _match_length(setup.rules) else setup)

    def _start(self, setup: Setup) -> Position:
        start = Position(
            phase=Phase.OPENING,
            has_cube=setup.rules != STANDARD,
            match_length=_match_length(setup.rules),
        )
        return _with_dice(start, setup.dice)

    def _decode(self, text: str, setup: Setup) -> Position:
        return _with_dice(identifiers.read_position(text, _match_length(setup.rules)), setup.dice)

    def encode(self, position: Position) -> str:
        return f"{identifiers.position_id(position)}:{identifiers.match_id(position)}"

    def mover(self, position: Position) -> Side:
        return position.mover

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        return position.legal_moves()

    def after(self, position: Position, move: Move) -> Position:
        return position.after(move)

    def outcome(self, history: Sequence[Position]) -> Outcome | None:
        return history[-1].outcome

    def move_text(self, position: Position, move: Move) -> str:
        return notation.move_text(move)

    def parse_move(self, position: Position, text: str) -> Move:
        return notation.read_move(position, text)

    def may_roll(self, position: Position) -> bool:
        return position.may_roll

    def has_rolled(self, position: Position) -> bool:
        return position.dice is not None

    def roll(self, position: Position, dice: random.Random) -> Move:
        if position.awaits_opening_roll:
            return Roll(*dice.sample(FACES, 2))
        return Roll(*Roll(dice.choice(FACES), dice.choice(FACES)).dice)

    def is_roll(self, move: Move) -> bool:
        return isinstance(move, Roll)

    def is_roll_text(self, text: str) -> bool:
        return text.isdigit()

    def rolls(self, position: Position) -> tuple[Move, ...]:
        if position.awaits_opening_roll:
            return tuple(Roll(*dice) for dice in permutations(FACES, 2))
        return tuple(Roll(*Roll(*dice).dice) for dice in product(FACES, FACES))

    def is_pass(self, move: Move) -> bool:
        return move == Play(())

    def worth(self, line: Line[Move]) -> float:
        return line.score

    def stake(self, position: Position) -> int:
        return 1 if position.match_length else position.cube

    def concession(self, position: Position, side: Side) -> Move | None:
        """One game of a match. Nobody escapes a gammon by resigning just before it."""
        if position.phase not in (Phase.PLAYING, Phase.DOUBLED):
            return None
        is_gammon = position.checkers(side.other)[OFF] and not position.checkers(side)[OFF]
        return Resign(side, GAMMON if is_gammon else SINGLE)

    def score_text(self, line: Line[Move]) -> str:
        return f"{line.score:+z.3f}"

    def remarks(self, position: Position, finding: Finding[Move]) -> Sequence[tuple[str, str]]:
        return tuple(remarks(position, finding))

    def winning_chance(self, line: Line[Move]) -> float:
        return min(max(line.chances.get("win", (line.score + 1) / 2), 0.0), 1.0)

    def searcher(self) -> Searcher[Position, Move]:
        return BackgammonSearcher()

    def roll_out(
        self, position: Position, moves: Sequence[Move], seed: int
    ) -> Iterator[tuple[Rollout[Move], ...]]:
        return roll_out(position, moves, seed)

    def explain(self, position: Position, evaluation: str) -> Explanation:
        return explain(position, evaluation)

    def trainer(self) -> Trainer:
        return BackgammonTrainer()


GAME = Backgammon()
