"""The keys that all boards share."""

from collections.abc import Sequence

import pygame

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
STEPS = {pygame.K_DOWN: 1, pygame.K_UP: -1}
DIRECTIONS = {pygame.K_w: (0, -1), pygame.K_a: (-1, 0), pygame.K_s: (0, 1), pygame.K_d: (1, 0)}
"""As seen on the screen: right and down are positive."""
DIGITS: dict[int, int] = {
    getattr(pygame, f"K_{keypad}{digit}"): digit for keypad in ("", "KP_") for digit in range(1, 10)
}


def stepped[T](choices: Sequence[T], current: T | None, key: int) -> T | None:
    """The choice that a key of `STEPS` leads to, going round at the ends."""
    if not choices:
        return None
    if current is None or current not in choices:
        return choices[0 if STEPS[key] > 0 else -1]
    return choices[(choices.index(current) + STEPS[key]) % len(choices)]
