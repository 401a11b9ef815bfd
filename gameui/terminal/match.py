"""`plyboard match`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from engine.errors import InputError
from gameui.terminal import arguments as given
lazy from engine.play.clock import parse_time_control
lazy from engine.play.match import Match
lazy from engine.play.players import parse_player
lazy from engine.play.schedule import Schedule
lazy from engine.play.seating import new_seed
lazy from engine.play.statistics import parse_sprt
lazy from gameui.terminal.scoreboard import run_match
lazy from saves.openings import read_openings

_USUAL_GAMES = 100
_USUAL_SPRT_GAMES = 100_000
_MOST_OPENING_PLIES = 100


def match(
    game_name: given.GameName,
    first: Annotated[str, Argument(metavar="PLAYER", help="The player whom the score is for.")],
    second: Annotated[str, Argument(metavar="OPPONENT", help="The other player.")],
    games: Annotated[
        int | None, Option(metavar="N", help="100 by default; with --sprt, until its verdict.")
    ] = None,
    jobs: Annotated[int, Option(metavar="N", help="Games to play at a time.")] = 1,
    clock: given.ClockText = None,
    openings: Annotated[
        Path | None, Option(metavar="FILE", help="Games (PGN) or positions (EPD) to start from.")
    ] = None,
    opening_plies: Annotated[
        int | None, Option(metavar="N", help="Or at least this many random moves; 0 for none.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Fixes the openings and dice.")] = None,
    sprt: Annotated[
        str | None, Option(metavar="ELO0,ELO1", help="Stop once one of the two is accepted.")
    ] = None,
    adjudicate: Annotated[
        bool, Option("--adjudicate", help="End a game once both engines agree on its result.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Add each game to a .pgn, .mat or .json file.")
    ] = None,
    rules: given.Rules = given.STANDARD_RULES,
    stones: given.Stones = None,
    as_json: given.AsJson = False,
) -> None:
    """Play a match between two computer players.

    A player is random, engine, or settings such as depth=4,time=0.5 or uci=stockfish,time=0.1
    or gnubg,depth=3. Games come in pairs, with the same opening or dice and the sides swapped.
    """
    game, setup = given.game_and_setup(game_name, rules, stones)
    _check_openings(openings, opening_plies, out)
    schedule = Schedule(
        game,
        setup,
        (parse_player(first), parse_player(second)),
        seed=new_seed() if seed is None else seed,
        time_control=None if clock is None else parse_time_control(clock),
        openings=() if openings is None else read_openings(openings, game, setup),
        opening_plies=opening_plies,
    )
    test = None if sprt is None else parse_sprt(sprt)
    if games is None:
        games = _USUAL_GAMES if test is None else _USUAL_SPRT_GAMES
    run_match(Match(schedule, games, jobs, test, adjudicate), out, as_json)


def _check_openings(file: Path | None, plies: int | None, out: Path | None) -> None:
    if file is not None and plies is not None:
        raise InputError("give --openings or --opening-plies, not both")
    if plies is not None and not 0 <= plies <= _MOST_OPENING_PLIES:
        raise InputError(f"opening plies must be from 0 to {_MOST_OPENING_PLIES}, not {plies}")
    if file is not None and out is not None and file.resolve() == out.resolve():
        raise InputError(f"{out} holds the openings; write the games to another file")
