import random

import pytest

from engine.errors import InputError
from engine.games import load_game
from engine.games.game import Setup, Side
from engine.games.mancala.position import Position, sowing
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request
from engine.tables import build
from tests.reference import data_rows

GAME = load_game("mancala")


def sow_by_hand(holes, mover, pit, empty_capture):
    """The rules, stone by stone: the holes after the move, the path, and any capture."""
    holes, own = list(holes), range(7 * mover, 7 * mover + 6)
    at, path, captured = own[pit - 1], [], ()
    in_hand, holes[at] = holes[at], 0
    while len(path) < in_hand:
        at = (at + 1) % 14
        if at != 13 - 7 * mover:
            holes[at] += 1
            path.append(at)
    if at in own and holes[at] == 1 and (holes[12 - at] or empty_capture):
        captured = (at, 12 - at)
        holes[own.stop] += holes[at] + holes[12 - at]
        holes[at] = holes[12 - at] = 0
    if not any(holes[:6]) or not any(holes[7:13]):
        holes = [*[0] * 6, sum(holes[:7]), *[0] * 6, sum(holes[7:])]
    return tuple(holes), tuple(path), captured


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_sowing_agrees_with_sowing_by_hand(rules):
    chance = random.Random(1)
    for _ in range(400):
        holes = [chance.choice([0, 0, 1, 1, 2, 3, 5, 8, 12, 13, 14]) for _ in range(14)]
        holes[chance.randrange(14)] += chance.choice([0, 13, 26])
        rows = "/".join(",".join(map(str, half)) for half in (holes[:7], holes[7:]))
        position = GAME.position(f"{rows} {chance.choice('sn')}", Setup(rules))
        for move in GAME.legal_moves(position):
            holes, path, captured = sow_by_hand(
                position.holes, position.mover, move, rules == "empty-capture"
            )
            after, seen = GAME.after(position, move), sowing(position, move)
            assert (after.holes, seen.path, seen.captured) == (holes, path, captured)
            goes_again = path[-1] == 7 * position.mover + 6 and GAME.outcome([after]) is None
            assert (after.mover == position.mover) == goes_again


def test_the_larger_store_wins_after_the_sweep():
    outcome = GAME.outcome([GAME.position("0,0,0,0,0,0,23/1,2,0,0,0,0,22 s")])
    assert (outcome.winner, outcome.reason) == (Side.SECOND, "25 stones to 23")


def test_small_positions_are_proved_with_their_reference_values():
    rows = [row for row in data_rows("mancala/solved.jsonl") if row["in_play"] <= 20]
    searcher = GAME.searcher()
    assert len(rows) > 80
    for row in rows:
        position = GAME.position(row["position"], Setup(row["rules"]))
        finding = think(searcher, Request((position,), options=Options(lines=6))).finding
        assert finding.proved
        assert {str(line.moves[0]): line.score for line in finding.lines} == row["moves"]


def margin(position):
    """The mover's final margin, by plain minimax."""
    if GAME.outcome([position]) is not None:
        return position.store(position.mover) - position.store(position.mover.other)
    afters = [GAME.after(position, move) for move in GAME.legal_moves(position)]
    return max(margin(each) * (1 if each.mover == position.mover else -1) for each in afters)


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_the_table_proves_at_one_ply_what_minimax_finds(rules, table_folder):
    (spec,) = GAME.tables(Setup(rules), size=6)
    build(spec, table_folder, lambda *_: None)
    chance, searcher = random.Random(2), GAME.searcher()
    for _ in range(30):
        pits = [
            chance.randrange(6),
            *chance.sample(range(6), 2),
            *chance.choices(range(7, 13), k=3),
        ]
        holes = [pits.count(hole) for hole in range(14)]
        position = Position(tuple(holes), Side(chance.randrange(2)), rules == "empty-capture")
        report = think(searcher, Request((position,), Limits(depth=1)))
        assert (report.best.score, report.finding.proved) == (margin(position), True)
        assert report.finding.source == "table"
    beyond = GAME.position("1,1,1,1,0,0,0/1,1,1,0,0,0,0 s", Setup(rules))
    finding = think(searcher, Request((beyond,))).finding
    assert (finding.proved, finding.source) == (True, "search")


def test_a_value_is_called_proved_only_when_it_is_right():
    searcher = GAME.searcher()
    for row in data_rows("mancala/solved.jsonl")[:300]:
        position = GAME.position(row["position"], Setup(row["rules"]))
        report = think(searcher, Request((position,), Limits(nodes=20_000)))
        assert not report.finding.proved or report.best.score == row["value"]


def test_a_guess_at_a_lesser_move_does_not_top_the_proved_best():
    searcher, reports = GAME.searcher(), []
    history = (GAME.position("0,1,0,0,2,1,14/3,0,2,0,3,3,19 s"),)
    value = think(searcher, Request(history)).best.score
    think(searcher, Request(history, Limits(depth=30), Options(lines=6)), on_report=reports.append)
    assert {report.best.score for report in reports if report.finding.proved} == {value}
    proofs = [report.finding.proved for report in reports]
    assert proofs == sorted(proofs)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4,4,-1,4,4,4,0/4,4,4,4,4,4,0 s", "negative"),
        ("4,4,4,4,4,4/4,4,4,4,4,4,0 s", "South needs 7 numbers"),
        ("4,4,4,4,4,4,0/4,4,4,4,4,4,0", "side to move"),
        ("4,4,4,4,4,4,0/4,4,four,4,4,4,0 s", "'four'"),
        ("4,4,4,4,4,4,0/4,4,400,4,4,4,0 s", "too many stones"),
        ("4,4,4,4,4,4,0 s", "slash"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        GAME.position(text)


def test_a_position_is_read_as_people_type_it():
    assert GAME.position("4, 4, 4, 4, 4, 4, 0 / 4 4 4 4 4 4 0 S") == GAME.position()


def test_stones_a_pit_are_three_to_six():
    assert GAME.position(None, Setup(stones=6)).holes[:7] == (6, 6, 6, 6, 6, 6, 0)
    with pytest.raises(InputError, match="3 to 6"):
        GAME.position(None, Setup(stones=7))
