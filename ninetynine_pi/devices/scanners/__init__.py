"""Card readers. Each kind is a pure decoder and a thin port; `Scanner` keeps one connected."""

from ...signals.faults import Report
from ...signals.inputs import Clock, Post
from .connection import Finder, NoReader
from .keyboard_reader import KeyboardFinder
from .pn532_reader import Pn532Finder
from .rc522 import Rc522Finder
from .scanner import Scanner
from .serial_reader import SerialFinder

__all__ = ["NoReader", "Scanner", "find_scanner", "open_scanner"]


def open_scanner(
    kind: str, port: str, baud: int | None, post: Post, report: Report, clock: Clock
) -> Scanner:
    """A scanner that is ready to `start`. A missing reader is reported, never raised."""
    return Scanner(_finder(kind, port, baud), post, report, clock)


def find_scanner(kind: str, port: str, baud: int | None) -> str:
    """Describe the reader, or raise `NoReader` with the fix. Takes a second or so for each port."""
    finder = _finder(kind, port, baud)
    unproven, problem = [], None
    for place in finder.places():
        try:
            connection = finder.open(place)
            try:
                description = connection.describe()
            finally:
                connection.close()
        except NoReader as error:
            problem = problem or str(error)
        except OSError:
            continue  # Unplugged while it was being asked.
        else:
            if description and connection.trusted:
                return description
            if description:
                unproven.append(description)
    if problem or not unproven:
        raise NoReader(problem or finder.missing)
    return "; ".join(unproven)


def _finder(kind: str, port: str, baud: int | None) -> Finder:
    if kind == "serial":
        return SerialFinder(port, baud)
    if kind == "keyboard":
        return KeyboardFinder(port)
    if kind == "pn532":
        return Pn532Finder(port, baud)
    if kind == "rc522":
        return Rc522Finder(port)
    raise ValueError(f"no reader is of the kind {kind!r}")
