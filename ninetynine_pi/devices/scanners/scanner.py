"""Keeps a reader connected: looks until one is found, and again when it goes."""

import logging
import threading

from ...signals.faults import Part, Report
from ...signals.inputs import Clock, Post
from .connection import Finder, NoReader, ReaderConnection

SEARCH_SECONDS = 2.0

log = logging.getLogger(__name__)


class Scanner:
    """One thread searches, and sleeps once there is a reader. Each open device has its own.

    Many readers say nothing until they see a card, so all that might be one are heard at once.
    """

    def __init__(self, finder: Finder, post: Post, report: Report, clock: Clock) -> None:
        self._finder, self._post, self._report, self._clock = finder, post, report, clock
        self._connections: dict[str, ReaderConnection] = {}
        self._known: str | None = None  # The identity of the last reader, if there has been one.
        self._refusal: str | None = None
        self._said: str | None = ""
        self._stopping = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="scanner", daemon=True)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        """A reader that is plugged in is open by the time that this returns."""
        with self._changed:
            self._search()
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            for connection in self._connections.values():
                connection.cancel()
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._connections, timeout=2)
        if self.alive:
            self._thread.join(2)

    def send(self, data: bytes) -> None:
        """Write to the open port. On `loop://` the bytes come back, as if from a reader."""
        with self._changed:
            connections = list(self._connections.values())
        for connection in connections:
            connection.send(data)

    @property
    def _found(self) -> bool:
        return any(connection.trusted for connection in self._connections.values())

    def _run(self) -> None:
        with self._changed:
            while not self._stopping:
                if self._found:
                    self._changed.wait()
                # Always after a pause, so that a port that opens and fails cannot spin.
                elif not self._changed.wait_for(lambda: self._stopping, SEARCH_SECONDS):
                    self._search()

    def _search(self) -> None:
        if self._found:
            return
        self._refusal = None
        for place in self._finder.places():
            if place not in self._connections:
                try:
                    connection = self._connections[place] = self._finder.open(place)
                except NoReader as error:
                    self._refusal = self._refusal or str(error)
                else:
                    threading.Thread(
                        target=self._listen, args=(place, connection), name="reader", daemon=True
                    ).start()
        self._review()

    def _listen(self, place: str, connection: ReaderConnection) -> None:
        try:
            connection.listen(self._post, self._clock, self._review)
        except Exception as error:  # A hang-up comes as any of several kinds, termios.error too.
            log.debug("lost %s: %s", place, type(error).__name__)
        finally:
            with self._changed:
                del self._connections[place]
                connection.close()
                self._review()

    def _review(self) -> None:
        """Let go of devices that are not the reader, and say how things stand."""
        with self._changed:
            self._changed.notify_all()
            connections = self._connections.values()
            if self._found:
                for connection in connections:
                    if connection.trusted:
                        self._known = connection.identity
                    else:
                        connection.cancel()
            elif any(connection.trusted is None for connection in connections):
                return
            problem = self._problem()
            if problem != self._said and not self._stopping:
                self._said = problem
                self._report(Part.SCANNER, problem)

    def _problem(self) -> str | None:
        identities = {connection.identity for connection in self._connections.values()} - {""}
        if self._found:
            return next(each.refusal for each in self._connections.values() if each.trusted)
        if self._known in identities:
            return None
        if self._known is None and self._finder.patient(listening=bool(self._connections)):
            return None
        return self._refusal or self._finder.missing
