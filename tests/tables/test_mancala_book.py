"""Mancala's book of proofs: how it is made, read and played."""

import random

import pytest

from engine.errors import InputError
from engine.games.book import BookPlan
from engine.games.game import Setup, Side
from engine.games.mancala import bookmaking
from engine.games.mancala.game import GAME, shipped_book
from engine.play.players import parse_player
from engine.play.seating import seated_record
from engine.play.table import Table
from engine.play.thinkers import SearchThinker
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.request import Limits, Request
from engine.tables import build
from tests.terminal.running import plyboard

PUBLISHED = {"standard": 8, "empty-capture": 10}
"""Kalah(6,4), by Rawlings (2015) and by Irving, Donkers and Uiterwijk (2000)."""


def covered(book, start, side):
    """Each position that `side` can meet in the book, with its value and those one turn on."""
    waiting = [(start, None)]
    while waiting:
        position, promised = waiting.pop()
        if position.mover is not side:
            waiting += [(GAME.after(position, m), promised) for m in GAME.legal_moves(position)]
        for choice in book(position) if position.mover is side else ():
            yield position, choice, promised
            waiting.append((GAME.after(position, choice.move), choice.value))


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_the_shipped_book_opens_with_the_published_value_and_never_gives_any_up(rules):
    start, book = GAME.position(None, Setup(rules)), GAME.book()
    assert book(start)[0].value == PUBLISHED[rules]
    for side, least in zip(Side, (PUBLISHED[rules], -PUBLISHED[rules]), strict=True):
        entries = list(covered(book, start, side))
        assert min(choice.value for _, choice, _ in entries) == least
        assert all(choice.value >= before for _, choice, before in entries if before is not None)


def test_the_top_level_answers_from_the_book_with_a_proof():
    players = (parse_player("level=10"),) * 2
    job = Table(seated_record(GAME, GAME.position(), Setup(), players)).job()
    report = SearchThinker(GAME).think(job, Control(), lambda _: None)
    assert (report.move, report.best.score) == (3, PUBLISHED["standard"])
    assert (report.finding.proved, report.finding.source) == (True, "book")


def test_a_book_and_a_short_search_together_play_perfectly(table_folder, monkeypatch):
    monkeypatch.setattr(bookmaking, "QUICK_NODES", 80)
    start = GAME.position("2,2,2,2,2,2,5/2,2,2,2,2,2,0 s")
    build(*GAME.tables(Setup(), size=10), table_folder, lambda *_: None)
    monkeypatch.setattr(GAME, "position", lambda *_: start)
    book = GAME.book(GAME.make_book(Setup(), BookPlan(None, lambda _: None)))
    assert book(start)[0].value == 5 + 6  # Kalah(6,2) is won by 6.
    searcher, chance = GAME.searcher(), random.Random(0)
    for side in (*Side,) * 10:
        position, promised = start, -100
        while moves := GAME.legal_moves(position):
            move = chance.choice(moves)
            if position.mover is side and book(position):
                move, value = book(position)[0].move, book(position)[0].value
            elif position.mover is side:
                report = think(searcher, Request((position,), Limits(nodes=2_000)))
                assert report.finding.proved
                move, value = report.move, report.best.score
            if position.mover is side:
                assert value >= promised
                promised = value
            position = GAME.after(position, move)
        assert position.store(side) - position.store(side.other) >= promised


def test_a_damaged_book_is_refused():
    contents = shipped_book("standard").read_bytes()
    flipped = contents[:100] + bytes([contents[100] ^ 1]) + contents[101:]
    for damaged in (contents[:-20], flipped):
        with pytest.raises(InputError, match="damaged"):
            GAME.book(damaged)
    with pytest.raises(InputError, match="no mancala book"):
        GAME.book(b"")


@pytest.mark.parametrize(("options", "cause"), [(("--stones", 5), "too big"), ((), "needs an end")])
def test_the_command_says_why_it_cannot_make_a_book(options, cause, tmp_path):
    ran = plyboard("book", "mancala", *options, "--out", tmp_path / "book.bin")
    assert (ran.status, cause in ran.err) == (2, True)
