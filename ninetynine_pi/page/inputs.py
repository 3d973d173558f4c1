"""What the pages say, as the referee's inputs.

One page at a time *carries* the buttons, so that every press has the same clock and comes in order
down the same connection. That page also sends the time, ten times a second. The referee's time
waits for it, so a network that stalls delays a call and cannot change one.

| A page's message | Meaning |
|---|---|
| `take, STAMP, NAME, INSIST` | Let me carry the buttons. Without INSIST, only if no other does. |
| `away, STAMP` | I am hidden, or the keyboard has gone to another window. |
| `tick, STAMP` | Nothing else has happened up to now. |
| `button, STAMP, SEAT, DOWN`; `key, STAMP, KEY, DOWN` | One that is drawn on the page. |
| `type, STAMP, CODE, DOWN, PRINTED` | A key of the keyboard, or of a scanner. |
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from string import ascii_uppercase

from ..referee.timing import earliest
from ..rules.seats import SEATS
from ..rules.text import MILLISECOND, SECOND
from ..signals.inputs import Button, Input, Keystroke, Scan, Unheard
from ..signals.keys import Key
from ..signals.sources import Source
from .clock import PageClock
from .keyboard import SHIFTS, Keyboard, Switch
from .typist import Finger, Typist

NEXT_TICK = 120 * MILLISECOND  # The referee may run this far past a tick: see `Source.PAGE`.
SILENCE = 5 * SECOND  # A page that says nothing for this long has gone.
LULL = 1 * SECOND
OLDEST = 10 * SECOND
LATEST_STAMP = 10**13  # Milliseconds.

_KEYS = {key.value: key for key in Key}
_LETTERS = {f"Key{letter}": letter for letter in ascii_uppercase}


class _Carrier:
    """The page that has the buttons."""

    def __init__(
        self,
        connection: object,
        name: str,
        stamp: int,
        arrived: int,
        keyboard: Callable[[], Keyboard],
    ) -> None:
        self.connection, self.name, self._keyboard = connection, name, keyboard
        self.arrived = self.reached = self._taken = arrived
        self._worked = arrived - OLDEST  # When a button or a key last moved.
        self._clock = PageClock(stamp, arrived)
        self._typist = Typist(lambda code: bool(keyboard().seat_of(code)))
        self._down: dict[Switch, int] = {}  # Since when.
        self._shifts: set[str] = set()
        self._printed: dict[str, str] = {}  # What this keyboard has on each letter's key.
        self._typed: dict[str, Switch] = {}  # What each key stood for when it went down.

    @property
    def heard_until(self) -> int:
        since = self._typist.undecided_since
        return self.reached + NEXT_TICK if since is None else since

    def hear(self, kind: str, stamp: int, details: list[object], arrived: int) -> list[Input]:
        busy = self._down or self._typist.undecided_since is not None
        lull = not busy and self._clock.read(stamp) - self._worked > LULL
        self._clock.note(stamp, arrived, lull=lull)
        at = max(self._clock.read(stamp), self._taken, arrived - OLDEST)
        self.arrived, self.reached = arrived, max(self.reached, at)
        if kind in ("button", "key", "type"):
            self._worked = at
        match kind, details:
            case "button", [int(seat), bool(down)] if seat in SEATS:
                return self._work(int(seat), down, at)
            case "key", [str(key), bool(down)] if key in _KEYS:
                return self._work(_KEYS[key], down, at)
            case "type", [str(code), bool(down), *printed] if code:
                if printed and code in _LETTERS:
                    self._printed[code] = str(printed[0])
                return self._decided(self._typist.key(code, down, at))
            case "tick", []:
                return self._decided(self._typist.reach(at))
        return []

    def let_go(self) -> list[Input]:
        """No release will come, so all is let go of at the last time that the page was heard."""
        found = self._decided(self._typist.finish())
        return found + [
            up for each in [*self._down] for up in self._work(each, False, self.reached)
        ]

    def _decided(self, typed: Iterable[Finger | Scan]) -> list[Input]:
        found: list[Input] = []
        for each in typed:
            if isinstance(each, Scan):
                found.append(each)
            elif each.code in SHIFTS:
                (self._shifts.add if each.down else self._shifts.discard)(each.code)
            elif each.down and (switch := self._switch_of(each.code)):
                self._typed[each.code] = switch
                found += self._work(switch, True, each.at)
            elif not each.down and (switch := self._typed.pop(each.code, None)):
                found += self._work(switch, False, each.at)
        return found

    def _switch_of(self, code: str) -> Switch | None:
        printed = self._printed.get(code) or _LETTERS.get(code, "")
        return self._keyboard().switch(code, printed, shifted=bool(self._shifts))

    def _work(self, switch: Switch, down: bool, at: int) -> list[Input]:
        """What is pressed while it is down, by its key and by a finger, first comes up."""
        edges = []
        if switch in self._down:
            at = max(at, self._down.pop(switch))
            edges.append(False)
        if down:
            self._down[switch] = at
            edges.append(True)
        if isinstance(switch, Key):
            return [Keystroke(at, switch, edge, Source.PAGE) for edge in edges]
        return [Button(at, switch, edge, Source.PAGE) for edge in edges]


class PageInputs:
    """`hear` only queues, from any thread."""

    def __init__(self, keyboard: Callable[[], Keyboard], now: int) -> None:
        self._keyboard = keyboard
        self._queued: deque[tuple[object, object, int]] = deque()
        self._carrier: _Carrier | None = None
        self._waiting: list[Input] = [Unheard(now, Source.PAGE, frozenset(SEATS))]

    @property
    def carrier(self) -> str | None:
        """The name that the page with the buttons gave itself."""
        return self._carrier.name if self._carrier else None

    @property
    def due(self) -> int | None:
        silent = self._carrier.arrived + SILENCE if self._carrier else None
        return earliest(silent, *(input.at for input in self._waiting))

    def heard_until(self) -> int | None:
        return self._carrier.heard_until if self._carrier else None

    def hear(self, connection: object, message: object, arrived: int) -> None:
        """A `message` of None says that the connection has closed."""
        self._queued.append((connection, message, arrived))

    def poll(self, now: int) -> list[Input]:
        """A stamp can be a little ahead of the table's clock. It waits, and is not changed."""
        while self._queued:
            self._handle(*self._queued.popleft())
        if self._carrier and now >= self._carrier.arrived + SILENCE:
            self._drop(now)
        ready = [input for input in self._waiting if input.at <= now]
        self._waiting = [input for input in self._waiting if input.at > now]
        return ready

    def _handle(self, connection: object, message: object, arrived: int) -> None:
        carrier = self._carrier
        if carrier and carrier.connection is not connection:
            carrier = None
        match message:
            case None if carrier:
                self._drop(arrived)
            case [str(kind), int(time) | float(time), *details] if 0 <= time < LATEST_STAMP:
                stamp = round(time * MILLISECOND)
                if carrier:
                    self._waiting += carrier.hear(kind, stamp, details, arrived)
                    if kind == "away":
                        self._drop(arrived)
                elif kind == "take":
                    self._take(connection, stamp, details, arrived)

    def _take(self, connection: object, stamp: int, details: list[object], arrived: int) -> None:
        match details:
            case [str(name), bool(insist)] if name and (insist or self.carrier in (None, name)):
                self._drop(arrived)
                self._carrier = _Carrier(connection, name, stamp, arrived, self._keyboard)
                self._waiting.append(Unheard(arrived, Source.PAGE, frozenset()))

    def _drop(self, now: int) -> None:
        """Nobody has been heard since the page last spoke, so nobody loses a card for that time."""
        if carrier := self._carrier:
            self._carrier = None
            gone = Unheard(carrier.reached, Source.PAGE, frozenset(SEATS))
            last = [*self._waiting, *carrier.let_go(), gone]
            self._waiting = [replace(input, at=min(input.at, now)) for input in last]
