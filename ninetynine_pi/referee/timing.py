"""The two kinds of time, in microseconds, and the clock that turns one into the other."""

from typing import NamedTuple, NewType

Stamp = NewType("Stamp", int)
"""A moment on the table's clock, which always runs."""

GameTime = NewType("GameTime", int)
"""A moment in a game, whose time stands still whenever something lies over the game."""

STOPS_REMEMBERED = 8
MOMENT = 4  # Room enough between two times for the moves that must be put just before a card.


def earliest(*times: int | None) -> int | None:
    return min((time for time in times if time is not None), default=None)


class Stretch(NamedTuple):
    """From this stamp on, game time ran from `time`, or stood there."""

    stamp: int
    time: int
    running: bool


class GameClock:
    """It remembers its last few stops and starts, since a stamp may be from before the latest."""

    def __init__(self, stretches: tuple[Stretch, ...], latest: int) -> None:
        self.stretches = stretches
        self.latest = latest  # The last time that it has given to anything.

    def run(self, running: bool, now: Stamp) -> None:
        """It starts again after whatever was given a time while it stood."""
        if running != self.stretches[-1].running:
            time = max(self.read(now), self.latest + MOMENT) if running else self.read(now)
            stretch = Stretch(now, time, running)
            self.stretches = (*self.stretches[1 - STOPS_REMEMBERED :], stretch)

    def runs_at(self, stamp: int) -> bool:
        return next((s.running for s in reversed(self.stretches) if s.stamp <= stamp), False)

    def read(self, stamp: int) -> GameTime:
        for stretch in reversed(self.stretches):
            if stretch.stamp <= stamp:
                return GameTime(stretch.time + (stamp - stretch.stamp if stretch.running else 0))
        return GameTime(self.stretches[0].time)

    def time_of(self, stamp: Stamp, not_before: int) -> GameTime:
        """Gives something its time. While the game stands still, each is just after the last."""
        time = max(self.read(stamp), not_before)
        if not self.runs_at(stamp):
            time = max(time, self.read(stamp) + MOMENT, self.latest + MOMENT)
        self.latest = max(self.latest, time)
        return GameTime(time)

    def when(self, time: int | None) -> int | None:
        """Returns when game time reached this or will, or None if it has stopped short."""
        if time is None:
            return None
        for stretch in reversed(self.stretches):
            if stretch.time < time:
                return stretch.stamp + time - stretch.time if stretch.running else None
        return self.stretches[0].stamp
