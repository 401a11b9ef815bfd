import weakref

import pygame
import pytest
from pygame import Rect, Surface

from gameui import paint
from gameui.theme import BLACK, DARK, PALETTES, WHITE, Theme, faded, font


def inked(draw):
    surface = paint.blank((200, 200))
    draw(surface)
    return surface.get_bounding_rect()


def test_the_cache_keeps_what_was_used_last_within_both_limits():
    renders = []

    def render(side):
        renders.append(side)
        return paint.blank((side, side))

    by_count = paint.SpriteCache(10**6, 2)(render)
    for side in (1, 2, 1, 3, 1, 2):
        by_count(side)
    assert renders == [1, 2, 3, 2]

    renders.clear()
    by_size = paint.SpriteCache(500, 99)(render)
    assert [by_size(side).width for side in (10, 10, 9, 10, 50, 50)] == [10, 10, 9, 10, 50, 50]
    assert renders == [10, 9, 10, 50, 50]


def test_text_that_is_no_longer_drawn_is_let_go_and_the_rest_is_kept():
    gone, kept = (weakref.ref(paint._text(word, font(14), BLACK, None)) for word in ("1", "2"))
    for _ in range(paint.FLEETING_FRAMES + 1):
        assert paint._text("2", font(14), BLACK, None) is kept()
        paint.fleeting.end_frame()
    assert gone() is None


@pytest.mark.parametrize(
    "words", ["", "\0", "\u200b", "a\nb", "\ud800", "名前 🎲", pytest.param("W" * 10**6, id="huge")]
)
@pytest.mark.parametrize("width", [None, 0, 5, 80])
def test_any_text_is_one_line_within_its_width(words, width):
    rect = paint.text(Surface((99, 99)), words, font(17), WHITE, (0, 0), width=width)
    assert rect.height < 2 * font(17).get_height()
    assert width is None or rect.width <= width


def test_text_is_cut_only_when_it_must_be():
    face = font(17)
    assert paint.shortened("Plyboard", face, face.size("Plyboard")[0]) == "Plyboard"
    assert paint.shortened("Plyboard", face, face.size("Plyb…")[0]) == "Plyb…"


def test_wrapping_keeps_every_word_and_line_end():
    width = font(17).size("one two")[0]
    rows = paint.wrapped("one two six\n\nunbreakable", font(17), width)
    assert rows == ("one two", "six", "", "unbreakable")


@pytest.mark.parametrize("size", [(80, 41), (41, 80), (7, 7), (1, 30)])
@pytest.mark.parametrize("radius", [0, 3, 12, 500])
@pytest.mark.parametrize("width", [0, 2])
def test_a_faded_box_fills_its_rectangle_and_no_pixel_twice(size, radius, width):
    surface, rect = paint.blank((200, 200)), Rect((10, 20), size)
    paint.box(surface, rect, faded(BLACK, 0.5), radius, width)
    assert surface.get_bounding_rect() == rect
    assert pygame.surfarray.array_alpha(surface).max() in range(120, 130)


def test_shapes_are_drawn_where_they_are_put():
    assert inked(lambda on: paint.disc(on, (50, 60), 20, BLACK)) == Rect(30, 40, 40, 40)
    assert inked(lambda on: paint.line(on, [(9, 9), (49, 9)], BLACK, 4)) == Rect(7, 7, 44, 4)
    arrow = inked(lambda on: paint.arrow(on, (20, 50), (120, 50), BLACK, 10))
    assert (arrow.right, arrow.centery, arrow.height) == (120, 50, 30)
    icon = inked(lambda on: paint.icon(on, "circle", (100, 100), 48, BLACK))
    assert (icon.center, icon.width) == ((100, 100), 44)


@pytest.mark.parametrize("size", [16, 48])
def test_an_icon_keeps_its_dots(size):
    surface = paint.blank((size, size))
    paint.icon(surface, "info", (size / 2, size / 2), size, BLACK)
    assert surface.get_at((size // 2, size // 3)).a > 50


@pytest.mark.parametrize(
    ("pixels", "density", "scale"),
    [((1280, 800), 1, 1), ((2560, 1440), 1, 1.8), ((900, 600), 1, 0.85), ((1800, 1200), 2, 1.7)],
)
def test_the_scale_follows_the_window_but_text_stays_legible(pixels, density, scale):
    assert Theme.for_window(DARK, pixels, density).scale == scale


def luminance(colour):
    shares = (channel / 255 for channel in colour)
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_text_has_the_contrast_that_wcag_asks_for(palette):
    inks = (palette.text, palette.muted, palette.good, palette.warning, palette.danger)
    pairs = [(ink, ground) for ink in inks for ground in (palette.background, palette.panel)]
    for pair in [*pairs, (palette.on_accent, palette.accent), (palette.muted, palette.control)]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
