import itertools

import pytest

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import Outcome, Setup, Side
from engine.play.adjudication import Adjudicator
from engine.play.players import parse_player
from engine.play.record import Ply, new_record, replay
from engine.play.schedule import Schedule

PLAYERS = (parse_player("depth=1"), parse_player("random"))


def games(name, count, seed=1, rules="standard", players=PLAYERS, **fields):
    schedule = Schedule(load_game(name), Setup(rules), players, seed, **fields)
    return list(itertools.islice(schedule, count))


def beginning(record):
    return record.start, record.plies, record.dice_seed


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_pair_shares_its_opening_and_dice_and_swaps_sides(name):
    records = games(name, 20)
    for first, second in zip(records[::2], records[1::2], strict=True):
        assert beginning(first) == beginning(second)
        assert first.players == second.players[::-1] == ("depth=1", "random")
    assert len(set(map(beginning, records))) == 10
    assert records == games(name, 20) != games(name, 20, seed=2)


def test_even_the_smallest_game_has_500_different_unfinished_openings():
    lines = [replay(record) for record in games("tictactoe", 1000)[::2]]
    assert len({line.positions[-1] for line in lines}) == 500
    assert not any(line.game.outcome(line.positions) for line in lines)


def test_chess960_pairs_have_their_own_starts():
    records = games("chess", 10, rules="chess960", opening_plies=0)
    assert len({record.start for record in records}) == 5
    assert not any(record.plies for record in records)


def test_given_openings_come_in_turn_but_not_a_finished_one():
    game = load_game("tictactoe")
    finished = new_record(game, game.position("xxx/oo./..."))
    openings = [new_record(game, game.position(), plies=(Ply(move),)) for move in ("a1", "b2")]
    moves = [record.plies[0].move for record in games(game.name, 8, openings=[finished, *openings])]
    assert sorted(moves[:4]) == ["a1", "a1", "b2", "b2"]
    assert moves[4:] == moves[:4]
    with pytest.raises(InputError, match="already over"):
        games(game.name, 1, openings=[finished])


def test_an_opening_is_varied_before_it_would_give_the_same_games_again():
    game, players = load_game("chess"), (parse_player("depth=1"), parse_player("nodes=99"))
    opening = new_record(game, game.position(), plies=(Ply("e4"),))
    lines = [record.plies for record in games("chess", 60, players=players, openings=[opening])]
    assert lines[0] == opening.plies
    assert ({line[0].move for line in lines}, len(set(lines))) == ({"e4"}, 30)


def test_an_opening_longer_than_the_game_is_refused():
    with pytest.raises(InputError, match="over before 9"):
        games("tictactoe", 1, opening_plies=9)


@pytest.mark.parametrize(
    ("chances", "ply", "winner"),
    [((0.99, 0.01), 8, Side.FIRST), ((0.05, 0.95), 8, Side.SECOND), ((0.5, 0.5), 80, None)],
)
def test_a_game_is_adjudicated_once_both_have_long_agreed(chances, ply, winner):
    judge = Adjudicator()
    outcomes = [judge.hear(Side(count % 2), chances[count % 2]) for count in range(ply)]
    assert outcomes == [None] * (ply - 1) + [Outcome(winner, "adjudication")]


@pytest.mark.parametrize("chances", [(0.99, 0.99), (0.99, 0.5), (0.99, None)])
def test_one_engines_word_ends_no_game(chances):
    judge = Adjudicator()
    assert not any(judge.hear(Side(count % 2), chances[count % 2]) for count in range(200))
