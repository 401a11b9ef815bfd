"""Moves as text: written as in books, and read as people and other programs write them."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from engine.errors import InputError
from engine.games.backgammon import rules
from engine.games.backgammon.moves import (
    Board,
    CubeAction,
    Dice,
    Move,
    Play,
    Resign,
    Roll,
    Step,
    legal_plays,
    stepped,
)
from engine.games.backgammon.position import SIDE_NAMES, Position
from engine.games.game import Side

NO_MOVE = "cannot move"

_LEVEL_TEXTS = {rules.SINGLE: "", rules.GAMMON: " a gammon", rules.BACKGAMMON: " a backgammon"}
_PLACE_NAMES = {rules.BAR: "bar", rules.OFF: "off"}
_PLACES = {"bar": rules.BAR, "b": rules.BAR, "off": rules.OFF, "o": rules.OFF} | {
    str(place): place for place in range(rules.BOARD_SIZE)
}
_CUBE_WORDS = {
    **dict.fromkeys(("double", "doubles", "redouble", "redoubles"), CubeAction.DOUBLE),
    **dict.fromkeys(("take", "takes", "accept", "accepts"), CubeAction.TAKE),
    **dict.fromkeys(("pass", "passes", "drop", "drops", "reject", "rejects"), CubeAction.PASS),
}
_NO_MOVE_WORDS = ("", "-", NO_MOVE, "can't move", "no move", "no play", "pass")
_DICE = re.compile(r"([1-6]) ?[-,/ ]? ?([1-6]):?")
_ROUTE = re.compile(r"(?P<stops>\w+(?:(?:\*?[/-]|\*)\w+)+\*?)(?:\((?P<times>[1-4])\))?(?P<hit>\*?)")


def move_text(move: Move) -> str:
    match move:
        case Roll():
            return f"{move.first}{move.second}"
        case Play():
            return _play_text(move)
        case Resign():
            return f"{SIDE_NAMES[move.side]} resigns{_LEVEL_TEXTS[move.level]}"
        case CubeAction():
            return move.value


def _play_text(play: Play) -> str:
    routes: list[list[Step]] = []
    for step in play.steps:
        earlier = next((route for route in routes if route[-1].target == step.source), None)
        if earlier is None:
            routes.append([step])
        else:
            earlier.append(step)
    routes.sort(key=lambda route: (-route[0].source, -route[-1].target))
    times = Counter(_stops(route) for route in routes)
    hits = {step.target for step in play.steps if step.hits}
    texts = []
    for stops, count in times.items():
        names = [_PLACE_NAMES.get(stop, str(stop)) + "*" * (stop in hits) for stop in stops[1:]]
        hits -= set(stops[1:])
        route_text = "/".join([_PLACE_NAMES.get(stops[0], str(stops[0])), *names])
        texts.append(route_text + (f"({count})" if count > 1 else ""))
    return " ".join(texts) or NO_MOVE


def _stops(route: list[Step]) -> tuple[int, ...]:
    """Where a checker starts, where it hits on its way, and where it ends."""
    return (route[0].source, *(step.target for step in route[:-1] if step.hits), route[-1].target)


_RESIGNATIONS = {
    move_text(resignation).lower(): resignation
    for resignation in (Resign(side, level) for side in Side for level in _LEVEL_TEXTS)
}


def read_roll(text: str) -> Roll:
    """Two dice in the order written."""
    found = _DICE.fullmatch(text.strip())
    if found is None:
        raise InputError(f"a roll is two dice from 1 to 6, such as 31, not {text!r}")
    return Roll(int(found[1]), int(found[2]))


def read_move(position: Position, text: str) -> Move:
    words = " ".join(text.lower().split())
    if position.outcome is not None:
        raise InputError(f"{text!r} cannot be played: the game is over")
    if words in _RESIGNATIONS:
        return _RESIGNATIONS[words]
    if position.dice is not None:
        return _read_play(position.board, position.dice, words)
    if words in _CUBE_WORDS:
        if _CUBE_WORDS[words] not in position.legal_moves():
            raise InputError(f"{SIDE_NAMES[position.mover]} cannot {_CUBE_WORDS[words].value} now")
        return _CUBE_WORDS[words]
    if not position.may_roll:
        raise InputError(f"a double is answered by take or pass, not {text!r}")
    roll = read_roll(words)
    if not position.awaits_opening_roll:
        return Roll(*roll.dice)
    if roll.first == roll.second:
        raise InputError("the opening roll is never a double")
    return roll


def _read_play(board: Board, dice: Dice, text: str) -> Play:
    """The legal play that puts the checkers where `text` does, with no more hits than it must."""
    routes = [] if text in _NO_MOVE_WORDS else _read_routes(text)
    wanted = _own_checkers(board)
    for stops, _ in routes:
        wanted[stops[0]] -= 1
        wanted[stops[-1]] += stops[-1] != rules.OFF
    blots = {stop for stops, _ in routes for stop in stops[1:] if stop and board[stop] == -1}
    marked = len({stop for _, starred in routes for stop in starred})
    by_hits: dict[int, list[Play]] = {}
    for play in _plays_to(wanted, board, dice):
        hits = {step.target for step in play.steps if step.hits}
        if hits >= blots and len(hits) >= marked:
            by_hits.setdefault(len(hits), []).append(play)
    if not by_hits:
        raise InputError(f"{text or NO_MOVE!r} is not a legal play of {dice[0]}{dice[1]}")
    plays = by_hits[min(by_hits)]
    if len(plays) > 1:
        raise InputError(f"{text!r} is ambiguous: {' or '.join(map(_play_text, plays))}")
    return plays[0]


def _plays_to(wanted: list[int], board: Board, dice: Dice) -> list[Play]:
    """Those of `legal_plays` that leave the mover's checkers as `wanted`.

    A play that uses every die is legal whatever else could be played, so it is found without
    listing the others, which would be most of the work of reading a match.
    """
    high, low = dice
    plays: dict[Board, Play] = {}
    for order in [(high,) * 4] if high == low else [(high, low), (low, high)]:
        if steps := _steps_to(wanted, board, order):
            plays.setdefault(stepped(board, *steps), Play(steps))
    return list(plays.values()) or [
        play for result, play in legal_plays(board, dice).items() if _own_checkers(result) == wanted
    ]


def _steps_to(wanted: list[int], board: Board, dice: Iterable[int]) -> tuple[Step, ...] | None:
    """Each die in turn moves the rearmost checker that is out of place."""
    counts, steps, source = list(board), [], rules.BAR
    for die in dice:
        while source > rules.OFF and counts[source] <= wanted[source]:
            source -= 1
        if not rules.can_step(counts, source, die):
            return None
        steps.append(Step(source, die, bool(rules.make_step(counts, source, die))))
    return tuple(steps) if _own_checkers(counts) == wanted else None


def _own_checkers(board: Iterable[int]) -> list[int]:
    return [count if count > 0 else 0 for count in board]


def _read_routes(text: str) -> list[tuple[list[int], list[int]]]:
    """For each checker moved, the places named, and those of them marked as hits."""
    routes = []
    for word in re.sub(r" (?=[(*/])|(?<=/) ", "", text).replace(",", " ").split():
        found = _ROUTE.fullmatch(word)
        named = re.findall(r"(\w+)(\*?)", found["stops"] + found["hit"]) if found else []
        if found is None or any(name not in _PLACES for name, _ in named):
            raise InputError(f"cannot read {word!r}; a play is written like 24/18 13/11*")
        stops = [_PLACES[name] for name, _ in named]
        if any(source <= target for source, target in pairwise(stops)):
            raise InputError(f"{word!r} does not move forward; count points from the mover's side")
        starred = [_PLACES[name] for name, star in named if star]
        routes += [(stops, starred)] * int(found["times"] or 1)
    return routes
