"""Numbers, players and results as the window writes them."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from engine.errors import InputError
from engine.games.game import AnyGame, Game, Outcome
from engine.play.players import Player, parse_player
from engine.play.record import TimeControl
from engine.play.timing import DEFAULT_SECONDS
from engine.search.report import Report
from engine.search.request import Limits

TENTHS_BELOW_SECONDS = 10


def count(number: float) -> str:
    """Three figures at most: 549, 12.3k, 4.56M."""
    for suffix in ("", "k", "M", "G"):
        if number < 999.5:
            return f"{number:.3g}{suffix}"
        number /= 1000
    return f"{number:.0f}T"


def signed(number: float, places: int) -> str:
    return f"{number:+z.{places}f}".replace("-", "−")


def plural(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return "<1 ms"
    if seconds < 0.9995:
        return f"{seconds * 1000:.0f} ms"
    return f"{seconds:.1f} s" if seconds < 99.95 else f"{seconds / 60:.1f} min"


def speed(report: Report[object]) -> str:
    known = report.seconds > 0 and report.nodes > 0
    return f"{count(round(report.nodes / report.seconds))}/s" if known else "–"


def clock_time(seconds: float) -> str:
    if seconds < TENTHS_BELOW_SECONDS:
        return f"0:{math.floor(seconds * 10) / 10:04.1f}"
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@lru_cache(maxsize=16)
def player(player: Player) -> str:
    """Such as `Plyboard · depth 6 · 1 s`."""
    limits = player.limits
    parts = [replace(player, limits=Limits(nodes=limits.nodes), level=None).title]
    if not player.name:
        parts += [f"level {player.level}"] if player.level else []
        parts += [f"depth {limits.depth}"] if limits.depth else []
        parts += [f"{limits.seconds:g} s"] if limits.seconds else []
    return " · ".join(parts)


@lru_cache(maxsize=256)
def names(kept: tuple[str, str], players: tuple[str, str] | None) -> tuple[str, str]:
    """A record's names, with those that only spell out a player's settings put into words."""
    first, second = map(_name, kept, players, strict=True) if players else kept
    return first, second


def _name(kept: str, player_text: str) -> str:
    with suppress(InputError):
        if kept == (seated := parse_player(player_text)).title:
            return player(seated)
    return kept


def result(game: AnyGame, outcome: Outcome) -> str:
    verdict = "Drawn" if outcome.winner is None else f"{game.side_names[outcome.winner]} wins"
    reason = f" by {outcome.reason}" if outcome.reason else ""
    points = f" ({outcome.points} points)" if outcome.points > 1 else ""
    return verdict + reason + points


def result_figures(result: str) -> str:
    """A result as PGN writes it, made fit to print."""
    return result.replace("1/2", "½").replace("-", "–")


def loss(game: AnyGame, worth: float) -> str:
    """Such as `12.5% of winning chance`. A worth that is no chance is a plain number."""
    is_chance = game.worth_name == Game.worth_name
    return f"{worth:{'.1%' if is_chance else '.3f'}} of {game.worth_name}"


def pairing(game: AnyGame, names: tuple[str, str]) -> str:
    return " v ".join(name or side for name, side in zip(names, game.side_names, strict=True))


def effort(limits: Limits, clocked: bool) -> str:
    """What a depth and a time mean together."""
    depth = limits.depth and plural(limits.depth, "ply", "plies")
    if depth and limits.seconds:
        return f"Looks {depth} ahead, or as far as it gets in {limits.seconds:g} s."
    if depth:
        patience = "if its clock allows" if clocked else "however long that takes"
        return f"Looks {depth} ahead, {patience}."
    if clocked and not limits.seconds:
        return "Shares out the time on its clock."
    return f"Looks as far ahead as it can in {limits.seconds or DEFAULT_SECONDS:g} s."


@lru_cache(maxsize=4096)
def move(text: str) -> str:
    """The typeface's space is too narrow to part two runs of figures, as in `24/22 13/8`."""
    return re.sub(r"(?<=[\d*)]) ", "  ", text)


def label(name: str) -> str:
    """A name from the command line, such as `empty-capture` or `match-5`, as words."""
    return re.sub(r"-(?=\d+$)", " to ", name).replace("-", " ").capitalize()


def time_control(control: TimeControl | None) -> str:
    if control is None:
        return "None"
    minutes = f"{control.seconds / 60:g} min"
    return f"{minutes} + {control.increment:g} s" if control.increment else minutes


def sentence(message: str) -> str:
    """An error's message as a dialog shows it."""
    stop = "" if message.endswith((".", "?")) else "."
    return f"{message[:1].upper()}{message[1:]}{stop}"
