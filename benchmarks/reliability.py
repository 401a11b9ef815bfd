"""Plays the engine against itself under a fast clock, and counts every kind of fault.

The exit status is 1 if there was any.
"""

import argparse
import math
import sys
import time

from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.clock import parse_time_control
from engine.play.compiler import compile_game
from engine.play.job import Fault
from engine.play.match import Match
from engine.play.players import Player
from engine.play.record import TimeControl
from engine.play.referee import Result
from engine.play.schedule import Schedule

COUNTED = (Fault.ILLEGAL, Fault.CRASH, Fault.STALL, Fault.TIMEOUT)


def measure(name: str, games: int, jobs: int, clock: TimeControl, seed: int) -> int:
    """Print a row of the table, and return the number of faults."""
    compile_game(name)
    match = Match(
        Schedule(load_game(name), Setup(), (Player(), Player()), seed, clock), games, jobs
    )
    least, began = math.inf, time.perf_counter()

    def on_result(result: Result) -> None:
        nonlocal least
        clocks = [ply.clock for ply in result.record.plies if ply.clock is not None]
        least = min([least, *(left - clock.increment for left in clocks)])
        if result.fault is not None:
            print(f"{name}, game {result.number + 1}: {result.message}", file=sys.stderr)

    match.play(on_result)
    counts = [match.score.games, *(match.score.faults[fault] for fault in COUNTED)]
    times = [f"{least * 1000:.0f} ms", f"{time.perf_counter() - began:.0f} s"]
    print("|", " | ".join([name, *map(str, counts), *times]), "|", flush=True)
    return match.score.faults.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GAME_NAMES, default=GAME_NAMES)
    parser.add_argument("--games", type=int, default=1000, help="of each kind")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--clock", type=parse_time_control, default="1+0.01")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    print("| Game | Games | Illegal | Crashes | Stalls | Time losses | Least time left | Took |")
    print("| --- |" + " ---: |" * 7)
    faults = [
        measure(name, asked.games, asked.jobs, asked.clock, asked.seed) for name in asked.only
    ]
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
