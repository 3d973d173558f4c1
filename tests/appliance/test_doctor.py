"""`doctor` on a healthy fake Pi, with one thing wrong at a time."""

import os
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
import smbus2
from gpiozero import InputDevice

from ninetynine_pi import config
from ninetynine_pi.cli import main
from ninetynine_pi.cli.doctor import header, plug_ins, plugged, system
from ninetynine_pi.devices import speaker
from ninetynine_pi.devices.pins import open_pins
from ninetynine_pi.devices.scanners import ports, serial_reader
from ninetynine_pi.devices.soundcards import find_output, sound_cards
from ninetynine_pi.virtual.header import Header
from ninetynine_pi.virtual.panel import Panel
from tests import needs
from tests.devices.panels import spidev
from tests.devices.plug_in import fakes
from tests.devices.scanners.fakes import Gm65, Machine, SerialDevice
from tests.devices.scanners.mfrc522 import Mfrc522
from tests.sound.wavs import wav
from tests.store.shelf import NOBODY, Shelf, files, whole_game


class Pi:
    def __init__(self, root, capsys):
        self.root, self._capsys, self.machine = root, capsys, Machine(root)
        self.header, self.panel = Header(config.Settings(), lambda: 0), Panel()
        self.reader = self.machine.plug(Gm65(), "ttyUSB0")
        os.chmod(self.reader.path, 0o666)
        for device in ("gpiochip0", "i2c-1"):
            self.write(f"dev/{device}").chmod(0o666)
        self.speed(400_000)
        self.write("asound/cards", b" 1 [Device         ]: USB-Audio - USB2.0 Device\n")
        self.write("asound/pcm", b"01-00: USB Audio : USB Audio : playback 1\n")
        self.write("bin/espeak-ng").chmod(0o755)
        self.aplay("  buffer_size  : 8000")
        self.service("inactive")
        with Shelf(root / "data") as shelf:
            shelf.keep(*whole_game(1))

    def write(self, name, data=b""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(data)
        return self.root / name

    def aplay(self, says):
        self.write("bin/aplay", f"#!/bin/sh\necho '{says}' >&2\n".encode()).chmod(0o755)

    def speed(self, hertz):
        self.write("buses/i2c-1/of_node/clock-frequency", hertz.to_bytes(4, "big"))

    def service(self, state):
        script = f"#!/bin/sh\necho LoadState=loaded\necho ActiveState={state}\n"
        self.write("bin/systemctl", script.encode()).chmod(0o755)

    def doctor(self, settings=""):
        """Its status, and each finding that is not "ok" or the stopped service, on one line."""
        status = main(["doctor", "--config", str(self.write("settings.toml", settings.encode()))])
        self.said = re.sub(r"\n? +", " ", "".join(self._capsys.readouterr()))
        return status, re.findall(r"(?m)^(?:FAIL|note|held) (?!service stopped).*", self.said)

    def fails(self, settings=""):
        status, [finding] = self.doctor(settings)
        assert status == 1
        assert re.fullmatch(r"FAIL .+ fix: .+", finding)
        return finding


@pytest.fixture
def pi(monkeypatch, capsys):
    with tempfile.TemporaryDirectory() as root:
        Path(root).chmod(0o755)
        pi = Pi(Path(root), capsys)
        monkeypatch.setenv("PATH", f"{root}/bin")
        monkeypatch.setattr(config, "SYSTEM_DATA", pi.root / "data")
        monkeypatch.setattr(system, "DEV", pi.machine.dev)
        monkeypatch.setattr(header, "BUSES", pi.root / "buses")
        monkeypatch.setattr(header, "open_pins", lambda backend, chip: pi.header.open())
        monkeypatch.setattr(smbus2, "SMBus", lambda port: pi.panel)
        monkeypatch.setattr(plugged, "find_output", partial(find_output, asound=pi.root / "asound"))
        monkeypatch.setattr(header, "sound_cards", partial(sound_cards, pi.root / "asound"))
        monkeypatch.setattr(speaker, "PATIENCE_SECONDS", 30)
        monkeypatch.setattr(ports, "DEV", pi.machine.dev)
        monkeypatch.setattr(ports, "SYS", pi.machine.sys)
        monkeypatch.setattr(ports, "real_name", pi.machine.real_name)
        monkeypatch.setattr(serial_reader, "ANSWER_SECONDS", 0.15)
        monkeypatch.setattr("serial.tools.list_ports.comports", list)
        yield pi
        pi.reader.unplug()


def test_a_healthy_pi_passes_every_check_and_nothing_is_changed(pi):
    before = files(pi.root / "data")
    assert pi.doctor() == (0, [])
    parts = {
        "settings",
        "permissions",
        "GPIO",
        "pins",
        "I2C",
        "display",
        "scanner",
        "sound",
        "store",
    }
    assert set(re.findall(r"(?m)^ok (\w+)", pi.said)) == parts
    assert files(pi.root / "data") == before
    assert not pi.panel.on


def test_a_bad_recording_is_named_and_so_is_one_that_is_no_phrase(pi):
    pi.write("data/voice/reverse.wav", wav(0.5))
    assert pi.doctor() == (0, [])
    pi.write("data/voice/revers.wav", wav(0.5))
    pi.write("data/voice/14.wav", wav(3))
    status, (misnamed, overlong) = pi.doctor()
    assert status == 0
    assert "taken for players' names: revers.wav fix:" in misnamed
    assert "voice/14.wav takes 3.00 s to say fix: cut it to 2 s or less" in overlong


def test_bad_settings_are_named(pi):
    assert pi.doctor("[buzzer]\npin = 17")[0] == 2
    assert "pin 17 is used twice" in pi.said


def test_a_backend_that_cannot_be_used_gives_its_fix(pi, monkeypatch):
    monkeypatch.setattr(header, "open_pins", open_pins)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "pigpio")
    assert pi.fails().endswith("fix: use lgpio")


