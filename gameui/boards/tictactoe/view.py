"""The tic-tac-toe board. It looks the same from both sides, so it ignores a flip."""

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from engine.games.tictactoe.position import Position
from engine.games.tictactoe.rules import SIZE, SQUARES
from gameui import paint
from gameui.boards import keyboard, materials, motion
from gameui.boards.tictactoe import art
from gameui.boards.view import BoardView, Play, Step

MARK_SECONDS = 0.3
STRIKE_SECONDS = 0.35
CENTRE = SQUARES // 2
GHOST_OPACITY = 0.28
LOSING_OPACITY = 0.35
TILE = 0.86
BADGE_PLACE = 0.7
OUTCOME_PLACE, OUTCOME_SIZE = 0.7, 0.11


class TicTacToeView(BoardView[Position, int]):
    aspect = 1.0
    side_colours = art.INKS
    keys = (
        ("1 to 9", "Mark a square, as on a number pad"),
        ("W A S D", "Move the cursor"),
        ("↑ ↓", "Choose a free square"),
        ("Enter", "Mark the square under the cursor"),
    )

    def _prepare(self) -> None:
        self._pointed: int | None = None
        self._cursor: int | None = None

    def area(self, square: int, share: float = 1.0) -> Rect:
        return art.frame(self.rect).area(art.middle(square), (share, share))

    def label_place(self, place: int) -> Point:
        return self.area(place).center

    def badge_place(self, step: Step[Position, int]) -> Point:
        return self.area(step.move, BADGE_PLACE).topright

    def _animate(self, step: Step[Position, int]) -> float:
        return MARK_SECONDS + (STRIKE_SECONDS if self.scene.position.winning_line else 0)

    def _draw(self, surface: Surface, elapsed: float | None) -> None:
        board, line = art.frame(self.rect), self.scene.position.winning_line
        struck = motion.ease_out(motion.progress(elapsed, MARK_SECONDS, STRIKE_SECONDS))
        surface.blit(art.slate(self.rect.width, self._corner), self.rect)
        self._draw_tiles(surface, elapsed is None)
        for square in range(SQUARES):
            fading = line is not None and square not in line
            self._draw_mark(surface, square, elapsed, 1 - fading * struck * (1 - LOSING_OPACITY))
        if elapsed is None:
            self._draw_outcomes(surface)
        if line is not None:
            art.strike(surface, board, line, struck)

    def _draw_tiles(self, surface: Surface, at_rest: bool) -> None:
        scene, board = self.scene, art.frame(self.rect)
        radius, edge = board.px(0.07), board.px(0.014)
        if scene.last is not None and scene.position.winning_line is None:
            paint.box(surface, self.area(scene.last.move, TILE), (255, 255, 255, 14), radius)
        if scene.marked is not None and at_rest:
            tile = self.area(scene.marked.move, TILE)
            paint.box(surface, tile, (*materials.BEST_ON_DARK[:3], 26), radius)
            materials.best_badge(surface, tile.center, board.unit * 0.11)
        if self._cursor is not None:
            paint.box(surface, self.area(self._cursor, TILE), art.CHALK, radius, edge)

    def _draw_outcomes(self, surface: Surface) -> None:
        """A win has the mover's colour, and a loss the other side's."""
        board, mover = art.frame(self.rect), self.scene.position.mover
        for square, score, words in self.scene.outcomes:
            ink = art.INKS[mover if score > 0 else mover.other] if score else art.CHALK
            at = self.area(square, OUTCOME_PLACE).midbottom
            materials.label(surface, words.capitalize(), at, board.px(OUTCOME_SIZE), ink)

    def _draw_mark(
        self, surface: Surface, square: int, elapsed: float | None, opacity: float
    ) -> None:
        scene, size = self.scene, art.frame(self.rect).px(1)
        owner, centre = scene.position.owner(square), self.area(square).center
        share = motion.progress(elapsed, 0, MARK_SECONDS)
        if owner is None:
            pointed = self._pointed if self._cursor is None else self._cursor
            if square == pointed and square in scene.legal:
                ghost = art.mark(scene.position.mover, size)
                paint.place(surface, ghost, centre, GHOST_OPACITY)
        elif share < 1 and scene.last is not None and square == scene.last.move:
            paint.place(surface, art.partial_mark(owner, size, motion.ease(share)), centre)
        else:
            paint.place(surface, art.mark(owner, size), centre, opacity)

    def _square_at(self, at: tuple[int, int]) -> int | None:
        return next((each for each in range(SQUARES) if self.area(each).collidepoint(at)), None)

    def _point(self, at: tuple[int, int]) -> bool:
        before, self._pointed = self._pointed, self._square_at(at)
        if before != self._pointed:
            self._cursor = None
        return before != self._pointed

    def _press(self, at: tuple[int, int], button: int) -> Play[int] | None:
        self._cursor = None
        return self._play(self._square_at(at)) if button == pygame.BUTTON_LEFT else None

    def _key(self, key: int) -> Play[int] | None:
        if key in keyboard.DIGITS:
            rank, column = divmod(keyboard.DIGITS[key] - 1, SIZE)
            return self._play((SIZE - 1 - rank) * SIZE + column)
        if key in keyboard.ENTER:
            return self._play(self._cursor)
        if key in keyboard.STEPS:
            self._cursor = keyboard.stepped(sorted(self.scene.legal), self._cursor, key)
        elif key in keyboard.DIRECTIONS:
            self._cursor = _beside(self._cursor, keyboard.DIRECTIONS[key])
        return None

    def _play(self, square: int | None) -> Play[int] | None:
        return Play(square) if square is not None and square in self.scene.legal else None


def _beside(square: int | None, direction: tuple[int, int]) -> int:
    if square is None:
        return CENTRE
    column, row = square % SIZE + direction[0], square // SIZE + direction[1]
    return row * SIZE + column if 0 <= column < SIZE and 0 <= row < SIZE else square


VIEW = TicTacToeView
