"""Records for the tests of the library and of game files."""

import random

from engine.games import load_game
from engine.games.game import Outcome, Setup, Side
from engine.play.record import Evaluation, MatchGame, Ply, Record, TimeControl, new_record

CHESS_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

# Every field is in use. The library of format 1 holds this, so leave it as it is.
ANNOTATED = Record(
    game="chess",
    start=CHESS_START,
    plies=(
        Ply("e4", comment="Best by test", nags=(1,), clock=299.5, evaluation=Evaluation(31.0)),
        Ply(
            "e5",
            clock=298.0,
            evaluation=Evaluation(mate=-7, depth=12),
            variations=(
                (Ply("c5", preface="Or"), Ply("Nf3", variations=((Ply("Nc3", nags=(5, 14)),),))),
                (Ply("e6"),),
            ),
        ),
    ),
    names=("Sämisch", "Plyboard"),
    players=("human", "level=3"),
    time_control=TimeControl(300.0, 2.0),
    clocks=(290.25, 298.0),
    dice_seed=2**63 + 5,
    outcome=Outcome(Side.SECOND, "resignation"),
    match=MatchGame("evening", 2),
    strict=True,
    helped=True,
    comment="A short game",
    tags={"Event": "Club night", "Date": "2027.01.02", "ECO": "C20"},
)
UNFINISHED = Record(
    game="mancala",
    start="3,3,3,3,3,3,0/3,3,3,3,3,3,0 s",
    setup=Setup("empty-capture", stones=3),
    plies=(Ply("4"), Ply("1")),
    players=("human", "depth=4,time=0.5"),
)


def random_game(name, seed, start=None, setup=None, most_plies=2000):
    game, chance = load_game(name), random.Random(seed)
    history, plies = [game.position(start, setup)], []
    while game.outcome(history) is None and len(plies) < most_plies:
        position = history[-1]
        moves = game.legal_moves(position)
        rolls = game.may_roll(position) and (not moves or chance.random() < 0.95)
        move = game.roll(position, chance) if rolls else chance.choice(moves)
        plies.append(Ply(game.move_text(position, move)))
        history.append(game.after(position, move))
    fields = {"plies": tuple(plies), "outcome": game.outcome(history), "names": ("One", "Two")}
    return new_record(game, history[0], setup, **fields)
