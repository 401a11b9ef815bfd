"""The names of everything that changes the tree. With all of them off, it is plain minimax."""

from collections.abc import Iterable
from enum import StrEnum

from engine.errors import check_choice

MINIMAX = "minimax"


class Technique(StrEnum):
    ALPHA_BETA = "alpha-beta"
    DEEPENING = "deepening"
    ORDERING = "ordering"
    TRANSPOSITIONS = "transpositions"
    QUIESCENCE = "quiescence"
    PRINCIPAL_VARIATION = "principal-variation"
    ASPIRATION = "aspiration"
    KILLERS = "killers"
    HISTORY = "history"
    CONTINUATION = "continuation"
    CORRECTION = "correction"
    EXCHANGES = "exchanges"
    BOUNDS = "bounds"
    CHECKS = "checks"
    SINGULAR = "singular"
    NULL_MOVE = "null-move"
    ZUGZWANG_GUARD = "zugzwang-guard"
    REDUCTIONS = "reductions"
    LATE_PRUNING = "late-pruning"
    FUTILITY = "futility"
    PROBCUT = "probcut"
    SECONDARY = "secondary"
    PROOF = "proof"
    STAR = "star"
    FILTERS = "filters"
    BOOK = "book"
    TABLES = "tables"


def parse_techniques(names: Iterable[str]) -> frozenset[Technique]:
    """The techniques with these names, where `minimax` names none."""
    cleaned = [name.strip().lower() for name in names]
    for name in cleaned:
        check_choice("technique", name, [MINIMAX, *Technique])
    return frozenset(Technique(name) for name in cleaned if name != MINIMAX)
