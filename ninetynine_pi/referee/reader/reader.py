"""Keeps the latest clues in order, and follows one reading of them as time goes by."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from math import inf
from typing import NamedTuple

from ...rules.game import FOREVER
from ...rules.state import State
from ...rules.text import MILLISECOND, SECOND
from ..timing import GameTime, Stamp
from . import costs
from .beliefs import FEWEST_READINGS, MOST_READINGS, Beliefs, at_the_other_pace, unanswered
from .clues import CardSeen, Clue, Nothing
from .habits import MOST_LAG, PROMPT, Habits, Lag
from .reading import Kind, Position, Reading, Ring, Turn

LOOK_AGAIN = 200 * MILLISECOND
WAIT_FOR_PRESS = 1600 * MILLISECOND  # To tell an answer from the next player's card.
ASK_AFTER = 3300 * MILLISECOND  # From a press with no card,
PAST_EARLY_PRESS = 300 * MILLISECOND  # or this long after an early press has stopped waiting.


class Heeded(NamedTuple):
    """A clue, and how many readings were kept after it."""

    clue: Clue
    most_readings: int


class Stance(NamedTuple):
    """What the reader last decided. It stands by that unless another reading is clearly better."""

    followed: int = 0  # The index of a reading.
    asking: int | None = None  # The seat that is to be asked what it played.
    reproved: Stamp | None = None  # The last turn that was read as out of turn.
    behind: bool = False  # The followed reading has a scorekeeper who is behind.


class Reader:
    """`start`, `clues`, `stance` and `looked` are all its state, and a restart gives them back."""

    def __init__(
        self,
        early_press: int,
        start: Beliefs,
        looked: Stamp,
        clues: Sequence[Heeded] = (),
        stance: Stance = Stance(),  # noqa: B008
    ) -> None:
        self._early_press = early_press
        self._ask_after = max(ASK_AFTER, early_press + PAST_EARLY_PRESS)
        self.start, self.looked, self.stance = start, looked, stance
        self.clues: tuple[Heeded, ...] = ()
        self._steps = [start]  # The beliefs at the start, and after each clue.
        self._read_from(0, clues)
        self._follow(stance.followed)
        self.due = self._next_look(self._scores())

    @staticmethod
    def first(early_press: int, state: State, now: Stamp, lag: int = 0) -> "Reader":
        """Makes a reader that knows only how far behind a scorekeeper is, if one is."""
        keyed = state.round.top.code is None if state.round and state.round.top else None
        reading = Reading(0.0, Ring.of(state), Position.of(state), GameTime(0), keyed=keyed)
        reading = reading._replace(lagging=lag > 0, lag=Lag.about(lag))
        habits = Habits.at_first(race=state.rules.race)
        return Reader(early_press, Beliefs((reading,), habits, now), now)

    def begin_again(
        self,
        state: State,
        time: GameTime,
        open_turns: Sequence[Turn],
        clues: Sequence[Clue],
        *,
        dealt: bool,
    ) -> None:
        """Starts from a state that is certain. Habits, and how the cards come, are remembered."""
        last, round = self.followed, state.round
        reading = Reading(
            0.0,
            Ring.of(state),
            Position.of(state),
            GameTime(time - 1),
            dealt=dealt or bool(round),
            keyed=last.keyed,
            lagging=last.lagging and last.lag.usual > PROMPT,
            lag=last.lag if last.lagging else Lag(),
            owed=frozenset(card.seat for card in round.race.owed) if round else frozenset(),
            told=() if round else tuple(t.seen.card for _, t in last.told_turns if t.seen),
        )
        readings = [reading.followed_by(open_turns)._replace(last_laid=None)]
        habits, last_card = self._beliefs.habits, self._beliefs.last_card
        may_lag = last.keyed is None or (last.keyed and (last.lagging or habits.scorekeeper))
        if may_lag and habits.scorekeeper is not False and not reading.lagging and not open_turns:
            readings.append(at_the_other_pace(reading, costs.MAY_LAG))
        self._start_from(Beliefs(tuple(readings), habits, self.looked, last_card=last_card))
        if clues:
            self._read_again(0, clues)
            self.look(self.looked)

    def add(self, clue: Clue) -> None:
        """Puts a clue in its place by its stamp."""
        later = list(dropwhile(lambda each: each.clue.stamp <= clue.stamp, self.clues))
        self._read_again(len(self.clues) - len(later), [clue, *(each.clue for each in later)])
        self.due = max(self.looked, clue.stamp)

    def retract(self, clue: Clue, now: Stamp) -> bool:
        """Reads on as if the clue had never come. Returns False if it is too old for that."""
        clues = [each.clue for each in self.clues]
        if clue not in clues:
            return False
        index = clues.index(clue)
        self._read_again(index, clues[index + 1 :])
        self.due = max(self.looked, now)
        return True

    def give_up(self) -> None:
        """Drops the open turns, which will never be told. Those after them stand."""
        reading = self.followed
        while open_turns := [i for i, turn in enumerate(reading.turns) if turn.is_open]:
            reading = reading.rewritten(open_turns[-1])
        self._start_from(self._beliefs._replace(readings=(reading,)))

    def settle(self, time: GameTime) -> None:
        """Makes the followed turns before this time final, and the clues so far irrevocable."""
        self._start_from(self._beliefs.settled(self.followed, time))

    def expect_scorekeeper(self, scorekeeper: bool | None) -> None:
        """The family says whether one person keys all the cards, or with None leaves it open."""
        if scorekeeper != (beliefs := self._beliefs).habits.scorekeeper:
            habits = beliefs.habits._replace(scorekeeper=scorekeeper)
            readings = sorted(beliefs.readings, key=lambda each: each is not self.followed)
            if scorekeeper is False:
                readings = [at_the_other_pace(r, 0) if r.lagging else r for r in readings]
            self._start_from(beliefs._replace(readings=tuple(readings), habits=habits))

    def look(self, now: Stamp) -> None:
        """Chooses the reading to follow. Time alone is evidence, so this is `due` now and then."""
        self.looked = max(self.looked, now)
        scores = self._scores()
        index = scores.index(min(scores))
        before = self.stance._replace(followed=index)
        self._follow(index)
        self.due = self._next_look(scores if self.stance == before else self._scores())

    @property
    def last_card(self) -> int:
        """The stamp of the last card to come, or a time before any."""
        return -1 if self._beliefs.last_card is None else self._beliefs.last_card

    def card_with(self, stamp: Stamp) -> CardSeen | None:
        """Returns the card with this stamp, if it can still be retracted."""
        cards = (clue for clue, _ in self.clues if isinstance(clue, CardSeen))
        return next((card for card in cards if card.stamp == stamp), None)

    def is_sure_of_race(self, beaten: Sequence[Turn], winner: Turn) -> bool:
        """True if each real rival has the winner's card, and those seats playing just before it."""

        def agrees(rival: Reading) -> bool:
            turns = (turn for _, turn in rival.played())
            from_winner = list(dropwhile(lambda turn: turn.gist != winner.gist, turns))
            just_before = from_winner[1 : len(beaten) + 2]
            racers = {turn.seat for turn in just_before if not turn.pressed_first}
            return bool(from_winner) and racers >= {t.seat for t in beaten}

        def is_behind(rival: Reading) -> bool:
            """A scorekeeper who is named may always be about to lag, so that casts no doubt."""
            has_lagged = any(turn.late or turn.is_hole for turn in rival.turns[-2:])
            return rival.lagging and (has_lagged or not self._beliefs.habits.scorekeeper)

        behind = any(map(is_behind, self._rivals(costs.MAY_BE_BEHIND)))
        on_time = winner.seen is not None and not winner.late and not behind
        return on_time and all(map(agrees, self._rivals()))

    def is_sure_of_card(self, turn: Turn) -> bool:
        """A turn that left no clue at all can always be supposed, so that casts no doubt."""
        rivals = (r for r in self._rivals() if all(t.press for t in r.turns if t.is_hole))
        return all(any(each.gist == turn.gist for each in rival.turns) for rival in rivals)

    @property
    def _beliefs(self) -> Beliefs:
        return self._steps[-1]

    def _start_from(self, start: Beliefs) -> None:
        """The first of its readings is followed."""
        self.start, self.clues, self._steps = start, (), [start]
        self._follow(0)
        self.due = self._next_look(self._scores())

    def _follow(self, index: int) -> None:
        self.followed = reading = self._beliefs.readings[index]
        self.asking: Turn | None = self._overdue(reading)  # Its player is to be asked.
        self.ready_turns: Sequence[Turn] = self._ready_turns(reading)
        asked, reproved = self.asking and self.asking.seat, reading.reproof or self.stance.reproved
        self.stance = Stance(index, asked, reproved, reading.lagging)

    def _ready_turns(self, reading: Reading) -> Sequence[Turn]:
        """Returns its turns, up to the first whose card may still be on its way."""
        holes = (i for i, turn in enumerate(reading.turns) if turn.is_hole) if reading.holes else ()
        turns = reading.turns[: next((i for i in holes if self._is_awaited(reading, i)), None)]
        holds = [index for index, turn in enumerate(turns) if turn.kind is Kind.STUCK]
        if len(holds) == 1 and self._may_have_more_before(turns[holds[0]]):
            return turns[: holds[0]]
        return turns

    def _read_again(self, index: int, clues: Sequence[Clue]) -> None:
        """The more clues there are to read at once, the fewer readings are kept, to stay quick."""
        most = min(MOST_READINGS, max(FEWEST_READINGS, 2 * MOST_READINGS // max(1, len(clues))))
        self._read_from(index, [Heeded(clue, most) for clue in clues])

    def _read_from(self, index: int, clues: Sequence[Heeded]) -> None:
        self.clues = (*self.clues[:index], *clues)
        del self._steps[index + 1 :]
        for clue, most in clues:
            self._steps.append(self._beliefs.after(clue, self._early_press, most))

    def _scores(self) -> list[float]:
        """Returns each reading's cost, with more for one that would have the table speak up."""
        last = self.clues[-1].clue if self.clues else None
        _, asked, reproved, behind = self.stance
        denied = isinstance(last, Nothing)
        may_be_a_play = isinstance(last, CardSeen) and self.looked - last.stamp < WAIT_FOR_PRESS

        def score(reading: Reading) -> float:
            cost, hole = self._beliefs.cost(reading, self.looked), self._overdue(reading)
            if asked and not denied:
                asks_another = hole is not None and hole.seat != asked
                cost += costs.TO_ASK if asks_another or (may_be_a_play and not hole) else 0
            elif hole and behind:
                # A question that crosses with a scorekeeper's card does harm, and one that waits
                # does none. But a question that was never put has not gone unanswered.
                cost += costs.TO_ASK_WHILE_BEHIND - unanswered(reading, self.looked)
            elif hole and not (hole.press and hole.press.card_missed):
                cost += costs.TO_ASK
            if reading.reproof not in (None, reproved) and not denied:
                cost += costs.TO_REPROVE
            return cost

        return list(map(score, self._beliefs.readings))

    def _next_look(self, scores: Sequence[float]) -> Stamp | None:
        """A clear lead is safe for a while. Some time after the last clue, nothing changes."""
        index, followed = self.stance.followed, self.followed
        rivals = [score for number, score in enumerate(scores) if number != index]
        lead = min(rivals, default=inf) - scores[index]
        if followed.turns and followed.turns[-1].kind is Kind.STUCK:
            lead = 0.0  # That hold waits on the rivals too.
        readings = self._beliefs.readings if followed.lagging or not lead else [followed]
        a_while = max(each.lag.longest * (2 if each.holes else 1) for each in readings)
        safe_for = (lead - costs.TO_ASK) / costs.FASTEST_CHANGE * SECOND
        quiet_for = self.looked - self._last_clue  # The longer that is, the slower costs change.
        due = self.looked + max(LOOK_AGAIN, quiet_for / 6, safe_for)
        times = [round(due)] if due < self._last_clue + a_while else []
        holes = (i for i, turn in enumerate(followed.turns) if turn.is_hole)
        overdue = (self._awaited_until(followed, hole) for hole in holes if followed.holes)
        times += [end for end in overdue if self.looked < end < FOREVER][:1]
        return Stamp(min(times)) if times else None

    @property
    def _last_clue(self) -> Stamp:
        beliefs = self._beliefs
        stamps = [each.stamp for each in beliefs.recent_presses[-1:]]
        stamps += [each.clue.stamp for each in self.clues[-1:]]
        return max([beliefs.last_card or beliefs.learnt_until, *stamps])

    def _rivals(self, margin: float = costs.IN_DOUBT) -> Iterator[Reading]:
        cost, now = self._beliefs.cost, self.looked
        within = cost(self.followed, now) + margin
        return (reading for reading in self._beliefs.readings if cost(reading, now) < within)

    def _may_have_more_before(self, turn: Turn) -> bool:
        """True if a scorekeeper who is behind may yet key an earlier card."""
        return any(
            rival.turns[index].laid < turn.laid and self._is_awaited(rival, index)
            for rival in self._rivals(costs.MAY_BE_BEHIND)
            for index in (rival.queue[:1] if rival.lagging else [])
        )

    def _overdue(self, reading: Reading) -> Turn | None:
        """Returns the reading's first hole, once its card is no longer expected unasked."""
        for index, turn in enumerate(reading.turns if reading.holes else ()):
            if turn.is_hole:
                return None if self._is_awaited(reading, index) else turn
        return None

    def _is_awaited(self, reading: Reading, index: int) -> bool:
        return self.looked < self._awaited_until(reading, index)

    def _awaited_until(self, reading: Reading, index: int) -> int:
        """Returns the stamp until which this hole's card may still come unasked."""
        hole, *later = reading.turns[index:]
        if hole.press and hole.press.card_missed:
            return -FOREVER
        if not reading.has_a_card:
            return FOREVER
        if any(turn.seen and turn.kind is Kind.PLAYED for turn in later):
            return -FOREVER
        if reading.lagging:
            # While play goes on or cards are still coming, a question would only cross with them.
            latest = max(next(reading.played())[1].laid, self.last_card)
            return min(latest + reading.lag.longest, hole.laid + MOST_LAG)
        if any(turn.seen or turn.kind is Kind.STUCK for turn in later):
            return -FOREVER
        first = next((turn.press for turn in (hole, *later) if turn.press), None)
        return first.stamp + self._ask_after if first else -FOREVER
