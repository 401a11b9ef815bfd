"""Anti-aliased drawing in surface pixels. Each shape is rendered once and kept as a sprite."""

import io
import math
import re
import zipfile
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, wraps
from importlib.resources import files
from typing import Literal

import pygame
from pygame import Rect, Surface, Vector2
from pygame.font import Font
from pygame.typing import Point

from gameui.theme import Colour

Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright",
    "bottomleft", "midbottom", "bottomright",
]  # fmt: skip

CACHE_BYTES = 48 * 2**20
CACHE_SPRITES = 4096
FLEETING_FRAMES = 300
ELLIPSIS = "…"
# No line of a window holds more, so a huge pasted name costs no more to measure than this.
LONGEST_TEXT = 1000
SHADOW_DETAIL = 4


class SpriteCache:
    """Keeps the surfaces used last, up to a count and a total size.

    Each is kept with the number of the frame that last used it.
    """

    def __init__(self, most_bytes: int, most_sprites: int) -> None:
        self._most_bytes = most_bytes
        self._most_sprites = most_sprites
        self._sprites: OrderedDict[Hashable, tuple[Surface, int]] = OrderedDict()
        self._bytes = self._frame = 0

    def __call__[**A](self, render: Callable[A, Surface]) -> Callable[A, Surface]:
        """Decorate a function of hashable arguments. Callers must not draw on its result."""

        @wraps(render)
        def cached(*args: A.args, **kwargs: A.kwargs) -> Surface:
            key = (render, args, *kwargs.items())
            kept = self._sprites.pop(key, None)
            if kept is None:
                return self._keep(key, render(*args, **kwargs))
            self._sprites[key] = kept[0], self._frame
            return kept[0]

        return cached

    def end_frame(self) -> None:
        """Drop what has not been drawn for `FLEETING_FRAMES`."""
        self._frame += 1
        oldest_kept = self._frame - FLEETING_FRAMES
        while self._sprites and next(iter(self._sprites.values()))[1] < oldest_kept:
            self._drop_oldest()

    def _keep(self, key: Hashable, image: Surface) -> Surface:
        self._sprites[key] = image, self._frame
        self._bytes += image.get_pitch() * image.height
        while self._bytes > self._most_bytes or len(self._sprites) > self._most_sprites:
            self._drop_oldest()
        return image

    def _drop_oldest(self) -> None:
        _, (oldest, _) = self._sprites.popitem(last=False)
        self._bytes -= oldest.get_pitch() * oldest.height


sprite = SpriteCache(CACHE_BYTES, CACHE_SPRITES)
fleeting = SpriteCache(CACHE_BYTES, CACHE_SPRITES)
"""For text and figures, most of which never come back. The window tells it of each frame."""


def blank(size: Point) -> Surface:
    """A transparent surface in the pixel format that blends fastest."""
    return Surface(size, pygame.SRCALPHA)


def svg(size: tuple[int, int], body: str, view: tuple[float, float, float, float]) -> Surface:
    """Render the part `view` (x, y, width, height) of some SVG elements. Not cached."""
    width, height = max(size[0], 1), max(size[1], 1)
    box = " ".join(map(str, view))
    head = f'<svg width="{width}" height="{height}" viewBox="{box}" preserveAspectRatio="none">'
    return _load_svg(f"{head}{body}</svg>", (width, height))


def _load_svg(source: str, size: tuple[int, int]) -> Surface:
    return pygame.image.load_sized_svg(io.BytesIO(source.encode()), size).convert(blank((1, 1)))


def svg_colour(colour: Colour, part: Literal["fill", "stroke"] = "fill") -> str:
    """The attributes that give an SVG element's fill or stroke this colour."""
    opacity = pygame.Color(colour).a / 255
    return f'{part}="{hex_colour(colour)}" {part}-opacity="{opacity:.3f}"'


def hex_colour(colour: Colour) -> str:
    return f"#{colour[0]:02x}{colour[1]:02x}{colour[2]:02x}"


@contextmanager
def clipped(surface: Surface, rect: Rect) -> Iterator[None]:
    """Draw only within `rect`, and within whatever limit held before."""
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


def place(surface: Surface, image: Surface, centre: Point, opacity: float = 1.0) -> None:
    """Draw an image around a point."""
    if opacity < 1:
        image = image.copy()
        image.set_alpha(round(255 * max(opacity, 0)))
    corner = (round(centre[0] - image.width / 2), round(centre[1] - image.height / 2))
    surface.blit(image, corner)


