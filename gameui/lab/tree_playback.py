"""The strip under a tree: the present step in words, and the controls for stepping."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from engine.lab.narration import describe
from gameui.keys import Shortcut
from gameui.lab.parts import GAP, ROW
from gameui.lab.tree_canvas import Canvas
from gameui.lab.tree_picture import board_width, draw_board
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.choice import slider
from gameui.widgets.layout import cut_bottom, cut_left, cut_right
from gameui.widgets.ui import Ui

PACES = {1.2: "1×", 0.3: "4×", 0.03: "40×"}
"""Seconds to a step."""


class Playback:
    def __init__(self, canvas: Canvas, now: Callable[[], float]) -> None:
        self.canvas, self._now, self._pace = canvas, now, next(iter(PACES))
        self._next_step_at: float | None = None

    def pause(self) -> None:
        self._next_step_at = None

    def update(self) -> None:
        if self._next_step_at is not None and self._now() >= self._next_step_at:
            self.canvas.go(self.canvas.step + 1)
            is_last = self.canvas.step == self._last
            self._next_step_at = None if is_last else self._now() + self._pace

    def shortcuts(self) -> Sequence[Shortcut]:
        return (
            Shortcut(pygame.K_LEFT, "Previous step", partial(self._step, -1)),
            Shortcut(pygame.K_RIGHT, "Next step", partial(self._step, 1)),
            Shortcut(pygame.K_HOME, "First step", partial(self._go, 0)),
            Shortcut(pygame.K_END, "Last step", partial(self._go, self._last)),
            Shortcut(pygame.K_SPACE, "Play or pause the search", self._toggle),
        )

    def draw(self, ui: Ui, room: Rect) -> None:
        tree, node, step = self.canvas.tree, self.canvas.marked, self.canvas.step
        place = cut_left(room, board_width(tree, room.height), ui.px(GAP + 4))
        draw_board(ui.surface, tree, node, place)
        self._draw_controls(ui, cut_bottom(room, ui.px(ROW - 2), ui.px(2)))
        words = describe(tree, node.left if node.left <= step else node.entered)
        if node is tree.root and step == tree.root.left:
            words += " Press Play to watch the search get there, step by step."
        ui.paragraph(words, room)

    def _draw_controls(self, ui: Ui, row: Rect) -> None:
        label, icon = ("Play", "play") if self._next_step_at is None else ("Pause", "pause")
        play = Button(label, self._toggle, icon, Look.PRIMARY, "Space")
        button(ui, cut_left(row, ui.px(92), ui.px(6)), play)
        for spec in (
            Button("Previous step", partial(self._step, -1), "chevron-left", shortcut="←"),
            Button("Next step", partial(self._step, 1), "chevron-right", shortcut="→"),
        ):
            button(ui, cut_left(row, ui.px(ROW), ui.px(6)), spec, labelled=False)
        pace = Button(PACES[self._pace], self._change_pace, look=Look.QUIET)
        button(ui, cut_left(row, ui.px(42), ui.px(4)), pace)
        steps = self._last + 1
        counter = cut_right(row, ui.width_of(f"step {steps:,} of {steps:,}", Type.SMALL), ui.px(8))
        words = f"step {self.canvas.step + 1:,} of {steps:,}"
        ui.text(words, counter.midright, Type.SMALL, ui.palette.muted, "midright")
        if self._last:
            slider(ui, "Step", row, range(steps), self.canvas.step, self._go)

    @property
    def _last(self) -> int:
        return len(self.canvas.tree.steps) - 1

    def _go(self, step: int) -> None:
        self.pause()
        self.canvas.go(step)

    def _step(self, steps: int) -> None:
        """Forward from the last step is the first."""
        self._go(max(self.canvas.step + steps, 0) % (self._last + 1))

    def _toggle(self) -> None:
        if self._next_step_at is not None:
            self.pause()
        else:
            self._step(1)
            self._next_step_at = self._now() + self._pace

    def _change_pace(self) -> None:
        paces = list(PACES)
        self._pace = paces[(paces.index(self._pace) + 1) % len(paces)]
