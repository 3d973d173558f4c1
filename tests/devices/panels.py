"""A model of each family of OLED controller, on a fake smbus2 or a fake spidev.

Each keeps its controller's memory and write pointer, and like a real one shows nothing until it has
been set up and turned on. How the glass is wired to that memory is taken on trust from luma.
"""

import errno
from types import SimpleNamespace

from PIL import Image

from ninetynine_pi.shared.panels import PANELS

ONE_BIT = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB, 0x8D), 1)
FOUR_BITS = dict.fromkeys((0x81, 0xAB, 0xAD, 0xB6, 0xBC, 0xBE, 0xBF, 0xD5, 0xA8), 1)
FOUR_BITS |= dict.fromkeys((0xA0, 0xA1, 0xA2, 0xB0, 0xB1, 0xB2, 0xB3, 0xB4), 1)
FOUR_BITS |= {0x15: 2, 0x75: 2, 0xB8: 8}


class Controller:
    arguments: dict  # How many bytes follow each command that takes any.
    multiplex = 0xA8  # Only the set-up sends this.

    def __init__(self, driver, size):
        self.driver, self.size = driver, size
        self.plugged, self.sent, self.blanked = True, 0, 0
        self.power_on()

    def power_on(self):
        self.on = self.set_up = False
        self.memory, self.command, self.bytes = {}, None, []
        self.columns, self.rows = (0, 0), (0, 0)
        self.column = self.row = 0

    def receive(self, is_data, body):
        self.sent += len(body)
        if is_data:
            self.data(body)
            return
        for byte in body:
            self.bytes.append(byte)
            if len(self.bytes) > self.arguments.get(self.bytes[0], 0):
                self.obey(self.bytes[0], self.bytes[1:])
                self.bytes = []

    def obey(self, command, arguments):
        if command in (0xAE, 0xAF):
            self.blanked += self.on and command == 0xAE
            self.on = command == 0xAF
        self.set_up |= command == self.multiplex
        if command in (0x15, 0x21) and len(arguments) == 2:
            self.columns, self.column = arguments, arguments[0]
        if command in (0x75, 0x22) and len(arguments) == 2:
            self.rows, self.row = arguments, arguments[0]

    def data(self, body):
        for cell in body:
            self.store(cell)

    def store(self, cell):
        """The pointer runs along its window, and then down."""
        self.memory[self.column, self.row] = cell
        self.column += 1
        if self.column > self.columns[1]:
            self.column = self.columns[0]
            self.row = self.row + 1 if self.row < self.rows[1] else self.rows[0]

    def image(self):
        width, height = self.size
        shows = self.on and self.set_up
        lit = bytes(
            255 * bool(shows and self.lit(x, y)) for y in range(height) for x in range(width)
        )
        return Image.frombytes("L", self.size, lit).convert("1")


class Ssd1306(Controller):
    arguments = ONE_BIT | {0x20: 1, 0x21: 2, 0x22: 2}

    def lit(self, x, y):
        return self.memory.get((x, y // 8), 0) >> y % 8 & 1


class Sh1106(Controller):
    """It has no window: a command picks the page and the column."""

    arguments = ONE_BIT

    def obey(self, command, arguments):
        super().obey(command, arguments)
        if 0xB0 <= command < 0xC0:
            self.row = command - 0xB0
        elif command < 0x10:
            self.column = self.column & 0xF0 | command
        elif command < 0x20:
            self.column = self.column & 0x0F | (command & 0x0F) << 4

    def store(self, cell):
        self.memory[self.column, self.row] = cell
        self.column += 1

    def lit(self, x, y):
        if self.driver != "sh1107":
            x += 2  # Its memory is 132 columns wide.
        elif self.size != (128, 128):
            x, y = self.size[1] - 1 - y, x  # The glass lies on its side.
        return self.memory.get((x, y // 8), 0) >> y % 8 & 1


class Ssd1327(Controller):
    """Sixteen greys, two pixels to a byte."""

    arguments = FOUR_BITS

    def lit(self, x, y):
        return self.memory.get((x // 2, y), 0) >> x % 2 * 4 & 0xF


class Ssd1322(Controller):
    """A command's arguments come as data, pixels follow only 5C, and a column is two bytes."""

    multiplex = 0xCA

    def receive(self, is_data, body):
        self.sent += len(body)
        if not is_data:
            [self.command], self.bytes = body, []
            self.obey(self.command, [])
            self.blanked += self.on and self.command == 0xA4
        elif self.command != 0x5C:
            self.obey(self.command, list(body))
        else:
            for byte in body:
                self.bytes.append(byte)
                if len(self.bytes) == 2:
                    self.store(int.from_bytes(self.bytes))
                    self.bytes = []

    def lit(self, x, y):
        if self.driver == "ssd1351":  # A column is one pixel, of sixteen bits.
            return self.memory.get((x, y), 0)
        if self.driver == "ssd1363":  # Its four pixels run from the lowest bits.
            return self.memory.get((8 + x // 4, y), 0) >> x % 4 * 4 & 0xF
        x = 112 + 2 * x if self.driver == "ssd1322_nhd" else x + (480 - self.size[0]) // 2
        return self.memory.get((x // 4, y), 0) >> (3 - x % 4) * 4 & 0xF


FAMILIES = {
    Ssd1306: ("ssd1305", "ssd1306", "ssd1309", "ssd1315"),
    Sh1106: ("ch1115", "sh1106", "sh1107"),
    Ssd1327: ("ssd1325", "ssd1327", "ssd1362"),
    Ssd1322: ("ssd1322", "ssd1322_nhd", "ssd1351", "ssd1363"),
}


def controller(driver, size=None):
    [family] = (family for family, drivers in FAMILIES.items() if driver in drivers)
    return family(driver, size or PANELS[driver][0])


class SMBus:
    """smbus2's, with one panel at 0x3C."""

    def __init__(self, panel):
        self.panel = panel

    def write_i2c_block_data(self, address, control, body):
        if address != 0x3C or not self.panel.plugged:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self.panel.receive({0x00: False, 0x40: True}[control], bytes(body))

    def i2c_rdwr(self, message):
        control, *body = bytes(message)
        self.write_i2c_block_data(message.addr, control, body)

    def close(self):
        pass


class PanelOnSpi:
    """Its DC pin says what each byte is, and nothing tells the Pi that it is missing."""

    def __init__(self, panel, dc):
        self.panel, self.dc = panel, dc

    def transfer(self, body):
        if self.panel.plugged:
            self.panel.receive(bool(self.dc.state), bytes(body))
        return [0] * len(body)


def spidev(devices):
    """A stand-in for that module. `devices` has what is wired to each (port, chip select)."""

    class SpiDev:
        def open(self, port, device):
            if (port, device) not in devices:
                raise FileNotFoundError(errno.ENOENT, "No such file or directory")
            self.wired = devices[port, device]

        def xfer2(self, body):
            assert isinstance(body, list) and 0 < len(body) <= 4096
            return self.wired.transfer(body)

        writebytes = xfer2

        def close(self):
            self.wired = None

    return SimpleNamespace(SpiDev=SpiDev)
