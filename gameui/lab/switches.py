"""One setting of the search: its usual choices, and a dialog with a switch for everything."""

from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from engine.search.request import MoveOrder, Options
from engine.search.techniques import Technique
from gameui import wording
from gameui.lab.desk import Desk
from gameui.lab.parts import ROW
from gameui.theme import Type
from gameui.widgets.button import Button, button
from gameui.widgets.choice import choice
from gameui.widgets.dialog import Dialog
from gameui.widgets.form import ROW_GAP, ROW_HEIGHT, form_row
from gameui.widgets.layout import columns, cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Control, Ui

PRUNING_NAMES = {Technique.ALPHA_BETA: "Alpha-beta", Technique.STAR: "Star pruning"}
PRUNING = frozenset(PRUNING_NAMES)
_ORDERING = frozenset({Technique.ORDERING})
COLUMNS, SWITCH_HEIGHT = 3, 43
NOTES = {
    Technique.ALPHA_BETA: "Skips moves that cannot change the result",
    Technique.DEEPENING: "Searches 1 ply, then 2, then 3…",
    Technique.ORDERING: "Tries the likeliest moves first",
    Technique.TRANSPOSITIONS: "Remembers positions in a table",
    Technique.QUIESCENCE: "Plays out captures before scoring",
    Technique.PRINCIPAL_VARIATION: "Only tests that later moves are worse",
    Technique.ASPIRATION: "Starts with a window round the last value",
    Technique.KILLERS: "Retries moves that cut off nearby",
    Technique.HISTORY: "Favours moves that have often cut off",
    Technique.CONTINUATION: "Favours good replies to the last moves",
    Technique.CORRECTION: "Learns the evaluation’s usual error",
    Technique.EXCHANGES: "Drops captures that lose material",
    Technique.BOUNDS: "Stops where no result could matter",
    Technique.CHECKS: "Looks a ply further after a check",
    Technique.SINGULAR: "Looks further at an only good move",
    Technique.NULL_MOVE: "Cuts off where even passing would do",
    Technique.ZUGZWANG_GUARD: "Distrusts passing where moving may hurt",
    Technique.REDUCTIONS: "Searches late moves less deeply",
    Technique.LATE_PRUNING: "Drops late moves near the horizon",
    Technique.FUTILITY: "Gives up far outside the window",
    Technique.PROBCUT: "Trusts a shallow search that wins big",
    Technique.SECONDARY: "Checks a new best line two plies further",
    Technique.PROOF: "With no depth set, tries to reach the end",
    Technique.STAR: "Skips rolls that cannot change the choice",
    Technique.FILTERS: "Follows only the most promising plays",
    Technique.BOOK: "Plays known openings without a search",
    Technique.TABLES: "Looks endings up in solved tables",
}


