"""What boards are made of, and the marks that mean the same on all of them."""

from functools import cache

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from gameui import paint
from gameui.theme import WHITE, Colour, Weight, font

BEST: Colour = (44, 108, 204)
"""The engine's choice."""
BEST_ON_DARK: Colour = (112, 176, 255)
LIT: Colour = (255, 208, 96)
"""What a person may choose, or has chosen."""
CURSOR: Colour = (20, 70, 170)
"""Where the keyboard is. It always has a white edge."""

SMALLEST_LEGIBLE = 9
# The grain runs across, so it needs far fewer pixels that way.
GRAIN_SIZE = (320, 1024)
GRAIN_SEED = 11
GROWTH_RINGS = 26


def label(
    surface: Surface,
    words: str,
    at: Point,
    size: int,
    colour: Colour,
    anchor: paint.Anchor = "center",
) -> None:
    """Lettering on a board. A small picture leaves out what nobody could read."""
    if size >= SMALLEST_LEGIBLE:
        paint.text(surface, words, font(size, Weight.SEMIBOLD), colour, at, anchor)


def best_badge(surface: Surface, centre: Point, radius: float) -> None:
    """Marks the engine's choice where an arrow would not do."""
    paint.disc(surface, centre, radius, WHITE)
    paint.disc(surface, centre, radius - max(round(radius * 0.1), 1), BEST)
    rays = (Vector2(0, -radius * (0.29 if i % 2 else 0.66)).rotate(36 * i) for i in range(10))
    middle = Vector2(round(centre[0]), round(centre[1]))
    paint.polygon(surface, [middle + ray for ray in rays], WHITE)


def round_corners(image: Surface, radius: int) -> Surface:
    """Cut the corners of an image with an alpha channel, in place."""
    radius = min(radius, image.width // 2, image.height // 2)
    mask = paint.blank((2 * radius, 2 * radius))
    paint.box(mask, mask.get_rect(), WHITE, radius)
    mask.fill((*WHITE[:3], 0), special_flags=pygame.BLEND_RGBA_MAX)
    for right, x in enumerate((0, image.width - radius)):
        for lower, y in enumerate((0, image.height - radius)):
            quarter = Rect(right * radius, lower * radius, radius, radius)
            image.blit(mask, (x, y), quarter, pygame.BLEND_RGBA_MULT)
    return image


def wood(size: tuple[int, int], dark: Colour, light: Colour, radius: int) -> Surface:
    """A new plank with rounded corners and an edge that catches the light."""
    plank = pygame.transform.smoothscale(_timber(dark, light), size)
    paint.box(plank, plank.get_rect(), (255, 232, 196, 44), radius, max(size[0] // 400, 1))
    return round_corners(plank, radius)


@cache
def _timber(dark: Colour, light: Colour) -> Surface:
    shades = np.linspace(dark[:3], light[:3], 256).astype(np.uint8)
    image = pygame.surfarray.make_surface(_grain())
    image.set_palette(shades.tolist())
    timber = paint.blank(GRAIN_SIZE)
    timber.blit(image, (0, 0))
    return timber


@cache
def _grain() -> np.ndarray:
    """Shades from 0 to 255: wavering growth rings, broad bands and fine fibres."""
    random = np.random.default_rng(GRAIN_SEED)

    def noise(across: int, down: int) -> np.ndarray:
        coarse = paint.blank((across, down))
        pygame.surfarray.pixels_red(coarse)[:] = random.integers(0, 256, (across, down))
        smooth = pygame.transform.smoothscale(coarse, GRAIN_SIZE)
        return pygame.surfarray.array_red(smooth).astype(np.float32) / 255

    width, height = GRAIN_SIZE
    x = np.linspace(0, 1, width, dtype=np.float32)[:, None]
    y = np.linspace(0, 1, height, dtype=np.float32)[None, :]
    waver = np.sin(5 * x + 7 * y) * 0.7 + np.sin(11 * x - 4 * y) * 0.22 + np.sin(17 * y) * 0.6
    rings = np.abs(np.sin(np.pi * (y * GROWTH_RINGS + waver))) ** 0.6
    shade = 0.2 * rings + 0.32 * noise(4, 18) + 0.24 * noise(10, 260) + 0.24 * noise(56, 900)
    return np.asarray(shade * 255, dtype=np.uint8)
