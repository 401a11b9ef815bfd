"""Processor time and memory of each command, on a usual input and on one ten times as large.

    python -m benchmarks.commands [--only WORD...] [--seed N]

Times include starting Python and all child processes. It does not run on Windows.
"""

import argparse
import contextlib
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.record import Ply, new_record, replay
from gameui.terminal.upkeep import wait_for_compile
from saves.disk import HOME_VARIABLE
from saves.files import write_games
from tests.saves.records import random_game

MAIN = Path(__file__).parents[1] / "main.py"
SCALES = (1, 10)
SUFFIXES = {"chess": ".pgn", "backgammon": ".mat", "mancala": ".json"}
DIFFERENT_GAMES = 50
MAXRSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
# A process's peak memory starts at its parent's, so a small one starts each command.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


def run(*arguments, typed=""):
    """Seconds of processor time, and the megabytes of the largest process."""
    command = [sys.executable, "-S", "-c", MEASURE, sys.executable, MAIN, *map(str, arguments)]
    seconds, peak = map(float, subprocess.check_output(command, input=typed, text=True).split())
    return seconds, peak / MAXRSS_PER_MEGABYTE


def positions(name, count, seed):
    game, texts = load_game(name), []
    while len(texts) < count:
        line = replay(random_game(name, f"{seed} {len(texts)}", most_plies=100))
        texts += [game.encode(each) for each in line.positions if not game.may_roll(each)]
    return "\n".join(texts[:count])


def long_game(plies, seed):
    """Random chess in which nobody captures or mates if there is another move."""
    game, chance = load_game("chess"), random.Random(seed)
    board, moves = game.position().scratch_board(), []
    while len(moves) < plies:
        legal = list(board.generate_legal_moves())
        quiet = [move for move in legal if not (board.is_capture(move) or board.gives_check(move))]
        moves.append(Ply(board.san_and_push(chance.choice(quiet or legal))))
    return new_record(game, game.position(), plies=tuple(moves))


def uci_game(record):
    """What a program sends over a game: all the moves so far, at each turn."""
    moves = [move.uci() for move in replay(record).moves]
    turns = (f"position startpos moves {' '.join(moves[:count])}" for count in range(len(moves)))
    return "uci\nisready\n" + "".join(f"{turn}\ngo depth 1\n" for turn in turns)


def cases(scale, seed):
    """Each has a label and a function that measures it. Files go in the working folder."""
    for name in GAME_NAMES:
        yield from position_cases(name, 100 * scale, seed)
        games = (2 if name in ("chess", "backgammon") else 20) * 2 * scale
        match = ["match", name, "depth=1", "depth=1", "--games", games, "--seed", seed]
        out = ["--out", f"match-{name}{SUFFIXES.get(name, '.json')}"]
        yield f"match {name}, {games:,} games", lambda match=match + out: run(*match)
    for name, suffix in SUFFIXES.items():
        yield from library_cases(name, Path(f"games{suffix}"), 100 * scale, seed)
    yield f"list, {3 * 100 * scale:,} games", lambda: run("list")
    record = long_game(100 * scale, seed)
    write_games(Path("long.pgn"), [record])
    size = f"a game of {len(record.plies):,} plies"
    yield f"import {size}", lambda: run("import", "long.pgn")
    yield f"review {size}, depth 2", lambda: run("review", "long.pgn", "--depth", 2)
    yield f"uci, {size}", lambda: run("uci", typed=uci_game(record))


def position_cases(name, count, seed):
    commands = [["moves"], ["analyse", "--depth", 1], ["perft", "--depth", 2]]
    for command in commands[:2] if load_game(name).has_dice else commands:
        arguments = [command[0], name, *command[1:], "--positions", "-", "--json"]
        yield (
            f"{command[0]} {name}, {count:,} positions",
            lambda arguments=arguments: run(*arguments, typed=positions(name, count, seed)),
        )


def library_cases(name, path, count, seed):
    def import_them():
        setup = Setup("money") if load_game(name).has_dice else None
        seeds = (f"{seed} {number}" for number in range(DIFFERENT_GAMES))
        games = [random_game(name, each, setup=setup, most_plies=100) for each in seeds]
        write_games(path, games * (count // DIFFERENT_GAMES))
        return run("import", path)

    first = list(SUFFIXES).index(name) * count + 1
    ids = range(first, first + count)
    yield f"import {path.suffix}, {count:,} games", import_them
    yield f"export {path.suffix}, {count:,} games", lambda: run("export", *ids, path, "--force")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[""], help="words in the cases' labels")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in GAME_NAMES:
        wait_for_compile(load_game(name))
    print("--help: {:.2f} s, {:.0f} MB".format(*run("--help")))
    for scale in SCALES:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            os.environ[HOME_VARIABLE] = folder
            for label, measure in cases(scale, options.seed):
                if any(word in label for word in options.only):
                    print("{}: {:.2f} s, {:.0f} MB".format(label, *measure()), flush=True)


if __name__ == "__main__":
    main()
