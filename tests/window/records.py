"""Games for the window to open."""

import random

import chess

from engine.games import load_game
from engine.games.game import Setup
from engine.play.players import parse_player
from engine.play.record import Ply
from engine.play.table import seated_record


def record_of(name, first="human", second="human", position=None, rules="standard", **fields):
    game, setup = load_game(name), Setup(rules)
    players = (parse_player(first), parse_player(second))
    return seated_record(game, game.position(position, setup), setup, players, **fields)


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
