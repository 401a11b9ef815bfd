"""Training for chess and mancala."""

import numpy as np
import pytest

from engine.errors import InputError
from engine.games import load_game
from engine.games.chess.fitting import classical_gradients, network_gradients
from engine.games.chess.selfplay import SAMPLE
from engine.games.chess.weights import CLASSICAL, NETWORK, shipped
from engine.games.mancala.training import MancalaTrainer
from engine.learning.checkpoint import Effort, load_checkpoint, save_checkpoint
from engine.learning.network import Network
from engine.learning.samples import SampleFile
from engine.learning.training import Plan, train


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    trainer, chance = load_game("chess").trainer(), np.random.default_rng(0)
    out = tmp_path_factory.mktemp("training") / "chess.npz"
    trainer.keep_samples_beside(out)
    trainer.begin(trainer.untrained(chance), 1, chance)
    played = trainer.run_round(Effort(), 1.0)
    samples = np.fromfile(out.with_suffix(".samples"), SAMPLE)
    assert len(samples) == played.positions
    return samples


def test_self_play_results_go_to_the_side_that_was_ahead(samples):
    decided = samples[abs(samples["score"]) > 600]
    assert np.mean(decided["result"] == np.sign(decided["score"])) > 0.8


@pytest.mark.parametrize(
    ("name", "gradients"), [(CLASSICAL, classical_gradients), (NETWORK, network_gradients)]
)
def test_gradients_are_the_slope_of_the_error(samples, name, gradients):
    layers = shipped()[name].layers
    slopes, _ = gradients(Network(layers), samples)
    for index, slope in enumerate(slopes):
        step = (0.01 * slope / np.linalg.norm(slope)).astype(np.float32)
        errors = []
        for sign in (1, -1):
            moved = [layer + sign * step if i == index else layer for i, layer in enumerate(layers)]
            errors.append(gradients(Network(moved), samples)[1] ** 2 / 2)
        assert errors[0] - errors[1] == pytest.approx(2 * np.sum(slope * step), rel=0.05)


def test_samples_are_taken_up_again_after_a_crash_in_mid_record(tmp_path):
    path, record = tmp_path / "samples", np.dtype([("number", np.int64)])
    SampleFile(path, record).add(np.array([(1,), (2,)], record))
    path.write_bytes(path.read_bytes()[:-3])
    resumed = SampleFile(path, record)
    resumed.add(np.array([(3,)], record))
    assert set(resumed.draw(50, 2, np.random.default_rng(0))["number"]) == {1, 3}


@pytest.mark.parametrize(("latest", "drawn"), [(2, {3, 4}), (9, {0, 1, 2, 3, 4})])
def test_only_the_latest_samples_are_drawn(tmp_path, latest, drawn):
    record = np.dtype([("number", np.int64)])
    stored = SampleFile(tmp_path / "samples", record)
    stored.add(np.arange(5, dtype=np.int64).view(record))
    assert set(stored.draw(100, latest, np.random.default_rng(0))["number"]) == drawn


@pytest.mark.parametrize("byte", [0, 77, 255])
def test_damaged_samples_are_refused(samples, tmp_path, byte):
    trainer, out = load_game("chess").trainer(), tmp_path / "chess.npz"
    out.with_suffix(".samples").write_bytes(samples.tobytes())
    trainer.keep_samples_beside(out)
    out.with_suffix(".samples").write_bytes(samples.tobytes() + bytes([byte]) * SAMPLE.itemsize)
    with pytest.raises(InputError, match="samples is damaged"):
        trainer.keep_samples_beside(out)


@pytest.mark.parametrize("name", ["mancala", "chess", "backgammon"])
def test_training_refuses_weights_of_another_shape_and_takes_the_shipped_ones(name, tmp_path):
    trainer, out = load_game(name).trainer(), tmp_path / "weights.npz"
    stored = load_checkpoint(trainer.shipped, name)
    for each, untrained in trainer.untrained(np.random.default_rng(0)).networks.items():
        assert trainer.fits(stored.networks[each], untrained)
    network = next(iter(stored.networks.values()))
    network.layers[0] = network.layers[0][:100]
    save_checkpoint(stored, out)
    with pytest.raises(InputError, match="does not fit this version"):
        next(train(trainer, Plan(out, seconds=1)))


def test_chess_learns_on_two_threads_from_the_rounds_before(tmp_path):
    trainer, chance = load_game("chess").trainer(), np.random.default_rng(0)
    trainer.keep_samples_beside(tmp_path / "chess.npz")
    start = trainer.untrained(chance)
    trainer.begin(start, 2, chance)
    first, *_ = [trainer.run_round(Effort(), 1.0) for _ in range(3)]
    earliest = np.fromfile(tmp_path / "chess.samples", SAMPLE, first.positions)
    _, error = network_gradients(start.networks[NETWORK], earliest)
    assert error < 0.9 * first.measures["network error"]


def test_mancala_learns_from_nothing_that_moving_first_is_an_advantage():
    trainer, chance = MancalaTrainer(table_stones=8), np.random.default_rng(0)
    start = trainer.untrained(chance)
    trainer.begin(start, 1, chance)
    first, _, last = (trainer.run_round(Effort(), 1.0).measures for _ in range(3))
    assert all(last[name] < first[name] for name in ("error in stones", "error in log cost"))
    by_pair = start.networks["standard"].layers[0][:-1].reshape(-1, 16, 16)
    assert by_pair[:, 4, 4].sum() > 1
