import pytest

from engine.games import load_game
from engine.games.chess.searcher import ChessSearcher
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request
from engine.search.techniques import Technique
from engine.search.worker import SWITCHES
from tests.games.playing import history_of

GAME = load_game("chess")
MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def search(fen, moves="", depth=None, nodes=2_000_000, **options):
    history = history_of(GAME, moves, fen)
    report = think(
        GAME.searcher(), Request(history, Limits(depth, nodes=nodes), Options(**options))
    )
    return GAME.move_text(history[-1], report.move), report


@pytest.mark.parametrize(
    ("fen", "move", "mate"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8#", 1),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "Ra6", 2),  # Morphy's problem, a zugzwang.
        ("r6k/6pp/7N/8/8/1Q6/8/7K w - -", "Qg8+", 2),
        ("r5Qk/6pp/7N/8/8/8/8/7K b - -", "Rxg8", -1),
    ],
)
def test_the_shortest_mate_is_found_and_proved(fen, move, mate):
    found, report = search(fen)
    assert (found, report.best.mate, report.finding.proved) == (move, mate, True)


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        # Edward Lasker against Thomas, 1912, and Adams against Torre, 1920.
        ("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -", "Qxh7+"),
        ("2r1r1k1/pp1q1ppp/3p1b2/3P4/3Q4/5N2/PP2RPPP/4R1K1 w - -", "Qg4"),
    ],
)
def test_famous_queen_sacrifices_are_found(fen, move):
    assert search(fen, nodes=1_000_000)[0] == move


@pytest.mark.parametrize("depth", [2, 3, 4])
def test_a_shallow_search_finds_the_retreat_of_an_attacked_queen(depth):
    _, report = search(None, "e4 e5 Bc4 Nc6 Qh5", depth=depth)
    assert abs(report.best.score) < 200


def test_the_losing_side_takes_a_third_repetition_from_the_real_history():
    fen = "6nk/8/8/8/8/8/Q7/KR6 w - -"
    _, second_time = search(fen, "Rc1 Nf6 Rb1", depth=1)
    found, third_time = search(fen, "Rc1 Nf6 Rb1 Ng8 Rc1 Nf6 Rb1", depth=4)
    assert second_time.best.score < -500
    assert (found, third_time.best.score) == ("Ng8", 0)


def test_the_fifty_move_rule_is_seen_and_mate_outranks_it():
    assert search("7k/8/8/8/8/8/8/KR6 w - - 98 80", depth=6)[1].best.score == 0
    assert search("7k/8/6K1/8/8/8/8/1R6 w - - 99 80", depth=6)[0] == "Rb8#"


def test_quiescence_sees_the_recapture_past_the_horizon():
    fen, options = "4k3/8/4p3/3p4/8/8/8/3QK3 w - -", {"depth": 1, "evaluation": "material"}
    assert search(fen, without=frozenset({Technique.QUIESCENCE}), **options)[0] == "Qxd5"
    assert search(fen, **options)[0] != "Qxd5"


def test_transpositions_solve_the_locked_pawn_ending():
    assert search("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -", nodes=1_000_000)[0] == "Kb1"


@pytest.mark.parametrize("technique", SWITCHES)
def test_each_switch_changes_the_tree(technique):
    fen = "r6k/6pp/7N/8/8/1Q6/8/7K w - -" if technique is Technique.BOUNDS else MIDDLEGAME
    flipped = ChessSearcher.default_techniques ^ {technique}
    counts = {
        search(fen, depth=11, nodes=1_000_000, only=only)[1].nodes
        for only in (ChessSearcher.default_techniques, flipped)
    }
    assert len(counts) == 2


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/KR6 w - -", "8/8/8/4k3/8/8/8/KQ6 w - -"])
def test_a_bare_king_is_mated(fen):
    history, searcher = (GAME.position(fen),), GAME.searcher()
    while GAME.outcome(history) is None:
        move = think(searcher, Request(history, Limits(nodes=20_000))).move
        history += (GAME.after(history[-1], move),)
    assert GAME.outcome(history).reason == "checkmate"


@pytest.mark.parametrize("evaluation", ["network", "classical"])
@pytest.mark.parametrize(
    ("fen", "is_won"),
    [
        ("7k/8/8/6KP/8/3B4/8/8 w - -", False),
        ("7k/8/8/6KP/7P/3B4/8/8 w - -", False),
        ("8/8/3b4/8/pk6/8/8/K7 w - -", True),
        ("8/8/4b3/8/pk6/8/8/K7 b - -", False),
        ("7k/8/8/6KP/8/4B3/8/8 w - -", True),
        ("7k/8/8/6KP/8/3N4/8/8 w - -", True),
        ("7k/8/8/6PK/8/3B4/8/8 w - -", True),
    ],
)
def test_a_rook_pawn_wins_only_with_a_piece_that_covers_its_corner(fen, is_won, evaluation):
    score = abs(search(fen, depth=8, evaluation=evaluation)[1].best.score)
    assert score > 300 if is_won else score == 0


def test_the_search_has_not_changed():
    """A change that is meant to alter the search or its weights brings a new count."""
    assert search(MIDDLEGAME, depth=12)[1].nodes == 202_376
