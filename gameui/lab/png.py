"""PNG, a few rows at a time. `pygame.image.save` holds the GIL, for a second on a large image."""

import struct
import zlib
from collections.abc import Iterator

import pygame
from pygame import Surface

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _TRUE_COLOUR = 8, 2
_UNFILTERED = b"\0"
_ROWS_A_CHUNK = 256


def encoded(image: Surface) -> Iterator[bytes]:
    header = struct.pack(">IIBBxxx", *image.size, _BITS, _TRUE_COLOUR)
    yield _SIGNATURE + _chunk(b"IHDR", header)
    packer = zlib.compressobj()
    for top in range(0, image.height, _ROWS_A_CHUNK):
        rows = (
            _UNFILTERED + pygame.image.tobytes(image.subsurface(0, y, image.width, 1), "RGB")
            for y in range(top, min(top + _ROWS_A_CHUNK, image.height))
        )
        yield _chunk(b"IDAT", packer.compress(b"".join(rows)))
    yield _chunk(b"IDAT", packer.flush()) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, contents: bytes) -> bytes:
    return len(contents).to_bytes(4) + kind + contents + zlib.crc32(kind + contents).to_bytes(4)
