"""Checks of the plug-in buttons and the number pad. Nothing is taken, so a game may be on."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress

from ...devices.plug_in.found import Found, Kind, find
from ...devices.plug_in.kernel import Kernel
from ...devices.plug_in.port import Port
from . import system
from .finding import Finding, Verdict

PART = "plug-in"
KERNEL = Kernel()
FIRST_REPORT_SECONDS = 0.03  # Linux knows nothing of its buttons until it has been opened.


def devices(*, needs_buttons: bool, needs_keypad: bool) -> Iterator[Finding]:
    found = find(KERNEL)
    for each in found:
        with suppress(OSError):  # Unplugged while it was being asked.
            yield from _device(each)
    if needs_buttons and all(each.types for each in found):
        fix = "plug in a Buzz set, an arcade encoder or gamepads, unless a keyboard has the seats"
        keyboard = any(each.kind is Kind.KEYBOARD for each in found)
        yield Finding(PART, Verdict.NOTE if keyboard else Verdict.FAIL, "no buttons", fix)
    if needs_keypad and not any(each.types for each in found):
        yield Finding(PART, Verdict.FAIL, "no number pad", "plug one in, or any keyboard")


def _device(found: Found) -> Iterator[Finding]:
    try:
        port = Port(KERNEL, found.path)
    except PermissionError:
        yield Finding(PART, Verdict.FAIL, f"{found.path} is barred", system.join_group("input"))
        return
    with closing(port):
        if not found.types:
            time.sleep(FIRST_REPORT_SECONDS)
        down = port.down()
    kind = "keyboard or number pad" if found.kind is Kind.KEYBOARD else found.kind.value
    yield Finding(PART, Verdict.OK, f'{kind} "{found.title}" at {found.socket or found.path}')
    if down and not found.types:
        fix = "let go of it; if it is free, wire its switch by COM and NO, not by NC"
        yield Finding(PART, Verdict.NOTE, "one of its buttons is down", fix)
    if found.kind is Kind.BUZZ and not _can_light(found):
        fix = "run sudo ./install.sh again, and plug the set in again"
        yield Finding(PART, Verdict.NOTE, "its lamps cannot be lit", fix)


def _can_light(found: Found) -> bool:
    with suppress(PermissionError):
        if found.lamps:
            KERNEL.close(KERNEL.open(found.lamps, writing=True))
            return True
    return False
