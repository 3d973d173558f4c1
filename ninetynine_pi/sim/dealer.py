"""The Deal button, which does for a person what a dealer does with the cards."""

from ..english.pages import PageText
from ..page.offers import Offer
from ..referee.live.situation import DEAF
from ..referee.referee import Referee
from ..rules.text import SECOND
from ..signals.views import Keypad
from .bots import Bots
from .people import People

TO_SIT_DOWN = 1 * SECOND
GIVEN_UP_AFTER = 6 * SECOND  # A deal that has changed nothing by then is offered again.


class Dealer:
    """Deals for a person, once, however often it is asked to."""

    def __init__(self, referee: Referee, people: People, bots: Bots) -> None:
        self._referee, self._table, self._people, self._bots = referee, referee.table, people, bots
        self.due: int | None = None  # Not None while it is dealing.
        self._stage: object = None
        self._now = self._since = 0  # When that stage began.

    @property
    def offers(self) -> list[Offer]:
        table, state = self._table, self._table.state
        if self.due is not None or self._referee.navigation.keypad is not Keypad.CARDS:
            return []
        if state.round or state.paused or state.winner or len(state.players) < 2:
            return []
        for_a_person = not table.live or state.dealer in self._people.seats
        return [Offer(PageText.DEAL(), self.deal)] if for_a_person else []

    def look(self, now: int) -> None:
        state, self._now = self._table.state, now
        if (stage := (state.number, bool(self._table.live), state.phase)) != self._stage:
            self._stage, self._since = stage, now
            self.due = self.due if not self._table.live else None
        if self.due is not None and self.due <= now:
            self.due = None

    def deal(self, after: int = 0) -> None:
        """The referee hears no press just after a round."""
        if self.due is None:
            self.due = self._now + GIVEN_UP_AFTER
            deaf = DEAF - (self._now - self._since) if self._table.live else 0
            self._bots.later(max(after, deaf), self._bots.deal)
