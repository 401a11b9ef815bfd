"""Counts the moves that the top level plays in Kalah(6,4) without having proved them best.

Its opponents search one to eight plies, and play some moves at random. It uses the largest
endgame table that is built, so give it a `PLYBOARD_TABLES` with only the default ones.
"""

import random
from collections import Counter

import typer

from engine.games import load_game
from engine.games.game import Setup, Side
from engine.play.players import Player
from engine.play.seating import seated_record
from engine.play.table import Table
from engine.play.thinkers import SearchThinker
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

GAME = load_game("mancala")
TOP = Player(level=len(GAME.levels))
_RANDOM_SHARES = (0.0, 0.1, 0.3, 1.0)
_DEEPEST = 8


def main(games: int = 100, seed: int = 0) -> None:
    thinker, rival, chance = SearchThinker(GAME), GAME.searcher(), random.Random(seed)
    for setup in map(Setup, GAME.rule_sets):
        sources, slowest = Counter[str](), 0.0
        for number in range(games):
            table = Table(seated_record(GAME, GAME.position(None, setup), setup, (TOP, TOP)))
            depth, random_share = chance.randint(1, _DEEPEST), chance.choice(_RANDOM_SHARES)
            thinker.prepare(table.job(), Control())
            while job := table.job():
                if GAME.mover(job.position) is Side(number % len(Side)):
                    report = thinker.think(job, Control(), id)
                    sources[report.finding.source if report.finding.proved else "unproved"] += 1
                    slowest = max(slowest, report.seconds)
                else:
                    moves = GAME.legal_moves(job.position)
                    choices = (chance.choice(moves),) if chance.random() < random_share else moves
                    options = Options(chance.choice(GAME.evaluations), hash_megabytes=1)
                    report = think(rival, Request(job.positions, Limits(depth), options, choices))
                table.obey(report)
        counts = ", ".join(f"{sources[name]} {name}" for name in ("book", "search", "unproved"))
        print(f"{setup.rules}: {counts}; the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    typer.run(main)
