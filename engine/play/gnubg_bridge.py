"""Runs inside GNU Backgammon's own Python: a JSON question a line in, and its answer out."""

import json
import sys
from typing import Any

import gnubg  # type: ignore[import-not-found]

BAR = 24
ROLLER = 1


def answer(question: dict[str, Any]) -> dict[str, Any]:
    board = gnubg.positionfromid(question["position"])  # The side on roll comes second.
    cube = {**gnubg.cubeinfo(*question["cube"]), "jacoby": 0, "beavers": 0}
    how = {"deterministic": 1, "prune": 1, "noise": 0.0, **question["search"]}
    if question["dice"] is None:
        return {"equities": gnubg.cfevaluate(board, cube, how)[1:4]}
    places = gnubg.findbestmove(board, cube, how, tuple(question["dice"]))
    steps = [step for step in zip(places[::2], places[1::2], strict=True) if step[0] > 0]
    reply = {**cube, "move": 1 - ROLLER}
    equity = gnubg.evaluate(after(board, steps), reply, {**how, "plies": 0})[5]
    return {"steps": steps, "equity": -equity}


def after(board: Any, steps: list[tuple[int, int]]) -> Any:
    """The board with the other side on roll."""
    other, own = map(list, board)
    for source, target in steps:
        own[source - 1] -= 1
        if target > 0:
            own[target - 1] += 1
            other[BAR] += other[BAR - target]
            other[BAR - target] = 0
    return tuple(own), tuple(other)


print("{}", flush=True)
for line in sys.stdin:
    print(json.dumps(answer(json.loads(line))), flush=True)
