"""Chess weights from a file: as `plyboard train` writes them now, and narrower ones."""

import chess
import numpy as np
import pytest

from engine.errors import InputError
from engine.games import load_game
from engine.games.chess.network import CENTIPAWNS, HEADS, INPUTS, WIDTH
from engine.games.chess.weights import CLASSICAL, NETWORK, SHIPPED, shipped
from engine.learning.checkpoint import Checkpoint, Effort, load_checkpoint, save_checkpoint
from engine.learning.network import Network
from engine.learning.training import Plan, train
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

GAME = load_game("chess")
KINGS_ON_THE_RIGHT = "r1bq1rk1/pp2bppp/2n1p3/3p4/3P4/2NB1N2/PP3PPP/R2Q1RK1 w - - 0 11"


def random_weights(path, width):
    chance = np.random.default_rng(width)
    first = chance.integers(-20, 24, (INPUTS + 1, width)) / 255
    last = chance.integers(-32, 33, (2 * width + 1, HEADS)) / 64
    network = Network([first.astype(np.float32), last.astype(np.float32)])
    networks = {CLASSICAL: shipped()[CLASSICAL], NETWORK: network}
    save_checkpoint(Checkpoint("chess", networks, Effort(positions=10**6)), path)
    return network


def plain_output(network, board):
    """Centipawns for the mover, in floating point, where neither side's view is mirrored."""
    first, last = network.layers
    units = []
    for viewer in (board.turn, not board.turn):
        seen = board if viewer == chess.WHITE else board.mirror()
        rows = [
            (2 * (piece.piece_type - 1) + (piece.color == chess.BLACK)) * 64 + square
            for square, piece in seen.piece_map().items()
        ]
        units.append(np.clip(first[rows].sum(axis=0) + first[-1], 0, 1) ** 2)
    head = last[:, (len(board.piece_map()) - 1) // 8]
    return CENTIPAWNS * float(np.concatenate([*units, [1]]) @ head)


def best_line(searcher, file):
    options = Options(NETWORK, only=frozenset(), network=file)
    request = Request((GAME.position(KINGS_ON_THE_RIGHT),), Limits(depth=1), options)
    return think(searcher, request).best


@pytest.mark.parametrize("width", [128, WIDTH])
def test_a_file_plays_by_its_own_weights_and_leaves_the_shipped_ones_alone(tmp_path, width):
    network, searcher = random_weights(tmp_path / "mine.npz", width), GAME.searcher()
    usual = best_line(searcher, None)
    line = best_line(searcher, tmp_path / "mine.npz")
    board = chess.Board(KINGS_ON_THE_RIGHT)
    board.push(line.moves[0])
    assert line.score == pytest.approx(-plain_output(network, board), rel=0.01, abs=2)
    assert best_line(searcher, None) == usual


def test_training_takes_up_a_narrower_file_whole(tmp_path):
    network = random_weights(tmp_path / "mine.npz", 128)
    run = train(GAME.trainer(), Plan(tmp_path / "mine.npz", seconds=1))
    next(run)
    run.close()
    wider = load_checkpoint(tmp_path / "mine.npz", "chess").networks[NETWORK]
    board = chess.Board(KINGS_ON_THE_RIGHT)
    assert wider.layers[0].shape[1] == WIDTH
    assert plain_output(wider, board) == pytest.approx(plain_output(network, board), abs=0.01)


def test_files_that_cannot_play_are_refused_each_time_and_harm_nothing(tmp_path):
    random_weights(tmp_path / "wide.npz", WIDTH + 1)
    save_checkpoint(Checkpoint("chess", {NETWORK: shipped()[NETWORK]}), tmp_path / "half.npz")
    causes = {
        tmp_path / "absent.npz": "cannot read",
        tmp_path / "wide.npz": "no 'network' weights that fit",
        tmp_path / "half.npz": "no 'classical' weights",
        SHIPPED.with_name("mancala.npz"): "for mancala, not chess",
    }
    searcher = GAME.searcher()
    usual = best_line(searcher, None)
    for file, cause in causes.items():
        for _ in range(2):
            with pytest.raises(InputError, match=cause):
                best_line(searcher, file)
    assert best_line(searcher, None) == usual