def test_a_button_that_is_down_is_named_by_its_seat(pi):
    pi.header.button(3, True)
    assert "seat 3's button (pin 22) is down" in pi.fails()


def test_a_pin_that_something_else_has_is_named(pi):
    with InputDevice(9, pin_factory=pi.header.open().factory):
        assert "pin 9 cannot be used" in pi.fails()


def test_i2c_that_is_off_or_slow_points_to_the_installer(pi):
    pi.speed(100_000)
    assert re.search("100 kHz.*install.sh", pi.fails())
    (pi.root / "dev/i2c-1").unlink()
    assert re.search("there is no .*i2c-1 .*install.sh", pi.fails())


def test_a_silent_display_points_to_its_wires_or_to_its_real_address(pi):
    pi.panel.plug(False)
    assert re.search("SDA to GPIO 2.*2.42-inch", pi.fails())
    pi.panel = Panel(address=0x3D)
    assert "set [display] address = 0x3D" in pi.fails()
    assert pi.doctor("[display]\naddress = 0x3D") == (0, [])


def test_no_scanner_is_a_failure_only_where_the_settings_count_on_one(pi):
    pi.machine.unplug("ttyUSB0")
    status, [finding] = pi.doctor()
    assert (status, finding[:12]) == (0, "note scanner")
    assert "no barcode reader" in pi.fails("[keypad]\nrows = []")
    assert "PN532" in pi.fails('[scanner]\nkind = "pn532"')
    assert pi.doctor('[scanner]\nkind = "none"') == (0, [])


ON_SPI = """
buttons.pins = [17, 27]
keypad = {rows = [], menu = 22}
display.interface = "spi"
scanner.kind = "rc522"
"""


