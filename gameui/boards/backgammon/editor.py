"""Setting up a backgammon position. Checkers that are not on the board are borne off."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from pygame import Rect, Surface

from engine.errors import InputError
from engine.games.backgammon.game import GAME
from engine.games.backgammon.moves import FACES, Board, turned
from engine.games.backgammon.position import SIDE_NAMES, Phase, Position
from engine.games.backgammon.rules import BAR, CHECKERS, OFF
from engine.games.game import Side
from gameui.boards.backgammon import art, geometry
from gameui.boards.editor import Editor, Field, mover_field
from gameui.boards.frame import Frame
from gameui.boards.view import AnyView

CUBES = (1, 2, 4, 8, 16, 32, 64)
LONGEST_MATCH = 25
_BARS = {Side.FIRST: BAR, Side.SECOND: 0}


class BackgammonEditor(Editor[Position, int, Side]):
    """A spot is a place on the board as White sees it, with Black's bar as 0."""

    things: ClassVar[Mapping[Any, str]] = {side: f"{SIDE_NAMES[side]} checker" for side in Side}
    stacks = True

    def draft(self, position: Position) -> Position:
        """A game that has not begun, or is over, becomes one in play."""
        game = position.new_game() if position.awaits_opening_roll else position
        return replace(game, phase=Phase.PLAYING, resigned=0)

    def cleared(self, draft: Position) -> Position:
        return replace(draft, board=(0,) * len(draft.board))

    def areas(self, view: AnyView) -> Mapping[int, Rect]:
        board = geometry.frame(view.rect, view.scene.flipped, view.scene.mirrored)
        zones = {place: geometry.zone(Side.FIRST, place) for place in range(1, BAR + 1)}
        zones[_BARS[Side.SECOND]] = geometry.zone(Side.SECOND, BAR)
        return {spot: board.area(*zone) for spot, zone in zones.items()}

    def draw_thing(self, surface: Surface, thing: Side, rect: Rect) -> None:
        art.checker(surface, Frame(rect, (1, 1)), thing, rect.center)

    def top(self, draft: Position, spot: int) -> Side | None:
        count = _whites_view(draft)[spot]
        return Side(count < 0) if count else None

    def put(self, draft: Position, spot: int, thing: Side) -> Position:
        """It takes the place of the other side's checkers. Either half of the bar will do."""
        if not draft.checkers(thing)[OFF]:
            raise InputError(f"all {CHECKERS} of {SIDE_NAMES[thing]}’s checkers are on the board")
        spot = _BARS[thing] if spot in _BARS.values() else spot
        own = max(_whites_view(draft)[spot] * thing.sign, 0)
        return _with_count(draft, spot, (own + 1) * thing.sign)

    def taken(self, draft: Position, spot: int) -> Position:
        owner = self.top(draft, spot)
        if owner is None:
            return draft
        return _with_count(draft, spot, _whites_view(draft)[spot] - owner.sign)

    def fields(self, draft: Position) -> Sequence[Field[Position]]:
        faces = {0: "–"} | {face: str(face) for face in FACES}
        high, low = draft.dice or (0, 0)
        fields = [
            mover_field(GAME, draft.roller, partial(_with_roller, draft)),
            Field("Higher die", faces, high, partial(_with_higher_die, draft)),
            Field("Lower die", faces, low, partial(_with_lower_die, draft)),
        ]
        return [*fields, *_cube_fields(draft), *_match_fields(draft)]


def _whites_view(draft: Position) -> Board:
    return draft.board if draft.roller is Side.FIRST else turned(draft.board)


def _with_count(draft: Position, spot: int, count: int) -> Position:
    board = _whites_view(draft)
    board = (*board[:spot], count, *board[spot + 1 :])
    return replace(draft, board=board if draft.roller is Side.FIRST else turned(board))


def _with_roller(draft: Position, side: Side) -> Position:
    return draft if side is draft.roller else replace(draft, roller=side, board=turned(draft.board))


def _with_higher_die(draft: Position, face: int) -> Position:
    lower = min(draft.dice or (1,))
    return replace(draft, dice=(face, min(face, lower)) if face else None)


def _with_lower_die(draft: Position, face: int) -> Position:
    higher = max(draft.dice or (1,))
    return replace(draft, dice=(max(face, higher), face) if face else None)


def _cube_fields(draft: Position) -> list[Field[Position]]:
    def with_cube(value: int) -> Position:
        holder = draft.roller if draft.cube_owner is None else draft.cube_owner
        owner = holder if value > 1 else None
        return replace(draft, has_cube=value > 0, cube=value or 1, cube_owner=owner)

    values = {0: "None"} | {value: str(value) for value in sorted({*CUBES, draft.cube})}
    fields = [Field("Cube", values, draft.cube * draft.has_cube, with_cube)]
    if draft.cube > 1:
        owners: dict[Side | None, str] = {None: "Centred"}
        owners.update(zip(Side, SIDE_NAMES, strict=True))
        fields.append(
            Field("Cube owner", owners, draft.cube_owner, lambda to: replace(draft, cube_owner=to))
        )
    return fields


def _match_fields(draft: Position) -> list[Field[Position]]:
    length = draft.match_length
    lengths = {0: "No match"} | {n: str(n) for n in range(1, max(LONGEST_MATCH, length) + 1)}
    fields = [Field("Match to", lengths, length, partial(_with_match, draft, draft.score))]
    for side in Side if length > 1 else ():
        scores = {score: str(score) for score in sorted({*range(length), draft.score[side]})}
        change = partial(_with_score, draft, side)
        fields.append(Field(f"{SIDE_NAMES[side]}’s score", scores, draft.score[side], change))
    if length and max(draft.score) == length - 1:
        labels = {False: "No", True: "Yes"}
        fields.append(
            Field("Crawford", labels, draft.crawford, lambda on: replace(draft, crawford=on))
        )
    return fields


def _with_score(draft: Position, side: Side, points: int) -> Position:
    score = (points, draft.score[1]) if side is Side.FIRST else (draft.score[0], points)
    return _with_match(draft, score, draft.match_length)


def _with_match(draft: Position, score: tuple[int, int], length: int) -> Position:
    first, second = (min(points, max(length - 1, 0)) for points in score)
    crawford = draft.crawford and max(first, second) == length - 1
    return replace(draft, match_length=length, score=(first, second), crawford=crawford)


EDITOR = BackgammonEditor()
