import pytest

from engine.games.chess.game import GAME
from engine.games.game import Setup
from engine.tables import FOLDER_VARIABLE, build


@pytest.fixture(scope="session")
def _built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chess-tables")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(folder))
        for spec in GAME.tables(Setup()):
            build(spec, folder, lambda *_: None)
    return folder


@pytest.fixture
def chess_tables(_built, monkeypatch):
    """The default chess tables, built once for all tests: leave their files alone."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(_built))
    return _built
