"""Tree: the search's own tree, to step through."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.errors import InputError
from engine.lab.narration import describe, dot
from engine.lab.tree import Role, Tree
from engine.play.players import Player
from engine.search.request import Limits, Options, Request
from gameui import paint, wording
from gameui.keys import Shortcut
from gameui.lab.desk import AnySearcher, Desk, Errand, Inquiry
from gameui.lab.switches import PRUNING, Switches
from gameui.lab.tree_canvas import Canvas
from gameui.lab.tree_picture import role_colour, role_mark, scene_of, thumbnail
from gameui.lab.view import GAP, ROW, View, depth_slider, message, prose
from gameui.panels.thinking import card
from gameui.screens.choosers import choose_to_save
from gameui.theme import PALETTES, Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.choice import slider
from gameui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Ui
from saves.disk import replace_file

FIRST_DEPTH, DEEPEST = 2, 12
STRIP_HEIGHT = 128
PACES = {1.2: "1×", 0.3: "4×", 0.03: "40×"}
"""Seconds to a step."""


class TreeView(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._depth = FIRST_DEPTH
        self._switches = Switches("Search", desk, Options(only=PRUNING))
        self._inquiry: Inquiry[Tree | None] = Inquiry(desk.thread)
        self._export: Inquiry[str] = Inquiry(desk.thread)
        self.canvas: Canvas | None = None
        self._pace = next(iter(PACES))
        self._next_step_at: float | None = None

    @property
    def busy(self) -> bool:
        return self._inquiry.busy

    def take_up(self, players: Sequence[Player]) -> None:
        self._depth, self._switches.options = players[0].limits.depth or 1, players[0].options

    def update(self) -> object:
        desk, inquiry = self.desk, self._inquiry
        request: Request[Any, Any] = Request(
            desk.history, Limits(self._depth), self._switches.spelt_out
        )
        if inquiry.is_new(request) and desk.searcher is not None:
            inquiry.ask(request, partial(self._search, desk.searcher, request))
        tree = inquiry.answer
        if tree is not (self.canvas and self.canvas.tree):
            self.canvas, self._next_step_at = Canvas(tree) if tree else None, None
        if news := self._export.error or self._export.answer:
            desk.host.notify(news)
            self._export.drop()
        self._play_on()
        return inquiry.busy, self.canvas, self.canvas and self.canvas.revision

    def rest(self) -> None:
        self._next_step_at = None
        if self._inquiry.busy:
            self._inquiry.drop()

    def shortcuts(self) -> Sequence[Shortcut]:
        canvas = self.canvas
        if canvas is None:
            return ()
        return (
            Shortcut(pygame.K_LEFT, "Previous step", partial(self._step, -1)),
            Shortcut(pygame.K_RIGHT, "Next step", partial(self._step, 1)),
            Shortcut(pygame.K_HOME, "First step", partial(self._go, 0)),
            Shortcut(pygame.K_END, "Last step", partial(self._go, len(canvas.tree.steps))),
            Shortcut(pygame.K_SPACE, "Play or pause the search", self._toggle),
            Shortcut(pygame.K_EQUALS, "Zoom in", partial(canvas.zoom, 1)),
            Shortcut(pygame.K_MINUS, "Zoom out", partial(canvas.zoom, -1)),
            Shortcut(pygame.K_f, "Fit the tree in", canvas.fit),
            Shortcut(pygame.K_u, "Unfold or fold everything", canvas.fold_all),
            Shortcut(pygame.K_s, "Export the tree", self._ask_to_export, command=True),
        )

    def handle(self, event: Event) -> None:
        if self.canvas is not None:
            self.canvas.handle(event)

    def draw(self, ui: Ui, room: Rect) -> None:
        row = cut_top(room, ui.px(ROW), ui.px(GAP))
        self._switches.draw(ui, cut_right(row, min(ui.px(420), row.width * 3 // 5), ui.px(2 * GAP)))
        deepest = min(self.desk.game.deepest_useful, DEEPEST)
        depth_slider(ui, row, deepest, self._depth, partial(setattr, self, "_depth"))
        if self.canvas is None:
            self._draw_absence(ui, room)
            return
        self._draw_strip(ui, cut_bottom(room, ui.px(STRIP_HEIGHT), ui.px(GAP)), self.canvas)
        ui.box(room, ui.palette.panel)
        self._draw_tools(ui, inset(cut_top(room, ui.px(ROW + 6)), ui.px(8), ui.px(4)), self.canvas)
        self.canvas.draw(ui, inset(room, ui.px(4)))

    def draw_help(self, ui: Ui, room: Rect) -> None:
        game = self.desk.game
        mover = game.mover(self.desk.position)
        roles = {
            Role.MAX: f"MAX: {game.side_names[mover]} picks the highest value",
            Role.MIN: f"MIN: {game.side_names[mover.other]} picks the lowest value",
            **({Role.CHANCE: "Chance: the rolls are averaged"} if game.has_dice else {}),
        }
        for role, words in roles.items():
            row = cut_top(room, ui.px(22))
            at = cut_left(row, ui.px(12), ui.px(8)).center
            role_mark(ui.surface, role, at, ui.px(12), role_colour(ui.palette, role))
            ui.text(words, row.midleft, Type.LABEL, width=row.width)
        cut_top(room, ui.px(6))
        for words in (
            "Each card is a position, named by the move that led to it. Values are found on the"
            " right and backed up to the left. The blue line is best play.",
            "α is the value that MAX is already sure of, and β the one that MIN is. A value"
            " beyond them cannot matter, so it stays a bound, ≥ or ≤.",
            "Click a card to fold or unfold it, and drag to move. Play moves on the board to"
            " search another position.",
        ):
            prose(ui, room, words)

    def _search(
        self, searcher: AnySearcher, request: Request[Any, Any], errand: Errand
    ) -> Tree | None:
        from engine.lab.tracing import traced  # It loads Numba, which the window must not wait for.

        return traced(self.desk.game, searcher, request, errand.new_control())

    def _draw_absence(self, ui: Ui, room: Rect) -> None:
        inquiry = self._inquiry
        if inquiry.busy:
            message(ui, room, "Searching…")
            stop = Rect(0, room.centery + ui.px(ROW), ui.px(110), ui.px(ROW))
            stop.centerx = room.centerx
            button(ui, stop, Button("Stop", inquiry.errand.stop, "square"))
        elif inquiry.errand.stopped:
            message(ui, room, "Stopped. A smaller depth, or more techniques, will be quicker.")
        elif self.desk.is_over:
            message(ui, room, "The game is over, so there is nothing to search.")
        else:
            words = "No search is needed here: the dice come first, or a table has the answer."
            message(ui, room, inquiry.error or words)

    def _draw_tools(self, ui: Ui, row: Rect, canvas: Canvas) -> None:
        tree, is_open = canvas.tree, canvas.is_all_unfolded
        folding = ("Fold all", "fold-vertical") if is_open else ("Unfold all", "unfold-vertical")
        for spec in (
            Button("Export as PNG or DOT", self._ask_to_export, "download", Look.QUIET),
            Button(folding[0], canvas.fold_all, folding[1], Look.QUIET, "U"),
            Button("Fit", canvas.fit, "maximize", Look.QUIET, "F"),
            Button("Zoom in", partial(canvas.zoom, 1), "zoom-in", Look.QUIET, "="),
            Button("Zoom out", partial(canvas.zoom, -1), "zoom-out", Look.QUIET, "-"),
        ):
            button(ui, cut_right(row, row.height), spec, labelled=False)
        line = tree.game.line_texts(tree.history[-1], tree.report.best.moves)
        size = wording.plural(tree.size, "node")
        if tree.is_partial:
            size = f"{tree.size:,} of {tree.report.nodes:,} nodes kept"
        words = f"{size}  ·  value {tree.value_text(tree.root)}"
        words += f"  ·  best line  {'  '.join(line)}" if line else ""
        ui.text(words, (row.left + ui.px(6), row.centery), Type.LABEL, width=row.width - ui.px(8))

    def _draw_strip(self, ui: Ui, rect: Rect, canvas: Canvas) -> None:
        tree, node, room = canvas.tree, canvas.marked, card(ui, rect)
        width = round(room.height * min(self.desk.board.aspect, 1.5))
        place = cut_left(room, width, ui.px(GAP + 4))
        paint.place(
            ui.surface, thumbnail(tree.game.name, scene_of(tree, node), place.size), place.center
        )
        self._draw_transport(ui, cut_bottom(room, ui.px(ROW - 2), ui.px(2)), canvas)
        words = describe(tree, node.left if node.left <= canvas.step else node.entered)
        if node is tree.root and canvas.step == tree.root.left:
            words += " Press Play to watch the search get there, step by step."
        ui.paragraph(words, room)

    def _draw_transport(self, ui: Ui, row: Rect, canvas: Canvas) -> None:
        last = len(canvas.tree.steps) - 1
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
        counter = cut_right(
            row, ui.width_of(f"step {last + 1:,} of {last + 1:,}", Type.SMALL), ui.px(8)
        )
        words = f"step {canvas.step + 1:,} of {last + 1:,}"
        ui.text(words, counter.midright, Type.SMALL, ui.palette.muted, "midright")
        if last:
            slider(ui, "Step", row, range(last + 1), canvas.step, self._go)

    def _go(self, step: int) -> None:
        self._next_step_at = None
        if self.canvas is not None:
            self.canvas.go(step)

    def _step(self, steps: int) -> None:
        """Forward from the last step is the first."""
        if self.canvas is not None:
            self._go(max(self.canvas.step + steps, 0) % len(self.canvas.tree.steps))

    def _toggle(self) -> None:
        if self._next_step_at is not None:
            self._next_step_at = None
        else:
            self._step(1)
            self._next_step_at = self.desk.host.now() + self._pace

    def _change_pace(self) -> None:
        paces = list(PACES)
        self._pace = paces[(paces.index(self._pace) + 1) % len(paces)]

    def _play_on(self) -> None:
        now, canvas = self.desk.host.now(), self.canvas
        if canvas is not None and self._next_step_at is not None and now >= self._next_step_at:
            canvas.go(canvas.step + 1)
            is_last = canvas.step == len(canvas.tree.steps) - 1
            self._next_step_at = None if is_last else now + self._pace

    def _ask_to_export(self) -> None:
        choose_to_save(self.desk.host, f"{self.desk.game.name}-tree", (".png", ".dot"), self._write)

    def _write(self, path: Path) -> None:
        if self.canvas is None:
            return
        if path.suffix.lower() not in (".png", ".dot", ".gv"):
            raise InputError(f"a tree is saved as .png or .dot, which {path.name} is not")
        is_image = path.suffix.lower() == ".png"
        image = self.canvas.png(PALETTES[self.desk.host.settings.theme]) if is_image else None
        tree, unfolded = self.canvas.tree, self.canvas.layout.spans

        def save(_: Errand) -> str:
            replace_file(path, [image or dot(tree, unfolded).encode()])
            return f"Saved as {path}"

        self._export.ask(path, save)
