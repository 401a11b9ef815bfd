"""How the engine's opening moves fared in earlier games, and which it now turns away from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.games.game import AnyGame, Side
from engine.play.players import Kind, parse_player
from engine.play.record import Record

OPENING_PLIES = 16


@dataclass(frozen=True, slots=True)
class PastGame:
    """The first moves of a game that our engine won or lost as `side`."""

    moves: tuple[str, ...]
    side: Side
    won: bool


def past_games(records: Iterable[Record], like: Record) -> tuple[PastGame, ...]:
    """What these games teach for one with the start and rules of `like`. Raises InputError."""
    return tuple(
        PastGame(tuple(ply.move for ply in record.plies[:OPENING_PLIES]), side, side is winner)
        for record in records
        if (record.game, record.start, record.setup.rules)
        == (like.game, like.start, like.setup.rules)
        and record.outcome
        and (winner := record.outcome.winner) is not None
        for side, player in zip(Side, record.players or (), strict=False)
        if parse_player(player).kind is Kind.ENGINE
    )


def regrets(
    game: AnyGame, positions: Sequence[Any], moves: Sequence[Any], past: Sequence[PastGame]
) -> dict[Any, int]:
    """The moves that have lost more often than won from here, and by how many games.

    With dice, a loss says next to nothing of the opening.
    """
    ply, mover = len(moves), game.mover(positions[-1])
    if not past or ply >= OPENING_PLIES or game.has_dice:
        return {}
    played, losses = tuple(game.line_texts(positions[0], moves)), Counter[tuple[str, ...]]()
    for earlier in past:
        if earlier.side is mover and earlier.moves[:ply] == played:
            losses[earlier.moves[ply : ply + 1]] += -1 if earlier.won else 1
    counts = {
        move: losses[(game.move_text(positions[-1], move),)]
        for move in game.legal_moves(positions[-1])
    }
    return {move: count for move, count in counts.items() if count > 0}
