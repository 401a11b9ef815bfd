"""Networks on disk, with a record of the work that made them."""

import os
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np

from engine.errors import InputError
from engine.learning.network import Network

_DAMAGE = (ValueError, KeyError, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error)
"""What zipfile and NumPy raise on a damaged file."""


class Effort(msgspec.Struct, frozen=True):
    """All the self-play since the random start, and how far the latest run has come."""

    games: int = 0
    positions: int = 0
    core_seconds: float = 0.0
    run_seconds: float = 0.0
    planned_seconds: float = 0.0


class _Contents(msgspec.Struct, frozen=True):
    game: str
    depths: dict[str, int]
    effort: Effort


@dataclass(frozen=True, slots=True)
class Checkpoint:
    game: str
    networks: Mapping[str, Network]
    effort: Effort = field(default_factory=Effort)


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    """Write an .npz file. After a crash it is all old or all new."""
    depths = {name: len(network.layers) for name, network in checkpoint.networks.items()}
    contents = msgspec.json.encode(_Contents(checkpoint.game, depths, checkpoint.effort))
    arrays = {
        f"{name}_{index}": layer
        for name, network in checkpoint.networks.items()
        for index, layer in enumerate(network.layers)
    }
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with draft.open("wb") as file:
                np.savez(file, allow_pickle=False, contents=np.array(contents), **arrays)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def load_checkpoint(path: Path, game: str) -> Checkpoint:
    """Read what `save_checkpoint` wrote for this game. Raises InputError."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    try:
        with file:
            checkpoint = _read(file)
    except _DAMAGE as error:
        raise InputError(f"{path} is not a file of Plyboard's weights, or is damaged") from error
    if checkpoint.game != game:
        raise InputError(f"{path} holds weights for {checkpoint.game}, not {game}")
    return checkpoint


def _read(file: BinaryIO) -> Checkpoint:
    # NumPy trusts an array's header, and may stop reading before the checksum.
    if zipfile.ZipFile(file).testzip() is not None:
        raise ValueError("a checksum is wrong")
    with np.lib.npyio.NpzFile(file) as arrays:
        contents = msgspec.json.decode(arrays["contents"].item(), type=_Contents)
        networks = {
            name: Network([arrays[f"{name}_{i}"].astype(np.float32) for i in range(depth)])
            for name, depth in contents.depths.items()
        }
    if not all(each.layers and all(map(_is_layer, each.layers)) for each in networks.values()):
        raise ValueError("a network is not made of matrices of numbers")
    return Checkpoint(contents.game, networks, contents.effort)


def _is_layer(weights: np.ndarray) -> bool:
    return weights.ndim == 2 and weights.size > 0 and bool(np.isfinite(weights).all())