def text(
    surface: Surface,
    words: str,
    font: Font,
    colour: Colour,
    at: Point,
    anchor: Anchor = "topleft",
    width: int | None = None,
) -> Rect:
    """Draw one line with its `anchor` at a point, cut to `width`. Returns where it went."""
    image = _text(words[:LONGEST_TEXT], font, colour, width)
    rect = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(image, rect)
    return rect


@fleeting
def _text(words: str, font: Font, colour: Colour, width: int | None) -> Surface:
    line = "".join(letter if letter.isprintable() else " " for letter in words)
    if width is not None:
        line = shortened(line, font, width)
    if font.size(line)[0] == 0:
        return blank((0, font.get_height()))
    return font.render(line, True, colour)


def shortened(line: str, font: Font, width: int) -> str:
    """The line itself if it fits, or else as much as fits before an ellipsis."""
    if font.size(line)[0] <= width:
        return line
    fitting, too_many = -1, len(line)
    while too_many - fitting > 1:
        count = (fitting + too_many) // 2
        if font.size(line[:count].rstrip() + ELLIPSIS)[0] <= width:
            fitting = count
        else:
            too_many = count
    return line[:fitting].rstrip() + ELLIPSIS if fitting >= 0 else ""


@lru_cache(maxsize=256)
def wrapped(words: str, font: Font, width: int) -> tuple[str, ...]:
    """Break text at its spaces and line ends. A word wider than `width` gets its own line."""
    rows = []
    for paragraph in words.splitlines():
        row = ""
        for word in paragraph.replace("\0", " ").split():
            longer = f"{row} {word}" if row else word
            if row and font.size(longer)[0] > width:
                rows.append(row)
                longer = word
            row = longer
        rows.append(row)
    return tuple(rows)


