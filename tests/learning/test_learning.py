from itertools import islice

import numpy as np
import pytest

from engine.compiled import kernel, new
from engine.errors import InputError
from engine.learning.checkpoint import Checkpoint, Effort, load_checkpoint, save_checkpoint
from engine.learning.inference import PackedNetwork, Signals, pack, propagate, set_input
from engine.learning.network import Network
from engine.learning.optimiser import Optimiser
from engine.learning.replay import Replay
from engine.learning.training import Plan, Round, Trainer, train


@pytest.fixture
def chance():
    return np.random.default_rng(1)


def test_gradients_equal_finite_differences(chance):
    network = Network([chance.normal(size=shape) for shape in [(4, 5), (6, 4), (5, 2)]])
    inputs, targets = chance.normal(size=(7, 3)), chance.normal(size=(7, 2))

    def loss():
        _, *hidden, outputs = network.forward(inputs)
        return (((outputs - targets) ** 2).sum() / 2 + 0.1 * sum(h.sum() for h in hidden)) / 7

    signals = network.forward(inputs)
    gradients = network.gradients(signals, signals[-1] - targets, activity_cost=0.1)
    for layer, gradient in zip(network.layers, gradients, strict=True):
        for index in np.ndindex(layer.shape):
            before = loss()
            layer[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[index], abs=1e-3)


def test_the_optimiser_fits_a_curve(chance):
    network = Network.random((2, 24, 1), chance)
    optimiser = Optimiser(network)
    inputs = chance.uniform(-1, 1, (256, 2)).astype(np.float32)
    targets = inputs[:, :1] * inputs[:, 1:]
    for _ in range(400):
        signals = network.forward(inputs)
        optimiser.step(network.gradients(signals, signals[-1] - targets), rate=0.005)
    assert np.std(network.forward(inputs)[-1] - targets) < 0.1 * np.std(targets)


def test_a_widened_network_gives_the_same_outputs_and_its_new_units_differ(chance):
    network = Network([chance.normal(size=shape) for shape in [(4, 5), (6, 4), (5, 2)]])
    inputs = chance.normal(size=(50, 3))
    before = network.forward(inputs)[-1]
    network.widen((9, 11), chance)
    assert network.sizes == (3, 9, 11, 2)
    assert network.forward(inputs)[-1] == pytest.approx(before)
    assert len(np.unique(network.layers[1], axis=0)) == 9 + 1


@kernel
def run_packed(network, signals, inputs):
    signals.count = 0
    for index in range(len(inputs)):
        set_input(signals, index, inputs[index])
    return propagate(network, signals)


@pytest.mark.parametrize("sizes", [(5, 3), (40, 70, 1), (200, 64, 33, 6)])
def test_compiled_inference_equals_the_batch(sizes, chance):
    network, packed, signals = Network.random(sizes, chance), new(PackedNetwork), new(Signals)
    for layer in network.layers:
        layer[-1] = chance.normal(size=layer.shape[1])
    pack(network, packed)
    batch = chance.normal(size=(5, sizes[0])) * (chance.random((5, sizes[0])) < 0.4)
    for inputs, expected in zip(batch, network.forward(batch)[-1], strict=True):
        outputs = signals.levels[run_packed(packed, signals, inputs), : sizes[-1]]
        assert outputs == pytest.approx(expected, abs=1e-4)


def test_replay_draws_only_from_the_latest(chance):
    replay = Replay(capacity=10)
    for first in range(0, 24, 4):
        replay.add(np.arange(first, first + 4), -np.arange(first, first + 4))
    numbers, negatives = replay.sample(300, 6, chance)
    assert (set(numbers), list(negatives)) == (set(range(18, 24)), list(-numbers))
    assert set(replay.sample(300, 99, chance)[0]) == set(range(14, 24))


def test_a_checkpoint_reads_back_and_a_bad_one_is_named(tmp_path, chance):
    path, network = tmp_path / "weights", Network.random((3, 4, 2), chance)
    save_checkpoint(Checkpoint("toy", {"only": network}, Effort(games=7)), path)
    read = load_checkpoint(path, "toy")
    assert read.effort == Effort(games=7)
    assert all(map(np.array_equal, read.networks["only"].layers, network.layers, strict=True))
    with pytest.raises(InputError, match="for toy, not chess"):
        load_checkpoint(path, "chess")
    whole = path.read_bytes()
    for damaged in (b"", b"weights", whole[:-30], whole[:300] + b"?" * 99 + whole[399:]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            load_checkpoint(path, "toy")


def test_no_flipped_bit_gives_other_weights_or_a_traceback(tmp_path, chance):
    path, network = tmp_path / "weights", Network.random((70, 19), chance)
    save_checkpoint(Checkpoint("toy", {"only": network}), path)
    whole, refused = path.read_bytes(), 0
    headers = [*range(whole.index(b"only_0") + 200), *range(len(whole) - 150, len(whole))]
    for place in headers:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        try:
            (layer,) = load_checkpoint(path, "toy").networks["only"].layers
        except InputError:
            refused += 1
        else:
            assert np.array_equal(layer, network.layers[0])
    assert refused > len(headers) / 2


@pytest.mark.parametrize("layers", [[], [np.zeros(3)], [np.full((2, 1), np.nan)]])
def test_a_network_that_is_no_matrices_of_numbers_is_refused(tmp_path, layers):
    save_checkpoint(Checkpoint("toy", {"only": Network(layers)}), tmp_path / "weights")
    with pytest.raises(InputError, match="damaged"):
        load_checkpoint(tmp_path / "weights", "toy")


def test_layers_that_do_not_fit_together_never_reach_a_kernel():
    with pytest.raises(InputError, match="do not fit"):
        pack(Network([np.zeros((5, 900)), np.zeros((2, 3))]), new(PackedNetwork))


class Counting(Trainer):
    game = "toy"

    def untrained(self, chance):
        return Checkpoint("toy", {"only": Network([np.zeros((2, 1), np.float32)])})

    def begin(self, start, threads, chance):
        self.weights = start.networks["only"].layers[0]

    def run_round(self, effort, rate):
        self.weights += 1
        return Round(games=1, positions=10, measures={})


def interrupted(plan, rounds):
    run = train(Counting(), plan)
    list(islice(run, rounds))
    run.close()
    return load_checkpoint(plan.out, "toy")


def test_an_interrupted_run_is_saved_and_carries_on(tmp_path):
    first, second = tmp_path / "first.npz", tmp_path / "second.npz"
    interrupted(Plan(first, seconds=900), rounds=3)
    resumed = interrupted(Plan(first, seconds=500), rounds=2)
    assert (resumed.effort.games, resumed.effort.planned_seconds) == (5, 900)
    assert resumed.networks["only"].layers[0][0, 0] == 5
    branch = interrupted(Plan(second, seconds=500, start=first), rounds=1)
    assert (branch.effort.games, branch.effort.planned_seconds) == (6, 500)
    assert load_checkpoint(first, "toy").effort == resumed.effort


def test_a_file_that_holds_no_weights_is_never_overwritten(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with pytest.raises(InputError):
        interrupted(Plan(notes, seconds=1), rounds=1)
    assert notes.read_text() == "mine"
