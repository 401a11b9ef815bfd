import random

PLY_LIMIT = 5_000


def random_game(game, seed, setup=None):
    """Every position and move of one game."""
    chance = random.Random(seed)
    history, moves = [game.position(None, setup)], []
    while game.outcome(history) is None:
        assert len(moves) < PLY_LIMIT, f"no result: {game.encode(history[-1])}"
        position = history[-1]
        if game.may_roll(position):
            moves.append(game.roll(position, chance))
        else:
            moves.append(chance.choice(game.legal_moves(position)))
        history.append(game.after(position, moves[-1]))
    return history, moves


def history_of(game, texts, start=None):
    history = [game.position(start)]
    for text in texts.split():
        history.append(game.after(history[-1], game.parse_move(history[-1], text)))
    return tuple(history)
