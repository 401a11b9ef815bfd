"""The backgammon board. A turn is entered step by step, and reported only once it is confirmed."""

import pygame
from pygame import Surface
from pygame.typing import Point

from engine.games.backgammon import moves
from engine.games.backgammon.moves import Move
from engine.games.backgammon.position import Position
from engine.games.backgammon.rules import BOARD_SIZE
from engine.games.game import Side
from gameui.boards import keyboard, materials, motion
from gameui.boards.backgammon import animation, art, geometry
from gameui.boards.backgammon.animation import Hops
from gameui.boards.backgammon.controls import Control, controls, own_half
from gameui.boards.backgammon.drawing import Painter
from gameui.boards.backgammon.hand import Hand, Route
from gameui.boards.backgammon.middle import Middle, game_result
from gameui.boards.frame import Frame
from gameui.boards.view import NOWHERE, BoardView, Drag, Play, Roll, Scene, Step
from gameui.sounds import Sound
from gameui.theme import faded

BADGE_RISE = 0.95
Intent = Play[Move] | Roll | None


class BackgammonView(BoardView[Position, Move]):
    aspect = geometry.UNITS[0] / geometry.UNITS[1]
    side_colours = art.SIDE_COLOURS
    keys = (
        ("Enter", "Roll, pick up, put down, or confirm the turn"),
        ("↑ ↓", "Choose a checker, then its target"),
        ("1 to 6", "Move the chosen checker by that die"),
        ("Backspace", "Undo a step"),
        ("D T P", "Double, take, pass"),
    )

    def _prepare(self) -> None:
        self._hand = Hand(self.scene.position)
        self._drag: Drag[int] | None = None
        self._was_selected = False
        self._pointer = NOWHERE
        self._cursor: int | None = None
        self._confirmed: Step[Position, Move] | None = None
        self._hops = Hops(self.scene.position)
        self._backwards = False
        self._playing: Step[Position, Move] | None = None
        """The move that is being played out, unless the animation is of the person's own step."""

    @property
    def board(self) -> Frame:
        return geometry.frame(self.rect, self.scene.flipped, self.scene.mirrored)

    @property
    def controls(self) -> list[Control]:
        """None while a move plays out, so that a double click cannot press the next one."""
        hidden = self.animating and self._playing is not None
        return [] if hidden else controls(self.scene, self._hand)

    @classmethod
    def interlude(cls, position: Position) -> str:
        if position.game_outcome is None or position.outcome is not None:
            return ""
        return "{}  ·  {}–{}".format(game_result(position), *position.score)

    def badge_place(self, step: Step[Position, Move]) -> Point:
        half = self.board.pixel(own_half(step.before.mover, self.scene.flipped))
        return half - (0, self.board.unit * BADGE_RISE)

    def sound(self, step: Step[Position, Move]) -> Sound:
        if isinstance(step.move, moves.Roll):
            return Sound.DICE
        hits = isinstance(step.move, moves.Play) and any(each.hits for each in step.move.steps)
        return Sound.CAPTURE if hits else Sound.MOVE

    def cancel(self) -> bool:
        self._stale = True
        if self._hand.selected is None:
            return self._undo()
        self._hand.selected = self._drag = None
        return True

    @property
    def _may_move(self) -> bool:
        return bool(self.scene.legal) and self.scene.position.dice is not None

    def _scene_changed(self, previous: Scene[Position, Move]) -> None:
        if self.scene.position != previous.position or self.scene.outcome is not None:
            self._hand = Hand(self.scene.position)
            self._drag = self._cursor = None

    def label_place(self, place: int) -> Point:
        side, point = divmod(place, BOARD_SIZE)
        # Neighbours take turns at two heights. The sides number the points from opposite ends.
        return self.board.pixel(geometry.slot(Side(side), point, (point + side) % 2))

    def _animate(self, step: Step[Position, Move]) -> float:
        confirmed, self._confirmed = step == self._confirmed, None
        self._playing, self._backwards = step, False
        self._hops = Hops(self.scene.position)
        match step.move:
            case moves.Roll() if step.before.awaits_opening_roll:
                return animation.OPENING_SECONDS
            case moves.Roll():
                return animation.THROW_SECONDS
            case moves.Play(steps) if not confirmed:
                self._hops = Hops(step.before, steps, animation.WATCHED_SECONDS)
                return self._hops.seconds or animation.BLOCKED_SECONDS
            case moves.CubeAction():
                return animation.CUBE_SECONDS
        return 0.0

    def _draw(self, surface: Surface, elapsed: float | None) -> None:
        scene, shown = self.scene, self._hand.entry.shown
        playing = None if elapsed is None else self._playing
        hops, time = (Hops(shown), 0.0) if elapsed is None else (self._hops, elapsed)
        time = hops.seconds - time if self._backwards else time
        moving = playing is not None and isinstance(playing.move, moves.Play)
        side = shown.roller.other if moving else shown.roller
        painter = Painter(surface, self.board, hops.counts(time), side)
        held = self._drag if self._drag and self._drag.moved else None
        if held:
            painter.counts[side][held.source] -= 1
        surface.blit(
            art.table(self.rect.size, scene.flipped, scene.mirrored, self._corner), self.rect
        )
        painter.lettering(
            shown, scene.marked.before.roller if scene.marked and not moving else side
        )
        choosing = self._may_move and playing is None
        if choosing:
            painter.lit(self._hand.routes(self._hand.selected), self._pointed)
        painter.checkers()
        if elapsed is None:
            self._draw_verdicts(painter)
        self._draw_middle(surface, playing, time)
        if choosing and elapsed is None:
            self._draw_choices(painter, held is not None)
        for owner, place, height in hops.flying(time):
            art.checker(surface, self.board, owner, self.board.pixel(place), height)
        if held:
            art.checker(surface, self.board, side, held.at, 1)

    def _draw_verdicts(self, painter: Painter) -> None:
        """The last play, and as much of the engine's choice as is still to be made."""
        scene, entry = self.scene, self._hand.entry
        if scene.last is not None and isinstance(scene.last.move, moves.Play) and not entry.steps:
            painter.moved(scene.last.before, scene.position)
        if isinstance(scene.best, moves.Play):
            painter.arrows(entry.shown, self._hand.rest_of(scene.best))
        elif scene.marked and isinstance(scene.marked.move, moves.Play) and not entry.steps:
            painter.arrows(scene.marked.before, scene.marked.move.steps)

    def _draw_middle(
        self, surface: Surface, playing: Step[Position, Move] | None, time: float
    ) -> None:
        scene, entry = self.scene, self._hand.entry
        middle, last = Middle(surface, self.board, scene), scene.last
        shown = self.controls
        for control in shown:
            best = scene.best is not None and control.intent == Play(scene.best)
            control.draw(surface, self.board, control == self._control_at(self._pointer), best)
        before = playing.before if playing else scene.position
        middle.cube(before, motion.progress(time, 0, animation.CUBE_SECONDS))
        if playing and isinstance(playing.move, moves.Roll):
            middle.throw(before, playing.move, time)
        elif playing and isinstance(playing.move, moves.Play):
            middle.last_dice(before, playing.move, int(time / animation.WATCHED_SECONDS))
        elif scene.position.dice is not None:
            done = any(control.holds_dice for control in shown)
            middle.dice(scene.position.roller, scene.position.dice, entry.dice_left, done, done)
        elif last and isinstance(last.move, moves.Play) and not scene.position.game_outcome:
            middle.last_dice(last.before, last.move, len(last.move.steps))
        if playing is None:
            middle.news()

    def _draw_choices(self, painter: Painter, holding: bool) -> None:
        hand, pointed = self._hand, self._pointed
        if hand.selected is not None:
            painter.ring(hand.selected, materials.LIT, 0.1, above=holding)
            painter.landings(hand.routes(hand.selected), self._cursor)
            return
        for source in hand.sources:
            if source == pointed:
                painter.ring(source, materials.LIT, 0.11)
                painter.landings(hand.routes(source), None)
            else:
                painter.ring(source, faded(materials.LIT, 0.9), 0.06)
            if source == self._cursor:
                painter.cursor(source)

    @property
    def _pointed(self) -> int | None:
        return self._place_at(self._pointer) if self._cursor is None else self._cursor

    def _place_at(self, at: tuple[int, int]) -> int | None:
        return geometry.place_at(self.scene.position.roller, self.board.place(at))

    def _control_at(self, at: tuple[int, int]) -> Control | None:
        return next(
            (each for each in self.controls if each.area(self.board).collidepoint(at)), None
        )

    def _point(self, at: tuple[int, int]) -> bool:
        before = self._pointed, self._control_at(self._pointer)
        self._pointer, self._cursor = at, None
        if self._drag:
            self._drag.follow(at)
        if not (self.scene.legal or self.scene.may_roll):
            return False
        return self._drag is not None or before != (self._pointed, self._control_at(at))

    def _press(self, at: tuple[int, int], button: int) -> Intent:
        self._drag = None
        self._point(at)
        if button == pygame.BUTTON_RIGHT and self.rect.collidepoint(at):
            self.cancel()
        if button != pygame.BUTTON_LEFT:
            return None
        control, place = self._control_at(at), self._place_at(at)
        if control is not None:
            return self._use(control)
        self._was_selected = place == self._hand.selected
        self._choose(place)
        if place is not None and self._hand.selected == place:
            self._drag = Drag(place, at)
        return None

    def _release(self, at: tuple[int, int], button: int) -> Intent:
        if button != pygame.BUTTON_LEFT or self._drag is None:
            return None
        drag, self._drag, place = self._drag, None, self._place_at(at)
        if place is None or place != drag.source:
            route = () if place is None else self._hand.routes(drag.source).get(place, ())
            self._hand.selected = None
            self._make(route, animation.DROPPED_SECONDS)
        elif self._was_selected and not drag.moved:
            self._make(self._hand.single(place))
        return None

    def _key(self, key: int) -> Intent:
        hand = self._hand
        for control in self.controls:
            if key in control.keys:
                return self._use(control)
        if not self._may_move:
            return None
        if key == pygame.K_BACKSPACE:
            self.cancel()
        elif key in keyboard.STEPS:
            self._cursor = keyboard.stepped(hand.choices, self._cursor, key)
        elif key in keyboard.DIGITS:
            source = self._pointed if hand.selected is None else hand.selected
            self._make(hand.single(source, keyboard.DIGITS[key]))
        elif key in keyboard.ENTER:
            self._enter()
        return None

    def _enter(self) -> None:
        if self._cursor is not None:
            self._choose(self._cursor)
        places = self._hand.choices
        if self._cursor not in places:
            self._cursor = keyboard.stepped(places, None, pygame.K_DOWN)

    def _use(self, control: Control) -> Intent:
        if control.intent is None:
            self._undo()
        elif isinstance(control.intent, Play):
            self._confirmed = Step(self.scene.position, control.intent.move)
        return control.intent

    def _choose(self, place: int | None) -> None:
        """Put down the selected checker, or else pick up the one on this place."""
        hand = self._hand
        if not self._may_move:
            return
        routes = hand.routes(hand.selected)
        if place is not None and place in routes:
            self._make(routes[place])
        else:
            hand.selected = place if place in hand.sources else None
        if hand.selected is not None:
            self.finish()

    def _make(self, route: Route, pace: float = animation.OWN_SECONDS) -> None:
        if route:
            self._run(Hops(self._hand.entry.shown, route, pace), backwards=False)
            self._hand.make(route)
            self._drag = None

    def _undo(self) -> bool:
        route = self._hand.undo()
        if route:
            self._run(Hops(self._hand.entry.shown, route, animation.OWN_SECONDS), backwards=True)
        return bool(route)

    def _run(self, hops: Hops, backwards: bool) -> None:
        self._hops, self._backwards, self._playing = hops, backwards, None
        self._start(hops.seconds)


VIEW = BackgammonView
