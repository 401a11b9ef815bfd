"""What Samuel's method learns from zero weights, and a match against its starting point.

python -m benchmarks.samuel [--only GAME] [--seconds 60] [--games 100] [--seed 0]
"""

import argparse
import random
import time

from engine.games import GAME_NAMES, load_game
from engine.lab.learning import OPENING_PLIES, samuel, weighted_player
from engine.lab.sparring import Ring


def learned(game, seconds, seed):
    """The milestone after so many seconds of processor time, compiling left out."""
    milestones = samuel(game, seed)
    next(milestones)
    end = time.process_time() + seconds
    return next(each for each in milestones if time.process_time() >= end)


def match(game, weights, games, seed):
    """The learner's wins, draws and losses."""
    players = [weighted_player(game.features, each) for each in (weights, (0,) * len(weights))]
    ring = Ring(game, random.Random(seed + 1))
    points = [ring.play(players, 0, OPENING_PLIES).points for _ in range(games)]
    return [points.count(result) for result in (1, 0.5, 0)]


def main():
    names = [name for name in GAME_NAMES if load_game(name).features]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", choices=names)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    print("| Game | Games learned from | Won, drawn, lost | Weights |\n| --- | --- | --- | --- |")
    for game in map(load_game, asked.only or names):
        last = learned(game, asked.seconds, asked.seed)
        results = ", ".join(map(str, match(game, last.options.weights, asked.games, asked.seed)))
        weights = ", ".join(f"{name} {weight:.2f}" for name, weight in last.curves.items())
        print(f"| {game.title} | {last.games:,} | {results} | {weights} |", flush=True)


if __name__ == "__main__":
    main()
