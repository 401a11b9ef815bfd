"""Tables for tests, with a time that the test moves by hand."""

from engine.games import load_game
from engine.games.game import Setup
from engine.play.players import parse_player
from engine.play.seating import seated_record
from engine.play.table import Table


class Time:
    def __init__(self):
        self.seconds = 0.0

    def __call__(self):
        return self.seconds


def new_table(name, first="human", second="human", start=None, now=None, **fields):
    game = load_game(name)
    players = (parse_player(first), parse_player(second))
    record = seated_record(game, game.position(start), Setup(), players, **fields)
    return Table(record, now) if now else Table(record)


def play(table, *texts):
    for text in texts:
        table.play(table.game.parse_move(table.position, text))
