"""Backgammon's strength and speed, beside GNU Backgammon's.

`plays` and `cube` grade against a folder of reference data (moves.jsonl, cube.jsonl), which is
for measuring only. `deeper` grades against our own wider search, and is the one to tune by.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import psutil

from engine.games.backgammon.game import GAME
from engine.games.backgammon.identifiers import position_id
from engine.games.backgammon.moves import CubeAction, Move
from engine.games.backgammon.position import Position
from engine.games.game import Setup
from engine.play.job import Job
from engine.play.match import Match
from engine.play.players import parse_player
from engine.play.schedule import Schedule
from engine.play.thinkers import new_thinker
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.report import Report
from engine.search.request import Limits, Options, Request
from engine.search.techniques import Technique

DATA = Path(__file__).parents[2] / "shared" / "data" / "backgammon"
DEPTHS = (1, 2, 3)
WIDE_LINES = 6
SAVERS = (Technique.STAR, Technique.TRANSPOSITIONS)
UNFILTERED_DEPTHS = (2,)

Chooser = Callable[[Position, int], Report[Move]]


def ours(options: Options) -> Chooser:
    searcher = GAME.searcher()

    def choose(position: Position, depth: int) -> Report[Move]:
        searcher.forget()
        return think(searcher, Request((position,), Limits(depth=depth), options))

    choose(GAME.position(setup=Setup(dice="31")), 2)
    return choose


def choosers(asked: argparse.Namespace, depth: int, cubeless: bool) -> Iterator[tuple[str, Any]]:
    """Each program's name, and its answer to a position."""
    choose = ours(
        Options(asked.eval, network=asked.weights, cubeless=cubeless, threads=asked.threads)
    )
    yield "Plyboard", lambda position: choose(position, depth)
    if not asked.alone:
        player = parse_player(f"gnubg,depth={depth}")
        with closing(new_thinker(GAME, player)) as peer:

            def ask(position: Position) -> Report[Move]:
                job = Job(GAME, player, (replace(position, has_cube=not cubeless),))
                return peer.think(job, Control(), lambda _: None)

            ask(GAME.position(setup=Setup(dice="31")))
            yield "GNU Backgammon", ask


