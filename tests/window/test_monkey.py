"""Random use never crashes the window. `benchmarks.monkey` is the long run."""

import random

import pygame
import pytest

from engine.games import GAME_NAMES, load_game
from engine.play.record import replay
from gameui.screens.editor import EditorScreen
from gameui.screens.library import LibraryScreen
from gameui.screens.study import StudyScreen
from saves.library import Library
from tests.window.driver import COMMAND
from tests.window.monkey import Monkey, assert_all_legal, cage
from tests.window.records import random_game, record_of

STEPS = 150


@pytest.fixture
def chance(request, tmp_path):
    chance = random.Random(request.node.name)
    with cage(chance, tmp_path):
        yield chance


@pytest.mark.parametrize("name", GAME_NAMES)
def test_random_use_leaves_only_legal_games(open_app, chance, name):
    app = open_app(record_of(name, "human", "depth=2"))
    app.until(lambda: app.screen.sitting.person_to_act)
    app.move(app.table.legal_moves[0])
    monkey = Monkey(app, chance)
    for _ in range(STEPS):
        monkey.step()
    monkey.close()
    with Library() as library:
        assert_all_legal(library)
        assert library.search()


@pytest.mark.parametrize("kind", [LibraryScreen, StudyScreen, EditorScreen])
@pytest.mark.parametrize("name", GAME_NAMES)
def test_random_study_keeps_the_moves_that_were_played(open_app, chance, name, kind):
    app, record = open_app(), random_game(name, 6, rules=load_game(name).rule_sets[-1])
    shell, monkey = app.shell, Monkey(app, chance)
    game_id = shell.library.save(record)
    for step in range(STEPS // 2):
        if not isinstance(app.screen, kind) or step % 40 == 0:
            shell.library.restore([game_id])
            shell.show_library()
            if kind is not LibraryScreen:
                shell.study(shell.library.load(game_id), game_id, review=step % 80 == 0)
            if kind is EditorScreen:
                app.press(pygame.K_e, COMMAND)
            app.frame()
        monkey.step()
    assert_all_legal(shell.library)
    kept = shell.library.load(game_id)
    assert (replay(kept).moves, kept.outcome) == (replay(record).moves, record.outcome)
