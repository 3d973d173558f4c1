"""An OLED panel on a fake I2C bus: luma's bytes go in, and a picture comes out.

It follows the SSD1306 and SH1106 data sheets as far as luma uses them, and like a real panel
it shows nothing after power-on until it has been set up.
"""

import errno
from collections.abc import Callable, Iterator
from typing import Any

from PIL.Image import Image, Transpose, frombytes

from ..devices.buses import Interface, i2c_interface

COMMANDS, DATA = 0x00, 0x40  # Each message begins with one of these.
WIDTH, PAGES = 128, 8
# How many bytes follow each command that takes any. The SH1106 has no addressing commands.
_SH1106_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD1306_ARGUMENTS = _SH1106_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_SH1106_MARGIN = 2  # Its memory is 132 columns wide, with the glass in the middle.


class Panel:
    def __init__(self, driver: str = "ssd1306", address: int = 0x3C) -> None:
        self._paged, self._address = driver == "sh1106", address
        self.on_write: Callable[[int], None] = lambda size: None  # Before: bytes on the wire.
        self.on_change: Callable[[], None] = lambda: None  # After any change to the glass.
        self.plugged = True
        self._power_on()

    def connect(self) -> Interface:
        """luma's own interface, with this panel in place of the kernel's bus."""
        import smbus2  # It needs fcntl, which Windows lacks.

        real = smbus2.SMBus
        vars(smbus2)["SMBus"] = lambda port: self
        try:
            return i2c_interface(1, self._address)
        finally:
            vars(smbus2)["SMBus"] = real

    def plug(self, plugged: bool) -> None:
        self.plugged = plugged
        self._power_on()

    @property
    def pixels(self) -> bytes:
        """What the glass shows: pixel (x, y) is bit `y % 8` of byte `y // 8 * 128 + x`."""
        return bytes(self._memory) if self.on and self._set_up else bytes(WIDTH * PAGES)

    def image(self) -> Image:
        pixels = self.pixels
        columns = b"".join(pixels[x::WIDTH] for x in range(WIDTH))
        sideways = frombytes("1", (PAGES * 8, WIDTH), columns, "raw", "1;R")
        return sideways.transpose(Transpose.TRANSPOSE)

    def command(self, *command: int) -> None:
        """With `data` and `cleanup`, the panel can also stand in for that interface itself."""
        self._write(self._address, bytes([COMMANDS, *command]))

    def data(self, data: list[int]) -> None:
        self._write(self._address, bytes([DATA, *data]))

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        self._write(address, bytes([control, *data]))

    def i2c_rdwr(self, message: Any) -> None:
        self._write(message.addr, bytes(message))

    def close(self) -> None:
        """The bus closes, and the panel stays as it is."""

    cleanup = close

    def _power_on(self) -> None:
        self._memory = bytearray(WIDTH * PAGES)
        self.on, self._set_up, self.contrast = False, False, 0x7F
        self._page = self._column = 0

    def _write(self, address: int, message: bytes) -> None:
        if not self.plugged or address != self._address:
            raise OSError(errno.EIO, "Input/output error")
        self.on_write(1 + len(message))
        before = self.on, self.contrast
        if message[0] == COMMANDS:
            self._commands(iter(message[1:]))
        elif message[0] == DATA:
            start = self._page * WIDTH + self._column - (_SH1106_MARGIN if self._paged else 0)
            data = message[1 : 1 + len(self._memory) - start]
            was = self._memory[start : start + len(data)]
            self._memory[start : start + len(data)] = data
            self._column += len(data)
            if was != data:
                self.on_change()
        if before != (self.on, self.contrast):
            self.on_change()

    def _commands(self, stream: Iterator[int]) -> None:
        counts = _SH1106_ARGUMENTS if self._paged else _SSD1306_ARGUMENTS
        for command in stream:
            arguments = [next(stream) for _ in range(counts.get(command, 0))]
            match command, arguments:
                case 0xAE | 0xAF, _:
                    self.on = command == 0xAF
                case 0x81, [contrast]:
                    self.contrast = contrast
                case 0xA8, [0x3F]:  # All 64 rows, which only the set-up sends.
                    self._set_up = True
                case 0x21, [first, _]:
                    self._column = first
                case 0x22, [first, _]:
                    self._page = first
                case _ if 0xB0 <= command < 0xB0 + PAGES:
                    self._page = command - 0xB0
                case _ if command < 0x10:
                    self._column = self._column & 0xF0 | command
                case _ if command < 0x20:
                    self._column = self._column & 0x0F | (command & 0x0F) << 4
