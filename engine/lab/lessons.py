"""The lessons, in their order.

Each names its techniques and an evaluation with fixed weights, so that training and tuning the
playing engine leave it true.
"""

from engine.lab.lesson import Lesson, Tab, Trial

_PLAIN = "only=alpha-beta+ordering"
_SHARP = f"{_PLAIN}+quiescence+principal-variation+killers+history"
_SOUND = f"{_SHARP}+deepening+transpositions+exchanges"

_KINGS_WALK = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1"
_TRAPPED_KNIGHT = "N5k1/5p2/2b3pP/b7/8/6P1/5P1N/5NK1 w - - 0 1"
_GUARDED_PAWN = "4k3/8/4p3/3p4/8/8/5PP1/3Q2K1 w - - 0 1"
_FORK = "2r3k1/pp3ppp/6q1/3N4/8/8/PP1Q1PPP/6K1 w - - 0 1"
_WHOEVER_MOVES = "8/8/8/3pK3/2kP4/8/8/8 {} - - 0 1"
_BEFORE_ZUGZWANG = "8/8/3p1K2/8/P7/3k4/5P2/8 w - - 0 1"
_POISONED_ROOK = "6br/7p/2p1k1pP/rpPp1pP1/pP1PpP2/P1K1P3/8/8 w - - 0 1"
_MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
_SMOTHERED_MATE = "1r4k1/6pp/8/6N1/8/8/6PP/3Q3K w - - 0 1"
_ROOK_ENDING = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"


def _tree(label: str, note: str, setting: str, position: str | None = None, **more: str) -> Trial:
    return Trial(label, note, Tab.TREE, (setting,), position, **more)


def _compare(
    label: str, note: str, common: str, ends: tuple[str, str], position: str | None = None
) -> Trial:
    """Two settings that begin alike and differ in their `ends`."""
    return Trial(label, note, Tab.COMPARE, tuple(common + end for end in ends), position)


def _horizon(depth: int, position: str, notes: tuple[str, str, str]) -> tuple[Trial, ...]:
    cures = {"Fixed depth": "", "Quiescence": "+quiescence", "Secondary": "+secondary"}
    return tuple(
        _tree(label, note, f"depth={depth},eval=material,{_PLAIN}{cure}", position)
        for (label, cure), note in zip(cures.items(), notes, strict=True)
    )


