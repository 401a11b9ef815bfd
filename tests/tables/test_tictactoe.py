from engine.games.tictactoe.game import GAME
from engine.search.deepening import think
from engine.search.request import Limits, Request
from tests.games.test_tictactoe import all_positions


def test_the_search_plays_a_best_square_in_every_position():
    positions, searcher = all_positions(), GAME.searcher()
    assert len(positions) == 5_478
    for position in positions:
        outcomes = GAME.move_outcomes(position)
        assert set(outcomes) == set(GAME.legal_moves(position))
        if outcomes:
            report = think(searcher, Request((position,), Limits(GAME.deepest_useful)))
            best = max(line.score for line in outcomes.values())
            assert report.finding.proved
            assert report.best.score == outcomes[report.move].score == best


def test_only_the_centre_answers_a_corner():
    position = GAME.position("x../.../...")
    outcomes = GAME.move_outcomes(position)
    words = {GAME.move_text(position, move): GAME.proved_text(outcomes[move]) for move in outcomes}
    assert words.pop("b2") == "draw"
    assert set(words.values()) == {"loses in 3"}
