import json

import pytest
from msgspec.structs import replace

from engine.games import load_game
from engine.games.game import Setup, Side
from engine.play.grading import Grade, accuracy, grade
from engine.play.record import Ply, new_record, replay_line
from engine.play.review import Reviewer
from engine.search.request import Limits
from gameui.terminal.commands import run
from gameui.terminal.upkeep import wait_for_compile
from saves.files import read_file, read_text

SCHOLARS_MATE = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"


def record_of(name, moves, start=None, setup=None):
    game = load_game(name)
    return new_record(game, game.position(start, setup), setup, plies=tuple(map(Ply, moves)))


def reviewed(record, depth):
    wait_for_compile(load_game(record.game))
    reviewer = Reviewer(record, limits=Limits(depth=depth))
    reviewer.wait()
    if reviewer.error:
        raise reviewer.error
    return reviewer.review


@pytest.mark.parametrize(
    ("name", "losses"),
    [("chess", [0, 0.049, 0.05, 0.1, 0.15]), ("backgammon", [0, 0.039, 0.04, 0.08, 0.16])],
)
def test_each_game_has_its_scale(name, losses):
    grades = [grade(load_game(name), loss) for loss in losses]
    assert grades == ["best", "good", "inaccuracy", "mistake", "blunder"]


def test_accuracy_of_worked_examples():
    chess = load_game("chess")
    assert accuracy(chess, [0, 0]) == pytest.approx(100)
    assert accuracy(chess, [0, 0.15]) == pytest.approx((75 + 200 / 3) / 2)


def test_only_the_centre_answers_a_corner_in_tictactoe():
    review = reviewed(record_of("tictactoe", ["a1", "a2", "b2", "c3", "c1", "b1", "a3"]), 9)
    blunder = review.steps[1]
    assert (blunder.grade, blunder.better[0], blunder.side) == (Grade.BLUNDER, "b2", Side.SECOND)
    assert [round(step.chance, 2) for step in review.steps] == [0.5] + [1] * 6
    assert review.summary(Side.FIRST).accuracy == pytest.approx(100)
    assert review.summary(Side.SECOND).counts[Grade.BLUNDER] == 1


def test_an_extra_turn_in_mancala_stays_with_its_side():
    review = reviewed(record_of("mancala", ["5", "6"], "0,0,0,0,2,1,22/1,0,0,0,0,0,22 s"), 12)
    assert [step.side for step in review.steps] == [Side.FIRST] * 2
    assert review.steps[1].grade is Grade.FORCED
    assert review.summary(Side.SECOND).accuracy is None


def test_a_chess_blunder_is_marked_with_a_playable_better_line():
    review = reviewed(read_text(SCHOLARS_MATE).records[0], 7)
    assert [step.index for step in review.steps if step.grade is Grade.BLUNDER] == [5]
    assert [step.evaluation.mate for step in review.steps[-2:]] == [1, 0]
    plies = review.annotated().plies
    assert plies[5].nags == (4,)
    [better] = plies[5].variations
    assert better[0].move != "Nf6"
    replay_line(review.game, review.game.position(), [*plies[:5], *better])
    assert replace(review.record, plies=plies) == reviewed(review.annotated(), 7).annotated()


def test_play_after_an_unclaimed_repetition_is_reviewed():
    review = reviewed(record_of("chess", ["Nf3", "Nf6", "Ng1", "Ng8"] * 2 + ["e4"]), 2)
    assert len(review.steps) == 9


def last_roll(*moves):
    """White has two checkers on the two point, which 26 rolls in 36 bear off; Black has one."""
    start = "XGID=--B---------------------a-:0:0:1:00:0:0:0:0:10"
    return reviewed(record_of("backgammon", moves, start, Setup("money")), 3)


def test_luck_and_a_missed_double_on_the_last_roll():
    review = last_roll("65", "2/off(2)")
    roll, play = review.steps
    equity = (26 - 10) / 36
    assert (roll.grade, roll.better[0], play.grade) == (Grade.BLUNDER, "double", Grade.FORCED)
    assert roll.loss == pytest.approx(equity, abs=0.001)
    assert review.summary(Side.FIRST).luck == pytest.approx(1 - equity, abs=0.001)


def test_a_wrong_pass_is_charged_to_the_side_that_passed():
    double, passed = last_roll("double", "pass").steps
    assert (double.grade, passed.side, passed.better) == (Grade.BEST, Side.SECOND, ("take",))
    assert passed.loss == pytest.approx(1 - 2 * (26 - 10) / 36, abs=0.001)


def test_a_match_with_a_resignation_is_reviewed_across_its_games():
    moves = ["13", "8/5 6/5", "White resigns", "21", "13/11 24/23", "64"]
    review = reviewed(record_of("backgammon", moves, setup=Setup("match-5")), 1)
    assert [step.index for step in review.steps] == [0, 1, 3, 4, 5]
    assert (review.steps[0].side, review.steps[0].luck > 0) == (Side.SECOND, True)
    assert review.steps[-1].grade is None


def test_a_cancelled_review_ends_with_nothing():
    reviewer = Reviewer(read_text(SCHOLARS_MATE).records[0], limits=Limits(seconds=1000))
    reviewer.cancel()
    assert reviewer.wait(120)
    assert (reviewer.review, reviewer.error) == (None, None)


def test_the_command_reviews_good_games_and_reports_bad_ones(tmp_path, capsys):
    source, out = tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(f"1. e4 e4 *\n\n{SCHOLARS_MATE}")
    assert run(["review", str(source), "--depth", "7", "--json", "--out", str(out)]) == 2
    printed = capsys.readouterr()
    assert "game 1: Black's move 1" in printed.err
    answer = json.loads(printed.out)
    assert (answer["number"], answer["moves"][5]["grade"]) == (2, "blunder")
    assert read_file(out).records[0].plies[5].nags == (4,)

    assert run(["review", str(source), "--depth", "7", "--game", "2"]) == 0
    assert "3. Black  Nf6" in next(
        line for line in capsys.readouterr().out.splitlines() if "blunder, loses" in line
    )
