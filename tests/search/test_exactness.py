"""The exact techniques, in any mix, give the value of a plain minimax."""

from itertools import combinations

import pytest

from engine.games import load_game
from engine.search.board import WIN
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request
from engine.search.techniques import parse_techniques
from tests.games.playing import random_game
from tests.games.test_chess_evaluations import material

EXACT = ["alpha-beta", "deepening", "ordering"]
MIXES = [
    *(mix for size in range(4) for mix in combinations(EXACT, size)),
    (*EXACT, "principal-variation", "aspiration", "killers", "history", "continuation"),
]
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def open_lines(position):
    owners = [{position.owner(int(square)) for square in line} for line in LINES]
    mover = position.mover
    return sum((mover.other not in line) - (mover not in line) for line in owners)


def stores(position):
    return position.store(position.mover) - position.store(position.mover.other)


def pieces(position):
    board = position.board
    return 100 * (material(board, board.turn) - material(board, not board.turn))


def minimax(game, evaluate, history, depth, ply=0):
    """The value for the mover, and the number of positions visited."""
    position, outcome = history[-1], game.outcome(history)
    if outcome is not None and game.has_mate:
        return 0 if outcome.winner is None else ply - WIN, 1
    if outcome is not None or depth == 0:
        return evaluate(position), 1
    values, nodes = [], 1
    for move in game.legal_moves(position):
        after = game.after(position, move)
        value, count = minimax(game, evaluate, (*history, after), depth - 1, ply + 1)
        values.append(value if game.mover(after) == game.mover(position) else -value)
        nodes += count
    return max(values), nodes


@pytest.mark.parametrize(
    ("name", "evaluation", "evaluate", "depth", "step"),
    [
        ("tictactoe", "open-lines", open_lines, 4, 1),
        ("mancala", "stores", stores, 5, 9),
        ("chess", "material", pieces, 3, 170),
    ],
)
def test_value_and_node_count(name, evaluation, evaluate, depth, step):
    game = load_game(name)
    searcher = game.searcher()
    for seed in range(3):
        whole, _ = random_game(game, seed)
        for end in range(len(whole) - 1, 0, -step):
            history = tuple(whole[:end])
            value, nodes = minimax(game, evaluate, history, depth)
            for mix in MIXES:
                options = Options(evaluation, only=parse_techniques(mix), hash_megabytes=1)
                report = think(searcher, Request(history, Limits(depth), options))
                assert report.best.score == value, (game.encode(history[-1]), mix)
                assert mix or report.nodes == nodes
