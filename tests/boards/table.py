"""A board on an offscreen surface, with a clock that the test turns and a game behind it."""

from dataclasses import replace

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from engine.games import load_game
from engine.games.game import Setup
from gameui.boards import load_view
from gameui.boards.view import Scene, Step
from gameui.theme import Theme
from tests.boards.clicks import click_events, clicks, motion_event, pixel

ROOM = Rect(23, 17, 603, 541)
BACKDROP = (255, 0, 255)


class Table:
    """`look` holds the scene's fields that last from move to move, such as `flipped`."""

    def __init__(self, name, text=None, moves="", rules="standard", room=ROOM, **look):
        self.game = load_game(name)
        self.now = 0.0
        self.room = room
        self.look = look
        self.history = [self.game.position(text, Setup(rules))]
        self.last = None
        self.view = load_view(name)(self.scene(), lambda: self.now)
        for move in filter(None, moves.split(",")):
            self.play(move, animate=False)
        self.draw()

    @property
    def position(self):
        return self.history[-1]

    def move(self, text):
        return self.game.parse_move(self.position, text)

    def scene(self):
        outcome = self.game.outcome(self.history)
        acts = outcome is None and self.look.get("premover") in (None, self.mover)
        legal = self.game.legal_moves(self.position) if acts else ()
        may_roll = acts and self.game.may_roll(self.position)
        scene = Scene(self.position, self.last, legal, may_roll, outcome=outcome, **self.look)
        return replace(scene, premover=None) if acts else scene

    @property
    def mover(self):
        return self.game.mover(self.position)

    def show(self, **changes):
        self.view.show(replace(self.scene(), **changes))

    def play(self, move, animate=True):
        move = self.move(move) if isinstance(move, str) else move
        self.last = Step(self.position, move)
        self.history.append(self.game.after(self.position, move))
        self.view.show(self.scene(), animate)

    def settle(self):
        self.now += 60

    def draw(self):
        surface = Surface(self.room.inflate(60, 60).bottomright)
        surface.fill(BACKDROP)
        self.view.draw(surface, self.room, Theme())
        return surface

    def pixels(self, area=None):
        return pygame.image.tobytes(self.draw().subsurface(area or self.view.rect), "RGB")

    def send(self, events):
        """The intents that the events give rise to."""
        return [intent for event in events if (intent := self.view.handle(event)) is not None]

    def click(self, *points, button=pygame.BUTTON_LEFT):
        return self.send(event for point in points for event in click_events(point, button))

    def click_move(self, move):
        return self.click(*clicks(self.view, move))

    def point(self, at):
        self.send([motion_event(at)])

    def hold(self, start, end, button=pygame.BUTTON_LEFT):
        return self.send([*click_events(start, button)[:2], motion_event(end)])

    def release(self, at, button=pygame.BUTTON_LEFT):
        return self.send([Event(pygame.MOUSEBUTTONUP, pos=pixel(at), button=button)])

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        return self.hold(start, end, button) + self.release(end, button)

    def keys(self, names, mod=0):
        """Press keys by their pygame names, such as "DOWN RETURN 3"."""
        codes = (getattr(pygame, f"K_{name}") for name in names.split())
        return self.send(Event(pygame.KEYDOWN, key=code, mod=mod) for code in codes)
