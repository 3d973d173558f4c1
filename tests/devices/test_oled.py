"""The real luma.oled, from a picture to the bytes on a fake bus and back."""

import errno
import os
import sys
from functools import partial
from random import Random
from unittest.mock import Mock

import luma.oled.device
import pytest
import smbus2
from gpiozero import OutputDevice
from gpiozero.pins.mock import MockFactory
from PIL import Image, ImageOps

from ninetynine_pi.devices.buses import NoBus, i2c_interface, spi_interface
from ninetynine_pi.devices.oled import Oled
from ninetynine_pi.shared.panels import PANELS, TOO_SMALL
from ninetynine_pi.signals.views import Brightness
from tests.devices.panels import FAMILIES, PanelOnSpi, SMBus, controller, spidev

EVERY_PANEL = [(driver, size) for driver, sizes in PANELS.items() for size in sizes]
ONE_OF_EACH = [drivers[0] for drivers in FAMILIES.values()]


class Rig:
    def __init__(self, monkeypatch, driver="ssd1306", size=None, bus="i2c", **options):
        self.panel, self.now, pins = controller(driver, size), 0, MockFactory()
        size = self.panel.size
        self.picture = Image.frombytes("1", size, Random(9).randbytes(size[0] * size[1] // 8))
        dc, self.reset = (OutputDevice(pin, pin_factory=pins) for pin in (24, 25))
        wired = {(0, 0): PanelOnSpi(self.panel, dc.pin)}
        monkeypatch.setattr(smbus2, "SMBus", lambda port: SMBus(self.panel))
        monkeypatch.setitem(sys.modules, "spidev", spidev(wired))
        monkeypatch.setattr("luma.core.interface.serial.sleep", lambda seconds: None)
        on_spi = partial(spi_interface, 0, 0, dc, self.reset)
        connect = partial(i2c_interface, 1, 0x3C) if bus == "i2c" else on_spi
        self.oled = Oled(driver, size, connect, lambda: self.now, **options)

    def show(self, brightness=Brightness.FULL, superseded=bool):
        self.oled.show(self.picture, brightness, superseded)

    def change(self, box):
        self.picture.paste(ImageOps.invert(self.picture.crop(box)), box)

    @property
    def is_right(self):
        return self.panel.image().tobytes() == self.picture.tobytes()

    def trouble(self):
        with pytest.raises(NoBus) as raised:
            self.change((0, 0, 8, 8))
            self.show()
        return str(raised.value)


@pytest.fixture
def rig(monkeypatch):
    return partial(Rig, monkeypatch)


def test_each_of_lumas_devices_is_either_driven_or_refused():
    assert sorted([*PANELS, *TOO_SMALL]) == sorted(luma.oled.device.__all__)


@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize(("driver", "size"), EVERY_PANEL)
def test_every_pixel_of_every_panel_lands_in_its_place_and_so_does_a_change(rig, driver, size, bus):
    rig = rig(driver, size, bus)
    rig.show()
    for box in (13, 5, 47, 30), (size[0] - 1, size[1] - 1, *size):
        rig.change(box)
        rig.show()
    assert rig.is_right


@pytest.mark.parametrize("driver", [*ONE_OF_EACH, "sh1107"])
def test_a_panel_can_be_upside_down(rig, driver):
    rig = rig(driver, upside_down=True)
    rig.show()
    assert rig.panel.image().tobytes() == rig.picture.rotate(180).tobytes()


@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("driver", PANELS)
def test_a_panel_that_lost_its_power_between_frames_heals_and_none_blinks(rig, driver, bus):
    rig = rig(driver, bus=bus)
    for loses_power in (False, False, True):
        if loses_power:
            rig.panel.power_on()
        rig.now += 3_000_000
        rig.show()
    assert rig.is_right and not rig.panel.blanked


@pytest.mark.parametrize("driver", ONE_OF_EACH)
def test_a_panel_that_was_missed_on_i2c_is_whole_again_at_the_next_try(rig, driver):
    rig = rig(driver)
    rig.show()
    rig.panel.plugged = False
    assert "stopped answering" in rig.trouble()
    rig.panel.power_on()
    rig.panel.plugged = True
    rig.show()
    assert rig.is_right


@pytest.mark.parametrize("driver", ONE_OF_EACH)
def test_only_the_changes_are_sent_while_a_newer_frame_waits(rig, driver):
    rig = rig(driver)
    rig.show()
    rig.change((20, 17, 40, 23))
    rig.now, rig.panel.sent = 3_000_000, 0
    rig.show(superseded=lambda: True)
    assert rig.is_right and rig.panel.sent < 140


@pytest.mark.parametrize("driver", ONE_OF_EACH)
@pytest.mark.parametrize("patience", [1, 2, 3, 4])
def test_a_healing_that_is_cut_short_spoils_nothing_and_is_done_again(rig, driver, patience):
    rig = rig(driver)
    rig.show()
    rig.now, asked = 3_000_000, iter(range(99))
    rig.show(superseded=lambda: next(asked) >= patience)
    assert rig.is_right
    rig.panel.power_on()
    rig.change((0, 0, 9, 9))
    rig.show()
    assert rig.is_right


def test_a_panel_on_spi_is_reset_as_it_is_opened_and_as_it_wakes(rig):
    rig = rig(bus="spi")
    for brightness in (Brightness.FULL, Brightness.DIM, Brightness.OFF):
        rig.show(brightness)
    assert not rig.panel.on
    rig.show()
    assert rig.is_right and [level for _, level in rig.reset.pin.states] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOENT, "I2C is off"), (errno.EACCES, "group i2c"), (errno.EMFILE, "Too many open")],
)
def test_an_i2c_that_cannot_be_opened_is_not_blamed_on_the_wires(rig, monkeypatch, number, words):
    rig, error = rig(), OSError(number, os.strerror(number), "/dev/i2c-1")
    monkeypatch.setattr(smbus2, "SMBus", Mock(side_effect=error))
    said = rig.trouble()
    assert words in said and "/dev/i2c-1" in said and "wires" not in said


@pytest.mark.parametrize(
    ("module", "words"),
    [
        (None, "install python3-spidev"),
        (spidev({}), "add dtparam=spi=on"),
        (Mock(SpiDev=Mock(side_effect=PermissionError(errno.EACCES, ""))), "group spi"),
    ],
)
def test_an_spi_that_cannot_be_opened_gives_its_cure(rig, monkeypatch, module, words):
    rig = rig(bus="spi")
    monkeypatch.setitem(sys.modules, "spidev", module)
    assert words in rig.trouble()


def test_only_a_panel_that_has_never_answered_may_be_one_that_cannot(rig):
    rig = rig("ssd1309")
    rig.panel.plugged = False
    assert "2.42-inch boards never acknowledge" in rig.trouble()
    rig.panel.plugged = True
    rig.show()
    rig.panel.plugged = False
    for said in rig.trouble(), rig.trouble():
        assert "four wires" in said and "2.42" not in said


def test_a_bus_that_hangs_says_so(rig):
    rig = rig()
    rig.panel.receive = Mock(side_effect=OSError(errno.ETIMEDOUT, "Connection timed out"))
    assert "timed out" in rig.trouble()


def test_closing_turns_the_panel_off(rig):
    rig = rig()
    rig.show()
    rig.oled.close()
    assert not rig.panel.on
