"""What the trace costs while it is off: the engine against a copy whose trace calls are empty.

python -m benchmarks.trace_cost [--only GAME] [--pairs 100]
"""

import argparse
import ast
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from engine.games import GAME_NAMES

ROOT = Path(__file__).parent.parent
NODES = {"tictactoe": 400_000, "mancala": 200_000, "chess": 80_000, "backgammon": 60_000}
SEARCHES = """if True:
    import sys, time
    from engine.games import load_game
    from engine.games.game import Setup
    from engine.search.deepening import think
    from engine.search.request import Limits, Options, Request
    game = load_game(sys.argv[1])
    position = game.position(None, Setup(dice="31" if game.has_dice else None))
    # Tic-tac-toe would be solved too soon to time.
    options = Options(only=frozenset() if game.name == "tictactoe" else None, hash_megabytes=1)
    request = Request((position,), Limits(nodes=int(sys.argv[2])), options)
    searcher = game.searcher()
    for _ in sys.stdin:
        searcher.forget()
        started = time.process_time()
        nodes = think(searcher, request).nodes
        print(nodes, time.process_time() - started, flush=True)
"""


class WithoutTrace(ast.NodeTransformer):
    """Drops every `if` that asks whether the recorder is on."""

    dropped = 0

    def visit_If(self, node):
        if ast.unparse(node.test) not in ("trace.address", "walk.recorder.address"):
            return self.generic_visit(node)
        self.dropped += 1
        return ast.Pass()


def copy_without_trace(folder):
    for package in ("engine", "assets"):
        shutil.copytree(ROOT / package, folder / package)
    for name in ("trace.py", "expectiminimax.py"):
        file, stripper = folder / "engine" / "search" / name, WithoutTrace()
        file.write_text(ast.unparse(stripper.visit(ast.parse(file.read_text()))))
        assert stripper.dropped, f"{name} has no trace calls to drop"


def search(child):
    print(file=child.stdin, flush=True)
    nodes, seconds = child.stdout.readline().split()
    return int(nodes), float(seconds)


def start(name, root, settings):
    environment = os.environ | {"PYTHONPATH": str(root), "PLYBOARD_TABLES": "off"} | settings
    command, pipe = [sys.executable, "-c", SEARCHES, name, str(NODES[name])], subprocess.PIPE
    return subprocess.Popen(command, cwd=root, env=environment, stdin=pipe, stdout=pipe, text=True)


def costs(name, copy, pairs):
    """For each pair of equal searches, the share of time that the real engine takes longer."""
    with ExitStack() as stack:
        real = stack.enter_context(start(name, ROOT, {}))
        bare = stack.enter_context(start(name, copy, {"XDG_CACHE_HOME": str(copy / "cache")}))
        assert search(real)[0] == search(bare)[0]
        for pair in range(pairs):
            seconds = {child: search(child)[1] for child in (real, bare)[:: (-1) ** pair]}
            yield math.log(seconds[real] / seconds[bare])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", choices=GAME_NAMES)
    parser.add_argument("--pairs", type=int, default=100)
    asked = parser.parse_args()
    print("| Game | Nodes | Cost | 95% interval |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        copy_without_trace(Path(folder))
        for name in asked.only or GAME_NAMES:
            shares = list(costs(name, Path(folder), asked.pairs))
            mean, error = statistics.fmean(shares), statistics.stdev(shares) / len(shares) ** 0.5
            print(f"| {name} | {NODES[name]:,} | {mean:+.1%} | ±{1.96 * error:.1%} |", flush=True)


if __name__ == "__main__":
    main()
