"""A camera over the discards: a USB webcam, or a Pi's own on its ribbon.

OpenCV takes seconds to import and tens of milliseconds over a picture, so it runs in a process of
its own, at a lower priority. This keeps that process going, and passes messages to and from it.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from ..signals.camera import Glimpse, Laid, Peek, Shown, Status, Watch
from ..signals.faults import Part, Report
from ..signals.inputs import Clock, Post

RETRY_SECONDS = 1.0
STARTS_WITHIN_SECONDS = 90.0
HUNG_AFTER_SECONDS = 15.0
NICENESS = 5
LIBRARIES = ("cv2", "zxingcpp")
NOT_INSTALLED = (
    "the camera needs OpenCV; run the installer again with --camera,"
    " or pip install 'ninetynine-pi[camera]'"
)
STOPPED = "the camera's program stopped, and is being started again"


def is_installed() -> bool:
    return all(map(find_spec, LIBRARIES))


class Camera:
    def __init__(self, port: str, post: Post, report: Report, clock: Clock) -> None:
        self._port, self._post, self._report, self._clock = port, post, report, clock
        self.status: Status | None = None
        self._watch = Watch({})
        self._peeking = self._stopping = self._ended = False
        self._glimpse: Glimpse | None = None
        self._deadline = 0.0
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        if self.alive:
            self._thread.join(2)

    def watch(self, watch: Watch) -> None:
        """Returns at once."""
        with self._changed:
            self._watch = watch
            self._changed.notify_all()

    def view(self, seconds: float = 2.0) -> bytes | None:
        """The next picture, as a JPEG, if one comes in time."""
        with self._changed:
            self._peeking, self._glimpse = True, None
            self._changed.notify_all()
            glimpse = self._changed.wait_for(lambda: self._glimpse, seconds)
        return glimpse.jpeg if glimpse else None

    def first_status(self) -> Status:
        with self._changed:
            status = self._changed.wait_for(lambda: self.status, STARTS_WITHIN_SECONDS)
        return status or Status(STOPPED)

    def _run(self) -> None:
        while not self._stopping:
            if installed := is_installed():
                with suppress(OSError):
                    self._run_once()
            if not self._stopping:
                self._say(Status(STOPPED if installed else NOT_INSTALLED))
            with self._changed:
                self._changed.wait_for(lambda: self._stopping, RETRY_SECONDS)

    def _run_once(self) -> None:
        package = Path(__file__).parents[1]
        command = [sys.executable, "-m", f"{package.name}.camera", self._port]
        pipe = subprocess.PIPE
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=package.parent)
        self._ended, self._deadline = False, time.monotonic() + STARTS_WITHIN_SECONDS
        talkers = [
            threading.Thread(target=talk, args=(end,), name="camera", daemon=True)
            for talk, end in ((self._tell, child.stdin), (self._listen, child.stdout))
        ]
        for talker in talkers:
            talker.start()
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
        with self._changed:
            while not (self._stopping or self._ended) and time.monotonic() < self._deadline:
                self._changed.wait(self._deadline - time.monotonic())
            self._ended = True
            self._changed.notify_all()
        child.kill()
        child.wait()
        for talker in talkers:
            talker.join()

    def _tell(self, pipe: IO[bytes]) -> None:
        """A pipe holds less than the taught faces, so only this thread may wait on it."""
        told: Watch | None = None
        with suppress(OSError), pipe:
            while True:
                with self._changed:
                    while not (self._ended or self._peeking or self._watch is not told):
                        self._changed.wait()
                    if self._ended:
                        return
                    order: Watch | Peek = Peek()
                    if self._watch is not told:
                        order = told = self._watch
                    else:
                        self._peeking = False
                pickle.dump(order, pipe)
                pipe.flush()

    def _listen(self, pipe: IO[bytes]) -> None:
        try:
            with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
                while True:
                    self._hear(pickle.load(pipe))
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _hear(self, message: Laid | Shown | Glimpse | Status) -> None:
        with self._changed:
            self._deadline = time.monotonic() + HUNG_AFTER_SECONDS
            if isinstance(message, Glimpse):
                self._glimpse = message
            self._changed.notify_all()
        if isinstance(message, Status):
            self._say(message)
        elif isinstance(message, Laid | Shown):
            age = max(0, time.monotonic_ns() // 1000 - message.at)
            self._post(replace(message, at=self._clock() - age))

    def _say(self, status: Status) -> None:
        self._report(Part.SCANNER, status.problem)
        with self._changed:
            self.status = status
            self._changed.notify_all()
