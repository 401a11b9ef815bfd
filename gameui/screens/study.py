"""One game, to analyse and to review. Moves made on the board become variations."""

from collections.abc import Sequence
from dataclasses import replace as replace_field
from functools import lru_cache, partial
from typing import Any

import pygame
from msgspec.structs import replace
from pygame import Rect
from pygame.event import Event

from engine.errors import InputError
from engine.games import load_game
from engine.games.game import AnyGame, Setup, Side
from engine.play.record import Record
from gameui import wording
from gameui.boards.view import INSTANT, Play, Roll
from gameui.keys import COMMAND_NAME, Shortcut
from gameui.panels import advice, analysis
from gameui.panels.evaluation import EvaluationBar, bar_tip
from gameui.panels.lines import preview
from gameui.panels.players import Plate, plate
from gameui.panels.result import result_panel
from gameui.panels.thinking import card, compile_progress, placeholder
from gameui.panels.tree import TreePanel
from gameui.playing.knowledge import equipped
from gameui.playing.thought import Assessment, Word
from gameui.playing.viewer import Viewer
from gameui.screens import reviewing, study_dialogs
from gameui.screens.arrangement import GAP, Arrangement, arrange
from gameui.screens.editor import EditorScreen
from gameui.screens.files import ask_to_save, copy_game, copy_position
from gameui.screens.header import HEIGHT, header
from gameui.screens.screen import Host, Screen
from gameui.settings import MOST_LINES
from gameui.study.analyst import Analyst
from gameui.study.coach import Verdict
from gameui.study.notebook import Notebook, new_analysis
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button, button_row, natural_width
from gameui.widgets.choice import choice
from gameui.widgets.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui
from saves.autosave import Autosave

BUTTON_HEIGHT = 38
TAB_HEIGHT = 34
CONTROLS_HEIGHT = 30
TABS = {False: "Analysis", True: "Review"}
INPUT_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.KEYUP)


@lru_cache(maxsize=1)
def _parsed(game: AnyGame, position: Any, text: str) -> Any:
    return game.parse_move(position, text)


