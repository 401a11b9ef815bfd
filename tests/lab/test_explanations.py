"""An explanation adds up to what the search's own evaluation says."""

import random
from dataclasses import replace

import chess
import pytest

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.play.players import parse_player
from engine.search.control import Control
from engine.search.request import Options, Request

EVALUATIONS = [(name, each) for name in GAME_NAMES for each in load_game(name).evaluations]


def wandered(game, plies, seed):
    position, chance = game.position(), random.Random(seed)
    for _ in range(plies):
        if game.may_roll(position):
            position = game.after(position, game.roll(position, chance))
        position = game.after(position, chance.choice(game.legal_moves(position)))
    return position


def static_score(game, position, options):
    """For the first side."""
    request = Request((position,), options=replace(options, only=frozenset(), cubeless=True))
    score = game.searcher().begin(request, Control()).finding.lines[0].score
    return -score if game.mover(position) else score


@pytest.mark.parametrize(("name", "evaluation"), EVALUATIONS)
def test_the_terms_add_up_to_the_searchs_evaluation(name, evaluation):
    game = load_game(name)
    for plies in (3, 4) if name == "tictactoe" else (9, 12):
        position = wandered(game, plies, seed=plies)
        explanation = game.explain(position, evaluation)
        score = static_score(game, position, Options(evaluation))
        assert explanation.score == pytest.approx(score, abs=0.011 if name == "mancala" else 1e-3)
        total = sum(term.worth for term in explanation.terms)
        assert total == pytest.approx(explanation.score, abs=1e-4)  # Weights are float32.
        if evaluation != "network":
            unexplained = [term for term in explanation.terms if "rounding" in term.name]
            assert sum(abs(term.worth) for term in unexplained) <= 1 + 0.06 * abs(score)


@pytest.mark.parametrize(("name", "evaluation"), [e for e in EVALUATIONS if "network" not in e])
def test_every_term_is_a_value_times_a_weight_or_a_sum_of_such(name, evaluation):
    game = load_game(name)
    for seed in range(4):
        position = wandered(game, 4 if name == "tictactoe" else 11 + seed, seed)
        for term in game.explain(position, evaluation).terms:
            if term.name.endswith(("rounding", "stones in play")):
                continue
            parts = term.parts or (term,)
            worths = [(part.counts[0] - part.counts[1]) * part.weight for part in parts]
            assert worths == pytest.approx([part.worth for part in parts])
            assert sum(worths) == pytest.approx(term.worth)


def test_the_parts_of_a_classical_term_are_named_for_what_is_on_the_board():
    game = load_game("chess")
    position = game.position("6k1/1p4pp/8/8/3N4/8/8/R3K2Q w - - 0 1")
    terms = {term.name: term for term in game.explain(position, "classical").terms}
    counts = {name: {each.name: each.counts for each in terms[name].parts} for name in terms}
    assert counts["mobility"]["knight with 7 moves"] == (1, 0)  # A pawn guards c6.
    assert counts["piece squares"]["knight on d4 or e4"] == (1, 0)
    assert counts["passed pawns"] == {"on rank 2": (0, 3)}
    assert counts["open files"] == {"rooks on open files": (1, 0)}
    assert counts["king shelter"]["pawns one rank ahead"] == (0, 2)


def test_open_lines_are_counted_and_marked():
    game = load_game("tictactoe")
    ones, _ = game.explain(game.position(".o./.x./..."), "open-lines").terms
    assert (ones.counts, ones.worth) == ((3, 1), 2)
    assert ones.marks == {(3, 4, 5): 1, (0, 4, 8): 1, (2, 4, 6): 1, (0, 1, 2): -1}


def test_shannons_weak_pawns_are_marked_where_they_stand():
    game = load_game("chess")
    position = game.position("4k3/5pp1/8/8/8/P7/P7/4K3 b - - 0 1")
    terms = {term.name: term for term in game.explain(position, "shannon").terms}
    assert (terms["doubled pawns"].counts, terms["doubled pawns"].worth) == ((1, 0), -50)
    assert set(terms["doubled pawns"].marks) == {(chess.A2,), (chess.A3,)}
    assert terms["isolated pawns"].counts == (2, 0)


def test_given_weights_stand_in_for_the_evaluations_own():
    game, player = load_game("mancala"), parse_player("weights=0/50/0/0/0/0")
    assert parse_player(str(player)) == player
    position = game.position("3,0,0,0,0,4,9/1,0,0,0,0,0,2 s")
    assert static_score(game, position, player.options) == 3


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("chess", "weights=1/2", "takes 9 weights"),
        ("chess", "eval=network,weights=1/1/1/1/1/1/1/1/1", "go with eval=shannon"),
        ("backgammon", "weights=1", "no linear evaluation"),
        ("mancala", "weights=1/x", "whole number"),
        ("mancala", "weights=9999999", "a weight must be"),
        ("mancala", "network=mine.npz", "cannot play with a network"),
        ("chess", "order=sideways", "unknown move order"),
    ],
)
def test_settings_that_cannot_work_are_refused(name, text, cause):
    with pytest.raises(InputError, match=cause):
        parse_player(text).check(load_game(name))
