"""A key is for what its presser was looking at, which may have changed a moment ago."""

from typing import NamedTuple

from ...rules.text import MILLISECOND, SECOND
from ...signals.keys import Key
from ...signals.views import Keypad

ROLLING = 200 * MILLISECOND  # A finger that is still on one key has only strayed onto the next.
NEW_QUESTION = 400 * MILLISECOND
DOUBLE_TAP = 400 * MILLISECOND
AFTER_MENU = 1 * SECOND
AFTER_ANSWER = 1500 * MILLISECOND  # A child may still be typing, so each key starts it again.
BACKING_OUT = 4 * SECOND  # Undo is also the way out of a menu, so for this long it must be held.


class Wariness(NamedTuple):
    careful_until: int = 0  # Undo must be held.
    deaf_until: int = 0
    deaf_to: Key | None = None  # None for all but Menu and Undo.
    renewed_by: int = 0  # A key that is not heard keeps the guard deaf for this long.


class KeyGuard:
    def __init__(self) -> None:
        self._down: tuple[Key, int] | None = None
        self.last: Key | None = None
        self.wariness = Wariness()

    def passes(self, key: Key, at: int) -> bool:
        rolled = (
            self._down is not None and self._down[0] is not key and at - self._down[1] < ROLLING
        )
        self._down, self.last = (key, at), key
        _, deaf_until, deaf_to, renewed_by = self.wariness
        deaf = at < deaf_until and (key is deaf_to if deaf_to else key not in (Key.MENU, Key.UNDO))
        if deaf:
            self.wariness = self.wariness._replace(deaf_until=max(deaf_until, at + renewed_by))
        return not (rolled or deaf)

    def release(self, key: Key) -> None:
        if self._down and self._down[0] is key:
            self._down = None

    def is_careful(self, at: int) -> bool:
        """Whether an Undo may be one too many. If so, the next may be too."""
        careful = at < self.wariness.careful_until
        if careful:
            self.wariness = self.wariness._replace(careful_until=at + BACKING_OUT)
        return careful

    def card_keyed(self) -> None:
        self.wariness = Wariness()

    def undone(self, at: int) -> None:
        """A double tap, or a longer rattle, takes back one thing."""
        self.wariness = Wariness(self.wariness.careful_until, at + DOUBLE_TAP, Key.UNDO, DOUBLE_TAP)

    def menu_opened(self) -> None:
        self.wariness = Wariness(self.wariness.careful_until)

    def left(self, keypad: Keypad, now: int, *, deaf: bool = True) -> None:
        """The keys lay cards again."""
        renewed_by = AFTER_ANSWER if keypad is Keypad.ANSWER else 0
        deaf_for = (renewed_by or AFTER_MENU) if deaf else 0
        self.wariness = Wariness(now + BACKING_OUT, now + deaf_for, None, renewed_by)

    def asked_for_card(self, now: int) -> None:
        """An Undo that was on its way was meant for a card, and does not say "nothing"."""
        if now >= self.wariness.deaf_until:
            self.wariness = Wariness(0, now + NEW_QUESTION, Key.UNDO)
        else:
            self.wariness = self.wariness._replace(careful_until=0)

    def asked(self, now: int, *, by_key: bool) -> None:
        """The keys now answer a question. After a key, only a second tap of it is astray."""
        careful_until, deaf_until, *_ = self.wariness
        if not by_key or now >= deaf_until:
            until = max(deaf_until, now + NEW_QUESTION)
            self.wariness = Wariness(careful_until, until, self.last if by_key else None)
