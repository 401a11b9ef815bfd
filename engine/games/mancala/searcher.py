"""Mancala under the shared alpha-beta."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

import assets
from engine.games.mancala.board import STONE, MancalaBoard
from engine.games.mancala.game import Mancala
from engine.games.mancala.guide import install
from engine.games.mancala.position import Position
from engine.games.mancala.tables import largest_table
from engine.learning.checkpoint import load_checkpoint
from engine.learning.network import Network
from engine.search.control import Control
from engine.search.deepening import Outset
from engine.search.linear import set_weights
from engine.search.request import Options, Request
from engine.search.searcher import PLAIN_TECHNIQUES, AlphaBetaSearcher
from engine.search.techniques import Technique

SHIPPED: Path = Path(assets.__file__).parent / "mancala.npz"
PROVABLE_STONES = 48
_NO_TABLE = 0, np.zeros(0, np.uint8)


def guide_name(rules: str) -> str:
    """A rule set's pair weights have its own name."""
    return f"{rules} guide"


@functools.cache
def _shipped() -> Mapping[str, Network]:
    return load_checkpoint(SHIPPED, Mancala.name).networks


@functools.cache
def shipped_weights() -> np.ndarray:
    return np.array([_shipped()[rules].layers[0][:-1, 0] for rules in Mancala.rule_sets])


class MancalaSearcher(AlphaBetaSearcher[Position, int, MancalaBoard]):
    board_type = MancalaBoard
    default_techniques = PLAIN_TECHNIQUES | {
        Technique.ASPIRATION,
        Technique.PROOF,
        Technique.TABLES,
    }
    score_unit = STONE
    _table_stones, _table = _NO_TABLE

    def begin(self, request: Request[Position, int], control: Control) -> Outset[int]:
        """All threads get one table, which is held here, even if a larger one appears meanwhile."""
        uses_tables = Technique.TABLES in request.options.techniques(self.default_techniques)
        stored = largest_table(request.position.empty_capture) if uses_tables else None
        self._table_stones, self._table = stored or _NO_TABLE
        return super().begin(request, control)

    def equip(self, board: MancalaBoard) -> None:
        board.weights[:] = shipped_weights()
        for rules, guide in zip(Mancala.rule_sets, board.guides, strict=True):
            install(_shipped()[guide_name(rules)], guide)

    def load(self, board: MancalaBoard, history: Sequence[Position], options: Options) -> None:
        position = history[-1]
        rows = board.stack[0]
        board.is_weighed = bool(options.weights)
        set_weights(board.linear, options.weights)
        evaluation = options.evaluation or Mancala.evaluations[0]
        board.is_learned = evaluation == "learned" and not options.weights
        board.empty_capture, board.height = position.empty_capture, 0
        rows.own, rows.other = position.rows
        rows.lead, rows.side = position.lead, position.mover
        board.table_stones, board.table_address = self._table_stones, self._table.ctypes.data

    def move_of(self, root: Position, code: int) -> int:
        return code

    def may_be_proved(self, position: Position) -> bool:
        return position.in_play <= PROVABLE_STONES

    def is_in_table(self, position: Position) -> bool:
        return position.in_play <= self._table_stones
