"""The header's I2C and SPI, and what it means when they fail.

| Bus | Wires |
|---|---|
| I2C | SDA to GPIO 2, and SCL to GPIO 3 |
| SPI | clock to GPIO 11, data out to GPIO 10, data in to GPIO 9, and chip select to GPIO 8 or 7 |
"""

import errno
from typing import Any, Protocol

from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface import serial

from ..signals.faults import PartFault

WIRES = "check its four wires: 3.3 V, ground, SDA to GPIO 2 and SCL to GPIO 3"
# The Pi's driver gives up on a byte that is not acknowledged, where an Arduino's carries on.
NEVER_ANSWERS = "some 2.42-inch boards never acknowledge, and must be exchanged or put on SPI"
NO_SPIDEV = "SPI needs spidev; install python3-spidev, or this package's extra spi"
# luma turns some failures of a command into its own error, and leaves those of data as they are.
SEND_ERRORS = (OSError, DeviceNotFoundError)
NOT_ACKNOWLEDGED = (errno.EIO, errno.ENXIO, 121)  # The last is EREMOTEIO, which only Linux names.


class NoBus(PartFault):
    """A part on I2C or SPI cannot be reached. The message gives the cause, and the fix."""


class Interface(Protocol):
    """One of luma's serial interfaces."""

    def command(self, *command: int) -> None: ...
    def data(self, data: list[int]) -> None: ...
    def cleanup(self) -> None: ...


def i2c_interface(bus: int, address: int) -> Interface:
    path = f"/dev/i2c-{bus}"
    try:
        interface: Interface = serial.i2c(port=bus, address=address)
    except DevicePermissionError as error:
        raise NoBus(f"{path} may not be opened; add this user to the group i2c") from error
    except DeviceNotFoundError as error:
        raise NoBus(
            f"I2C is off, or [display] bus is wrong (there is no {path}); "
            "run sudo raspi-config nonint do_i2c 0, and then sudo reboot"
        ) from error
    except OSError as error:
        raise NoBus(f"I2C cannot be opened ({error}); check [display] bus and address") from error
    return interface


def spi_interface(port: int, device: int, dc: Any, reset: Any) -> Interface:
    """`dc` and `reset` are gpiozero's outputs. Opening it resets the panel."""
    try:
        interface: Interface = serial.spi(
            gpio=_Gpio(),
            port=port,
            device=device,
            gpio_DC=dc,
            gpio_RST=reset,
            reset_hold_time=0.001,
            reset_release_time=0.01,
        )
    except (ImportError, *SEND_ERRORS) as error:
        raise why_no_spi(error, port, device) from error
    return interface


class _Gpio:
    """What luma asks of RPi.GPIO, done by gpiozero, so that one backend has all the pins."""

    LOW, HIGH, OUT = False, True, None

    def setup(self, pin: Any, direction: None) -> None:
        """It is an output already."""

    def output(self, pin: Any, level: bool) -> None:
        pin.value = level


def how_to_turn_spi_on(port: int, device: int) -> str:
    line = f"dtoverlay=spi{port}-{device + 1}cs" if port else "dtparam=spi=on"
    return f"add {line} to /boot/firmware/config.txt, and then run sudo reboot"


def why_no_spi(error: Exception, port: int, device: int) -> NoBus:
    path = f"/dev/spidev{port}.{device}"
    if isinstance(error, ImportError):
        return NoBus(NO_SPIDEV)
    if isinstance(error, PermissionError):
        return NoBus(f"{path} may not be opened; add this user to the group spi")
    if isinstance(error, FileNotFoundError | DeviceNotFoundError):
        return NoBus(f"SPI is off (there is no {path}); {how_to_turn_spi_on(port, device)}")
    return NoBus(f"{path} cannot be opened ({error}); restart the Pi")


def why_no_answer(error: Exception, *, has_answered: bool = False) -> NoBus:
    """Only I2C has answers. On SPI, a panel that is missing causes no error at all."""
    if isinstance(error, OSError) and error.errno not in NOT_ACKNOWLEDGED:
        return NoBus(f"the display's bus has failed ({error.strerror or error}); check its wires")
    if has_answered:
        return NoBus(f"the display has stopped answering; {WIRES}")
    return NoBus(f"the display does not answer; {WIRES}; {NEVER_ANSWERS}")
