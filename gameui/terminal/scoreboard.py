"""Runs `plyboard match`, and writes each game and the score."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.play.job import Fault, PlayerError
from engine.play.match import Match
from engine.play.players import Kind
from engine.play.record import count_plies
from engine.play.referee import Result
from gameui.terminal.display import progress_bar
from gameui.terminal.failures import complain
from gameui.terminal.output import outcome_text, print_json
from gameui.terminal.upkeep import wait_for_compile
from saves.appending import Appender

_FAULTS = {
    Fault.ILLEGAL: ("illegal", "illegal moves"),
    Fault.TIMEOUT: ("timeouts", "time losses"),
    Fault.CRASH: ("crashes", "crashes"),
    Fault.STALL: ("stalls", "stalls"),
}


def run_match(match: Match, out: Path | None, as_json: bool) -> None:
    """However the match ends, the games so far are in `out` and their score is written."""
    file = None if out is None else Appender(out)
    if file is not None:
        file.check(match.schedule.game.name)
    if any(player.kind is Kind.ENGINE for player in match.schedule.players):
        wait_for_compile(match.schedule.game)

    def on_result(result: Result) -> None:
        if file is not None:
            file.append(result.record)
        if result.fault is not None:
            complain(f"game {result.number + 1}: {result.message}")
        if as_json:
            print_json(_game_fields(result))
        else:
            print(_game_line(match, result), flush=True)
        if show is not None:
            show(_standing(match), match.score.games, match.games)

    with _stopped_by_ctrl_c(match):
        try:
            # On a terminal, the line for each game is the progress.
            with contextlib.nullcontext() if sys.stdout.isatty() else progress_bar() as show:
                match.play(on_result)
        except PlayerError as error:
            raise InputError(str(error)) from None
        finally:
            if match.score.games or match.score.faults:
                _write_score(match, as_json)


@contextlib.contextmanager
def _stopped_by_ctrl_c(match: Match) -> Iterator[None]:
    """Hold Ctrl+C back until every game that has ended is written."""
    presses = []

    def on_press(*_: object) -> None:
        presses.append(True)
        match.stop()

    previous = signal.signal(signal.SIGINT, on_press)
    try:
        yield
    except InputError:
        if not presses:  # On Windows, Ctrl+C kills a worker that is still starting.
            raise
    finally:
        signal.signal(signal.SIGINT, previous)
    if presses:
        raise KeyboardInterrupt


def _standing(match: Match) -> str:
    score = match.score
    ratio = f"  LLR {match.sprt.ratio(score.pairs):+.2f}" if match.sprt else ""
    return f"+{score.wins} ={score.draws} -{score.losses}  Elo {score.elo_text}{ratio}"


def _game_line(match: Match, result: Result) -> str:
    record = result.record
    assert record.outcome is not None
    ending = outcome_text(match.schedule.game, record.outcome)
    return f"{result.number + 1:>4}. {' vs '.join(record.names)}: {ending}  [{_standing(match)}]"


def _game_fields(result: Result) -> dict[str, Any]:
    record = result.record
    assert record.outcome is not None
    return {
        "round": result.number + 1,
        "players": list(record.names),
        "result": record.result,
        "reason": record.outcome.reason,
        "points": 0 if record.outcome.winner is None else record.outcome.points,
        "plies": count_plies(record),
    }


def _write_score(match: Match, as_json: bool) -> None:
    if as_json:
        print_json(_score_fields(match))
    else:
        print("", *_score_lines(match), sep="\n", flush=True)


def _score_fields(match: Match) -> dict[str, Any]:
    score = match.score
    fields: dict[str, Any] = {
        "games": score.games,
        "wins": score.wins,
        "draws": score.draws,
        "losses": score.losses,
        "elo": score.elo,
        "elo_error": score.elo_error,
        **{key: score.faults[fault] for fault, (key, _) in _FAULTS.items()},
        "seed": match.schedule.seed,
    }
    if match.schedule.game.has_dice:
        fields |= {"points_per_game": score.points_per_game, "points_error": score.points_error}
    if match.sprt:
        lower, upper = match.sprt.bounds
        ratio = match.sprt.ratio(score.pairs)
        fields["sprt"] = {"llr": ratio, "lower": lower, "upper": upper, "accepted": match.verdict}
    return fields


def _score_lines(match: Match) -> Iterator[str]:
    score, (first, second) = match.score, match.schedule.players
    yield f"{first.title} vs {second.title}, seed {match.schedule.seed}"
    yield f"Games: {score.games}, won {score.wins}, drawn {score.draws}, lost {score.losses}"
    yield f"Elo: {score.elo_text} (95%)"
    if match.schedule.game.has_dice:
        error = "∞" if score.points_error is None else f"{score.points_error:.3f}"
        yield f"Points a game: {score.points_per_game:+.3f} ± {error} (95%)"
    if sprt := match.sprt:
        lower, upper = sprt.bounds
        verdict = f"{match.verdict} accepted" if match.verdict else "no verdict yet"
        test = f"SPRT of H0 {sprt.elo0:g} against H1 {sprt.elo1:g} Elo"
        yield f"{test}: {verdict}, LLR {sprt.ratio(score.pairs):.2f} ({lower:.2f}, {upper:.2f})"
    counts = (f"{name} {score.faults[fault]}" for fault, (_, name) in _FAULTS.items())
    yield f"Faults: {', '.join(counts)}"
