"""Builds chess tables afresh, times that, and checks them against the rules and known figures."""

import argparse
import itertools
import os
import tempfile
import time
from pathlib import Path

import chess

from engine.games.chess.endgames.catalogue import chosen_specs
from engine.games.chess.endgames.mates import MateTables, stored_tables
from engine.games.chess.game import GAME
from engine.search.deepening import think
from engine.search.request import Limits, Request
from engine.tables import FOLDER_VARIABLE, build
from tests.tables.endings import longest_mate, random_boards, score_by_moves

KNOWN_LONGEST = {"KQK": 10, "KRK": 16, "KPK": 28, "KBBK": 19, "KBNK": 33, "KQKR": 35}
HARDEST_KBNK = "8/8/7N/8/8/8/8/K1k1B3 w - - 0 1"


def timed_build(spec, folder, seconds):
    if spec.title not in seconds:
        for need in spec.needs:
            timed_build(need, folder, seconds)
        began = time.process_time()
        build(spec, folder, lambda *_: None)
        seconds[spec.title] = time.process_time() - began


def double_steps(count):
    """Positions in which a pawn can step past another, and so may be taken en passant."""
    boards = (board for board in random_boards("KPKP", 10**9) if any(_passes(board)))
    return itertools.islice(boards, count)


def _passes(board):
    for move in board.generate_legal_moves(board.pawns):
        after = board.copy()
        after.push(move)
        yield after.has_legal_en_passant()


def play_out(fen):
    """Both sides play from the tables. Returns the outcome and the winner's moves."""
    searcher, history = GAME.searcher(), (GAME.position(fen),)
    while GAME.outcome(history) is None:
        move = think(searcher, Request(history, Limits(depth=1))).move
        history += (GAME.after(history[-1], move),)
    return GAME.outcome(history), len(history) // 2


def report(endings, samples, folder):
    seconds = {}
    for spec in chosen_specs(None, endings):
        timed_build(spec, folder, seconds)
    mates, faults = MateTables(stored_tables()), 0
    print("ending      MB  CPU s  longest mate  known  disagreements with the rules")
    for ending, table in mates.tables.items():
        name, boards = ending.name, list(random_boards(ending.name, samples))
        boards += double_steps(samples) if name == "KPKP" else []
        wrong = sum(mates.score(board) != score_by_moves(mates, board) for board in boards)
        longest, known = longest_mate(table), KNOWN_LONGEST.get(name, "")
        faults += wrong + (known not in ("", longest))
        figures = f"{len(table) / 1e6:6.1f} {seconds[name]:6.1f} {longest:13} {known:>6}"
        print(f"{name:7} {figures}  {wrong} of {len(boards)}", flush=True)
    print(f"In all {sum(seconds.values()):.0f} s; the first table's time includes any compile.")
    if mates.score(chess.Board(HARDEST_KBNK)) is not None:
        outcome, moves = play_out(HARDEST_KBNK)
        faults += outcome.reason != "checkmate"
        print(f"KBNK against best defence: {outcome.reason} after {moves} moves")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("endings", nargs="*", default=list(KNOWN_LONGEST), help="names, or all")
    parser.add_argument("--samples", type=int, default=500, help="positions checked a table")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ[FOLDER_VARIABLE] = folder
        faults = report(arguments.endings, arguments.samples, Path(folder))
    raise SystemExit(f"{faults} faults" if faults else 0)


if __name__ == "__main__":
    main()
