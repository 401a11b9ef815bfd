"""Positions for tests, written as {point: checkers}, each side in its own numbering."""

import functools
import random

from engine.games.backgammon.game import GAME
from engine.games.backgammon.position import Position
from engine.games.game import Setup
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request


def position(ours, theirs, dice=None, **rest):
    board = tuple(ours.get(place, 0) - theirs.get(25 - place, 0) for place in range(26))
    return Position(board, dice=dice, **rest)


def plays(of):
    return {GAME.move_text(of, move) for move in GAME.legal_moves(of)}


def played(start, *texts):
    for text in texts:
        start = GAME.after(start, GAME.parse_move(start, text))
    return start


def random_game(seed, rules="standard"):
    """Each position of a game of random moves, with the move made in it."""
    chance = random.Random(seed)
    now = GAME.position(setup=Setup(rules))
    while GAME.outcome([now]) is None:
        moves = GAME.legal_moves(now)
        rolls = GAME.may_roll(now) and (not moves or chance.random() < 0.97)
        move = GAME.roll(now, chance) if rolls else chance.choice(moves)
        yield now, move
        now = GAME.after(now, move)


@functools.cache
def searcher():
    return GAME.searcher()


def analyse(of, depth=None, nodes=None, root_moves=(), **options):
    searcher().forget()
    request = Request((of,), Limits(depth=depth, nodes=nodes), Options(**options), root_moves)
    return think(searcher(), request)
