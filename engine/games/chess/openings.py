"""The names of the common openings. A name goes by the position, whatever the move order."""

import functools
from collections.abc import Sequence

import chess

from engine.games.chess.position import Position

_Variations = dict[str, str]

OPENINGS: dict[str, tuple[str, _Variations]] = {
    # The moves of an opening, its name, and the further moves and names of its variations.
    "e4": ("King’s Pawn Opening", {}),
    "e4 e5": ("Open Game", {}),
    "e4 e5 Nf3": ("King’s Knight Opening", {}),
    "e4 e5 Nf3 Nc6 Bb5": (
        "Ruy Lopez",
        {
            "Nf6": "Berlin Defence",
            "d6": "Steinitz Defence",
            "f5": "Schliemann Defence",
            "Bc5": "Classical Variation",
            "a6": "Morphy Defence",
            "a6 Bxc6": "Exchange Variation",
            "a6 Ba4 Nf6 O-O Nxe4": "Open Variation",
            "a6 Ba4 Nf6 O-O Be7": "Closed Variation",
            "a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 O-O c3 d5": "Marshall Attack",
        },
    ),
    "e4 e5 Nf3 Nc6 Bc4": (
        "Italian Game",
        {
            "Bc5": "Giuoco Piano",
            "Bc5 d3": "Giuoco Pianissimo",
            "Bc5 b4": "Evans Gambit",
            "Be7": "Hungarian Defence",
            "Nf6": "Two Knights Defence",
            "Nf6 Ng5 d5 exd5 Nxd5 Nxf7": "Fried Liver Attack",
        },
    ),
    "e4 e5 Nf3 Nc6 d4": ("Scotch Game", {"exd4 Bc4": "Scotch Gambit", "exd4 c3": "Göring Gambit"}),
    "e4 e5 Nf3 Nc6 c3": ("Ponziani Opening", {}),
    "e4 e5 Nf3 Nc6 Nc3": ("Three Knights Game", {}),
    "e4 e5 Nf3 Nc6 Nc3 Nf6": (
        "Four Knights Game",
        {"Bb5": "Spanish Variation", "d4": "Scotch Variation"},
    ),
    "e4 e5 Nf3 Nf6": ("Petrov’s Defence", {"Nxe5 Nc6": "Stafford Gambit"}),
    "e4 e5 Nf3 d6": ("Philidor Defence", {}),
    "e4 e5 Nf3 f5": ("Latvian Gambit", {}),
    "e4 e5 Nc3": ("Vienna Game", {"Nf6 f4": "Vienna Gambit"}),
    "e4 e5 Bc4": ("Bishop’s Opening", {}),
    "e4 e5 d4 exd4": ("Centre Game", {"c3": "Danish Gambit"}),
    "e4 e5 f4": (
        "King’s Gambit",
        {"exf4": "Accepted", "Bc5": "Declined", "d5": "Falkbeer Countergambit"},
    ),
    "e4 c5": (
        "Sicilian Defence",
        {
            "c3": "Alapin Variation",
            "Nc3": "Closed Variation",
            "Nc3 Nc6 f4": "Grand Prix Attack",
            "d4 cxd4 c3": "Smith-Morra Gambit",
            "Nf3 d6 Bb5": "Moscow Variation",
            "Nf3 d6 d4 cxd4 Nxd4": "Open Variation",
            "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6": "Najdorf Variation",
            "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6": "Dragon Variation",
            "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 e6": "Scheveningen Variation",
            "Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Nc6": "Classical Variation",
            "Nf3 Nc6 Bb5": "Rossolimo Variation",
            "Nf3 Nc6 d4 cxd4 Nxd4": "Open Variation",
            "Nf3 Nc6 d4 cxd4 Nxd4 g6": "Accelerated Dragon",
            "Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5": "Sveshnikov Variation",
            "Nf3 e6 d4 cxd4 Nxd4 a6": "Kan Variation",
            "Nf3 e6 d4 cxd4 Nxd4 Nc6": "Taimanov Variation",
        },
    ),
    "e4 e6": (
        "French Defence",
        {
            "d4 d5 e5": "Advance Variation",
            "d4 d5 exd5": "Exchange Variation",
            "d4 d5 Nd2": "Tarrasch Variation",
            "d4 d5 Nc3 Bb4": "Winawer Variation",
            "d4 d5 Nc3 Nf6": "Classical Variation",
            "d4 d5 Nc3 dxe4": "Rubinstein Variation",
        },
    ),
    "e4 c6": (
        "Caro-Kann Defence",
        {
            "d4 d5 e5": "Advance Variation",
            "d4 d5 exd5": "Exchange Variation",
            "d4 d5 exd5 cxd5 c4": "Panov Attack",
            "d4 d5 Nc3 dxe4 Nxe4 Bf5": "Classical Variation",
            "Nc3 d5 Nf3": "Two Knights Variation",
        },
    ),
    "e4 d5": ("Scandinavian Defence", {"exd5 Nf6": "Modern Variation"}),
    "e4 Nf6": ("Alekhine’s Defence", {"e5 Nd5 d4 d6 c4 Nb6 f4": "Four Pawns Attack"}),
    "e4 d6": ("Pirc Defence", {"d4 Nf6 Nc3 g6 f4": "Austrian Attack"}),
    "e4 g6": ("Modern Defence", {}),
    "e4 Nc6": ("Nimzowitsch Defence", {}),
    "e4 b6": ("Owen’s Defence", {}),
    "d4": ("Queen’s Pawn Opening", {}),
    "d4 d5": ("Queen’s Pawn Game", {}),
    "d4 d5 Bf4": ("London System", {}),
    "d4 d5 Nf3 Nf6 Bf4": ("London System", {}),
    "d4 d5 Nf3 Nf6 e3": ("Colle System", {}),
    "d4 d5 Nc3 Nf6 Bg5": ("Richter-Veresov Attack", {}),
    "d4 d5 Nc3 Nf6 Bf4": ("Jobava London System", {}),
    "d4 d5 e4": ("Blackmar-Diemer Gambit", {}),
    "d4 d5 c4": ("Queen’s Gambit", {"Nc6": "Chigorin Defence", "e5": "Albin Countergambit"}),
    "d4 d5 c4 dxc4": ("Queen’s Gambit Accepted", {}),
    "d4 d5 c4 e6": (
        "Queen’s Gambit Declined",
        {
            "Nc3 c5": "Tarrasch Defence",
            "Nc3 Nf6 cxd5": "Exchange Variation",
            "Nc3 Nf6 Nf3": "Three Knights Variation",
            "Nc3 Nf6 Nf3 Bb4": "Ragozin Defence",
        },
    ),
    "d4 d5 c4 e6 Nc3 Nf6": ("Queen’s Gambit Declined", {}),
    "d4 d5 c4 e6 Nf3 Nf6": ("Queen’s Gambit Declined", {}),
    "d4 d5 c4 c6": ("Slav Defence", {"cxd5": "Exchange Variation"}),
    "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6": (
        "Semi-Slav Defence",
        {"e3 Nbd7 Bd3 dxc4 Bxc4 b5": "Meran Variation"},
    ),
    "d4 Nf6": ("Indian Defence", {}),
    "d4 Nf6 Bg5": ("Trompowsky Attack", {}),
    "d4 Nf6 Bf4": ("London System", {}),
    "d4 Nf6 Nf3 e6 Bg5": ("Torre Attack", {}),
    "d4 Nf6 c4 e6 g3": ("Catalan Opening", {}),
    "d4 Nf6 c4 e6 Nf3 d5 g3": ("Catalan Opening", {}),
    "d4 Nf6 c4 e6 Nc3 Bb4": (
        "Nimzo-Indian Defence",
        {"Qc2": "Classical Variation", "e3": "Rubinstein Variation", "a3": "Sämisch Variation"},
    ),
    "d4 Nf6 c4 e6 Nf3 b6": ("Queen’s Indian Defence", {}),
    "d4 Nf6 c4 e6 Nf3 Bb4": ("Bogo-Indian Defence", {}),
    "d4 Nf6 c4 g6": (
        "King’s Indian Defence",
        {
            "Nc3 Bg7 e4 d6 Nf3 O-O Be2": "Classical Variation",
            "Nc3 Bg7 e4 d6 f3": "Sämisch Variation",
            "Nc3 Bg7 e4 d6 f4": "Four Pawns Attack",
            "Nf3 Bg7 g3": "Fianchetto Variation",
        },
    ),
    "d4 Nf6 c4 g6 Nc3 d5": ("Grünfeld Defence", {"cxd5": "Exchange Variation"}),
    "d4 Nf6 c4 c5": ("Benoni Defence", {"d5 e6": "Modern Variation"}),
    "d4 Nf6 c4 c5 d5 b5": ("Benko Gambit", {}),
    "d4 Nf6 c4 e5": ("Budapest Gambit", {}),
    "d4 Nf6 c4 d6": ("Old Indian Defence", {}),
    "d4 c5": ("Old Benoni Defence", {}),
    "d4 e5": ("Englund Gambit", {}),
    "d4 f5": ("Dutch Defence", {"e4": "Staunton Gambit", "c4 Nf6 g3 g6": "Leningrad Variation"}),
    "c4": (
        "English Opening",
        {
            "e5": "Reversed Sicilian",
            "c5": "Symmetrical Variation",
            "Nf6": "Anglo-Indian Defence",
            "e5 Nc3 Nf6 Nf3 Nc6": "Four Knights Variation",
        },
    ),
    "Nf3": ("Zukertort Opening", {}),
    "Nf3 d5 c4": ("Réti Opening", {}),
    "Nf3 d5 g3": ("King’s Indian Attack", {}),
    "f4": ("Bird’s Opening", {"e5": "From’s Gambit"}),
    "b3": ("Nimzo-Larsen Attack", {}),
    "b4": ("Polish Opening", {}),
    "g3": ("King’s Fianchetto Opening", {}),
    "g4": ("Grob’s Attack", {}),
    "Nc3": ("Van Geet Opening", {}),
    "e3": ("Van ’t Kruijs Opening", {}),
}


def opening_name(history: Sequence[Position]) -> str | None:
    """The name of the last position in `history` that has one."""
    names = _names()
    return next(
        (names[each.identity] for each in reversed(history) if each.identity in names), None
    )


@functools.cache
def _names() -> dict[object, str]:
    names: dict[object, str] = {}
    for moves, (name, variations) in OPENINGS.items():
        opening = _after(chess.Board(), moves)
        names[opening.identity] = name
        for further, variation in variations.items():
            names[_after(opening.scratch_board(), further).identity] = f"{name}: {variation}"
    return names


def _after(board: chess.Board, moves: str) -> Position:
    for move in moves.split():
        board.push_san(move)
    return Position(board)