class StudyScreen(Screen):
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
        self.analyst = Analyst(self.game, host.now, lambda job: equipped(job, host.settings, ()))
        self._engine_on = True
        self._bar = EvaluationBar(host.now)
        self._moves = TreePanel()
        self._lines = analysis.AnalysisPanel(book.play)
        self._choose_tab(review)
        host.compiler.prefer(record.game)

    def update(self) -> object:
        book, analyst = self.book, self.analyst
        reviewed = self.reviewing.update(self._compiled)
        if self._searches:
            analyst.aim(book.positions, book.moves, self.host.settings.analysis_lines)
        else:
            analyst.stop()
        analyst.update()
        self._show()
        if (assessment := self._assessment()).text or not self._searches:
            self._bar.aim(assessment.chance, glide=self.host.settings.animate)
        progress = None if self._compiled else self.host.compiler.progress
        compiling = progress and round(progress.share, 2)
        return reviewed, analyst.revision, book.node, self._bar.share, compiling

    @property
    def moving(self) -> bool:
        return self.viewer.board.needs_draw

    @property
    def warning(self) -> str | None:
        return self._autosave.error and f"This game is not being saved: {self._autosave.error}"

    def shortcuts(self) -> Sequence[Shortcut]:
        book, command = self.book, partial(Shortcut, command=True)
        return (
            Shortcut(pygame.K_LEFT, "Previous move", partial(book.go, book.ply - 1)),
            Shortcut(pygame.K_RIGHT, "Next move", partial(book.go, book.ply + 1)),
            Shortcut(pygame.K_HOME, "First position", partial(book.go, 0)),
            Shortcut(pygame.K_END, "Last position", partial(book.go, book.last_ply)),
            Shortcut(pygame.K_v, "Next variation", partial(book.switch, 1)),
            Shortcut(pygame.K_SPACE, "Play the best move", self._play_best),
            Shortcut(pygame.K_c, "Comment", self._comment),
            Shortcut(pygame.K_DELETE, "Delete from this move on", book.remove),
            Shortcut(pygame.K_j, "Next error in the review", self.reviewing.next_error),
            Shortcut(pygame.K_g, "Try that position again", self._try_again),
            Shortcut(pygame.K_f, "Flip the board", self.viewer.flip),
            Shortcut(pygame.K_e, "Turn the engine on or off", self._toggle_engine),
            command(pygame.K_r, "Review or analysis", lambda: self._choose_tab(not self._reviews)),
            command(pygame.K_e, "Edit the position", self._edit),
            command(pygame.K_p, "Play from here", self._play_from_here),
            command(pygame.K_n, "New analysis", self._new),
            command(pygame.K_z, "Undo a change", self._undo),
            command(pygame.K_c, "Copy the position", self._copy_position),
            command(pygame.K_c, "Copy the game", self._copy_game, shift=True),
            command(pygame.K_s, "Save the game as a file", self._save_as),
            Shortcut(pygame.K_ESCAPE, "Go back; all is kept", self._escape),
        )

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return self.viewer.board.keys

    def handle(self, event: Event) -> None:
        if event.type in INPUT_EVENTS:
            self.analyst.attend()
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
        self._autosave.close()

    def draw(self, ui: Ui, room: Rect) -> None:
        places = arrange(ui, room, self.viewer.board.aspect, wants_shelf=True)
        side, gap = places.side, ui.px(GAP - 2)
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
        if pointed is not None:
            preview(ui, panel, pointed, self.viewer.board)

    @property
    def _compiled(self) -> bool:
        return self.host.compiler.is_ready(self.game.name)

    @property
    def _searches(self) -> bool:
        """The review speaks for the game's own moves, and has the processor while it runs."""
        reviewed = self._reviews and self.book.on_main_line
        busy = self.reviewing.coach.wanted or self.book.outcome is not None
        return self._engine_on and self._compiled and not (reviewed or busy)

    def _show(self) -> None:
        book, viewer, trial = self.book, self.viewer, self.reviewing.trial
        tried = [trial.node] if trial is not None and trial.node is not book.node else []
        acting = trial is None or trial.verdict is Verdict.OPEN
        ply_before = viewer.ply
        viewer.follow(
            (*book.positions, *(node.position for node in tried)),
            (*book.moves, *(node.move for node in tried)),
        )
        viewer.board.speed = 1.0 if self.host.settings.animate else INSTANT
        viewer.show(
            legal=book.legal_moves if acting else (),
            may_roll=acting and book.may_roll,
            best=self._best(),
            outcome=book.outcome,
            mirrored=self.host.settings.mirrored,
        )
        last = viewer.board.scene.last
        if viewer.ply == ply_before + 1 and last and not self.game.is_pass(last.move):
            self.host.sound(viewer.board.sound(last))

    def _best(self) -> Any:
        """The engine's move, or the review's where it is better than the one that came next."""
        book, thought = self.book, self.analyst.thought
        step = self.reviewing.step_at(book.ply + 1)
        if thought is not None:
            return thought.latest.move
        if step is None or not step.better or self.reviewing.trial or not self._engine_on:
            return None
        return _parsed(self.game, book.node.position, step.better[0])

    def _assessment(self) -> Assessment:
        book, thought, step = self.book, self.analyst.thought, self.reviewing.step
        if book.outcome is not None:
            return Assessment.of_outcome(book.outcome)
        if thought is not None:
            return thought.assess(thought.latest.best)
        if step is not None:
            text = Assessment.of_evaluation(self.game, step.evaluation).text
            return Assessment(text, step.chance)
        known = book.node.ply.evaluation if self._engine_on else None
        return Assessment.of_evaluation(self.game, known) if known else Assessment()

    def _draw_stage(self, ui: Ui, places: Arrangement) -> None:
        viewer, book, board = self.viewer, self.book, self.viewer.board
        ending, mover = book.ending, self.game.mover(board.scene.position)
        for rect, side in zip(
            places.plates, reversed(Side) if viewer.flipped else Side, strict=True
        ):
            status = "To move" if side is mover and ending is None else ""
            if ending is not None and ending.winner in (side, None):
                status = (
                    "Draw"
                    if ending.winner is None
                    else f"Wins{f' by {ending.reason}' * bool(ending.reason)}"
                )
            name, colour = book.record.names[side], board.side_colours[side]
            plate(ui, rect, Plate(name, self.game.side_names[side], colour, status))
        text = self._assessment().text
        self._bar.draw(ui, places.bar, board.side_colours, viewer.flipped, bar_tip(self.game, text))
        board.draw(ui.surface, places.board, ui.theme)

    def _draw_review(self, ui: Ui, places: Arrangement) -> tuple[Rect, Word | None]:
        """Like `_draw_analysis`, it returns a panel and the move that is pointed at there."""
        gap = ui.px(GAP - 2)
        overview = places.shelf or cut_top(places.side, ui.px(reviewing.HEIGHT), gap)
        self.reviewing.draw_overview(ui, overview, self.viewer.board.side_colours)
        panel = cut_top(places.side, ui.px(advice.HEIGHT), gap)
        if self.book.on_main_line and self._compiled:
            return panel, self.reviewing.draw_advice(ui, panel)
        return panel, self._draw_lines(ui, panel)

    def _draw_analysis(self, ui: Ui, places: Arrangement) -> tuple[Rect, Word | None]:
        room, gap, lines = places.side, ui.px(GAP - 2), self.host.settings.analysis_lines
        panel = cut_top(room, ui.px(analysis.height_for(lines, self.game.has_dice)), gap)
        pointed = self._draw_lines(ui, panel)
        self._draw_engine_controls(ui, cut_top(room, ui.px(CONTROLS_HEIGHT), gap))
        if places.shelf is not None:
            self.reviewing.draw_overview(ui, places.shelf, self.viewer.board.side_colours)
        return panel, pointed

    def _draw_lines(self, ui: Ui, rect: Rect) -> Word | None:
        analyst = self.analyst
        if analyst.thought is not None and analyst.error is None:
            return self._lines.draw(ui, rect, analyst.thought)
        if self.book.outcome is not None:
            result_panel(ui, rect, self.game, self.book.outcome)
        elif not self._compiled and (progress := self.host.compiler.progress):
            room = centred(card(ui, rect), ui.px(400), ui.px(60))
            compile_progress(ui, room, progress, self.game.title)
        elif analyst.error is not None:
            advice.message(
                ui, card(ui, rect), "The engine stopped", wording.sentence(analyst.error)
            )
        elif not self._engine_on:
            placeholder(ui, rect, "The engine is off. E turns it on.")
        else:
            placeholder(ui, rect, "Thinking" if self._searches else "Waiting for the review")
        return None

    def _draw_engine_controls(self, ui: Ui, row: Rect) -> None:
        analyst, host = self.analyst, self.host
        label = cut_left(row, ui.width_of("Lines", Type.LABEL) + ui.px(4), ui.px(8))
        ui.text("Lines", label.midright, Type.LABEL, ui.palette.muted, "midright")
        counts = {count: str(count) for count in range(1, MOST_LINES + 1)}
        choice(ui, "Lines", cut_left(row, ui.px(140)), counts, host.settings.analysis_lines,
               lambda count: host.change(analysis_lines=count))  # fmt: skip
        specs = []
        if analyst.resting or analyst.error:
            specs.append(Button("Go deeper", analyst.go_deeper, look=Look.PRIMARY))
        if self.book.may_roll:
            specs.append(
                Button("Set dice", lambda: host.ask(study_dialogs.dice_dialog(host, self.book)))
            )
        for spec in specs:
            button(ui, cut_right(row, natural_width(ui, spec), ui.px(6)), spec)

    def _header_buttons(self) -> list[Button]:
        label, icon = ("Engine off", "eye") if self._engine_on else ("Engine on", "eye-off")
        return [
            Button("New analysis", self._new, "plus", Look.QUIET, f"{COMMAND_NAME}+N"),
            Button("Flip", self.viewer.flip, "arrow-down-up", Look.QUIET, "F"),
            Button(label, self._toggle_engine, icon, Look.QUIET, "E"),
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

    def _toggle_engine(self) -> None:
        self._engine_on = not self._engine_on

    def _play_best(self) -> None:
        book, best = self.book, self._best()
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

    @property
    def _position(self) -> Any:
        return self.viewer.board.scene.position

    def _copy_position(self) -> None:
        copy_position(self.host, self.game, self._position)

    def _copy_game(self) -> None:
        copy_game(self.host, self.book.record)

    def _save_as(self) -> None:
        ask_to_save(self.host, self.book.record)

    def _play_from_here(self) -> None:
        self.host.plan_game(
            self.game.name, self.game.encode(self._position), self.book.record.setup
        )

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
