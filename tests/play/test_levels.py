"""Levels: their text, their variety, and the faults of weakened engines that they must not have."""

import random
from collections import Counter

import chess
import pytest

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import Outcome, Side
from engine.play.job import Job
from engine.play.players import Player, parse_player
from engine.play.thinkers import SearchThinker
from engine.search.control import Control
from engine.search.report import Source
from tests.play.tables import new_table

CHESS = load_game("chess")
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def answers(game, position, level, count):
    thinker = SearchThinker(game)
    jobs = (Job(game, Player(level=level), (position,), seed=n, in_play=True) for n in range(count))
    return [thinker.think(job, Control(), id) for job in jobs]


def play_out(table, person=None, most=400):
    thinker = SearchThinker(table.game)
    while table.outcome is None and len(table.moves) < most:
        if table.is_automatic:
            table.advance()
        elif job := table.job():
            table.obey(thinker.think(job, Control(), id))
        else:
            table.play(person(table.position))
    return table


def test_a_level_reads_back_and_has_a_title():
    player = parse_player(" Level = 3 ")
    assert (player.level, str(player), player.title) == (3, "level=3", "Plyboard (level=3)")


@pytest.mark.parametrize("text", ["level=0", "level=11", "level=x", "level", "level=3,depth=2"])
def test_a_bad_level_is_refused(text):
    with pytest.raises(InputError, match="level"):
        parse_player(text)


def test_a_level_past_a_games_top_is_refused():
    with pytest.raises(InputError, match="from 1 to 4"):
        new_table("tictactoe", "human", "level=5")


@pytest.mark.parametrize("name", GAME_NAMES)
def test_each_rung_is_deeper_or_errs_less_and_only_the_top_plays_its_best(name):
    *weak, top = load_game(name).levels
    strengths = [(level.depth, -level.error, -level.oversight) for level in weak]
    assert strengths == sorted(set(strengths))
    assert all(level.error and level.depth for level in weak)
    assert (top.error, top.oversight) == (0, 0)
    assert top.depth is None or top.depth > weak[-1].depth


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_seed_repeats_a_game_and_other_seeds_vary_it(name):
    def moves(seed):
        return play_out(new_table(name, "level=1", "level=2", dice_seed=seed), most=12).moves

    assert moves(1) == moves(1)
    assert len({moves(seed) for seed in range(4)}) > 2


def test_a_weak_level_opens_by_search_and_in_many_ways():
    reports = answers(CHESS, CHESS.position(), 3, 20)
    assert {report.finding.source for report in reports} == {Source.SEARCH}
    assert len({report.move for report in reports}) > 2
    assert all(len(report.finding.lines) == 1 for report in reports)


def beginner(chance):
    """Sees a mate in one, takes loose pieces and moves attacked ones. It has no plan."""

    def worth(board, move):
        gain = VALUES.get(board.piece_type_at(move.to_square), 0) + 8 * bool(move.promotion)
        own, after = VALUES.get(board.piece_type_at(move.from_square), 0), board.copy(stack=False)
        after.push(move)
        if after.is_checkmate():
            return 100
        if after.is_attacked_by(after.turn, move.to_square):
            gain -= own
        if board.is_attacked_by(after.turn, move.from_square):
            gain += own
        return gain - 50 * after.is_stalemate() + chance.random() / 2

    return lambda position: max(
        position.board.legal_moves, key=lambda move: worth(position.board, move)
    )


def test_a_beginner_who_only_takes_loose_pieces_can_mate_level_one():
    tables = (new_table("chess", "human", "level=1", dice_seed=seed) for seed in range(8))
    outcomes = (play_out(table, beginner(random.Random(1)), most=200).outcome for table in tables)
    assert Outcome(Side.FIRST, "checkmate") in outcomes


def test_level_one_keeps_its_last_piece_when_it_is_lost():
    position = CHESS.position("6k1/5ppp/8/3r4/4P3/8/PPP2PPP/RNQ2RK1 b - - 0 1")
    for report in answers(CHESS, position, 1, 40):
        board = position.after(report.move).board
        (rook,) = board.pieces(chess.ROOK, chess.BLACK)
        assert not board.is_attacked_by(chess.WHITE, rook), report.move


def test_level_one_plays_on_until_it_is_mated():
    table = play_out(new_table("chess", "depth=6", "level=1", "4k3/8/8/8/8/8/8/RQ2K3 w - - 0 1"))
    assert table.outcome.reason == "checkmate"


def test_level_one_overlooks_replies_but_scores_its_move_truly():
    position = CHESS.position("r1bqkb1r/ppp2ppp/2n2n2/3pp3/8/4PQ2/PPPP1PPP/RNB1KBNR w KQkq - 0 5")
    reports = answers(CHESS, position, 1, 60)
    grabs = [report for report in reports if report.move.uci() in ("f3f6", "f3d5")]
    assert 0 < len(grabs) < len(reports)
    assert all(report.best.score < -300 for report in grabs)


def test_every_level_takes_a_win_that_it_sees():
    game = load_game("tictactoe")
    for level in range(1, len(game.levels) + 1):
        reports = answers(game, game.position("xx./oo./..."), level, 10)
        assert Counter(game.move_text(None, report.move) for report in reports) == {"c3": 10}
