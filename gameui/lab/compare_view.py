"""Compare: what two settings of the search cost, depth by depth."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import Rect

from engine.lab.comparison import Measurement, branching_factor, measure
from engine.play.players import Player
from engine.play.schedule import Schedule
from engine.play.seating import new_seed
from engine.search.report import Report, Source
from engine.search.request import Limits, Options
from engine.search.techniques import Technique
from gameui import paint, wording
from gameui.lab.desk import AnySearcher, Desk
from gameui.lab.inquiry import Inquiry, Searches
from gameui.lab.parts import (
    GAP,
    NOTHING_TO_SEARCH,
    ROW,
    depth_slider,
    message,
    prose,
    setting_slider,
    with_minus,
)
from gameui.lab.plot import Axis, Curve, plot
from gameui.lab.switches import PRUNING, Switches
from gameui.lab.view import View
from gameui.playing.series import Series
from gameui.theme import Colour, Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.card import card
from gameui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from gameui.widgets.rows import Rows
from gameui.widgets.ui import Ui

NAMES = ("A", "B")
SECONDS = (0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0)
MATCH_GAMES = 10
PLOT_SHARE = 0.42
TABLE_ROW = 21
GUIDES = {"b^d": 1.0, "b^(3d/4)": 0.75, "b^(d/2)": 0.5}
HEADINGS = {"Depth": 0.13, "Nodes": 0.19, "Time": 0.18, "Move": 0.32, "Value": 0.18}
"""Each with its share of the table's width."""
NODE_WORDS = "A ply is one side’s move. Fewer nodes for the same value means a better search."
THEORY = (
    "With b moves in each position, d plies take minimax about b^d nodes. Alpha-beta takes about"
    " b^(3d/4) with moves in random order, and b^(d/2) with the best move first."
)
DICE_THEORY = (
    "With b rolls and plays to a turn, d plies take minimax about b^d nodes. Without dice,"
    " alpha-beta would reach the lower lines. Star pruning saves less, since every roll counts."
    " Ordering judges each play with a quick guess, which is a node too."
)
BRANCHING_WORDS = "The effective branching factor is the b that gives as many nodes."
MATE_WORDS = " A value of #3 is a forced win in three moves."


