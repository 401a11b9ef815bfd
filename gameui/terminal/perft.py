"""`plyboard perft`."""

import time
from typing import Annotated, Any

from typer import Option

from gameui.terminal import arguments as given
from gameui.terminal.output import print_json
lazy from gameui.terminal.positions import answer_each


def perft(
    game_name: given.GameName,
    depth: Annotated[int, Option(metavar="N", help="Plies in each sequence.")],
    position: given.PositionWords = None,
    positions: given.PositionsFile = None,
    rules: given.Rules = given.STANDARD_RULES,
    stones: given.Stones = None,
    as_json: given.AsJson = False,
) -> None:
    """Count the move sequences of a given length."""
    game, setup = given.game_and_setup(game_name, rules, stones)

    def answer(start: Any) -> None:
        game.perft(start, 1)  # Loads the machine code, which is no part of the count's time.
        began = time.perf_counter()
        nodes = game.perft(start, depth)
        seconds = time.perf_counter() - began
        text = game.encode(start)
        if as_json:
            print_json({"position": text, "depth": depth, "nodes": nodes, "seconds": seconds})
        else:
            print(f"{text}  depth {depth}: {nodes:,} in {seconds:.3f} s", flush=True)

    answer_each(answer, game, setup, position, positions, as_json)
