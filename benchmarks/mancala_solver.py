"""Times exact solutions of Kalah(6,4): of the start, and of positions from played games.

It uses the largest endgame table that is built (`plyboard tables mancala --size 20`).
"""

import json
import random
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from engine.games import load_game
from engine.games.game import Setup
from engine.games.mancala.position import Position
from engine.games.mancala.rules import PITS
from engine.games.mancala.tables import largest_table
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

GAME = load_game("mancala")
BANDS = (range(25, 37), range(37, 41))
_RANDOM_SHARE = 0.2


def played_position(setup: Setup, band: range, chance: random.Random) -> Position:
    """From a game between weak players who look one to three plies ahead."""
    searcher = GAME.searcher()
    while True:
        position, stones = GAME.position(None, setup), chance.choice(band)
        while position.in_play > stones:
            request = Request((position,), Limits(chance.randint(1, 3)), Options("stores"))
            move = think(searcher, request).move
            if chance.random() < _RANDOM_SHARE:
                move = chance.choice(GAME.legal_moves(position))
            position = GAME.after(position, move)
        if position.in_play in band:
            return position


def check_reference(path: Path, options: Options) -> None:
    """Lines of JSON with `position`, `rules`, `in_play`, and the value of each of the `moves`."""
    searcher, right, quick, slowest = GAME.searcher(), 0, 0, 0.0
    rows = [row for row in map(json.loads, path.read_text().splitlines()) if row["moves"]]
    timed = [row for row in rows if row["in_play"] <= BANDS[0][-1]]
    for row in rows:
        position = GAME.position(row["position"], Setup(row["rules"]))
        searcher.forget()
        report = think(searcher, Request((position,), options=options))
        if row in timed:
            quick, slowest = quick + (report.seconds <= 1), max(slowest, report.seconds)
        every = think(searcher, Request((position,), options=replace(options, lines=PITS))).finding
        values = {str(line.moves[0]): line.score for line in every.lines}
        right += every.proved and values == row["moves"] and report.best.score == row["value"]
    print(f"{right} of {len(rows)} reference positions have the right value for every move")
    print(f"{quick} of {len(timed)} were proved in 1 s; the slowest took {slowest:.2f} s")


def main(
    positions: int = 50,
    rules: Annotated[list[str] | None, typer.Option()] = None,
    hash_megabytes: int = 256,
    seed: int = 0,
    reference: Path | None = None,
) -> None:
    searcher, options = GAME.searcher(), Options(hash_megabytes=hash_megabytes)
    if reference is not None:
        check_reference(reference, options)
        return
    for setup in map(Setup, rules or GAME.rule_sets):
        start = GAME.position(None, setup)
        table = largest_table(start.empty_capture)
        print(f"{setup.rules}, with a table of {table[0] if table else 0} stones")
        chance = random.Random(seed)
        for band in BANDS:
            proved = 0
            for _ in range(positions):
                position = played_position(setup, band, chance)
                request = Request((position,), Limits(seconds=1), options)
                searcher.forget()
                proved += think(searcher, request).finding.proved
            print(f"  {band[0]} to {band[-1]} stones: {proved} of {positions} proved in 1 s")
        searcher.forget()
        report = think(searcher, Request((start,), Limits(seconds=60), options))
        verdict = f"{report.best.score:+g}" if report.finding.proved else "not proved"
        print(f"  start: {verdict} in {report.seconds:.1f} s, {report.nodes:,} nodes")


if __name__ == "__main__":
    typer.run(main)
