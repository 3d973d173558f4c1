"""All that can happen to a live game. Each event has the table's clock `at` which it happened."""

from collections.abc import Mapping
from enum import Enum, auto

from ...rules.deck import Card
from ...rules.immutable import immutable
from ...rules.moves import Lay, Move
from ...signals.commands import Edit


@immutable
class CardArrived:
    at: int
    card: Card
    code: str | None  # None if it was keyed.
    caller: int | None = None  # If it follows from a called total, the seat that called that,
    value: int | None = None  # and what it must have counted.


@immutable
class DiscardShown:
    """A card that has already counted is shown again."""

    at: int
    code: str


@immutable
class Fumbled:
    """The last key was a slip, so its card never came."""

    at: int


@immutable
class Respelt:
    """The key with this stamp was only the start of a card's name."""

    at: int
    first_key: int
    card: Card | None  # None if that card has counted already.


@immutable
class Pressed:
    at: int
    seat: int
    may_hold: bool = True  # A `LetGo` will follow, if the situation lists this seat as holding.
    racing: bool = True
    card_missed: bool = False  # Its card went to a quiz, or does not follow from its call.
    no_new_card: bool = False  # Totals are called, so it can only be for its seat's last card.


class Length(Enum):
    """How long a button was down. `navigation/holds.py` alone decides that."""

    TAP = auto()
    LEAN = auto()  # It was too long for a tap, and was let go before it was a hold.
    HOLD = auto()


@immutable
class LetGo:
    at: int
    seat: int
    length: Length


@immutable
class Chose:
    """The player who is asked gives their card's value."""

    at: int
    value: int


@immutable
class Denied:
    """The player who is asked played nothing, or takes back the card whose value is wanted."""

    at: int


@immutable
class SumBegun:
    """A child has begun to type a total that the table was not asking for yet."""

    at: int


@immutable
class SumAnswered:
    at: int
    number: int
    thought_for: int


@immutable
class SumEnded:
    """The sum that is being asked was solved or given up, so its total comes out."""

    at: int
    solved: bool


@immutable
class TotalCalled:
    """A player has called the total of their last card, with these tries."""

    at: int
    seat: int
    tries: tuple[int, ...]


@immutable
class Ordered:
    """A parent or the table makes a move that comes from no clue."""

    at: int
    move: Move
    quietly: bool = False


@immutable
class TurnEdited:
    at: int
    number: int
    edit: Edit
    lay: Lay | None


@immutable
class PeopleSeated:
    at: int
    people: Mapping[int, int | None]  # By seat, their id on the roster.


@immutable
class LevelSet:
    """A child's level has changed, so a sum that was waiting may no longer suit them."""

    at: int


@immutable
class ScorekeeperNamed:
    """The family says whether one person keys all the cards, or with None leaves it open."""

    at: int
    scorekeeper: bool | None


@immutable
class ButtonMoved:
    """A player whose seat this table lacks will use that button."""

    at: int
    seat: int
    button: int


@immutable
class ButtonsUnheard:
    """From now on, these are the buttons whose presses would be missed."""

    at: int
    buttons: frozenset[int]
    noticed_late: bool = False  # They may have been unplugged for a moment already.


@immutable
class PressesMissed:
    """Nobody could tell that presses were wanted, so all are given the cards that they are owed."""

    at: int


@immutable
class Covered:
    """Something now lies over the game and stops its time, or no longer does."""

    at: int
    stops_time: bool


@immutable
class Restarted:
    """The table has been off. Game time stands still until someone does something."""

    at: int


@immutable
class Tick:
    """Only time has passed."""

    at: int


Event = (
    CardArrived
    | DiscardShown
    | Fumbled
    | Respelt
    | Pressed
    | LetGo
    | Chose
    | Denied
    | SumBegun
    | SumAnswered
    | SumEnded
    | TotalCalled
    | Ordered
    | TurnEdited
    | PeopleSeated
    | LevelSet
    | ScorekeeperNamed
    | ButtonMoved
    | ButtonsUnheard
    | PressesMissed
    | Covered
    | Restarted
    | Tick
)
