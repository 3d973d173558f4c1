"""Keeps the cheapest readings of the clues so far, and follows one of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from ...rules.seats import next_seat
from ...rules.state import State
from ...rules.text import MILLISECOND, SECOND
from . import costs
from .clues import CardSeen, Clue, Nothing, Press
from .explain import Explainer
from .reading import Kind, Position, Reading, Ring, Turn

MOST_READINGS = 24
FAR_FETCHED = 11.0  # A reading that costs this much more than the best is dropped.
IN_DOUBT = 2.0  # One within this much of the best is a real rival.
MORE_TO_KEY = 3.5  # "Stuck" waits for a scorekeeper, if one within this much still expects a card.
TO_ASK = 1.0  # A question must be this much cheaper than keeping quiet,
TO_REPROVE = 2.0  # and "take that card back" this much.
REMEMBERED = 32  # Clues, for one that arrives late or turns out to be a hold.
LOOK_AGAIN = 200 * MILLISECOND
WAIT_FOR_PRESS = 1600 * MILLISECOND  # To tell an answer from the next player's card.
ASK_AFTER = 3300 * MILLISECOND  # A press that is a hold has shown itself by then.


class _Step(NamedTuple):
    clue: Clue | None
    readings: list[Reading]


class Reader:
    def __init__(self, state: State, early_press: int, lag: int) -> None:
        """`lag` is how far behind a scorekeeper is already known to be."""
        self._early_press = early_press
        self._ask_after = max(ASK_AFTER, early_press + ASK_AFTER - 3 * SECOND)
        self._habits = costs.Habits(race=state.rules.race)
        self._reproved = self._learnt = self._look_again = self._last_clue = self._final = 0
        self._steps: list[_Step] = []
        self.followed = Reading(
            Ring((), 0, state.rules), Position(0), 0, lagging=lag > 0, lag=costs.Lag.about(lag)
        )
        self.asking: Turn | None = None  # The hole whose player is to be asked.

    def start(
        self, state: State, time: int, turns: Iterable[Turn], *, latest: int, dealt: bool
    ) -> None:
        """Afresh, from a state that is certain. How the cards have been coming is remembered.

        New turns come after the `latest` move's time, and so never inside a pause that is over.
        """
        last, round, self._final = self.followed, state.round, time
        lag, keyed = last.lag if last.lagging else costs.Lag(), last.keyed
        if keyed is None and round and round.top:
            keyed = round.top.code is None
        seats = tuple(round.hands) if round else state.seats_in
        if round:
            position = Position(round.turn, round.direction, round.total)
        else:
            opens = state.rules.deck.opening_card
            first = state.dealer if opens else next_seat(seats, state.dealer)
            position = Position(first)
        reading = Reading(
            Ring(seats, state.dealer, state.rules),
            position,
            time - 1,
            begun=bool(round),
            dealt=dealt or bool(round),
            keyed=keyed,
            lagging=lag.usual > 0,
            lag=lag,
            owed=frozenset(card.seat for card in round.race.owed) if round else frozenset(),
        )
        for turn in turns:
            reading = reading.then(turn)
        self.followed = reading = reading._replace(last_at=None, time=max(reading.time, latest))
        may_lag = (
            keyed is not False
            and (last.keyed is None or last.lagging)
            and not lag.usual
            and not reading.holes
        )
        self._steps = [_Step(None, [reading, *[_other_pace(reading, costs.MAY_LAG)] * may_lag])]

    @property
    def due(self) -> int | None:
        """Time alone is evidence, for a while: a press or a card that is expected does not come."""
        readings = self._readings if self.followed.lagging else [self.followed]
        a_while = max(self._longest_lag(each) * (2 if each.holes else 1) for each in readings)
        return self._look_again if self._look_again < self._last_clue + a_while else None

    def add(self, clue: Clue) -> None:
        """In its place by its stamp."""
        index = len(self._steps)
        while index > 1 and (before := self._steps[index - 1].clue) and before.at > clue.at:
            index -= 1
        self._last_clue = max(self._last_clue, clue.at)
        self._redo(index, [clue, *self._clues(index)])

    def retract(self, clue: Press | CardSeen) -> bool:
        """As if it had never come. False if it is too old for that."""
        for index, step in enumerate(self._steps):
            if index and step.clue is clue:
                self._redo(index, self._clues(index + 1))
                return True
        return False

    def give_up(self) -> None:
        """The open turns will never be told. Those after them stand."""
        reading = self.followed
        while found := [i for i, turn in enumerate(reading.turns) if turn.is_open]:
            reading = reading.rewritten(found[-1])
        self._steps = [_Step(None, [reading])]

    def settle(self, time: int) -> None:
        """What the followed reading has before this game time is final."""

        def up_to(reading: Reading) -> object:
            return next((t[:4] + t[-4:-1] for t in reading.played() if t.time < time), None)

        final, self._final = up_to(self.followed), time
        self._readings[:] = [each for each in self._readings if up_to(each) == final]

    def follow(self, now: int) -> Reading:
        asked, last = self.asking, self._steps[-1].clue
        undecided = isinstance(last, CardSeen) and now - last.at < WAIT_FOR_PRESS
        reproved, denied = _reproof(self.followed), isinstance(last, Nothing)

        def score(reading: Reading) -> float:
            hole = self._overdue(reading, now)
            if asked and not denied:
                speaks = undecided and (hole and hole.seat) != asked.seat
            else:
                speaks = hole is not None
            reproves = _reproof(reading) not in (None, reproved) and not denied
            return self._cost(reading, now) + TO_ASK * speaks + TO_REPROVE * reproves

        scores = [score(reading) for reading in self._readings]
        best, *rivals = sorted(scores)
        self.followed = self._readings[scores.index(best)]
        # No cost changes by more than 3 in a second, so a clear lead is safe for a while.
        lead = 0.0 if self.followed.holes else min(rivals, default=best + 100) - best
        self._look_again = now + max(LOOK_AGAIN, round((lead - TO_ASK) * SECOND / 3))
        self.asking = self._overdue(self.followed, now)
        self._reproved = _reproof(self.followed) or self._reproved
        self._learn()
        return self.followed

    def told(self, now: int) -> Sequence[Turn]:
        """The followed turns, up to the first whose card may still be on its way."""
        reading = self.followed
        holes = (i for i, turn in enumerate(reading.turns) if turn.is_hole and reading.holes)
        turns = reading.turns[: next((i for i in holes if self._awaited(reading, i, now)), None)]
        stuck = [index for index, turn in enumerate(turns) if turn.kind is Kind.STUCK]
        if reading.lagging and len(stuck) == 1 and self._may_have_more_before(turns[stuck[0]], now):
            return turns[: stuck[0]]
        return turns

    def is_sure_of_race(self, beaten: Sequence[Turn], winner: Turn, now: int) -> bool:
        """Whether each real rival has the winner's card, and those seats playing just before it."""

        def agrees(rival: Reading) -> bool:
            earlier = list(dropwhile(lambda t: _gist(t) != _gist(winner), rival.played()))
            unpressed = {t.seat for t in earlier[1 : len(beaten) + 2] if not t.pressed_first}
            return bool(earlier) and not rival.lagging and unpressed >= {t.seat for t in beaten}

        return winner.seen is not None and not winner.late and all(map(agrees, self._rivals(now)))

    def is_sure_of_card(self, turn: Turn, now: int) -> bool:
        """A turn that left no clue at all can always be supposed, so that casts no doubt."""
        rivals = (r for r in self._rivals(now) if all(t.press for t in r.turns if t.is_hole))
        return all(_gist(turn) in map(_gist, rival.turns) for rival in rivals)

    def _may_have_more_before(self, turn: Turn, now: int) -> bool:
        """Whether a scorekeeper who is behind may yet key an earlier card."""
        return any(
            rival.turns[index].at < turn.at and self._awaited(rival, index, now)
            for rival in self._rivals(now, MORE_TO_KEY)
            for index in rival.queue[: rival.lagging]
        )

    def _rivals(self, now: int, margin: float = IN_DOUBT) -> Iterator[Reading]:
        within = self._cost(self.followed, now) + margin
        return (reading for reading in self._readings if self._cost(reading, now) < within)

    @property
    def _readings(self) -> list[Reading]:
        return self._steps[-1].readings

    def _clues(self, start: int) -> list[Clue]:
        return [step.clue for step in self._steps[start:] if step.clue]

    def _redo(self, index: int, clues: list[Clue]) -> None:
        del self._steps[index:]
        for clue in clues:
            self._steps.append(_Step(clue, self._cheapest(self._explained(clue), clue.at)))
        del self._steps[:-REMEMBERED]

    def _explained(self, clue: Clue) -> Iterator[Reading]:
        explainer = Explainer(self._habits, self._early_press, self._clues(0))
        readings = self._readings
        best = min(readings, key=lambda reading: self._cost(reading, clue.at))
        if isinstance(clue, Press) or best.lagging:
            change = costs.LAG_BEGINS if best.keyed and not best.lagging else costs.LAG_CHANGES
            readings = [*readings, _other_pace(best, change)]
        limit = self._cost(best, clue.at) + FAR_FETCHED
        for reading in readings:
            if isinstance(clue, CardSeen) and _reproof(reading) not in (None, self._reproved):
                reading = reading.costing(costs.UNREPROVED)
            yield from explainer.explain(reading, clue, limit - self._cost(reading, clue.at))

    def _cheapest(self, readings: Iterable[Reading], now: int) -> list[Reading]:
        """Of readings that have come to the same place in the same way, only the best."""
        scored = sorted(((self._cost(each, now), each) for each in readings), key=lambda s: s[0])
        kept: dict[object, Reading] = {}
        for cost, reading in scored:
            if cost > scored[0][0] + FAR_FETCHED or len(kept) == MOST_READINGS:
                break
            lately = tuple((_gist(turn), turn.press is None) for turn in reading.turns[-4:])
            holes = reading.holes and tuple(turn.seat for turn in reading.turns if turn.is_hole)
            key = reading.position, reading.lagging, reading.dealt, holes, lately
            kept.setdefault(key, reading.trimmed(self._final))
        return list(kept.values())

    def _cost(self, reading: Reading, now: int) -> float:
        """With what time has added: a press, a card or an answer has not come."""
        cost, turns = reading.cost, reading.turns
        if turns and (last := turns[-1]).seen and not last.press and last.kind is Kind.PLAYED:
            cost -= last.forgot * (1 - costs.ramp(now - last.seen.at, 0.7, 2))
        if not reading.holes:
            since = reading.last_at or (turns[-1].at if turns else now)
            return cost + self._habits.still_waiting(now - since)
        if not reading.lagging:
            return cost + sum(costs.unanswered(now - turn.at) for turn in turns if turn.is_hole)
        # Cards wait in line, so only the first one's delay needs explaining.
        overdue = self._longest_lag(reading) / SECOND
        waited = next((now - turns[index].at for index in reading.queue), 0)
        return cost + costs.UNREAD * costs.ramp(waited, overdue - 1, overdue)

    def _overdue(self, reading: Reading, now: int) -> Turn | None:
        for index, turn in enumerate(reading.turns if reading.holes else ()):
            if turn.is_hole:
                return None if self._awaited(reading, index, now) else turn
        return None

    def _awaited(self, reading: Reading, index: int, now: int) -> bool:
        hole = reading.turns[index]
        if hole.recorded or (hole.press and hole.press.card_missed):
            return False
        if reading.turns[0].opening and not any(turn.seen for turn in reading.turns):
            return True  # Presses alone start no round.
        if reading.lagging and index in reading.queue:
            # While play goes on or cards are still coming, a question would only cross with them.
            latest = max(turn.seen.at if turn.seen else turn.at for turn in reading.played())
            return now - latest < self._longest_lag(reading) and now - hole.at < costs.MOST_LAG
        later = reading.turns[index + 1 :]
        if any(turn.seen or turn.kind is Kind.STUCK for turn in later):
            return False
        first = next((turn.press for turn in (hole, *later) if turn.press), None)
        return first is not None and now - first.at < self._ask_after

    def _longest_lag(self, reading: Reading) -> int:
        return reading.lag.longest + SECOND

    def _learn(self) -> None:
        """From turns that are old enough to have had their press."""
        for before, turn in pairwise(self.followed.turns[-6:-2]):
            if turn.at > self._learnt and turn.kind is Kind.PLAYED and not turn.recorded:
                self._learnt = turn.at
                length = None if before.recorded else turn.at - before.at
                self._habits.learn(turn.seat, length, pressed=turn.press is not None)


def _gist(turn: Turn) -> object:
    return turn.seat, turn.kind, turn.seen and turn.seen.at


def _reproof(reading: Reading) -> int | None:
    turns = reading.turns
    return turns[-1].at if turns and turns[-1].kind is Kind.OUT_OF_TURN else None


def _other_pace(reading: Reading, cost: float) -> Reading:
    """A scorekeeper falls behind, or catches up and so leaves the holes unread."""
    cost += costs.UNREAD * len(reading.queue) * reading.lagging
    return reading._replace(lagging=not reading.lagging, cost=reading.cost + cost)
