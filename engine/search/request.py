"""What a search is asked to do."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import InputError
from engine.search.techniques import Technique

if TYPE_CHECKING:  # Even a lazy import would load Numba, as a dataclass reads its annotations.
    from engine.search.trace import Trace


MAX_DEPTH = 120
MAX_SECONDS = 30 * 24 * 60 * 60
MAX_NODES = 10**18
MAX_LINES = 256
MAX_THREADS = 64
MAX_HASH_MEGABYTES = 16_384
MAX_WEIGHTS = 32
LARGEST_WEIGHT = 100_000


class MoveOrder(StrEnum):
    """`worst` is the reverse of the order that the engine thinks best."""

    BEST = "best"
    RANDOM = "random"
    WORST = "worst"


def check_count(name: str, count: int | None, most: int) -> None:
    if count is not None and not 1 <= count <= most:
        raise InputError(f"{name} must be from 1 to {most:,}, not {count}")


@dataclass(frozen=True, slots=True)
class Limits:
    """The search ends at whichever limit comes first; with none, when it is stopped or certain.

    `seconds` is hard. `target_seconds` is for play under a clock: the search aims at it,
    takes longer while its best move keeps changing, and answers a forced move at once.
    """

    depth: int | None = None
    seconds: float | None = None
    nodes: int | None = None
    target_seconds: float | None = None

    def __post_init__(self) -> None:
        check_count("depth", self.depth, MAX_DEPTH)
        check_count("nodes", self.nodes, MAX_NODES)
        if self.seconds is not None and not 0 < self.seconds <= MAX_SECONDS:
            raise InputError(
                f"time must be above 0 and at most {MAX_SECONDS:,} seconds, not {self.seconds:g}"
            )


@dataclass(frozen=True, slots=True)
class Options:
    """How to search. No `evaluation` means the game's default.

    `weights` stand in for those of a linear evaluation, one for each of the game's features.
    `network` is a file that training wrote, to play with in place of the shipped one.
    """

    evaluation: str | None = None
    only: frozenset[Technique] | None = None
    without: frozenset[Technique] = frozenset()
    lines: int = 1
    threads: int = 1
    hash_megabytes: int = 32
    cubeless: bool = False
    order: MoveOrder = MoveOrder.BEST
    weights: tuple[int, ...] = ()
    network: Path | None = None

    def __post_init__(self) -> None:
        check_count("lines", self.lines, MAX_LINES)
        check_count("threads", self.threads, MAX_THREADS)
        check_count("hash size in megabytes", self.hash_megabytes, MAX_HASH_MEGABYTES)
        if any(abs(weight) > LARGEST_WEIGHT for weight in self.weights):
            raise InputError(f"a weight must be from -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}")

    def techniques(self, default: frozenset[Technique]) -> frozenset[Technique]:
        """The techniques asked for, given those that a game has on by default."""
        return (default if self.only is None else self.only) - self.without


@dataclass(frozen=True, slots=True)
class Request[P, M]:
    """`history` is the game so far, oldest first; its last position is the one to search.

    If `root_moves` is not empty, only those moves, which must be legal, are considered.
    `tablebase` is a user's own tables, as the game's `tablebase` opened them.
    """

    history: tuple[P, ...]
    limits: Limits = Limits()
    options: Options = Options()
    root_moves: tuple[M, ...] = ()
    tablebase: Any = None
    trace: Trace | None = None

    @property
    def position(self) -> P:
        return self.history[-1]
