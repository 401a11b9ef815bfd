"""A tree on screen: what is unfolded, the step that it shows, and the part that is in sight."""

import math

import pygame
from pygame import Rect, Surface, Vector2
from pygame.event import Event
from pygame.typing import Point

from engine.lab.tree import Node, Tree
from gameui.boards.view import COMMAND_KEYS, Drag
from gameui.lab.tree_layout import Layout
from gameui.lab.tree_picture import (
    CARD,
    CELL,
    LEGIBLE_SCALE,
    MARGIN,
    Picture,
    scales,
    size_of,
)
from gameui.theme import Palette, Type
from gameui.widgets.rows import BAR_WIDTH, SHORTEST_THUMB
from gameui.widgets.ui import NOWHERE, Ui

ZOOM_STEP = 1.25
CLOSEST, FARTHEST = 3, -48
"""Zoom, in steps from life size."""
SMALL_TREE = 60
WHEEL_PIXELS = 70
NEW_BOARDS_A_FRAME = 5


class Canvas:
    """The way to the node of the present step is always unfolded."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.step = tree, len(tree.steps) - 1
        self.chosen: Node | None = None
        self.revision = 0
        self._unfolded = set(tree.root.descendants() if tree.size <= SMALL_TREE else tree.best_line)
        self._on_the_way: set[Node] = set()
        self.layout = Layout(tree.root, self._unfolded, tree.best_line)
        self._room, self._window_scale = Rect(), 1.0
        self._zoom, self._is_zoomed, self._corner = 0.0, False, Vector2()
        self._ready: set[Node] = set()
        self._drag: Drag[Vector2] | None = None
        self._pointer, self._pressed_at = NOWHERE, Vector2()

    @property
    def marked(self) -> Node:
        return self.chosen or self.tree.steps[self.step]

    @property
    def is_all_unfolded(self) -> bool:
        return len(self.layout.places) == self.tree.size

    def go(self, step: int) -> None:
        self.step, self.chosen = max(min(step, len(self.tree.steps) - 1), 0), None
        node = self.marked
        way = {each for each in node.path if each.children and each not in self._unfolded}
        if way != self._on_the_way:
            self._on_the_way = way
            self._lay_out(next(each for each in node.path[::-1] if each in self.layout.places))
        self._show(self._place(node))

    def fold(self, node: Node) -> None:
        """Fold a node that is unfolded, and the other way round."""
        self.chosen = node
        self._unfolded |= self._on_the_way
        self._on_the_way = set()
        self._unfolded ^= {node}
        self._lay_out(node)
        if node in self.layout.spans:
            level, row = self.layout.places[node]
            self._show(Vector2((level + 1) * CELL.x, row * CELL.y))

    def fold_all(self) -> None:
        """Unfold everything, or if it is, all but the best line."""
        tree = self.tree
        self._unfolded = set(tree.best_line if self.is_all_unfolded else tree.root.descendants())
        self._on_the_way, self.chosen = set(), None
        self._lay_out(tree.root)

    def zoom(self, steps: float, around: tuple[int, int] | None = None) -> None:
        at = Vector2(around or self._room.center) - self._room.topleft
        place = self._corner + self._lengths(at)
        self._is_zoomed = True
        self._zoom = max(min(self._zoom + steps, CLOSEST), min(self._fitting_zoom, 0))
        self._ready = set()
        self._move_to(place - self._lengths(at))

    def fit(self) -> None:
        self.zoom(min(self._fitting_zoom, 0) - self._zoom)

    def draw(self, ui: Ui, room: Rect) -> None:
        if (room, ui.theme.scale) != (self._room, self._window_scale):
            self._room, self._window_scale, self._ready = room.copy(), ui.theme.scale, set()
            if not self._is_zoomed:
                across = room.width / (self._size.x + MARGIN) / self._window_scale
                self._zoom = pygame.math.clamp(math.log(across, ZOOM_STEP), -1, 0)
            _, row = self.layout.places.get(self.marked) or self.layout.places[self.tree.root]
            self._move_to(Vector2(-MARGIN, (row + 0.5) * CELL.y - self._sight.y / 2))
        origin = room.topleft - self._pixels(self._corner)
        picture = self.picture(ui.surface, ui.palette, origin, self._scales)
        picture.ready, picture.new_boards = self._ready, NEW_BOARDS_A_FRAME
        picture.draw(room)
        self._draw_bars(ui, room)
        if self._scale < LEGIBLE_SCALE:
            ui.text("Click to zoom in", room.bottomleft, Type.SMALL, ui.palette.muted, "bottomleft")
        self.revision += not picture.is_whole

    def picture(
        self, surface: Surface, palette: Palette, origin: Vector2, sizes: Vector2
    ) -> Picture:
        tree, layout = self.tree, self.layout
        marked = self.marked if self.chosen or self.step < tree.root.left else None
        return Picture(surface, palette, tree, layout, origin, sizes, self.step, marked, set())

    def handle(self, event: Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                is_inside = self._room.collidepoint(event.pos)
                self._drag = Drag(self._corner.copy(), event.pos) if is_inside else None
                self._pressed_at = Vector2(event.pos)
            case pygame.MOUSEMOTION:
                self._pointer = event.pos
                if self._drag is not None:
                    self._drag.follow(event.pos)
                    self._move_to(self._drag.source + self._lengths(self._pressed_at - event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self._drag:
                drag, self._drag = self._drag, None
                if not drag.moved:
                    self._click(event.pos)
            case pygame.MOUSEWHEEL if self._room.collidepoint(self._pointer):
                if pygame.key.get_mods() & COMMAND_KEYS:
                    self.zoom(event.y, self._pointer)
                else:
                    turned = Vector2(event.precise_x, -event.precise_y) * WHEEL_PIXELS
                    self._move_to(self._corner + self._lengths(turned) * self._window_scale)

    def pixel_of(self, node: Node) -> Vector2:
        """The middle of a node that is laid out."""
        return self._room.topleft + self._pixels(self._place(node) + CARD / 2 - self._corner)

    def _click(self, at: tuple[int, int]) -> None:
        if self._scale < LEGIBLE_SCALE:
            self.zoom(-self._zoom, at)
            return
        place = self._corner + self._lengths(Vector2(at) - self._room.topleft)
        level, row = int(place.x // CELL.x), place.y / CELL.y
        if 0 <= level < len(self.layout.columns):
            column = self.layout.columns[level]
            for index in column.between(row - CARD.y / CELL.y, row):
                if (node := column.nodes[index]) is not None and node.entered <= self.step:
                    self.fold(node)

    def _draw_bars(self, ui: Ui, room: Rect) -> None:
        """They show that there is more, and where the part in sight lies."""
        whole = self._size + Vector2(2 * MARGIN)
        for axis in range(2):
            share = self._sight[axis] / whole[axis]
            if share < 1 - (MARGIN + CELL[axis] - CARD[axis]) / whole[axis]:
                size = Vector2(ui.px(BAR_WIDTH))
                corner = room.bottomright - size
                size[axis] = max(room.size[axis] * share, ui.px(SHORTEST_THUMB))
                travelled = (self._corner[axis] + MARGIN) / (whole[axis] - self._sight[axis])
                corner[axis] = room.topleft[axis] + travelled * (room.size[axis] - size[axis])
                ui.box(Rect(corner, size), ui.palette.faint)

    @property
    def _scale(self) -> float:
        return self._window_scale * math.pow(ZOOM_STEP, self._zoom)

    @property
    def _scales(self) -> Vector2:
        return scales(self._scale, self._room.width / (self._size.x + 2 * MARGIN))

    def _lengths(self, pixels: Point) -> Vector2:
        return Vector2(pixels).elementwise() / self._scales

    def _pixels(self, lengths: Vector2) -> Vector2:
        return lengths.elementwise() * self._scales

    @property
    def _sight(self) -> Vector2:
        return self._lengths(self._room.size)

    @property
    def _size(self) -> Vector2:
        return size_of(self.layout)

    @property
    def _fitting_zoom(self) -> int:
        size = (self._size + Vector2(2 * MARGIN)) * self._window_scale
        for zoom in range(CLOSEST, FARTHEST, -1):
            width, height = size * ZOOM_STEP**zoom
            if width <= self._room.width and height <= self._room.height:
                return zoom
        return FARTHEST

    def _place(self, node: Node) -> Vector2:
        level, row = self.layout.places[node]
        return Vector2(level * CELL.x, row * CELL.y)

    def _lay_out(self, anchor: Node) -> None:
        """The anchor stays where it is on screen, if it can."""
        offset = self._place(anchor) - self._corner
        self.layout = Layout(self.tree.root, self._unfolded | self._on_the_way, self.tree.best_line)
        is_kept = anchor in self.layout.places
        self._move_to(self._place(anchor) - offset if is_kept else self._corner)

    def _show(self, place: Vector2) -> None:
        least = place + Vector2(CELL.x, 2 * CELL.y) - self._sight
        most = place - Vector2(MARGIN, CELL.y)
        self._move_to(Vector2([min(max(self._corner[i], least[i]), most[i]) for i in range(2)]))

    def _move_to(self, corner: Vector2) -> None:
        """A tree that is smaller than the room stands in its middle."""
        spare = self._size + Vector2(MARGIN) - self._sight
        for axis in range(2):
            is_small = spare[axis] < -MARGIN
            middle = (spare[axis] - MARGIN) / 2
            corner[axis] = middle if is_small else max(min(corner[axis], spare[axis]), -MARGIN)
        self._corner = corner
        self.revision += 1