def box(surface: Surface, rect: Rect, colour: Colour, radius: int = 0, width: int = 0) -> None:
    """A rounded rectangle: filled, or an outline `width` thick on the inside."""
    if rect.width <= 0 or rect.height <= 0:
        return
    if 2 * width >= min(rect.size):
        width = 0
    reach = min(max(radius, width), rect.width // 2, rect.height // 2)
    corners = _corners(reach, min(radius, reach), colour, width)
    for right, x in enumerate((rect.left, rect.right - reach)):
        for lower, y in enumerate((rect.top, rect.bottom - reach)):
            surface.blit(corners, (x, y), (right * reach, lower * reach, reach, reach))
    edge = width or reach
    across, down = rect.width - 2 * reach, rect.height - 2 * reach
    _fill(surface, Rect(rect.left + reach, rect.top, across, edge), colour)
    _fill(surface, Rect(rect.left + reach, rect.bottom - edge, across, edge), colour)
    if width:
        _fill(surface, Rect(rect.left, rect.top + reach, edge, down), colour)
        _fill(surface, Rect(rect.right - edge, rect.top + reach, edge, down), colour)
    else:
        _fill(surface, Rect(rect.left, rect.top + reach, rect.width, down), colour)


def _fill(surface: Surface, rect: Rect, colour: Colour) -> None:
    rect = rect.clip(surface.get_clip())
    if len(colour) == 3:
        surface.fill(colour, rect)
        return
    film = blank(rect.size)
    film.fill(colour)
    surface.blit(film, rect)


@sprite
def _corners(reach: int, radius: int, colour: Colour, width: int) -> Surface:
    side = 2 * reach
    shape = f'<rect x="{width / 2}" y="{width / 2}" width="{side - width}" height="{side - width}"'
    body = f'{shape} rx="{max(radius - width / 2, 0)}" {_ink(colour, width)}/>'
    return svg((side, side), body, (0, 0, side or 1, side or 1))


def _ink(colour: Colour, width: float) -> str:
    if not width:
        return svg_colour(colour)
    return f'fill="none" {svg_colour(colour, "stroke")} stroke-width="{width}"'


def disc(surface: Surface, centre: Point, radius: float, colour: Colour, width: float = 0) -> None:
    """A filled circle, or a ring `width` thick on the inside."""
    place(surface, _disc(max(round(2 * radius), 1), colour, round(width, 1)), centre)


@sprite
def _disc(diameter: int, colour: Colour, width: float) -> Surface:
    body = f'<circle r="{(diameter - width) / 2}" {_ink(colour, width)}/>'
    side = diameter + 2
    return svg((side, side), body, (-side / 2, -side / 2, side, side))


def line(surface: Surface, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
    """A line through two or more points, with round ends and joins."""
    ink = f'{_ink(colour, width)} stroke-linecap="round" stroke-linejoin="round"'
    _figure(surface, "polyline", points, ink, math.ceil(width / 2) + 1)


def polygon(surface: Surface, points: Sequence[Point], colour: Colour) -> None:
    _figure(surface, "polygon", points, svg_colour(colour), 1)


def arrow(surface: Surface, start: Point, tip: Point, colour: Colour, width: float) -> None:
    """An arrow whose shaft is `width` thick. It is one shape, so a faded colour stays even."""
    span = Vector2(tip) - start
    if not span:
        return
    along = span.normalize() * width
    aside = along.rotate(90)
    neck = Vector2(tip) - along * min(2.3, span.length() / width)
    tail = [start + (aside / 2).rotate(angle) for angle in range(0, 181, 20)]
    head = [neck - aside / 2, neck - aside * 1.5, Vector2(tip), neck + aside * 1.5]
    polygon(surface, [*tail, *head, neck + aside / 2], colour)


def _figure(surface: Surface, tag: str, points: Sequence[Point], ink: str, margin: int) -> None:
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    left, top = math.floor(min(xs)) - margin, math.floor(min(ys)) - margin
    size = (math.ceil(max(xs)) + margin - left, math.ceil(max(ys)) + margin - top)
    corners = " ".join(f"{x - left:.1f},{y - top:.1f}" for x, y in zip(xs, ys, strict=True))
    surface.blit(_drawing(size, f'<{tag} points="{corners}" {ink}/>'), (left, top))


@fleeting
def _drawing(size: tuple[int, int], body: str) -> Surface:
    return svg(size, body, (0, 0, *size))


def shadow(surface: Surface, rect: Rect, colour: Colour, radius: int, blur: int) -> None:
    """The soft shadow of an opaque rounded rectangle, to be drawn before the rectangle."""
    blur = max(blur, 1)
    outer = rect.inflate(2 * blur, 2 * blur).move(0, blur // 3)
    reach = min(2 * blur + radius, outer.width // 2, outer.height // 2)
    across, down = outer.width - 2 * reach, outer.height - 2 * reach
    image = _shadow(reach, colour, radius, blur)
    # Each band is (start on the surface, its length, start in the image, its length there).
    columns = ((outer.left, reach, 0, reach), (outer.left + reach, across, reach, 1),
               (outer.right - reach, reach, reach + 1, reach))  # fmt: skip
    rows = ((outer.top, reach, 0, reach), (outer.top + reach, down, reach, 1),
            (outer.bottom - reach, reach, reach + 1, reach))  # fmt: skip
    for x, width, left, across in columns:
        for y, height, top, down in rows:
            if (left, top) != (reach, reach):
                part = image.subsurface(left, top, across, down)
                surface.blit(pygame.transform.scale(part, (width, height)), (x, y))


@sprite
def _shadow(reach: int, colour: Colour, radius: int, blur: int) -> Surface:
    side = 2 * reach + 1
    shrink = max(blur / (2 * SHADOW_DETAIL), 1)
    small = blank((round(side / shrink),) * 2)
    small.fill((*colour[:3], 0))
    inset = round(blur / shrink)
    core = small.get_rect().inflate(-2 * inset, -2 * inset)
    pygame.draw.rect(small, colour, core, border_radius=round(radius / shrink))
    for _ in range(2):
        small = pygame.transform.box_blur(small, max(inset // 2, 1))
    return pygame.transform.smoothscale(small, (side, side))


def icon(surface: Surface, name: str, centre: Point, size: int, colour: Colour) -> None:
    """A Lucide icon, by its name at lucide.dev."""
    place(surface, _icon(name, max(size, 1), colour), centre)


@sprite
def _icon(name: str, size: int, colour: Colour) -> Surface:
    source = _icons().read(f"{name}.svg").decode()
    # Lucide draws a dot as a line so short that the loader would drop it.
    source = re.sub(r"([hv])\.01(?!\d)", r"\1.3", source)
    return _load_svg(source.replace("currentColor", hex_colour(colour)), (size, size))


@cache
def _icons() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO((files("lucide") / "lucide.zip").read_bytes()))
