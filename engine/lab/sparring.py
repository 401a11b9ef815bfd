"""Quick games between two settings of the engine, with the searches that were made in them."""

import random
from dataclasses import dataclass
from typing import Any

from engine.games.game import AnyGame, Outcome, Side
from engine.lab.dice import rolled
from engine.play.players import Player
from engine.search.deepening import think
from engine.search.report import Line
from engine.search.request import Request

LONGEST_GAME = 240
"""Plies, after which a game is broken off and counts as drawn."""


@dataclass(frozen=True, slots=True)
class Bout:
    """`searches` has each position that the first player searched, with its best line."""

    side: Side
    outcome: Outcome | None
    searches: tuple[tuple[Any, Line[Any]], ...]

    @property
    def points(self) -> float:
        """The first player's."""
        if self.outcome is None or self.outcome.winner is None:
            return 0.5
        return float(self.outcome.winner is self.side)


class Ring:
    """The first player changes sides from game to game."""

    def __init__(self, game: AnyGame, chance: random.Random) -> None:
        self._game, self._chance = game, chance
        self.searchers = game.searcher(), game.searcher()
        self._side = Side.SECOND

    def play(
        self, players: tuple[Player, Player], exploration: float = 0.0, random_plies: int = 0
    ) -> Bout:
        """The first `random_plies` moves are random, and so is a share of the rest."""
        game, history, searches = self._game, [self._game.position()], []
        self._side = self._side.other
        while (outcome := game.outcome(history)) is None and len(history) <= LONGEST_GAME:
            position = history[-1]
            if game.may_roll(position):
                history.append(rolled(game, position, self._chance))
                continue
            seat = game.mover(position) is not self._side
            request: Request[Any, Any] = Request(
                tuple(history), players[seat].limits, players[seat].options
            )
            report = think(self.searchers[seat], request)
            if not seat:
                searches.append((position, report.best))
            strays = len(history) <= random_plies or self._chance.random() < exploration
            move = self._chance.choice(game.legal_moves(position)) if strays else report.move
            history.append(game.after(position, move))
        return Bout(self._side, outcome, tuple(searches))
