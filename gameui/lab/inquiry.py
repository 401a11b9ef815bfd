"""A view's question to the Lab's thread, and the means to stop its searches."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor

from engine.search.control import Control
from gameui import wording


class Searches:
    """The searches of one piece of work, which all end when it is stopped."""

    def __init__(self) -> None:
        self.stopped = False
        self._control = Control()

    def new_control(self) -> Control:
        self._control = control = Control()
        if self.stopped:
            control.stop()
        return control

    def stop(self) -> None:
        self.stopped = True
        self._control.stop()


class Inquiry[T]:
    """A view's latest question to the Lab's thread. A new one stops the one before."""

    def __init__(self, thread: ThreadPoolExecutor) -> None:
        self._thread = thread
        self._question: Hashable = None
        self._future: Future[T] | None = None
        self.searches = Searches()

    def is_new(self, question: Hashable) -> bool:
        return question != self._question

    def ask(self, question: Hashable, work: Callable[[Searches], T]) -> None:
        self.drop()
        self._question, self.searches = question, Searches()
        self._future = self._thread.submit(work, self.searches)

    def drop(self) -> None:
        """Stop, and forget the question."""
        self.searches.stop()
        if self._future is not None:
            self._future.cancel()
        self._question = self._future = None

    @property
    def busy(self) -> bool:
        return self._future is not None and not self._future.done()

    @property
    def error(self) -> str | None:
        error = self._future and self._future.done() and self._future.exception()
        return wording.sentence(str(error) or type(error).__name__) if error else None

    @property
    def answer(self) -> T | None:
        future = self._future
        return future.result() if future and future.done() and not future.exception() else None
