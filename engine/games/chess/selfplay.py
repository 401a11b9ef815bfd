"""Quick games of the engine against itself, and the samples that they leave."""

from typing import Any

import numpy as np

from engine.compiled import inner, kernel
from engine.games.chess.bitboards import BLACK, FILES, SQUARES, WHITE
from engine.games.chess.board import ROOT, ChessBoard
from engine.games.chess.frame import EMPTY, KING, PAWN
from engine.games.chess.loading import QUIET_PLIES, load_rows, write_row
from engine.search.alphabeta import search_root
from engine.search.board import NO_MOVE, NO_SCORE
from engine.search.request import MAX_DEPTH
from engine.search.state import State

SAMPLE = np.dtype(
    [("squares", np.int8, SQUARES), ("score", np.int16), ("side", np.int8), ("result", np.int8)]
)
"""A quiet position with its searched score and its game's result (1, 0, -1), for the mover."""
LONGEST_GAME = 400
_MOST_PIECES = 32
_DECIDED_SCORE = 1_800
_LEVEL_SCORE, _LEVEL_PLIES, _LEVEL_AFTER = 15, 16, 70
_FRESH_PLIES = 24
"""Later than this after a capture or pawn move, scores are bent by the fifty-move rule."""


def are_sound(samples: np.ndarray) -> bool:
    """Whether the evaluations can be given these samples' positions."""
    squares = samples["squares"].view(np.uint8)
    back_ranks = np.hstack([squares[:, :FILES], squares[:, -FILES:]])
    kings = [np.count_nonzero(squares == 2 * KING + side, axis=1) for side in (WHITE, BLACK)]
    return bool(
        np.all(squares <= EMPTY)
        and np.all(np.equal(kings, 1))
        and np.all(back_ranks >> 1 != PAWN)
        and np.all(np.count_nonzero(squares != EMPTY, axis=1) <= _MOST_PIECES)
        and np.all(np.isin(samples["side"], (WHITE, BLACK)))
    )


@kernel
def play_game(
    board: ChessBoard, state: State, rows: np.ndarray, luck: np.ndarray, nodes: int, out: np.ndarray
) -> int:
    """Play from `rows[0]`, first a random move for each number in `luck`. Count the samples."""
    count = level_plies = result = 0
    for ply in range(LONGEST_GAME):
        load_rows(board, rows[ply - min(rows[ply, QUIET_PLIES], ply, ROOT) : ply + 1])
        state.root_count = board.generate(state.root_moves, False)
        if board.verdict(0) != NO_SCORE or board.is_draw_by_history() or state.root_count == 0:
            break  # A draw, since a mate is decided before it is played, or else in the opening.
        if ply < len(luck):
            move = state.root_moves[luck[ply] % state.root_count]
        else:
            score = _deepen(board, state, nodes)
            move = state.lead_move
            result = 0 if abs(score) < _DECIDED_SCORE else 1 if score > 0 else -1
            level_plies = level_plies + 1 if abs(score) < _LEVEL_SCORE and ply > _LEVEL_AFTER else 0
            if result != 0 or level_plies > _LEVEL_PLIES:
                break
            count += _keep_if_quiet(board, move, score, out[count])
        board.play(move)
        write_row(board.frame(), rows[ply + 1])
    for index in range(count):
        out[index].result = result if out[index].side == board.mover() else -result
    return count


@inner
def _deepen(board: ChessBoard, state: State, nodes: int) -> int:
    """Finish every depth that begins before `nodes` are spent."""
    state.nodes, state.lead_move, score = 0, NO_MOVE, 0
    state.table.age += 1
    for depth in range(1, MAX_DEPTH):
        score = search_root(board, board, state, depth, score)
        if state.nodes >= nodes:
            break
    return score


@inner
def _keep_if_quiet(board: ChessBoard, best_move: int, score: int, sample: Any) -> bool:
    frame = board.frame()
    for square in range(SQUARES):
        sample.squares[square] = frame.squares[square]
    sample.score, sample.side = score, frame.side
    return not (frame.checkers or board.is_noisy(best_move) or frame.quiet_plies >= _FRESH_PLIES)
