"""Move counts against published ones. PERFT_LIMIT raises the largest count that is tried."""

import os
import re

import pytest

from engine.games import load_game
from engine.games.game import Setup
from tests.reference import data_path, data_rows

LIMIT = int(os.environ.get("PERFT_LIMIT", 100_000))
CHESS, MANCALA = load_game("chess"), load_game("mancala")


@pytest.mark.parametrize("name", ["standard", "traps", "double_checks", "chess960"])
def test_chess_reference_counts(name):
    checked = 0
    for line in data_path(f"chess/perft/{name}.epd").read_text().splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        position = CHESS.position(line)
        counts = [tuple(map(int, pair)) for pair in re.findall(r"; ?D(\d+) (\d+)", line)]
        assert counts, line
        # A position with only large counts is still tried at its smallest.
        for depth, count in [pair for pair in counts if pair[1] <= LIMIT] or counts[:1]:
            assert CHESS.perft(position, depth) == count, (line, depth)
            checked += 1
    assert checked > 30


def test_mancala_reference_counts():
    for row in data_rows("mancala/perft.jsonl"):
        position = MANCALA.position(row["position"], Setup(row["rules"]))
        for depth, count in enumerate(row["counts"], start=1):
            if count <= LIMIT:
                assert MANCALA.perft(position, depth) == count, (row["position"], depth)


def test_chess_start():
    counts = [CHESS.perft(CHESS.position(), depth) for depth in range(5)]
    assert counts == [1, 20, 400, 8_902, 197_281]
