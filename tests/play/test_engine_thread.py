import contextlib
import threading
from dataclasses import replace

import pytest

from engine.games import GAME_NAMES, load_game
from engine.play.engine_thread import EngineThread
from engine.play.job import Fault, Job
from engine.play.players import parse_player
from engine.play.thinker import Thinker
from engine.play.thinkers import Ponderer, SearchThinker
from engine.search.control import Control
from tests.play.tables import new_table, play

PATIENCE = 300  # A cold cache compiles first.


@pytest.fixture
def news():
    return threading.Event()


@pytest.fixture
def engine(news):
    with contextlib.closing(EngineThread(news.set)) as engine:
        yield engine


def job(name, player, **fields):
    game = load_game(name)
    return Job(game, parse_player(player), (game.position(),), **fields)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_engine_and_a_random_player_finish_every_game(engine, name):
    table = new_table(name, "depth=2", "random", dice_seed=3)
    while table.outcome is None:
        if asked := table.job():
            engine.ask(asked)
            answer = engine.wait(PATIENCE)
            assert answer.error is None, str(answer.error)
            table.obey(answer.report)
        else:
            table.advance()
    assert table.record.result == "1-0"


def test_each_depth_is_reported_and_then_the_answer(engine, news):
    engine.ask(job("mancala", "depth=4"))
    answers = []
    while engine.busy:
        assert news.wait(PATIENCE)
        news.clear()
        answers += engine.poll()
    assert [answer.report.depth for answer in answers] == [1, 2, 3, 4, 4]
    assert [answer.final for answer in answers] == [False] * 4 + [True]


def test_nothing_of_a_cancelled_job_comes_out(engine, news):
    engine.ask(job("chess", "engine", endless=True))
    assert news.wait(PATIENCE)
    engine.cancel()
    assert (engine.poll(), engine.busy) == ([], False)
    engine.ask(job("chess", "engine", endless=True))
    wanted = job("chess", "depth=1")
    engine.ask(wanted)
    assert engine.wait(PATIENCE).job is wanted
    assert engine.poll() == []


def test_an_error_is_an_answer_and_the_thread_goes_on(engine):
    engine.ask(replace(job("tictactoe", "depth=1"), positions=(None,)))
    answer = engine.wait(PATIENCE)
    assert (answer.final, answer.report, answer.error.fault) == (True, None, Fault.CRASH)
    engine.ask(job("tictactoe", "depth=1"))
    assert engine.wait(PATIENCE).report.move is not None


def test_each_seat_remembers_its_own_searches_until_a_new_game(engine):
    def nodes(seat):
        engine.ask(job("chess", "depth=6", seat=seat))
        return engine.wait(PATIENCE).report.nodes

    fresh = nodes("a")
    assert nodes("b") == fresh > nodes("a")
    engine.prepare(job("chess", "depth=6", seat="a"))
    assert engine.wait(PATIENCE).report is None
    assert nodes("a") == fresh


def test_a_ponderer_searches_the_expected_position_until_it_is_told_to_rest():
    table, pondered, began = new_table("chess", "depth=3,ponder"), [], threading.Event()
    searcher = SearchThinker(table.game)

    class Spy(Thinker):
        def think(self, job, control, on_report):
            if job.moves:
                began.set()
                while not control.stopped:
                    began.wait(0.01)
                pondered.append(job.position)
            return searcher.think(job, control, on_report)

    ponderer = Ponderer(Spy())
    line = ponderer.think(table.job(), Control(), lambda _: None).best.moves
    assert began.wait(PATIENCE)
    assert pondered == []
    ponderer.rest()
    play(table, *table.game.line_texts(table.position, line[:2]))
    assert pondered == [table.position]
