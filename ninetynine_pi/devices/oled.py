"""An OLED panel on I2C or SPI, through luma.oled.

luma's device writes to a `_Queue`, and its messages go from there to luma's interface. That lets
what has changed go first, and lets the set-up be sent again without blanking the panel.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import luma.oled.device
from PIL.Image import Image

from ..rules.text import SECOND
from ..shared.panels import Size
from ..signals.inputs import Clock
from ..signals.views import Brightness
from .buses import SEND_ERRORS, Interface, why_no_answer

CONTRAST = {Brightness.FULL: 0xCF, Brightness.DIM: 0x10}
DISPLAY_OFF, SSD1322_ALL_DARK = b"\xae", b"\xa4"
COLUMN_RANGE, PAGE_RANGE, PAGE_BYTES = 0x21, 0x22, 128  # The SSD1306's.
# A panel that was unplugged between two frames has forgotten its set-up, and says nothing of it.
SET_UP_LASTS = 2 * SECOND
CHUNK = 256  # The most bytes of an old frame that a new one waits for: 6 ms of I2C.
LONGEST_COMMAND = 32  # luma's I2C takes no more at once, though its SSD1325's set-up is longer.


class Message(NamedTuple):
    is_command: bool
    body: bytes


class _Queue:
    """Stands between a luma device and its interface."""

    def __init__(self) -> None:
        self._messages: list[Message] = []

    def command(self, *command: int) -> None:
        self._messages.append(Message(True, bytes(command)))

    def data(self, data: Iterable[int]) -> None:
        self._messages.append(Message(False, bytes(data)))

    def take(self) -> list[Message]:
        taken, self._messages = self._messages, []
        return taken


class Oled:
    def __init__(
        self,
        driver: str,
        size: Size,
        connect: Callable[[], Interface],
        clock: Clock,
        *,
        upside_down: bool = False,
    ) -> None:
        """Nothing is opened or sent until the first frame."""
        self._driver, self._size, self._upside_down = driver, size, upside_down
        self._connect, self._clock = connect, clock
        self._luma, self._queue = getattr(luma.oled.device, driver), _Queue()
        self._bus: Interface | None = None
        self._brightness: Brightness | None = None
        self._set_up: list[Message] = []
        self._set_up_at = 0
        self._has_answered = False
        self._last_frame: list[Message] = []

    def show(
        self, image: Image, brightness: Brightness, superseded: Callable[[], bool] = bool
    ) -> None:
        """Raises `NoBus`. Once a newer frame has `superseded` this, only its changes are sent."""
        device, was_open = self._device, bool(self._bus)
        image = image.convert(device.mode)
        self._bus = self._bus or self._connect()
        try:
            if brightness is Brightness.OFF:
                self._luma.hide(device)
                self._send(self._queue.take())
                self._disconnect()  # So a panel on SPI gets a reset as it wakes.
                return
            if was_open:
                self._send(self._changes(image))
            if not was_open or self._clock() - self._set_up_at > SET_UP_LASTS:
                self._start_afresh(image, superseded if was_open else bool)
            if brightness is not self._brightness:
                self._luma.contrast(device, CONTRAST[brightness])
                self._luma.show(device)
                self._send(self._queue.take())
                self._brightness = brightness
        except SEND_ERRORS as error:
            self._disconnect()
            raise why_no_answer(error, has_answered=self._has_answered) from error

    def close(self) -> None:
        if self._bus:
            with suppress(*SEND_ERRORS):
                self._bus.command(*DISPLAY_OFF)
        self._disconnect()
        if device := vars(self).pop("_device", None):
            vars(device).clear()  # luma's exit hook holds on to it, and ignores any error.

    @cached_property
    def _device(self) -> Any:
        """luma's constructor also clears and lights the panel, which is left to `show`."""
        left_out = dict.fromkeys(("clear", "contrast", "show"), lambda *_: None)
        (width, height), rotate = self._size, 2 * self._upside_down
        if self._driver == "sh1107" and width > height:  # To luma, these stand on end.
            width, height, rotate = height, width, rotate + 1
        kind = type(self._driver, (self._luma,), left_out)
        device = kind(self._queue, width=width, height=height, rotate=rotate, mode="1")
        self._set_up = list(_without_blanking(self._queue.take()))
        return device

    def _changes(self, image: Image) -> Iterable[Message]:
        self._device.display(image)
        before, self._last_frame = self._last_frame, self._queue.take()
        if hasattr(self._device, "framebuffer"):  # With that, luma itself sends only the changes.
            return self._last_frame
        if isinstance(self._device, luma.oled.device.ssd1306):
            return _changed_runs(before[-1].body, self._last_frame[-1].body)
        return _changed_pages(before, self._last_frame)

    def _start_afresh(self, image: Image, superseded: Callable[[], bool]) -> None:
        """Sends the set-up and every pixel, since the panel may have lost any of them."""
        if superseded():
            return
        self._send(self._set_up)
        self._has_answered, self._brightness = True, None
        if hasattr(self._device, "framebuffer"):
            self._device.framebuffer.prev_image = None
        self._device.display(image)
        self._last_frame = self._queue.take()
        if self._send(self._last_frame, superseded):
            self._set_up_at = self._clock()

    def _send(self, messages: Iterable[Message], superseded: Callable[[], bool] = bool) -> bool:
        """Returns whether all were sent. It never stops between a command and its arguments."""
        assert self._bus
        for is_command, body in messages:
            most = LONGEST_COMMAND if is_command else CHUNK
            for start in range(0, len(body), most):
                if (start == 0 if is_command else start > 0) and superseded():
                    return False
                if is_command:
                    self._bus.command(*body[start : start + most])
                else:
                    self._bus.data(list(body[start : start + most]))
        return True

    def _disconnect(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            with suppress(OSError):
                bus.cleanup()


def _without_blanking(set_up: list[Message]) -> Iterator[Message]:
    for is_command, body in set_up:
        if not is_command:
            yield Message(False, body)
        elif body not in (DISPLAY_OFF, SSD1322_ALL_DARK):
            yield Message(True, body.removeprefix(DISPLAY_OFF))


def _changed_pages(before: list[Message], after: list[Message]) -> Iterator[Message]:
    """For the SH1106 and its kin, luma sends each page of eight rows as a command and its data."""
    for command, old, new in zip(after[::2], before[1::2], after[1::2], strict=True):
        if old != new:
            yield from (command, new)


def _changed_runs(before: bytes, after: bytes) -> Iterator[Message]:
    """For the SSD1306, luma sends all eight pages at once. This is the changed part of each."""
    for page, top in enumerate(range(0, len(after), PAGE_BYTES)):
        changed = [x for x in range(PAGE_BYTES) if before[top + x] != after[top + x]]
        if changed:
            first, last = changed[0], changed[-1]
            yield Message(True, bytes([COLUMN_RANGE, first, last, PAGE_RANGE, page, page]))
            yield Message(False, after[top + first : top + last + 1])
