"""What the referee asks of the world, beside showing its view."""

from ..rules.immutable import immutable
from .camera import Watch
from .cues import Sound
from .events import Happened
from .inputs import Input
from .messages import Words
from .phones import LetIn
from .storage import SavedState, StoreCommand


@immutable
class Reply:
    """The answer to a `Command`: why it was refused, or None if it was carried out."""

    request_id: int
    problem: Words | None


@immutable
class ShutDown:
    """Turn the Pi off."""


@immutable
class Checkpoint:
    """The table has left a game or resumed one, and is now just as if switched on with `saved`."""

    at: int
    saved: SavedState
    keypad_was_busy: bool


@immutable
class Rebuilt:
    """After a bug, the referee has been built again from what is stored."""


@immutable
class Heard:
    """An input, in its place among what it caused."""

    input: Input


Effect = (
    Heard
    | Happened
    | Sound
    | StoreCommand
    | Reply
    | ShutDown
    | Checkpoint
    | Rebuilt
    | Watch
    | LetIn
)
