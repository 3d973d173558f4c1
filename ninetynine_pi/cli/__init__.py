"""The `ninetynine` command.

Each command is a module with `arguments(parser)` and `main(args) -> int`, imported only when it is
used, since several need a heavy library that the others do without: aiohttp, reportlab or OpenCV.
A command gives up by raising `Unreadable` (bad input, status 2) or `Failure` (status 1).
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..rules.text import Unreadable

COMMANDS = {
    "play": "referee real cards on this computer, in a browser",
    "run": "referee the real table",
    "sim": "play at the virtual table, in a browser",
    "replay": "judge a game record",
    "trace": "run the whole table on a file of raw inputs",
    "history": "list past games",
    "export": "write a past game as a record, or its raw inputs",
    "print": "make a guide, cards, stickers, labels or set-up codes as a PDF",
    "phrases": "list the phrases that a family can record, with their file names",
    "recognise": "read cards in pictures, as the camera does",
    "hub": "put the firmware on a Pico button hub",
    "doctor": "check the set-up and name each fix",
}


class Failure(Exception):
    """A command cannot go on. The message says why, and what to do."""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="ninetynine", description="A referee for Ninety-Nine.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, job in COMMANDS.items():
        command = commands.add_parser(name, help=job, description=f"{job[0].upper()}{job[1:]}.")
        if words[:1] == [name]:
            module = import_module(f"{__name__}.{name}")
            module.arguments(command)
            command.set_defaults(main=module.main)
    args = parser.parse_args(words or ["--help"])
    if hasattr(sys.stdout, "reconfigure"):  # A name may hold letters that this terminal lacks.
        sys.stdout.reconfigure(errors="replace")
    try:
        status = int(args.main(args))
        sys.stdout.flush()
    except (Unreadable, Failure) as error:
        sys.stderr.write(f"ninetynine: {error}\n")  # `print` here may be the command's module.
        return 2 if isinstance(error, Unreadable) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
