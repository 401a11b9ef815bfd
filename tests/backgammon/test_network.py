"""The shipped weights, what the networks see, self-play training and rollouts."""

from itertools import islice

import numpy as np
import pytest

from engine.compiled import new
from engine.errors import InputError
from engine.games.backgammon.chances import POINTS
from engine.games.backgammon.features import ALL_INPUTS, CHECKER_INPUTS
from engine.games.backgammon.game import GAME
from engine.games.backgammon.judge import GUIDE, VALUE
from engine.games.backgammon.selfplay import add_later_errors, fill_inputs
from engine.games.backgammon.stack import SLOT_BYTES, BoardStack
from engine.learning.checkpoint import Checkpoint, Effort, load_checkpoint, save_checkpoint
from engine.learning.network import Network, softmax
from tests.backgammon.boards import analyse, played, position, random_game

SHOT_CHANCE = CHECKER_INPUTS + 14


def inputs_of(positions):
    boards = np.zeros((len(positions), SLOT_BYTES), np.int8)
    boards[:, :26] = [each.board for each in positions]
    inputs = np.zeros((len(boards), ALL_INPUTS), np.float32)
    fill_inputs(new(BoardStack), boards, inputs)
    return inputs


@pytest.mark.parametrize(
    ("ours", "theirs", "shots"),
    [
        ({13: 1}, {13: 1}, 11),
        ({13: 1}, {18: 1}, 17),
        ({13: 1}, {20: 1}, 6),
        ({13: 1}, {20: 1, 16: 2}, 4),
        ({25: 2, 13: 1}, {18: 1}, 2),
    ],
)
def test_the_network_is_told_the_shots_that_players_count(ours, theirs, shots):
    assert 36 * inputs_of([position(ours, theirs)])[0, SHOT_CHANCE] == pytest.approx(shots)


def test_the_search_sees_the_equity_that_training_does():
    network = load_checkpoint(GAME.trainer().shipped, "backgammon").networks[VALUE]
    positions = [now for now, _ in random_game(1) if now.dice is None][1:40]
    equities = softmax(network.forward(inputs_of(positions))[-1]) @ POINTS
    assert [analyse(now, 1).best.score for now in positions] == pytest.approx(equities, abs=1e-4)


@pytest.mark.parametrize(
    ("roll", "play"),
    [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("53", "8/3 6/3"), ("65", "24/13")],
)
def test_the_shipped_network_has_learned_the_openings_that_everyone_agrees_on(roll, play):
    start = played(GAME.position(), roll)
    assert GAME.move_text(start, analyse(start, 2).move) == play


def test_weights_for_other_inputs_never_reach_the_search(tmp_path):
    networks = {name: Network.random((9, 6), np.random.default_rng(1)) for name in (VALUE, GUIDE)}
    save_checkpoint(Checkpoint("backgammon", networks), tmp_path / "odd.npz")
    with pytest.raises(InputError, match="other inputs"):
        analyse(played(GAME.position(), "31"), 1, network=tmp_path / "odd.npz")


def test_errors_fade_backwards_change_sides_and_stop_at_a_break():
    errors = np.zeros((4, 6), np.float32)
    errors[3, 0] = 1
    add_later_errors(errors, np.array([False, True, True, True]), 0.5)
    assert (errors @ POINTS).tolist() == [0, -0.75, 1.5, -3]


def test_a_few_rounds_from_random_weights_teach_who_wins_a_bear_off():
    trainer, chance = GAME.trainer(), np.random.default_rng(1)
    start = trainer.untrained(chance)
    trainer.begin(start, threads=2, chance=chance)
    ahead, behind = position({1: 2}, {5: 6, 6: 6}), position({5: 6, 6: 6}, {1: 2})

    def gap():
        equities = softmax(start.networks[VALUE].forward(inputs_of([ahead, behind]))[-1]) @ POINTS
        return equities[0] - equities[1]

    assert abs(gap()) < 0.3
    assert sum(trainer.run_round(start.effort, 1.0).games for _ in range(3)) > 20
    assert gap() > 1


@pytest.mark.parametrize(("positions", "units"), [(10**7, 256), (10**8, 384)])
def test_only_a_late_run_widens_the_value_network(positions, units):
    trainer, chance = GAME.trainer(), np.random.default_rng(1)
    networks = trainer.untrained(chance).networks
    trainer.begin(Checkpoint("backgammon", networks, Effort(positions=positions)), 1, chance)
    assert networks[VALUE].sizes[1] == units


def test_a_rollout_of_a_last_roll_has_no_luck_left():
    (result,) = next(islice(GAME.roll_out(position({5: 1, 2: 1}, {1: 1}), (), seed=1), 20, None))
    assert (result.line.score, result.error) == pytest.approx((2 * 19 / 36 - 1, 0), abs=1e-5)


def test_a_rollout_finds_the_value_of_a_search_to_the_end():
    start = position({8: 1, 5: 1}, {7: 1, 4: 1}, (2, 1), has_cube=False)
    lines = analyse(start, 6, lines=2).finding.lines
    rounds = GAME.roll_out(start, [line.moves[0] for line in lines], seed=1)
    for line, result in zip(lines, next(islice(rounds, 499, None)), strict=True):
        assert result.error < 0.04  # With the luck left in, it is about 0.08.
        assert result.line.score == pytest.approx(line.score, abs=2 * result.error + 1e-6)
