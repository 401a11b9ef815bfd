"""The search's `Judge`: an evaluation's chances, turned into equity at the present stakes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import numpy as np

import assets
from engine.compiled import inner, new, struct
from engine.errors import InputError
from engine.games.backgammon.bearoff import TABLE_SHAPE, bearoff_chances, bearoff_tables, both_home
from engine.games.backgammon.chances import (
    CHANCES,
    EQUITIES,
    LOSE,
    OUTCOMES,
    POINTS,
    SCORE,
    WIN,
)
from engine.games.backgammon.cube import (
    CONTACT_EFFICIENCY,
    LEVELS,
    cubeful_equities,
    double_where_right,
)
from engine.games.backgammon.evaluation import (
    count_side,
    guide_score,
    in_contact,
    network_chances,
    simple_win_chance,
)
from engine.games.backgammon.features import ALL_INPUTS, CHECKER_INPUTS
from engine.games.backgammon.rules import loss
from engine.games.backgammon.stack import SIDE, BoardStack
from engine.games.backgammon.stakes import Stakes
from engine.learning.checkpoint import load_checkpoint
from engine.learning.inference import PackedNetwork, pack
from engine.learning.network import Network

SHIPPED_WEIGHTS = Path(assets.__file__).with_name("backgammon.npz")
NETWORK = "network"
VALUE, GUIDE = "value", "guide"
ENDS = {VALUE: (ALL_INPUTS, OUTCOMES), GUIDE: (CHECKER_INPUTS, 1)}
"""The inputs and outputs of each network. A file of weights says what lies between."""

# A race swings more as it shortens, so a double comes less often at the best moment.
_SHORT_RACE_EFFICIENCY, _LONG_RACE_EFFICIENCY = 0.6, 0.7
_SHORT_RACE_PIPS, _LONG_RACE_PIPS = 40, 120


@inner
def _cube_efficiency(board: np.ndarray) -> float:
    if in_contact(board):
        return CONTACT_EFFICIENCY
    length = (count_side(board, 1)[1] - _SHORT_RACE_PIPS) / (_LONG_RACE_PIPS - _SHORT_RACE_PIPS)
    spread = _LONG_RACE_EFFICIENCY - _SHORT_RACE_EFFICIENCY
    return _SHORT_RACE_EFFICIENCY + spread * min(max(length, 0.0), 1.0)


@struct
class Evaluator:
    """See `cube` for `payoffs` and `may_turn`. Unless `cubeful`, a worth has no equities."""

    uses_network: np.bool_
    uses_tables: np.bool_
    cubeful: np.bool_
    score_bound: float
    payoffs: Annotated[np.ndarray, np.float64, (LEVELS, OUTCOMES)]
    may_turn: Annotated[np.ndarray, np.int8, (LEVELS, 2)]
    value_network: PackedNetwork
    guide_network: PackedNetwork
    bearoff: Annotated[np.ndarray, np.float32, TABLE_SHAPE]

    def appraise(self, stack: BoardStack, slot: int, values: np.ndarray) -> None:
        board, chances = stack.boards[slot], values[CHANCES:EQUITIES]
        _estimate(self, board, stack, chances)
        if board[SIDE]:
            for outcome in range(OUTCOMES // 2):
                mirror = OUTCOMES - 1 - outcome
                chances[outcome], chances[mirror] = chances[mirror], chances[outcome]
        score = 0.0
        for outcome in range(OUTCOMES):
            score += chances[outcome] * self.payoffs[0, outcome]
        values[SCORE] = score
        if self.cubeful:
            efficiency = _cube_efficiency(board)
            cubeful_equities(self.payoffs, self.may_turn, chances, efficiency, values[EQUITIES:])

    def guess(self, stack: BoardStack, slot: int) -> float:
        board = stack.boards[slot]
        if self.uses_network:
            return guide_score(self.guide_network, board, stack)
        return 1 - 2 * simple_win_chance(board, stack)

    def before_rolling(self, stack: BoardStack, slot: int, values: np.ndarray) -> None:
        if self.cubeful and not stack.is_finished(slot):
            side = stack.boards[slot, SIDE]
            double_where_right(self.payoffs, self.may_turn, side, values[EQUITIES:])


@inner
def _estimate(judge: Evaluator, board: np.ndarray, stack: BoardStack, chances: np.ndarray) -> None:
    for outcome in range(OUTCOMES):
        chances[outcome] = 0
    level = loss(board)
    if level:
        chances[WIN - level] = 1
    elif judge.uses_tables and both_home(board):
        bearoff_chances(judge.bearoff, board, chances)
    elif judge.uses_network:
        network_chances(judge.value_network, board, stack, chances)
    else:
        chances[WIN] = simple_win_chance(board, stack)
        chances[LOSE] = 1 - chances[WIN]


def cubeless_evaluator() -> Evaluator:
    """`simple`, without tables, playing for points."""
    judge = new(Evaluator)
    judge.payoffs[0] = POINTS
    judge.score_bound = max(POINTS)
    return judge


def use_networks(judge: Evaluator, networks: Mapping[str, Network]) -> None:
    if {name: net.ends for name, net in networks.items()} != ENDS:
        raise InputError("those weights were made for other inputs than this version's")
    pack(networks[VALUE], judge.value_network)
    pack(networks[GUIDE], judge.guide_network)
    judge.uses_network = np.True_


class Judgement:
    """An `Evaluator`, set up anew for each request. Weights and tables load when first needed."""

    def __init__(self) -> None:
        self.evaluator = new(Evaluator)
        self._weights = SHIPPED_WEIGHTS
        self._has_networks = self._has_tables = False

    def use_weights(self, weights: Path) -> None:
        self._has_networks &= weights == self._weights
        self._weights = weights

    def prepare(self, stakes: Stakes, evaluation: str, tables: bool, cubeful: bool) -> bytes:
        """Returns bytes that differ whenever these settings do."""
        judge = self.evaluator
        if evaluation == NETWORK and not self._has_networks:
            use_networks(judge, load_checkpoint(self._weights, "backgammon").networks)
            self._has_networks = True
        if tables and not self._has_tables:
            judge.bearoff[:] = bearoff_tables()
            self._has_tables = True
        switches = np.array([evaluation == NETWORK, tables, cubeful])
        judge.uses_network, judge.uses_tables, judge.cubeful = switches
        judge.payoffs[:], judge.may_turn[:] = stakes.payoffs, stakes.may_turn
        judge.score_bound = np.abs(stakes.payoffs[0]).max()
        settings = (switches, stakes.payoffs, stakes.may_turn)
        return b"".join(each.tobytes() for each in settings) + bytes(self._weights)
