"""What every game provides. Shared code knows a game through this alone."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, ClassVar

from engine.errors import InputError, check_choice
from engine.games.book import Book, BookPlan
from engine.games.explanation import Explanation, Features
from engine.games.level import Level
from engine.search.deepening import Searcher
from engine.search.report import Finding, Line, Rollout
from engine.search.request import Options
from engine.tables import TableSpec
lazy from engine.learning.training import Trainer

STANDARD = "standard"
MAX_POSITION_LENGTH = 10_000


class Side(IntEnum):
    """The first side is X, South or White."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)

    @property
    def sign(self) -> int:
        """Turns a score for the first side into one for this side, and back."""
        return 1 - 2 * self


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. `reason` reads after "wins by" or "Drawn by"; `points` is the winner's."""

    winner: Side | None
    reason: str
    points: int = 1


@dataclass(frozen=True, slots=True)
class Setup:
    """What a position's text leaves unsaid.

    `stones` a pit and `dice` belong to the games that have them. `seed` picks the start where
    the rules have several; without one it is the usual start.
    """

    rules: str = STANDARD
    stones: int | None = None
    dice: str | None = None
    seed: int | None = None


class Game[P, M](ABC):
    """Rules and notation over immutable, hashable positions `P` and moves `M`.

    A position carries its own rule set. A roll of the dice is a move too, made by chance.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    side_names: ClassVar[tuple[str, str]]
    evaluations: ClassVar[tuple[str, ...]]
    """The default comes first."""
    deepest_useful: ClassVar[int]
    """The top of a depth control: past this, a search is certain or takes too long."""
    levels: ClassVar[tuple[Level, ...]]
    """The weakest comes first, and the last makes no error on purpose."""
    rule_sets: ClassVar[tuple[str, ...]] = (STANDARD,)
    stone_counts: ClassVar[tuple[int, ...]] = ()
    has_dice: ClassVar[bool] = False
    has_draws: ClassVar[bool] = True
    has_mate: ClassVar[bool] = False
    """Whether a forced win is told as a count of moves."""
    has_outcomes: ClassVar[bool] = False
    """Whether `move_outcomes` knows them all."""
    has_aids: ClassVar[bool] = False
    """Whether there are common formats in which users bring their own book and tablebase."""
    grade_losses: ClassVar[tuple[float, float, float]] = (0.05, 0.10, 0.15)
    """The `worth` that an inaccuracy, a mistake and a blunder lose at the least."""
    worth_name: ClassVar[str] = "winning chance"
    features: ClassVar[Features | None] = None
    """What its linear evaluations count, if it has any."""
    takes_network: ClassVar[bool] = False

    def position(self, text: str | None = None, setup: Setup | None = None) -> P:
        """Read a position as a person typed it; no text means the start. Raises InputError."""
        setup = setup or Setup()
        self._check_setup(setup)
        if text is None:
            return self._start(setup)
        if len(text) > MAX_POSITION_LENGTH:
            raise InputError(f"a position has at most {MAX_POSITION_LENGTH:,} characters")
        return self._decode(" ".join(text.split()), setup)

    def check_options(self, options: Options) -> None:
        """Raise InputError if this game cannot be searched so."""
        if options.evaluation is not None:
            check_choice(f"{self.name} evaluation", options.evaluation, self.evaluations)
        if options.weights:
            self._check_weights(options)
        if options.network is not None and not self.takes_network:
            raise InputError(f"{self.name} cannot play with a network from a file")

    def _check_weights(self, options: Options) -> None:
        if self.features is None:
            raise InputError(f"{self.name} has no linear evaluation to give weights to")
        names, learner = self.features.names, self.features.learner
        if options.evaluation not in (None, learner):
            raise InputError(f"weights go with eval={learner}, not eval={options.evaluation}")
        if len(options.weights) != len(names):
            raise InputError(f"{self.name} takes {len(names)} weights: {', '.join(names)}")

    def _check_setup(self, setup: Setup) -> None:
        check_choice(f"{self.name} rules", setup.rules, self.rule_sets)
        if setup.dice is not None and not self.has_dice:
            raise InputError(f"{self.name} has no dice")
        if setup.stones is not None and not self.stone_counts:
            raise InputError(f"{self.name} has no stones")
        if setup.stones is not None and setup.stones not in self.stone_counts:
            fewest, most = min(self.stone_counts), max(self.stone_counts)
            raise InputError(f"a pit starts with {fewest} to {most} stones, not {setup.stones}")

    @abstractmethod
    def _start(self, setup: Setup) -> P: ...

    @abstractmethod
    def _decode(self, text: str, setup: Setup) -> P:
        """Refuse, naming the cause, whatever a kernel could not safely be given."""

    @abstractmethod
    def encode(self, position: P) -> str:
        """Text from which `position` gives an equal position, under the same setup."""

    @abstractmethod
    def mover(self, position: P) -> Side: ...

    @abstractmethod
    def legal_moves(self, position: P) -> tuple[M, ...]:
        """What the mover may choose. Empty only if play cannot go on, or `may_roll`."""

    @abstractmethod
    def after(self, position: P, move: M) -> P:
        """The position after a legal move or a roll."""

    @abstractmethod
    def outcome(self, history: Sequence[P]) -> Outcome | None:
        """How the game stands at the last of its positions; None while it goes on."""

    @abstractmethod
    def move_text(self, position: P, move: M) -> str: ...

    def parse_move(self, position: P, text: str) -> M:
        """The legal move or possible roll that `text` names. Raises InputError."""
        for move in self.legal_moves(position):
            if self.move_text(position, move) == text.strip().lower():
                return move
        raise InputError(f"{text!r} is not a legal move in {self.encode(position)}")

    def line_texts(self, position: P, moves: Sequence[M]) -> list[str]:
        """The text of each move of a line that starts at `position`."""
        texts = []
        for move in moves:
            texts.append(self.move_text(position, move))
            position = self.after(position, move)
        return texts

    def move_number(self, position: P) -> int:
        """The number that a move list starting at `position` gives its first row."""
        return 1

    def may_roll(self, position: P) -> bool:
        """Whether the dice come next, unless the mover makes one of the legal moves instead."""
        return False

    def has_rolled(self, position: P) -> bool:
        """Whether the dice lie on the board, waiting to be played."""
        return False

    def roll(self, position: P, dice: random.Random) -> M:
        """Throw the dice in a position where `may_roll`."""
        raise ValueError(f"{self.name} has no dice")

    def is_roll(self, move: M) -> bool:
        return False

    def is_roll_text(self, text: str) -> bool:
        """Whether `move_text` writes this for a roll."""
        return False

    def rolls(self, position: P) -> tuple[M, ...]:
        """Each equally likely way for the dice to fall, in a position where `may_roll`."""
        return ()

    def is_pass(self, move: M) -> bool:
        """Whether this is the empty move of a player who cannot play."""
        return False

    def stake(self, position: P) -> int:
        """The points that a side loses by giving up here."""
        return 1

    def concession(self, position: P, side: Side) -> M | None:
        """The move by which `side` gives up, where the rules have a say in what that costs."""
        return None

    def can_win(self, position: P, side: Side) -> bool:
        """Whether `side` has the means to win, as it must to win on time."""
        return True

    @abstractmethod
    def score_text(self, line: Line[M]) -> str:
        """A line's score as players of this game write it, with its sign."""

    def proved_text(self, line: Line[M]) -> str:
        """A proved line's outcome for the side to move, such as `wins by 8`."""
        if line.score == 0:
            return "draw"
        verb = "wins" if line.score > 0 else "loses"
        if line.mate is not None:
            return f"{verb} in {abs(line.mate)}"
        return f"{verb} by {abs(line.score):g}"

    def remarks(self, position: P, finding: Finding[M]) -> Sequence[tuple[str, str]]:
        """What players of this game want to know besides the score: topics, each with its words."""
        return ()

    @abstractmethod
    def winning_chance(self, line: Line[M]) -> float:
        """A line's score as an expected result from 0 to 1, for bars and graphs."""

    def worth(self, line: Line[M]) -> float:
        """A line's score in the unit of `grade_losses`."""
        return self.winning_chance(line)

    @abstractmethod
    def searcher(self) -> Searcher[P, M]:
        """A new searcher for `think`. Its first request compiles it, unless that is cached."""

    def roll_out(
        self, position: P, moves: Sequence[M], seed: int
    ) -> Iterator[tuple[Rollout[M], ...]]:
        """Play on after each move, or from the position if it has none, with the same dice.

        Yields the results so far after each game, without end.
        """
        raise InputError(f"{self.name} has no dice to roll out")

    def trainer(self) -> Trainer:
        """What makes this game's weights from self-play."""
        raise InputError(f"{self.name} has no weights to train")

    def tables(
        self, setup: Setup, size: int | None = None, endings: Sequence[str] = ()
    ) -> Sequence[TableSpec]:
        """The default endgame tables, or those asked for. Loads no Numba. Raises InputError."""
        if size is not None or endings:
            raise InputError(f"{self.name} has no tables to choose from")
        return ()

    def tablebase(self, folders: Sequence[Path]) -> object:
        """Open a user's own tables, for `Request.tablebase`. Raises InputError or OSError."""
        raise InputError(f"{self.name} reads no tables but its own")

    def move_outcomes(self, position: P) -> Mapping[M, Line[M]]:
        """Each legal move's proved line, in a game that `has_outcomes`."""
        return {}

    def opening_name(self, history: Sequence[P]) -> str | None:
        return None

    def book(self, contents: bytes | None = None) -> Book | None:
        """The book that `make_book` wrote so, or else the shipped one. Raises InputError."""
        if contents is not None:
            raise InputError(f"{self.name} has no opening books")
        return None

    def make_book(self, setup: Setup, plan: BookPlan) -> bytes:
        """The contents of a new book's file. Raises InputError."""
        raise InputError(f"{self.name} has no opening books")

    def explain(self, position: P, evaluation: str) -> Explanation:
        """Take an evaluation of an unfinished game apart. It may have to compile first."""
        raise InputError(f"{self.name} cannot explain its evaluations")

    def perft(self, position: P, depth: int) -> int:
        """Count the sequences of exactly `depth` moves."""
        raise InputError(f"perft does not count {self.name}, whose moves depend on the dice")


AnyGame = Game[Any, Any]


def mate_text(mate: int) -> str:
    """A forced win as a score: `#3` wins in three moves, `#-3` loses, `#` is already over."""
    return f"#{mate}" if mate else "#"


def chance_of(log_odds: float) -> float:
    """The logistic function, in a form that no score can overflow."""
    return (1 + math.tanh(log_odds / 2)) / 2
