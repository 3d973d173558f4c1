"""A game's moves, kept in step with the reading of its clues."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import itemgetter

from ...rules.game import Entry, Game
from ...rules.moves import Move, Timed
from ...rules.text import SECOND
from ...signals.table_moves import Granted
from ..outbox import Outbox
from ..reader.clues import CardSeen, Chosen, Nothing, Press, Stuck
from ..reader.reader import Reader
from ..reader.reading import Turn
from ..timing import GameClock, earliest
from .log import open_from, read_back
from .scribe import Scribe, Written

OPEN_TURNS = 8  # So many of the latest can always still be read another way.
PATIENCE = 40  # Turns. A card that has not been told by then is given up.


class Transcript:
    def __init__(
        self,
        game: Game,
        clock: GameClock,
        outbox: Outbox,
        early_press: int,
        lag: int,
        unheard: Callable[[int], bool],
    ) -> None:
        """`unheard` says whether a seat has no way to press."""
        self._game, self._clock, self._outbox = game, clock, outbox
        self.reader = Reader(game.state, early_press, lag)
        self.scribe = Scribe(game, outbox, self.reader, early_press, unheard)
        self.told: Sequence[Turn] = ()  # The turns whose cards are no longer awaited.
        self.written: list[Written] = []
        self.undecided: Press | None = None  # Still down, and perhaps saying "stuck".

    @property
    def due(self) -> int | None:
        put_off = self._clock.when(self.scribe.put_off_until)
        return earliest(put_off, self.scribe.in_doubt_until, self.reader.due)

    @property
    def open_turn(self) -> Turn | None:
        """The first whose card or value has to be asked for."""
        return next((turn for turn in self.told if turn.is_open), None)

    def stamp(self, real: int) -> int:
        return max(self._clock.stamp(real), self.scribe.since)

    def press(self, press: Press) -> None:
        self.scribe.presses.append(press)
        self.reader.add(press)

    def press_or_hold(self, press: Press) -> None:
        """It is no clue until it is let go or a card comes: a hold says nothing of any card."""
        self.count_press()
        self.scribe.presses.append(press)
        self.undecided = press

    def count_press(self) -> None:
        if press := self.undecided:
            self.undecided = None
            self.reader.add(press)

    def card(self, seen: CardSeen) -> None:
        self.count_press()
        self.reader.add(seen)

    def withdraw(self, press: Press, *, stuck: bool) -> None:
        if press is self.undecided:
            self.undecided = None
        if press in self.scribe.presses:
            self.scribe.presses.remove(press)
            self.reader.retract(press)
        if stuck:
            self.reader.add(Stuck(press.at, max(press.time, self.scribe.since), press.seat))

    def deny(self, turn: Turn) -> None:
        """Nothing was played in this open turn."""
        now = self._outbox.now
        self.reader.add(Chosen(now, turn.seen.at, None) if turn.seen else Nothing(now, turn.seat))

    @property
    def late_card(self) -> Turn | None:
        """The turn of the last card to come, if it went in before later ones."""
        turns = [(turn.seen.at, turn) for turn in self.reader.followed.played() if turn.seen]
        last = max(turns, key=itemgetter(0), default=None)
        return last[1] if last and last is not turns[0] else None

    def retract_answer(self) -> bool:
        """A late card is asked for again."""
        turn = self.late_card
        return bool(turn and turn.seen and self.reader.retract(turn.seen))

    def update(self, *, closing: bool = False) -> None:
        reader, now = self.reader, self._outbox.now
        if any(turn.is_open for turn in reader.follow(now).turns[:-PATIENCE]):
            self.give_up()
        self.told = reader.told(now)
        if self._game.state.paused:  # The rules would refuse a stand-in, so its press waits.
            self.told = tuple(takewhile(lambda turn: turn.recorded, self.told))
        time = max(self._clock.latest, self._clock.read(now))
        self.written = self.scribe.write(self.told, time, closing=closing)

    def settle(self) -> None:
        """The older turns become final, so that a long round costs no more than a short one."""
        if len(self.written) > OPEN_TURNS + 4 and not self.open_turn:
            self.reader.settle(since := self.written[-OPEN_TURNS].turn.time)
            self.scribe.start(since)

    def give_up(self) -> None:
        self.reader.give_up()
        self.reader.follow(self._outbox.now)

    def insert(self, timed: Timed) -> None:
        """A move that leaves the reading as it is, at any time."""
        if timed.at >= self.scribe.since:
            self.scribe.others.append(timed)
        else:
            self._play(timed)

    def close(self) -> list[Press]:
        """Writes all that the clues come to, and returns the presses that await a card."""
        self.count_press()
        self.update(closing=True)
        return self._waiting

    def play(self, move: Move, *, dealt: bool) -> Entry:
        """A move that the clues so far must not be read across."""
        waiting = self.close()
        entry = self._play(Timed(self.stamp(self._outbox.now), move))
        self.read_afresh(waiting if entry.before.round and entry.after.round else (), dealt=dealt)
        return entry

    def grant_owed_cards(self, *, dealt: bool) -> None:
        self.read_afresh(self.close(), dealt=dealt)
        round, at = self._game.state.round, self.stamp(self._outbox.now)
        for seat in dict.fromkeys(card.seat for card in round.race.owed) if round else ():
            self.insert(Timed(at, Granted(seat)))

    def rewrite(self, index: int, moves: Sequence[Timed]) -> None:
        """These moves, in place of the log from `index` on."""
        waiting = self._waiting
        self.scribe.rewrite(index, moves)
        self.read_afresh(waiting, dealt=True)

    def read_afresh(self, waiting: Sequence[Press] = (), *, dealt: bool) -> None:
        """From the moves alone, as after a restart. Only a turn that is still open can change."""
        game, scribe = self._game, self.scribe
        index = open_from(game)
        turns, scribe.others = read_back(game, index, self._outbox.now - 60 * SECOND)
        latest = game.log[-1].at if game.log else -1
        since = turns[0].time if turns else latest + 1
        self._clock.latest = max(self._clock.latest, latest)
        state = game.log[index].before if turns else game.state
        self.reader.start(state, since, turns, latest=latest, dealt=dealt)
        scribe.presses, self.undecided = [], None
        scribe.start(since)
        for press in waiting:
            self.press(replace(press, time=max(press.time, since)))
        self.update()

    @property
    def _waiting(self) -> list[Press]:
        """The presses whose cards may still be on their way."""
        return [turn.press for turn in self.reader.followed.turns[len(self.told) :] if turn.press]

    def _play(self, timed: Timed) -> Entry:
        self._outbox.effects.append(timed)
        return self._game.play(*timed)