def test_a_display_and_an_rc522_on_spi_have_each_fault_named_once(pi, monkeypatch):
    chip = Mfrc522()
    monkeypatch.setitem(sys.modules, "spidev", spidev({(0, 1): chip}))
    monkeypatch.setattr(header, "find_spec", sys.modules.get)
    pi.write("dev/spidev0.0").chmod(0o666)
    assert re.search("there is no .*spidev0.1 fix: add dtparam=spi=on", pi.fails(ON_SPI))
    pi.write("dev/spidev0.1").chmod(0o666)
    assert pi.doctor(ON_SPI) == (0, []) and "RC522 on /dev/spidev0.1" in pi.said
    chip.plugged = False
    assert "no RC522 answers" in pi.fails(ON_SPI)
    pi.service("active")
    assert pi.doctor(ON_SPI)[0] == 0 and "held scanner" in pi.said


def test_a_lamp_on_a_pin_that_spi_holds_is_named_with_the_cure(pi):
    pi.write("dev/spidev0.0")
    assert re.search(r"holds pin 7 fix: move \[lamps\] pins", pi.fails("lamps.pins = [4, 7]"))


def test_card_keys_that_no_phone_can_reach_are_noted(pi):
    phone_only = 'keypad.rows = []\nscanner.kind = "none"\n'
    assert "0.0.0.0" in pi.doctor(phone_only)[1][0]
    assert pi.doctor(f'{phone_only}web.host = "0.0.0.0"') == (0, [])


def test_a_missing_hub_is_a_failure(pi):
    assert "no Pico found" in pi.fails("[hub]\nenabled = true")


def test_what_the_service_holds_is_left_alone_and_is_no_failure(pi):
    hub = SerialDevice()
    settings = f'[hub]\nenabled = true\nport = "{hub.path}"'
    with (
        InputDevice(9, pin_factory=pi.header.open().factory),
        serial.Serial(pi.reader.path, exclusive=True),
        serial.Serial(hub.path, exclusive=True),
    ):
        pi.service("active")
        status, found = pi.doctor(settings)
        assert (status, [each.split()[:2] for each in found]) == (
            0,
            [["held", "pins"], ["held", "hub"], ["held", "scanner"]],
        )
        assert system.STOP in pi.said
        pi.service("inactive")
        assert re.search("FAIL hub .* in use.*FAIL scanner .* in use", str(pi.doctor(settings)))
    hub.unplug()
    assert (pi.reader.received, hub.received) == (b"", b"")


@pytest.mark.parametrize("state", ["failed", "activating"])
def test_a_service_that_cannot_start_points_to_its_log(pi, state):
    pi.service(state)
    assert "journalctl" in pi.fails()


def test_no_speaker_is_a_note_and_no_aplay_is_a_failure(pi):
    pi.write("asound/cards")
    assert pi.doctor() == (0, ["note sound there is no sound card fix: plug in a USB speaker"])
    (pi.root / "bin/aplay").unlink()
    assert "apt install alsa-utils" in pi.fails()


def test_a_speaker_that_will_not_play_is_a_failure(pi):
    pi.aplay("aplay: main:831: audio open error: No such file or directory")
    assert "cannot play on nonsense" in pi.fails('[speaker]\ndevice = "nonsense"')
    assert "cannot play on plughw:CARD=Device" in pi.fails()


def test_a_busy_speaker_is_a_failure_unless_it_may_be_the_services_own_call(pi):
    pi.aplay("aplay: main:831: audio open error: Device or resource busy")
    assert "another program" in pi.fails()
    pi.service("active")
    assert pi.doctor() == (0, ["held pins the service is using them"])
    status, found = pi.doctor('[speaker]\ndevice = "hw:1"')
    assert status == 0 and any(each.startswith("held sound") for each in found)


def test_a_device_that_works_only_for_whoever_is_logged_in_is_noted(pi):
    status, [finding] = pi.doctor('[speaker]\ndevice = "default"')
    assert status == 0 and "needs a login" in finding


def test_an_i2s_board_beside_a_keypad_on_its_pins_is_a_failure_and_they_are_not_claimed(pi):
    pi.write("asound/cards", b" 1 [sndrpihifiberry]: RPi-simple - snd_rpi_hifiberry_dac\n")
    with InputDevice(18, pin_factory=pi.header.open().factory):
        assert re.search(r"hifiberry_dac needs pins 18, 19, 20, 21 .*\[keypad\]", pi.fails())
    pi.service("active")
    assert pi.doctor()[0] == 1
    pi.service("inactive")
    assert pi.doctor("[keypad]\nrows = []") == (0, [])


