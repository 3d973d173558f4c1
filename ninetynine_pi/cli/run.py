"""`ninetynine run`: the real table."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..app import App, Hardware
from ..config import Settings, data_folder, load_settings
from ..devices.hotspot import Hotspot
from ..devices.i2c import I2cConnection
from ..devices.pins import Pins, open_pins
from ..devices.plug_in.kernel import this_kernel
from ..signals.faults import Report
from .serving import started

if TYPE_CHECKING:
    from ..devices.speaker import Speaker


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
    parser.add_argument("--data", type=Path, metavar="DIR", help="where games are kept")


def main(args: Namespace) -> int:
    settings = load_settings(args.config)
    with started(lambda: App(settings, hardware(settings), data_folder(args.data))) as app:
        app.loop.run()
    return 0


def hardware(settings: Settings) -> Hardware:
    gpio, wired = settings.gpio, any(settings.pins())
    return Hardware(
        pins=lambda: open_pins(gpio.backend, gpio.chip) if wired else Pins(),
        i2c=lambda: I2cConnection(settings.display.bus, settings.display.address),
        speaker=partial(_speaker, settings.speaker.device),
        shut_down=_shut_down,
        plug_ins=this_kernel(),
        hotspot=Hotspot(),
    )


def _shut_down() -> None:
    from ..devices.power import shut_down

    shut_down()


def _speaker(device: str, report: Report) -> "Speaker":
    from ..devices.speaker import Speaker

    return Speaker(device, report)
