"""Makes an opening book from the engine's own analysis and games.

It always analyses next the line that has given least away, so good lines grow long.
Then it plays quick games from the book, and their results shift the weights.
"""

import heapq
import itertools
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

import chess

from engine.games.book import BookPlan
from engine.games.chess.polyglot import Weights, code_of, key_of
from engine.games.chess.position import Position
from engine.games.game import Game, Side
from engine.search.deepening import think
from engine.search.report import Report
from engine.search.request import Limits, Options, Request
from engine.search.techniques import Technique

_USUAL_SECONDS = 240.0
_ANALYSIS_SHARE = 0.8
_SEARCHES_PER_PLAN = 600
"""A position gets this part of the time, and one early in a good line gets more."""
_MOST_EXTRA_TIME = 10
_CANDIDATES, _FIRST_CANDIDATES = 3, 6
"""How many moves are weighed in a position, and for each side's first move."""
_PROMISE_PER_PLY = 0.8
_MARGIN, _SOFTNESS = 25, 12
"""In centipawns: the most that a move may give away, and the loss that divides a weight by e."""
_MOST_PLIES = 20
_GAME_MOVE = Limits(nodes=3_000)
_LONGEST_GAME, _DECISIVE_SCORE = 160, 500
_PRIOR_GAMES = 20
"""Results are weighed as if each move had also been in this many drawn games."""
_BEST_WEIGHT = 1_000

History = tuple[Position, ...]


@dataclass(slots=True)
class _Choice:
    """`score` and `points` are for the side that makes the move."""

    move: chess.Move
    after: Position
    score: float
    games: int = _PRIOR_GAMES
    points: float = _PRIOR_GAMES / 2


class BookMaker:
    def __init__(self, game: Game[Position, chess.Move], start: Position, plan: BookPlan) -> None:
        self._game, self._start, self._plan = game, start, plan
        self._seconds, self._searcher = plan.seconds or _USUAL_SECONDS, game.searcher()
        self._known: dict[object, list[_Choice]] = {}
        self._search((start,), Limits(depth=1))  # Any compile is no part of the time.
        self._began = time.process_time()

    def weights(self) -> Weights:
        self._analyse(until=lambda: self._share() >= _ANALYSIS_SHARE)
        self._back_up(self._start, {})
        chance = random.Random(0)
        while self._share() < 1:
            self._play(chance)
        weights: dict[int, dict[int, float]] = {}
        waiting = [self._start]
        while waiting:
            position = waiting.pop()
            if position.identity in self._known and key_of(position) not in weights:
                shares = self._shares(position)
                weights[key_of(position)] = {
                    code_of(position, choice.move): _BEST_WEIGHT * share for choice, share in shares
                }
                waiting += [choice.after for choice, _ in shares]
        return weights

    def _share(self) -> float:
        share = min((time.process_time() - self._began) / self._seconds, 1.0)
        self._plan.on_share(share)
        return share

    def _search(self, history: History, limits: Limits, lines: int = 1) -> Report[chess.Move]:
        options = Options(lines=lines, without=frozenset({Technique.TABLES}))
        return think(self._searcher, Request(history, limits, options))

    def _analyse(self, until: Callable[[], bool]) -> None:
        order = itertools.count()
        waiting: list[tuple[float, int, History]] = [(-1.0, next(order), (self._start,))]
        while waiting and not (self._known and until()):
            minus_promise, _, history = heapq.heappop(waiting)
            position = history[-1]
            if position.identity in self._known or self._game.outcome(history):
                continue
            self._known[position.identity] = self._choices(history, -minus_promise)
            for choice, share in self._shares(position) if len(history) < _MOST_PLIES else ():
                rank = minus_promise * share * _PROMISE_PER_PLY
                heapq.heappush(waiting, (rank, next(order), (*history, choice.after)))

    def _choices(self, history: History, promise: float) -> list[_Choice]:
        """Deepens until the position has had its processor time, whatever else is running."""
        seconds = self._seconds / _SEARCHES_PER_PLAN * (1 + _MOST_EXTRA_TIME * promise**2)
        count = _FIRST_CANDIDATES if len(history) <= len(Side) else _CANDIDATES
        began = time.process_time()
        for depth in itertools.count(1):
            finding = self._search(history, Limits(depth), count).finding
            # The next depth would take about as long as all so far.
            if finding.settled or time.process_time() - began > seconds / 2:
                break
        moves = ((line.moves[0], line.score) for line in finding.lines)
        return [_Choice(move, history[-1].after(move), score) for move, score in moves]

    def _back_up(self, position: Position, seen: dict[object, float | None]) -> float | None:
        """Average each move's score with what the analysis after it found; return the best."""
        if position.identity in self._known and position.identity not in seen:
            seen[position.identity] = None
            choices = self._known[position.identity]
            for choice in choices:
                if (reply := self._back_up(choice.after, seen)) is not None:
                    choice.score = (choice.score - reply) / 2
            seen[position.identity] = max(choice.score for choice in choices)
        return seen.get(position.identity)

    def _shares(self, position: Position) -> list[tuple[_Choice, float]]:
        """The moves that are good enough, and their weights. The best has about 1."""
        choices = self._known[position.identity]
        best = max(choice.score for choice in choices)
        return [
            (choice, math.exp((choice.score - best) / _SOFTNESS) * 2 * choice.points / choice.games)
            for choice in choices
            if best - choice.score <= _MARGIN
        ]

    def _play(self, chance: random.Random) -> None:
        history: History = (self._start,)
        made = []
        while history[-1].identity in self._known and len(history) <= _MOST_PLIES:
            choices, shares = zip(*self._shares(history[-1]), strict=True)
            (choice,) = chance.choices(choices, shares)
            made.append((self._game.mover(history[-1]), choice))
            history += (choice.after,)
        winner = self._winner(history)
        for side, choice in made:
            choice.games += 1
            choice.points += 0.5 if winner is None else winner is side

    def _winner(self, history: History) -> Side | None:
        game = self._game
        while (outcome := game.outcome(history)) is None and len(history) < _LONGEST_GAME:
            best, mover = self._search(history, _GAME_MOVE).best, game.mover(history[-1])
            if abs(best.score) >= _DECISIVE_SCORE:
                return mover if best.score > 0 else mover.other
            history += (history[-1].after(best.moves[0]),)
        return outcome.winner if outcome else None
