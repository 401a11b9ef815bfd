"""The learned numbers of `classical` and `network`, rounded into a board."""

import functools
from collections.abc import Mapping
from pathlib import Path

import numpy as np

import assets
from engine.errors import InputError
from engine.games.chess.board import ChessBoard
from engine.games.chess.network import CENTIPAWNS, HEADS, INPUTS, ONE, OUTPUT_ONE, WIDTH
from engine.games.chess.terms import ENDING_AT, WEIGHT_COUNT
from engine.learning.checkpoint import load_checkpoint
from engine.learning.network import Network

SHIPPED = Path(assets.__file__).parent / "chess.npz"
CLASSICAL, NETWORK = "classical", "network"


@functools.cache
def shipped() -> Mapping[str, Network]:
    return read_weights(SHIPPED)


def read_weights(path: Path) -> Mapping[str, Network]:
    """Both evaluations' weights, ready to install. Raises InputError."""
    networks = load_checkpoint(path, "chess").networks
    for name, fits in ((CLASSICAL, fits_classical), (NETWORK, fits_network)):
        if name not in networks or not fits(networks[name]):
            raise InputError(f"{path} has no {name!r} weights that fit this version")
    widen(networks[NETWORK], np.random.default_rng(0))
    return networks


def fits_classical(weights: Network) -> bool:
    return [layer.shape for layer in weights.layers] == [(WEIGHT_COUNT + 1, 2)]


def fits_network(network: Network) -> bool:
    """It may be narrower than the board's."""
    width = network.layers[0].shape[1]
    shapes = [layer.shape for layer in network.layers]
    return width <= WIDTH and shapes == [(INPUTS + 1, width), (2 * width + 1, HEADS)]


def widen(network: Network, chance: np.random.Generator) -> None:
    """Bring a network to the board's width, with random units that do not yet count."""
    first, last = network.layers
    width = first.shape[1]
    added = Network.random((INPUTS, WIDTH, 1), chance).layers[0][:, width:]
    places = np.repeat([width, 2 * width], WIDTH - width)
    network.layers = [np.hstack([first, added]), np.insert(last, places, 0, axis=0)]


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