class Switches:
    """Draw it only once the desk has its searcher."""

    def __init__(self, key: str, desk: Desk, options: Options, with_book: bool = False) -> None:
        self._key, self._desk, self.options = key, desk, options
        self._with_book = with_book

    def draw(self, ui: Ui, row: Rect) -> None:
        more = Button(f"{self._key} switches", self._ask, "sliders-horizontal")
        button(ui, cut_right(row, ui.px(ROW), ui.px(6)), more, labelled=False)
        pruning, chosen = PRUNING & self._offered, self._in_use
        presets = {
            frozenset[Technique](): "Minimax",
            pruning | chosen & _ORDERING: PRUNING_NAMES[min(pruning)],
            self._usual: "Full",
        }
        presets.setdefault(chosen, "Custom")
        choice(ui, self._key, row, presets, chosen, self._use)

    def draw_order(self, ui: Ui, row: Rect) -> None:
        """Without `ordering`, moves come as they are listed."""
        labels: dict[MoveOrder | None, str] = {None: "As listed"}
        labels.update((order, wording.label(order)) for order in MoveOrder)
        is_listed = self.options.order is MoveOrder.BEST and not self._in_use & _ORDERING
        chosen = None if is_listed else self.options.order
        choice(ui, f"{self._key} order", row, labels, chosen, self._order)

    def _order(self, order: MoveOrder | None) -> None:
        self._use(self._in_use - _ORDERING if order is None else self._in_use | _ORDERING)
        self._set(order=order or MoveOrder.BEST)

    def draw_summary(self, ui: Ui, row: Rect, other: Switches | None = None) -> None:
        """The evaluation, and the techniques told in the shortest way, or else counted."""
        used = self._in_use
        ways = [", ".join(each for each in Technique if each in used) or "no technique"]
        bases = {"full engine": self._usual}
        if other is not None:
            bases[f"as {other._key}"] = other._in_use
        for name, base in bases.items():
            changes = (f"{'with' if each in used else 'without'} {each}" for each in used ^ base)
            ways.append(", ".join([name, *sorted(changes)]))
        evaluation = f"{wording.label(self._evaluation)} evaluation  ·  "
        words = evaluation + min(ways, key=len)
        if ui.width_of(words, Type.SMALL) > row.width:
            words = evaluation + wording.plural(len(used), "technique")
        ui.text(words, row.midleft, Type.SMALL, ui.palette.muted, width=row.width)

    @property
    def _evaluation(self) -> str:
        return self.options.evaluation or self._desk.game.evaluations[0]

    @property
    def _book(self) -> frozenset[Technique]:
        has_book = self._with_book and self._desk.book is not None
        return frozenset({Technique.BOOK} if has_book else ())

    @property
    def _offered(self) -> frozenset[Technique]:
        assert self._desk.searcher is not None
        return self._desk.searcher.offered_techniques - {Technique.BOOK} | self._book

    @property
    def _usual(self) -> frozenset[Technique]:
        """A book move would leave nothing to show, so the book is off until it is asked for."""
        assert self._desk.searcher is not None
        return self._desk.searcher.default_techniques - {Technique.BOOK}

    @property
    def _in_use(self) -> frozenset[Technique]:
        return self.options.techniques(self._usual) & self._offered

    @property
    def spelt_out(self) -> Options:
        """The options, naming every technique that is on."""
        return replace(self.options, only=self._in_use, without=frozenset())

    def _set(self, **options: Any) -> None:
        self.options = replace(self.options, **options)

    def _use(self, only: frozenset[Technique]) -> None:
        self._set(only=only, without=frozenset())

    def _ask(self) -> None:
        rows = -(-len(self._offered) // COLUMNS)
        height = rows * SWITCH_HEIGHT + 2 * (ROW_HEIGHT + ROW_GAP)
        title = f"{self._key}: switches"
        self._desk.host.ask(Dialog(title, body=self._draw_all, body_height=height, width=940))

    def _draw_all(self, ui: Ui, room: Rect) -> None:
        labels = {name: wording.label(name) for name in self._desk.game.evaluations}
        chosen = self._evaluation
        row = cut_left(form_row(ui, room, "Evaluation"), ui.px(120 * len(labels)))
        choice(ui, "Evaluation", row, labels, chosen, lambda name: self._set(evaluation=name))
        self.draw_order(ui, cut_left(form_row(ui, room, "Move order"), ui.px(360)))
        offered = [technique for technique in Technique if technique in self._offered]
        height = room.height // -(-len(offered) // COLUMNS)
        for first in range(0, len(offered), COLUMNS):
            cells = columns(cut_top(room, height), COLUMNS, ui.px(6))
            for cell, technique in zip(cells, offered[first:], strict=False):
                self._draw_switch(ui, cell, technique)

    def _draw_switch(self, ui: Ui, cell: Rect, technique: Technique) -> None:
        palette, is_on = ui.palette, technique in self._in_use
        if ui.add(Control(technique, cell, partial(self._use, self._in_use ^ {technique}))):
            ui.box(cell, palette.control)
        room = inset(cell, ui.px(6), ui.px(2))
        tick = Rect(0, 0, ui.px(20), ui.px(20))
        tick.center = cut_left(room, tick.width, ui.px(9)).center
        ui.box(tick, palette.accent if is_on else palette.faint, 4, 0 if is_on else 1.5)
        if is_on:
            ui.icon("check", tick.center, palette.on_accent, 15)
        ui.text(wording.label(technique), cut_top(room, room.height // 2).midleft, Type.LABEL)
        ui.text(NOTES.get(technique, ""), room.midleft, Type.SMALL, palette.muted, width=room.width)
