"""A USB reader that pretends to be a keyboard, read through evdev.

It looks just like the keyboard that somebody types a password on. So a device is taken, and
what it types is passed on, only once the settings name it or it has typed one of our cards
faster than a person can.
"""

import os
import select
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ...signals.inputs import Clock, Post, Scan
from .connection import AUTO, Finder, NoReader, ReaderConnection
from .keystrokes import KeyDecoder, Pace, as_meant, card_in
from .lines import LineDecoder
from .sysfs import Watched, listed, read, real_name

DEV = Path("/dev/input")
SYS = Path("/sys/class/input")
DIGIT_KEYS = 0b1111111111 << 2
HDMI_BUS = "1e/"  # A television's remote control has digits too.
GAP = 150_000  # Between two codes. Readers can be set to type slowly.
NO_EVDEV = "a keyboard reader needs evdev; install python3-evdev, or this package's extra keyboard"


class KeyboardFinder(Finder):
    """`port` is "auto", a path in /dev/input, or the name that a device gives itself."""

    def __init__(self, port: str) -> None:
        self._port = port
        self._identity: str | None = None
        self._keyboards = Watched(DEV, _keyboards)
        self._has_evdev = find_spec("evdev") is not None
        if not self._has_evdev:
            self.missing = NO_EVDEV
        elif port == AUTO:
            self.missing = "no keyboard-style reader; plug it in, and scan a card"
        else:
            self.missing = f'no keyboard {port}; plug it in, or set [scanner] port = "auto"'

    def places(self) -> list[str]:
        keyboards = self._keyboards.now() if self._has_evdev else {}
        if self._port.startswith("/"):
            # After an unplug that number may go to another keyboard, so follow the device.
            named = real_name(self._port)
            self._identity = self._identity or keyboards.get(named)
            same = [event for event, identity in keyboards.items() if identity == self._identity]
            events = [named] if named in same else same
        else:
            wanted = _plain(self._port)
            events = [
                event
                for event, identity in keyboards.items()
                if self._port == AUTO or _plain(identity.partition(" ")[2]) == wanted
            ]
        return [str(DEV / event) for event in events]

    def open(self, place: str) -> ReaderConnection:
        import evdev

        try:
            device = evdev.InputDevice(place)
        except PermissionError:
            raise NoReader(
                f"not allowed to open {place}; add this user to the group input"
            ) from None
        except OSError:
            raise NoReader(self.missing) from None
        connection = KeyboardConnection(device, named=self._port != AUTO)
        try:
            connection.grab()
        except OSError:
            connection.close()
            raise NoReader(
                f"{place} is in use; stop the other program, which may be the ninetynine service"
            ) from None
        return connection

    def patient(self, listening: bool) -> bool:
        return listening  # It cannot be told from a keyboard until the first card.


class KeyboardConnection(ReaderConnection):
    def __init__(self, device: Any, *, named: bool) -> None:
        self.trusted = named
        self.identity = f"{device.info.vendor}:{device.info.product} {device.name}"
        self._device = device
        self._grabbed = False
        self._keys, self._lines, self._pace = KeyDecoder(), LineDecoder(GAP), Pace()
        self._cancelled, self._cancel = os.pipe()

    def grab(self) -> None:
        """Not while a key is down: a desktop that missed its release would repeat it for ever."""
        if self.trusted and not self._grabbed and not self._keys.held:
            self._device.grab()
            self._grabbed = True

    def listen(self, post: Post, clock: Clock, changed: Callable[[], None]) -> None:
        while (scans := self._read(clock)) is not None:
            for scan in scans:
                card = card_in(scan.code)
                if not self.trusted and card in self._pace.quick_cards:
                    self.trusted = True
                    changed()
                if self.trusted:
                    post(Scan(scan.at, as_meant(scan.code)))
            if self.trusted and self.refusal != self._lines.refusal:
                self.refusal = self._lines.refusal
                changed()
            self.grab()

    def describe(self) -> str:
        found = f'the keyboard "{self._device.name.strip()}" at {self._device.path}'
        return found if self.trusted else f"{found}, which is taken if it scans a card"

    def cancel(self) -> None:
        os.write(self._cancel, b"x")

    def close(self) -> None:
        self._device.close()  # Which ends the grab.
        os.close(self._cancelled)
        os.close(self._cancel)

    def _read(self, clock: Clock) -> list[Scan] | None:
        patience = self._lines.patience
        ready, _, _ = select.select(
            [self._device, self._cancelled], [], [], patience and patience / 1e6
        )
        if self._cancelled in ready:
            return None
        if not ready:
            return self._lines.silence()
        typed = b""
        for event in self._device.read():
            key = self._keys.feed(event.type, event.code, event.value)
            # By the kernel's stamps, since keys that waited for this thread all come at once.
            self._pace.feed(key, event.sec * 1_000_000 + event.usec)
            typed += key
        return self._lines.feed(typed, clock())


def _keyboards() -> dict[str, str]:
    """Each device that has the digit keys, as its model numbers, a space and its name."""
    found = {}
    for event in sorted(name for name in listed(DEV) if name.startswith("event")):
        lines = read(f"{SYS}/{event}/device/uevent").splitlines()
        facts = dict(line.split("=", 1) for line in lines if "=" in line)
        keys = int(facts.get("KEY", "0").split()[-1], 16)  # The lowest keys come last.
        model, name = facts.get("PRODUCT", ""), facts.get("NAME", "").strip('"')
        if keys & DIGIT_KEYS == DIGIT_KEYS and not model.startswith(HDMI_BUS):
            found[event] = f"{model} {name}"
    return found


def _plain(name: str) -> list[str]:
    """Readers pad their names with spaces."""
    return name.casefold().split()
