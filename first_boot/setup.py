"""Brings the table into line with the files on the card.

Each step is noted only once it is safely done, so after a power cut it starts again from there.
"""

import hashlib
import json
import os
from collections import deque
from contextlib import suppress
from itertools import count
from pathlib import Path

from ninetynine_pi.config import Display, load_settings, read_settings
from ninetynine_pi.english.first_boot import Step
from ninetynine_pi.rules.text import Unreadable, decode

from . import ARCHIVE, VERSION, progress
from .choices import NAME, Choices, load_choices, with_choices
from .progress import keep, write_report
from .system import Failed, System

USUAL_BUILD = "starter"
LOOK_SECONDS = 3
PAUSES = (30, 60, 120, 300)  # Seconds between tries. The last is repeated.
UPGRADE_TRIES = 3  # At each start, since a try that gets far enough interrupts the game.
BUILDING = "Building /"  # As install.sh says of the release, and apt of no path.
NO_NETWORK = """It needs the internet to install, and goes on by itself once it has it.
Plug in a network cable, or move nearer to the router. If the Wi-Fi's name or password
was mistyped in Imager, write the card again."""


class Setup:
    def __init__(self, system: System, source: Path) -> None:
        """`source` holds the unpacked archive."""
        self._system, self._source = system, source
        self._boot = system.root / "boot/firmware"
        self._settings = system.root / "etc/ninetynine/settings.toml"
        self._notes = system.root / "var/lib/ninetynine-setup"

    def run(self) -> bool:
        """True if nothing is left to do or to mend, until the files change."""
        if not self._system.has_table():
            self._system.switch_on_i2c()
        try:
            self._apply(load_choices(self._boot / NAME))
            settings = load_settings(self._settings)
        except Unreadable as error:
            self._show(Step.MISTAKE, f"{error}\nMend that, and switch on again.", "Not set up.")
            return False
        release = hashlib.sha256((self._boot / ARCHIVE).read_bytes()).hexdigest()
        if settings.spi_devices():  # The installer turns SPI on, and off again to free its pins.
            release += " with SPI"
        with_camera = f"{release} with a camera"  # Which needs more libraries.
        wanted = with_camera if settings.scanner.kind == "camera" else release
        if self._noted("installed") not in (wanted, with_camera):
            header = (self._boot / "config.txt").read_bytes()
            if not self._install():
                return False
            os.sync()
            keep(self._notes / "installed", wanted)
            if (self._boot / "config.txt").read_bytes() != header:
                self._report("Installed. It restarts once, and then checks its parts.")
                self._system.reboot()
                return False
        well, findings = self._system.doctor()
        again = f"For a new check, delete this file and switch on again.\n\n{findings}"
        self._report("Installed.", f"{again}\nThe table's log:\n{self._system.table_log()}")
        return well

    def _apply(self, choices: Choices) -> None:
        """Only answers that are new, so that settings changed by other means are kept."""
        before: Choices = json.loads(self._noted("choices") or "{}")
        new = {question: each for question, each in choices.items() if before.get(question) != each}
        old = decode(self._settings.read_bytes()) if self._settings.exists() else None
        if old is None or "build" in new:
            build = (before | choices).get("build", USUAL_BUILD)
            text = (self._source / "hardware" / build / "settings.toml").read_text()
            text, before = with_choices(text, choices), {"build": build}
        elif new:
            text = with_choices(old, new)
        else:
            return
        if text != old:
            read_settings(text, self._settings.parent)
            if old is not None:
                keep(self._settings.with_suffix(".old"), old)
            keep(self._settings, text)
            if self._system.has_table():
                self._system.restart_table()
        keep(self._notes / "choices", json.dumps(before | choices))

    def _install(self) -> bool:
        upgrading = self._system.has_table()
        for tries in count(1):
            while not self._system.is_online():
                self._show(Step.WAITING, NO_NETWORK)
                self._system.rest(LOOK_SECONDS)
            if (said := self._try()) is None:
                break
            if upgrading and tries == UPGRADE_TRIES:
                self._report("Not upgraded. It will try again when it is next switched on.", said)
                return False
            self._show(Step.RETRYING, f"Is the internet working? The installer said:\n\n{said}")
            self._system.rest(PAUSES[min(tries, len(PAUSES)) - 1])
        return True

    def _try(self) -> str | None:
        """If it fails, the installer's last words."""
        self._show(Step.PACKAGES)
        if (begun := self._notes / "begun").exists():
            self._system.mend_packages()
        keep(begun, "")
        last = deque[str](maxlen=30)
        try:
            for line in self._system.install(self._source):
                print(line, end="")
                last.append(line)
                if line.startswith(BUILDING):
                    self._show(Step.BUILDING)
        except Failed:
            return "".join(last)
        begun.unlink()
        return None

    def _show(self, step: Step, detail: str = "", headline: str = "") -> None:
        self._report(headline or f"{step.value}.", detail)
        if not self._system.has_table():
            display = Display()
            with suppress(Unreadable):
                display = load_settings(self._settings).display
            progress.draw(step, display)

    def _report(self, headline: str, detail: str = "") -> None:
        version = (self._source / VERSION).read_text().strip()
        write_report(self._boot, f"Ninety-Nine {version}\n\n{headline}\n{detail}")

    def _noted(self, name: str) -> str:
        note = self._notes / name
        return note.read_text() if note.exists() else ""
