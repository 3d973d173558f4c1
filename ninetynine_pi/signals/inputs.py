"""What reaches the referee. Each is stamped where it happened, in monotonic microseconds."""

from collections.abc import Callable
from enum import Enum

from ..rules.immutable import immutable
from .camera import Laid, Shown
from .commands import Payload, Target
from .faults import Part
from .keys import Key
from .phones import Phones
from .sources import Source


@immutable
class Button:
    """A seat's button went down or came up, after debouncing."""

    at: int
    seat: int
    down: bool
    source: Source = Source.WIRED
    board: int = 0  # Unless 0, the number of a device that reports all its buttons together.


@immutable
class NewButton:
    """A plug-in button that may be given a seat was pressed, or the one that `was` has moved."""

    at: int
    name: str
    was: str = ""


@immutable
class Keystroke:
    at: int
    key: Key
    down: bool
    source: Source = Source.KEYPAD


class Pick(Enum):
    ITEM = "item"  # Of the menu or the question on top. The first is number 1.
    TURN = "turn"  # One of the last few, by its number, to put it right.
    CLOSE = "close"  # Every menu.
    NEXT_GAME = "next-game"
    PRACTICE = "practice"


@immutable
class Picked:
    """A control of the table's page was clicked."""

    at: int
    what: Pick
    number: int = 0


@immutable
class Scan:
    """A code as the reader saw it: one of ours, an enrolled one, or a stranger's."""

    at: int
    code: str


@immutable
class Lifted:
    """No card is under the reader. A real one cannot say so, but the virtual table knows."""

    at: int


@immutable
class Health:
    """A part failed, or with no `problem` works again."""

    at: int
    part: Part
    problem: str | None


@immutable
class Unheard:
    """From now on, these are the seats whose presses this source would miss."""

    at: int
    source: Source
    seats: frozenset[int]


@immutable
class Away:
    """By the calendar, the stored game was last played this many seconds ago."""

    at: int
    seconds: float


@immutable
class PairingInfo:
    """Where a phone finds the table, and the code that pairs a parent. It is never published."""

    at: int
    url: str
    code: str
    keys_open: bool = False  # A paired phone has the card keys, at a table with no others.


@immutable
class KeypadWasBusy:
    """For a trace that begins just as a menu or a question closes."""

    at: int


@immutable
class Command:
    """A parent's command, answered by a `Reply` with the same request id.

    `SetName` and `SetRules` work in the lobby too, and are remembered for later games.
    """

    at: int
    request_id: int
    payload: Payload
    target: Target | None = None


Input = (
    Button
    | NewButton
    | Keystroke
    | Picked
    | Scan
    | Lifted
    | Laid
    | Shown
    | Health
    | Unheard
    | Away
    | PairingInfo
    | Phones
    | KeypadWasBusy
    | Command
)

Clock = Callable[[], int]
"""Monotonic time in microseconds."""

Post = Callable[[Input], None]
"""Queues an input, from any thread, and returns at once."""
