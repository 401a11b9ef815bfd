"""Draws what lies in the middle of the table: dice, the cube, and a few words."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect, Surface, Vector2

from engine.games.backgammon.entry import Entry
from engine.games.backgammon.moves import Dice, Move, Play, Roll
from engine.games.backgammon.position import SIDE_NAMES, Phase, Position
from engine.games.game import Side
from gameui import paint, wording
from gameui.boards import materials, motion
from gameui.boards.backgammon import animation, art, geometry
from gameui.boards.backgammon.controls import PLAIN, own_half
from gameui.boards.frame import Frame
from gameui.boards.view import Scene
from gameui.theme import WHITE, Colour, Weight, font

DIE_SPACING = 1.08
USED_OPACITY = 0.5
RAISED = 0.25
"""How far dice make room for the words below them."""
BLOCKED: Colour = (255, 132, 48)
GATHER_SECONDS = 0.35


def game_result(position: Position) -> str:
    """Empty while the game goes on."""
    ended = position.game_outcome
    if ended is None or ended.winner is None:
        return ""
    return f"{SIDE_NAMES[ended.winner]} wins {wording.plural(ended.points, 'point')}"


@dataclass(frozen=True, slots=True)
class Middle:
    surface: Surface
    board: Frame
    scene: Scene[Position, Move]

    def dice(
        self, side: Side, dice: Dice, left: Sequence[int], stuck: bool, raised: bool = False
    ) -> None:
        """Dice at rest, a double as four. Those `left` are bright, and struck out if `stuck`."""
        faces = dice * 2 if dice[0] == dice[1] else dice
        for order, face in enumerate(faces):
            unused = faces[order:].count(face) <= left.count(face)
            at = (
                self._die_at(side, order, len(faces))
                - Vector2(0, raised * RAISED) * self.board.unit
            )
            image = art.die(self.board, side, face)
            paint.place(self.surface, image, at, 1 if unused or raised else USED_OPACITY)
            if unused and stuck:
                reach = Vector2(1, -1) * self.board.unit * 0.4
                paint.line(self.surface, (at - reach, at + reach), BLOCKED, self.board.unit * 0.09)

    def last_dice(self, before: Position, play: Play, steps_made: int) -> None:
        """The dice of the play that is being shown, or has just been."""
        if before.dice is None:
            return
        left = Entry(before, play.steps[:steps_made]).dice_left
        self.dice(before.roller, before.dice, left, steps_made == len(play.steps), not play.steps)
        if not play.steps:
            below = Vector2(0, 0.62 * self.board.unit)
            self._notice("No legal move", self._half(before.roller) + below, 0.34)

    def throw(self, before: Position, roll: Roll, elapsed: float) -> None:
        """In the opening roll each side throws one die, and the higher takes both."""
        roller, opening = self.scene.position.roller, before.awaits_opening_roll
        share = motion.progress(elapsed, 0, animation.THROW_SECONDS)
        gathers = animation.OPENING_SECONDS - GATHER_SECONDS
        for which, face in enumerate((roll.first, roll.second)):
            side = Side(which) if opening else roller
            at = self._die_at(roller, int(side is not roller) if opening else which, 2)
            if opening:
                at = motion.glide(
                    self._half(side), at, motion.progress(elapsed, gathers, GATHER_SECONDS)
                )
            shown, offset, angle = animation.tumble(face, which, side, share)
            at += self.board.pixel(offset) - self.board.pixel((0, 0))
            paint.place(self.surface, art.die(self.board, side, shown, angle), at)

    def cube(self, before: Position, share: float) -> None:
        """The cube, `share` of the way from where it was in `before`."""
        position = self.scene.position
        if position.crawford:
            at = self.board.pixel(geometry.cube_place(None))
            materials.label(self.surface, "Crawford", at, self.board.px(0.31), art.LETTERING)
        elif position.cube_in_play:
            place = motion.glide(self._cube_place(before), self._cube_place(position), share)
            offered = position.phase is Phase.DOUBLED
            art.cube(self.surface, self.board, place, position.cube * (2 if offered else 1))

    def news(self) -> None:
        """A double on offer, or the end of a game."""
        position = self.scene.position
        if position.phase is Phase.DOUBLED:
            at = self._half(position.roller) + Vector2(0, 0.82 * self.board.unit)
            self._notice(f"{SIDE_NAMES[position.roller]} doubles", at, 0.34)
        elif words := game_result(position):
            self._notice(words, self.board.pixel(geometry.half(right=False)), 0.44)

    def _cube_place(self, position: Position) -> Vector2:
        if position.phase is Phase.DOUBLED:
            return own_half(position.roller, self.scene.flipped)
        return geometry.cube_place(position.cube_owner)

    def _half(self, side: Side) -> Vector2:
        return self.board.pixel(own_half(side, self.scene.flipped))

    def _die_at(self, side: Side, order: int, count: int) -> Vector2:
        across = (order - (count - 1) / 2) * DIE_SPACING
        return self._half(side) + Vector2(across * self.board.unit, 0)

    def _notice(self, words: str, at: Vector2, size: float) -> None:
        pixels = self.board.px(size)
        if pixels >= materials.SMALLEST_LEGIBLE:
            width, height = font(pixels, Weight.SEMIBOLD).size(words)
            plate = Rect(0, 0, width + 1.4 * pixels, height + 0.3 * pixels).move_to(center=at)
            paint.box(self.surface, plate, PLAIN, plate.height)
            materials.label(self.surface, words, plate.center, pixels, WHITE)