def cpu_seconds(program: str) -> float:
    if program == "Plyboard":
        return time.process_time()
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def rows(path: Path, most: int | None) -> list[dict[str, Any]]:
    lines = path.read_text().splitlines()
    return [json.loads(line) for line in lines[:: len(lines) // (most or len(lines)) or 1]]


def with_error(losses: Sequence[float]) -> str:
    return f"{fmean(losses):.4f} ± {1.96 * stdev(losses) / len(losses) ** 0.5:.4f}"


def plays(asked: argparse.Namespace) -> None:
    print("| Program | Depth | Equity lost a decision (95%) | CPU ms a move |")
    print("| --- | ---: | ---: | ---: |")
    cases = [
        (GAME.position(r["id"]), r["plays"]) for r in rows(asked.data / "moves.jsonl", asked.n)
    ]
    for depth in asked.depths:
        for program, choose in choosers(asked, depth, cubeless=True):
            began = cpu_seconds(program)
            moves = [choose(position).move for position, _ in cases]
            milliseconds = 1000 * (cpu_seconds(program) - began) / len(cases)
            losses = [
                max(equities.values()) - equities[position_id(position.after(move))]
                for (position, equities), move in zip(cases, moves, strict=True)
            ]
            print(
                f"| {program} | {depth} | {with_error(losses)} | {milliseconds:.1f} |", flush=True
            )


def cube(asked: argparse.Namespace) -> None:
    print("| Program | Depth | Lost as doubler (95%) | Lost as taker (95%) |")
    print("| --- | ---: | ---: | ---: |")
    for depth in asked.depths:
        for program, choose in choosers(asked, depth, cubeless=False):
            doubler, taker = [], []
            for row in rows(asked.data / "cube.jsonl", asked.n):
                position = GAME.position(row["id"])
                wait, take, drop = row["no_double"], row["double_take"], row["double_pass"]
                doubles = choose(position).move is CubeAction.DOUBLE
                takes = choose(position.after(CubeAction.DOUBLE)).move is CubeAction.TAKE
                doubler.append(max(wait, min(take, drop)) - (min(take, drop) if doubles else wait))
                taker.append((take if takes else drop) - min(take, drop))
            print(f"| {program} | {depth} | {with_error(doubler)} | {with_error(taker)} |")


def games(asked: argparse.Namespace) -> None:
    print("| Depth | Games | Points a game against GNU Backgammon's 0-ply (95%) |")
    print("| ---: | ---: | ---: |")
    for depth in asked.depths:
        players = parse_player(f"depth={depth}"), parse_player("gnubg,depth=1")
        match = Match(Schedule(GAME, Setup(), players, seed=1), asked.n or 2000, asked.threads)
        match.play(lambda _: None)
        points = f"{match.score.points_per_game:+.3f} ± {match.score.points_error:.3f}"
        print(f"| {depth} | {asked.n or 2000} | {points} |", flush=True)


def own_decisions(choose: Chooser) -> Iterator[Position]:
    """Every third choice of play in seeded games of self-play."""
    dice, position = random.Random(1), GAME.position()
    while True:
        position = GAME.position() if position.outcome else position
        position = position.after(GAME.roll(position, dice))
        if len(position.legal_moves()) > 1 and dice.randrange(3) == 0:
            yield position
        position = position.after(choose(position, 1).best.moves[0])


def deeper(asked: argparse.Namespace) -> None:
    """Grade `--weights` by the shipped weights at depth 3, with a wide filter at the root."""
    print("| Depth | Equity lost a decision, by our own wide search (95%) |")
    print("| ---: | ---: |")
    judge = GAME.searcher()
    choose = ours(Options(asked.eval, network=asked.weights))
    losses: dict[int, list[float]] = {depth: [] for depth in asked.depths}
    for position in islice(own_decisions(ours(Options())), asked.n or 1000):
        request: Request[Position, Move] = Request(
            (position,), Limits(depth=3), Options(lines=WIDE_LINES)
        )
        best = think(judge, request).best.score
        for depth, lost in losses.items():
            chosen = replace(request, root_moves=choose(position, depth).best.moves[:1])
            lost.append(max(best - think(judge, chosen).best.score, 0))
    for depth, lost in losses.items():
        print(f"| {depth} | {with_error(lost)} |")


def techniques(asked: argparse.Namespace) -> None:
    """What each technique saves, and a second thread, by the wall clock. Needs two idle cores."""
    print("| Search | Depth | Nodes a play | ms a play |")
    print("| --- | ---: | ---: | ---: |")
    positions = list(islice(own_decisions(ours(Options())), asked.n or 200))
    usual = Options(asked.eval, network=asked.weights)
    unfiltered = less(usual, Technique.FILTERS)
    searches = {
        "As usual": (usual, asked.depths),
        "Two threads": (replace(usual, threads=2), asked.depths),
        **{f"Without `{name}`": (less(usual, name), asked.depths) for name in SAVERS},
        "Without `filters`": (unfiltered, UNFILTERED_DEPTHS),
        **{f"And `{name}`": (less(unfiltered, name), UNFILTERED_DEPTHS) for name in SAVERS},
    }
    for name, (options, depths) in searches.items():
        choose = ours(options)
        for depth in depths:
            began = time.perf_counter()
            nodes = fmean(choose(position, depth).nodes for position in positions)
            milliseconds = 1000 * (time.perf_counter() - began) / len(positions)
            print(f"| {name} | {depth} | {nodes:,.0f} | {milliseconds:.1f} |", flush=True)


def less(options: Options, technique: Technique) -> Options:
    return replace(options, without=options.without | {technique})


def opening(asked: argparse.Namespace) -> None:
    """The figures from which the match equity table is computed."""
    choose, start = ours(Options(asked.eval, network=asked.weights)), GAME.position()
    firsts, replies = [], []
    for roll in GAME.rolls(start):
        best = choose(start.after(roll), 3).best
        played = start.after(roll).after(best.moves[0])
        firsts.append(best.chances)
        replies += [choose(played.after(reply), 2).best.chances for reply in GAME.rolls(played)]
    for level in ("gammon", "backgammon"):
        rate = fmean(each[f"win_{level}"] + each[f"lose_{level}"] for each in replies) / 2
        print(f"Each side wins a {level} or more in {rate:.4f} of games")
    behind = [fmean(max(0.5 - each["win"], 0) for each in turn) for turn in (firsts, replies)]
    print(f"The swing after a side's first turn is {2 * fmean(behind):.4f}")


def main() -> None:
    parts = {part.__name__: part for part in (plays, cube, games, deeper, techniques, opening)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("-n", type=int, help="about this many positions or games")
    parser.add_argument("--depths", type=int, nargs="+", default=DEPTHS)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--weights", type=Path, help="not for games")
    parser.add_argument("--eval", choices=GAME.evaluations, help="not for games")
    parser.add_argument("--threads", type=int, default=1, help="for games: how many at a time")
    parser.add_argument("--alone", action="store_true", help="leave GNU Backgammon out")
    asked = parser.parse_args()
    parts[asked.part](asked)


if __name__ == "__main__":
    main()
