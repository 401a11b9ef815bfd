"""Times exact solutions of Kalah(6,4): of the start, and of positions from played games.

It uses the largest endgame table that is built (`plyboard tables mancala --size 20`).
"""

import random
from typing import Annotated

import typer

from engine.games import load_game
from engine.games.game import Setup, Side
from engine.games.mancala.position import Position
from engine.games.mancala.tables import largest_table
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

GAME = load_game("mancala")
BANDS = (range(25, 37), range(37, 41))
_RANDOM_SHARE = 0.2


def in_play(position: Position) -> int:
    return sum(position.holes) - sum(map(position.store, Side))


def played_position(setup: Setup, band: range, chance: random.Random) -> Position:
    """From a game between weak players who look one to three plies ahead."""
    searcher = GAME.searcher()
    while True:
        position, stones = GAME.position(None, setup), chance.choice(band)
        while in_play(position) > stones:
            request = Request((position,), Limits(chance.randint(1, 3)), Options("stores"))
            move = think(searcher, request).move
            if chance.random() < _RANDOM_SHARE:
                move = chance.choice(GAME.legal_moves(position))
            position = GAME.after(position, move)
        if in_play(position) in band:
            return position


def main(
    positions: int = 50,
    rules: Annotated[list[str] | None, typer.Option()] = None,
    hash_megabytes: int = 256,
    seed: int = 0,
) -> None:
    searcher, options = GAME.searcher(), Options(hash_megabytes=hash_megabytes)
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
