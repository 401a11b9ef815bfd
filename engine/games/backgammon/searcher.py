"""Backgammon's `Searcher`: which question a position asks, and the search's answer as lines."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from engine.compiled import new
from engine.games.backgammon import rules
from engine.games.backgammon.chances import CHANCES, EQUITIES, OUTCOMES, SCORE, WIN, named_chances
from engine.games.backgammon.cube import taken_state
from engine.games.backgammon.judge import NETWORK, SHIPPED_WEIGHTS, Judgement
from engine.games.backgammon.moves import Board, CubeAction, Move, Play, Roll, legal_plays, turned
from engine.games.backgammon.position import Phase, Position
from engine.games.backgammon.stack import ROLL_CHANCES, ROLLS, SIDE, BoardStack
from engine.games.backgammon.stakes import stakes
from engine.games.game import Side
from engine.search.control import Control
from engine.search.deepening import Outset
from engine.search.expectiminimax import MAX_TURNS, first_key
from engine.search.expectiminimax_driver import (
    DEFAULT_TECHNIQUES,
    Expectiminimax,
    Filter,
    Ranked,
    Rules,
    SearchEndedError,
)
from engine.search.report import Finding, Line
from engine.search.request import Request
from engine.search.techniques import Technique
from engine.search.trace import FINE

Slot = tuple[Board, Side]
"""A board as the side on roll sees it, and that side."""

_ROUNDING = 1e-5


def put_slot(stack: BoardStack, slot: Slot) -> None:
    stack.boards[0, : SIDE + 1] = (*slot[0], slot[1])


RULES = Rules(
    new_stack=lambda: new(BoardStack),
    put=put_slot,
    roll_chances=ROLL_CHANCES,
    root_filters=(Filter(8, 0.16), Filter(5, 0.06), Filter(3, 0.025)),
    inner_filter=Filter(5, 0.08),
)


def chances_for(side: Side, worth: np.ndarray) -> dict[str, float]:
    return named_chances(worth[CHANCES:EQUITIES][:: side.sign].tolist())


@functools.lru_cache(maxsize=256)
def _plays_by_key(position: Position) -> dict[int, Move]:
    stack, plays = new(BoardStack), {}
    for play in position.legal_moves():
        put_slot(stack, (position.after(play).board, position.roller.other))
        plays[first_key(stack)] = play
    return plays


def _traced_move(position: Position, code: int) -> Move:
    """A trace has a roll's index, and the key of the position that a play leaves."""
    if position.dice is None:
        return Roll(*ROLLS[code])
    return _plays_by_key(replace(position, phase=Phase.PLAYING))[code]


