"""What the Lab compiles besides the search. Importing this does not load Numba."""

import random

from engine.games.game import AnyGame
from engine.lab.dice import rolled
from engine.play.compiler import Kernels
from engine.search.request import Limits, Request
lazy from engine.lab.tracing import traced


def _trace_and_explain(game: AnyGame) -> None:
    position = rolled(game, game.position(), random.Random(0))
    traced(game, game.searcher(), Request((position,), Limits(1)))
    for evaluation in game.evaluations:
        game.explain(position, evaluation)


LAB_KERNELS = Kernels("lab", _trace_and_explain)
