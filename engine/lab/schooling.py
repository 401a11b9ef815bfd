"""Learning in a child process, where neither its Python nor its compiling holds up a window."""

import tempfile
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.games import load_game
from engine.play.processes import SPAWN, follow_parent, starting_children

if TYPE_CHECKING:
    from engine.lab.learning import Milestone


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
                if isinstance(news, str):
                    self._fail(news)
                else:
                    self.milestones.append(news)
        except (EOFError, OSError):
            self._fail("the learner ended unexpectedly")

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

    def _fail(self, error: str) -> None:
        self.error, self.running = error, False


def _child(game_name: str, folder: Path, seed: int, outlet: "Connection[Any, Any]") -> None:
    follow_parent()
    from engine.lab.learning import learn

    try:
        for milestone in learn(load_game(game_name), folder, seed):
            outlet.send(milestone)
    except Exception as error:
        outlet.send(str(error) or type(error).__name__)
