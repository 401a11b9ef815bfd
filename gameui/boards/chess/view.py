"""The chess board: mouse, keys and premove."""

from dataclasses import dataclass

import chess
import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from engine.games.chess.movement import Journey, gestures, journeys, premoves
from engine.games.chess.position import Position, colour_of
from engine.games.game import Side
from gameui.boards import keyboard, motion
from gameui.boards.chess import material
from gameui.boards.chess.animation import SECONDS, Slide
from gameui.boards.chess.drawing import Painter
from gameui.boards.chess.geometry import Squares
from gameui.boards.chess.hand import Hand
from gameui.boards.view import BoardView, Drag, Play, Scene, Step
from gameui.sounds import Sound
from gameui.theme import Theme

PROMOTION_KEYS = {
    pygame.K_q: chess.QUEEN,
    pygame.K_r: chess.ROOK,
    pygame.K_b: chess.BISHOP,
    pygame.K_n: chess.KNIGHT,
}
STILL = Slide({}, {})


@dataclass(frozen=True, slots=True)
class Premove:
    """A move chosen in `position`, to be played after the reply."""

    position: Position
    journey: Journey
    promotion: chess.PieceType | None


class ChessView(BoardView[Position, chess.Move]):
    aspect = 1.0
    corner_share = 0.008
    side_colours = ((244, 242, 238), (52, 50, 47))
    keys = (
        ("W A S D", "Move the cursor"),
        ("↑ ↓", "Choose a piece, then its target"),
        ("Enter", "Pick up or put down"),
        ("Q R B N", "Promote"),
        ("Backspace", "Put back, or cancel a premove"),
    )

    def _prepare(self) -> None:
        self._hand = Hand()
        self._drag: Drag[chess.Square] | None = None
        self._was_selected = False
        self._dropped: chess.Move | None = None
        self._premove: Premove | None = None
        self._pointed: chess.Square | None = None
        self._cursor: chess.Square | None = None
        self._arrows: list[Journey] = []
        self._arrow_start: chess.Square | None = None
        self._slide = STILL

    @property
    def squares(self) -> Squares:
        return Squares(self.rect, self.scene.flipped)

    def sound(self, step: Step[Position, chess.Move]) -> Sound:
        if step.before.after(step.move).board.is_check():
            return Sound.CHECK
        return Sound.CAPTURE if step.before.board.is_capture(step.move) else Sound.MOVE

    def take_premove(self) -> chess.Move | None:
        if self._premove is None or not self.scene.legal:
            return None
        premove, self._premove, self._stale = self._premove, None, True
        moves = self._hand.gestures.get(premove.journey, ())
        return next((move for move in moves if move.promotion == premove.promotion), None)

    def cancel(self) -> bool:
        begun = (self._hand.selected, self._hand.promoting, self._premove) != (None, None, None)
        self._hand.clear()
        self._drag = self._premove = None
        self._stale |= begun
        return begun

    def _scene_changed(self, previous: Scene[Position, chess.Move]) -> None:
        scene = self.scene
        came_from = scene.last.before if scene.last else None
        if scene.position != previous.position:
            self._arrows.clear()
            # A piece in the hand stays there while the opponent's move arrives.
            if came_from != previous.position or not self._is_own(self._hand.selected):
                self._hand.selected = self._drag = None
            if previous.premover is None:
                self._hand.promoting = None
        if self._premove and self._premove.position not in (scene.position, came_from):
            self._premove = None
        if scene.outcome is not None:
            self.cancel()
        waiting = None if scene.legal else scene.premover
        moves = scene.legal if waiting is None else premoves(scene.position, waiting)
        self._hand.offer(gestures(scene.position, moves))

    def _is_own(self, square: chess.Square | None) -> bool:
        """Whether a square holds a piece of the person who is at the board."""
        scene, board = self.scene, self.scene.position.board
        if square is None or not (scene.legal or scene.premover is not None):
            return False
        colour = board.turn if scene.legal or scene.premover is None else colour_of(scene.premover)
        return board.color_at(square) == colour

    def label_place(self, place: int) -> Point:
        return self.squares.centre(place) + Vector2(0, 0.36 * self.squares.size)

    def badge_place(self, step: Step[Position, chess.Move]) -> Point:
        landed = journeys(step.before, step.move)[0][1]
        return self.squares.centre(landed) + Vector2(0.34, -0.34) * self.squares.size

    def draw_lead(self, surface: Surface, room: Rect, side: Side, theme: Theme) -> None:
        material.draw(surface, room, self.scene.position.board, colour_of(side), theme)

    def _animate(self, step: Step[Position, chess.Move]) -> float:
        dropped, self._dropped = step.move == self._dropped, None
        self._slide = Slide.of(step.before, step.move, self.scene.position, dropped)
        return SECONDS if self._slide.travellers else 0.0

    def _draw(self, surface: Surface, elapsed: float | None) -> None:
        painter = Painter(surface, self.squares, self._corner, self.scene)
        pointed = self._pointed if self._cursor is None else self._cursor
        held = self._drag if self._drag and self._drag.moved else None
        painter.ground(self._premove.journey if self._premove else None)
        painter.choices(self._hand, pointed)
        slide = STILL if elapsed is None else self._slide
        painter.pieces(held.source if held else None, slide, motion.progress(elapsed, 0, SECONDS))
        if elapsed is None:
            painter.verdicts()
        painter.arrows(self._arrows)
        if self._arrow_start is not None and self._pointed is not None:
            painter.arrows([(self._arrow_start, self._pointed)])
        painter.column(self._hand.column, pointed)
        if self._cursor is not None:
            painter.cursor(self._cursor)
        if held:
            painter.held(held.source, held.at)

    def _point(self, at: tuple[int, int]) -> bool:
        before, self._pointed = self._pointed, self.squares.at(at)
        if self._drag:
            self._drag.follow(at)
            return True
        busy = (self._hand.selected, self._hand.promoting, self._arrow_start) != (None,) * 3
        return busy and before != self._pointed

    def _press(self, at: tuple[int, int], button: int) -> Play[chess.Move] | None:
        square = self._pointed = self.squares.at(at)
        self._cursor = self._drag = None
        if button == pygame.BUTTON_RIGHT and not self.cancel():
            self._arrow_start = square
        if button != pygame.BUTTON_LEFT:
            return None
        if square is None:
            self._hand.clear()
            return None
        self._arrows.clear()
        self._was_selected = square == self._hand.selected
        intent = self._choose(square)
        if self._hand.selected == square:
            self._drag = Drag(square, at)
        return intent

    def _release(self, at: tuple[int, int], button: int) -> Play[chess.Move] | None:
        square = self.squares.at(at)
        if button == pygame.BUTTON_RIGHT:
            self._end_arrow(square)
        if button != pygame.BUTTON_LEFT or self._drag is None:
            return None
        source, self._drag = self._drag.source, None
        if square == source and not self._was_selected:
            return None
        intent = self._report(source, square, self._hand.put(square))
        if intent and square == journeys(self.scene.position, intent.move)[0][1]:
            self._dropped = intent.move
        return intent

    def _end_arrow(self, end: chess.Square | None) -> None:
        start, self._arrow_start = self._arrow_start, None
        if start is None or end is None:
            return
        if (start, end) in self._arrows:
            self._arrows.remove((start, end))
        else:
            self._arrows.append((start, end))

    def _choose(self, square: chess.Square) -> Play[chess.Move] | None:
        """Put down what is in the hand, or else pick up what is on the square."""
        hand, self._premove = self._hand, None
        if hand.promoting is not None:
            return self._report(*hand.promoting, hand.put(square))
        if hand.selected is not None and square in hand.targets:
            return self._report(hand.selected, square, hand.put(square))
        hand.selected = square if self._is_own(square) else None
        return None

    def _report(
        self, start: chess.Square, end: chess.Square | None, move: chess.Move | None
    ) -> Play[chess.Move] | None:
        if move is None or end is None:
            return None
        if self.scene.legal:
            return Play(move)
        self._premove = Premove(self.scene.position, (start, end), move.promotion)
        return None

    def _key(self, key: int) -> Play[chess.Move] | None:
        hand = self._hand
        if key in keyboard.DIRECTIONS:
            self._move_cursor(keyboard.DIRECTIONS[key])
        elif key in keyboard.STEPS:
            squares = hand.column or (hand.sources if hand.selected is None else hand.targets)
            ordered = sorted(squares, key=self.squares.reading_order)
            self._cursor = keyboard.stepped(ordered, self._cursor, key) if ordered else self._cursor
        elif key == pygame.K_BACKSPACE or (
            key in keyboard.ENTER and self._cursor == hand.selected is not None
        ):
            self.cancel()
        elif key in keyboard.ENTER and self._cursor is not None:
            return self._choose(self._cursor)
        elif key in PROMOTION_KEYS:
            for square, move in hand.column.items():
                if move.promotion == PROMOTION_KEYS[key]:
                    return self._choose(square)
        return None

    def _move_cursor(self, direction: tuple[int, int]) -> None:
        if self._cursor is None:
            self._cursor = chess.E7 if self.scene.flipped else chess.E2
        else:
            self._cursor = self.squares.beside(self._cursor, direction)


VIEW = ChessView
