"""A Pi's header with the table wired to it, made of gpiozero's mock pins."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin, PinState

from ..config import Settings
from ..devices.pins import Pins
from ..rules.text import SECOND
from ..signals.inputs import Clock
from ..signals.keys import LAYOUT, Key

COMPUTE_MODULE = "a020a0"  # It has the 29 pins that ten lit seats need without a hub.
_PLACES = {key: (row, column) for row, keys in enumerate(LAYOUT) for column, key in enumerate(keys)}


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Stamps its edges by the table's clock, keeps no history, and tells the header of changes."""

    header: "Header | None" = None
    stamp = 0

    @property
    def sinking(self) -> bool:
        return bool(self._function == "output" and not self._state)

    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        self.states = [PinState(0.0, value)]
        self._last_change = self.stamp / SECOND
        return changed

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self._tell()

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        self._tell()

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self._tell()

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.header and value == "up":
            self.header.settle()

    def _tell(self) -> None:
        if self.header:
            self.header.driven(self)


@cache
def _board() -> Any:
    return MockFactory(COMPUTE_MODULE).board_info


class _Factory(MockFactory):  # type: ignore[misc]
    """All share one description of the board, which is slow to make."""

    def _get_board_info(self) -> Any:
        return _board()


class Header:
    """`button` and `key` work the switches, from any thread; `lit` and `tone` are the outputs."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings, self._clock = settings, clock
        self.on_change: Callable[[], None] = lambda: None  # A lamp or the buzzer did.
        self._factory = _Factory(COMPUTE_MODULE, pin_class=_Pin)
        self._pins = {number: self._factory.pin(number) for number, _ in settings.pins()}
        self._rows = [self._pins[number] for number in settings.keypad.rows]
        self._seats: set[int] = set()
        self._keys: set[Key] = set()
        self._lock = threading.RLock()
        for pin in self._pins.values():
            pin.header = self

    def open(self) -> Pins:
        return Pins(self._factory)

    def button(self, seat: int, down: bool, at: int | None = None) -> None:
        """`at` is the edge's stamp, for one that is being delivered late."""
        with self._lock:
            (self._seats.add if down else self._seats.discard)(seat)
            self._drive(self._settings.buttons.pins[seat - 1], down, at)

    def key(self, key: Key, down: bool) -> None:
        with self._lock:
            (self._keys.add if down else self._keys.discard)(key)
            self._wire_keys()

    def is_down(self, switch: int | Key) -> bool:
        return switch in (self._keys if isinstance(switch, Key) else self._seats)

    @property
    def lit(self) -> frozenset[int]:
        lamps = enumerate(self._settings.lamps.pins, start=1)
        return frozenset(seat for seat, number in lamps if self._pins[number].state)

    @property
    def tone(self) -> float | None:
        pin = self._pins.get(self._settings.buzzer.pin or -1)
        return pin.frequency if pin and pin.state else None

    def driven(self, pin: Any) -> None:
        if pin in self._rows:
            with self._lock:
                self._wire_keys()
        elif pin.function == "output":
            self.on_change()

    def settle(self) -> None:
        """A pull-up does not lift a pin whose switch is closed."""
        with self._lock:
            for seat in self._seats:
                self._drive(self._settings.buttons.pins[seat - 1], True)
            self._wire_keys()

    def _wire_keys(self) -> None:
        keypad = self._settings.keypad
        closed = (_PLACES[key] for key in self._keys if self._rows)
        low = {column for row, column in closed if self._rows[row].sinking}
        for column, number in enumerate(keypad.columns if keypad.rows else ()):
            self._drive(number, column in low)
        for key, single in ((Key.UNDO, keypad.undo), (Key.MENU, keypad.menu)):
            if single is not None:
                self._drive(single, key in self._keys)

    def _drive(self, number: int, low: bool, at: int | None = None) -> None:
        pin = self._pins[number]
        if bool(pin.state) == low:
            pin.stamp = self._clock() if at is None else at
            (pin.drive_low if low else pin.drive_high)()
