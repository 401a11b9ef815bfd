"""A position being set up: what the pointer and the keys do to it, in any game."""

from collections.abc import Mapping
from typing import Any

import pygame
from pygame import Rect, Vector2
from pygame.event import Event

from gameui.boards.editor import AnyEditor
from gameui.boards.view import Drag

ASIDE_PENALTY = 3
"""How much more a step aside counts than a step ahead, when the cursor looks for its next spot."""


class Drafting:
    """`brush` is the thing that a click puts down, or None to erase. `cursor` is a spot."""

    def __init__(self, editor: AnyEditor, position: Any) -> None:
        self.editor = editor
        self.draft = editor.draft(position)
        self.brush: Any = next(iter(editor.things))
        self.cursor: Any = None
        self.drag: Drag[Any] | None = None
        self.areas: Mapping[Any, Rect] = {}
        self.earlier: list[Any] = []

    @property
    def held(self) -> Any:
        """The thing that is being dragged, if any."""
        dragging = self.drag is not None and self.drag.moved
        return self.editor.top(self.draft, self.drag.source) if self.drag and dragging else None

    @property
    def shown(self) -> Any:
        if self.drag is None or self.held is None:
            return self.draft
        return self.editor.taken(self.draft, self.drag.source)

    def change(self, position: Any) -> None:
        if (draft := self.editor.draft(position)) != self.draft:
            self.earlier.append(self.draft)
            self.draft, self.drag = draft, None

    def undo(self) -> None:
        if self.earlier:
            self.draft, self.drag = self.earlier.pop(), None

    def choose(self, brush: Any) -> None:
        self.brush = brush

    def paint(self, spot: Any) -> None:
        """Where things do not stack, a second click takes one away again. Raises InputError."""
        editor = self.editor
        if spot is None:
            return
        if self.brush is None or (not editor.stacks and editor.top(self.draft, spot) == self.brush):
            self.erase(spot)
        else:
            self.change(editor.put(self.draft, spot, self.brush))

    def erase(self, spot: Any) -> None:
        if spot is not None and self.editor.top(self.draft, spot) is not None:
            self.change(self.editor.taken(self.draft, spot))

    def steer(self, direction: tuple[int, int]) -> None:
        """Move the cursor to the nearest spot that way."""
        if self.cursor is None:
            self.cursor = next(iter(self.areas), None)
            return
        here, costs = Vector2(self.areas[self.cursor].center), {}
        for spot, area in self.areas.items():
            way = Vector2(area.center) - here
            if (ahead := way.dot(direction)) > 1:
                costs[spot] = ahead + ASIDE_PENALTY * abs(way.cross(direction))
        self.cursor = min(costs, key=costs.__getitem__, default=self.cursor)

    def handle(self, event: Event) -> None:
        """Raises InputError."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                self.erase(self._spot_at(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                spot, self.cursor = self._spot_at(event.pos), None
                self.drag = None if spot is None else Drag(spot, event.pos)
            case pygame.MOUSEMOTION if self.drag is not None:
                self.drag.follow(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self.drag:
                self._drop(self.drag.source, self._spot_at(event.pos))

    def _drop(self, source: Any, target: Any) -> None:
        held, rest, self.drag = self.held, self.shown, None
        if target == source:
            self.paint(source)
        elif held is not None:
            self.change(rest if target is None else self.editor.put(rest, target, held))

    def _spot_at(self, at: tuple[int, int]) -> Any:
        return next((spot for spot, area in self.areas.items() if area.collidepoint(at)), None)
