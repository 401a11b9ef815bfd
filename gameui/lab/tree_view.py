"""Tree: the search's own tree, to step through."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.lab.tree import Role, Tree
from engine.play.players import Player
from engine.search.request import Limits, Options, Request
from gameui import wording
from gameui.keys import Shortcut
from gameui.lab.desk import AnySearcher, Desk
from gameui.lab.inquiry import Inquiry, Searches
from gameui.lab.parts import GAP, NOTHING_TO_SEARCH, ROW, depth_slider, message, prose
from gameui.lab.switches import PRUNING, Switches
from gameui.lab.tree_canvas import Canvas
from gameui.lab.tree_picture import role_colour, role_mark
from gameui.lab.tree_playback import Playback
from gameui.lab.view import View
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.card import card
from gameui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Ui
lazy from engine.lab.tracing import traced

FIRST_DEPTH, DEEPEST = 2, 12
STRIP_HEIGHT = 128
TOOLS_HEIGHT = 50
HELP = (
    "Each card is a position, named by the move that led to it; its mark says who moves next."
    " A ply is one move. Values are backed up from right to left. The blue line is best play.",
    "α is the value that MAX is already sure of, and β the one that MIN is. A value beyond them"
    " cannot matter, so it stays a bound, ≥ or ≤.",
    "A count such as +3 hides that many moves: click the card. Drag to move. Play on the board"
    " to search another position.",
)


class TreeView(View):
    help_height = 325

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._depth = FIRST_DEPTH
        self._switches = Switches("Search", desk, Options(only=PRUNING))
        self._inquiry: Inquiry[Tree | None] = Inquiry(desk.thread)
        self._playback: Playback | None = None

    @property
    def canvas(self) -> Canvas | None:
        return self._playback.canvas if self._playback else None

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
            self._playback = Playback(Canvas(tree), desk.host.now) if tree else None
        if self._playback is not None:
            self._playback.update()
        canvas = self.canvas
        return inquiry.busy, canvas, canvas and canvas.revision

    def rest(self) -> None:
        if self._playback is not None:
            self._playback.pause()
        if self._inquiry.busy:
            self._inquiry.drop()

    def shortcuts(self) -> Sequence[Shortcut]:
        if self._playback is None:
            return ()
        canvas = self._playback.canvas
        return (
            *self._playback.shortcuts(),
            Shortcut(pygame.K_EQUALS, "Zoom in", partial(canvas.zoom, 1)),
            Shortcut(pygame.K_MINUS, "Zoom out", partial(canvas.zoom, -1)),
            Shortcut(pygame.K_f, "Fit the tree in", canvas.fit),
            Shortcut(pygame.K_u, "Unfold or fold everything", canvas.fold_all),
            Shortcut(pygame.K_s, "Export the tree", self._export, command=True),
        )

    def handle(self, event: Event) -> None:
        if self.canvas is not None:
            self.canvas.handle(event)

    def draw(self, ui: Ui, room: Rect) -> None:
        row = cut_top(room, ui.px(ROW), ui.px(GAP))
        self._switches.draw(ui, cut_right(row, min(ui.px(420), row.width * 3 // 5), ui.px(2 * GAP)))
        deepest = min(self.desk.game.deepest_useful, DEEPEST)
        depth_slider(ui, row, deepest, self._depth, partial(setattr, self, "_depth"))
        if self._playback is None:
            self._draw_absence(ui, room)
            return
        canvas = self._playback.canvas
        self._playback.draw(ui, card(ui, cut_bottom(room, ui.px(STRIP_HEIGHT), ui.px(GAP))))
        ui.box(room, ui.palette.panel)
        self._draw_tools(ui, inset(cut_top(room, ui.px(TOOLS_HEIGHT)), ui.px(8), ui.px(4)), canvas)
        canvas.draw(ui, inset(room, ui.px(4)))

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
        for words in HELP:
            prose(ui, room, words)

    def _search(
        self, searcher: AnySearcher, request: Request[Any, Any], searches: Searches
    ) -> Tree | None:
        return traced(self.desk.game, searcher, request, searches.new_control())

    def _export(self) -> None:
        if self.canvas is not None:
            self.desk.exporter.ask(self.canvas)

    def _draw_absence(self, ui: Ui, room: Rect) -> None:
        inquiry = self._inquiry
        if inquiry.busy:
            message(ui, room, "Searching…")
            stop = Rect(0, room.centery + ui.px(ROW), ui.px(110), ui.px(ROW))
            stop.centerx = room.centerx
            button(ui, stop, Button("Stop", inquiry.searches.stop, "circle-stop"))
        elif inquiry.searches.stopped:
            message(ui, room, "Stopped. A smaller depth, or more techniques, will be quicker.")
        elif self.desk.is_over:
            message(ui, room, NOTHING_TO_SEARCH)
        else:
            words = "No search is needed here: the dice come first, or a table has the answer."
            message(ui, room, inquiry.error or words)

    def _draw_tools(self, ui: Ui, row: Rect, canvas: Canvas) -> None:
        tree, is_open = canvas.tree, canvas.is_all_unfolded
        folding = ("Fold all", "fold-vertical") if is_open else ("Unfold all", "unfold-vertical")
        for spec in (
            Button("Export as PNG or DOT", self._export, "download", Look.QUIET),
            Button(folding[0], canvas.fold_all, folding[1], Look.QUIET, "U"),
            Button("Fit", canvas.fit, "maximize", Look.QUIET, "F"),
            Button("Zoom in", partial(canvas.zoom, 1), "zoom-in", Look.QUIET, "="),
            Button("Zoom out", partial(canvas.zoom, -1), "zoom-out", Look.QUIET, "-"),
        ):
            button(ui, inset(cut_right(row, ui.px(ROW)), 0, ui.px(4)), spec, labelled=False)
        cut_left(row, ui.px(6))
        words = self.desk.exporter.progress or _findings(tree)
        ui.text(words, cut_top(row, row.height // 2).midleft, Type.LABEL, width=row.width)
        self._switches.draw_summary(ui, row)


def _findings(tree: Tree) -> str:
    size = wording.plural(tree.size, "node")
    if tree.is_partial:
        size = f"{tree.size:,} of {tree.report.nodes:,} nodes kept"
    line = map(wording.move, tree.game.line_texts(tree.history[-1], tree.report.best.moves))
    best = "  →  ".join(line)
    words = f"{size}  ·  value {tree.value_text(tree.root)}"
    return f"{words}  ·  best line  {best}" if best else words
