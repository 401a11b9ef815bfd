"""Gives our engine's jobs the book, tables and experience that the settings allow."""

from dataclasses import replace

from engine.play.experience import PastGame
from engine.play.job import Job
from engine.play.players import Kind
from engine.search.techniques import Technique
from gameui.settings import OwnFiles, Settings


def equipped(job: Job, settings: Settings, past: tuple[PastGame, ...]) -> Job:
    """A file that the player itself names goes before the one in the settings."""
    player, files = job.player, settings.own_files.get(job.game.name, OwnFiles())
    if player.kind is not Kind.ENGINE:
        return job
    allowed = {Technique.BOOK: settings.use_book, Technique.TABLES: settings.use_tables}
    without = player.options.without | {each for each, is_on in allowed.items() if not is_on}
    player = replace(
        player,
        options=replace(player.options, without=without),
        book=player.book or files.book,
        syzygy=player.syzygy or files.syzygy,
    )
    return replace(job, player=player, past=past if job.in_play else ())
