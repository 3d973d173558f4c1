"""`ninetynine doctor`: checks each part as the table would use it, and gives each fix."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ...config import Settings, data_folder, load_settings
from . import header, plug_ins, plugged, system
from .finding import Finding, Verdict


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")


def main(args: argparse.Namespace) -> int:
    verdicts = []
    for finding in _examine(load_settings(args.config)):
        print(finding, flush=True)
        verdicts.append(finding.verdict)
    failures = verdicts.count(Verdict.FAIL)
    print(f"\n{failures} to fix." if failures else "\nNothing to fix.")
    if Verdict.HELD in verdicts:
        print(f"To check what the service holds, stop it first: {system.STOP}")
    print("To try each button, key and lamp, choose the wiring test in the table's menu.")
    return 1 if failures else 0


def _examine(settings: Settings) -> Iterator[Finding]:
    seats = f"{'up to ' * settings.plug_in.enabled}{settings.seats} seats"
    yield Finding("settings", Verdict.OK, f"{seats}, {settings.rules.deck.name} deck")
    state = system.service_state()
    running = state == "active"
    yield system.service(state)
    yield from system.permissions(settings)
    if any(settings.pins()):
        yield from header.gpio(settings, running)
    if settings.display.interface == "i2c":
        yield from header.i2c(settings.display)
    on_spi = {part: header.spi(part, *place) for part, place in settings.spi_devices().items()}
    yield from on_spi.values()
    no_bus = "scanner" in on_spi and on_spi["scanner"].verdict is Verdict.FAIL
    if settings.hub.enabled:
        yield plugged.hub(settings.hub, running)
    if settings.plug_in.enabled:
        yield from plug_ins.devices(
            needs_buttons=not (settings.hub.enabled or settings.buttons.pins),
            needs_keypad=not settings.keypad.rows and settings.scanner.kind == "none",
        )
    if settings.scanner.kind == "camera":
        yield plugged.camera(settings.scanner, running)
    elif settings.scanner.kind != "none" and not no_bus:
        yield plugged.scanner(settings, running)
    if settings.phone_is_keypad:
        yield system.phone(settings.web)
    if settings.speaker.enabled:
        yield from plugged.sound(settings.speaker, running)
        yield from plugged.recordings(data_folder(None))
    yield from system.store(data_folder(None))
