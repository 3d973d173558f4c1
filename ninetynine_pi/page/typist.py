"""Tells fingers from a keyboard-style scanner, which a browser cannot. Pure.

Both come as one stream of keys, and a child may well hit their key in the middle of someone else's
scan. So keys are held back until the *run* that they belong to has ended, and it is judged whole.
That costs a moment and no fairness, since each key keeps its own stamp.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from ..devices.scanners.keystrokes import (
    ALT,
    CARD_DIGITS,
    DOWN,
    EV_KEY,
    KEYPAD,
    UP,
    KeyDecoder,
    as_meant,
)
from ..devices.scanners.lines import PATIENCE, SHORTEST, LineDecoder
from ..rules.text import MILLISECOND, SECOND
from ..signals.codes import read_code
from ..signals.inputs import Scan

PACE = 75 * MILLISECOND  # A scanner types each key within this of the last, and lets go sooner.
AFTER_A_NINE = 200 * MILLISECOND  # It may begin a printed card's code, from a slower scanner.
FINGER = 30 * MILLISECOND  # No finger is off a key sooner.
DRUMMING = 300 * MILLISECOND  # A run of the seats' keys alone is passed on after this long.
LONGEST_RUN = 4 * SECOND


def _row(first: int, prefix: str, names: str) -> dict[str, int]:
    return {prefix + name: number for number, name in enumerate(names.split(), first)}


# The browser's names for the keys that type, and Linux's numbers, by which they are decoded.
_TYPING = {
    **_row(2, "Digit", "1 2 3 4 5 6 7 8 9 0"),
    **_row(12, "", "Minus Equal"),
    **_row(16, "Key", "Q W E R T Y U I O P"),
    **_row(26, "", "BracketLeft BracketRight"),
    **_row(30, "Key", "A S D F G H J K L"),
    **_row(39, "", "Semicolon Quote Backquote"),
    **_row(44, "Key", "Z X C V B N M"),
    **_row(51, "", "Comma Period Slash"),
    **{f"Numpad{digit}": number for number, digit in KEYPAD.items()},
    "NumpadMultiply": 55,
    "NumpadSubtract": 74,
    "NumpadAdd": 78,
    "NumpadDecimal": 83,
    "NumpadDivide": 98,
    "Backslash": 43,
    "Space": 57,
    "IntlBackslash": 86,
}
_ENDINGS = {"Tab": 15, "Enter": 28, "NumpadEnter": 96}
_NUMBERS = _TYPING | _ENDINGS | {"AltLeft": ALT}


class Finger(NamedTuple):
    """A person's key went down, or came up."""

    at: int
    code: str
    down: bool


@dataclass(eq=False)
class _Stroke:
    code: str
    down: int
    up: int | None = None

    @property
    def held(self) -> int:
        return LONGEST_RUN if self.up is None else self.up - self.down

    @property
    def digit(self) -> str:
        return self.code[-1] if self.code[-1].isdigit() and self.code in _TYPING else ""


class Typist:
    def __init__(self, is_seat: Callable[[str], bool]) -> None:
        self._is_seat = is_seat
        self._run: list[_Stroke] = []
        self._fingers: set[str] = set()  # Passed on, and still down.

    @property
    def undecided_since(self) -> int | None:
        return self._run[0].down if self._run else None

    def key(self, code: str, down: bool, at: int) -> list[Finger | Scan]:
        found = self.reach(at)
        if down and self._run and self._run[-1].code in _ENDINGS:
            found += self.finish()
        stroke = next((s for s in self._run if s.code == code and s.up is None), None)
        if stroke:
            stroke.up = at
        elif code in self._fingers:
            self._fingers.remove(code)
            found.append(Finger(at, code, False))
        if down:
            self._run.append(_Stroke(code, at))
        return found

    def reach(self, at: int) -> list[Finger | Scan]:
        """Every key up to this time has been given."""
        return self.finish() if self._run and at > self._end() else []

    def finish(self) -> list[Finger | Scan]:
        run, self._run = self._run, []
        fingers = self._fingers_among(run) if run and self._is_a_scanners(run) else run
        found: list[Finger | Scan] = [*_read([stroke for stroke in run if stroke not in fingers])]
        for stroke in fingers:
            found.append(Finger(stroke.down, stroke.code, True))
            if stroke.up is None:
                self._fingers.add(stroke.code)
            else:
                found.append(Finger(stroke.up, stroke.code, False))
        return sorted(found, key=lambda each: each.at)

    def _end(self) -> int:
        """When the run is over, if no other key comes."""
        run = self._run
        digits = [stroke for stroke in run if stroke.digit]
        end, text = run[-1].down + PACE, _digits(digits)
        if re.fullmatch(r"9(9\d{0,5})?", text):  # A wireless scanner can stumble in mid-code.
            by_hand = text == "9" and digits[0].held >= FINGER
            end = max(end, digits[-1].down + (AFTER_A_NINE if by_hand else PATIENCE))
        drumming = all(self._is_seat(stroke.code) for stroke in run)
        return min(end, run[0].down + (DRUMMING if drumming else LONGEST_RUN))

    def _is_a_scanners(self, run: list[_Stroke]) -> bool:
        digits = [stroke for stroke in run if stroke.digit]
        if len(digits) > 2 or any(b.down - a.down <= PACE for a, b in pairwise(digits)):
            return True
        brief = [stroke for stroke in run if stroke.code in _TYPING and stroke.held <= PACE]
        if run[-1].code in _ENDINGS:
            return bool(brief) and run[-1].held <= PACE
        return len(brief) >= SHORTEST and sum(not self._is_seat(s.code) for s in brief) > 1

    def _fingers_among(self, run: list[_Stroke]) -> list[_Stroke]:
        """Only a seat's key can be one: it is down for longer, or breaks up a card's digits."""
        typed = [s for s in run if s.code in _TYPING and not self._is_seat(s.code)]
        usual = median_low(stroke.held for stroke in typed) if typed else 0
        card = [stroke for stroke in typed if stroke.digit][-CARD_DIGITS:]
        inside = run[run.index(card[0]) : run.index(card[-1])] if read_code(_digits(card)) else []
        return [
            stroke
            for stroke in run
            if self._is_seat(stroke.code)
            and (
                stroke in inside
                or stroke.code not in _TYPING
                or stroke.held >= min(PACE, max(FINGER, 2 * usual))
            )
        ]


def _digits(strokes: list[_Stroke]) -> str:
    return "".join(stroke.digit for stroke in strokes)


def _read(strokes: list[_Stroke]) -> list[Scan]:
    """By the same decoders as a scanner on a Pi, so that a taught code is the same on both."""
    strokes = [stroke for stroke in strokes if stroke.code in _NUMBERS]
    edges = [(s.down, 2 * i, s.code, DOWN) for i, s in enumerate(strokes)]
    edges += [(s.up, 2 * i + 1, s.code, UP) for i, s in enumerate(strokes) if s.up is not None]
    keys, lines = KeyDecoder(), LineDecoder()
    scans = [
        scan
        for at, _, code, value in sorted(edges)
        for scan in lines.feed(keys.feed(EV_KEY, _NUMBERS[code], value), at)
    ]
    scans += lines.feed(b"\r", 0)
    return [Scan(scan.at, as_meant(scan.code)) for scan in scans]
