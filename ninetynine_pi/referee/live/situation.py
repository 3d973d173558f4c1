"""All that the rest of the table may know of the live game, as it stands after one event."""

from collections.abc import Mapping
from dataclasses import field
from enum import Enum, auto
from typing import NamedTuple

from ...english.screen import Text
from ...rules.deck import Card
from ...rules.game import Step
from ...rules.immutable import immutable
from ...rules.moves import Lay, Move
from ...rules.race import Finish
from ...rules.state import State
from ...rules.text import SECOND
from ...signals.messages import Who, Words
from ...signals.sums import Sum

DEAF = 2 * SECOND  # No press is heard for this long after a round, as hands are still coming down.


@immutable
class Unread:
    """What did this seat play?"""

    seat: int
    pressed: bool = field(compare=False)  # If not, they may only have been jumped.


@immutable
class Unchosen:
    """Which of these values does this seat's card count?"""

    seat: int
    card: Card
    values: tuple[int, ...]
    total: int | None
    card_stamp: int


@immutable
class HiddenTotal:
    """The table may not see or hear the total that this seat's card made. A `quiz` asks for it."""

    time: int  # The game time of its card.
    seat: int
    quiz: Sum | None
    cards_since: int = field(compare=False)
    wrong_answers: tuple[int, ...] = field(compare=False)


Question = Unread | Unchosen | HiddenTotal


class Do(Enum):
    WAIT = auto()  # The game is paused, or a scorekeeper is catching up.
    DEAL = auto()
    OPEN = auto()  # Turn up the opening card, or where the deck has none, tap again.
    PLAY = auto()
    CALL = auto()  # Type the total of a card that has been scanned.
    DRAW = auto()
    SAY_IF_EMPTY = auto()  # By the table's count, the player on turn has no cards.
    ANSWER = auto()
    PLAY_AGAIN = auto()


class NextStep(NamedTuple):
    do: Do
    seat: int | None = None


class Undoable(NamedTuple):
    """What Undo would take back."""

    what: Words | None  # None if that is nothing, or if it would answer a question.
    place: tuple[int, int]  # This changes with any card, correction or undo, and with no draw.
    move: Move | None  # The last that the rules could strike.
    reopens_round: bool


class Lean(NamedTuple):
    """A hold has just lost a round. Any of these cards, before long, shows that it was leaning."""

    until: int
    safe_cards: frozenset[Card]
    step: Step

    def is_shown_by(self, card: Card, at: int) -> bool:
        return at < self.until and card in self.safe_cards


class PastTurn(NamedTuple):
    number: int  # The round's first card is 1.
    seat: int
    lay: Lay | None  # None while it is being asked for.
    step: Step


class Award(NamedTuple):
    title: Text
    seat: int
    detail: Words


class Situation(NamedTuple):
    number: int  # The game's, in the history.
    practice: bool
    state: State
    last_step: Step | None  # The moves that stand lead back from here.
    players: Mapping[int, Who]
    buttons: Mapping[int, int | None]  # By seat. A game from a bigger table may have some without.
    refusal: Words | None  # Why the event was refused, if it was.

    total: int | None  # None while it is hidden or not known. If totals are called, the last was.
    totals_called: bool
    uncalled: tuple[PastTurn, ...]  # Oldest first, the turns since the last total that was called.
    hidden: tuple[HiddenTotal, ...]  # The oldest is first.
    climb: tuple[int, ...]  # The round's totals, as far as the table may know them.
    question: Question | None
    next_step: NextStep
    undo: Undoable
    just_undone: bool
    fumble_until: int  # Until then, the Undo key takes back only the last key.

    turns: tuple[PastTurn, ...]  # The round's last few, newest first.
    discards: tuple[str, ...]  # The codes of those that were scanned, top first.
    last_clue: int | None  # This changes with each turn, even one that is refused.
    could_be_next: frozenset[int]
    holding: Mapping[int, bool]  # Seats whose press may become a hold, and if it may be "stuck".
    empty_handed: int | None  # The seat on turn, while the count gives it no cards.
    may_be_stuck: bool
    dealt: bool  # The dealer has tapped, or the round is on.
    keyed: bool | None  # Whether the last card came by a key, or None before the first.
    behind: bool  # Cards that have been played are waiting for a scorekeeper.
    time_stopped: bool  # As it was last told by `Covered`.

    race: Finish | None  # The last that stands.
    round_ended: int | None  # When the last one did.
    lean: Lean | None
    loser: int | None  # Between rounds, who lost the last.
    awards: tuple[Award, ...]

    def shows_a_lean(self, card: Card, at: int) -> bool:
        return self.lean is not None and self.lean.is_shown_by(card, at)

    @property
    def asking(self) -> int | None:
        """The seat that is being asked what it played."""
        return self.question.seat if isinstance(self.question, Unread) else None
