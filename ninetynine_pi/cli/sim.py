"""`ninetynine sim`: the virtual table."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ..config import Settings, Web, load_settings
from ..sim.virtual import HOME, VirtualTable, virtual_settings
from .browser import free_port, page_arguments, served_at, show
from .serving import started


def arguments(parser: ArgumentParser) -> None:
    page_arguments(parser)
    parser.add_argument("--data", type=Path, metavar="DIR", help="keep games here; default: do not")
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="take the rules, seats and keypad from it"
    )


def main(args: Namespace) -> int:
    given = load_settings(args.config) if args.config else Settings()
    settings = virtual_settings(given, free_port(args, Web()))
    with (
        TemporaryDirectory() as scratch,
        started(lambda: VirtualTable(settings, args.data or Path(scratch), Random()).app) as app,
    ):
        show(served_at(app) + HOME, args)
        app.loop.run()
    return 0
