"""The card on which one side's player is chosen."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from pygame import Rect

from engine.errors import InputError
from engine.games.game import AnyGame
from engine.play.players import GNUBG_DEEPEST, Kind, Player
from engine.search.request import Limits, Options
from gameui import wording
from gameui.playing.standing import Standing
from gameui.screens.level_form import level_panel
from gameui.screens.showcase import note
from gameui.theme import Type
from gameui.widgets.choice import choice
from gameui.widgets.field import TextField
from gameui.widgets.form import ROW_GAP, ROW_HEIGHT, form_row, labelled_slider
from gameui.widgets.layout import cut_top
from gameui.widgets.ui import Ui

LEVEL = "level"
"""Stands among the kinds for our engine at a level."""
KIND_LABELS: Mapping[str, str] = {
    Kind.HUMAN: "Person",
    LEVEL: "Level",
    Kind.ENGINE: "Custom",
    Kind.RANDOM: "Random",
    Kind.UCI: "UCI engine",
    Kind.GNUBG: "GNU BG",
}
KIND_WORDS: Mapping[str, str] = {
    Kind.HUMAN: "Moves with the mouse or the keyboard.",
    Kind.RANDOM: "Picks any legal move by chance.",
}
SECONDS = (0.01, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 60.0)
USUAL_PROGRAM = "stockfish"
LONGEST_NAME = 60


class PlayerForm:
    """Keeps the settings of each kind of player while another kind is looked at."""

    def __init__(
        self,
        key: str,
        game: AnyGame,
        player: Player,
        kinds: Collection[Kind],
        standing: Standing | None,
    ) -> None:
        self._key, self._game, self._standing = key, game, standing
        self._kinds = {
            kind: label
            for kind, label in KIND_LABELS.items()
            if kind == LEVEL or (kind in kinds and _plays(Kind(kind), game))
        }
        self._kind: str = player.kind if player.kind in self._kinds and not player.level else LEVEL
        self._level = player.level or (standing.suggested if standing else 1)
        has_limits = self._kind != LEVEL and self._kind not in KIND_WORDS
        self._limits = player.limits if has_limits else usual_limits(game)
        self._evaluation = player.options.evaluation or game.evaluations[0]
        program = player.command or USUAL_PROGRAM
        self._program = TextField(f"{key} program", "A program’s name or path", program)

        name = player.name if player.is_human else ""
        self._name = TextField(f"{key} name", "For the library and saved files", name, LONGEST_NAME)

    @property
    def player(self) -> Player:
        if self._kind == LEVEL:
            return Player(level=self._level)
        match self._kind:
            case Kind.HUMAN:
                return Player(Kind.HUMAN, name=self._name.text.strip())
            case Kind.ENGINE:
                usual = self._evaluation == self._game.evaluations[0]
                options = Options(None if usual else self._evaluation)
                return Player(Kind.ENGINE, self._limits, options)
            case Kind.UCI:
                return Player(Kind.UCI, self._limits, command=self._program.text.strip())
            case Kind.GNUBG:
                depth = min(self._limits.depth or GNUBG_DEEPEST, GNUBG_DEEPEST)
                return Player(Kind.GNUBG, Limits(depth))
            case _:
                return Player(Kind(self._kind))

    def draw(self, ui: Ui, room: Rect, clocked: bool) -> None:
        row = cut_top(room, ui.px(ROW_HEIGHT), ui.px(2 * ROW_GAP))
        choice(ui, self._key, row, self._kinds, self._kind, self._choose_kind)
        if self._kind == LEVEL:
            key, game = f"{self._key} level", self._game
            level_panel(ui, key, room, game, self._level, self._standing, self._choose_level)
            return
        if self._kind not in KIND_WORDS:
            self._draw_limits(ui, room)
        if self._kind is Kind.HUMAN:
            self._name.draw(ui, form_row(ui, room, "Name"))
        elif self._kind is Kind.UCI:
            self._program.draw(ui, form_row(ui, room, "Program"))
        elif self._kind is Kind.ENGINE:
            self._draw_evaluation(ui, form_row(ui, room, "Evaluation"))
        words = KIND_WORDS.get(self._kind) or wording.effort(self.player.limits, clocked)
        if self._kind is Kind.ENGINE:
            words += f"\n{note(self._game.name, self._evaluation)}"
        ui.paragraph(words, room, Type.SMALL, ui.palette.muted)

    def _choose_kind(self, kind: str) -> None:
        self._kind = kind

    def _choose_level(self, level: int) -> None:
        self._level = level

    def _choose_evaluation(self, name: str) -> None:
        self._evaluation = name

    def _limit(self, **limits: Any) -> None:
        self._limits = replace(self._limits, **limits)

    def _draw_limits(self, ui: Ui, room: Rect) -> None:
        limits, timed = self.player.limits, self._kind is not Kind.GNUBG
        depths = range(1, (self._game.deepest_useful if timed else GNUBG_DEEPEST) + 1)
        plies = _stops(depths, limits.depth, lambda depth: wording.plural(depth, "ply", "plies"))
        if not timed:
            del plies[None]
        row, key = form_row(ui, room, "Depth"), f"{self._key} depth"
        labelled_slider(ui, key, row, plies, limits.depth, lambda at: self._limit(depth=at))
        if timed:
            times = _stops(SECONDS, limits.seconds, lambda seconds: f"{seconds:g} s")
            row, key = form_row(ui, room, "Move time"), f"{self._key} time"
            labelled_slider(ui, key, row, times, limits.seconds, lambda at: self._limit(seconds=at))

    def _draw_evaluation(self, ui: Ui, row: Rect) -> None:
        labels = {name: wording.label(name) for name in self._game.evaluations}
        if len(labels) == 1:
            ui.text(labels[self._evaluation], row.midleft)
            return
        key = f"{self._key} evaluation"
        choice(ui, key, row, labels, self._evaluation, self._choose_evaluation)


def usual_limits(game: AnyGame) -> Limits:
    """Where Custom starts: a fifth of the useful depth, and never a long wait."""
    return Limits(depth=max(game.deepest_useful // 5, 2), seconds=1.0)


def _stops(usual: Iterable[Any], chosen: Any, label: Callable[[Any], str]) -> dict[Any, str]:
    """A slider's labels by value, ending in no limit. A remembered value is always among them."""
    return {value: label(value) for value in sorted({*usual, chosen} - {None})} | {None: "No limit"}


def _plays(kind: Kind, game: AnyGame) -> bool:
    try:
        Player(kind).check(game)
    except InputError:
        return False
    return True
