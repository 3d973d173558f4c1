"""Fingers on the virtual switches, which move no faster than real ones.

A click can be over in no time, and on a busy computer so can a computer player's tap. The real
drivers would take either for a spike. So each motion is followed by a few beats of rest, and each
beat is counted from when the last one really happened: however late the loop runs, the drivers get
enough looks at a switch before it moves again.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator

from ..rules.text import MILLISECOND
from ..signals.keys import Key
from ..virtual.header import Header
from .bots import LONG_HOLD

BEAT = 20 * MILLISECOND  # Longer than a button's debounce, and than one scan of the keypad.
BEATS = 4
MOST_WAITING = 8  # Motions at one place. Past that a masher is ahead, and presses are dropped.
BOX = 0  # Keys and cards take turns there. Every other place is a seat.

Switch = int | Key


class Fingers:
    """On the loop's thread. What depends on the game is decided only when its turn comes."""

    def __init__(self, header: Header, scan: Callable[[str], None]) -> None:
        self._header, self._scan = header, scan
        self._motions: defaultdict[int, deque[Iterator[None]]] = defaultdict(deque)
        self._next_beat: dict[int, int] = {}
        self._now = 0

    @property
    def due(self) -> int | None:
        moving = (place for place, motions in self._motions.items() if motions)
        return min((self._next_beat.get(place, 0) for place in moving), default=None)

    def key(self, key: Key, down: bool) -> None:
        self._work(key, down, self._move(key, down))

    def button(self, seat: int, down: bool, held: Callable[[], bool] = lambda: False) -> None:
        """One that is to be `held` stays down for a hold, however soon it is let go."""

        def motion() -> Iterator[None]:
            end = self._now + LONG_HOLD * (down and held())
            yield from self._move(seat, down)
            while self._now < end:
                yield

        self._work(seat, down, motion())

    def scan(self, code: str, only_if: Callable[[], bool] = lambda: True) -> None:
        def motion() -> Iterator[None]:
            if only_if():
                self._scan(code)
                yield from [None] * BEATS

        self._add(BOX, motion())

    def beat(self, now: int) -> None:
        self._now = now
        for place, motions in self._motions.items():
            while motions and self._next_beat.get(place, 0) <= now:
                try:
                    next(motions[0])
                    self._next_beat[place] = now + BEAT
                except StopIteration:
                    motions.popleft()

    def _work(self, switch: Switch, down: bool, motion: Iterator[None]) -> None:
        """A release is never dropped."""
        place = BOX if isinstance(switch, Key) else switch
        if down:
            self._add(place, motion)
        else:
            self._motions[place].append(motion)

    def _add(self, place: int, motion: Iterator[None]) -> None:
        if len(self._motions[place]) < MOST_WAITING:
            self._motions[place].append(motion)

    def _move(self, switch: Switch, down: bool) -> Iterator[None]:
        if self._header.is_down(switch) == down:
            return
        if isinstance(switch, Key):
            self._header.key(switch, down)
        else:
            self._header.button(switch, down)
        yield from [None] * BEATS
