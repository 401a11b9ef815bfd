"""`plyboard review`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from engine.errors import InputError
from gameui.terminal.arguments import AsJson
from gameui.terminal.display import one_line, progress_bar
from gameui.terminal.failures import MISTAKE, complain
from gameui.terminal.output import POLL_SECONDS, print_json
from gameui.terminal.upkeep import mend_tables, wait_for_compile
lazy from engine.games import load_game
lazy from engine.games.game import AnyGame, Side
lazy from engine.play.grading import ERRORS, Review, Step
lazy from engine.play.record import Record
lazy from engine.play.review import Reviewer
lazy from engine.search.report import Line
lazy from engine.search.request import Limits
lazy from saves.appending import Appender
lazy from saves.files import split_file


def review(
    file: Annotated[Path, Argument(metavar="FILE", help="PGN, .mat, .txt or JSON.")],
    game: Annotated[int | None, Option(metavar="N", min=1, help="Only the Nth game.")] = None,
    depth: Annotated[int | None, Option(metavar="N", help="Plies for each search.")] = None,
    time: Annotated[float | None, Option(metavar="S", help="Seconds for each search.")] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Add the annotated games to this file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Grade every move of the games in a file."""
    limits = None if depth is None and time is None else Limits(depth, time)
    parse, pieces = split_file(file)
    if game is not None and game > len(pieces):
        raise InputError(f"{file} has no game {game}; its last is game {len(pieces)}")
    all_read, annotated = True, None if out is None else Appender(out)
    for number in [game] if game else range(1, len(pieces) + 1):
        try:
            record = parse(pieces[number - 1])
        except InputError as error:
            all_read = False
            complain(f"{file}: game {number}: {error}")
            continue
        if annotated is not None:
            annotated.check(record.game)
        found = _reviewed(record, limits, f"Game {number}")
        if annotated is not None:
            annotated.append(found.annotated())
        if as_json:
            print_json(_fields(number, found))
        else:
            _print_review(number, found)
        mend_tables()
    if not all_read:
        raise Exit(MISTAKE)


def _reviewed(record: Record, limits: Limits | None, label: str) -> Review:
    wait_for_compile(load_game(record.game))
    reviewer = Reviewer(record, limits=limits)
    try:
        with progress_bar() as show:
            while not reviewer.wait(POLL_SECONDS):
                show(label, len(reviewer.steps), reviewer.total)
    finally:
        reviewer.cancel()
        reviewer.wait()
    if reviewer.error is not None:
        raise reviewer.error
    assert reviewer.review is not None
    return reviewer.review


def _fields(number: int, found: Review) -> dict[str, Any]:
    summaries = [found.summary(side) for side in Side]
    return {
        "number": number,
        "game": found.game.name,
        "players": list(found.record.names),
        "result": found.record.result,
        "accuracy": [summary.accuracy for summary in summaries],
        "mean_loss": [summary.mean_loss for summary in summaries],
        "luck": [summary.luck for summary in summaries],
        "moves": [
            {
                "ply": step.index + 1,
                "side": int(step.side),
                "move": step.move,
                "grade": step.grade,
                "loss": step.loss,
                "better": None if step.better is None else list(step.better),
                "score": step.evaluation.score,
                "mate": step.evaluation.mate,
                "luck": step.luck,
            }
            for step in found.steps
        ],
    }


def _print_review(number: int, found: Review) -> None:
    game, record = found.game, found.record
    names = [
        one_line(name or side) for name, side in zip(record.names, game.side_names, strict=True)
    ]
    print(f"Game {number}: {names[0]} against {names[1]}, {record.result}")
    print(f"Scores are {game.side_names[0]}'s; losses are in {game.worth_name}.")
    start = game.position(record.start, record.setup)
    turn, last_side = game.move_number(start), game.mover(start)
    width = max((len(step.move) for step in found.steps), default=0)
    for step in found.steps:
        turn += step.side is Side.FIRST and last_side is Side.SECOND
        last_side = step.side
        mover = f"{turn:4}. {game.side_names[step.side]}"
        print(f"{mover}  {step.move:{width}}  {_verdict(game, step)}".rstrip())
    for side in Side:
        print(f"{names[side]}: {_summary(found, side)}")
    print(flush=True)


def _verdict(game: AnyGame, step: Step) -> str:
    parts = [f"{game.score_text(Line((), step.evaluation.score, step.evaluation.mate)):>7}"]
    if step.luck is not None:
        parts.append(f"luck {step.luck:+z.3f}")
    if step.grade in ERRORS:
        better = ", ".join(step.better or ["roll"])
        parts.append(f"{step.grade}, loses {step.loss:.3f}; better: {better}")
    elif step.grade is not None and step.luck is None:
        parts.append(step.grade)
    return "  ".join(parts)


def _summary(found: Review, side: Side) -> str:
    summary = found.summary(side)
    parts = ["no choice" if summary.accuracy is None else f"accuracy {summary.accuracy:.0f}%"]
    parts += [f"{error} {summary.counts.get(error, 0)}" for error in ERRORS]
    if summary.luck is not None:
        parts.append(f"luck {summary.luck:+z.3f}")
    return ", ".join(parts)
