"""Checks of what is wired to the Pi's header: the pins, and the display on I2C or SPI."""

from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path

from gpiozero import PinPWMUnsupported

from ...config import SPI_PINS, Display, Settings
from ...devices.buses import (
    NO_SPIDEV,
    SEND_ERRORS,
    NoBus,
    how_to_turn_spi_on,
    i2c_interface,
    why_no_answer,
)
from ...devices.buzzer import Buzzer
from ...devices.pins import NoPins, Pins, Switch, open_pins
from ...devices.soundcards import Kind, sound_cards
from . import system
from .finding import Finding, Verdict

BUSES = Path("/sys/bus/i2c/devices")
FAST = 400_000  # Hz
ADDRESSES = (0x3C, 0x3D)
NO_OPERATION = 0xE3  # To every controller that has one, so it cannot disturb a game on the screen.
DRIVEN = ("[lamps] pins", "[keypad] rows", "[display] dc", "[display] reset")
I2S_PINS = (18, 19, 20, 21)
CHIP_SELECTS = SPI_PINS[0][3:]
SPEED_UP = "add dtparam=i2c_arm_baudrate=400000 to /boot/firmware/config.txt, and run sudo reboot"
TURN_I2C_ON = "run sudo raspi-config nonint do_i2c 0, or sudo ./install.sh, and then sudo reboot"


def gpio(settings: Settings, running: bool) -> Iterator[Finding]:
    try:
        pins = open_pins(settings.gpio.backend, settings.gpio.chip)
    except NoPins as error:
        yield Finding.of("GPIO", Verdict.FAIL, error)
        return
    with closing(pins):
        backend = type(pins.factory).__name__.removesuffix("Factory").lower()
        chip = getattr(pins.factory, "chip", None)
        on_chip = "" if chip is None else f" on /dev/gpiochip{chip}"
        yield Finding("GPIO", Verdict.OK, f"the {backend} backend{on_chip}")
        if clash := _i2s_clash(settings):
            yield clash
        if held_by_spi := _spi_clash(settings):
            yield held_by_spi
        spared = (I2S_PINS if clash else ()) + (CHIP_SELECTS if held_by_spi else ())
        if running:
            yield Finding("pins", Verdict.HELD, "the service is using them")
        else:
            free = Finding("pins", Verdict.OK, "all are free, and no button is down")
            faults = dict.fromkeys(_pin_faults(pins, settings, spared))
            yield from faults if faults or spared else [free]


def _pin_faults(pins: Pins, settings: Settings, spared: Collection[int]) -> Iterator[Finding]:
    """Each pin is claimed as the table claims it, since a backend can fail at any one use."""
    for number, setting in settings.pins():
        if number in spared:
            continue
        try:
            if setting == "[buzzer] pin":
                Buzzer(pins, number)
            elif setting in DRIVEN:
                pins.output(number)
            elif Switch(pins, number, lambda down, at: None).down and setting == "[buttons] pins":
                seat = settings.buttons.pins.index(number) + 1
                fix = "free it; if it is free, wire its switch by COM and NO, not by NC"
                found = f"seat {seat}'s button (pin {number}) is down"
                yield Finding("pins", Verdict.FAIL, found, fix)
        except PinPWMUnsupported:
            found = "this backend cannot sound the buzzer"
            yield Finding("pins", Verdict.NOTE, found, 'set [gpio] backend = "lgpio"')
        except NoPins as error:
            yield Finding.of("pins", Verdict.FAIL, error)


def _i2s_clash(settings: Settings) -> Finding | None:
    """Before the Pi 5 the kernel lets the table take these pins, and the board just goes silent."""
    boards = [card.name for card in sound_cards() if card.kind is Kind.I2S]
    shared = {number: setting for number, setting in settings.pins() if number in I2S_PINS}
    if not boards or not shared:
        return None
    numbers = ", ".join(map(str, sorted(shared)))
    return Finding(
        "pins",
        Verdict.FAIL,
        f"the I2S sound board {boards[0]} needs pins {numbers}",
        f"move {' and '.join(dict.fromkeys(shared.values()))} to other pins, "
        "or remove the board and its dtoverlay line in /boot/firmware/config.txt",
    )


def _spi_clash(settings: Settings) -> Finding | None:
    """While SPI is on, Linux keeps both its chip selects, even with nothing wired to them."""
    shared = {number: setting for number, setting in settings.pins() if number in CHIP_SELECTS}
    if not shared or not (system.DEV / "spidev0.0").exists():
        return None
    return Finding(
        "pins",
        Verdict.FAIL,
        f"SPI is on, and holds pin {' and '.join(map(str, sorted(shared)))}",
        f"move {' and '.join(dict.fromkeys(shared.values()))} to other pins, "
        "or remove dtparam=spi=on from /boot/firmware/config.txt",
    )


def spi(part: str, port: int, number: int) -> Finding:
    """A display on SPI cannot answer, so this is as far as one can be checked."""
    device = system.DEV / f"spidev{port}.{number}"
    if not device.exists():
        return Finding(
            "SPI", Verdict.FAIL, f"there is no {device}", how_to_turn_spi_on(port, number)
        )
    if not find_spec("spidev"):
        return Finding.of("SPI", Verdict.FAIL, NoBus(NO_SPIDEV))
    return Finding("SPI", Verdict.OK, f"{device} is there for the {part}")


def i2c(display: Display) -> Iterator[Finding]:
    device = system.DEV / f"i2c-{display.bus}"
    if not device.exists():
        fix = TURN_I2C_ON if display.bus == 1 else "check [display] bus; the header's is 1"
        yield Finding("I2C", Verdict.FAIL, f"there is no {device}", fix)
        return
    speed = _speed(display.bus)
    found = f"{device} at {speed // 1000} kHz" if speed else str(device)
    if speed and speed < FAST:
        yield Finding(
            "I2C",
            Verdict.FAIL,
            f"{found}, so the screen will lag",
            f"{SPEED_UP}, or use install.sh",
        )
    else:
        yield Finding("I2C", Verdict.OK, found)
    if system.may_use(device):  # If not, `permissions` has said so.
        yield _display(display)


def _speed(bus: int) -> int | None:
    with suppress(OSError):  # The device tree's numbers are big-endian.
        return int.from_bytes((BUSES / f"i2c-{bus}/of_node/clock-frequency").read_bytes(), "big")
    return None


def _display(display: Display) -> Finding:
    try:
        _greet(display.bus, display.address)
    except NoBus as error:
        finding = Finding.of("display", Verdict.FAIL, error)
    else:
        return Finding("display", Verdict.OK, f"answers at 0x{display.address:02X}")
    for other in ADDRESSES:
        with suppress(NoBus):
            _greet(display.bus, other)
            fix = f"one answers at 0x{other:02X}; set [display] address = 0x{other:02X}"
            return Finding("display", Verdict.FAIL, f"nothing is at 0x{display.address:02X}", fix)
    return finding


def _greet(bus: int, address: int) -> None:
    wire = i2c_interface(bus, address)
    try:
        wire.command(NO_OPERATION)
    except SEND_ERRORS as error:
        raise why_no_answer(error) from error
    finally:
        wire.cleanup()
