"""Games for the window to open."""

import random

import chess

from engine.games import load_game
from engine.games.game import Setup
from engine.play.players import parse_player
from engine.play.record import Ply
from engine.play.seating import seated_record
from engine.play.table import Table


def record_of(name, first="human", second="human", position=None, rules="standard", **fields):
    game, setup = load_game(name), Setup(rules)
    players = (parse_player(first), parse_player(second))
    return seated_record(game, game.position(position, setup), setup, players, **fields)


def random_game(name, plies, seed=1, rules="standard", **fields):
    """Full of errors, and given up by the side to move if it is not over by then."""
    table, chance = (
        Table(record_of(name, rules=rules, dice_seed=seed, **fields)),
        random.Random(seed),
    )
    while table.outcome is None and len(table.moves) < plies:
        if table.may_roll:
            table.roll()
        else:
            table.play(chance.choice(table.legal_moves))
    if table.outcome is None:
        table.resign(table.mover)
    return table.record


def long_game(count):
    """A chess game of so many plies that is not over: pawns move and pieces fall only rarely."""
    board, chance, texts = chess.Board(), random.Random(1), []
    while len(texts) < count:
        moves = chance.sample(list(board.legal_moves), board.legal_moves.count())
        moves.sort(key=lambda move: board.is_zeroing(move) != (board.halfmove_clock > 60))
        move = next(move for move in moves if _goes_on(board, move))
        texts.append(board.san_and_push(move))
    return record_of("chess", plies=tuple(map(Ply, texts)))


def _goes_on(board, move):
    board.push(move)
    ends = board.is_check() or board.is_stalemate() or board.is_repetition(2)
    board.pop()
    return not ends
