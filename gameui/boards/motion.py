"""How things move: as functions of elapsed time, so a slow frame never slows a move."""

import math

from pygame import Vector2


def progress(elapsed: float | None, start: float, duration: float) -> float:
    """How far a motion has come, from 0 to 1. On a board at rest (None) all are complete."""
    if elapsed is None:
        return 1.0
    return min(max((elapsed - start) / duration, 0.0), 1.0)


def ease(share: float) -> float:
    """Start and stop gently."""
    return share * share * (3 - 2 * share)


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def lift(share: float) -> float:
    """The height of something thrown: 0 at both ends and 1 half way."""
    return math.sin(math.pi * share)


def glide(start: Vector2, end: Vector2, share: float) -> Vector2:
    return start.lerp(end, ease(share))
