import functools

import pytest

from engine.errors import InputError
from engine.games import load_game
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

GAME = load_game("tictactoe")


@functools.cache
def games_from(position):
    moves = GAME.legal_moves(position)
    return sum(games_from(GAME.after(position, move)) for move in moves) if moves else 1


@functools.cache
def plies_to_win(position):
    """A win in n plies is 10 - n, a loss n - 10, a draw 0."""
    outcome = GAME.outcome([position])
    if outcome is not None:
        return 0 if outcome.winner is None else -10
    best = max(-plies_to_win(GAME.after(position, m)) for m in GAME.legal_moves(position))
    return best - (best > 0) + (best < 0)


def all_positions():
    found, waiting = set(), [GAME.position()]
    while waiting:
        position = waiting.pop()
        if position not in found:
            found.add(position)
            waiting += [GAME.after(position, move) for move in GAME.legal_moves(position)]
    return sorted(found, key=GAME.encode)


def test_there_are_255168_games():
    assert games_from(GAME.position()) == 255_168


def test_plain_minimax_visits_the_whole_tree():
    request = Request((GAME.position(),), options=Options(only=frozenset()))
    report = think(GAME.searcher(), request)
    assert (report.nodes, report.best.score, report.finding.proved) == (549_946, 0, True)


def test_first_moves_at_depth_two_are_worth_their_open_lines():
    request = Request((GAME.position(),), Limits(depth=2), Options(lines=9))
    finding = think(GAME.searcher(), request).finding
    scores = {GAME.move_text(request.position, line.moves[0]): line.score for line in finding.lines}
    corners, edges = ["a1", "a3", "c1", "c3"], ["a2", "b1", "b3", "c2"]
    assert scores == {"b2": 1} | dict.fromkeys(corners, -1) | dict.fromkeys(edges, -2)
    assert not finding.proved


def test_every_position_is_played_perfectly_with_shortest_wins_and_longest_losses():
    positions, searcher = all_positions(), GAME.searcher()
    assert len(positions) == 5_478
    for position in positions:
        report, value = think(searcher, Request((position,))), plies_to_win(position)
        moves_to_win = (10 - abs(value) + 1) // 2
        assert report.finding.proved
        assert report.best.mate == (None if value == 0 else moves_to_win * value // abs(value))
        if report.move is not None:
            reply = -plies_to_win(GAME.after(position, report.move))
            assert reply - (reply > 0) + (reply < 0) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x../.o.", "three rows"),
        ("xx./.../...", "2 X and 0 O"),
        ("o../.../...", "X moves first"),
        ("x?./.../...", "'?'"),
        ("xxx/ooo/...", "after X had won"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError) as refusal:
        GAME.position(text)
    assert cause in str(refusal.value)


def test_capitals_and_spaces_are_read():
    assert GAME.position("X.. / .O. / ...") == GAME.position("x../.o./...")
