"""The whole program on virtual hardware and a fake clock.

No thread runs: `wait_until` moves the clock from one due time to the next, and steps the loop and
the workers itself.
"""

from collections.abc import Iterable
from pathlib import Path

from ..app import App, Hardware
from ..config import Settings
from ..devices.plug_in.kernel import Kernel
from ..rules.text import SECOND
from ..runtime.phones import Hotspot
from ..signals.cues import Sound
from ..signals.faults import Part
from ..signals.sources import Source
from .header import Header
from .panel import Panel

SWITCHED_ON = 1000 * SECOND  # No monotonic clock reads 0 by the time that a program has started.


class SteppedTable:
    """Without `draws`, nothing is drawn or sounded, which is far quicker."""

    sources: tuple[Source, ...] = ()  # In place of those that the settings give.
    plug_ins: Kernel | None = None
    hotspot: Hotspot | None = None
    outlives_bugs = False

    def __init__(self, settings: Settings, folder: Path, *, draws: bool = True) -> None:
        self.settings, self.folder, self.draws = settings, folder, draws
        self.now = SWITCHED_ON
        self.epoch = 1_800_000_000.0  # The date when the clock read 0.
        self.sounds: list[tuple[int, Sound]] = []
        self.shut_downs: list[int] = []
        self.panel = Panel(settings.display.driver)
        self.power_on()

    def power_on(self, held: Iterable[int] = ()) -> None:
        self.header = Header(self.settings, self.clock)
        for seat in held:
            self.header.button(seat, True)
        hardware = Hardware(
            pins=self.header.open,
            i2c=self.panel.connect,
            speaker=lambda report: None,
            shut_down=lambda: self.shut_downs.append(self.now),
            clock=self.clock,
            calendar=lambda: self.epoch + self.now / SECOND,
            sources=self.sources,
            plug_ins=self.plug_ins,
            hotspot=self.hotspot,
            outlives_bugs=self.outlives_bugs,
        )
        self.app = App(self.settings, hardware, self.folder)
        self.app.outputs.listeners.append(lambda sound: self.sounds.append((self.now, sound)))
        self.step()

    def close(self) -> None:
        self.app.close()

    def clock(self) -> int:
        return self.now

    def step(self, wait: float = 0) -> None:
        """`wait` is real seconds, for an input that a thread is about to post."""
        for _ in range(2):  # A worker may have a fault to report.
            self.app.loop.step(wait)
            wait = 0
            for worker in self.app.workers:
                if self.draws or worker.part not in (Part.DISPLAY, Part.SOUND):
                    worker.work()

    def wait_until(self, end: int) -> None:
        self.step()
        while (due := self._due()) is not None and due <= end:
            self.now = max(self.now, due)
            self.step()
        self.now = end

    def _due(self) -> int | None:
        return self.app.loop.due
