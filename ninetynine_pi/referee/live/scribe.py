"""Writes a reading into the game as ordinary moves, and writes it again if the reading changes.

Only the moves from `since` on can change. Each time, they are worked out in order and compared with
the game's log, so a move is judged and stored again only from the first difference.

A press takes its cards, and cuts off anyone who played earlier, if the reading is sure of both
cards. If not, those players are granted their cards first. A press before its card is safe but wins
no race: if it would cut someone off, it is put off for a second, or until the next card.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...rules.game import Entry, Game
from ...rules.moves import Deal, Draw, Lay, Move, Pardon, SetTurn, Timed, Word
from ...rules.race import Owed
from ...rules.round import Round
from ...rules.seats import next_seat
from ...rules.text import SECOND
from ...signals.storage import Retract
from ...signals.table_moves import Granted, stand_in
from ..outbox import Outbox
from ..reader.clues import Press
from ..reader.reader import Reader
from ..reader.reading import Kind, Turn
from .log import drawn_ahead

PUT_OFF = 1 * SECOND
DOUBT_LASTS = 1 * SECOND  # A penalty that is not sure by then is dropped.
RACE_LASTS = 1 * SECOND
TOO_LATE_FOR = 3 * SECOND


class Written(NamedTuple):
    turn: Turn
    entry: Entry | None  # None for what the rules are not told of.

    @property
    def ends_round(self) -> bool:
        return bool(self.entry and self.entry.before.round and not self.entry.after.round)

    @property
    def ends_reading(self) -> bool:
        """What follows a lost round or a rescue is read afresh, as the rules say who is next."""
        rescued = self.entry and self.entry.move is Word.STUCK and not self.entry.refusal
        return self.ends_round or bool(rescued)


class Scribe:
    def __init__(
        self,
        game: Game,
        outbox: Outbox,
        reader: Reader,
        early_press: int,
        unheard: Callable[[int], bool],
    ) -> None:
        self._game, self._outbox, self._reader = game, outbox, reader
        self._early_press, self._unheard = early_press, unheard
        self.since = 0
        self.presses: list[Press] = []
        self.others: list[Timed] = []  # Moves that come from no clue.
        self.raced: dict[Press, bool] = {}  # Whether each took its card.
        self.put_off_until: int | None = None  # In game time.
        self.in_doubt_until: int | None = None  # Monotonic.
        self._verdicts: dict[object, bool] = {}
        self._ahead: Counter[int] = Counter()
        self._given: object = None
        self._written: list[Written] = []
        self._cursor = 0

    def start(self, since: int) -> None:
        """Moves before this game time are final."""
        self.since, self._given = since, None
        self.presses = [press for press in self.presses if press.time >= since]
        self.others = [timed for timed in self.others if timed.at >= since]
        self._ahead = drawn_ahead(self._game, since)
        self._verdicts = dict(list(self._verdicts.items())[-16:])

    def write(self, turns: Sequence[Turn], time: int, *, closing: bool = False) -> list[Written]:
        """With `closing`, nothing is left waiting, since these clues are then done with."""
        given = turns, tuple(self.presses), tuple(self.others)
        if given == self._given and self.put_off_until is None and self.in_doubt_until is None:
            return self._written
        self._cursor, self._closing = self._game.place(self.since - 1), closing
        self._turns = {turn.time: turn for turn in turns}
        self._credit = self._ahead.copy()
        self._put_off: dict[int, tuple[int, int]] = {}  # By seat: game time, and monotonic.
        self._spare: dict[int, int] = {}  # By seat: a press that its next card may take.
        self._too_late: set[tuple[int, int]] = set()
        self.raced, self.in_doubt_until = {}, None
        early = {turn.press for turn in turns if turn.pressed_first}
        events: list[tuple[int, Turn | Press | Timed]] = [
            *((turn.time, turn) for turn in turns if turn.time >= self.since),
            *((press.time, press) for press in self.presses if press not in early),
            *((timed.at, timed) for timed in self.others),
        ]
        written: list[Written] = []
        over = False
        for at, event in sorted(events, key=lambda event: event[0]):
            self._draw_put_off(at)
            if isinstance(event, Timed):
                if not isinstance(event.move, Draw) or self._owed(event.move.seat, at):
                    self._emit(*event)
            elif isinstance(event, Press):
                self._press(event)
            elif not over and (each := self._turn(event, turns)):
                written.append(each)
                over = each.ends_reading
        self._draw_put_off(time, everyone=closing)
        self.put_off_until = min((at for at, _ in self._put_off.values()), default=None)
        self._cut()
        self._given, self._written = given, written
        return written

    def rewrite(self, index: int, moves: Sequence[Timed]) -> None:
        """These moves, in place of the log from `index` on."""
        self._cursor, self.since = index, 0
        for timed in moves:
            self._emit(*timed)
        self._cut()

    def _turn(self, turn: Turn, turns: Sequence[Turn]) -> Written | None:
        at, seen, round = turn.time, turn.seen, self._round(turn.time)
        if turn.kind in (Kind.OUT_OF_TURN, Kind.HELD_OUT_OF_TURN) or turn.excused:
            return Written(turn, None)
        if turn.kind is not Kind.PLAYED and any(t.is_open and t.time < at for t in turns):
            return Written(turn, None) if seen else None  # No round is lost on a guess.
        # If the opening card will never be told, the next stands for it, as a record needs one.
        opens = turn.opening or (not round and self._game.state.rules.deck.opening_card)
        if turn.kind is Kind.TOO_HIGH and seen:
            if opens:
                return Written(turn, None)
            if self._game.state.rules.bust_loses and not self._loses_the_round(turn, seen.at):
                return Written(turn, None)
            self._make_room(turn)
            return Written(turn, self._emit(at, Lay(seen.card, min(seen.card.values), seen.code)))
        self._draw_put_off(at - 1, everyone=True)
        if turn.kind is Kind.STUCK:
            if round and round.turn != turn.seat:
                self._emit(at - 1, SetTurn(turn.seat))
            return Written(turn, self._emit(at, Word.STUCK))
        lay = self._lay(turn, turns)
        if opens:
            return Written(turn, self._emit(at, Deal(lay)))
        self._make_room(turn)
        entry = self._emit(at, lay)
        self._draw_with_card(turn)
        return Written(turn, entry)

    def _lay(self, turn: Turn, turns: Sequence[Turn]) -> Lay:
        if (seen := turn.seen) and turn.value is not None:
            return Lay(seen.card, turn.value, seen.code)
        if seen:
            card = seen.card
            return stand_in(card.kind, reverses=card.reverses, skips=card.skips, code=seen.code)
        following = (t for t in turns if t.time > turn.time and t.kind in (Kind.PLAYED, Kind.STUCK))
        if not (after := next(following, None)):
            return stand_in(0, reverses=False, skips=False)
        neighbour = next_seat(self._reader.followed.ring.seats, turn.seat, after.direction)
        reverses = after.direction is not turn.direction
        return stand_in(0, reverses=reverses, skips=after.seat != neighbour)

    def _make_room(self, turn: Turn) -> None:
        """Have the rules agree that this seat can play. A card that is laid was held."""
        at, seat = turn.time - 1, turn.seat
        round = self._round(at) or self._emit(at, Deal(None)).after.round
        if round and round.turn != seat:
            self._emit(at, SetTurn(seat))
        if round and not round.hands.get(seat):
            if round.owed(seat):
                self._grant(seat, at)
            else:
                self._emit(at, Pardon(seat))

    def _draw_with_card(self, turn: Turn) -> None:
        seat, seen = turn.seat, turn.seen
        credit, self._credit[seat] = self._credit[seat], max(0, self._credit[seat] - 1)
        spare = self._spare.pop(seat, None)
        if turn.recorded and not turn.late:
            return
        if credit or self._unheard(seat):
            self._grant(seat, turn.time)
        elif not seen or turn.late:
            if (
                turn.pressed_first or not turn.press
            ):  # Otherwise its own press shows that it was slow.
                self._grant(seat, turn.time)
        elif turn.pressed_first or (spare is not None and spare >= seen.time):
            if self._cut_off_by(seat, turn.time):
                self._put_off[seat] = seen.time + PUT_OFF, seen.at + PUT_OFF
            else:
                self._grant(seat, turn.time)

    def _press(self, press: Press) -> None:
        seat, at, round = press.seat, press.time, self._round(press.time)
        if not round or seat not in round.hands:
            return
        if round.owed(seat):
            self.raced[press] = True
            self._put_off.pop(seat, None)
            if press.racing:
                self._race(Draw(seat), at, press.at)
            else:
                self._grant(seat, at)
            return
        # It waits for a card. One just after losing a card is for that, unless the next is nearer.
        waits, cut = self._early_press, round.race.last_cut(seat)
        if cut and at - cut.deadline <= TOO_LATE_FOR and (seat, cut.at) not in self._too_late:
            self._too_late.add((seat, cut.at))
            self._emit(at, Draw(seat))
            waits = min(waits, at - cut.at)
            if at - cut.at <= RACE_LASTS:
                self.raced[press] = False
                return
        self._spare[seat] = at + waits

    def _draw_put_off(self, time: int, *, everyone: bool = False) -> None:
        for seat, (at, real) in list(self._put_off.items()):
            if at <= time or everyone:
                del self._put_off[seat]
                self._race(Granted(seat), min(at, time), real)

    def _race(self, draw: Draw, at: int, real: int) -> None:
        if not (mine := self._owed(draw.seat, at)):
            return
        cards = self._cut_off_by(draw.seat, at)
        sure: bool | None = True
        if cards and (winner := self._turns.get(mine[-1].since)):
            beaten = [self._turns[card.since] for card in cards if card.since in self._turns]
            is_sure = partial(self._reader.is_sure_of_race, beaten, winner)
            sure = self._verdict((draw.seat, *(card.since for card in cards)), real, is_sure)
        if sure is False:
            for card in cards:
                self._grant(card.seat, at)
        if sure is not None:
            self._emit(at, draw)

    def _loses_the_round(self, turn: Turn, seen_at: int) -> bool:
        """Only a press can show that a card was someone else's, so it is given time to come."""

        def is_sure(now: int) -> bool:
            waited = now - seen_at >= DOUBT_LASTS or self._closing
            return waited and self._reader.is_sure_of_card(turn, now)

        return bool(self._verdict(seen_at, seen_at, is_sure))

    def _verdict(self, key: object, since: int, is_sure: Callable[[int], bool]) -> bool | None:
        """Whether a penalty holds, or None while that may yet become clear. It is decided once."""
        now = self._outbox.now
        if key not in self._verdicts:
            sure = now - since <= DOUBT_LASTS and is_sure(now)
            if not sure and 0 <= now - since < DOUBT_LASTS and not self._closing:
                self.in_doubt_until = since + DOUBT_LASTS
                return None
            self._verdicts[key] = sure
        return self._verdicts[key]

    def _grant(self, seat: int, at: int) -> None:
        """Cuts nobody off: whoever played earlier is granted their card first."""
        for each in dict.fromkeys((*(card.seat for card in self._cut_off_by(seat, at)), seat)):
            if self._owed(each, at):
                self._emit(at, Granted(each))

    def _round(self, at: int) -> Round | None:
        log = self._game.log
        return log[self._cursor - 1].after.at(at).round if self._cursor else None

    def _owed(self, seat: int, at: int) -> tuple[Owed, ...]:
        round = self._round(at)
        return round.race.owed_to(seat) if round else ()

    def _cut_off_by(self, seat: int, at: int) -> list[Owed]:
        round, mine = self._round(at), self._owed(seat, at)
        owed = round.race.owed if round and mine else ()
        return [c for c in owed if c.seat != seat and c.play < mine[-1].play and not c.cut]

    def _emit(self, at: int, move: Move) -> Entry:
        log = self._game.log
        at = max(at, self.since, log[self._cursor - 1].at if self._cursor else 0)
        if self._cursor == len(log) or (log[self._cursor].at, log[self._cursor].move) != (at, move):
            self._cut()
            self._game.play(at, move)
            self._outbox.effects.append(Timed(at, move))
        self._cursor += 1
        return log[self._cursor - 1]

    def _cut(self) -> None:
        game = self._game
        if self._cursor < len(game.log):
            since = game.log[self._cursor].at
            game.rewind(self._cursor)
            kept = (Timed(entry.at, entry.move) for entry in game.log[game.place(since - 1) :])
            self._outbox.effects += [Retract(since), *kept]
