"""Colours, type and scale. Lengths are designed for a 1280×800 window and scaled from there."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from importlib.resources import files

import pygame

Colour = tuple[int, int, int] | tuple[int, int, int, int]

DESIGN_SIZE = (1280, 800)
SMALLEST_SCALE = 0.85
# A scale moves in steps, so that dragging a window's edge does not load fonts at every frame.
SCALE_STEPS = 20

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The opaque colour `share` of the way from `start` to `end`."""
    red, green, blue = (round(start[i] + (end[i] - start[i]) * share) for i in range(3))
    return red, green, blue


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(255 * opacity)


@dataclass(frozen=True, slots=True)
class Palette:
    """Good is blue and bad is orange, which people who confuse red and green tell apart."""

    background: Colour
    panel: Colour
    control: Colour
    control_hover: Colour
    border: Colour
    text: Colour
    muted: Colour
    faint: Colour
    accent: Colour
    accent_hover: Colour
    on_accent: Colour
    good: Colour
    warning: Colour
    danger: Colour
    scrim: Colour
    shadow: Colour


DARK = Palette(
    background=(22, 21, 18),
    panel=(38, 36, 33),
    control=(55, 53, 49),
    control_hover=(72, 69, 64),
    border=(64, 61, 57),
    text=(236, 234, 230),
    muted=(168, 164, 157),
    faint=(112, 108, 102),
    accent=(50, 110, 192),
    accent_hover=(66, 128, 212),
    on_accent=WHITE,
    good=(112, 172, 244),
    warning=(240, 160, 60),
    danger=(240, 112, 92),
    scrim=(0, 0, 0, 160),
    shadow=(0, 0, 0, 150),
)
LIGHT = Palette(
    background=(237, 234, 229),
    panel=WHITE,
    control=(226, 222, 215),
    control_hover=(211, 206, 198),
    border=(208, 204, 197),
    text=(36, 34, 31),
    muted=(98, 94, 88),
    faint=(156, 152, 145),
    accent=(38, 104, 192),
    accent_hover=(28, 88, 168),
    on_accent=WHITE,
    good=(30, 96, 184),
    warning=(158, 82, 0),
    danger=(188, 52, 36),
    scrim=(40, 36, 30, 120),
    shadow=(50, 36, 16, 80),
)
PALETTES = {"dark": DARK, "light": LIGHT}


class Weight(Enum):
    REGULAR = "Regular"
    SEMIBOLD = "Semibold"
    BOLD = "Bold"


class Type(Enum):
    """The sizes and weights of text."""

    SMALL = (14, Weight.REGULAR)
    LABEL = (14, Weight.SEMIBOLD)
    BODY = (17, Weight.REGULAR)
    STRONG = (17, Weight.SEMIBOLD)
    HEADING = (22, Weight.SEMIBOLD)
    TITLE = (30, Weight.SEMIBOLD)
    DISPLAY = (46, Weight.BOLD)


@lru_cache(maxsize=48)
def font(size: int, weight: Weight = Weight.REGULAR) -> pygame.font.Font:
    """The app's typeface at a size in pixels. Fonts are kept: never call `pygame.font.quit`."""
    pygame.font.init()
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight.value}.ttf"
    return pygame.font.Font(str(path), max(size, 1))


@dataclass(frozen=True, slots=True)
class Theme:
    palette: Palette = DARK
    scale: float = 1.0

    @classmethod
    def for_window(cls, palette: Palette, pixels: tuple[int, int], density: float = 1.0) -> Theme:
        """The theme for a surface of `pixels`, with `density` pixels to a point of the screen."""
        fit = min(pixels[0] / DESIGN_SIZE[0], pixels[1] / DESIGN_SIZE[1])
        scale = max(fit, SMALLEST_SCALE * density)
        return cls(palette, round(scale * SCALE_STEPS) / SCALE_STEPS)

    def px(self, length: float) -> int:
        """A designed length in pixels. A hairline never vanishes."""
        return round(length * self.scale) or int(length > 0)

    def font(self, style: Type = Type.BODY) -> pygame.font.Font:
        size, weight = style.value
        return font(self.px(size), weight)
