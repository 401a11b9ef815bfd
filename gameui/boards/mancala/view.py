"""The mancala board."""

import pygame
from pygame import Surface
from pygame.typing import Point

from engine.games.mancala.game import GAME
from engine.games.mancala.position import HOLES, Position, hole, sowing
from engine.games.mancala.rules import STORE
from gameui.boards import keyboard, materials
from gameui.boards.frame import Frame
from gameui.boards.mancala import art, geometry
from gameui.boards.mancala.animation import Choreography, arranged
from gameui.boards.view import BoardView, Play, Scene, Step
from gameui.sounds import Sound


class MancalaView(BoardView[Position, int]):
    aspect = geometry.UNITS[0] / geometry.UNITS[1]
    corner_share = 0.05
    side_colours = art.SIDE_COLOURS
    keys = (
        ("1 to 6", "Sow that pit"),
        ("↑ ↓", "Choose a pit, and see where it ends"),
        ("Enter", "Sow the chosen pit"),
    )

    def _prepare(self) -> None:
        self._pointed: int | None = None
        self._stones = Choreography(((),) * HOLES)
        self._heaps_before = self._stones.heaps
        self._news = ""

    @property
    def board(self) -> Frame:
        return art.frame(self.rect, self.scene.flipped)

    def sound(self, step: Step[Position, int]) -> Sound:
        return Sound.STONES

    @property
    def _playable(self) -> dict[int, int]:
        """The move of each hole that may be sown."""
        return {_source(Step(self.scene.position, move)): move for move in self.scene.legal}

    def _scene_changed(self, previous: Scene[Position, int]) -> None:
        heaps, counts = self._stones.heaps, self.scene.position.holes
        if tuple(map(len, heaps)) != counts:
            self._heaps_before = heaps
            self._stones = Choreography(arranged(heaps, counts))
        self._news = _news(self.scene)

    def label_place(self, place: int) -> Point:
        return self.board.pixel(geometry.centre(place))

    def badge_place(self, step: Step[Position, int]) -> Point:
        return art.shoulder(art.area(self.board, _source(step)), 1)

    def _animate(self, step: Step[Position, int]) -> float:
        self._stones = Choreography(arranged(self._heaps_before, step.before.holes))
        self._stones.play(step.before, sowing(step.before, step.move), self.scene.position)
        return self._stones.seconds

    def _draw(self, surface: Surface, elapsed: float | None) -> None:
        board, scene = self.board, self.scene
        time = self._stones.seconds if elapsed is None else elapsed
        surface.blit(art.plank(self.rect.size, scene.flipped, self._corner), self.rect)
        if scene.last is not None:
            self._mark_last(surface, scene.last, elapsed)
        if elapsed is None:
            self._mark_choices(surface)
        lit = self._playable if elapsed is None else {}
        for index, stones in enumerate(self._stones.counts(time)):
            art.count(surface, board, index, stones, index in lit)
        for number, pose in self._stones.poses(time):
            art.stone(surface, board, number, pose.place, pose.height)
        if self._news and time >= self._stones.sown_at:
            at = board.pixel(geometry.MIDDLE)
            materials.label(surface, self._news, at, board.px(0.2), art.BURNT)
        if elapsed is None:
            self._draw_badges(surface)

    def _mark_last(self, surface: Surface, last: Step[Position, int], time: float | None) -> None:
        sown = sowing(last.before, last.move)
        art.origin(surface, self.board, sown.source)
        if time is not None and time >= self._stones.sown_at:
            for index in sown.captured:
                art.rim(surface, self.board, index, art.CAPTURE, 0.05)

    def _mark_choices(self, surface: Surface) -> None:
        board, scene = self.board, self.scene
        if scene.marked is not None:
            art.rim(surface, board, _source(scene.marked), materials.BEST, 0.045)
        if scene.outcome is not None and scene.outcome.winner is not None:
            art.rim(surface, board, hole(scene.outcome.winner, STORE), materials.LIT, 0.05)
        if self._pointed is not None and (landing := self._landing()) is not None:
            art.rim(surface, board, self._pointed, art.CREAM, 0.05)
            art.rim(surface, board, landing, materials.LIT, 0.05)

    def _draw_badges(self, surface: Surface) -> None:
        board, scene = self.board, self.scene
        if scene.marked is not None:
            art.best(surface, board, _source(scene.marked))
        if (landing := self._landing()) is not None:
            art.landing(surface, board, landing)

    def _landing(self) -> int | None:
        """Where the last stone of the pit that is pointed at would fall."""
        if self._pointed is None or self._pointed not in self._playable:
            return None
        return sowing(self.scene.position, self._playable[self._pointed]).path[-1]

    def _hole_at(self, at: tuple[int, int]) -> int | None:
        return geometry.pit_at(self.board.place(at))

    def _point(self, at: tuple[int, int]) -> bool:
        before, self._pointed = self._pointed, self._hole_at(at)
        return before != self._pointed

    def _press(self, at: tuple[int, int], button: int) -> Play[int] | None:
        return self._play(self._hole_at(at)) if button == pygame.BUTTON_LEFT else None

    def _key(self, key: int) -> Play[int] | None:
        if keyboard.DIGITS.get(key) in self.scene.legal:
            return Play(keyboard.DIGITS[key])
        if key in keyboard.STEPS:
            self._pointed = keyboard.stepped(sorted(self._playable), self._pointed, key)
        return self._play(self._pointed) if key in keyboard.ENTER else None

    def _play(self, index: int | None) -> Play[int] | None:
        playable = self._playable
        return Play(playable[index]) if index is not None and index in playable else None


def _source(step: Step[Position, int]) -> int:
    return hole(step.before.mover, step.move - 1)


def _news(scene: Scene[Position, int]) -> str:
    """What was special about the last move."""
    if scene.last is None or scene.outcome is not None:
        return ""
    before = scene.last.before
    name = GAME.side_names[before.mover]
    if scene.position.mover is before.mover:
        return f"{name} moves again"
    sown = sowing(before, scene.last.move)
    banked = scene.position.store(before.mover) - before.store(before.mover)
    taken = banked - sown.path.count(hole(before.mover, STORE))
    return f"{name} captures {taken}" if sown.captured else ""


VIEW = MancalaView
