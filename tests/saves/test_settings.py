import json

import msgspec
import pytest

from saves.disk import settings_folder
from saves.errors import StorageError
from saves.settings import load_settings, save_settings


class Settings(msgspec.Struct, frozen=True):
    theme: str = "dark"
    size: tuple[int, int] = (1280, 800)


@pytest.fixture
def path():
    settings_folder().mkdir(parents=True, exist_ok=True)
    return settings_folder() / "settings.json"


def test_settings_start_as_defaults_and_are_remembered():
    assert load_settings(Settings) == Settings()
    save_settings(Settings("light", (900, 600)))
    assert load_settings(Settings) == Settings("light", (900, 600))


def test_a_bad_value_costs_no_other_and_unknown_keys_stay(path):
    path.write_text('{"theme": "light", "size": "big", "later": 1}', "utf-8-sig")
    assert load_settings(Settings) == Settings("light")
    save_settings(Settings("light"))
    assert json.loads(path.read_text())["later"] == 1


def test_two_windows_keep_each_others_changes():
    save_settings(Settings(theme="light"), previous=Settings())
    save_settings(Settings(size=(900, 600)), previous=Settings())
    assert load_settings(Settings) == Settings("light", (900, 600))


def test_a_damaged_file_is_set_aside(path):
    path.write_bytes(b'{"theme": \xff')
    assert load_settings(Settings) == Settings()
    save_settings(Settings("light"))
    assert [file.read_bytes() for file in path.parent.glob("*damaged*")] == [b'{"theme": \xff']


def test_an_unwritable_file_gives_a_message(path):
    path.mkdir()
    assert load_settings(Settings) == Settings()
    with pytest.raises(StorageError, match="cannot write"):
        save_settings(Settings())