MINIMAX = Lesson(
    "Minimax and a cut-off",
    "How does an engine choose a move?",
    "X, called MAX, tries each move, then each reply, and scores what is left. O, called MIN, will"
    " pick the lowest score, so a move is worth its worst reply. X picks the move whose worst is"
    " best.",
    (
        _tree(
            "Minimax",
            "Press Play and watch the values travel back to the start. The centre wins.",
            "depth=2,eval=open-lines,only=minimax",
            game="tictactoe",
        ),
        _tree(
            "With cut-offs",
            "α is what X is already sure of. One reply that is no better rejects a move, so the"
            " scissors skip the rest. The answer is the same.",
            "depth=2,eval=open-lines,only=alpha-beta",
            game="tictactoe",
        ),
    ),
)
ORDER = Lesson(
    "Alpha-beta and move order",
    "Why does it matter which move is tried first?",
    "A cut-off needs a good move to compare with. The sooner the search meets one, the more it"
    " can skip. The order never changes the value, only the work.",
    tuple(
        _compare(label, note, "depth=4,time=10,eval=shannon,", ends)
        for label, note, ends in (
            (
                "Alpha-beta",
                "B reaches each of minimax’s values with a fraction of the nodes.",
                ("only=minimax", f"{_PLAIN}+deepening"),
            ),
            (
                "Random",
                "A shuffles its moves, and its curve climbs more steeply than B’s.",
                (f"{_PLAIN}+deepening,order=random", f"{_PLAIN}+deepening"),
            ),
            (
                "Worst",
                "A tries the likeliest moves last, and gives much of the saving back.",
                (f"{_PLAIN}+deepening,order=worst", f"{_PLAIN}+deepening"),
            ),
        )
    ),
)
DEEPENING = Lesson(
    "Iterative deepening",
    "How deep can it look before the time is up?",
    "Nobody knows beforehand how long a depth will take. So the engine searches one ply, then"
    " two, then three, and when the clock stops it plays the move of the last depth it finished.",
    (
        _compare(
            "Under a clock",
            "A goes straight to each depth, and has nothing to play from the search that the"
            " clock stops. B’s counts include all its earlier depths, yet those order its moves"
            " so well that they cost little or nothing.",
            f"depth=30,time=0.5,eval=shannon,{_SHARP}+transpositions+exchanges",
            ("", "+deepening"),
        ),
    ),
)
TRANSPOSITIONS = Lesson(
    "Transpositions",
    "What if many move orders reach one position?",
    "Only the kings can move here, so millions of lines lead to the same few positions. A table"
    " of positions already searched answers them at once. White wins, but only by Kb1, and the"
    " proof lies more than twenty plies away.",
    (
        _compare(
            "Compare",
            "Without the table, A runs out of time long before. B sees the value jump.",
            f"depth=30,time=3,eval=material,{_PLAIN}+quiescence+deepening",
            ("", "+transpositions"),
            _KINGS_WALK,
        ),
        _tree(
            "In the tree",
            "Press U to unfold everything, and look for the cards marked “table hit”.",
            "depth=5,eval=material,only=alpha-beta+transpositions",
            _KINGS_WALK,
        ),
    ),
)
HORIZON = Lesson(
    "The horizon effect",
    "What happens just past the last ply?",
    "A search of fixed depth takes its last position at face value. Quiescence plays on until"
    " no capture is left. Secondary search checks each new best line two plies further.",
    (
        *_horizon(
            1,
            _GUARDED_PAWN,
            (
                "The queen takes a pawn, and the search stops before it is taken back.",
                "Unfold Qxd5: the recapture is seen, and the queen stays away.",
                "Qxd5 looks best at first, is searched again, and is dropped.",
            ),
        ),
        *_horizon(
            3,
            _TRAPPED_KNIGHT,
            (
                "The knight is lost. White throws a pawn away too, to push that out of sight.",
                "The knight is now taken after the check as well, so White keeps the pawn.",
                "The closer look finds the knight still lost, so White keeps the pawn.",
            ),
        ),
    ),
    ("Mid-exchange", "Putting off a loss"),
)
FORK = Lesson(
    "Evaluation against look-ahead",
    "Is it better to know more, or to look further?",
    "White is behind, but the knight can fork king and queen. An evaluation only describes the"
    " board as it stands. A search finds what can be forced, even if all it knows is material.",
    (
        Trial(
            "At a glance",
            "Term after term, and their sum still favours Black.",
            Tab.WHY,
            ("eval=shannon",),
            _FORK,
        ),
        _tree(
            "2 plies",
            "The check and the king’s reply change nothing yet.",
            f"depth=2,eval=material,{_PLAIN}",
            _FORK,
        ),
        _tree(
            "3 plies",
            "One more ply, and the knight takes the queen: the value turns round.",
            f"depth=3,eval=material,{_PLAIN}",
            _FORK,
        ),
    ),
)
ZUGZWANG = Lesson(
    "Zugzwang",
    "Can having the move be a misfortune?",
    "Each king guards its pawn and attacks the other, so whoever moves loses. The null move"
    " assumes the opposite: that if passing is good enough, some move must be too.",
    (
        *(
            _tree(
                side,
                f"With {side} to move, every king move gives up the pawn.",
                f"depth=4,eval=material,{_PLAIN}+quiescence",
                _WHOEVER_MOVES.format(side[0].lower()),
            )
            for side in ("White", "Black")
        ),
        _compare(
            "Null move",
            "In this other ending, A trusts the null move and never pushes the a-pawn."
            " B’s guard forbids passing here, and it makes a queen.",
            f"depth=10,time=5,eval=material,{_SOUND}+null-move",
            ("", "+zugzwang-guard"),
            _BEFORE_ZUGZWANG,
        ),
    ),
)
POISONED_ROOK = Lesson(
    "The poisoned rook",
    "When is a free rook a mistake?",
    "White’s pawns form a wall that Black’s pieces can never pass, so shuffling the king draws."
    " Taking the rook opens the wall, and the loss comes far beyond a shallow search’s sight.",
    (
        _tree(
            "Shallow",
            "Four plies see a rook for nothing, and take it. Played out, that game is lost.",
            f"depth=4,eval=material,{_PLAIN}+quiescence",
            _POISONED_ROOK,
        ),
        _compare(
            "Deeper",
            "Follow the move down the tables: fourteen plies are still too few to leave the rook"
            " alone, and neither evaluation understands the wall.",
            f"depth=14,time=5,{_SOUND},",
            ("eval=material", "eval=shannon"),
            _POISONED_ROOK,
        ),
    ),
)
SELECTIVE = Lesson(
    "Selective search",
    "Does every line deserve the same depth?",
    "Alpha-beta skips only what cannot matter. Selective search also gambles: less depth where"
    " the outcome looks plain, and more where everything hangs on one move.",
    (
        _compare(
            "ProbCut",
            "Where a shallow search wins by a wide margin, B trusts that a deep one would. It"
            " reaches the last depth with fewer nodes.",
            f"depth=7,time=10,eval=material,{_SOUND}",
            ("", "+probcut"),
            _MIDDLEGAME,
        ),
        _compare(
            "Singular",
            "Where one move is far better than all the others, B follows it a ply further. So"
            " at depth 8 it finds a mate in five, #5, which lies just beyond A’s sight.",
            f"depth=8,time=10,eval=material,{_SHARP}+deepening+transpositions",
            ("", "+singular"),
            _SMOTHERED_MATE,
        ),
    ),
)
KNOWLEDGE = Lesson(
    "Books and endgame tables",
    "Why search for what can be looked up?",
    "Every game starts alike, so good first moves can be worked out once and kept in a book."
    " Endings with few pieces can be solved outright, backwards from every checkmate.",
    (
        _compare(
            "Book",
            "A searches. B answers at once, without a single node.",
            f"depth=6,time=2,eval=shannon,{_SOUND}",
            ("", "+book"),
        ),
        _compare(
            "Tables",
            "A knows only that it is far ahead. B knows the exact distance to mate, once the"
            " tables have been built after the first start.",
            f"depth=8,time=2,eval=material,{_SOUND}",
            ("", "+tables"),
            _ROOK_ENDING,
        ),
    ),
)
CHANCE = Lesson(
    "Chance nodes",
    "How do you look ahead through dice?",
    "Nobody chooses a roll, so between the players’ turns stands a chance node. It is worth the"
    " average over all 21 rolls of the best play for each: 1 chance in 36 for a double, 2 for"
    " any other roll.",
    (
        _tree(
            "Every play",
            "Unfold a play to see its rolls, and a roll to see its replies. Two plies already"
            " take thousands of nodes.",
            "depth=2,eval=simple,only=minimax",
            game="backgammon",
            dice="31",
        ),
        _tree(
            "Filtered",
            "A quick guess drops the hopeless plays, and the same play wins for far less work.",
            "depth=2,eval=simple,only=filters",
            game="backgammon",
            dice="31",
        ),
    ),
)
LEARNING = Lesson(
    "Learning an evaluation",
    "Where do the weights come from?",
    "Nobody need say what a queen is worth. A search is a better judge than the evaluation at"
    " its leaves, so it can be that evaluation’s teacher: play, move the weights towards what"
    " the search found, and play again. The results of the games anchor it all.",
    (
        Trial(
            "Chess",
            "Press Start. From all zeros, the pieces sort themselves out in a minute or two.",
            Tab.LEARN,
        ),
        Trial(
            "Mancala",
            "Press Start. It soon finds that a stone in the store is worth more than one in a pit.",
            Tab.LEARN,
            game="mancala",
        ),
    ),
)

LESSONS = (
    *(MINIMAX, ORDER, DEEPENING, TRANSPOSITIONS, HORIZON, FORK, ZUGZWANG, POISONED_ROOK),
    *(SELECTIVE, KNOWLEDGE, CHANCE, LEARNING),
)
