"""The app's sounds, which are synthesised here, and the thread that plays them."""

import contextlib
import functools
import os
import queue
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import pygame
lazy import numpy as np

RATE = 44_100
BUFFER_SAMPLES = 512
IDLE_SECONDS = 15.0
"""An open audio device mixes silence all the time, so it is closed after this long without use."""
_PEAK = 0.4 * 2**15
_ATTACK_SECONDS = 0.001
_DECAYS = 8
"""A note is cut off once it has fallen by e this many times."""
_CLOSE_SECONDS = 1.0
_STANDARD_ERROR = 2


@dataclass(frozen=True, slots=True)
class Note:
    """A struck object. `partials` are the multiples of its `pitch` that ring with it."""

    start: float
    pitch: float
    decay: float
    partials: tuple[float, ...]


def _knock(start: float, pitch: float) -> Note:
    return Note(start, pitch, 0.014, (1, 1.6, 2.3, 3.4, 5.1))


def _chime(start: float, pitch: float) -> Note:
    return Note(start, pitch, 0.09, (1, 2, 3))


class Sound(Enum):
    MOVE = (_knock(0, 330),)
    CAPTURE = (_knock(0, 520), _knock(0.05, 290))
    CHECK = (_knock(0, 330), _chime(0.03, 880))
    STONES = (_knock(0, 1050), _knock(0.09, 1240), _knock(0.17, 960))
    DICE = (_knock(0, 760), _knock(0.07, 940), _knock(0.12, 690), _knock(0.21, 850))
    LOW_TIME = (_chime(0, 988), _chime(0.16, 988))
    END = (_chime(0, 523), _chime(0.11, 659), _chime(0.22, 784))


@functools.cache
def samples(sound: Sound) -> bytes:
    """One channel of signed 16-bit samples, at `RATE`."""
    length = max(note.start + _DECAYS * note.decay for note in sound.value)
    times = np.arange(round(length * RATE)) / RATE
    wave = np.zeros_like(times)
    for note in sound.value:
        age = np.maximum(times - note.start, 0)
        attack = np.minimum(age / _ATTACK_SECONDS, 1)
        for partial in note.partials:
            loudness = attack * np.exp(-age * partial**0.5 / note.decay) / partial
            wave += loudness * np.sin(2 * np.pi * note.pitch * partial * age)
    return bytes((wave * _PEAK / np.abs(wave).max()).astype(np.int16))


class Speaker:
    """Does nothing until the first sound, and stays silent if there is no audio device."""

    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[Sound | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)

    def play(self, sound: Sound) -> None:
        if self._thread.ident is None:
            self._thread.start()
        if self._thread.is_alive():
            self._waiting.put(sound)

    def close(self) -> None:
        if self._thread.is_alive():
            self._waiting.put(None)
            self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        # A pygame that was built without sound raises NotImplementedError.
        with contextlib.suppress(pygame.error, NotImplementedError, OSError):
            while (sound := self._waiting.get()) and self._play_until_idle(sound):
                pass

    def _play_until_idle(self, sound: Sound | None) -> bool:
        """Returns False once the speaker is closed."""
        with _hushed():
            pygame.mixer.init(RATE, -16, 1, BUFFER_SAMPLES, allowedchanges=0)
        try:
            while sound is not None:
                pygame.mixer.Sound(buffer=samples(sound)).play()
                sound = self._waiting.get(timeout=IDLE_SECONDS)
        except queue.Empty:
            return True
        finally:
            pygame.mixer.quit()
        return False


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """Without a sound card, ALSA itself writes a page of complaints to standard error."""
    with os.fdopen(os.dup(_STANDARD_ERROR), "w") as kept, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), _STANDARD_ERROR)
