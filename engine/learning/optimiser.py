"""Adam, run in the eigenbasis of each layer's gradients: the method known as SOAP.

The inputs of a board game are strongly correlated. In that basis they are not, so the rare
directions learn as fast as the common ones.
"""

from collections.abc import Sequence

import numpy as np

from engine.learning.network import Network

_MOMENTUM = 0.95
_VARIANCE_MEMORY = 0.99
_COVARIANCE_MEMORY = 0.97
_STEPS_PER_COVARIANCE = 3
_STEPS_PER_BASIS = 60
_WEIGHT_DECAY = 0.005
_EPSILON = 1e-8


class Optimiser:
    """Changes the network's layers in place."""

    def __init__(self, network: Network, decay: float = _WEIGHT_DECAY) -> None:
        self._layers = [_Layer(weights) for weights in network.layers]
        self._decay, self._steps = decay, 0

    def step(self, gradients: Sequence[np.ndarray], rate: float) -> None:
        self._steps += 1
        unbiased = (1 - _VARIANCE_MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for layer, gradient in zip(self._layers, gradients, strict=True):
            layer.weights *= 1 - rate * self._decay
            layer.weights -= rate * unbiased * layer.direction(gradient)
            if self._steps % _STEPS_PER_COVARIANCE == 0:
                layer.observe(gradient)
            if self._steps % _STEPS_PER_BASIS == 0:
                layer.change_basis()


class _Layer:
    """`_mean` and `_variance` are Adam's, in the basis `_left` of inputs and `_right` of units."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        self._left, self._right = (np.eye(size, dtype=np.float32) for size in weights.shape)
        self._covariances = [np.zeros_like(self._left), np.zeros_like(self._right)]
        self._mean = np.zeros_like(weights)
        self._variance = np.zeros_like(weights)

    def direction(self, gradient: np.ndarray) -> np.ndarray:
        rotated = self._left.T @ gradient @ self._right
        self._mean += (1 - _MOMENTUM) * (rotated - self._mean)
        self._variance += (1 - _VARIANCE_MEMORY) * (rotated * rotated - self._variance)
        scaled = self._mean / (np.sqrt(self._variance) + _EPSILON)
        return np.asarray(self._left @ scaled @ self._right.T)

    def observe(self, gradient: np.ndarray) -> None:
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - _COVARIANCE_MEMORY) * (side @ side.T - covariance)

    def change_basis(self) -> None:
        left, right = (np.linalg.eigh(covariance).eigenvectors for covariance in self._covariances)
        left_turn, right_turn = left.T @ self._left, self._right.T @ right
        self._mean = left_turn @ self._mean @ right_turn
        self._variance = left_turn**2 @ self._variance @ right_turn**2
        self._left, self._right = left, right
