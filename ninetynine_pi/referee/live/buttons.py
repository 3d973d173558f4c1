"""What a press is a clue to, from when its button goes down until it is let go."""

from typing import NamedTuple

from ...rules.state import State
from ...rules.text import MILLISECOND
from ..reader.clues import Press, Stuck
from ..reader.reading import Kind, Reading
from ..timing import Stamp
from .tail import Tail

MASHING = 800 * MILLISECOND  # A press this soon after the same seat's last says nothing new.


class Down(NamedTuple):
    """A press that may yet become a hold."""

    press: Press
    withheld: bool  # Its player could be stuck, so the reader has not been told of it.
    empty_handed: bool  # Its player was being asked whether they have a card.
    in_round: bool


class Buttons:
    """What is `down` is not stored, so a restart forgets a hold that was under way."""

    def __init__(self, tail: Tail) -> None:
        self._tail = tail
        self.down: dict[int, Down] = {}

    def press(self, press: Press, state: State, *, may_hold: bool, empty_handed: bool) -> None:
        tail, seat, reading = self._tail, press.seat, self._tail.reader.followed
        self.tapped(seat)
        mashed = self._is_mashed(press)
        tail.presses = (*tail.presses, press)
        # Before a round's first card has been keyed, a hold may still be meant as "stuck".
        may_hold &= not state.round.owed(seat) if state.round else reading.lagging and reading.dealt
        on_turn, _, total, *_ = reading.position
        may_hold &= seat == on_turn or not _awaits_press_of(reading, seat)
        withheld = may_hold and seat == on_turn and reading.ring.could_be_stuck_at(total)
        if may_hold:
            self.down[seat] = Down(press, withheld and not mashed, empty_handed, bool(state.round))
        if not withheld and not mashed:
            tail.reader.add(press)

    def tapped(self, seat: int) -> None:
        """The press was a hand on the pile after all."""
        if (down := self.down.pop(seat, None)) and down.withheld:
            self._tail.reader.add(down.press)

    def withdraw(self, seat: int, now: Stamp, *, stuck: bool = False) -> None:
        """The press was no hand on the pile."""
        tail, (press, _, _, in_round) = self._tail, self.down.pop(seat)
        tail.presses = tuple(each for each in tail.presses if each != press)
        tail.reader.retract(press, now)
        if stuck and in_round:
            tail.reader.add(Stuck(press.stamp, tail.time_of(press.stamp), seat))

    def card_came(self) -> None:
        """A player who lays a card is not stuck, so the reader is told of their press."""
        for seat, down in self.down.items():
            if down.withheld:
                self._tail.reader.add(down.press)
                self.down[seat] = down._replace(withheld=False)

    def drop_stale(self, raced: set[Press]) -> None:
        """A press is no hold once it has raced for a card, or play has moved on from it."""
        self.down = {
            seat: down
            for seat, down in self.down.items()
            if down.withheld or not (down.press in raced or self._played_since(down.press))
        }

    def may_say_stuck(self, seat: int) -> bool:
        """True if the seat could be next, or if this press alone made the last turn."""
        down, reading = self.down[seat], self._tail.reader.followed
        last = reading.turns[-1] if reading.turns else None
        made_the_last = last is not None and last.is_hole and last.press == down.press
        return down.in_round and (made_the_last or seat in reading.ring.next_up(reading.position))

    def last_press_of(self, seat: int) -> Press | None:
        return next((each for each in reversed(self._tail.presses) if each.seat == seat), None)

    def _is_mashed(self, press: Press) -> bool:
        if press.card_missed or not (last := self.last_press_of(press.seat)):
            return False
        card_between = self._tail.reader.last_card >= last.stamp
        return press.stamp - last.stamp < MASHING and not card_between

    def _played_since(self, press: Press) -> bool:
        """True if a card has come since, other than a late one for an earlier press."""
        last = next((turn for _, turn in self._tail.reader.followed.played() if turn.seen), None)
        if not last or not last.seen or last.seen.stamp < press.stamp:
            return False
        return not (last.press and last.press.stamp < press.stamp)


def _awaits_press_of(reading: Reading, seat: int) -> bool:
    """True if this seat played the last card, so that its press is for that, however long."""
    last = reading.turns[-1] if reading.turns else None
    return bool(last and (last.seat, last.kind, last.press) == (seat, Kind.PLAYED, None))
