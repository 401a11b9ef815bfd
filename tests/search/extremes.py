"""Searches the positions that fill the kernels' buffers most."""

from typing import Annotated

import numpy as np

from engine.compiled import kernel, new, struct
from engine.games import load_game
from engine.games.game import Setup
from engine.search.deepening import think
from engine.search.request import MAX_LINES, Limits, Options, Request

POSITIONS = {
    "tictactoe": [(None, Setup()), ("xox/oxo/ox.", Setup())],
    "mancala": [
        ("0,0,0,0,0,199,0/1,0,0,0,0,0,0 s", Setup()),
        ("16,16,16,16,16,16,4/16,16,16,16,16,16,4 n", Setup("empty-capture")),
        (None, Setup(stones=6)),
    ],
    "chess": [
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", Setup()),  # 218 moves.
        ("qqqqkqqq/qq6/8/8/8/8/QQ6/QQQQKQQQ w - - 0 1", Setup()),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", Setup()),  # Searched very deep.
        ("r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1", Setup()),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", Setup()),
        (None, Setup("chess960", seed=1)),
    ],
    "backgammon": [
        ("4HPwATDgc/ABMA", Setup(dice="11")),
        ("XGID=-o--------AAAAAAAAAAAAAAA-:0:0:1:11:0:0:0:0:10", Setup()),
        ("XGID=-o--------AAAAAAAAAAAAAAA-:0:0:-1:21:0:0:0:0:10", Setup()),  # All 21 rolls follow.
    ],
}


def search_all():
    results = []
    for name, cases in POSITIONS.items():
        game = load_game(name)
        searcher = game.searcher()
        for text, setup in cases:
            history = (game.position(text, setup),)
            for options in [*map(Options, game.evaluations), Options(lines=MAX_LINES)]:
                report = think(searcher, Request(history, Limits(nodes=60_000), options))
                results.append(f"{name} {report.nodes} {report.best.score:.3f}")
    return results


@struct
class Buffer:
    slots: Annotated[np.ndarray, np.int64, 2]
    beyond: int

    def slot(self, index):
        return self.slots[index]


def overrun():
    """Reads past an array in a struct, which shows whether bounds are being checked."""
    kernel(lambda buffer, index: buffer.slot(index))(new(Buffer), 2)
