"""One game, to analyse and to review. Moves made on the board become variations."""

from collections.abc import Sequence
from dataclasses import replace as replace_field
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect
from pygame.event import Event

from engine.errors import InputError
from engine.games import load_game
from engine.games.game import Setup, Side
from engine.play.grading import ERRORS
from engine.play.record import Record
from gameui import wording
from gameui.boards.view import INSTANT, Play, Roll
from gameui.keys import COMMAND_NAME, Shortcut
from gameui.panels import advice, grades
from gameui.panels.lines import preview
from gameui.panels.players import Plate
from gameui.panels.tree import TreePanel
from gameui.playing.thought import Assessment, Word
from gameui.playing.viewer import Viewer
from gameui.screens import analysing, reviewing, study_dialogs
from gameui.screens.arrangement import Arrangement, arrange
from gameui.screens.editor import EditorScreen
from gameui.screens.header import HEIGHT, header
from gameui.screens.screen import Host
from gameui.screens.stage import StageScreen
from gameui.study.coach import Verdict
from gameui.study.notebook import Notebook, new_analysis
from gameui.widgets.button import Button, Look, button_row
from gameui.widgets.choice import choice
from gameui.widgets.layout import cut_bottom, cut_top
from gameui.widgets.ui import Ui
from saves.autosave import Autosave

BUTTON_HEIGHT = 38
TAB_HEIGHT = 34
PANEL_GAP = 8
GRADE_RADIUS = 13
TABS = {False: "Analysis", True: "Review"}
INPUT_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL, pygame.MOUSEBUTTONDOWN, pygame.KEYUP)