class BackgammonSearcher:
    default_techniques = offered_techniques = DEFAULT_TECHNIQUES

    def __init__(self) -> None:
        self._judgement = Judgement()
        self._tree = Expectiminimax(RULES, self._judgement.evaluator)
        self._ranking: Sequence[Ranked] = ()

    @property
    def nodes(self) -> int:
        return self._tree.nodes

    def begin(self, request: Request[Position, Move], control: Control) -> Outset[Move]:
        position, options = request.position, request.options
        if position.phase not in (Phase.PLAYING, Phase.DOUBLED):
            self._tree.begin(request, control, b"")
            return Outset(_between_games(position), forced=True, deepening=True)
        techniques = options.techniques(DEFAULT_TECHNIQUES)
        self._request, self._position, self._stakes = request, position, stakes(position)
        self._cubeful = position.cube_in_play and not options.cubeless
        evaluation = options.evaluation or NETWORK
        self._judgement.use_weights(options.network or SHIPPED_WEIGHTS)
        tables = Technique.TABLES in techniques
        context = self._judgement.prepare(self._stakes, evaluation, tables, self._cubeful)
        self._tree.begin(request, control, context)
        if request.trace is not None:
            request.trace.attach(self._tree.recorder, _traced_move, FINE, ROLL_CHANCES)
        if position.dice is None:
            finding = self._cube_finding(self._tree.static_worth((position.board, position.roller)))
            forced = not position.legal_moves()
        else:
            finding = self._list_plays(legal_plays(position.board, position.dice).items())
            forced = len(self._plays) == 1
        return Outset(finding, forced, Technique.DEEPENING in techniques, last_depth=MAX_TURNS)

    def search(self, depth: int) -> Finding[Move] | None:
        position = self._position
        try:
            if position.dice is None:
                slot = position.board, position.roller
                return self._cube_finding(self._tree.worth(slot, depth - 1))
            rescore = self._equity if self._cubeful else None
            self._ranking = self._tree.rank(self._results, depth, self._ranking, rescore)
        except SearchEndedError:
            return None
        shown = self._ranking[: self._request.options.lines]
        ends_game = all(rules.loss(board) for board, _ in self._results)
        lines = tuple(self._line(ranked, depth) for ranked in shown)
        return Finding(lines, proved=ends_game, settled=ends_game)

    def end(self) -> None:
        """No thread outlives a call of `search`."""

    def forget(self) -> None:
        self._tree.forget()

    def _allows(self, move: Move | None) -> bool:
        return not self._request.root_moves or move in self._request.root_moves

    def _equity(self, worth: np.ndarray) -> float:
        return self._position.roller.sign * float(worth[EQUITIES if self._cubeful else SCORE])

    def _list_plays(self, legal: Iterable[tuple[Board, Play]]) -> Finding[Move]:
        """Take up the plays to rank, and return the first as the answer until they are."""
        roller = self._position.roller
        allowed = {board: play for board, play in legal if self._allows(play)}
        self._plays = list(allowed.values())
        self._results = [(turned(board), roller.other) for board in allowed]
        self._ranking = ()
        worth = self._tree.static_worth(self._results[0])
        return Finding(
            (Line((self._plays[0],), self._equity(worth), None, chances_for(roller, worth)),)
        )

    def _line(self, ranked: Ranked, depth: int) -> Line[Move]:
        moves = (self._plays[ranked.index], *self._reply(self._results[ranked.index], depth))
        return Line(moves, ranked.score, chances=chances_for(self._position.roller, ranked.worth))

    def _reply(self, result: Slot, depth: int) -> tuple[Move, ...]:
        """A likely roll and its best play, unless the game or the time is over."""
        if rules.loss(result[0]):
            return ()
        try:
            roll, slot = self._tree.typical_turn(result, max(depth - 1, 1))
        except SearchEndedError:
            return ()
        board = turned(tuple(self._tree.stack.boards[slot, : rules.BOARD_SIZE].tolist()))
        return Roll(*ROLLS[roll]), legal_plays(result[0], ROLLS[roll])[board]

    def _cube_finding(self, worth: np.ndarray) -> Finding[Move]:
        """The choices before the roll, or in answer to a double, from the roller's worth."""
        position, roller = self._position, self._position.roller
        no_double, passed = self._equity(worth), 1.0
        if self._cubeful:
            taken = roller.sign * float(worth[EQUITIES + taken_state(0, roller)])
        else:
            taken = roller.sign * float(self._stakes.payoffs[1] @ worth[CHANCES:EQUITIES])
        choices: dict[tuple[Move, ...], float] = {(): no_double}
        if position.phase is Phase.DOUBLED:
            choices = {(CubeAction.TAKE,): -taken, (CubeAction.PASS,): -passed}
        elif position.may_double and (self._cubeful or self._request.root_moves):
            answer = CubeAction.TAKE if taken <= passed else CubeAction.PASS
            # A game that is as good as won is cashed, not played out.
            if answer is CubeAction.PASS and no_double < passed + _ROUNDING:
                no_double = min(no_double, passed)
            choices = {(CubeAction.DOUBLE, answer): min(taken, passed), (): no_double}
        chances = chances_for(position.mover, worth)
        lines = [
            Line(moves, score, chances=chances)
            for moves, score in choices.items()
            if self._allows(moves[0] if moves else None)
        ]
        lines.sort(key=lambda line: -line.score)
        cube = {"no_double": no_double, "double_take": taken, "double_pass": passed}
        facts = {"cube": cube} if self._cubeful and len(choices) > 1 else {}
        return Finding(tuple(lines[: self._request.options.lines]), facts=facts)


def _between_games(position: Position) -> Finding[Move]:
    """A game that is over has its result, and one that has not begun is even."""
    ended = position.game_outcome
    if ended is None or position.awaits_opening_roll:
        return Finding((Line((), 0.0),), settled=True)
    level = ended.points // position.cube
    worth = np.zeros(CHANCES + OUTCOMES)
    worth[CHANCES + WIN + level - 1] = 1
    side = Side.FIRST if ended.winner is position.mover else Side.SECOND
    line: Line[Move] = Line((), float(side.sign * level), chances=chances_for(side, worth))
    return Finding((line,), proved=True, settled=True)
