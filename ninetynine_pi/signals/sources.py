"""Where presses and cards come from, and how far each source can be trusted. In microseconds."""

from collections.abc import Iterable
from enum import Enum

from ..rules.text import MILLISECOND
from .faults import Part


class Source(Enum):
    """Each declares three things.

    - `delay`: the longest that one of its inputs can be on its way, after its stamp.
    - `resolution`: presses whose stamps are this close may have been made in either order.
    - `parts`: while one of these is failing, it hears no seat. A source that can lose some seats
      and keep the rest says which with `Unheard`.
    """

    # 150 ms of late delivery, and the debounce. The kernel or the hub stamps each edge.
    WIRED = "wired", 165, 0, (Part.PINS, Part.HUB)
    # A release waits out its bounce. Each device is asked in its own turn, every 10 ms at most.
    PLUG_IN = "plug-in", 50, 11, ()
    # A tablet's Wi-Fi. A keyboard reports two keys one after the other, in an order of its own.
    PAGE = "page", 250, 11, (Part.WEB,)
    KEYPAD = "keypad", 75, 0, ()  # Two scans must agree.
    PHONE = "phone", 0, 0, ()  # A key on the parent's page is stamped as it arrives.
    SCANNER = "scanner", 150, 0, ()  # A code with no ending is known by the silence after it.
    # No verdict waits for it. A hand can hide a card for seconds, which then goes into its place.
    CAMERA = "camera", 0, 0, ()

    def __init__(self, word: str, delay: int, resolution: int, parts: tuple[Part, ...]) -> None:
        self.word, self.parts = word, parts
        self.delay, self.resolution = delay * MILLISECOND, resolution * MILLISECOND


def presses_from(sources: Iterable[Source]) -> set[Source]:
    return {Source.WIRED, Source.PLUG_IN, Source.PAGE}.intersection(sources)


def verdict_wait(sources: Iterable[Source]) -> int:
    """After this long, nothing that could change a verdict is still on its way."""
    return max((source.delay + source.resolution for source in sources), default=0)
