"""The traced tree is the search's own, held against plain minimax and the rules."""

import pytest

from engine.games import load_game
from engine.games.game import Setup
from engine.lab.narration import describe
from engine.lab.tracing import traced
from engine.lab.tree import Ending, Role, Visit
from engine.play.players import parse_player
from engine.search.deepening import think
from engine.search.request import Request

MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def request_of(name, settings, text=None):
    game, player = load_game(name), parse_player(settings)
    position = game.position(text, Setup(dice="31" if game.has_dice else None))
    return game, Request((position,), player.limits, player.options)


def tree_of(name, settings, text=None, **more):
    game, request = request_of(name, settings, text)
    return traced(game, game.searcher(), request, **more)


@pytest.mark.parametrize(("name", "depth"), [("tictactoe", 4), ("mancala", 4), ("chess", 2)])
def test_a_minimax_tree_has_every_legal_move_and_backs_up_the_best(name, depth):
    tree = tree_of(name, f"depth={depth},only=minimax")
    assert tree.size == tree.report.nodes
    assert tree.root.value == tree.report.best.score
    for node in tree.root.descendants():
        position = tree.position(node)
        assert (node.role is Role.MAX) == (tree.game.mover(position) == 0)
        if node.depth:
            moves = [tree.move(child) for child in node.children]
            assert set(moves) == set(tree.game.legal_moves(position))
            pick = max if node.role is Role.MAX else min
            assert node.value == pick(child.value for child in node.children)


@pytest.mark.parametrize("order", ["best", "random", "worst"])
def test_a_cut_off_skips_exactly_the_moves_that_it_says(order):
    tree = tree_of("mancala", f"depth=5,only=alpha-beta+ordering,order={order}")
    assert tree.root.value == tree_of("mancala", "depth=5,only=minimax").root.value
    inner = [node for node in tree.root.descendants() if node.depth]
    assert any(node.untried for node in inner)
    for node in inner:
        assert len(node.children) + node.untried == len(tree.game.legal_moves(tree.position(node)))
        assert node.is_cut or not node.untried


def test_the_full_chess_search_is_traced_move_by_legal_move_and_left_unchanged():
    game, request = request_of("chess", "depth=8", MIDDLEGAME)
    tree = traced(game, game.searcher(), request)
    plain = think(game.searcher(), request)
    assert (tree.report.nodes, tree.report.best) == (plain.nodes, plain.best)
    nodes = list(tree.root.descendants())
    assert {Visit.PASS, Visit.AGAIN} <= {node.visit for node in nodes}
    assert {node.ending for node in nodes} >= set(Ending) - {Ending.KNOWN}
    assert any(node.is_quiescent for node in nodes)
    for node in nodes[1::7]:
        if node.visit in (Visit.MOVE, Visit.AGAIN):
            assert tree.move(node) in game.legal_moves(tree.position(node.parent))
    line = sorted(tree.best_line, key=lambda node: node.entered)[1:]
    assert [tree.move(node) for node in line] == list(plain.best.moves)


def test_a_full_trace_keeps_the_roots_moves_and_its_value():
    tree = tree_of("chess", "depth=3,only=minimax", most_nodes=500)
    assert tree.is_partial
    assert tree.size < 600 < tree.report.nodes
    assert len(tree.root.children) == 20
    assert tree.root.value == max(child.value for child in tree.root.children)


def test_a_chance_node_is_the_mean_of_its_rolls_best_plays():
    tree = tree_of("backgammon", "depth=2,only=minimax")
    assert tree.root.value == pytest.approx(tree.report.best.score, abs=1e-4)
    for chance in tree.root.children:
        assert sum(roll.chance for roll in chance.children) == pytest.approx(1)
        mean = sum(roll.chance * roll.value for roll in chance.children)
        assert chance.value == pytest.approx(mean, abs=1e-4)
    for roll in tree.root.children[0].children:
        plays = {tree.move(child) for child in roll.children}
        assert plays == set(tree.game.legal_moves(tree.position(roll)))


@pytest.mark.parametrize(("name", "depth"), [("chess", 3), ("backgammon", 2)])
def test_what_a_full_trace_left_out_is_said_and_never_called_evaluated(name, depth):
    whole = tree_of(name, f"depth={depth},only=alpha-beta+star")
    tree = tree_of(name, f"depth={depth},only=alpha-beta+star", most_nodes=300)
    assert tree.size < 400 < whole.size
    for node, same in zip(tree.root.children, whole.root.children, strict=True):
        assert tree.value_text(node) == whole.value_text(same)
        if len(list(node.descendants())) < len(list(same.descendants())):
            assert "The trace is full" in describe(tree, node.left)


def test_a_roll_that_a_cut_off_interrupted_shows_a_true_bound():
    exact = tree_of("backgammon", "depth=2,only=minimax")
    tree, bounds = tree_of("backgammon", "depth=2,only=star"), 0
    for play, same in zip(tree.root.children, exact.root.children, strict=True):
        for roll, whole in zip(play.children, same.children, strict=False):
            bounds += roll.value > whole.value
            assert roll.relation == "≤" or roll.value == whole.value
            assert roll.value >= whole.value
    assert bounds


def test_backgammons_move_order_reaches_every_roll_and_changes_only_the_work():
    best, shuffled, worst = (
        tree_of("backgammon", f"depth=2,eval=simple,only=star+ordering,order={order}")
        for order in ("best", "random", "worst")
    )
    assert best.root.value == shuffled.root.value == worst.root.value
    assert best.size < shuffled.size < worst.size

    def replies(tree):
        """The values of MIN's plays, as tried, for each roll after the best play."""
        (play,) = tree.best_line.intersection(tree.root.children)
        return [[reply.value for reply in roll.children] for roll in play.children]

    assert all(values[0] == min(values) for values in replies(best))
    assert all(values == sorted(values, reverse=True) for values in replies(worst))
    assert sum(values[0] == min(values) for values in replies(shuffled)) < 10
