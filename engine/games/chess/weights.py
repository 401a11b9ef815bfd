"""The learned numbers of `classical` and `network`: their files, and putting them in a board."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import assets
from engine.games.chess.board import ChessBoard
from engine.games.chess.network import INPUTS
from engine.games.chess.terms import ENDING_AT, TERMS

SHIPPED = Path(assets.__file__).parent / "chess"
CLASSICAL_FILE = "classical.json"
NETWORK_FILE = "network.npz"


@dataclass(frozen=True, slots=True)
class Learned:
    """`classical` has a middlegame and an ending value for each weight, in centipawns."""

    classical: np.ndarray
    network: dict[str, np.ndarray] | None

    def install(self, board: ChessBoard) -> None:
        board.weights.packed[:] = self.classical[:, 0] + (self.classical[:, 1] << ENDING_AT)
        if self.network is not None:
            board.network.rows[:INPUTS] = self.network["rows"]
            for name in ("biases", "heads", "head_biases"):
                getattr(board.network, name)[:] = self.network[name]


def read_classical(path: Path) -> np.ndarray:
    terms = json.loads(path.read_text(encoding="utf-8"))
    return np.array([pair for name in TERMS for pair in terms[name]], np.int64)


def classical_text(weights: np.ndarray) -> str:
    lines = [f"  {json.dumps(name)}: {weights[span].tolist()}" for name, span in TERMS.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


@functools.cache
def shipped() -> Learned:
    return Learned(read_classical(SHIPPED / CLASSICAL_FILE), None)
