import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from gpiozero import PinUnknownPi
from gpiozero.pins.mock import MockFactory

from ninetynine_pi.devices import pins
from tests import needs

PRESS = [[True, 0], [False, 90_000]]


def through(backend):
    command = [sys.executable, "-m", "tests.devices.backends", backend]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_lgpio_delivers_a_press_from_the_chip_with_the_right_label_and_survives_its_thread():
    needs.package("lgpio")
    assert through("lgpio") == {
        "factory": "LGPIOFactory",
        "chip": 15,
        "heard": PRESS,
        "buzzer": [1, 0],
        "died": True,
        "revived": True,
        "heard_again": [[True, 400_000]],
    }


def test_an_rpi_gpio_that_cannot_watch_edges_fails_the_doctor_once_and_points_to_lgpio():
    [finding] = through("rpigpio-on-a-new-kernel")
    assert re.match(r'(?s)FAIL .*Failed to add edge detection.*backend = "lgpio"', finding)


def test_rpi_gpio_delivers_a_press():
    assert through("rpigpio") == {"factory": "RPiGPIOFactory", "heard": PRESS}


@pytest.fixture(autouse=True)
def no_choice_from_outside(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


def test_off_a_pi_it_says_so_and_points_to_sim(monkeypatch):
    def no_revision():
        raise PinUnknownPi

    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", no_revision)
    with pytest.raises(pins.NoPins, match=r"not a Raspberry Pi.*ninetynine sim"):
        pins.open_pins("lgpio", None)


def test_a_missing_backend_is_named_and_no_other_is_tried(monkeypatch):
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    with pytest.raises(pins.NoPins, match=r"lgpio backend is missing.*apt install python3-lgpio"):
        pins.open_pins("lgpio", None)


def test_a_pin_that_is_taken_is_named():
    header = pins.Pins(MockFactory())
    header.output(17)
    with pytest.raises(pins.NoPins, match="pin 17 cannot be used"):
        pins.Switch(header, 17, print)
