"""Finding and opening a Pico's USB serial port."""

import contextlib
import errno
import os

import serial
from serial.tools import list_ports

RASPBERRY_PI = 0x2E8A  # The USB vendor id.
STOP_SERVICE = "sudo systemctl stop ninetynine"


class NoHub(Exception):
    """The hub cannot be used. The message says why, and what to do."""


def candidates(port: str) -> list[str]:
    """The ports at which the hub may be: at least one."""
    if port != "auto":
        return [port]
    try:
        found = sorted(each.device for each in list_ports.comports() if each.vid == RASPBERRY_PI)
    except (OSError, TypeError, ValueError):  # pyserial trips on a device that is just leaving.
        found = []
    if not found:
        raise NoHub(
            "no Pico found; plug the hub in with a USB lead that carries data, "
            "and if it is new run `ninetynine hub install`"
        )
    return found


def open_port(path: str) -> serial.Serial:
    """Locked against a second user. USB ignores the speed, but 1200 could start the bootloader."""
    try:
        return serial.Serial(path, 115_200, timeout=0, exclusive=True)
    except Exception as error:  # pyserial lets termios.error through, and Windows has no termios.
        match getattr(error, "errno", None):
            case errno.EACCES | errno.EPERM:
                fix = "may not be opened; run `sudo adduser $USER dialout`, and log in again"
            case errno.EAGAIN | errno.EBUSY:
                fix = f"is in use by another program; if that is the referee, `{STOP_SERVICE}`"
            case _ if not os.path.exists(path):
                fix = 'is not there; plug the hub in, or set its port to "auto"'
            case _:
                fix = 'is not a working serial port; plug the hub in again, or use port "auto"'
        raise NoHub(f"{path} {fix}") from None


def close_port(port: serial.Serial, *, flush: bool = False) -> None:
    """Drops what is unsent, unless told: Linux would wait 30 s for a hub that has hung."""
    if not flush:
        with contextlib.suppress(Exception):  # As in `open_port`.
            port.reset_output_buffer()
    with contextlib.suppress(OSError):
        port.close()
