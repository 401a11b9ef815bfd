"""Draws the part of a tree that is in sight, as it stood at one step of its search."""

import math
from dataclasses import dataclass

from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from engine.lab.narration import skipped_text, tag
from engine.lab.tree import Ending, Node, Role, Tree
from gameui import paint, wording
from gameui.boards import load_view
from gameui.boards.view import Scene, Step
from gameui.lab.parts import thumbnail
from gameui.lab.tree_layout import Column, Layout
from gameui.theme import Colour, Palette, Weight, font, mix

CARD = Vector2(212, 48)
CELL = Vector2(254, 54)
SPINE = 33
"""From a card's right edge to the line that joins its children."""
LEGIBLE_SCALE = 0.5
MARGIN = 16
_WIDEST_BOARD = 1.5


def size_of(layout: Layout) -> Vector2:
    return Vector2(len(layout.columns) * CELL.x, layout.height * CELL.y)


def role_colour(palette: Palette, role: Role) -> Colour:
    return {Role.MAX: palette.good, Role.MIN: palette.warning}.get(role, palette.muted)


def role_mark(surface: Surface, role: Role, at: Point, size: float, colour: Colour) -> None:
    x, y, half = round(at[0]), round(at[1]), size / 2
    if role is Role.CHANCE:
        paint.disc(surface, (x, y), half, colour)
        return
    rise = half * (0.9 if role is Role.MAX else -0.9)
    paint.polygon(surface, [(x - half, y + rise), (x + half, y + rise), (x, y - rise)], colour)


def draw_board(surface: Surface, tree: Tree, node: Node, place: Rect) -> None:
    last = None
    if node.parent is not None and node.is_played:
        last = Step(tree.position(node.parent), tree.move(node))
    image = thumbnail(tree.game.name, Scene(tree.position(node), last), place.size)
    paint.place(surface, image, place.center)


def board_width(tree: Tree, height: int) -> int:
    return round(height * min(load_view(tree.game.name).aspect, _WIDEST_BOARD))


def scales(scale: float, widest: float) -> Vector2:
    """Across and down. Once cards are too small to read, they narrow no more than to `widest`."""
    return Vector2(max(scale, min(widest, LEGIBLE_SCALE)), scale)


