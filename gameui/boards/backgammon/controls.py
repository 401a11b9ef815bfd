"""What can be pressed in the middle of the table."""

from dataclasses import dataclass

import pygame
from pygame import Rect, Surface, Vector2

from engine.games.backgammon.moves import CubeAction, Move
from engine.games.backgammon.position import Phase, Position
from engine.games.game import Side
from gameui import paint
from gameui.boards import keyboard, materials
from gameui.boards.backgammon import geometry
from gameui.boards.backgammon.hand import Hand
from gameui.boards.frame import Frame
from gameui.boards.view import Play, Roll, Scene
from gameui.theme import WHITE, Colour, mix

PLAIN: Colour = (24, 44, 40)
CUBE_KEYS = {
    CubeAction.DOUBLE: pygame.K_d,
    CubeAction.TAKE: pygame.K_t,
    CubeAction.PASS: pygame.K_p,
}
_BUTTON = (2.45, 0.98)
_SPACING = 2.7
_PLATE = (5.0, 1.9)
_PLATE_TEXT = 0.6


@dataclass(frozen=True, slots=True)
class Control:
    """A button, or the plate under the dice. Pressing it reports `intent`; None is to undo."""

    text: str
    intent: Play[Move] | Roll | None
    keys: tuple[int, ...]
    centre: Vector2
    size: tuple[float, float] = _BUTTON

    def area(self, board: Frame) -> Rect:
        return board.area(self.centre, self.size)

    @property
    def holds_dice(self) -> bool:
        return self.size == _PLATE

    def draw(self, surface: Surface, board: Frame, pointed: bool, best: bool) -> None:
        area, radius = self.area(board), board.px(0.22)
        colour = materials.BEST if pygame.K_RETURN in self.keys else PLAIN
        paint.box(surface, area.move(0, board.px(0.06)), (0, 0, 0, 80), radius)
        paint.box(surface, area, mix(colour, WHITE, 0.14 * pointed), radius)
        paint.box(surface, area, (255, 255, 255, 70), radius, board.px(0.025))
        drop, size = (_PLATE_TEXT, 0.36) if self.holds_dice else (0, 0.42)
        at = (area.centerx, area.centery + drop * board.unit)
        materials.label(surface, self.text, at, board.px(size), WHITE)
        if best:
            materials.best_badge(surface, area.topright, board.unit * 0.26)


def own_half(side: Side, flipped: bool) -> Vector2:
    """Where a side throws its dice: the side at the bottom does so in the home half."""
    return geometry.half((side is Side.FIRST) != flipped)


def controls(scene: Scene[Position, Move], hand: Hand) -> list[Control]:
    position = scene.position
    if scene.legal and position.dice is not None:
        return _turn_controls(scene, hand)
    choices: list[tuple[str, Play[Move] | Roll, tuple[int, ...]]] = [
        (move.value.title(), Play(move), (CUBE_KEYS[move],))
        for move in scene.legal
        if isinstance(move, CubeAction)
    ]
    if scene.may_roll:
        text = "Roll" if position.game_outcome is None else "Next game"
        choices.append((text, Roll(), keyboard.ENTER))
    middle = own_half(position.mover, scene.flipped)
    if position.phase is not Phase.PLAYING and scene.may_roll:
        middle = geometry.half(right=True)
    spacing = Vector2(-_SPACING if scene.mirrored else _SPACING, 0)
    return [
        Control(*choice, middle + spacing * (order - (len(choices) - 1) / 2))
        for order, choice in enumerate(choices)
    ]


def _turn_controls(scene: Scene[Position, Move], hand: Hand) -> list[Control]:
    side, found = scene.position.roller, []
    if hand.entry.steps:
        found.append(Control("Undo", None, (), own_half(side.other, scene.flipped)))
    if not hand.steps and (play := hand.entry.play) is not None and play in scene.legal:
        text = "Click the dice to confirm" if play.steps else "No legal move: click to go on"
        found.append(
            Control(text, Play(play), keyboard.ENTER, own_half(side, scene.flipped), _PLATE)
        )
    return found
