"""Builds the default endgame tables in a child process, while play goes on without them."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.processes import SPAWN, follow_parent, give_way, starting_children
from engine.tables import TableSpec, build, table_folder


@dataclass(frozen=True, slots=True)
class TableProgress:
    """The table in hand, and how much of it is done, from 0 to 1."""

    game: str
    title: str
    share: float


class TableBuilder:
    """Checks the tables of `games` and builds those that are missing or damaged.

    It begins when `wait` returns. `progress` is None unless a table is being built.
    """

    def __init__(
        self, games: Sequence[str] = GAME_NAMES, wait: Callable[[], object] = lambda: None
    ) -> None:
        self.progress: TableProgress | None = None
        self._lock = threading.Lock()
        self._child: BaseProcess | None = None
        self._closed = not games or table_folder() is None
        self._thread = threading.Thread(target=self._run, args=(games, wait), daemon=True)
        self._thread.start()

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child is not None:
                self._child.kill()

    def _run(self, games: Sequence[str], wait: Callable[[], object]) -> None:
        wait()
        with self._lock:
            if self._closed:
                return
            news, sender = SPAWN.Pipe(duplex=False)
            child = SPAWN.Process(target=_child, args=(games, sender), daemon=True)
            with sender, starting_children():
                child.start()
            self._child = child
        with news, contextlib.suppress(EOFError, OSError):
            while True:
                self.progress = news.recv()
        self.progress = None
        child.join()


def _child(games: Sequence[str], sender: Connection) -> None:
    follow_parent()
    give_way()
    for name in games:
        # Play needs no table, and `plyboard tables` tells why one cannot be stored.
        with contextlib.suppress(OSError, MemoryError):
            _build_defaults(name, sender)


def _build_defaults(name: str, sender: Connection) -> None:
    def tell(spec: TableSpec, share: float) -> None:
        sender.send(TableProgress(name, spec.title, share))

    game, folder = load_game(name), table_folder()
    assert folder is not None
    for rules in game.rule_sets:
        for spec in game.tables(Setup(rules)):
            build(spec, folder, tell)
