"""What the Lab compiles besides the search. Importing this does not load Numba."""

import random

from engine.games.game import AnyGame
from engine.lab.dice import rolled
from engine.play.compiler import Kernels
from engine.search.request import Limits, Request


def _trace_and_explain(game: AnyGame) -> None:
    from engine.lab.tracing import traced

    position = rolled(game, game.position(), random.Random(0))
    traced(game, game.searcher(), Request((position,), Limits(1)))
    for evaluation in game.evaluations:
        game.explain(position, evaluation)


LAB_KERNELS = Kernels("lab", _trace_and_explain)
