"""The input devices that Linux lists, and what kind each is. None is opened."""

import os
import re
import struct
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from ..scanners.sysfs import listed, read
from . import codes
from .kernel import Kernel

WIRELESS_BUZZ = "054c:1000"  # Some wired sets say this too.
BUZZ_SETS = ("054c:0002", WIRELESS_BUZZ)
HDMI_BUS = "1e"  # A television's remote control has digits too.
WORD_BITS = 8 * struct.calcsize("L")


class Kind(Enum):
    BUZZ = "Buzz set"
    BUTTONS = "gamepad or arcade encoder"
    NUMBER_PAD = "number pad"
    KEYBOARD = "keyboard"  # Or a number pad or a scanner that claims every key, as most do.


class Found(NamedTuple):
    path: Path
    number: int  # The kernel's, which unlike the path is never used again.
    kind: Kind
    title: str
    model: str  # The same wherever it is plugged in, but two of a kind may share it.
    socket: str
    lamps: Path | None = None

    @property
    def types(self) -> bool:
        return self.kind in (Kind.NUMBER_PAD, Kind.KEYBOARD)

    @property
    def reports_together(self) -> bool:
        """Each report has all its buttons as they were at one moment.

        A keyboard sends its keys in an order of its own, and a radio delays each handset unequally.
        """
        return not self.types and not self.model.startswith(WIRELESS_BUZZ)


def find(kernel: Kernel) -> list[Found]:
    """In the order in which they were plugged in."""
    events = (name for name in listed(kernel.dev / "input") if name.startswith("event"))
    found = filter(None, (_describe(kernel, event) for event in events))
    return sorted(found, key=lambda each: each.number)


def _describe(kernel: Kernel, event: str) -> Found | None:
    folder = kernel.sys / "class/input" / event / "device"
    lines = read(f"{folder}/uevent").splitlines()
    facts = {key: value.strip('"') for key, _, value in (line.partition("=") for line in lines)}
    bus, vendor, product, *_ = [*facts.get("PRODUCT", "").split("/"), "", ""]
    make, title = f"{vendor:0>4}:{product:0>4}", " ".join(facts.get("NAME", "").split())
    kind = _kind(make, title, _bits(facts.get("KEY", "")))
    number = re.search(r"\d+$", os.path.realpath(folder))
    if not kind or not number or bus == HDMI_BUS:
        return None
    socket, _, interface = facts.get("PHYS", "").partition("/")
    model = "/".join(_plain(part) for part in (make, interface, facts.get("UNIQ")) if part)
    raw = listed(folder / "device/hidraw") if kind is Kind.BUZZ else []
    lamps = kernel.dev / raw[0] if raw else None
    path = kernel.dev / "input" / event
    return Found(path, int(number[0]), kind, title, model, _plain(socket), lamps)


def _kind(make: str, title: str, keys: set[int]) -> Kind | None:
    if make in BUZZ_SETS and codes.BUZZ_REDS[0] in keys:
        return Kind.BUZZ
    has_digits = len(keys & codes.KEYS.keys()) >= 10
    if has_digits and (not keys & codes.LETTERS or re.search(r"(?i)(key|num\w*) ?pad", title)):
        return Kind.NUMBER_PAD
    if keys & codes.LETTERS:
        return Kind.KEYBOARD
    buttons = keys & codes.BUTTONS - (codes.NAMELESS if keys & codes.VOLUME else set())
    return Kind.BUTTONS if buttons and not keys & codes.POINTING else None


def _bits(words: str) -> set[int]:
    """The lowest come last."""
    bitmap = 0
    for word in re.findall("[0-9a-f]+", words):
        bitmap = bitmap << WORD_BITS | int(word, 16)
    return {bit for bit in range(bitmap.bit_length()) if bitmap >> bit & 1}


def _plain(text: str) -> str:
    """A device may call itself anything."""
    return re.sub(r"[^\w.:-]", "_", text, flags=re.ASCII)[-64:]
