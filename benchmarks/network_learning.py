"""How fast the Lab's backgammon network learns, by matches at one ply.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.network_learning [--seconds 60] [--games 200] [--seed 0]
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from engine.games import load_game
from engine.lab.network_learning import learn_network, quick_player
from engine.lab.sparring import Ring


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    asked, game = parser.parse_args(), load_game("backgammon")
    with tempfile.TemporaryDirectory() as folder:
        milestones = learn_network(game, Path(folder), asked.seed)
        first, end = next(milestones), time.process_time() + asked.seconds
        last = next(each for each in milestones if time.process_time() >= end)
        for milestone in (first, last):
            print(f"after {milestone.games:,} games, the plot shows {milestone.results}")
        ring = Ring(game, random.Random(asked.seed + 1))
        players = quick_player(network=last.options.network), quick_player("simple")
        wins = sum(ring.play(players).points for _ in range(asked.games))
        print(f"it wins {wins:g} of {asked.games} games against `simple`")


if __name__ == "__main__":
    main()
