"""What the tables share: logging, refusing to start in plain words, and stopping cleanly."""

import gc
import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..app import App
from ..devices.pins import NoPins
from ..store.store import InUse
from . import Failure


@contextmanager
def started(build: Callable[[], App], log_from: int = logging.INFO) -> Iterator[App]:
    """The program with its threads running. Ctrl-C and SIGTERM end `app.loop.run()`."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("ninetynine_pi").setLevel(log_from)
    try:
        app = build()
    except (InUse, NoPins) as error:
        raise Failure(str(error)) from error
    try:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: app.loop.stop())
        gc.freeze()  # All this lasts for good, and searching it would hold up a press.
        app.start()
        yield app
    finally:
        app.close()
