"""Choosing the players, rules and clock of a game, or of a series between engines."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import pygame
from msgspec.structs import replace
from pygame import Rect

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import AnyGame, Setup, Side
from engine.play.players import HUMAN, Kind, Player, parse_player
from engine.play.record import TimeControl
from engine.play.schedule import Schedule
from engine.play.seating import new_seed, seated_record
from engine.search.request import Limits
from gameui import paint, wording
from gameui.boards import load_view
from gameui.boards.view import Scene
from gameui.keys import Shortcut
from gameui.panels.players import swatch
from gameui.playing.series import Series
from gameui.playing.standing import Standing, read_standing
from gameui.screens.header import HEIGHT, header
from gameui.screens.player_form import PlayerForm, usual_limits
from gameui.screens.rules import rules_dialog
from gameui.screens.screen import Host, Screen
from gameui.screens.showcase import note
from gameui.settings import Plan
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.choice import choice
from gameui.widgets.field import TextField
from gameui.widgets.form import form_row
from gameui.widgets.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Ui

CONTENT_SIZE = (1160, 612)
GAP = 14
PADDING = 18
PLAYERS_HEIGHT = 292
NOTE_HEIGHT = 22
PICTURE_SHARE = 0.24
CLOCKS = ((1, 0), (3, 0), (3, 2), (5, 3), (10, 0), (15, 10), (30, 20))
"""Minutes for the game, and seconds added after each move."""
HELP = {False: "Hints and take-backs", True: "Strict: no help"}
HELP_WIDTH = 300
DICE = {False: "Rolled dice", True: "Typed-in dice"}
DICE_WIDTH = 220
SERIES_LENGTHS = (2, 4, 10, 20, 50, 100, 1000)


class PlanScreen(Screen):
    title: ClassVar[str]
    kinds: ClassVar[tuple[Kind, ...]]
    setting: ClassVar[str]
    """The setting that remembers the plans."""

    def __init__(
        self, host: Host, game: AnyGame, position: str = "", setup: Setup | None = None
    ) -> None:
        super().__init__(host)
        self._game = game
        self._standing = self._read_standing()
        self._plan = self._remembered_plan()
        if setup is not None:
            self._amend(rules=setup.rules, stones=setup.stones)
        self._forms = self._new_forms([parse_player(text) for text in self._plan.players])
        self._position = TextField("Position", "The usual start, or paste a position", position)
        host.compiler.prefer(game.name)

    @abstractmethod
    def _usual_players(self) -> tuple[Player, Player]: ...

    @abstractmethod
    def _choose_game(self, name: str) -> None: ...

    @abstractmethod
    def _draw_seat(self, ui: Ui, rect: Rect, side: Side) -> None: ...

    @abstractmethod
    def _draw_last_row(self, ui: Ui, room: Rect) -> None: ...

    @abstractmethod
    def _begin(self, players: tuple[Player, Player]) -> None: ...

    def _read_standing(self) -> Standing | None:
        return None

    def _draw_help(self, ui: Ui, room: Rect) -> None:
        """Fill what the last row of buttons has left."""

    def shortcuts(self) -> Sequence[Shortcut]:
        return (
            Shortcut(pygame.K_RETURN, "Start", self._start),
            Shortcut(pygame.K_ESCAPE, "Go home", self.host.go_home),
        )

    def draw(self, ui: Ui, room: Rect) -> None:
        top = cut_top(room, ui.px(HEIGHT), ui.px(GAP))
        room, gap = centred(room, *map(ui.px, CONTENT_SIZE)), ui.px(GAP)
        titles = {name: load_game(name).title for name in GAME_NAMES}
        choice(
            ui, "Game", cut_top(room, ui.px(42), gap), titles, self._game.name, self._choose_game
        )
        actions = cut_bottom(room, ui.px(46), gap)
        self._draw_picture(ui, cut_left(room, round(room.width * PICTURE_SHARE), gap))
        cards = columns(cut_top(room, ui.px(PLAYERS_HEIGHT), gap), 2, gap)
        for side, rect in zip(Side, cards, strict=True):
            inner = _card(ui, rect)
            self._draw_seat(ui, cut_top(inner, ui.px(26), ui.px(12)), side)
            self._forms[side].draw(ui, inner, clocked=self._plan.clock is not None)
        self._draw_rules(ui, _card(ui, room))
        start = Button("Start", self._start, "play", Look.PRIMARY)
        button(ui, cut_right(actions, ui.px(200), gap), start)
        button(ui, cut_right(actions, ui.px(160), gap), Button("Swap sides", self._swap, "repeat"))
        self._draw_help(ui, actions)
        header(ui, top, self.host, self.title)

    def _remembered_plan(self) -> Plan:
        """The last plan for this game, if it still makes sense."""
        first, second = self._usual_players()
        usual = Plan((str(first), str(second)))
        plan: Plan = getattr(self.host.settings, self.setting).get(self._game.name, usual)
        try:
            self._game.position(None, Setup(plan.rules, plan.stones))
            for text in plan.players:
                parse_player(text).check(self._game)
        except InputError:
            return usual
        return plan

    def _new_forms(self, players: Sequence[Player]) -> list[PlayerForm]:
        return [
            PlayerForm(side.name.title(), self._game, players[side], self.kinds, self._standing)
            for side in Side
        ]

    def _swap(self) -> None:
        self._forms = self._new_forms([form.player for form in reversed(self._forms)])

    def _amend(self, **fields: Any) -> None:
        self._plan = replace(self._plan, **fields)

    def _setup(self, seed: int | None = None) -> Setup:
        return Setup(self._plan.rules, self._plan.stones, seed=seed)

    def _start_position(self, seed: int | None = None) -> Any:
        return self._game.position(self._position.text.strip() or None, self._setup(seed))

    def _start(self) -> None:
        first, second = (form.player for form in self._forms)
        if any(player.kind is Kind.UCI and not player.command for player in (first, second)):
            raise InputError("a UCI engine needs the name or path of its program")
        self._amend(players=(str(first), str(second)))
        self._begin((first, second))
        plans = getattr(self.host.settings, self.setting) | {self._game.name: self._plan}
        self.host.change(last_game=self._game.name, **{self.setting: plans})

    def _draw_picture(self, ui: Ui, rect: Rect) -> None:
        room = _card(ui, rect)
        try:
            scene: Scene[Any, Any] = Scene(self._start_position())
        except InputError as error:
            ui.text("This position cannot be read", cut_top(room, ui.px(32)).topleft, Type.STRONG,
                    ui.palette.warning, "topleft")  # fmt: skip
            ui.paragraph(wording.sentence(str(error)), room, colour=ui.palette.muted)
        else:
            paint.place(
                ui.surface, load_view(self._game.name).picture(scene, room.size), room.center
            )

    def _draw_rules(self, ui: Ui, room: Rect) -> None:
        game, plan = self._game, self._plan
        row = form_row(ui, room, "Rules")
        if game.stone_counts:
            row, cell = columns(row, 2, ui.px(2 * GAP))
            counts = {count: str(count) for count in game.stone_counts}
            stones = plan.stones or _usual_stones(game)
            cell = form_row(ui, cell, "Stones a pit")
            choice(ui, "Stones", cell, counts, stones, lambda count: self._amend(stones=count))
        rules = {name: wording.label(name) for name in (*game.rule_sets, plan.rules)}
        if len(rules) > 1:
            choice(ui, "Rules", row, rules, plan.rules, lambda name: self._amend(rules=name))
        else:
            ui.text(rules[plan.rules], row.midleft)
        words = form_row(ui, room, "", height=NOTE_HEIGHT)
        ui.paragraph(note(game.name, plan.rules), words, Type.SMALL, ui.palette.muted)
        controls = (None, *(TimeControl(60.0 * minutes, added) for minutes, added in CLOCKS))
        clocks = {control: wording.time_control(control) for control in (*controls, plan.clock)}
        row = form_row(ui, room, "Clock")
        choice(ui, "Clock", row, clocks, plan.clock, lambda control: self._amend(clock=control))
        self._draw_last_row(ui, room)


class NewGameScreen(PlanScreen):
    title = "New game"
    kinds = tuple(Kind)
    setting = "game_plans"

    def _usual_players(self) -> tuple[Player, Player]:
        return HUMAN, Player(level=1)

    def _read_standing(self) -> Standing:
        return read_standing(self.host.library, self._game)

    def _choose_game(self, name: str) -> None:
        self.host.plan_game(name)

    def _draw_seat(self, ui: Ui, rect: Rect, side: Side) -> None:
        colour = load_view(self._game.name).side_colours[side]
        swatch(ui, cut_left(rect, ui.px(22), ui.px(10)).center, colour)
        ui.text(self._game.side_names[side], rect.midleft, Type.HEADING)

    def _draw_last_row(self, ui: Ui, room: Rect) -> None:
        row = form_row(ui, room, "Position")
        if self._game.has_dice:
            cell = cut_right(row, ui.px(DICE_WIDTH), ui.px(GAP))
            typed = self._plan.typed_dice
            choice(ui, "Dice", cell, DICE, typed, lambda typed: self._amend(typed_dice=typed))
        self._position.draw(ui, row)

    def _draw_help(self, ui: Ui, room: Rect) -> None:
        rules = Button("How to play", self._show_rules, "book-open")
        button(ui, cut_left(room, ui.px(160), ui.px(GAP)), rules)
        rect = cut_left(room, min(ui.px(HELP_WIDTH), room.width))
        choice(ui, "Help", rect, HELP, self._plan.strict, lambda strict: self._amend(strict=strict))

    def _show_rules(self) -> None:
        self.host.ask(rules_dialog(self._game, self._plan.rules))

    def _begin(self, players: tuple[Player, Player]) -> None:
        game, position = self._game, self._start_position(new_seed())
        if (outcome := game.outcome([position])) is not None:
            raise InputError(f"that game is already over: {wording.result(game, outcome)}")
        plan = self._plan
        fields = {"time_control": plan.clock, "strict": plan.strict, "typed_dice": plan.typed_dice}
        self.host.play(seated_record(game, position, self._setup(), players, **fields))


class NewSeriesScreen(PlanScreen):
    title = "Watch a series"
    kinds = tuple(kind for kind in Kind if kind is not Kind.HUMAN)
    setting = "series_plans"

    def _usual_players(self) -> tuple[Player, Player]:
        deeper = usual_limits(self._game)
        assert deeper.depth is not None
        return Player(limits=deeper), Player(limits=Limits(deeper.depth // 2, deeper.seconds))

    def _choose_game(self, name: str) -> None:
        self.host.plan_series(name)

    def _draw_seat(self, ui: Ui, rect: Rect, side: Side) -> None:
        ui.text(f"{side.name.title()} player", rect.midleft, Type.HEADING)

    def _draw_last_row(self, ui: Ui, room: Rect) -> None:
        games = self._plan.games
        lengths = {count: f"{count:,}" for count in (*SERIES_LENGTHS, games)}
        row = form_row(ui, room, "Games")
        choice(ui, "Games", row, lengths, games, lambda count: self._amend(games=count))

    def _begin(self, players: tuple[Player, Player]) -> None:
        plan = self._plan
        schedule = Schedule(self._game, self._setup(), players, new_seed(), plan.clock)
        self.host.watch(Series(schedule, plan.games))


def _usual_stones(game: AnyGame) -> int:
    starts = {game.position(None, Setup(stones=count)): count for count in game.stone_counts}
    return starts[game.position()]


def _card(ui: Ui, rect: Rect) -> Rect:
    ui.box(rect, ui.palette.panel, 10)
    return inset(rect, ui.px(PADDING))
