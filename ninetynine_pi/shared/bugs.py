"""Exceptions that are the program's own mistakes, and no fault of any part."""

import logging
import traceback

log = logging.getLogger(__name__)


class Bugs:
    """Logs each once, however often it is met: a retry every second must not fill the SD card."""

    def __init__(self) -> None:
        self._seen: set[object] = set()

    def is_new(self, error: BaseException) -> bool:
        """Told apart by where they were raised, since the message may differ each time."""
        lines = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
        bug = (type(error), *lines)
        new = bug not in self._seen
        self._seen.add(bug)
        return new

    def logged(self, error: BaseException, where: str) -> str:
        """Gives the words for the list of faults."""
        problem = f"a mistake in the program's {where} code ({type(error).__name__})"
        if self.is_new(error):
            log.error("%s; please report this:", problem, exc_info=error)
        return f"{problem}; the log has the details"
