"""`ninetynine run` on the breadboard's settings, played by mock pins and a phone.

Only the lowest seams are changed: gpiozero's mock factory, smbus2's bus, spidev, a clock that skips
the waits, and loopback for the web. `python -m tests.breadboard` shows the game as a terminal does.
"""

import json
import os
import re
import signal
import sys
import threading
import time
import traceback
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import gpiozero.pins.mock
import smbus2
from gpiozero import Device

from ninetynine_pi import cli
from ninetynine_pi.cli import run
from ninetynine_pi.config import load_settings
from ninetynine_pi.english.screen import in_english
from ninetynine_pi.screen import render
from ninetynine_pi.signals.screens import Phone, Scanning
from ninetynine_pi.signals.views import Frame
from tests.devices.panels import PanelOnSpi, SMBus, controller, spidev
from tests.devices.scanners.mfrc522 import Mfrc522, Tag
from tests.screen.reading import read_total

SETTINGS = Path(__file__).parents[1] / "hardware/breadboard/settings.toml"
# Each card of a round, and the total that it makes.
ROUND = {"5": 5, "7": 12, "Reverse": 12, "-10": 2, "9": 11, "99": 99}


def until(done):
    deadline = time.monotonic() + 30
    while not (found := done()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return found


class Breadboard:
    def __init__(self, settings):
        self.settings, self.app, self.skipped = settings, None, 0
        self.panel, self.reader = controller(settings.display.driver), Mfrc522()
        self._phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
        Device.ensure_pin_factory()
        gpiozero.pins.mock.monotonic = lambda: self.clock() / 1e6
        smbus2.SMBus = lambda port: SMBus(self.panel)
        screen = PanelOnSpi(self.panel, Device.pin_factory.pin(settings.display.dc))
        sys.modules["spidev"] = spidev({(0, 0): screen, (0, 1): self.reader})
        real_hardware, real_app = run.hardware, run.App
        run.hardware = lambda settings: replace(
            real_hardware(settings), clock=self.clock, speaker=lambda report: None
        )

        def app(*parts):
            self.app = real_app(*parts)
            return self.app

        run.App = app

    def clock(self):
        return time.monotonic_ns() // 1000 + self.skipped

    def skip(self, seconds):
        until(lambda: not any(worker.busy_since for worker in self.app.workers))
        self.skipped += round(seconds * 1e6)
        now, polled = self.clock(), threading.Event()
        self.app.loop.parts.append(watch := Polled(lambda at: at >= now and polled.set()))
        self.app.inbox.wake()
        assert polled.wait(30)
        watch.told = bool

    def press(self, seat, seconds=0.1):
        pin = Device.pin_factory.pin(self.settings.buttons.pins[seat - 1])
        pin.drive_low()
        self.skip(0.05)
        self.skip(seconds)
        pin.drive_high()
        self.skip(0.1)

    def ask(self, path, text=None):
        url = self.app.web.wait_url(30)
        body = None if text is None else json.dumps({"text": text}).encode()
        headers = {"Origin": url, "Content-Type": "application/json"}
        with self._phone.open(Request(url + path, body, headers)) as answer:
            return json.loads(answer.read() or "null")

    @property
    def state(self):
        return self.ask("/api/state")

    @property
    def screen(self):
        return self.app.outputs.view.frame.screen

    def key(self, key):
        """Presses one of the phone's keys that changes the screen."""
        before = self.screen
        self.ask("/parent/key", key)
        until(lambda: self.screen != before)

    def seat_of(self, name):
        return next(each["seat"] for each in self.state["players"] if each["name"] == name)

    def glass(self):
        """What luma's bytes have put on the near side of the panel."""
        return self.panel.image().crop((0, 0, 128, 64))


class Polled:
    """A part of the loop that only says when the loop has come round."""

    due = None

    def __init__(self, told):
        self.told = told

    def poll(self, now):
        self.told(now)
        return []


def whole_game(table):
    pairing = until(lambda: table.app and table.app.referee.table.pairing)
    invitation = Phone(f"{pairing.url}/parent", pairing.code, True, False, for_keys=True)
    until(lambda: table.glass().tobytes() == render(Frame(invitation)).tobytes())
    table.ask("/parent/pair", pairing.code)
    assert len(table.ask("/parent/choices")["keys"]) == 16
    table.ask("/parent/move", "set rule losses 1")
    for seat in (1, 2, 3, 4):
        table.press(seat)
    until(lambda: len(table.state["players"]) == 4)
    for number in (1, 2, 3):
        for card, total in ROUND.items():
            player = table.state["turn"]
            table.ask("/parent/key", card)
            until(lambda card=card: card in [t["card"]["name"] for t in table.state["turns"][-1:]])
            until(lambda total=total: read_total(table.glass()) == total)
            if player:
                table.press(table.seat_of(player))
            table.skip(3)
        table.press(table.seat_of(table.state["turn"]), seconds=3.5)
        until(lambda number=number: sum(p["out"] for p in table.state["players"]) == number)
        table.skip(5)
        if dealer := table.state["phase"] == "deal" and table.state["dealer"]:
            table.press(table.seat_of(dealer))
            table.skip(3)
    until(lambda: table.state["winner"])


def one_tag(table):
    """A wide panel and an RC522 share SPI. The phone teaches a tag as a 1, and it opens a round."""
    table.ask("/parent/pair", until(lambda: table.app and table.app.referee.table.pairing).code)
    table.key("Menu")
    for label in "Device", "Cards", "Teach new codes":
        labels = until(lambda: [in_english(item) for item, _ in getattr(table.screen, "items", ())])
        table.key(str(labels.index(label) + 1))
    asking = table.screen
    assert isinstance(asking, Scanning)
    table.reader.tag = tag = Tag("047BCB51962280")
    until(lambda: table.screen != asking)
    table.reader.tag = None
    table.key("Menu")
    table.skip(60)  # The menu closes itself.
    for seat in (1, 2):
        table.press(seat)
    until(lambda: len(table.state["players"]) == 2)
    table.reader.tag = tag
    until(lambda: read_total(table.glass()) == 1)


def main(on_spi):
    text = re.sub(r"(?m)^host = .*", "port = 0", SETTINGS.read_text())
    if on_spi:
        text = text.replace('kind = "none"', 'kind = "rc522"')
        text = text.replace('driver = "ssd1306"', 'interface = "spi"\ndriver = "ssd1322"')
    failed = threading.Event()

    def play(table):
        try:
            (one_tag if on_spi else whole_game)(table)
        except Exception:
            traceback.print_exc()
            failed.set()
        os.kill(os.getpid(), signal.SIGTERM)

    with TemporaryDirectory() as folder:
        (path := Path(folder, "settings.toml")).write_text(text)
        threading.Thread(target=play, args=[Breadboard(load_settings(path))], daemon=True).start()
        return cli.main(["run", "--config", str(path), "--data", folder]) or failed.is_set()


if __name__ == "__main__":
    sys.exit(main(on_spi="spi" in sys.argv))
