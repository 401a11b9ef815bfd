"""Chess nodes a second beside Stockfish's: the same positions, taken in turn, one thread each."""

from typing import Annotated

import chess.engine
import typer

from benchmarks.peers import open_peer
from engine.games import load_game
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

GAME = load_game("chess")
_SHORT_SEARCH = Limits(nodes=3_000)


def game_positions(count: int) -> list[object]:
    """Positions spread over games that the engine plays against itself, opening to ending."""
    positions: list[object] = []
    searcher = GAME.searcher()
    for first_move in GAME.legal_moves(GAME.position())[::-1]:
        history = (GAME.after(GAME.position(), first_move),)
        while GAME.outcome(history) is None and len(history) < 100:
            report = think(searcher, Request(history, _SHORT_SEARCH))
            if len(history) % 19 == 10 and report.best.mate is None:
                positions.append(history[-1])
            history += (GAME.after(history[-1], report.move),)
        if len(positions) >= count:
            break
    return positions[:count]


def main(
    positions: int = 30,
    seconds: float = 1.0,
    evaluation: Annotated[str | None, typer.Option("--eval")] = None,
) -> None:
    searcher = GAME.searcher()
    nodes, spent = {"Plyboard": 0, "Stockfish": 0}, {"Plyboard": 0.0, "Stockfish": 0.0}
    with open_peer("stockfish") as stockfish:
        for position in game_positions(positions):
            searcher.forget()
            request = Request((position,), Limits(seconds=seconds), Options(evaluation))
            report = think(searcher, request)
            nodes["Plyboard"] += report.nodes
            spent["Plyboard"] += report.seconds
            board = chess.Board(GAME.encode(position))
            info = stockfish.analyse(board, chess.engine.Limit(time=seconds), game=position)
            nodes["Stockfish"] += info["nodes"]
            spent["Stockfish"] += info["time"]
    speeds = {name: nodes[name] / spent[name] for name in nodes}
    for name, speed in speeds.items():
        print(f"{name}: {speed / 1e6:.2f} M nodes/s")
    print(f"ratio: {speeds['Plyboard'] / speeds['Stockfish']:.2f}")


if __name__ == "__main__":
    typer.run(main)
