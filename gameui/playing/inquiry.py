"""A question to the engine that is under way."""

from collections.abc import Callable
from typing import Any

from engine.play.advice import Question
from engine.search.report import Report


class Inquiry[T]:
    """`job` is what to ask next. `then` gets the answer."""

    def __init__(self, question: Question[T], then: Callable[[T], object]) -> None:
        self._question, self._then = question, then
        self.job = next(question)

    def hear(self, report: Report[Any]) -> bool:
        """Take the final report on `job`, and say whether that has answered the question."""
        try:
            self.job = self._question.send(report)
        except StopIteration as end:
            self._then(end.value)
            return True
        return False
