"""Random use never crashes the window. PLYBOARD_MONKEY_STEPS makes the run longer."""

import os
import random

import pygame
import pytest

from engine.games import GAME_NAMES, load_game
from engine.play.record import replay
from gameui.screens.editor import EditorScreen
from gameui.screens.library import LibraryScreen
from gameui.screens.study import StudyScreen
from gameui.study.tree import Tree
from tests.boards.clicks import clicks
from tests.window.driver import COMMAND
from tests.window.records import random_game, record_of

STEPS = int(os.environ.get("PLYBOARD_MONKEY_STEPS", "150"))
KEY_NAMES = "LEFT RIGHT UP DOWN HOME END RETURN RETURN SPACE TAB BACKSPACE f h e w d q 1 3 5 F1"
KEY_NAMES += " DELETE PAGEDOWN c v j j g n"
KEYS = [getattr(pygame, f"K_{name}") for name in KEY_NAMES.split()]
COMMANDS = [pygame.K_z, pygame.K_z, pygame.K_c, pygame.K_v, pygame.K_a, pygame.K_n, pygame.K_s]
COMMANDS += [pygame.K_r, pygame.K_e, pygame.K_l, pygame.K_p]
TEXTS = ["", "e4", "x../.o./...", "1. e4 e5 *", "é漢\t\n", "4k3/8/8/8/8/8/8/4K3 w", "9" * 2000]
SIZES = [(900, 600), (1400, 610), (905, 900)]


class Monkey:
    def __init__(self, app, chance):
        self.app, self.chance = app, chance

    def step(self):
        weights = {
            self.control: 6, self.move: 8, self.drag: 3, self.key: 6, self.command: 1,
            self.wheel: 1, self.text: 0.5, self.resize: 0.1, self.escape: 0.5,
        }  # fmt: skip
        self.app.tick = self.chance.choice([0.01, 0.1, 2.0])
        self.chance.choices(list(weights), list(weights.values()))[0]()
        self.app.frame()

    def spot(self):
        return tuple(self.chance.randrange(-20, side + 20) for side in self.app.window.size)

    def control(self):
        self.app.click(self.chance.choice(list(self.app.controls)))

    def move(self):
        viewer = getattr(self.app.screen, "viewer", None)
        if viewer and viewer.board.scene.legal and not viewer.board.animating:
            viewer.board.cancel()
            for point in clicks(viewer.board, self.chance.choice(viewer.board.scene.legal)):
                self.app.click_at(point)

    def drag(self):
        button = self.chance.choice([pygame.BUTTON_LEFT, pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT])
        self.app.send(pygame.MOUSEBUTTONDOWN, pos=self.spot(), button=button)
        self.app.point(self.spot())
        self.app.send(pygame.MOUSEBUTTONUP, pos=self.spot(), button=button)

    def key(self):
        self.app.press(self.chance.choice(KEYS))

    def escape(self):
        self.app.press(pygame.K_ESCAPE)

    def command(self):
        self.app.press(self.chance.choice(COMMANDS), COMMAND)

    def wheel(self):
        self.app.point(self.spot())
        self.app.send(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=self.chance.uniform(-5, 5))

    def text(self):
        self.app.type(self.chance.choice(TEXTS))

    def resize(self):
        self.app.resize(self.chance.choice(SIZES))


@pytest.fixture
def chance(monkeypatch, request):
    chance = random.Random(request.node.name)
    # Whatever it types, the monkey writes no file and starts no program.
    monkeypatch.setattr("gameui.screens.files.write_games", lambda path, records: None)
    monkeypatch.setattr("saves.exporting.replace_file", lambda path, parts: list(parts))
    monkeypatch.setattr("engine.play.outside.find_program", lambda command: None)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: chance.choice(TEXTS))
    monkeypatch.setattr(pygame.scrap, "put_text", lambda text: None)
    return chance


@pytest.mark.parametrize("name", GAME_NAMES)
def test_random_use_leaves_only_legal_games(open_app, chance, name):
    app = open_app(record_of(name, "human", "depth=2"))
    app.until(lambda: app.screen.sitting.person_to_act)
    app.move(app.table.legal_moves[0])
    monkey = Monkey(app, chance)
    for _ in range(STEPS):
        monkey.step()
    assert_all_legal(app.shell.library)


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


def assert_all_legal(library):
    library.restore(range(1, STEPS))
    entries = library.search()
    assert entries
    for entry in entries:
        assert len(Tree(library.load(entry.id)).main_line()) > entry.plies
