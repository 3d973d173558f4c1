"""What the table has noticed. A `stamp` is on the table's clock, and a `time` is game time."""

from ...rules.deck import Card
from ...rules.immutable import immutable
from ..timing import GameTime, Stamp


@immutable
class CardSeen:
    """A card was keyed, scanned or seen by the camera. No two cards have the same stamp."""

    stamp: Stamp
    time: GameTime
    card: Card
    code: str | None = None  # None if it was keyed.
    asked: int | None = None  # The seat that was being asked what it played.
    reproved: Stamp | None = None  # The last turn whose player was told to take their card back.
    unheard: frozenset[int] = frozenset()  # The seats that had no way to press.
    value: int | None = None  # Its player's choice, once they have made one.
    caller: int | None = None  # The seat that called the total which this card makes.


@immutable
class Press:
    """A seat's button went down."""

    stamp: Stamp
    time: GameTime
    seat: int
    racing: bool = True  # Not while game time stands still.
    card_missed: bool = False  # It is known to be for a card that the table has not been told.
    no_new_card: bool = False  # It is for its seat's last card, or else for none.


@immutable
class Stuck:
    """A press was held to the end."""

    stamp: Stamp
    time: GameTime
    seat: int


@immutable
class Nothing:
    """A seat was asked what it played, and says that it has not played."""

    stamp: Stamp
    seat: int


@immutable
class ShownAgain:
    """A seat was asked what it played, and shows a card that has already counted."""

    stamp: Stamp
    seat: int
    code: str


@immutable
class Chosen:
    """A player gives the value of the card with this stamp, or with None takes that card back."""

    stamp: Stamp
    card_stamp: Stamp
    value: int | None


Clue = CardSeen | Press | Stuck | Nothing | ShownAgain | Chosen
