"""Linux's side of plug-in devices, byte for byte, as its evdev.c and hidraw.c behave.

Each reader has a queue that overflows, and stamps by the calendar until it asks for another clock.
The numbers here are spelt out, and not taken from the code under test.
"""

import ctypes
import errno
import os
import shutil
import struct
from itertools import count
from pathlib import Path

from ninetynine_pi.devices.plug_in.kernel import Kernel
from tests.table import Table

STARTER = (Path(__file__).parents[3] / "hardware/starter/settings.toml").read_text()
SYN, KEY, ABS, MSC = 0, 1, 3, 4
QUEUE = 64
CALENDAR = 1_800_000_000_000_000
REDS = (704, 709, 714, 719)
PAD = dict(zip("0123456789", (82, 79, 80, 81, 75, 76, 77, 71, 72, 73), strict=True))
PAD |= {"*": 55, "-": 74, "+": 78, "/": 98, ".": 83, "Enter": 96, "Backspace": 14, "NumLock": 69}
MAIN = dict(zip("1234567890", range(2, 12), strict=True)) | {"a": 30, "l": 38, "q": 16, "\n": 28}

BUZZ = ("3/54c/2/110", "Logitech Buzz(tm) Controller V1", range(704, 724))
WIRELESS_BUZZ = ("3/54c/1000/110", "Namtai Wbuzz", range(704, 724))
SPEAKER = ("3/d8c/14/100", "C-Media USB Audio Device", (113, 114, 115, 256))
ENCODER = ("3/79/6/110", "DragonRise Inc.   Generic   USB  Joystick  ", range(288, 300))
GAMEPAD = ("5/54c/9cc/8100", "Wireless Controller", range(304, 319))
NUMBER_PAD = ("3/4d9/1203/111", "HID 04d9:1203", range(1, 128))  # It claims every key.
PLAIN_PAD = ("3/5a4/9840/110", "ORTEK USB Keypad", range(1, 128))
KEYBOARD = ("3/46d/c31c/110", "Logitech USB Keyboard", range(1, 128))
SCANNER = ("3/5e0/1200/110", "Bar Code Scanner", range(1, 128))
MOUSE = ("3/46d/c077/111", "USB Optical Mouse", (256, 272, 273, 274))
REMOTE = ("1e/0/0/1", "vc4-hdmi-0", range(1, 128))


class Reader:
    def __init__(self, gadget):
        self.gadget, self.queue = gadget, []
        self.offset, self.types = CALENDAR, -1

    def put(self, at, events):
        wanted = [event for event in events if self.types >> event[0] & 1]
        for kind, code, value in [*wanted, (SYN, 0, 0)] if wanted else ():
            stamp = divmod(at + self.offset, 1_000_000)
            if len(self.queue) == QUEUE - 1:
                self.queue = [(*stamp, SYN, 3, 0)]
            self.queue.append((*stamp, kind, code, value))


class Gadget:
    def __init__(self, linux, event):
        self.linux, self.event = linux, event
        self.down, self.written = set(), []
        self.plugged, self.barred, self.grabbed_by = True, False, None

    @property
    def lit(self):
        """The handsets, counting from 1."""
        return [n for n in range(1, 5) if self.written and self.written[-1][n + 1] == 0xFF]

    def report(self, down=(), up=(), at=None):
        self.down = self.down - set(up) | set(down)
        keys = [(KEY, code, int(code in down)) for code in sorted((*down, *up))]
        self.send([each for key in keys for each in ((MSC, 4, key[1]), key)], at)

    def send(self, events, at=None):
        for reader in self.linux.files.values():
            if isinstance(reader, Reader) and reader.gadget is self and self.plugged:
                reader.put(self.linux.clock() if at is None else at, events)

    def unplug(self):
        self.plugged = False
        del self.linux.gadgets[self.event]
        (self.linux.dev / f"input/event{self.event}").unlink()
        shutil.rmtree(self.linux.sys / f"class/input/event{self.event}")
        self.linux.changed()


