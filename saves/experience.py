"""The engine's experience is no file of its own: it is read from the library's games."""

from engine.errors import InputError
from engine.play.experience import PastGame, past_games
from engine.play.record import Record
from saves.library import Library

REMEMBERED_GAMES = 100


def experience_for(library: Library, record: Record, since: float) -> tuple[PastGame, ...]:
    """What the latest games that were finished here after the time `since` teach for this one."""
    try:
        entries = library.played_here(record.game, REMEMBERED_GAMES)
        return past_games((library.load(each.id) for each in entries if each.saved > since), record)
    except InputError:  # The game is played all the same, and its saving tells of the fault.
        return ()
