"""The learned numbers of `classical` and `network`, rounded into a board."""

import functools
from collections.abc import Mapping
from pathlib import Path

import numpy as np

import assets
from engine.games.chess.board import ChessBoard
from engine.games.chess.network import CENTIPAWNS, INPUTS, ONE, OUTPUT_ONE
from engine.games.chess.terms import ENDING_AT
from engine.learning.checkpoint import load_checkpoint
from engine.learning.network import Network

SHIPPED = Path(assets.__file__).parent / "chess.npz"
CLASSICAL, NETWORK = "classical", "network"


@functools.cache
def shipped() -> Mapping[str, Network]:
    return load_checkpoint(SHIPPED, "chess").networks


def classical_centipawns(networks: Mapping[str, Network]) -> np.ndarray:
    """A middlegame and an ending value for each weight of the classical evaluation."""
    return _rounded(networks[CLASSICAL].layers[0][:-1], CENTIPAWNS)


def install(networks: Mapping[str, Network], board: ChessBoard) -> None:
    middlegame, ending = classical_centipawns(networks).T
    board.weights.packed[:] = middlegame + (ending << ENDING_AT)
    first, last = networks[NETWORK].layers
    board.network.rows[:INPUTS] = _rounded(first[:-1], ONE)
    board.network.biases[:] = _rounded(first[-1], ONE)
    board.network.heads[:] = _rounded(last[:-1].T, OUTPUT_ONE)
    board.network.head_biases[:] = _rounded(last[-1], ONE * OUTPUT_ONE)


def _rounded(weights: np.ndarray, one: int) -> np.ndarray:
    return np.asarray(np.rint(weights * one), np.int64)