class Linux(Kernel):
    def __init__(self, root, clock=lambda: 0):
        self.dev, self.sys, self.clock = root / "dev", root / "sys", clock
        (self.dev / "input").mkdir(parents=True)
        self.gadgets, self.files, self._numbers = {}, {}, count(8)

    def plug(self, kind, socket="1.1", serial="", interface=0):
        product, name, keys = kind
        event, number = next(n for n in count() if n not in self.gadgets), next(self._numbers)
        hid = self.sys / f"devices/hid{number}"
        (hid / f"hidraw/hidraw{event}").mkdir(parents=True)
        (folder := hid / f"input/input{number}").mkdir(parents=True)
        (folder / "device").symlink_to(hid)
        bitmap, bits = sum(1 << key for key in keys), 8 * struct.calcsize("l")
        words = [bitmap >> at & (1 << bits) - 1 for at in range(0, bitmap.bit_length(), bits)]
        (folder / "uevent").write_text(
            f'PRODUCT={product}\nNAME="{name}"\nPHYS="usb-0000:01:00.0-{socket}/input{interface}"\n'
            f'UNIQ="{serial}"\nPROP=0\nEV=1b\nKEY={" ".join(f"{w:x}" for w in words[::-1])}\n'
        )
        (self.sys / f"class/input/event{event}").mkdir(parents=True)
        (self.sys / f"class/input/event{event}/device").symlink_to(folder)
        (self.dev / f"input/event{event}").touch()
        self.changed()
        self.gadgets[event] = Gadget(self, event)
        return self.gadgets[event]

    def changed(self):
        os.utime(self.dev / "input", (0, next(self._numbers)))

    def open(self, path, *, writing=False):
        gadget = self.gadgets.get(int(path.name.removeprefix("event").removeprefix("hidraw")))
        if not gadget:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        if gadget.barred is True or (gadget.barred == "lamps" and writing):
            raise PermissionError(errno.EACCES, "Permission denied")
        self.files[file := next(self._numbers)] = gadget if writing else Reader(gadget)
        return file

    def read(self, file, size):
        reader, most = self._reader(file), size // struct.calcsize("llHHi")
        if not reader.queue:
            raise BlockingIOError(errno.EAGAIN, "Resource temporarily unavailable")
        events, reader.queue = reader.queue[:most], reader.queue[most:]
        return b"".join(struct.pack("llHHi", *event) for event in events)

    def write(self, file, data):
        assert len(data) == 8 and data[:2] + data[6:] == bytes(4)
        self.files[file].written.append(data)

    def ioctl(self, file, request, argument):
        reader = self._reader(file)
        if request == 0x400445A0:
            reader.offset = {0: CALENDAR, 1: 0}[struct.unpack("i", argument)[0]]
        elif request == 0x40104593:
            kind, size, address = struct.unpack("IIQ", argument)
            assert kind == 0
            reader.types = int.from_bytes(ctypes.string_at(address, size), "little")
        elif request == 0x40044590:
            reader.gadget.grabbed_by = file if argument else None
        elif request == 0x80604518:
            reader.queue = [event for event in reader.queue if event[2] != KEY]
            return sum(1 << key for key in reader.gadget.down).to_bytes(len(argument), "little")
        else:
            raise OSError(errno.EINVAL, "Invalid argument")
        return b""

    def close(self, file):
        reader = self.files.pop(file)
        if isinstance(reader, Reader) and reader.gadget.grabbed_by == file:
            reader.gadget.grabbed_by = None

    def _reader(self, file):
        if not self.files[file].gadget.plugged:
            raise OSError(errno.ENODEV, "No such device")
        return self.files[file]


class Starter(Table):
    """The Starter build with its number pad plugged in, which is what `key` presses."""

    def __init__(self, folder, settings=STARTER, *, draws=False):
        self.plug_ins = self.linux = Linux(folder / "root", self.clock)
        self.pad = self.linux.plug(NUMBER_PAD, "1.4")
        super().__init__(folder / "data", settings, draws=draws)

    def plug(self, kind, *where, **more):
        gadget = self.linux.plug(kind, *where, **more)
        self.wait(1.1)
        return gadget

    def push(self, gadget, *codes, hold=0.05, gap=0.1):
        for code in codes:
            gadget.report(down=[code])
            self.wait(hold)
            gadget.report(up=[code])
            self.wait(gap)

    def key(self, *keys, hold=0.05):
        legends = {"10": "0", "Pass": "+", "Menu": "Enter", "Undo": "."}
        self.push(self.pad, *(PAD[legends.get(str(key), str(key))] for key in keys), hold=hold)
