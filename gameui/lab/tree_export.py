"""Saves what is unfolded of a tree, as PNG or DOT, while the window goes on."""

import io
import math
import time
from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path
from typing import Final

import pygame
from PIL import Image
from pygame import Rect, Vector2

from engine.errors import InputError
from engine.lab.graphviz import dot
from engine.play.background import Background
from gameui import wording
from gameui.errands import Errand
from gameui.lab.tree_canvas import Canvas
from gameui.lab.tree_picture import LEGIBLE_SCALE, MARGIN, scales, size_of
from gameui.screens.choosers import choose_to_save
from gameui.screens.screen import Host
from gameui.theme import PALETTES, Palette
from gameui.widgets.progress import Status
from saves.disk import replace_file

LARGEST_SCALE = 1.5
MOST_PIXELS, LONGEST_SIDE = 30e6, 32_000
BAND_PIXELS = 40
SECONDS_A_FRAME = 0.008
TOO_MANY = "So many cards show only the tree’s shape: fold some, or save as .dot."
_LAYOUT: Final = "RGBX"


class Exporter:
    """Only the window's thread may draw, so each frame's `update` draws a few bands."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._paintings: list[tuple[_Painting, Path]] = []

    @property
    def progress(self) -> str:
        """Empty unless a picture is being drawn."""
        if not self._paintings:
            return ""
        painting, path = self._paintings[0]
        return f"Drawing {path.name}: {painting.share:.0%}"

    def ask(self, canvas: Canvas) -> None:
        name = f"{canvas.tree.game.name}-tree"
        choose_to_save(self._host, name, (".png", ".dot"), lambda path: self.save(canvas, path))

    def save(self, canvas: Canvas, path: Path) -> None:
        match path.suffix.lower():
            case ".png":
                palette = PALETTES[self._host.settings.theme]
                self._paintings.append((_Painting(canvas, palette), path))
            case ".dot" | ".gv":
                nodes = sorted(canvas.layout.places, key=attrgetter("entered"))
                texts = dot(canvas.tree, nodes)
                self._write(path, (text.encode() for text in texts), len(nodes))
            case _:
                raise InputError(f"a tree is saved as .png or .dot, which {path.name} is not")

    def update(self, seconds: float = SECONDS_A_FRAME) -> None:
        deadline = time.perf_counter() + seconds
        while self._paintings and time.perf_counter() < deadline:
            painting, path = self._paintings[0]
            painting.draw_band()
            if painting.share >= 1:
                del self._paintings[0]
                remark = "" if painting.is_legible else TOO_MANY
                self._write(path, painting.png(), 0, remark)

    def finish(self) -> None:
        """No more frames will come."""
        self.update(math.inf)

    def _write(self, path: Path, chunks: Iterable[bytes], total: int, remark: str = "") -> None:
        work = _Writing(path, chunks)

        def finish() -> None:
            self._host.notify(work.error or f"Saved as {path}  {remark}".strip())

        def status() -> Status:
            return Status(f"Writing {path.name}", min(work.done, total), total)

        self._host.errands.add(Errand(work, finish, status))


class _Painting:
    """The tree as it was when this was made, at life size unless that would be too large."""

    def __init__(self, canvas: Canvas, palette: Palette) -> None:
        size = size_of(canvas.layout) + Vector2(2 * MARGIN)
        scale = min(LARGEST_SCALE, LONGEST_SIDE / max(size), (MOST_PIXELS / size.x / size.y) ** 0.5)
        sizes = scales(scale, MOST_PIXELS / (size.x * size.y * scale))
        self.is_legible = scale >= LEGIBLE_SCALE
        width, height = (int(side) + 1 for side in size.elementwise() * sizes)
        self._pixels, self._top = bytearray(width * height * len(_LAYOUT)), 0
        self.image = pygame.image.frombuffer(self._pixels, (width, height), _LAYOUT)
        self._picture = canvas.picture(self.image, palette, MARGIN * sizes, sizes)

    @property
    def share(self) -> float:
        return self._top / self.image.height

    def draw_band(self) -> None:
        band = Rect(0, self._top, self.image.width, BAND_PIXELS)
        self.image.fill(self._picture.palette.panel, band)
        self._picture.draw(band)
        self._top = band.bottom

    def png(self) -> Iterator[bytes]:
        """`pygame.image.save` would hold the GIL, for a second on a large image."""
        file = io.BytesIO()
        Image.frombuffer(_LAYOUT, self.image.size, self._pixels).convert("RGB").save(file, "PNG")
        yield file.getvalue()


class _Writing(Background):
    """`done` counts the chunks. After an `error`, the file is as it was."""

    def __init__(self, path: Path, chunks: Iterable[bytes]) -> None:
        self._path, self._chunks = path, chunks
        self.done = 0
        self.error: str | None = None
        super().__init__(lambda: None)

    def _work(self) -> None:
        try:
            replace_file(self._path, self._counted())
        except InputError as error:
            self.error = wording.sentence(str(error))

    def _counted(self) -> Iterator[bytes]:
        for chunk in self._chunks:
            if self._cancelled.is_set():
                raise InputError("the export was cancelled")
            yield chunk
            self.done += 1
