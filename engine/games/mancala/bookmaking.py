"""Makes the book: a proved move wherever perfect play may need one that is slow to prove.

For each side in turn, it follows that side's one best move and all the other's replies, the
fullest boards first. A line ends at a position that is quick to prove.
"""

import heapq
import itertools
import math
import time

from engine.errors import InputError
from engine.games.book import BookPlan
from engine.games.game import Game, Side
from engine.games.mancala.book import Answer, Key, key_of
from engine.games.mancala.position import Position
from engine.games.mancala.searcher import PROVABLE_STONES
from engine.games.mancala.tables import DEFAULT_STONES, largest_table
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

QUICK_NODES = 600_000
"""With the default table. This is a second of search on a slow machine."""
_SAVING_PER_STONE = 1.3
"""Each stone that a larger table covers makes a proof about this many times smaller."""
_OPTIONS = Options(hash_megabytes=64)


class BookMaker:
    def __init__(self, game: Game[Position, int], start: Position, plan: BookPlan) -> None:
        if start.in_play > PROVABLE_STONES:
            raise InputError(f"a game of more than {PROVABLE_STONES} stones is too big to prove")
        table = largest_table(start.empty_capture)
        if table is None:
            raise InputError("the book needs an endgame table: run `plyboard tables mancala` first")
        self._game, self._start, self._plan = game, start, plan
        self._quick_nodes = QUICK_NODES / _SAVING_PER_STONE ** (table[0] - DEFAULT_STONES)
        self._searcher = game.searcher()
        self._answers: dict[Key, Answer] = {}

    def answers(self) -> dict[Key, Answer]:
        deadline = time.monotonic() + (self._plan.seconds or math.inf)
        order = itertools.count()
        waiting = [(-self._start.in_play, next(order), self._start, side) for side in Side]
        seen: set[tuple[Key, bool]] = set()
        while waiting and time.monotonic() < deadline:
            _, _, position, side = heapq.heappop(waiting)
            visit = (key_of(position), position.mover is side)
            if visit in seen:
                continue
            seen.add(visit)
            for move in self._moves_to_follow(position, side):
                after = self._game.after(position, move)
                heapq.heappush(waiting, (-after.in_play, next(order), after, side))
            self._plan.on_share(len(seen) / (len(seen) + len(waiting)))
        return self._answers

    def _moves_to_follow(self, position: Position, side: Side) -> tuple[int, ...]:
        if position.mover is not side or position.in_play == 0:
            return self._game.legal_moves(position)
        key = key_of(position)
        if key not in self._answers:
            self._searcher.forget()
            report = think(self._searcher, Request((position,), Limits(), _OPTIONS))
            if report.nodes <= self._quick_nodes or not report.finding.proved:
                return ()
            margin = round(report.best.score) - position.lead
            self._answers[key] = Answer(report.best.moves[0], margin)
        return (self._answers[key].move,)
