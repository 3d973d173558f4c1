"""Buttons and keys that mean something else when they are kept down."""

from collections.abc import Callable
from dataclasses import dataclass

from ...rules.text import MILLISECOND, SECOND
from ...signals.cues import Call
from ...signals.keys import Key
from ...signals.messages import Words
from ...signals.screens import Holding
from ..outbox import Outbox
from ..timing import earliest

LONG_PRESS = 800 * MILLISECOND
STUCK = 3 * SECOND
TAP = 1 * SECOND  # Let go later than this, and it was a hold given up.
BAR_AFTER = 400 * MILLISECOND
BAR_STEP = 100 * MILLISECOND


@dataclass
class Hold:
    began: int
    length: int
    done: Callable[[], object]
    tap: Callable[[], object] | None = None
    words: Words = ""  # With words, a bar fills and a tone rises.
    given_up: Callable[[], object] | None = None
    stale: Callable[[], bool] = bool  # Whether play has moved on from what it was about.
    shown: int = 0  # How long it had been held when the bar was last drawn.


class Holds:
    def __init__(self, outbox: Outbox, grace: int) -> None:
        self._outbox, self._grace = outbox, grace
        self._holds: dict[int | Key, Hold] = {}

    def begin(self, source: int | Key, hold: Hold) -> None:
        self._holds[source] = hold

    def __len__(self) -> int:
        return len(self._holds)

    def cancel(self) -> None:
        self._holds.clear()

    def cancel_keys(self) -> None:
        self._holds = {s: hold for s, hold in self._holds.items() if not isinstance(s, Key)}

    def drop_stale(self) -> None:
        self._holds = {source: hold for source, hold in self._holds.items() if not hold.stale()}

    def release(self, source: int | Key, at: int) -> None:
        if hold := self._holds.pop(source, None):
            if at - hold.began >= hold.length:
                hold.done()
            elif action := hold.tap if at - hold.began < TAP else hold.given_up:
                action()

    @property
    def screen(self) -> Holding | None:
        hold = next((hold for hold in self._holds.values() if hold.shown), None)
        return Holding(hold.words, _percent(hold)) if hold else None

    @property
    def due(self) -> int | None:
        ends = (self._end(source, hold) for source, hold in self._holds.items())
        return earliest(*ends, *map(_next_bar, self._holds.values()))

    def tick(self) -> None:
        now = self._outbox.now
        for source, hold in list(self._holds.items()):
            if self._holds.get(source) is not hold:
                continue
            if self._end(source, hold) <= now:
                self.release(source, now)
            elif (bar := _next_bar(hold)) is not None and bar <= now:
                hold.shown = now - hold.began
                self._outbox.say(Call.HOLD, number=_percent(hold))

    def _end(self, source: int | Key, hold: Hold) -> int:
        """A seat may have let go just in time, with the news still on its way."""
        return hold.began + hold.length + (0 if isinstance(source, Key) else self._grace)


def _next_bar(hold: Hold) -> int | None:
    if not hold.words or hold.shown >= hold.length:
        return None
    return hold.began + max(BAR_AFTER, hold.shown + BAR_STEP)


def _percent(hold: Hold) -> int:
    return min(100, hold.shown * 100 // hold.length)