def test_each_thing_that_this_user_may_not_open_names_its_group(pi):
    pi.doctor()  # Imports all that it needs, while it still may.
    barred = [pi.root / name for name in ("dev/gpiochip0", "dev/i2c-1", "data")]
    for path in barred:
        path.chmod(0)
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        found = [*system.permissions(config.Settings()), *system.store(pi.root / "data")]
    finally:
        os.seteuid(user)
    assert [each.found for each in found] == [f"{path} is barred" for path in barred]
    for finding, group in zip(found, ("gpio", "i2c", "ninetynine"), strict=True):
        assert re.search(rf"\b{group}\b", finding.fix)


def test_damage_in_an_old_game_is_found_and_its_fix_works(pi):
    path = pi.root / "data/games.db"
    with closing(sqlite3.connect(path)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    assert f"sudo mv {path} {path}.bad" in pi.fails()
    path.rename(f"{path}.bad")
    with Shelf(path.parent):
        assert pi.doctor()[0] == 0
    assert "set aside" in pi.said and "games stored: 1" in pi.said


def test_a_newer_database_is_a_failure(pi):
    with closing(sqlite3.connect(pi.root / "data/games.db")) as db:
        db.execute("PRAGMA user_version = 99")
    assert "fix: upgrade" in pi.fails()


@pytest.mark.parametrize(
    ("flag", "blocks", "said"), [(os.ST_RDONLY, 10**6, "read-only"), (0, 1000, "only 4 MB")]
)
def test_a_read_only_or_full_disk_is_a_failure(pi, monkeypatch, flag, blocks, said):
    disk = SimpleNamespace(f_flag=flag, f_bavail=blocks, f_frsize=4096)
    monkeypatch.setattr(os, "statvfs", lambda path: disk)
    assert said in pi.fails()


@pytest.fixture
def usb(pi, monkeypatch):
    """A Starter's Buzz set and number pad, on a Pi whose GPIO library does not work."""
    linux = fakes.Linux(pi.root / "usb")
    monkeypatch.setattr(plug_ins, "KERNEL", linux)
    monkeypatch.delattr(header, "open_pins")
    linux.plug(fakes.SPEAKER, "1.3")  # Its volume keys must not pass for buttons.
    return SimpleNamespace(buzz=linux.plug(fakes.BUZZ), pad=linux.plug(fakes.PLAIN_PAD, "1.4"))


def test_a_healthy_starter_lists_its_devices(pi, usb):
    assert pi.doctor(fakes.STARTER) == (0, [])
    assert 'Buzz set "Logitech Buzz(tm) Controller V1"' in pi.said and "number pad" in pi.said


@pytest.mark.parametrize(
    ("mishap", "status", "words"),
    [
        (lambda usb: usb.buzz.unplug(), 1, "no buttons"),
        (lambda usb: usb.pad.unplug(), 1, "no number pad"),
        (lambda usb: setattr(usb.pad, "barred", True), 1, " input"),
        (lambda usb: setattr(usb.buzz, "barred", "lamps"), 0, "lamps cannot be lit"),
        (lambda usb: usb.buzz.report(down=[704]), 0, "is down"),
    ],
)
def test_each_mishap_of_a_starter_has_its_fix(pi, usb, mishap, status, words):
    mishap(usb)
    ended, [finding] = pi.doctor(fakes.STARTER)
    assert ended == status and words in finding and "fix:" in finding


def test_a_camera_is_tried_unless_the_service_has_it(pi):
    needs.package("cv2")
    settings = f'[scanner]\nkind = "camera"\nport = "{pi.root}/dev/video0"\n'
    assert "there is no camera at" in pi.fails(settings)
    pi.service("active")
    pi.doctor(settings)
    assert "held camera" in pi.said
