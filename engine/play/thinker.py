"""What every kind of computer player provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from engine.play.job import Job
from engine.search.control import Control
from engine.search.report import Report

OnReport = Callable[[Report[Any]], None]


class Thinker(ABC):
    """One player's means of choosing, with what it remembers. One thread uses it at a time."""

    @abstractmethod
    def think(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]:
        """Answer the job, soon after `control` is stopped at the latest. Raises PlayerError."""

    def prepare(self, job: Job, control: Control) -> None:  # noqa: B027
        """Start a new game: forget the last, and do now what would delay the first move."""

    def rest(self) -> None:  # noqa: B027
        """Stop any thinking that went on after the last answer."""

    def close(self) -> None:  # noqa: B027
        """Release all that it holds, processes too."""