class CompareView(View):
    help_height = 310

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._depth, self._seconds = min(desk.game.deepest_useful - 1, 6), 2.0
        pruning = PRUNING if desk.game.has_dice else PRUNING | {Technique.ORDERING}
        self._sides = [
            Switches(name, desk, Options(only=only), with_book=True)
            for name, only in zip(NAMES, (frozenset(), pruning), strict=True)
        ]
        self._tables = [Rows(f"{name} depths") for name in NAMES]
        self._inquiry: Inquiry[None] = Inquiry(desk.thread)
        self.measurements = [Measurement() for _ in NAMES]
        self._branching: list[float] = []

    def take_up(self, players: Sequence[Player]) -> None:
        limits = players[0].limits
        self._depth, self._seconds = limits.depth or self._depth, limits.seconds or self._seconds
        for side, player in zip(self._sides, players, strict=True):
            side.options = player.options

    @property
    def busy(self) -> bool:
        return self._inquiry.busy

    def update(self) -> object:
        desk, players = self.desk, self._players()
        question = (desk.history, players, desk.host.builder.progress is None)
        if self._inquiry.is_new(question) and desk.searcher is not None:
            self.measurements, self._branching = [Measurement() for _ in NAMES], []
            results = (self.measurements, self._branching)
            work = partial(self._measure, desk.searcher, desk.history, players, *results)
            self._inquiry.ask(question, work)
        return self.busy, [len(each.reports) for each in self.measurements], len(self._branching)

    def rest(self) -> None:
        if self.busy:
            self._inquiry.drop()

    def draw(self, ui: Ui, room: Rect) -> None:
        self._draw_limits(ui, cut_top(room, ui.px(ROW), ui.px(GAP)))
        if self.desk.is_over or self._inquiry.error:
            message(ui, room, self._inquiry.error or NOTHING_TO_SEARCH)
            return
        self._draw_plot(ui, card(ui, cut_bottom(room, round(room.height * PLOT_SHARE), ui.px(GAP))))
        for index, rect in enumerate(columns(room, len(NAMES), ui.px(GAP))):
            self._draw_side(ui, card(ui, rect), index)

    def draw_help(self, ui: Ui, room: Rect) -> None:
        prose(ui, room, "A and B search this position. A node is a position visited.", strong=True)
        theory = DICE_THEORY if self.desk.game.has_dice else THEORY
        for words in (NODE_WORDS, theory, BRANCHING_WORDS + MATE_WORDS * self.desk.game.has_mate):
            prose(ui, room, words)

    def _players(self) -> tuple[Player, Player]:
        limits = Limits(self._depth, self._seconds)
        first, second = (
            Player(limits=limits, options=side.spelt_out, name=f"Setting {name}")
            for name, side in zip(NAMES, self._sides, strict=True)
        )
        return first, second

    def _measure(
        self,
        searcher: AnySearcher,
        history: tuple[Any, ...],
        players: Sequence[Player],
        measurements: Sequence[Measurement],
        branching: list[float],
        searches: Searches,
    ) -> None:
        game = self.desk.game
        branching.append(branching_factor(game, history[-1], players[0].limits.depth or 1))
        for player, measurement in zip(players, measurements, strict=True):
            measure(game, searcher, history, player, measurement, searches.new_control)

    def _play(self) -> None:
        schedule = Schedule(self.desk.game, self.desk.setup, self._players(), new_seed())
        self.desk.host.watch(Series(schedule, MATCH_GAMES))

    def _draw_limits(self, ui: Ui, row: Rect) -> None:
        play = Button("Play A against B", self._play, "swords", Look.PRIMARY)
        button(ui, cut_right(row, ui.px(172), ui.px(6)), play)
        stop = Button("Stop", self._inquiry.searches.stop if self.busy else None, "circle-stop")
        button(ui, cut_right(row, ui.px(ROW), ui.px(GAP)), stop, labelled=False)
        depth, time = columns(row, 2, ui.px(GAP))
        deepest = self.desk.game.deepest_useful
        depth_slider(ui, depth, deepest, self._depth, partial(setattr, self, "_depth"))
        labels = {each: f"{each:g} s" for each in sorted({*SECONDS, self._seconds})}
        setting_slider(ui, time, "Time", labels, self._seconds, partial(setattr, self, "_seconds"))

    def _draw_side(self, ui: Ui, room: Rect, index: int) -> None:
        side, measurement, muted = self._sides[index], self.measurements[index], ui.palette.muted
        row = cut_top(room, ui.px(ROW - 4), ui.px(5))
        badge = cut_left(row, row.height, ui.px(6))
        paint.disc(ui.surface, badge.center, badge.width * 0.45, _colour(ui, index))
        ui.text(NAMES[index], badge.center, Type.STRONG, ui.palette.panel, "center")
        side.draw(ui, row)
        row = cut_top(room, ui.px(ROW - 6), ui.px(3))
        ui.text("Order", cut_left(row, ui.px(44)).midleft, Type.LABEL, muted)
        side.draw_order(ui, row)
        side.draw_summary(ui, cut_top(room, ui.px(22)), self._sides[0] if index else None)
        footer = cut_bottom(room, ui.px(TABLE_ROW))
        words = self._verdict(measurement)
        ui.text(words, footer.midleft, Type.LABEL, _colour(ui, index), width=footer.width)
        _draw_cells(ui, cut_top(room, ui.px(TABLE_ROW + 2)), list(HEADINGS), Type.LABEL, muted)
        reports = measurement.reports[:]
        last = len(reports) - 1 if reports else None
        for at, rect in self._tables[index].visible(ui, room, len(reports), ui.px(TABLE_ROW), last):
            _draw_cells(ui, rect, self._cells(reports[at]), Type.SMALL, ui.palette.text)

    def _verdict(self, measurement: Measurement) -> str:
        if not measurement.reports:
            return "Searching…" if self.busy else "Stopped before it had an answer"
        if measurement.branching is None:
            source = measurement.reports[-1].finding.source
            return "Nothing to search" if source is Source.SEARCH else f"From the {source}, at once"
        depth = measurement.reports[-1].depth
        words = f"Effective branching {measurement.branching:.1f} at depth {depth}"
        return f"{words}, out of time" if measurement.ran_out else words

    def _cells(self, report: Report[Any]) -> list[str]:
        game = self.desk.game
        move = "Roll" if report.move is None else game.move_text(self.desk.position, report.move)
        value = with_minus(game.score_text(report.best)) if report.is_scored else "–"
        nodes = f"{report.nodes:,}" if report.nodes < 1e6 else wording.count(report.nodes)
        time = wording.duration(report.seconds)
        return [str(report.depth or "–"), nodes, time, wording.move(move), value]

    def _draw_plot(self, ui: Ui, room: Rect) -> None:
        curves = [
            Curve(
                name,
                [(r.depth, math.log10(r.nodes)) for r in each.reports if r.depth],
                _colour(ui, index),
            )
            for index, (name, each) in enumerate(zip(NAMES, self.measurements, strict=True))
        ]
        points = [point for curve in curves for point in curve.points]
        deepest = max([2, *(depth for depth, _ in points)])
        title, guides = "Nodes to reach each depth d", []
        if self._branching:
            title += f", beside theory for b ≈ {self._branching[0]:.1f} branches a ply"
            slope = math.log10(self._branching[0])
            guides = [
                Curve(name, [(d, d * share * slope) for d in (1, deepest)], ui.palette.faint, True)
                for name, share in GUIDES.items()
            ]
        top = math.ceil(max([2, *(nodes for _, nodes in points)]) + 0.3)
        nodes = Axis(0, top, lambda power: wording.count(10**power), grain=1)
        plot(ui, room, title, Axis(1, deepest, grain=1, name="depth"), nodes, [*guides, *curves])


def _colour(ui: Ui, index: int) -> Colour:
    return (ui.palette.warning, ui.palette.good)[index]


def _draw_cells(ui: Ui, row: Rect, cells: Sequence[str], style: Type, colour: Colour) -> None:
    width = row.width
    for (heading, share), words in zip(HEADINGS.items(), cells, strict=True):
        cell = cut_left(row, int(width * share))
        if heading in ("Depth", "Move"):
            cut_left(cell, ui.px(14 if heading == "Move" else 0))
            ui.text(words, cell.midleft, style, colour, width=cell.width)
        else:
            ui.text(words, cell.midright, style, colour, "midright")
