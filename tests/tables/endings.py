"""Positions of an ending, and a check of our tables that rests on python-chess alone."""

import random

import chess

from engine.search.board import WIN


def random_boards(name, count):
    """Legal positions with the pieces of an ending such as KQKR, for either colour."""
    split, chance = name.index("K", 1), random.Random(name)
    letters = name[:split] + name[split:].lower()
    while count:
        board = chess.Board.empty()
        for letter, square in zip(letters, chance.sample(range(64), len(letters)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = chance.random() < 0.5
        if board.is_valid():
            count -= 1
            yield board.mirror() if chance.random() < 0.5 else board


def plies_to_mate(score):
    """As Gaviota counts: negative when the mover loses, 0 when drawn or mated."""
    return 0 if score == 0 else (WIN - abs(score)) * (1 if score > 0 else -1)


def score_by_moves(mates, board):
    """What the rules and the entries one ply on say that a position's score must be."""
    scores = []
    for move in list(board.legal_moves):
        board.push(move)
        scores.append(-mates.score(board, 1))
        board.pop()
    return max(scores, default=-WIN if board.is_check() else 0)


def longest_mate(table):
    """In moves, by either side."""
    wins = table[table % 2 == 0]
    return int(wins.max()) // 2
