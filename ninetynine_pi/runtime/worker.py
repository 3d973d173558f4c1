"""The one kind of worker, for every output that can be slow: the loop hands over and moves on."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ..shared.bugs import Bugs
from ..signals.faults import Part, PartFault, Report
from ..signals.inputs import Clock

RETRY_SECONDS = 1.0
GIVE_WAY_SECONDS = 0.004  # Threads share one interpreter, so the urgent worker gets a start.

T = TypeVar("T")


class Worker(Generic[T]):
    """Gives `job` all that has piled up since its last call, oldest first.

    If the job raises, the same items come again a little later with any new ones behind them. A
    `PartFault` or an `OSError` is the part's fault, and anything else is the program's. With
    `keep`, only that many of the newest are ever waiting. Until `start` there is no thread and no
    waiting, and a test calls `work` itself.
    """

    def __init__(
        self,
        part: Part,
        job: Callable[[Sequence[T]], None],
        report: Report,
        clock: Clock,
        *,
        keep: int | None = None,
        urgent: bool = False,
    ) -> None:
        self.part = part
        self.busy_since: int | None = None
        self._job, self._report, self._clock, self._keep = job, report, clock, keep
        self._items: deque[T] = deque(maxlen=keep)
        self._changed = threading.Condition()
        self._urgent, self._stopping = urgent, False
        self._bugs, self._bug_shown = Bugs(), False
        self._thread = threading.Thread(target=self._run, name=part.value, daemon=True)

    def put(self, *items: T) -> None:
        with self._changed:
            self._items.extend(items)
            self._changed.notify()

    @property
    def has_work(self) -> bool:
        with self._changed:
            return bool(self._items) or self.busy_since is not None

    def interrupted(self, seconds: float) -> bool:
        """For a job that takes time on purpose: wait, but not once there is something newer."""
        if not self._thread.is_alive():
            return False
        with self._changed:
            return bool(self._changed.wait_for(lambda: self._items or self._stopping, seconds))

    def work(self) -> bool:
        """Do what is waiting, and say whether that went well."""
        with self._changed:
            items = list(self._items)
            if not items:
                return True
            self._items.clear()
            self.busy_since = self._clock()
        try:
            self._job(items)
        except Exception as error:
            with self._changed:
                self._items = deque([*items, *self._items], maxlen=self._keep)
            if isinstance(error, PartFault | OSError):
                self._report(self.part, str(error) or type(error).__name__)
            else:
                self._bug_shown = True
                self._report(Part.PROGRAM, self._bugs.logged(error, self.part.value))
            return False
        finally:
            self.busy_since = None
        if self._bug_shown:
            self._bug_shown = False
            self._report(Part.PROGRAM, None)
        self._report(self.part, None)
        return True

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float = 10.0) -> None:
        """Finish what is waiting, if that can be done in time."""
        with self._changed:
            self._stopping = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join(seconds)

    def _run(self) -> None:
        while not self._stopping:
            with self._changed:
                self._changed.wait_for(lambda: self._items or self._stopping)
            if not self._urgent:
                time.sleep(GIVE_WAY_SECONDS)
            if not self.work():
                with self._changed:
                    self._changed.wait_for(lambda: self._stopping, RETRY_SECONDS)
        self.work()
