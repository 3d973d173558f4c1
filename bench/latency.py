"""Press to lamp, and scan to pixel.

The whole program runs on the real clock with all its threads. The fake I2C bus takes as long as a
400 kHz one, games are saved to disk, and speech goes to `aplay` on ALSA's null device. The
clock jumps over the seconds in which players would think, since what a card costs to read depends
on how well it fits a table's pace.
"""

import os
import shutil
import threading
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from ninetynine_pi.app import App, Hardware
from ninetynine_pi.config import read_settings
from ninetynine_pi.devices.debounce import CONFIRM
from ninetynine_pi.devices.lamps import BLINK
from ninetynine_pi.devices.speaker import Speaker
from ninetynine_pi.runtime.loop import monotonic
from ninetynine_pi.signals.codes import CardCode
from ninetynine_pi.signals.commands import NewGame
from ninetynine_pi.signals.inputs import Command, Keystroke
from ninetynine_pi.signals.keys import Key
from ninetynine_pi.virtual.header import Header
from ninetynine_pi.virtual.panel import Panel

from .rows import percentile, ratio, row

SETTINGS = """
buttons.pins = [17, 27, 22, 23, 24, 25]
lamps.pins = [4, 5, 6, 7, 8, 16]
scanner = {port = "%s", baud = 9600}
web.port = 0
"""
BYTE = 9 / 400_000
FRAME_BYTES = 1034


def wire(size):
    time.sleep(size * BYTE)


class Rig:
    def __init__(self, folder):
        self.reader, port = os.openpty()
        settings = read_settings(SETTINGS % os.ttyname(port))
        self.skipped = 0
        self.header, self.panel = Header(settings, self.clock), Panel()
        self.panel.on_write = wire

        def speaker(report):
            return Speaker("null", report) if shutil.which("aplay") else None

        hardware = Hardware(self.header.open, self.panel.connect, speaker, int, self.clock)
        self.app = App(settings, hardware, folder)
        self.app.start()
        self.thread = threading.Thread(target=self.app.loop.run)
        self.thread.start()
        for seat in (1, 2, 3):
            self.tap(seat)
        self.key(Key.FIVE)
        time.sleep(2)

    def clock(self):
        return monotonic() + self.skipped

    def skip(self, seconds, *, to_blink=False):
        self.skipped += round(seconds * 1e6)
        self.skipped += -self.clock() % (2 * BLINK) * to_blink
        self.app.inbox.wake()
        time.sleep(0.06)

    def tap(self, seat):
        self.header.button(seat, True)
        time.sleep(0.05)
        self.header.button(seat, False)
        time.sleep(0.04)

    @property
    def owed(self):
        state = self.app.outputs.view.state
        return [p["seat"] for p in state["players"] if p["owed"] and p["name"] != state["turn"]]

    def key(self, key):
        for down in (True, False):
            self.app.inbox.post(Keystroke(self.clock(), key, down))

    def close(self):
        self.app.loop.stop()
        self.thread.join()
        self.app.close()

    def press_to_lamp(self, random, count):
        """Each press draws a card that is owed. It comes between two blinks of its lamp."""
        lit, times, seat = threading.Event(), [], None

        def changed():
            if not lit.is_set() and seat in self.header.lit:
                times.append(time.perf_counter() - pressed)
                lit.set()

        lit.set()
        self.header.on_change = changed
        for number in range(3 * count):
            if len(times) == count:
                break
            if number % 20 == 0:
                self.new_round()
                self.key(Key.PASS)
            time.sleep(0.04)
            self.skip(1.5, to_blink=True)
            owed = self.owed
            # The next card lands around the moment of confirmation, to be drawn, spoken and saved.
            card = (Key.TEN, Key.MINUS_TEN)[number % 2]
            threading.Timer(random.uniform(0, 0.02), self.key, [card]).start()
            time.sleep(0.008)
            if owed:
                seat, pressed = owed[0], time.perf_counter()
                lit.clear()
                self.header.button(seat, True)
                lit.wait()
                time.sleep(0.04)
                self.header.button(seat, False)
        assert len(times) == count
        self.header.on_change = lambda: None
        return [each * 1000 for each in times]

    def new_round(self):
        """So that no shuffle interrupts."""
        self.app.inbox.post(Command(self.clock(), 0, NewGame()))
        self.key(Key.FIVE)
        time.sleep(0.1)
        self.skip(3)

    def scan_to_pixel(self, random, count, busy):
        """A busy bus is still drawing the last player's press."""
        frames, times = [], []
        self.panel.on_change = lambda: frames.append((time.perf_counter(), self.panel.pixels))
        for number in range(count):
            if number % 20 == 0:
                self.new_round()
            self.skip(1.5 if busy else 0.5)
            owed = self.owed
            for seat in owed:
                if busy:
                    self.header.button(seat, True)
                    time.sleep(CONFIRM / 1e6 + random.uniform(0.001, 0.023))
                else:
                    self.tap(seat)
                    self.skip(2.5)
            code = CardCode(number // 9 // 2 % 9 + 1, (10, 12)[number % 2], number // 2 % 9 + 1)
            sent = time.perf_counter()
            os.write(self.reader, f"{code}\r".encode())
            time.sleep(0.12)
            times.append(
                next(at for at, pixels in frames if at > sent and pixels == frames[-1][1]) - sent
            )
            for seat in owed * busy:
                self.header.button(seat, False)
            time.sleep(0.04 * busy)
            frames.clear()
        return [each * 1000 for each in times]


def main():
    random = Random(99)
    with TemporaryDirectory(dir=".") as folder:
        rig = Rig(Path(folder))
        try:
            lamp = percentile(rig.press_to_lamp(random, 300), 99)
            idle = rig.scan_to_pixel(random, 100, busy=False)
            busy = rig.scan_to_pixel(random, 300, busy=True)
        finally:
            rig.close()
    began = time.perf_counter()
    for _ in range(20):
        wire(FRAME_BYTES)
    frame = (time.perf_counter() - began) * 1000 / 20
    confirm = CONFIRM / 1000
    against = f"{lamp - confirm:+.1f} on the debounce's {confirm}"
    row(
        "a draw to its lamp, p99 of 300, busy",
        f"{lamp:.1f} ms",
        against,
        "target +2",
        lamp <= confirm + 2,
    )
    ratio("scan to last pixel, median of 100, idle bus", median(idle), frame, "ms", 1.15)
    ratio("scan to last pixel, p99 of 300, busy bus", percentile(busy, 99), frame, "ms", 2.3)
