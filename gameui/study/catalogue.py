"""The games that a search of the library finds, read a page at a time."""

from collections.abc import Sequence

from saves.library import Library
from saves.rows import Entry

PAGE_GAMES = 200


class Catalogue:
    """`chosen` is the place of the selected game. Whatever reads the library may raise."""

    def __init__(self, library: Library) -> None:
        self.text = ""
        self.game: str | None = None
        self.count = self.chosen = 0
        self.deleted: list[list[int]] = []
        """The ids of each deletion that can be undone, the latest last."""
        self._library = library
        self._pages: dict[int, list[Entry]] = {}

    @property
    def selected(self) -> Entry | None:
        return self.entry(self.chosen)

    def entry(self, index: int) -> Entry | None:
        """None past the end, which another window's deletions can bring nearer."""
        if not 0 <= index < self.count:
            return None
        number, place = divmod(index, PAGE_GAMES)
        if number not in self._pages:
            offset = number * PAGE_GAMES
            self._pages[number] = self._library.search(self.text, self.game, PAGE_GAMES, offset)
        page = self._pages[number]
        return page[place] if place < len(page) else None

    def everything(self) -> list[Entry]:
        return self._library.search(self.text, self.game)

    def find(self, text: str, game: str | None) -> None:
        self.text, self.game, self.chosen = text, game, 0
        self.refresh()

    def refresh(self, keep: int | None = None) -> None:
        """Read the library again. The game with the id `keep` stays selected if it is near."""
        self.count, self._pages = 0, {}
        first = self._library.search(self.text, self.game, PAGE_GAMES)
        whole = len(first) < PAGE_GAMES
        self.count = len(first) if whole else self._library.count(self.text, self.game)
        self._pages[0] = first
        self.choose(next((i for i, entry in enumerate(first) if entry.id == keep), self.chosen))

    def choose(self, index: int) -> None:
        self.chosen = max(min(index, self.count - 1), 0)

    def delete(self, entries: Sequence[Entry]) -> None:
        ids = [entry.id for entry in entries]
        self._library.delete(ids)
        self.deleted.append(ids)
        self.refresh()

    def undo(self) -> None:
        if self.deleted:
            self._library.restore(self.deleted[-1])
            self.refresh(keep=self.deleted.pop()[0])
