"""`plyboard train`: make a game's weights from self-play."""

import contextlib
import math
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Option

from engine.errors import InputError, check_choice
from gameui.terminal.arguments import AsJson, GameName
from gameui.terminal.display import one_line, progress_bar
from gameui.terminal.failures import INTERRUPTED
from gameui.terminal.output import print_json
lazy from engine.games import load_game
lazy from engine.learning import training
lazy from engine.learning.checkpoint import Effort
lazy from engine.learning.training import Round
lazy from engine.search.request import MAX_THREADS
lazy from gameui.terminal.samuel import run_samuel
lazy from saves.disk import data_folder

_SHIPPED = "shipped"
_REPORT_SECONDS = 60

_SELF_PLAY, _SAMUEL = "self-play", "samuel"
_USUAL_MINUTES = {_SELF_PLAY: 60, _SAMUEL: 2}

_Method = Annotated[
    str,
    Option(metavar="NAME", help=f"`{_SAMUEL}` teaches the linear evaluation, and prints it."),
]
_Minutes = Annotated[
    float | None, Option(metavar="M", help=f"How long to train: 60, or 2 with `{_SAMUEL}`.")
]
_Out = Annotated[
    Path | None,
    Option(metavar="FILE", help="Where the weights go. A file that exists is trained further."),
]
_Start = Annotated[
    str | None,
    Option(metavar="FILE", help=f"Begin from these weights, or from `{_SHIPPED}`; else at random."),
]
_Threads = Annotated[
    int | None, Option(metavar="N", help="Threads that play; by default one for each core.")
]
_Seed = Annotated[int, Option(metavar="N", min=0, help="Seed of the first weights and the dice.")]


def train(
    game_name: GameName,
    method: _Method = _SELF_PLAY,
    minutes: _Minutes = None,
    out: _Out = None,
    start: _Start = None,
    threads: _Threads = None,
    seed: _Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Teach a game's networks by self-play. Stop at any time: the same command carries on."""
    check_choice("method", method, _USUAL_MINUTES)
    minutes = _USUAL_MINUTES[method] if minutes is None else minutes
    if not 0 < minutes < math.inf:
        raise InputError(f"minutes must be above 0, not {minutes:g}")
    if threads is not None and not 1 <= threads <= MAX_THREADS:
        raise InputError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
    if method == _SAMUEL:
        if (out, start, threads) != (None, None, None):
            raise InputError("Samuel's method takes no --out, --start or --threads")
        run_samuel(load_game(game_name.lower()), 60 * minutes, seed, as_json)
        return
    trainer = load_game(game_name.lower()).trainer()
    plan = training.Plan(
        out=out or data_folder() / "training" / trainer.shipped.name,
        seconds=60 * minutes,
        threads=threads or min(os.cpu_count() or 1, MAX_THREADS),
        start=None if start is None else trainer.shipped if start == _SHIPPED else Path(start),
        seed=seed,
    )
    if not as_json:
        verb = "Carrying on from" if plan.out.exists() else "Keeping the weights in"
        print(verb, one_line(plan.out), flush=True)
    previous = signal.signal(signal.SIGTERM, lambda *_: sys.exit(INTERRUPTED))
    try:
        with contextlib.closing(training.train(trainer, plan)) as rounds:
            _follow(rounds, as_json)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _follow(rounds: Iterator[tuple[Effort, Round]], as_json: bool) -> None:
    recent: list[tuple[Effort, Round]] = []
    with progress_bar() as show:
        for effort, done in rounds:
            show("Seconds", int(effort.run_seconds), int(effort.planned_seconds))
            recent.append((effort, done))
            is_last = effort.run_seconds >= effort.planned_seconds
            if is_last or effort.run_seconds - recent[0][0].run_seconds >= _REPORT_SECONDS:
                _report(effort, [done for _, done in recent], as_json)
                recent.clear()


def _report(effort: Effort, rounds: list[Round], as_json: bool) -> None:
    measures = {name: fmean(done.measures[name] for done in rounds) for name in rounds[0].measures}
    if as_json:
        print_json({name: getattr(effort, name) for name in effort.__struct_fields__} | measures)
        return
    print(
        f"{effort.run_seconds / 60:.1f} of {effort.planned_seconds / 60:g} min",
        f"{effort.games:,} games",
        f"{effort.core_seconds / 3600:.2f} core-hours",
        *(f"{name.replace('_', ' ')} {value:.4f}" for name, value in measures.items()),
        sep="   ",
        flush=True,
    )
