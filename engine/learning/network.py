"""A network of dense layers with ReLU between them, run and differentiated on whole batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

_OUTPUT_SCALE = 0.1
"""A new network starts with outputs near zero, which claim nothing."""


@dataclass(slots=True)
class Network:
    """Each layer is a float32 matrix with a row for each input, and then a row of biases."""

    layers: list[np.ndarray]

    @classmethod
    def random(cls, sizes: Sequence[int], chance: np.random.Generator) -> Network:
        """`sizes` counts the inputs, each hidden layer's units, and the outputs."""
        layers = []
        for inputs, outputs in pairwise(sizes):
            weights = chance.normal(0, np.sqrt(2 / inputs), (inputs, outputs))
            layers.append(np.vstack([weights, np.zeros(outputs)]).astype(np.float32))
        layers[-1] *= _OUTPUT_SCALE
        return cls(layers)

    @property
    def sizes(self) -> tuple[int, ...]:
        return (len(self.layers[0]) - 1, *(layer.shape[1] for layer in self.layers))

    @property
    def ends(self) -> tuple[int, int]:
        """The counts of inputs and outputs."""
        return self.sizes[0], self.sizes[-1]

    @property
    def is_chained(self) -> bool:
        """Whether each layer takes as many inputs as the one before gives."""
        return all(len(later) - 1 == layer.shape[1] for layer, later in pairwise(self.layers))

    def widen(self, hidden: Sequence[int], chance: np.random.Generator) -> None:
        """Give each hidden layer at least this many units, without changing the outputs.

        The weightiest units are doubled. Twins share their outgoing weights unevenly, and so part.
        """
        for index, units in enumerate(hidden):
            for _ in range(units - self.layers[index].shape[1]):
                into, out_of = self.layers[index : index + 2]
                weight = np.linalg.norm(into, axis=0) * np.linalg.norm(out_of[:-1], axis=1)
                unit = weight.argmax()
                given = out_of[unit] * chance.random(out_of.shape[1], np.float32)
                out_of[unit] -= given
                self.layers[index] = np.column_stack([into, into[:, unit]])
                self.layers[index + 1] = np.insert(out_of, -1, given, axis=0)

    def forward(self, inputs: np.ndarray) -> list[np.ndarray]:
        """The inputs, each hidden layer's activity and the outputs, with a row for each example."""
        signals = [inputs]
        for layer in self.layers:
            sums = signals[-1] @ layer[:-1]
            sums += layer[-1]
            signals.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        return signals

    def gradients(
        self, signals: list[np.ndarray], errors: np.ndarray, activity_cost: float = 0.0
    ) -> list[np.ndarray]:
        """Each layer's mean gradient, from `forward`'s signals and the gradient at the outputs.

        `activity_cost` adds that multiple of all hidden activity to the loss. It leaves more
        units at zero, which inference skips.
        """
        gradients = []
        for layer, inputs in zip(self.layers[::-1], signals[-2::-1], strict=True):
            gradients.append(np.vstack([inputs.T @ errors, errors.sum(axis=0)]) / len(errors))
            if layer is not self.layers[0]:
                errors = errors @ layer[:-1].T
                errors += activity_cost
                errors *= inputs > 0
        return gradients[::-1]


def softmax(scores: np.ndarray) -> np.ndarray:
    """Probabilities along the last axis."""
    odds: np.ndarray = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
