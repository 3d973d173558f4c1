"""The cheapest few readings of the clues so far. The same clues always give the same beliefs."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf
from operator import itemgetter
from typing import NamedTuple

from ...rules.text import SECOND
from ..timing import GameTime, Stamp
from . import costs
from .clues import CardSeen, Clue, Press
from .explain import Explainer
from .habits import Habits
from .reading import Kind, Reading, Turn

MOST_READINGS, FEWEST_READINGS = 24, 3
MOST_TO_REREAD = 64  # Turns among all the readings, which an answer may have worked out again.
RECENT = 5 * SECOND  # A press is remembered for this long, to tell whether its seat is fidgeting.
TELLING_TURNS = 4  # Readings that agree on this many of their last turns are taken for one.
KEPT_TURNS = 10  # Even if they are final, since each seat's last turn may yet get its press.


class Beliefs(NamedTuple):
    readings: tuple[Reading, ...]  # The cheapest is first, as of the last clue.
    habits: Habits
    learnt_until: Stamp  # The habits are those of the turns up to here.
    recent_presses: tuple[Press, ...] = ()
    last_card: Stamp | None = None

    def after(self, clue: Clue, early_press: int, most: int = MOST_READINGS) -> "Beliefs":
        """Takes one more clue, and keeps at `most` so many readings."""
        presses = tuple(each for each in self.recent_presses if clue.stamp - each.stamp < RECENT)
        explainer = Explainer(self.habits, early_press, presses, self.last_card)
        readings = self._cheapest(self._explained(explainer, clue, most), clue.stamp, most)
        return Beliefs(
            readings,
            *self._learnt_from(readings[0]),
            (*presses, clue) if isinstance(clue, Press) else presses,
            clue.stamp if isinstance(clue, CardSeen) else self.last_card,
        )

    def cost(self, reading: Reading, now: Stamp) -> float:
        """Returns a reading's cost with what time has added: something expected has not come."""
        cost, turns = reading.cost, reading.turns
        if turns and (last := turns[-1]).kind is Kind.PLAYED:
            cost -= self._not_yet_due(reading, last, now)
        if not reading.holes:
            since = reading.last_laid or (turns[-1].laid if turns else now)
            return cost + self.habits.waiting_cost(now - since)
        if not reading.lagging:
            return cost + unanswered(reading, now)
        # A scorekeeper's cards wait in line, so only the first one's delay needs explaining.
        longest = reading.lag.longest / SECOND
        waited = next((now - turns[index].laid for index in reading.queue), 0)
        overdue = costs.UNREAD * costs.Ramp(longest - 1, longest).of(waited)
        return cost + max(overdue, reading.lag.waiting_cost(waited))

    def settled(self, followed: Reading, time: GameTime) -> "Beliefs":
        """Keeps the readings that agree with this one about the turns before that time."""

        def last_final(reading: Reading) -> object:
            turn = next((turn for _, turn in reading.played() if turn.time < time), None)
            return turn and (turn.gist, turn.time, turn.before, turn.direction, turn.value)

        def trimmed(reading: Reading) -> Reading:
            final = sum(turn.time < time for turn in reading.turns[:-KEPT_TURNS])
            return reading._replace(turns=reading.turns[final:])

        def agrees(reading: Reading) -> bool:
            left_open = any(turn.is_open and turn.time < time for turn in reading.turns)
            return not left_open and last_final(reading) == last_final(followed)

        rivals = (each for each in self.readings if each is not followed and agrees(each))
        return self._replace(readings=tuple(map(trimmed, (followed, *rivals))))

    def _not_yet_due(self, reading: Reading, last: Turn, now: Stamp) -> float:
        """The last turn has paid for a missing press or card, which may yet be on its way."""
        if last.seen and not last.press:
            return last.missing_press_cost * (1 - costs.PRESS_OVERDUE.of(now - last.seen.stamp))
        if last.seen or not last.press or reading.lagging or reading.keyed is False:
            return 0.0
        usual = self.habits.key_overdue_after(last.seat)
        overdue = costs.Ramp(usual, usual + 1).of(now - last.press.stamp)
        if overdue == 1:
            return 0.0
        order = self.habits.order_cost(
            last.seat, reading.last_key_delay(last.seat), press_first=True
        )
        return max(0.0, costs.UNREAD - order) * (1 - overdue)

    def _explained(self, explainer: Explainer, clue: Clue, most: int) -> Iterator[Reading]:
        weighed = [(self.cost(each, clue.stamp), each) for each in self.readings[:most]]
        least, best = min(weighed, key=itemgetter(0))
        if isinstance(clue, Press) or best.lagging:
            begins = self.habits.lag_begins_cost(keyed=bool(best.keyed))
            if (change := costs.LAG_CHANGES if best.lagging else begins) < inf:
                other = at_the_other_pace(best, change)
                weighed.append((self.cost(other, clue.stamp), other))
        for cost, reading in weighed:
            yield from explainer.explain(reading, clue, least + costs.FAR_FETCHED - cost)

    def _cheapest(self, readings: Iterable[Reading], now: Stamp, most: int) -> tuple[Reading, ...]:
        """Of readings that have come to the same place in the same way, only the best is kept."""
        weighed = sorted(((self.cost(each, now), each) for each in readings), key=itemgetter(0))
        (least, best), kept = weighed[0], dict[object, Reading]()
        scorekeeper_shown = best.lagging and best.lag.usual and not self.habits.key_their_own
        to_reread = 0
        for cost, reading in weighed:
            too_dear = to_reread > MOST_TO_REREAD and len(kept) >= FEWEST_READINGS
            if cost > least + costs.FAR_FETCHED or len(kept) == most or too_dear:
                break
            never_behind = not reading.lagging and not reading.lag.usual
            if scorekeeper_shown and never_behind and cost > least + costs.SCOREKEEPER_SHOWN:
                continue
            turns = reading.turns
            lately = tuple((turn.gist, turn.press is None) for turn in turns[-TELLING_TURNS:])
            holes = tuple(turn.seat for turn in turns if turn.is_hole) if reading.holes else ()
            likeness = reading.position, reading.lagging, reading.dealt, holes, lately
            if kept.setdefault(likeness, reading) is reading:
                to_reread += 1 + reading.turns_in_doubt
        return tuple(kept.values())

    def _learnt_from(self, reading: Reading) -> tuple[Habits, Stamp]:
        """Learns from the turns that are old enough to have had their press."""
        habits, until = self.habits, self.learnt_until
        for before, turn in pairwise(reading.turns[-6:-2]):
            if turn.laid > until and turn.kind is Kind.PLAYED:
                until, length = turn.laid, turn.laid - before.laid
                habits = habits.after_turn(turn.seat, length, bool(turn.press), turn.key_delay)
        return habits, until


def unanswered(reading: Reading, now: Stamp) -> float:
    """Returns the cost of this reading's holes having stayed empty for so long."""
    ages = (now - turn.laid for turn in reading.turns if turn.is_hole and not reading.lagging)
    return costs.UNANSWERED * sum(map(costs.ANSWER_OVERDUE.of, ages))


def at_the_other_pace(reading: Reading, cost: float) -> Reading:
    """A scorekeeper falls behind, or catches up and so leaves the waiting holes unread."""
    if reading.lagging:
        cost += costs.UNREAD * len(reading.queue)
    return reading._replace(lagging=not reading.lagging, cost=reading.cost + cost)
