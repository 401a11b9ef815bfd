"""Counts the positions of an EPD suite in which the engine finds a listed best move."""

from pathlib import Path

import chess
import typer

from engine.games import load_game
from engine.search.deepening import think
from engine.search.request import Limits, Request


def main(suite: Path, seconds: float = 1.0) -> None:
    game = load_game("chess")
    searcher, lines = game.searcher(), suite.read_text(encoding="utf-8").splitlines()
    missed = []
    for line in lines:
        _, operations = chess.Board.from_epd(line)
        searcher.forget()
        report = think(searcher, Request((game.position(line),), Limits(seconds=seconds)))
        if report.move not in operations["bm"]:
            missed.append(operations["id"])
    print(f"{len(lines) - len(missed)} of {len(lines)}; missed: {', '.join(missed) or 'none'}")


if __name__ == "__main__":
    typer.run(main)
