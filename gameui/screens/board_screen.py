"""What the screens that run a game share: its engines, its saving and what is shown of it."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from threading import Thread
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.games.game import Side
from engine.play.engine_thread import EngineThread
from engine.play.experience import OPENING_PLIES
from engine.play.job import Job
from engine.play.record import Record
from engine.play.table import Table
from gameui import wording
from gameui.boards.view import INSTANT, Play, Roll
from gameui.keys import Shortcut
from gameui.panels.moves import MovesPanel
from gameui.panels.players import Plate, clock_face
from gameui.panels.preparing import compile_progress
from gameui.playing.announcer import Announcer
from gameui.playing.knowledge import equipped
from gameui.playing.sheet import Sheet
from gameui.playing.sitting import Sitting
from gameui.playing.thought import Assessment, Thought
from gameui.playing.viewer import Viewer
from gameui.screens.knowledge import warn_of_lost_files
from gameui.screens.screen import Host
from gameui.screens.stage import StageScreen
from gameui.theme import Type
from gameui.widgets.button import Button, Look
from gameui.widgets.card import card
from gameui.widgets.dialog import Dialog
from gameui.widgets.form import labelled_slider
from gameui.widgets.layout import centred, cut_left
from gameui.widgets.ui import Ui
from saves.autosave import Autosave
from saves.experience import experience_for

BUTTON_HEIGHT = 42
PACES = (0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
FULL_SPEED_PACE = 0.75
"""At a shorter pace the board's animations hurry in proportion."""
RECENT_PLIES = 12
"""How far back an evaluation is still worth showing."""
PROGRESS_STEPS = 100


