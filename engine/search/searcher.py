"""Alpha-beta as a `Searcher`: carries requests to the compiled search, and its lines back."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, cast

import numpy as np

from engine.compiled import new
from engine.errors import InputError
from engine.search.board import MAX_MOVES, NO_MOVE, SURE_WIN, WIN, Board, SelectiveBoard
from engine.search.control import Control
from engine.search.deepening import Outset
from engine.search.linear import Counted, count_features
from engine.search.perft import count_sequences, root_outlook
from engine.search.report import Finding, Line, Source, mate_of
from engine.search.request import MAX_DEPTH, MAX_NODES, MoveOrder, Options, Request
from engine.search.table import attach, new_buckets
from engine.search.techniques import Technique
from engine.search.worker import SWITCHES, Worker

PLAIN_TECHNIQUES = frozenset(
    {
        Technique.ALPHA_BETA,
        Technique.DEEPENING,
        Technique.ORDERING,
        Technique.TRANSPOSITIONS,
        Technique.QUIESCENCE,
        Technique.PRINCIPAL_VARIATION,
        Technique.BOUNDS,
    }
)
_NEED_A_WINDOW = frozenset({Technique.PRINCIPAL_VARIATION, Technique.ASPIRATION})
_PROOF_SHARE = 6
_GUESSWORK = frozenset(
    {
        *(Technique.NULL_MOVE, Technique.ZUGZWANG_GUARD, Technique.REDUCTIONS, Technique.FUTILITY),
        *(Technique.LATE_PRUNING, Technique.PROBCUT, Technique.SINGULAR, Technique.CORRECTION),
        *(Technique.EXCHANGES, Technique.CHECKS),
    }
)
_PLIES_PAST_MATE = 8
"""Pruning may hide a shorter mate, so look on to twice its length and this much more."""


class AlphaBetaSearcher[P, M, B: Board](ABC):
    """A game supplies its board, and the way to and from it."""

    board_type: type[B]
    default_techniques: ClassVar[frozenset[Technique]] = PLAIN_TECHNIQUES
    score_unit: ClassVar[int] = 1
    """How many of the board's points make one of the game's unit."""
    most_hash_megabytes: ClassVar[float] = float("inf")

    def __init__(self, outcome: Callable[[Sequence[P]], object | None]) -> None:
        self._outcome = outcome
        self._workers: list[Worker[B]] = []
        self._helpers: list[threading.Thread] = []
        self._buckets = np.zeros(0, np.int64)
        self._memory_is_for: object = None
        self._searches = 0

    @abstractmethod
    def load(self, board: B, history: Sequence[P], options: Options) -> None:
        """Set up `board` at the last position of `history`."""

    @abstractmethod
    def move_of(self, root: P, code: int) -> M:
        """The move that `code` stands for, at `root` or after it."""

    def equip(self, board: B) -> None:  # noqa: B027
        """Give a new board what it needs for every position, such as weights."""

    def longest_game(self, position: P) -> int | None:
        """The most plies that the game can still last, if that is within a search's reach."""
        return None

    def may_be_proved(self, position: P) -> bool:
        """Whether a search to the end of the game stands a chance, and so is worth trying."""
        return False

    def look_up(self, request: Request[P, M], moves: Sequence[M]) -> Finding[M] | None:
        """With `tables`, a settled finding among `moves` if the root itself is in a table."""
        return None

    def is_in_table(self, position: P) -> bool:
        """Whether the board's own table holds this position, and so all those after it."""
        return False

    def mating_line(self, root: P, moves: tuple[M, ...]) -> tuple[M, ...]:
        """A line with a mate score, carried on to the mate if it ends in a table."""
        return moves

    @property
    def offered_techniques(self) -> frozenset[Technique]:
        offered = self.default_techniques.union(SWITCHES)
        return offered if issubclass(self.board_type, SelectiveBoard) else offered - _GUESSWORK

    @property
    def nodes(self) -> int:
        return sum(int(worker.state.nodes) for worker in self._workers)

    def begin(self, request: Request[P, M], control: Control) -> Outset[M]:
        self._root = request.position
        techniques = request.options.techniques(self.default_techniques)
        if Technique.ALPHA_BETA not in techniques:
            techniques -= _NEED_A_WINDOW
        if request.options.order is MoveOrder.WORST:
            techniques |= {Technique.ORDERING}
        self._provide_memory(request.options, techniques)
        self._prepare_workers(request, techniques, control)

        moves = np.zeros(MAX_MOVES, np.int32)
        count, score = root_outlook(self._workers[0].board, moves)
        self._moves: list[int] = moves[:count].tolist()
        if request.root_moves:
            allowed = request.root_moves
            self._moves = [c for c in self._moves if self.move_of(self._root, c) in allowed]
        elif self._outcome(request.history) is not None:
            self._moves, score = [], 0 if count else score
        self._leads = [(NO_MOVE, score)] * request.options.lines
        wants_proof = Technique.PROOF in techniques and request.limits.depth is None
        self._seeks_proof, self._proof_nodes = wants_proof and self.may_be_proved(self._root), 0
        is_over = not self._moves
        finding = Finding((self._line(self._moves[:1], score),), proved=is_over, settled=is_over)
        if Technique.TABLES in techniques and not is_over:
            choices = [self.move_of(self._root, code) for code in self._moves]
            finding = self.look_up(request, choices) or finding
        return Outset(
            finding,
            forced=len(self._moves) == 1,
            deepening=Technique.DEEPENING in techniques,
            last_depth=self.longest_game(self._root),
        )

    def _provide_memory(self, options: Options, techniques: frozenset[Technique]) -> None:
        """What was stored under another evaluation or other techniques would mislead."""
        evaluation = (options.evaluation, options.weights, options.network)
        purpose = (evaluation, techniques, options.hash_megabytes)
        if purpose != self._memory_is_for:
            self._memory_is_for = purpose
            self._buckets = new_buckets(min(options.hash_megabytes, self.most_hash_megabytes))
            self._searches = 1
            self.forget()
        del self._workers[options.threads :]
        self._provide_workers(options.threads)

    def _provide_workers(self, at_least: int) -> None:
        while len(self._workers) < at_least:
            worker = Worker(self.board_type)
            self.equip(worker.board)
            self._workers.append(worker)

    def _prepare_workers(
        self, request: Request[P, M], techniques: frozenset[Technique], control: Control
    ) -> None:
        self._searches += 1
        node_limit = max((request.limits.nodes or MAX_NODES) // len(self._workers), 1)
        for worker in self._workers:
            self.load(worker.board, request.history, request.options)
            attach(worker.state.table, self._buckets, self._searches)
            worker.reset(techniques, control.flag_address, node_limit)
            worker.state.order = list(MoveOrder).index(request.options.order)
            worker.state.recorder.address = 0
        if request.trace is not None:
            request.trace.attach(self._workers[0].state.recorder, self.move_of, self.score_unit)

    def search(self, depth: int) -> Finding[M] | None:
        if not self._helpers:
            self._start_helpers(depth)
        return (self._try_proof() if self._seeks_proof else None) or self._search_lines(depth)

    def _try_proof(self) -> Finding[M] | None:
        """Search to the end of the game, for a few times the nodes that deepening has had.

        Deepening would reach the end too, but its last depths each cost as much as this whole
        search. What a try has proved stays in the table for the next.
        """
        state = self._workers[0].state
        node_limit, nodes_before, leads = state.node_limit, state.nodes, self._leads
        allowance = _PROOF_SHARE * (nodes_before - self._proof_nodes) - self._proof_nodes
        if allowance <= 0:
            return None
        state.node_limit = min(node_limit, nodes_before + allowance)
        finding = self._search_lines(MAX_DEPTH)
        state.node_limit, state.stopped = node_limit, False
        self._proof_nodes += state.nodes - nodes_before
        if finding is not None and finding.settled:
            return finding
        self._leads = leads
        return None

    def _search_lines(self, depth: int) -> Finding[M] | None:
        worker, moves = self._workers[0], list(self._moves)
        found: list[tuple[int, list[int], bool]] = []
        for lead, guess in self._leads[: len(moves)]:
            score = worker.search(moves, depth, guess, lead)
            if score is None:
                return None
            if found and found[0][2]:  # A guess at a lesser move must not top the proved best.
                score = min(score, found[0][0])
            found.append((score, worker.line(), not worker.state.guessed))
            moves.remove(found[-1][1][0])
        is_certain = found[0][2]
        found.sort(key=lambda each: -each[0])
        is_proved = is_certain or abs(found[0][0]) >= SURE_WIN
        self._leads = [(codes[0], score) for score, codes, _ in found]
        return Finding(
            tuple(self._line(codes, score) for score, codes, _ in found),
            proved=is_proved,
            settled=all(certain or _is_old_mate(score, depth) for score, _, certain in found),
            source=Source.TABLE if self.is_in_table(self._root) else Source.SEARCH,
        )

    def _start_helpers(self, depth: int) -> None:
        for number, worker in enumerate(self._workers[1:], start=1):
            arguments = (self._moves, depth + number % 2)
            self._helpers.append(threading.Thread(target=worker.help, args=arguments, daemon=True))
            self._helpers[-1].start()

    def _line(self, codes: list[int], score: int) -> Line[M]:
        moves = tuple(self.move_of(self._root, code) for code in codes)
        if abs(score) < SURE_WIN:
            return Line(moves, score if self.score_unit == 1 else score / self.score_unit)
        return Line(self.mating_line(self._root, moves), score, mate_of(score))

    def end(self) -> None:
        while self._helpers:
            self._helpers.pop().join()

    def forget(self) -> None:
        if self._searches:
            self._searches = 0
            self._buckets.fill(0)
            for worker in self._workers:
                worker.forget()

    def features(self, position: P, count: int) -> np.ndarray:
        """The first `count` features of the linear evaluations: the mover's, then the other's."""
        self._provide_workers(1)
        self.load(self._workers[0].board, (position,), Options())
        board = cast(Counted, self._workers[0].board)
        count_features(board)
        return board.linear.counts[:, :count].copy()

    def perft(self, position: P, depth: int) -> int:
        if not 0 <= depth <= MAX_DEPTH:
            raise InputError(f"depth must be from 0 to {MAX_DEPTH}, not {depth}")
        board = new(self.board_type)
        self.load(board, (position,), Options(only=frozenset()))
        return count_sequences(board, depth) if depth else 1


def _is_old_mate(score: int, depth: int) -> bool:
    return depth >= 2 * (WIN - abs(score)) + _PLIES_PAST_MATE
