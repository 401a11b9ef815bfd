"""How far past its time limit each game's search answers, over positions of random games."""

import random
import time

import typer

from engine.games import GAME_NAMES, load_game
from engine.play.thinkers import warm_up
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

_LIMITS = (0.005, 0.02, 0.1, 0.3)


def main(searches: int = 100, seed: int = 0) -> None:
    chance = random.Random(seed)
    for game in map(load_game, GAME_NAMES):
        searcher, history, overruns = game.searcher(), (game.position(),), []
        warm_up(game, searcher, Options())
        while len(overruns) < searches:
            position = history[-1]
            if game.may_roll(position):
                move = game.roll(position, chance)
            else:
                limit, started = chance.choice(_LIMITS), time.perf_counter()
                think(searcher, Request(history, Limits(seconds=limit)))
                overruns.append(time.perf_counter() - started - limit)
                move = chance.choice(game.legal_moves(position))
            history += (game.after(position, move),)
            if game.outcome(history) is not None:
                history = (game.position(),)
        print(f"{game.name}: at most {1000 * max(*overruns, 0):.1f} ms over in {searches} searches")


if __name__ == "__main__":
    typer.run(main)
