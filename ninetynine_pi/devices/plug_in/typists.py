"""Tells a finger on a number pad from a scanner, and from someone typing. Pure.

To Linux all three are keyboards. So a device's first key is held back until it is clear that no
other is hard on its heels, and a letter makes it a typist's keyboard for a while.
"""

from ...rules.text import MILLISECOND, SECOND
from . import codes
from .reports import Report

SCANNERS_PACE = 45 * MILLISECOND  # The slowest that is found by `port = "auto"` takes 40 for a key.
AFTER_A_CODE = 300 * MILLISECOND
AFTER_TYPING = 5 * SECOND


class TypingFilter:
    def __init__(self) -> None:
        self.is_keypad = False
        self._held_back: list[Report] = []
        self._too_soon_until = self._typing_until = 0

    @property
    def due(self) -> int | None:
        return self._held_back[0].at + SCANNERS_PACE if self._held_back else None

    def feed(self, report: Report) -> list[Report]:
        passed = self.advance(report.at)
        at = report.at
        pressed = report.pressed - codes.SHIFTS - {codes.NUM_LOCK}  # Pads send these with a key.
        if pressed & codes.LETTERS or (pressed and at < self._typing_until):
            self.is_keypad, self._typing_until = False, at + AFTER_TYPING
        if pressed and at < self._too_soon_until:
            self.is_keypad, self._too_soon_until = False, at + AFTER_A_CODE
            self._held_back, pressed = [], frozenset()
        elif pressed:
            self._too_soon_until = at + SCANNERS_PACE
        if at < self._typing_until:
            pressed = pressed.difference(codes.KEYS)
        report = report._replace(pressed=pressed | report.pressed & codes.SHIFTS)
        if self._held_back or (pressed and not self.is_keypad):
            self._held_back.append(report)
            return passed
        return [*passed, report]

    def advance(self, now: int) -> list[Report]:
        if (due := self.due) is None or now < due:
            return []
        passed, self._held_back = self._held_back, []
        self.is_keypad = not passed[0].pressed.isdisjoint(codes.KEYS)
        return passed
