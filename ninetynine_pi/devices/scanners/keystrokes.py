"""A keyboard-style reader's key events as the bytes that it meant. Pure.

Keys are named by their place on a US keyboard, and Shift and Caps Lock are ignored. A reader set
to French shifts its digits and one set to German swaps Y and Z, but a card's digits stay digits,
and any other code comes out the same each time. The numbers are Linux's (input-event-codes.h).
"""

import re
from collections import deque

from ...signals.codes import read_code
from .lines import LOST

EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
UP, DOWN = 0, 1  # 2 is a held key repeating.
ALT, CONTROLS = 56, {29, 97}
CARD_DIGITS = 8
# From a card's first digit to its last: 25 keys a second, which is twice a quick typist.
SLOWEST_READER = 280_000
KEYPAD = dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True))
KEYS = {
    **dict(enumerate("1234567890-=", 2)),
    **dict(enumerate("\tQWERTYUIOP[]\r", 15)),
    **dict(enumerate("ASDFGHJKL;'`", 30)),
    **dict(enumerate("\\ZXCVBNM,./", 43)),
    **KEYPAD,
    **dict(zip((55, 57, 74, 78, 83, 86, 96, 98), "* -+.<\r/", strict=True)),
    108: "\n",  # Some readers press the down arrow for a line feed.
}


class KeyDecoder:
    def __init__(self) -> None:
        self.held: set[int] = set()
        self._spelt = 0  # Some readers hold Alt and key in each character's number.

    def feed(self, kind: int, key: int, value: int) -> bytes:
        if (kind, key) == (EV_SYN, SYN_DROPPED):
            self.held.clear()
            self._spelt = 0
            return LOST
        if (kind, value) == (EV_KEY, DOWN):
            self.held.add(key)
            return self._press(key)
        if (kind, value) == (EV_KEY, UP):
            self.held.discard(key)
            if key == ALT and self._spelt:
                number, self._spelt = self._spelt, 0
                # Past ASCII, its letter depends on a code page that only the reader knows.
                return bytes([number]) if number < 0x7F else b"{%d}" % number
        return b""

    def _press(self, key: int) -> bytes:
        if ALT in self.held and key in KEYPAD:
            self._spelt = (self._spelt * 10 + int(KEYPAD[key])) % 100_000
            return b""
        typed = KEYS.get(key, "").encode()
        control = self.held & CONTROLS and ALT not in self.held  # Both together stand for AltGr.
        return bytes(byte & 0x1F for byte in typed) if control else typed


def as_meant(code: str) -> str:
    """A printed card in any layout, or else the code with any letters that were spelt as UTF-8."""

    def decoded(spelt: re.Match[str]) -> str:
        try:
            return bytes(map(int, re.findall("[0-9]+", spelt[0]))).decode()
        except ValueError:
            return spelt[0]

    text = re.sub(r"(?:\{[12][0-9]{2}\}){2,}", decoded, code)
    return card_in(code) or (text if text.isprintable() else code)


def card_in(code: str) -> str | None:
    """The printed card that these keys spell in some layout.

    The bracket of an AIM id such as `]Q1` is on a different key in nearly every layout, and so are
    a few letters. Hungarian has its 0 to the left of 1.
    """
    found = re.fullmatch(r"(?:\S\D\S)?\D?([0-9`]{8})", code)
    digits = found[1].replace("`", "0") if found else ""
    return digits if read_code(digits) else None


class Pace:
    """Tells a card that a reader typed from one that a person did."""

    def __init__(self) -> None:
        self.quick_cards: deque[str] = deque(maxlen=16)  # One read can bring several.
        self._keys: deque[tuple[str, int]] = deque(maxlen=CARD_DIGITS)

    def feed(self, typed: bytes, at: int) -> None:
        for key in typed.decode("latin-1"):
            self._keys.append((key, at))
            card = card_in("".join(key for key, _ in self._keys))
            if card and 0 <= at - self._keys[0][1] <= SLOWEST_READER:
                self.quick_cards.append(card)