class StudyScreen(StageScreen):
    def __init__(
        self, host: Host, record: Record, game_id: int | None, review: bool, from_library: bool
    ) -> None:
        super().__init__(host)
        unfinished = record.players is not None and record.outcome is None
        if unfinished and record.strict:
            raise InputError("a strict game can be analysed once it is over")
        if not record.plies and (record.players or record.outcome):
            game_id, game = None, load_game(record.game)
            record = new_analysis(game, game.position(record.start, record.setup), record.setup)
        self._autosave = Autosave(host.library, game_id)
        if unfinished and record.plies and not record.helped:
            self._autosave.save(record := replace(record, helped=True))
        self.book = book = Notebook(record, self._autosave)
        self.game, self._from_library = book.game, from_library
        self.reviewing = reviewing.Reviewing(book)
        self.viewer = Viewer(self.game, book.positions, book.moves, host.now)
        self.viewer.flipped = self.reviewing.people == [Side.SECOND]
        self.analysing = analysing.Analysing(host, book)
        self.analyst = self.analysing.analyst
        self._moves = TreePanel()
        self._choose_tab(review)
        host.compiler.prefer(record.game)

    def update(self) -> object:
        reviewed = self.reviewing.update(self.analysing.compiled)
        # The review speaks for the game's own moves, and has the processor while it runs.
        yields = self.reviewing.coach.wanted or (self._reviews and self.book.on_main_line)
        analysed = self.analysing.update(wanted=not yields)
        self._show()
        if (assessment := self._assessment()).text or not self.analysing.searching:
            self._bar.aim(assessment.chance, glide=self.host.settings.animate)
        return reviewed, analysed, self.book.node, self._bar.share

    @property
    def record(self) -> Record:
        return self.book.record

    def shortcuts(self) -> Sequence[Shortcut]:
        book, command = self.book, partial(Shortcut, command=True)
        return (
            *super().shortcuts(),
            Shortcut(pygame.K_v, "Next variation", partial(book.switch, 1)),
            Shortcut(pygame.K_SPACE, "Play the best move", self._play_best),
            Shortcut(pygame.K_c, "Comment", self._comment),
            Shortcut(pygame.K_DELETE, "Delete from this move on", book.remove),
            Shortcut(pygame.K_j, "Next error in the review", self.reviewing.next_error),
            Shortcut(pygame.K_g, "Try that position again", self._try_again),
            Shortcut(pygame.K_e, "Turn the engine on or off", self.analysing.toggle),
            Shortcut(pygame.K_l, "Take this position to the Lab", self._open_lab),
            command(pygame.K_r, "Review or analysis", lambda: self._choose_tab(not self._reviews)),
            command(pygame.K_e, "Edit the position", self._edit),
            command(pygame.K_p, "Play from here", self._play_from_here),
            command(pygame.K_n, "New analysis", self._new),
            command(pygame.K_z, "Undo a change", self._undo),
            Shortcut(pygame.K_ESCAPE, "Go back; all is kept", self._escape),
        )

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return self.viewer.board.keys

    def handle(self, event: Event) -> None:
        if event.type in INPUT_EVENTS:
            self.analyst.attend()
        self._step_by_wheel(event)
        trial = self.reviewing.trial
        match self.viewer.board.handle(event):
            case Play(move) if trial is not None:
                trial.attempt(move)
            case Roll() if trial is not None:
                trial.attempt(None)
            case Play(move):
                self.book.play([move])
            case Roll():
                self.book.roll()
            case _:
                return
        self.update()

    def take_position(self, name: str | None, text: str) -> None:
        game = load_game(name or self.game.name)
        setup = self.book.record.setup if game is self.game else Setup()
        self.host.study(new_analysis(game, game.position(text, setup), setup))

    def close(self) -> None:
        self.reviewing.close()
        self.analyst.close()
        super().close()

    def draw(self, ui: Ui, room: Rect) -> None:
        places = arrange(ui, room, self.viewer.board.aspect, wants_shelf=True)
        side, gap = places.side, ui.px(PANEL_GAP)
        top = cut_top(side, ui.px(HEIGHT), gap)
        choice(
            ui, "Tab", cut_top(side, ui.px(TAB_HEIGHT), gap), TABS, self._reviews, self._choose_tab
        )
        actions = cut_bottom(side, ui.px(BUTTON_HEIGHT), gap)
        panel, pointed = (
            self._draw_review(ui, places) if self._reviews else self._draw_analysis(ui, places)
        )
        self._moves.draw(ui, side, self.book, self.reviewing.coach.steps, self._tools())
        button_row(ui, actions, self._actions())
        back = Button("Back", self._leave, "arrow-left", Look.QUIET, "Esc")
        header(ui, top, self.host, self.game.title, *self._header_buttons(), back=back)
        self._draw_stage(ui, places)
        self._draw_grade(ui)
        if pointed is not None:
            preview(ui, panel, pointed, self.viewer.board)

    @property
    def _steps(self) -> Notebook:
        return self.book

    def _show(self) -> None:
        book, viewer, trial = self.book, self.viewer, self.reviewing.trial
        tried = [trial.node] if trial is not None and trial.node is not book.node else []
        acting = trial is None or trial.verdict is Verdict.OPEN
        ply_before, thought = viewer.ply, self.analyst.thought
        viewer.follow(
            (*book.positions, *(node.position for node in tried)),
            (*book.moves, *(node.move for node in tried)),
        )
        viewer.board.speed = 1.0 if self.host.settings.animate else INSTANT
        viewer.show(
            legal=book.legal_moves if acting else (),
            may_roll=acting and book.may_roll,
            best=thought and thought.latest.move,
            missed=self.reviewing.better(book.ply) if self._reviews else None,
            outcome=book.outcome,
            mirrored=self.host.settings.mirrored,
        )
        last = viewer.board.scene.last
        if viewer.ply == ply_before + 1 and last and not self.game.is_pass(last.move):
            self.host.sound(viewer.board.sound(last))

    def _assessment(self) -> Assessment:
        book, thought, step = self.book, self.analyst.thought, self.reviewing.step
        if book.outcome is not None:
            return Assessment.of_outcome(book.outcome)
        if thought is not None:
            return thought.assess(thought.latest.best)
        if step is not None:
            text = Assessment.of_evaluation(self.game, step.evaluation).text
            return Assessment(text, step.chance)
        known = book.node.ply.evaluation if self.analysing.on else None
        return Assessment.of_evaluation(self.game, known) if known else Assessment()

    def _status(self, side: Side) -> str:
        ending = self.book.ending
        if ending is None:
            return "To move" if side is self.game.mover(self._position) else ""
        return wording.result(self.game, ending) if side is (ending.winner or Side.FIRST) else ""

    def _plate(self, side: Side) -> Plate:
        name = wording.names(self.record.names, self.record.players)[side]
        colour, left = self.viewer.board.side_colours[side], self.book.clock(side)
        clock = None if left is None else wording.clock_time(left)
        return Plate(name, self.game.side_names[side], colour, self._status(side), clock=clock)

    def _draw_grade(self, ui: Ui) -> None:
        board, step = self.viewer.board, self.reviewing.step
        shown = self._reviews and self.reviewing.trial is None and not board.animating
        if shown and board.scene.last and step is not None and step.grade in ERRORS:
            grades.badge(ui, board.badge_place(board.scene.last), step.grade, GRADE_RADIUS)

    def _draw_review(self, ui: Ui, places: Arrangement) -> tuple[Rect, Word | None]:
        """Like `_draw_analysis`, it returns a panel and the move that is pointed at there."""
        gap = ui.px(PANEL_GAP)
        overview = places.shelf or cut_top(places.side, ui.px(reviewing.HEIGHT), gap)
        self.reviewing.draw_overview(ui, overview, self.viewer.board.side_colours)
        panel = cut_top(places.side, ui.px(advice.HEIGHT), gap)
        if self.book.on_main_line and self.analysing.compiled:
            return panel, self.reviewing.draw_advice(ui, panel)
        return panel, self.analysing.draw_lines(ui, panel)

    def _draw_analysis(self, ui: Ui, places: Arrangement) -> tuple[Rect, Word | None]:
        room, gap = places.side, ui.px(PANEL_GAP)
        panel = cut_top(room, ui.px(self.analysing.height), gap)
        pointed = self.analysing.draw_lines(ui, panel)
        self.analysing.draw_controls(ui, cut_top(room, ui.px(analysing.CONTROLS_HEIGHT), gap))
        if places.shelf is not None:
            self.reviewing.draw_overview(ui, places.shelf, self.viewer.board.side_colours)
        return panel, pointed

    def _header_buttons(self) -> list[Button]:
        label, icon = ("Engine off", "eye") if self.analysing.on else ("Engine on", "eye-off")
        return [
            Button("New analysis", self._new, "plus", Look.QUIET, f"{COMMAND_NAME}+N"),
            self._flip_button,
            Button(label, self.analysing.toggle, icon, Look.QUIET, "E"),
        ]

    def _tools(self) -> list[Button]:
        book, tree = self.book, self.book.tree
        promotable = tree.fork_to_promote(book.node) is not None
        tools = (
            ("Comment", True, self._comment, "message-square", "C"),
            ("Promote the variation", promotable, book.promote, "arrow-up-to-line", ""),
            ("Delete from here", tree.may_remove(book.node), book.remove, "trash-2", "Delete"),
            ("Undo", book.can_undo, book.undo, "undo-2", f"{COMMAND_NAME}+Z"),
        )
        return [
            Button(label, action if possible else None, icon, Look.QUIET, key)
            for label, possible, action, icon, key in tools
        ]

    def _actions(self) -> list[Button]:
        return [
            Button("Share", self._share),
            Button("Edit position", self._edit, shortcut=f"{COMMAND_NAME}+E"),
            Button("Play from here", None if self.book.outcome else self._play_from_here),
        ]

    def _choose_tab(self, review: bool) -> None:
        self._reviews = review
        self.reviewing.stop_trying()
        if review and self.book.record.plies:
            self.reviewing.coach.start()

    def _try_again(self) -> None:
        self.reviewing.try_again()
        self._reviews |= self.reviewing.trial is not None

    def _play_best(self) -> None:
        """The engine's move, or the review's where it is better than the one that came next."""
        book, thought = self.book, self.analyst.thought
        best = thought.latest.move if thought else self.reviewing.better(book.ply + 1)
        if self.reviewing.trial is not None:
            self.reviewing.trial.reveal()
        elif best is not None:
            book.play([best])
        elif book.may_roll:
            book.roll()
        elif self.reviewing.step_at(book.ply + 1) is not None:
            book.go(book.ply + 1)

    def _undo(self) -> None:
        if not self.viewer.board.cancel():
            self.book.undo()

    def _escape(self) -> None:
        if self.viewer.board.cancel():
            return
        if self.reviewing.trial is not None:
            self.reviewing.stop_trying()
        else:
            self._leave()

    def _leave(self) -> None:
        (self.host.show_library if self._from_library else self.host.go_home)()

    def _comment(self) -> None:
        self.host.ask(study_dialogs.comment_dialog(self.book))

    def _new(self) -> None:
        self.host.ask(study_dialogs.new_analysis_dialog(self.host))

    def _share(self) -> None:
        annotate = self._annotate if self.reviewing.coach.review is not None else None
        buttons = [
            Button("Copy the position", self._copy_position, "copy"),
            Button("Copy the game", self._copy_game, "clipboard-list"),
            Button("Save the game as a file", self._save_as, "download"),
            Button("Write the review into the game", annotate, "pen-line"),
        ]
        self.host.ask(study_dialogs.menu(self.host, "Share", buttons))

    def _annotate(self) -> None:
        if (review := self.reviewing.coach.review) is not None:
            self.book.rewrite(replace_field(review, record=self.book.record).annotated())

    def _play_from_here(self) -> None:
        self.host.plan_game(
            self.game.name, self.game.encode(self._position), self.book.record.setup
        )

    def _open_lab(self) -> None:
        self.host.open_lab(self.game.name, self.book.positions, self.book.record.setup)

    def _edit(self) -> None:
        def come_back() -> None:
            book, game_id = self.book, self._autosave.game_id
            again = StudyScreen(self.host, book.record, game_id, False, self._from_library)
            again.book.reach(book.address())
            again.reviewing.coach = self.reviewing.coach
            again.viewer.flipped = self.viewer.flipped
            self.host.show(again)

        setup, flipped = self.book.record.setup, self.viewer.flipped
        self.host.show(
            EditorScreen(self.host, self.game, self._position, setup, flipped, come_back)
        )
