"""What the referee asks to have stored, and what it gets back after a restart."""

from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache
from typing import Any

from ..rules.immutable import immutable
from ..rules.moves import Timed
from ..rules.record import read_record
from ..rules.state import Setup
from ..rules.text import fold
from .codes import CardCode
from .table_moves import StoredMove

MOST_UNFINISHED = 20  # That the table keeps at hand. The parent's page can bring back any other.
UNREADABLE = "unreadable"  # A game's note of why the table could not go on with it.
CLOCK = "clock"  # The preference by which the table's clock goes on through a restart.


@lru_cache(maxsize=64)
def read_setup(heading: str) -> Setup:
    """That takes longer than all of a game's moves, and a family's games share a few."""
    return read_record(heading).setup


@immutable
class SavedGame:
    """A game as it is stored. Reading it takes time, so that waits until it is played."""

    number: int
    heading: str  # A record with no moves.
    rows: tuple[StoredMove, ...] = ()
    reached: int = 0
    notes: Mapping[str, Any] = field(default_factory=dict)
    played_at: float = 0.0  # Unix time of its last move.
    tag: str | None = None  # The store's own name for it, if it came from there.

    @property
    def setup(self) -> Setup:
        return read_setup(self.heading)

    @property
    def moves(self) -> tuple[Timed, ...]:
        deck = self.setup.rules.deck
        return tuple(row.timed(deck) for row in self.rows)


@immutable
class TraceEnd:
    """Where the trace of the open game stopped, for a restart to go on from."""

    settings: str
    at: int


@immutable
class SavedState:
    preferences: Mapping[str, Any] = field(default_factory=dict)
    enrolled: Mapping[str, CardCode] = field(default_factory=dict)
    game: SavedGame | None = None  # The one that the table had not left, finished or not.
    unfinished: tuple[SavedGame, ...] = ()  # The latest that were given up.
    last_number: int = 0
    trace: TraceEnd | None = None
    faces: Mapping[str, bytes] = field(default_factory=dict)  # That the camera was taught.


@immutable
class Begin:
    """A new game. What follows belongs to it, and any game still open is closed."""

    setup: Setup
    number: int | None = None  # If that is taken, the store gives it the next.


@immutable
class Reopen:
    """As `Begin`, for a game that was given up."""

    game: SavedGame


@immutable
class Retract:
    """The table has read its last turns another way. Moves from this time on will come again."""

    since: int


@immutable
class Reached:
    """Game time ran on to here with no move, and a deadline passed for good."""

    at: int


@immutable
class Notes:
    """What the table knows of the open game beside its moves, as JSON can hold it."""

    notes: Mapping[str, Any]


@immutable
class Result:
    """The `report` of a game that has a winner, with any `sums`, or None when its end is undone."""

    state: Mapping[str, Any] | None


@immutable
class Close:
    """The table has left the game. `void` drops one whose every move was undone."""

    void: bool = False


@immutable
class DeleteGame:
    """A past game goes from every file but those that were set aside."""

    number: int


@immutable
class Renaming:
    """A person has a new name in every past game.

    With no `new` name they are deleted: a guest takes their place, their answers to sums are
    dropped, and so is every trace. A `TraceStart` must come before any more `TraceLines`.
    """

    person: int
    old: str
    new: str | None

    def is_of(self, name: str) -> bool:
        return fold(name) == fold(self.old)


@immutable
class Remember:
    """One preference, as a value that JSON can hold."""

    key: str
    value: Any


@immutable
class Enrol:
    """A reader's code now stands for this card, or with None for nothing."""

    code: str
    card: CardCode | None


@immutable
class KeepFace:
    """The picture by which the camera knows this face, or None to forget it."""

    face: str
    picture: bytes | None


@immutable
class TraceStart:
    """A new trace, and the part of its heading that comes from the settings."""

    settings: str


@immutable
class TraceLines:
    """More of the trace, up to this time in it, while the open game was on the table."""

    text: str
    at: int


StoreCommand = (
    Begin
    | Reopen
    | Timed
    | Retract
    | Reached
    | Notes
    | Result
    | Close
    | DeleteGame
    | Renaming
    | Remember
    | Enrol
    | KeepFace
    | TraceStart
    | TraceLines
)
