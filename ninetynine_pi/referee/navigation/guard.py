"""A key is for what its presser was looking at, which may have changed a moment ago."""

from typing import NamedTuple

from ...rules.text import MILLISECOND, SECOND
from ...signals.keys import Key

ROLLING = 200 * MILLISECOND  # A finger that is still on one key has only strayed onto the next.
NEW_QUESTION = 400 * MILLISECOND
DOUBLE_TAP = 400 * MILLISECOND
AFTER_MENU = 1 * SECOND
AFTER_SUM = 1500 * MILLISECOND  # A child may still be typing, so each other key starts it again.
AFTER_CHOICE = 600 * MILLISECOND
AFTER_REFUSAL = 5 * SECOND  # An Undo this soon is meant for what was refused.
BACKING_OUT = 4 * SECOND  # Undo is also the way out of a menu, so for this long it must be held.


class Wariness(NamedTuple):
    careful_until: int = 0  # Undo must be held.
    deaf_until: int = 0
    deaf_to: Key | None = None  # None for all but Menu and Undo.
    renewed_by: int = 0  # A key that is not heard keeps the guard deaf for this long.
    closed_by: Key | None = None  # A child may rattle the key that ended their answer.
    ignored: Key | None = None  # Its presser was told to press it again, so it then counts,
    heard_from: int = 0  # unless that is only a double tap.
    refused_until: int = 0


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
        wary = self.wariness
        astray = key is wary.deaf_to if wary.deaf_to else key not in (Key.MENU, Key.UNDO)
        insists = key is wary.ignored and key is not wary.closed_by and at >= wary.heard_from
        if deaf := at < wary.deaf_until and astray and not insists:
            until = max(wary.deaf_until, at + wary.renewed_by)
            ignored = None if wary.deaf_to else key
            self.wariness = wary._replace(
                deaf_until=until, ignored=ignored, heard_from=at + DOUBLE_TAP
            )
        return not (rolled or deaf)

    def is_deaf_to_cards(self, at: int) -> bool:
        return at < self.wariness.deaf_until and not self.wariness.deaf_to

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

    def card_scanned(self) -> None:
        self.wariness = self.wariness._replace(refused_until=0)

    def refused(self, at: int) -> None:
        self.wariness = self.wariness._replace(refused_until=at + AFTER_REFUSAL)

    def undone(self, at: int) -> None:
        """A double tap, or a longer rattle, takes back one thing."""
        self.wariness = Wariness(self.wariness.careful_until, at + DOUBLE_TAP, Key.UNDO, DOUBLE_TAP)

    def menu_opened(self) -> None:
        self.wariness = Wariness(self.wariness.careful_until)

    def left(self, now: int, deaf_for: int) -> None:
        """The keys lay cards again."""
        renewed_by = deaf_for if deaf_for == AFTER_SUM else 0
        self.wariness = Wariness(now + BACKING_OUT, now + deaf_for, None, renewed_by, self.last)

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
