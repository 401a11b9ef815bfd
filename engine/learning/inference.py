"""A network run on one position inside a kernel. Inputs and units that are zero cost nothing."""

from typing import Annotated

import numpy as np

from engine.compiled import CACHE_LINE, ROW_LANES, inner, struct, sum_rows
from engine.errors import InputError
from engine.learning.network import Network

MAX_LAYERS = 8
MAX_WIDTH = 1024
MAX_WEIGHTS = 1 << 20

_FLOAT_BYTES = 4


@struct
class PackedNetwork:
    """From `start` on, `weights` has each layer's columns in blocks of `ROW_LANES`."""

    depth: int
    start: int
    sizes: Annotated[np.ndarray, np.int64, MAX_LAYERS + 1]
    weights: Annotated[np.ndarray, np.float32, MAX_WEIGHTS + CACHE_LINE]


@struct
class Signals:
    """One thread's scratch space. `active[:count]` lists the inputs whose `levels[0]` count."""

    count: int
    active: Annotated[np.ndarray, np.int32, MAX_WIDTH + 1]
    levels: Annotated[np.ndarray, np.float32, (2, MAX_WIDTH + 1)]


def pack(network: Network, into: PackedNetwork) -> None:
    if not network.is_chained:
        raise InputError("a network's layers do not fit together")
    blocks = []
    for layer in network.layers:
        padded = np.pad(layer, ((0, 0), (0, -layer.shape[1] % ROW_LANES)))
        blocks.append(padded.reshape(len(layer), -1, ROW_LANES).swapaxes(0, 1).ravel())
    weights = np.concatenate(blocks)
    if len(blocks) > MAX_LAYERS or max(network.sizes) > MAX_WIDTH or len(weights) > MAX_WEIGHTS:
        raise InputError(f"a network of {network.sizes} units is too large to pack")
    into.depth = len(blocks)
    into.start = -into.weights.ctypes.data % CACHE_LINE // _FLOAT_BYTES
    into.sizes[: len(network.sizes)] = network.sizes
    into.weights[into.start : into.start + len(weights)] = weights


@inner
def set_input(signals: Signals, index: int, level: float) -> None:
    """Add an input to those listed. Each may be set once after `count` is put to 0."""
    signals.levels[0, index] = level
    signals.active[signals.count] = index
    signals.count += level != 0


@inner
def propagate(network: PackedNetwork, signals: Signals) -> int:
    """Run the listed inputs through, and return the row of `levels` that has the outputs."""
    weights = network.weights.ctypes.data + _FLOAT_BYTES * network.start
    active, count = signals.active, signals.count
    for layer in range(network.depth):
        inputs, sums = signals.levels[layer & 1], signals.levels[1 - (layer & 1)]
        bias, units = network.sizes[layer], network.sizes[layer + 1]
        inputs[bias] = 1
        active[count] = bias
        for block in range(0, units, ROW_LANES):
            out = sums.ctypes.data + _FLOAT_BYTES * block
            sum_rows(out, weights, inputs.ctypes.data, active.ctypes.data, count + 1)
            weights += _FLOAT_BYTES * ROW_LANES * (bias + 1)
        count = 0
        for unit in range(units):
            active[count] = unit
            count += sums[unit] > 0
    return network.depth & 1