@dataclass(slots=True)
class Picture:
    """`origin` is the pixel of the tree's top left corner, and `scales` the pixels to a length.

    Only so many `new_boards` that are not `ready` are drawn; the rest wait for a later frame.
    """

    surface: Surface
    palette: Palette
    tree: Tree
    layout: Layout
    origin: Vector2
    scales: Vector2
    step: int
    marked: Node | None
    ready: set[Node]
    new_boards: float = math.inf
    is_whole: bool = True

    @property
    def scale(self) -> float:
        return self.scales.y

    def card(self, level: int, row: float) -> Rect:
        corner = self.origin + Vector2(level * CELL.x, row * CELL.y).elementwise() * self.scales
        size = CARD.elementwise() * self.scales
        return Rect(round(corner.x), round(corner.y), max(size.x, 1), max(size.y, 1))

    def draw(self, room: Rect) -> None:
        height = CELL.y * self.scale
        top, bottom = ((edge - self.origin.y) / height for edge in (room.top, room.bottom))
        with paint.clipped(self.surface, room):
            for level, column in enumerate(self.layout.columns):
                left, width = self.card(level, 0).left, self._across(CELL.x)
                if room.left - width < left < room.right + width:
                    self._draw_column(level, column, column.between(top - 1, bottom), room)

    def _px(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def _across(self, length: float) -> int:
        return max(round(length * self.scales.x), 1)

    def _draw_column(self, level: int, column: Column, seen: range, room: Rect) -> None:
        # A crowded column is sampled, so a frame's work is bounded by its height.
        indices = seen[:: 1 + 2 * len(seen) // room.height]
        near = [*indices, max(seen.start - 1, 0), min(seen.stop, len(column.rows) - 1)]
        for parent in dict.fromkeys(column.parents[index] for index in near):
            if parent is not None:
                self._draw_spine(parent, room)
        for index in indices:
            node, parent = column.nodes[index], column.parents[index]
            rect = self.card(level, column.rows[index])
            if parent is not None and not (self._is_finished and node in self.tree.best_line):
                reach = self._across(CELL.x - CARD.x - SPINE)
                stub = Rect(rect.left - reach, rect.centery, reach, self._px(1.2))
                self.surface.fill(self.palette.faint, stub.clip(room))
            if node is not None:
                self._draw_node(node, rect)
            elif parent is not None and parent.left <= self.step:
                self._draw_skipped(parent, rect)

    def _draw_spine(self, parent: Node, room: Rect) -> None:
        level, row = self.layout.places[parent]
        card, width = self.card(level, row), self._px(1.2)
        x = card.right + self._across(SPINE)
        first, last = (self.card(level, each).centery for each in self.layout.spans[parent])
        lines = [Rect(card.right, card.centery, x - card.right, width)]
        lines.append(Rect(x, first, width, last - first + width))
        for line in lines:
            self.surface.fill(self.palette.faint, line.clip(room))
        best = next((each for each in parent.children if each in self.tree.best_line), None)
        if best is not None and self._is_finished:
            end, thick = self.card(*self.layout.places[best]), self._px(3.4)
            down = Rect(x, card.centery, 0, end.centery - card.centery)
            down.normalize()
            across = Rect(card.right, card.centery, x - card.right, 0)
            for line in (across, down, Rect(x, end.centery, end.left - x, 0)):
                self.surface.fill(self.palette.accent_hover, line.inflate(thick, thick).clip(room))

    @property
    def _is_finished(self) -> bool:
        return self.step >= self.tree.root.left

    def _draw_skipped(self, parent: Node, rect: Rect) -> None:
        danger = self.palette.danger
        if self.scale < LEGIBLE_SCALE:
            stub = Rect(rect.topleft, (rect.width // 4, rect.height))
            self.surface.fill(danger, stub.clip(self.surface.get_clip()))
            return
        at = (rect.left + self._px(14), rect.centery)
        paint.icon(self.surface, "scissors", at, self._px(17), danger)
        self._text(skipped_text(parent), (at[0] + self._px(16), at[1]), 14, danger, Weight.SEMIBOLD)

    def _draw_node(self, node: Node, rect: Rect) -> None:
        palette, colour = self.palette, role_colour(self.palette, node.role)
        is_best = self._is_finished and node in self.tree.best_line
        if self.scale < LEGIBLE_SCALE:
            fill = mix(palette.panel, colour, 0.6 if node.entered <= self.step else 0.12)
            fill = palette.text if is_best or node is self.marked else fill
            self.surface.fill(fill, rect.clip(self.surface.get_clip()))
            return
        radius = self._px(6)
        if node.entered > self.step:
            paint.box(self.surface, rect, palette.border, radius, self._px(1))
            return
        paint.box(self.surface, rect, mix(palette.panel, colour, 0.13), radius)
        if node is self.marked or is_best or node.left > self.step:
            edge = (
                palette.text if node is self.marked else palette.accent_hover if is_best else colour
            )
            paint.box(self.surface, rect, edge, radius, self._px(2))
        room = rect.inflate(-self._px(10), -self._px(8))
        self._draw_board(node, room)
        self._draw_words(node, room, colour)
        if node.children and node not in self.layout.spans:
            at = (rect.right + self._px(3), rect.centery)
            self._text(f"+{len(node.children)}", at, 13, palette.muted, Weight.SEMIBOLD)

    def _draw_board(self, node: Node, room: Rect) -> None:
        width = board_width(self.tree, room.height)
        place = Rect(room.topleft, (width, room.height))
        room.update(
            place.right + self._px(7), room.top, room.width - width - self._px(9), room.height
        )
        if node in self.ready or self.new_boards > 0:
            self.new_boards -= node not in self.ready
            self.ready.add(node)
            draw_board(self.surface, self.tree, node, place)
        else:
            self.is_whole = False

    def _draw_words(self, node: Node, room: Rect, colour: Colour) -> None:
        tree, palette, is_done = self.tree, self.palette, node.left <= self.step
        upper, lower = room.top + room.height * 0.25, room.top + room.height * 0.78
        best = None if is_done else node.best_so_far(self.step)
        value = "…" if best is None else f"{'≥' if node.maximises else '≤'} {tree.text(best)}"
        value = tree.value_text(node) if is_done else value
        figure = self._text(value, (room.right, upper), 15, palette.text, Weight.BOLD, "midright")
        role_mark(self.surface, node.role, (room.left + self._px(6), upper), self._px(11), colour)
        left = room.left + self._px(16)
        name = f"Roll {tree.name(node)}" if node.chance else wording.move(tree.name(node))
        width = figure.left - left - self._px(4)
        size = 15 if font(self._px(15), Weight.SEMIBOLD).size(name)[0] <= width else 12
        self._text(name, (left, upper), size, palette.text, Weight.SEMIBOLD, width=width)
        words = tag(tree, node) if is_done or node.ending is Ending.SEARCHED else ""
        if words:
            self._text(words, (room.left, lower), 13, colour, Weight.SEMIBOLD, width=room.width)
        elif tree.prunes and node.ending is Ending.SEARCHED and node.children:
            alpha, beta = map(tree.text, tree.window(node, min(self.step, node.left)))
            self._text(f"α {alpha}    β {beta}", (room.left, lower), 13, palette.muted)
        else:
            words = node.role.value if node.children or not is_done else "evaluated"
            self._text(words, (room.left, lower), 13, palette.muted)

    def _text(
        self,
        words: str,
        at: Point,
        size: int,
        colour: Colour,
        weight: Weight = Weight.REGULAR,
        anchor: paint.Anchor = "midleft",
        width: int | None = None,
    ) -> Rect:
        face = font(self._px(size), weight)
        return paint.text(self.surface, words, face, colour, at, anchor, width)