class BoardScreen(StageScreen):
    def __init__(
        self,
        host: Host,
        record: Record,
        game_id: int | None = None,
        seats: tuple[Hashable, Hashable] = (Side.FIRST, Side.SECOND),
    ) -> None:
        super().__init__(host)
        table = Table(record, host.now)
        self._engine = EngineThread()
        self._moves = MovesPanel()
        self._take_up(table, game_id, seats)
        host.compiler.prefer(record.game)
        warn_of_lost_files(host, self.game)

    def _take_up(self, table: Table, game_id: int | None, seats: tuple[Hashable, Hashable]) -> None:
        self.sitting = Sitting(table, self._engine, self.host.now, seats, self._equip)
        self.table, self.game = table, table.game
        self.viewer = Viewer(self.game, self.table.positions, self.table.moves, self.host.now)
        self._autosave = Autosave(self.host.library, game_id)
        self._told_error: str | None = None
        self._announcer = Announcer(self.sitting, self.viewer.board, self.host.sound)
        self._past = lru_cache(1)(partial(experience_for, self.host.library, table.record))
        self._read_table()

    def _equip(self, job: Job) -> Job:
        settings = self.host.settings
        learns = settings.use_experience and len(self.table.moves) < OPENING_PLIES
        return equipped(job, settings, self._past(settings.experience_since) if learns else ())

    def _outcomes(self) -> tuple[tuple[Any, float, str], ...]:
        """For the scene."""
        return ()

    def _caption(self) -> str:
        """For the top of the move list."""
        building, rules = self.host.builder.progress, self._record.setup.rules
        if building and building.game == self.game.name:
            return f"Building endgame tables, {building.share:.0%}: {building.title}"
        if rules != self.game.rule_sets[0]:
            return wording.label(rules)
        return self.game.opening_name(self.table.positions[: self.viewer.ply + 1]) or ""

    @abstractmethod
    def _keep(self, record: Record) -> None:
        """The game has changed."""

    def update(self) -> object:
        sitting, board, settings = self.sitting, self.viewer.board, self.host.settings
        sitting.pace = settings.pace
        sitting.update(self._compiled, at_rest=not (self.viewer.live and board.animating))
        self._show()
        if self.viewer.live and sitting.person_to_act:
            premove = board.take_premove()
            if premove is not None:
                sitting.play(premove)
                self._show()
        if sitting.error not in (None, self._told_error):
            retry = Button("Try again", sitting.retry, look=Look.PRIMARY)
            self.host.ask(Dialog("The engine stopped", wording.sentence(sitting.error), [retry]))
        self._told_error = sitting.error
        self._bar.aim(self._assessment().chance, glide=settings.animate)
        plates = [self._plate(side) for side in Side]
        if plates[self.table.mover].low and self.table.outcome is None:
            self._announcer.warn_of_time(self.table.mover)
        progress = None if self._compiled else self.host.compiler.progress
        return (
            sitting.revision,
            self.host.builder.progress and self._caption(),
            self._bar.share if self._shows_thinking else None,
            plates,
            progress and round(progress.share * PROGRESS_STEPS),
        )

    @property
    def record(self) -> Record:
        return self.table.record

    def shortcuts(self) -> Sequence[Shortcut]:
        return (
            *super().shortcuts(),
            Shortcut(pygame.K_e, "Show or hide the engine’s thinking", self._toggle_thinking),
        )

    def handle(self, event: Event) -> None:
        # In a person's game, a finger that strays on the pad must not take the position away.
        if self.table.outcome is not None or not self.sitting.people:
            self._step_by_wheel(event)
        match self.viewer.board.handle(event):
            case Play(move):
                self.sitting.play(move)
            case Roll():
                self.sitting.roll()
            case _:
                return
        self._show()

    def close(self) -> None:
        super().close()
        # An engine that is still starting cannot stop at once, and must not hold up the window.
        Thread(target=self._engine.close).start()

    @property
    def _compiled(self) -> bool:
        return self.host.compiler.is_ready(self.game.name)

    @property
    def _forbids_help(self) -> bool:
        return self.table.strict and self.table.outcome is None and bool(self.sitting.people)

    @property
    def _shows_thinking(self) -> bool:
        return self.host.settings.show_thinking and not self._forbids_help

    @property
    def _steps(self) -> Viewer:
        return self.viewer

    def _read_table(self) -> None:
        table = self.table
        self._record = table.record
        texts = [wording.move(ply.move) for ply in self._record.plies]
        self._sheet = Sheet(self.game, table.positions, table.moves, texts)
        self._read = (table.moves, table.outcome, table.clock)
        self.viewer.follow(table.positions, table.moves)

    def _show(self) -> None:
        """Bring the board, the move list and the library up to the state of the game."""
        sitting, table, viewer = self.sitting, self.table, self.viewer
        moves, outcome, clock = self._read
        if moves is not table.moves or (outcome, clock) != (table.outcome, table.clock):
            self._read_table()
            self._keep(self._record)
            self._announcer.hear_changes()
        acting = viewer.live and sitting.person_to_act
        waiting = viewer.live and not acting and table.outcome is None and len(sitting.people) == 1
        thought = sitting.thoughts.get(viewer.ply)
        marked = self._shows_thinking or (acting and sitting.hinted)
        viewer.board.speed = self._speed()
        viewer.show(
            legal=sitting.legal_moves if acting else (),
            may_roll=acting and table.may_roll,
            premover=sitting.people[0] if waiting else None,
            best=thought.latest.move if thought and marked else None,
            outcome=table.outcome if viewer.live else None,
            mirrored=self.host.settings.mirrored,
            outcomes=() if self._forbids_help else self._outcomes(),
        )

    def _speed(self) -> float:
        settings = self.host.settings
        paced = not self.sitting.people and not self.sitting.paused and self.viewer.live
        if not settings.animate or (paced and not settings.pace):
            return INSTANT
        return max(FULL_SPEED_PACE / settings.pace, 1.0) if paced else 1.0

    def _thought(self, side: Side | None = None) -> Thought | None:
        """The latest thought, of `side` if one is given, up to the position on the board."""
        for ply in range(self.viewer.ply, -1, -1):
            thought = self.sitting.thoughts.get(ply)
            if thought is not None and side in (None, thought.mover):
                return thought
        return None

    def _assessment(self) -> Assessment:
        ply = self.viewer.ply
        if self.viewer.live and self.table.outcome is not None:
            return Assessment.of_outcome(self.table.outcome)
        for earlier in range(ply, max(ply - RECENT_PLIES, -1), -1):
            if (thought := self.sitting.thoughts.get(earlier)) and thought.latest.is_scored:
                return thought.assess(thought.latest.best)
            if earlier and (evaluation := self._record.plies[earlier - 1].evaluation):
                return Assessment.of_evaluation(self.game, evaluation)
        return Assessment()

    def _plate(self, side: Side) -> Plate:
        table, clock = self.table, self.table.clock
        to_move = table.outcome is None and table.mover is side
        time, low = clock_face(clock.left(side), clock.control.seconds) if clock else (None, False)
        name, colour = self._name(side), self.viewer.board.side_colours[side]
        status = self._status(side) if self.viewer.live else ""
        return Plate(name, self.game.side_names[side], colour, status, to_move, time, low)

    def _name(self, side: Side) -> str:
        record, player = self._record, self.table.players[side]
        if self.sitting.people == [side] and not player.name and record.names[side] == player.title:
            return "You"
        return wording.names(record.names, record.players)[side]

    def _status(self, side: Side) -> str:
        sitting, table = self.sitting, self.table
        if table.outcome is not None or table.mover is not side or sitting.between_games:
            return ""
        if sitting.awaits_dice:
            return "Waiting for the dice"
        if sitting.automatic and not table.may_roll:
            return "Cannot move"
        if table.player.is_human:
            return "Your move" if sitting.person_to_act else "Rolling" if sitting.automatic else ""
        if sitting.error:
            return "Stopped"
        if not self._compiled:
            return "Preparing"
        return "Paused" if sitting.paused and not sitting.thinking else "Thinking"

    def _step_forward(self) -> None:
        if self.viewer.live and self.sitting.paused:
            self._step()
        super()._step_forward()

    def _step(self) -> None:
        self.viewer.go(self.viewer.last_ply)
        self.sitting.step()

    def _toggle_thinking(self) -> None:
        self.host.change(show_thinking=not self.host.settings.show_thinking)

    def _draw_compiling(self, ui: Ui, rect: Rect) -> None:
        if progress := self.host.compiler.progress:
            room = centred(card(ui, rect), ui.px(400), ui.px(60))
            compile_progress(ui, room, progress, self.game.title)

    def _draw_pace(self, ui: Ui, rect: Rect) -> None:
        pace = self.host.settings.pace
        labels = {at: f"{at:g} s" if at else "No wait" for at in sorted({*PACES, pace})}
        words = cut_left(rect, ui.width_of("Pace", Type.LABEL), ui.px(10))
        ui.text("Pace", words.midleft, Type.LABEL, ui.palette.muted)
        labelled_slider(ui, "Pace", rect, labels, pace, lambda at: self.host.change(pace=at))

    def _header_buttons(self) -> tuple[Button, ...]:
        shown = self._shows_thinking
        label, icon = ("Hide thinking", "eye") if shown else ("Show thinking", "eye-off")
        toggle = None if self._forbids_help else self._toggle_thinking
        return (
            self._flip_button,
            Button(label, toggle, icon, Look.QUIET, "E"),
        )

    def _engine_buttons(self) -> list[Button]:
        """Pause and single step, for a game between engines."""
        sitting = self.sitting
        label, icon = ("Resume", "play") if sitting.paused else ("Pause", "pause")
        pause = Button(label, sitting.toggle_pause, icon, Look.PLAIN, "Space")
        if sitting.error:
            pause = Button("Try again", sitting.retry, "refresh-cw", Look.PRIMARY)
        return [pause, Button("Step", self._step, "step-forward", shortcut="→")]
