"""What is usual at this table, learnt from its turns, and the costs that depend on that."""

from math import exp, inf, log, sqrt
from typing import NamedTuple

from ...rules.seats import SEATS
from ...rules.text import MILLISECOND, SECOND
from . import costs

REACH = 700 * MILLISECOND  # From a card to its press, as a rule.
PROMPT = 1200 * MILLISECOND  # A card that arrives this soon after it was laid is not late.
USUAL_LAG = 7 * SECOND  # The longest that is expected, unless this table has shown a longer one.
MOST_LAG = 60 * SECOND  # Past this, the scorekeeper has left.
# Each habit is a running average over about this many turns.
_PACE_MEMORY, _TABLE_MEMORY, _SEAT_MEMORY, _LAG_MEMORY = 6, 8, 3, 8
_ROOT_TWO_PI = 2.5


class Manner(NamedTuple):
    """How one player takes their turns, or how the whole table does."""

    forgets: float  # The share of turns with no press.
    presses_first: float = costs.USUAL_PRESSING_FIRST  # The share whose press is before the key.
    key_delay: float = 1.0  # The seconds from such a press to its key.

    def after(self, pressed: bool, key_delay: int | None, memory: int) -> "Manner":
        """`key_delay` is negative if the key came first, and None if the turn does not show it."""
        forgets, presses_first, usual_delay = self
        forgets += ((not pressed) - forgets) / memory
        if key_delay is not None:
            presses_first += ((key_delay > 0) - presses_first) / memory
        if key_delay is not None and key_delay > 0:
            usual_delay += (key_delay / SECOND - usual_delay) / memory
        return Manner(forgets, presses_first, usual_delay)


class Habits(NamedTuple):
    table: Manner
    seats: tuple[Manner | None, ...] = (None,) * len(SEATS)  # None until that seat has played.
    pace: float = log(costs.USUAL_PACE)  # The logarithm of a turn's usual seconds.
    scorekeeper: bool | None = None  # Whether one person keys every card, if the family has said.

    @staticmethod
    def at_first(*, race: bool) -> "Habits":
        forgets = costs.USUAL_FORGETTING if race else costs.USUAL_FORGETTING_WITHOUT_A_RACE
        return Habits(Manner(forgets))

    def after_turn(self, seat: int, length: int, pressed: bool, key_delay: int | None) -> "Habits":
        pace = self.pace + (log(min(max(length / SECOND, 0.5), 12)) - self.pace) / _PACE_MEMORY
        table = self.table.after(pressed, key_delay, _TABLE_MEMORY)
        own = (self.seats[seat - 1] or table).after(pressed, key_delay, _SEAT_MEMORY)
        seats = (*self.seats[: seat - 1], own, *self.seats[seat:])
        return Habits(table, seats, pace, self.scorekeeper)

    @property
    def key_their_own(self) -> bool:
        """A player who mostly presses before keying shows that there is no scorekeeper."""
        return any(manner and manner.presses_first > 0.5 for manner in self.seats)

    def lag_begins_cost(self, *, keyed: bool) -> float:
        if self.scorekeeper is False:
            return inf
        if self.scorekeeper and keyed:
            return costs.NAMED_LAG_BEGINS
        return costs.LAG_BEGINS if keyed and not self.key_their_own else costs.LAG_CHANGES

    def press_cost(self, seat: int, *, pressed: bool) -> float:
        """Returns the cost of a turn of this seat's with a press, or of one without."""
        forgets = (self.table.forgets + self._of(seat).forgets) / 2
        return _cost_of(1 - forgets if pressed else forgets)

    def order_cost(self, seat: int, last_delay: int | None, *, press_first: bool) -> float:
        """Returns the cost of this seat's press coming before its key, or of it coming after.

        A child keeps to one order, so `last_delay` is from press to key in their last turn.
        """
        if self.scorekeeper:
            return costs.OWN_KEY_AFTER_PRESS if press_first else 0.0
        presses_first = self._of(seat).presses_first
        if last_delay is not None:
            presses_first += ((last_delay > 0) - presses_first) * costs.AS_LAST_TIME
        return _cost_of(presses_first if press_first else 1 - presses_first)

    def key_overdue_after(self, seat: int) -> float:
        """Returns the seconds within which this seat usually finds its key, after pressing."""
        return max(costs.SOONEST_KEY_OVERDUE, 1.5 * self._of(seat).key_delay)

    @property
    def usual_turn(self) -> int:
        return round(exp(self.pace) * SECOND)

    def pace_cost(self, length: int | None, turns: int = 1) -> float:
        """Returns the cost of so many turns taking this long, or with None a usual time."""
        usual, spread = exp(self.pace) * turns, costs.PACE_SPREAD / sqrt(turns)
        cost = log(_ROOT_TWO_PI * usual * spread)
        if length is None:
            return cost
        off = log(max(length / SECOND, 0.05) / usual) / spread
        most = costs.SLOW if off > 0 else costs.BRISK if length >= turns * SECOND else costs.HURRIED
        return cost + min(off * off / 2, most)

    def waiting_cost(self, length: int) -> float:
        """Returns the cost of the next turn not having come after this long."""
        off = max(0.0, (log(max(length / SECOND, 0.05)) - self.pace) / costs.PACE_SPREAD)
        return min(off * off / 2, costs.SLOW)

    def _of(self, seat: int) -> Manner:
        return self.seats[seat - 1] or self.table


def _cost_of(share: float) -> float:
    return -log(min(max(share, costs.RAREST_HABIT), 1 - costs.RAREST_HABIT))


class Lag(NamedTuple):
    """How far behind a scorekeeper is. They tend to stay about as far."""

    usual: int = 0  # 0 until one of their cards has shown it.
    spread: int = 0

    @classmethod
    def about(cls, lag: int) -> "Lag":
        return cls(lag, SECOND + lag // 5 if lag else 0)

    @property
    def longest(self) -> int:
        """A card is overdue after this long."""
        return max(USUAL_LAG, self.usual + 4 * self.spread) + SECOND

    def after(self, lag: int) -> "Lag":
        lag = min(lag, MOST_LAG)
        if not self.usual:
            return self.about(lag)
        off = lag - self.usual
        spread = self.spread + (abs(off) - self.spread) // _LAG_MEMORY
        return Lag(self.usual + off // _LAG_MEMORY, spread)

    def cost(self, lag: int) -> float:
        if lag < PROMPT:
            return costs.HARDLY_LATE
        if not self.usual:
            return costs.FIRST_LAG.of(lag)
        off = (lag - self.usual) / SECOND / self._deviation
        return log(_ROOT_TWO_PI * self._deviation) + min(off * off / 2, costs.ODD_LAG)

    def waiting_cost(self, lag: int) -> float:
        """Returns the cost of a card not having come after this long."""
        off = (lag - self.usual) / SECOND / self._deviation
        return min(max(0.0, off) * costs.STILL_NOT_KEYED, costs.UNREAD) if self.usual else 0.0

    @property
    def _deviation(self) -> float:
        """In seconds. It is worked out from the mean distance, as if lags were normal."""
        return max(1.25 * self.spread / SECOND, 0.4)
