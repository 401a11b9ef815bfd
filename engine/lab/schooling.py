"""Learning in a child process, where neither its Python nor its compiling holds up a window."""

import tempfile
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from engine.games import load_game
from engine.games.game import AnyGame
from engine.play.compiler import Kernels, compile_game
from engine.play.processes import SPAWN, follow_parent, starting_children
lazy from engine.lab.learning import Milestone, samuel
lazy from engine.lab.network_learning import learn_network

LONGEST_SECONDS = 15 * 60
"""A learner that was forgotten stops by itself."""


class Schooling:
    """Begins at once. `poll` adds what has happened since to `milestones`, or sets `error`."""

    def __init__(self, game_name: str, seed: int) -> None:
        self.milestones: list[Milestone] = []
        self.error: str | None = None
        self.running = True
        self._folder = tempfile.TemporaryDirectory(prefix="plyboard-", ignore_cleanup_errors=True)
        self._news, outlet = SPAWN.Pipe(duplex=False)
        arguments = (game_name, Path(self._folder.name), seed, outlet)
        self._child = SPAWN.Process(target=_child, args=arguments, daemon=True)
        with starting_children():
            self._child.start()
        outlet.close()

    def poll(self) -> None:
        try:
            while self.running and self._news.poll():
                news = self._news.recv()
                if news is None or isinstance(news, str):
                    self._end(news)
                else:
                    self.milestones.append(news)
        except EOFError, OSError:
            self._end("the learner ended unexpectedly")

    def stop(self) -> None:
        """What has been learned stays, until `close`."""
        self.poll()
        self.running = False
        self._child.kill()
        self._child.join()

    def close(self) -> None:
        self.stop()
        self._news.close()
        self._folder.cleanup()

    def _end(self, error: str | None) -> None:
        self.error, self.running = error, False


def _child(game_name: str, folder: Path, seed: int, outlet: Connection[Any, Any]) -> None:
    follow_parent()
    try:
        compile_game(game_name, Kernels("learner", lambda game: next(_learn(game, folder, seed))))
        for milestone in _learn(load_game(game_name), folder, seed):
            outlet.send(milestone)
            if milestone.seconds >= LONGEST_SECONDS:
                break
        outlet.send(None)
    except Exception as error:
        outlet.send(str(error) or type(error).__name__)


def _learn(game: AnyGame, folder: Path, seed: int) -> Iterator[Milestone]:
    return samuel(game, seed) if game.features else learn_network(game, folder, seed)
