"""Tells in the terminal what happens at the table, so that a new button proves itself at once."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from ..app import App
from ..english.terminal import READY, how_to_open_the_keys, line_of
from ..runtime.loop import monotonic
from ..runtime.worker import Worker
from ..signals.events import Event, Happened
from ..signals.faults import Part
from ..signals.inputs import Input, PairingInfo

MOST_WAITING = 1000  # Lines, for a terminal that has stopped taking them.


def goes_to_the_journal() -> bool:
    """A service's output is kept, so it must hold no child's name and no pairing code.

    systemd names the stream, since a terminal can inherit the variable (systemd.exec(5)).
    """
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    stream = os.fstat(sys.stdout.fileno())
    return journal == f"{stream.st_dev}:{stream.st_ino}"


class Commentary:
    """One of the loop's parts. A worker does the printing, so a terminal cannot hold up a race."""

    def __init__(self, app: App, *, phone_is_keypad: bool) -> None:
        self._referee, self._phone_is_keypad = app.referee, phone_is_keypad
        self._pairing_told: PairingInfo | None = None
        self._words_told = ""
        self._total_told: int | None = None
        self._lines = Worker(Part.PROGRAM, _print, lambda *_: None, monotonic, keep=MOST_WAITING)
        self._lines.put(READY)
        app.workers.append(self._lines)
        app.on_close(self._lines.stop)
        app.outputs.followers.append(self._tell)
        app.loop.parts.append(self)

    @property
    def due(self) -> int | None:
        news = self._phone_is_keypad and self._referee.table.pairing is not self._pairing_told
        return 0 if news else None

    def poll(self, now: int) -> list[Input]:
        if self.due is not None and (pairing := self._referee.table.pairing):
            self._pairing_told, words = pairing, how_to_open_the_keys(pairing)
            if words != self._words_told:
                self._words_told = words
                self._lines.put(words)
        return []

    def _tell(self, happened: Happened) -> None:
        """Whose turn it is follows every card, so it is told only with a total that is news."""
        if happened.event is not Event.TURN or happened.total != self._total_told:
            self._lines.put(line_of(happened))
        if happened.event in (Event.OPENED, Event.LAID, Event.TURN):
            self._total_told = happened.total


def _print(lines: Sequence[str]) -> None:
    with suppress(OSError):  # The game goes on if the terminal has gone.
        print(*lines, sep="\n", flush=True)
