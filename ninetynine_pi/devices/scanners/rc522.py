"""An RC522 NFC board on SPI: SDA to its chip select, RST to 3.3 V, and IRQ to nothing.

The chip is NXP's MFRC522, and the exchange with a tag is that of ISO 14443-3, type A.
"""

import re
import threading
from collections.abc import Callable
from functools import reduce
from operator import xor
from typing import Any

from ...signals.inputs import Clock, Post, Scan
from ..buses import why_no_spi
from .connection import Finder, NoReader, ReaderConnection
from .pn532 import code_of

SPEED = 1_000_000  # Slow enough for jumper wires.
POLL_SECONDS, RETRY_SECONDS, STEP_SECONDS = 0.1, 2.0, 0.001
MOST_STEPS = 20  # An exchange takes two at most, and the chip's own timer gives up after three.

# Its registers.
COMMAND, INTERRUPTS, ERROR, FIFO, FIFO_LEVEL, BIT_FRAMING = 0x01, 0x04, 0x06, 0x09, 0x0A, 0x0D
ANTENNA, MODULATION, TIMER_MODE, TIMER_SCALE, TIMER_HIGH, TIMER_LOW = 0x14, 0x15, *range(0x2A, 0x2E)
# What they are given, and what they say.
IDLE, TRANSCEIVE, CLEAR_ALL, FLUSH, START = 0x00, 0x0C, 0x7F, 0x80, 0x80
RECEIVED, TIMED_OUT, GARBLED = 0x20, 0x01, 0x1B
FIELD_OFF, FIELD_ON = 0x80, 0x83
SET_UP = {
    TIMER_MODE: 0x80,  # The timer starts as each message ends,
    TIMER_SCALE: 0xA9,  # ticks every 25 microseconds,
    TIMER_HIGH: 0,
    TIMER_LOW: 100,  # and gives a tag 2.5 ms.
    MODULATION: 0x40,  # 100% ASK, as type A needs.
}
# What a tag is sent. Its id comes four bytes to a level, and is 4, 7 or 10 bytes long.
WAKE_UP, LEVELS, WHO_IS_THERE, SELECT, MORE_TO_COME = 0x52, (0x93, 0x95, 0x97), 0x20, 0x70, 0x04


class Rc522Finder(Finder):
    def __init__(self, path: str) -> None:
        self._path = path
        self.missing = (
            f"no RC522 answers on {path}; check its solder, that RST goes to 3.3 V, "
            "and that SDA goes to that device's chip select"
        )

    def places(self) -> list[str]:
        return [self._path]

    def open(self, place: str) -> ReaderConnection:
        port, device = map(int, re.findall("[0-9]", place))
        try:
            import spidev

            spi = spidev.SpiDev()
            spi.open(port, device)
            spi.max_speed_hz = SPEED
        except (ImportError, OSError) as error:
            raise NoReader(str(why_no_spi(error, port, device))) from error
        return Rc522Connection(spi, place)


class Rc522Connection(ReaderConnection):
    """It is set up before each poll, since a dip in power resets it without a sign."""

    def __init__(self, spi: Any, place: str) -> None:
        self.trusted = None
        self._spi, self._place = spi, place
        self._cancelled = threading.Event()

    def listen(self, post: Post, clock: Clock, changed: Callable[[], None]) -> None:
        while not self._cancelled.is_set():
            if (there := self._set_up()) != self.trusted:
                self.trusted = there
                changed()
            if there and (tag := self.read_tag()):
                post(Scan(clock(), code_of(tag)))
            self._cancelled.wait(POLL_SECONDS if there else RETRY_SECONDS)

    def describe(self) -> str | None:
        self.trusted = self._set_up()
        return f"RC522 on {self._place}" if self.trusted else None

    def cancel(self) -> None:
        self._cancelled.set()

    def close(self) -> None:
        self._spi.close()

    def read_tag(self) -> bytes | None:
        """The field is on only for this, so a tag that lies there starts afresh each time."""
        self._write(ANTENNA, FIELD_ON)
        try:
            self._cancelled.wait(5 * STEP_SECONDS)  # A tag may take 5 ms to power up.
            return self._select() if self._ask(bytes([WAKE_UP]), bits=7) else None
        finally:
            self._write(ANTENNA, FIELD_OFF)

    def _set_up(self) -> bool:
        """Returns whether it is there. Its copies give all sorts of version numbers."""
        for register, value in SET_UP.items():
            self._write(register, value)
        return self._read(TIMER_SCALE, TIMER_LOW) == bytes([SET_UP[TIMER_SCALE], SET_UP[TIMER_LOW]])

    def _select(self) -> bytes | None:
        tag = b""
        for level in LEVELS:
            part = self._ask(bytes([level, WHO_IS_THERE]))
            if len(part) != 5 or reduce(xor, part):  # Its last byte checks the other four.
                return None
            answer = self._ask(with_crc(bytes([level, SELECT]) + part))
            if len(answer) != 3 or answer != with_crc(answer[:1]):
                return None
            if not answer[0] & MORE_TO_COME:
                return tag + part[:4]
            tag += part[1:4]  # The first byte only says that there is more.
        return None

    def _ask(self, message: bytes, bits: int = 0) -> bytes:
        """The tag's answer, or nothing. `bits` are those of the last byte, if not all eight."""
        self._write(COMMAND, IDLE)
        self._write(INTERRUPTS, CLEAR_ALL)
        self._write(FIFO_LEVEL, FLUSH)
        self._write(FIFO, *message)
        self._write(COMMAND, TRANSCEIVE)
        self._write(BIT_FRAMING, START | bits)
        for _ in range(MOST_STEPS):
            self._cancelled.wait(STEP_SECONDS)
            if self._read(INTERRUPTS)[0] & (RECEIVED | TIMED_OUT):
                break
        interrupts, error, waiting = self._read(INTERRUPTS, ERROR, FIFO_LEVEL)
        heard = interrupts & RECEIVED and not error & GARBLED
        return self._read(*[FIFO] * waiting) if heard else b""

    def _write(self, register: int, *values: int) -> None:
        self._spi.xfer2([register << 1, *values])

    def _read(self, *registers: int) -> bytes:
        """Each value comes back while the next address goes out."""
        return bytes(self._spi.xfer2([*(0x80 | each << 1 for each in registers), 0])[1:])


def with_crc(message: bytes) -> bytes:
    crc = 0x6363
    for byte in message:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return message + crc.to_bytes(2, "little")
