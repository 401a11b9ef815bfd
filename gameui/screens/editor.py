"""Setting up a position by hand, to analyse it or to play from it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.errors import InputError
from engine.games import load_game
from engine.games.game import AnyGame, Setup
from gameui import wording
from gameui.boards import load_editor, load_view, materials
from gameui.boards.editor import Field
from gameui.boards.view import Scene
from gameui.keys import COMMAND_NAME, Shortcut
from gameui.screens.arrangement import GAP, arrange
from gameui.screens.files import copy_position
from gameui.screens.header import HEIGHT, header
from gameui.screens.screen import Host, Screen
from gameui.study.drafting import Drafting
from gameui.study.notebook import new_analysis
from gameui.theme import WHITE, Type, mix
from gameui.widgets.button import Button, Look, button_row
from gameui.widgets.card import card
from gameui.widgets.choice import choice
from gameui.widgets.field import TextField
from gameui.widgets.form import labelled_slider
from gameui.widgets.layout import cut_bottom, cut_left, cut_top, inset
from gameui.widgets.ui import Action, Control, Ui

BUTTON_HEIGHT = 40
BRUSH_SIZE = 50
BRUSHES_A_ROW = 6
FIELD_HEIGHT = 32
LABEL_WIDTH = 104
MOST_CHOICES = 9
HELP = "Click to put down, right-click to take away, or drag."
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}


class EditorScreen(Screen):
    """The board and the position's text each follow the other."""

    _field: TextField
    _written: Any
    """The draft that the field last agreed with."""
    _text: str
    _position: Any
    """What the game read from `_text`, or None if it refused."""

    def __init__(
        self, host: Host, game: AnyGame, position: Any, setup: Setup, flipped: bool, back: Action
    ) -> None:
        super().__init__(host)
        self.game, self._setup, self._flipped, self._back = game, setup, flipped, back
        self.drafting = Drafting(load_editor(game.name), position)
        self._board = load_view(game.name)(self._scene(), host.now)
        self._write()

    def update(self) -> object:
        drafting = self.drafting
        if drafting.draft != self._written:
            self._write()
        elif self._field.text != self._text:
            self._read()
            if self._position is not None:
                drafting.change(self._position)
                self._written = drafting.draft
        self._board.show(self._scene())
        return self._board.scene, self._text, drafting.drag and drafting.drag.at

    def shortcuts(self) -> Sequence[Shortcut]:
        drafting = self.drafting
        return (
            Shortcut(pygame.K_n, "Choose the next thing to put down", self._next_brush),
            Shortcut(
                pygame.K_SPACE, "Put it at the cursor", partial(drafting.paint, drafting.cursor)
            ),
            Shortcut(
                pygame.K_DELETE, "Take away at the cursor", partial(drafting.erase, drafting.cursor)
            ),
            Shortcut(pygame.K_f, "Flip the board", self._flip),
            Shortcut(pygame.K_RETURN, "Analyse", self._analyse),
            Shortcut(pygame.K_p, "Play from here", self._play, command=True),
            Shortcut(pygame.K_z, "Undo", drafting.undo, command=True),
            Shortcut(pygame.K_c, "Copy the position", self._copy, command=True),
            Shortcut(pygame.K_ESCAPE, "Go back", self._back),
        )

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return (("← ↑ ↓ →", "Move the cursor"),)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ARROWS:
            self.drafting.steer(ARROWS[event.key])
        try:
            self.drafting.handle(event)
        except InputError as error:
            self.host.notify(wording.sentence(str(error)))

    def take_position(self, name: str | None, text: str) -> None:
        if name in (None, self.game.name):
            self.drafting.change(self.game.position(text, self._setup))
        else:
            game = load_game(name)
            self.host.show(
                EditorScreen(self.host, game, game.position(text), Setup(), False, self._back)
            )

    def draw(self, ui: Ui, room: Rect) -> None:
        places, gap = arrange(ui, room, self._board.aspect), ui.px(GAP)
        side, (lower, upper) = places.side, places.plates
        top = cut_top(side, ui.px(HEIGHT), gap)
        last, edits = (cut_bottom(side, ui.px(BUTTON_HEIGHT), gap) for _ in range(2))
        inner = card(ui, side).inflate(0, -ui.px(8))
        self._draw_brushes(ui, inner)
        for field in self.drafting.editor.fields(self.drafting.draft):
            self._draw_field(ui, cut_top(inner, ui.px(FIELD_HEIGHT), ui.px(7)), field)
        button_row(ui, edits, self._edit_buttons())
        valid = self._position is not None
        button_row(ui, last, [
            Button("Play from here", self._play if valid else None, "play"),
            Button("Analyse", self._analyse if valid else None, "microscope", Look.PRIMARY),
        ])  # fmt: skip
        self._field.draw(ui, lower)
        self._draw_verdict(ui, upper)
        flip = Button("Flip", self._flip, "arrow-down-up", Look.QUIET, "F")
        back = Button("Back", self._back, "arrow-left", Look.QUIET, "Esc")
        header(ui, top, self.host, "Edit position", flip, back=back)
        self._draw_board(ui, places.board)

    def _draw_board(self, ui: Ui, room: Rect) -> None:
        drafting = self.drafting
        self._board.draw(ui.surface, room, ui.theme)
        drafting.areas = drafting.editor.areas(self._board)
        if drafting.cursor is not None:
            ui.box(drafting.areas[drafting.cursor], WHITE, outline=5)
            ui.box(drafting.areas[drafting.cursor], materials.CURSOR, outline=3)
        if drafting.drag is not None and drafting.held is not None:
            size = min(drafting.areas[drafting.drag.source].width, ui.px(1.5 * BRUSH_SIZE))
            rect = Rect(drafting.drag.at, (0, 0)).inflate(size, size)
            drafting.editor.draw_thing(ui.surface, drafting.held, rect)

    def _draw_brushes(self, ui: Ui, room: Rect) -> None:
        drafting, palette = self.drafting, ui.palette
        things, gap = list(drafting.editor.things.items()), ui.px(4)
        size = min((room.width + gap) // (BRUSHES_A_ROW + 1) - gap, ui.px(1.3 * BRUSH_SIZE))
        rows = [
            things[start : start + BRUSHES_A_ROW] for start in range(0, len(things), BRUSHES_A_ROW)
        ]
        rows[0].append((None, "Eraser"))
        for brushes in rows:
            row = cut_top(room, size, gap)
            for brush, name in brushes:
                cell = cut_left(row, size, gap)
                hovered = ui.add(Control(name, cell, partial(drafting.choose, brush), tip=name))
                # Black and white things must both stand out, in either theme.
                resting = mix(palette.control, palette.faint, 0.9 if hovered else 0.55)
                chosen = brush == drafting.brush
                ui.box(cell, palette.accent if chosen else resting)
                if brush is None:
                    ui.icon(
                        "eraser", cell.center, palette.on_accent if chosen else palette.text, 24
                    )
                else:
                    drafting.editor.draw_thing(ui.surface, brush, inset(cell, ui.px(5)))
        words = cut_top(room, ui.px(26), ui.px(8))
        ui.text(HELP, words.midleft, Type.SMALL, palette.muted, width=words.width)

    def _draw_field(self, ui: Ui, row: Rect, field: Field[Any]) -> None:
        label = cut_left(row, ui.px(LABEL_WIDTH))
        ui.text(field.title, label.midleft, Type.LABEL, ui.palette.muted)
        control = choice if len(field.labels) <= MOST_CHOICES else labelled_slider
        control(ui, field.title, row, field.labels, field.value,
                lambda value: self.drafting.change(field.change(value)))  # fmt: skip

    def _draw_verdict(self, ui: Ui, rect: Rect) -> None:
        row, ink = rect.copy(), ui.palette.warning if self._position is None else ui.palette.good
        icon = "triangle-alert" if self._position is None else "check"
        ui.icon(icon, cut_left(row, ui.px(22), ui.px(8)).center, ink)
        fits = ui.width_of(self._verdict, Type.STRONG) <= row.width
        if fits:
            ui.text(self._verdict, row.midleft, Type.STRONG, ink)
        else:
            ui.paragraph(self._verdict, row, Type.LABEL, ink)

    def _edit_buttons(self) -> list[Button]:
        drafting, start = self.drafting, self.game.position(None, self._setup)
        undo = drafting.undo if drafting.earlier else None
        return [
            Button("Start", partial(drafting.change, start), "rotate-ccw"),
            Button(
                "Clear",
                partial(drafting.change, drafting.editor.cleared(drafting.draft)),
                "trash-2",
            ),
            Button("Undo", undo, "undo-2", shortcut=f"{COMMAND_NAME}+Z"),
        ]

    def _scene(self) -> Scene[Any, Any]:
        return Scene(
            self.drafting.shown, flipped=self._flipped, mirrored=self.host.settings.mirrored
        )

    def _write(self) -> None:
        self._written = self.drafting.draft
        self._field = TextField(
            "Position", "Type or paste a position", self.game.encode(self._written)
        )
        self._read()

    def _read(self) -> None:
        """The game itself says whether the text is a position."""
        game, self._text = self.game, self._field.text
        try:
            self._position = game.position(self._text, self._setup)
        except InputError as error:
            self._position, self._verdict = None, wording.sentence(str(error))
        else:
            outcome, mover = game.outcome([self._position]), game.mover(self._position)
            self._verdict = (
                wording.result(game, outcome) if outcome else f"{game.side_names[mover]} to move"
            )

    def _next_brush(self) -> None:
        brushes = [*self.drafting.editor.things, None]
        self.drafting.choose(brushes[(brushes.index(self.drafting.brush) + 1) % len(brushes)])

    def _flip(self) -> None:
        self._flipped = not self._flipped

    def _checked(self) -> Any:
        return self.game.position(self._field.text, self._setup)

    def _copy(self) -> None:
        copy_position(self.host, self.game, self._checked())

    def _analyse(self) -> None:
        self.host.study(new_analysis(self.game, self._checked(), self._setup))

    def _play(self) -> None:
        self.host.plan_game(self.game.name, self.game.encode(self._checked()), self._setup)
