"""A key is for what its presser was looking at, which may have changed a moment ago."""

from ...rules.text import MILLISECOND, SECOND
from ...signals.keys import Key
from ...signals.views import Keypad

ROLLING = 200 * MILLISECOND  # A finger that is still on one key has only strayed onto the next.
NEW_QUESTION = 400 * MILLISECOND
DOUBLE_TAP = 400 * MILLISECOND
AFTER_MENU = 1 * SECOND
AFTER_ANSWER = 1500 * MILLISECOND  # A child may still be typing, so each key starts it again.
BACKING_OUT = 4 * SECOND  # Undo is also the way out of a menu, so for this long it must be held.


class KeyGuard:
    def __init__(self) -> None:
        self._down: tuple[Key, int] | None = None
        self.last: Key | None = None
        self._deaf_until = self._careful_until = 0
        self._deaf_to: Key | None = None  # None for all but Menu and Undo.
        self._renewed = 0

    def passes(self, key: Key, at: int) -> bool:
        rolled = (
            self._down is not None and self._down[0] is not key and at - self._down[1] < ROLLING
        )
        self._down, self.last = (key, at), key
        deaf = at < self._deaf_until and (
            key is self._deaf_to if self._deaf_to else key not in (Key.MENU, Key.UNDO)
        )
        if deaf:
            self._deaf_until = max(self._deaf_until, at + self._renewed)
        return not (rolled or deaf)

    def release(self, key: Key) -> None:
        if self._down and self._down[0] is key:
            self._down = None

    def is_careful(self, at: int) -> bool:
        """Whether an Undo may be one too many. If so, the next may be too."""
        careful = at < self._careful_until
        if careful:
            self._careful_until = at + BACKING_OUT
        return careful

    def card_keyed(self) -> None:
        self._careful_until = self._deaf_until = 0

    def undone(self, at: int) -> None:
        """A double tap, or a longer rattle, takes back one thing."""
        self._deaf_to, self._renewed, self._deaf_until = Key.UNDO, DOUBLE_TAP, at + DOUBLE_TAP

    def menu_opened(self) -> None:
        self._deaf_until = 0

    def left(self, keypad: Keypad, now: int, *, deaf: bool = True) -> None:
        """The keys lay cards again."""
        self._careful_until, self._deaf_to = now + BACKING_OUT, None
        self._renewed = AFTER_ANSWER if keypad is Keypad.ANSWER else 0
        self._deaf_until = now + (self._renewed or AFTER_MENU) * deaf

    def asked_for_card(self, now: int) -> None:
        """An Undo that was on its way was meant for a card, and does not say "nothing"."""
        self._careful_until = 0
        if now >= self._deaf_until:
            self._deaf_to, self._renewed, self._deaf_until = Key.UNDO, 0, now + NEW_QUESTION

    def asked(self, now: int, *, by_key: bool) -> None:
        """The keys now answer a question. After a key, only a second tap of it is astray."""
        if not by_key or now >= self._deaf_until:
            self._deaf_to, self._renewed = self.last if by_key else None, 0
            self._deaf_until = max(self._deaf_until, now + NEW_QUESTION)
