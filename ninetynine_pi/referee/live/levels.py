"""Each child's level, which moves so that they get about three sums in four right first time.

A right answer earns a point and a wrong one costs three, so the points hold still at that rate.
"""

from ...signals.messages import Who
from ...signals.sums import LEVELS, Sum
from ..preferences import Preferences

POINTS = 4  # To a level.
WRONG = 3
LOWEST, HIGHEST = POINTS * min(LEVELS), POINTS * (max(LEVELS) + 1) - 1
AT_FIRST = 6 * POINTS  # Every sum but those below zero. A beginner soon comes down.


class Levels:
    """A person's follows them. A guest's stays with their seat."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def of(self, who: Who) -> int:
        return self._points(who) // POINTS

    def suits(self, who: Who, sum: Sum) -> bool:
        return sum.difficulty in LEVELS[self.of(who)]

    def answered(self, who: Who, *, right_first_time: bool) -> None:
        points = self._points(who) + (1 if right_first_time else -WRONG)
        self._preferences.set("levels", self._all | {_key(who): min(max(points, LOWEST), HIGHEST)})

    def set(self, who: Who, level: int) -> None:
        """In the middle of it. Their answers go on moving it from there."""
        self._preferences.set("levels", self._all | {_key(who): POINTS * level + POINTS // 2})

    def forget(self, person: int) -> None:
        gone = _key(Who(0, "", person))
        if gone in self._all:
            self._preferences.set("levels", {k: v for k, v in self._all.items() if k != gone})

    @property
    def _all(self) -> dict[str, object]:
        stored = self._preferences.get("levels")
        return stored if isinstance(stored, dict) else {}

    def _points(self, who: Who) -> int:
        points = self._all.get(_key(who))
        return points if isinstance(points, int) and LOWEST <= points <= HIGHEST else AT_FIRST


def _key(who: Who) -> str:
    return f"person {who.person}" if who.person else f"seat {who.seat}"
