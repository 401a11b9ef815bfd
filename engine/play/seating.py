"""Sets a new game up: its seed, and its record with the players in their seats."""

import secrets
from typing import Any

from msgspec.structs import replace

from engine.games.game import AnyGame, Setup
from engine.play.aids import check_aids
from engine.play.players import Player
from engine.play.record import Record, new_record

SEED_BITS = 48


def new_seed() -> int:
    return secrets.randbits(SEED_BITS)


def seated_record(
    game: AnyGame, position: Any, setup: Setup, players: tuple[Player, Player], **fields: Any
) -> Record:
    """The record of a new game between these players. Raises InputError if one cannot play it."""
    return seated(game, new_record(game, position, setup), players, **fields)


def seated(game: AnyGame, record: Record, players: tuple[Player, Player], **fields: Any) -> Record:
    """`record` with these players and fields. Raises InputError if one cannot play the game."""
    first, second = players
    first.check(game)
    second.check(game)
    check_aids(game, first)
    check_aids(game, second)
    names, texts = (first.title, second.title), (str(first), str(second))
    tags = {**record.tags, **fields.pop("tags", {})}
    return replace(record, **{"names": names, "players": texts, "tags": tags, **fields})
