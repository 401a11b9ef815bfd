"""What the window remembers between runs. Fields may be added, but none renamed."""

from typing import Annotated, Literal

import msgspec

from engine.games.game import STANDARD
from engine.play.record import TimeControl

MOST_LINES = 5

Length = Annotated[int, msgspec.Meta(ge=1, le=16_384)]
Pace = Annotated[float, msgspec.Meta(ge=0, le=60)]


class Plan(msgspec.Struct, frozen=True):
    """The choices last made for a new game or series. `players` are player texts."""

    players: tuple[str, str]
    rules: str = STANDARD
    stones: int | None = None
    clock: TimeControl | None = None
    games: Annotated[int, msgspec.Meta(ge=1)] = 10
    strict: bool = False
    typed_dice: bool = False


class OwnFiles(msgspec.Struct, frozen=True):
    """The paths of a user's own opening book and tables for one game."""

    book: str = ""
    syzygy: str = ""


class Settings(msgspec.Struct, frozen=True):
    """`pace` is the seconds between two engines' moves. Plans are kept by the game's name.

    Games saved before `experience_since`, in seconds since 1970, are no part of the experience.
    """

    theme: Literal["dark", "light"] = "dark"
    window_size: tuple[Length, Length] = (1280, 800)
    show_thinking: bool = True
    animate: bool = True
    mirrored: bool = False
    sound: bool = True
    warn_of_blunders: bool = False
    pace: Pace = 0.5
    last_game: str = "chess"
    game_plans: dict[str, Plan] = {}
    series_plans: dict[str, Plan] = {}
    analysis_lines: Annotated[int, msgspec.Meta(ge=1, le=MOST_LINES)] = 3
    use_book: bool = True
    use_tables: bool = True
    use_experience: bool = True
    experience_since: float = 0.0
    own_files: dict[str, OwnFiles] = {}
