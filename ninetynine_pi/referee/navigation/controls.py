"""What every mode can be asked, and the stack of those that a person has opened."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from ...signals.camera import Shown
from ...signals.keys import Key
from ...signals.screens import Screen
from ...signals.views import Keypad, Lamp
from ..sightings import Sighting
from ..table import Table
from .guard import AFTER_MENU, KeyGuard
from .holds import Holds


class Typing(NamedTuple):
    """What has been typed towards a called total."""

    keys: tuple[tuple[Key, int], ...] = ()  # Each with its stamp.
    wrong: tuple[tuple[int, int, int], ...] = ()  # Each a turn's number, its seat and a total.


class Mode(ABC):
    """The defaults are those of a mode that lies over the game, which goes on beneath it."""

    keypad = Keypad.MENU
    stops_time = True
    deaf_after = AFTER_MENU  # Once it closes, a card's key is ignored for this long.
    asks_for_a_card = False
    teaches_faces = False
    learns_buttons = False
    holds_last_into_play = False
    forgotten_after: int | None = None  # With no key for this long, it closes.

    def __init__(self, controls: "Controls") -> None:
        self.controls, self.table, self.outbox = controls, controls.table, controls.table.outbox

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    def key(self, key: Key, at: int) -> None: ...

    def press(self, seat: int, at: int) -> None:
        self.controls.phase().press(seat, at)

    def scan(self, seen: Sighting) -> bool:
        """Returns whether this read was news. If so, the card has had its answer."""
        return self.controls.phase().scan(seen)

    def shown(self, shown: Shown) -> None:  # noqa: B027
        """The camera's picture of a card, for a mode that `teaches_faces`."""

    def lamps(self) -> dict[int, Lamp]:
        return self.controls.phase().lamps()

    def is_for_a_sum(self, key: Key) -> bool:
        """Whether this key is more likely the start of a sum that is waiting, than a card."""
        return False

    def new_button(self, name: str) -> None:  # noqa: B027
        """A plug-in button that has no seat was pressed, or any while this mode learns them."""

    def tap_for(self, seat: int) -> None:  # noqa: B027
        """The menu's stand-in for a button that is dead."""

    @property
    def due(self) -> int | None:
        return None

    def tick(self) -> None:  # noqa: B027
        """Called once `due` has come."""

    def arrange(self) -> None:  # noqa: B027
        """Called after everything that happens, while this mode is on top."""

    def closed(self) -> None:  # noqa: B027
        """Called however it comes to be closed."""


class Controls:
    def __init__(self, table: Table, phase: Callable[[], Mode]) -> None:
        """`phase` gives the game's own mode as it is when asked, so nothing holds a stale one."""
        self.table, self.phase = table, phase
        self.holds = Holds(table.outbox, table.config.grace)
        self.guard = KeyGuard()
        self.opened: list[Mode] = []
        self.stray_key: Key | None = None  # The next player's card, keyed into a quiz.
        self.spelt = "", 0  # The digits of the last card keys, and the stamp of the latest.
        self.typing = Typing()
        self.just_changed = False  # The last key chose something, and left a menu open.
        # The latest, each with its seat, its stamp, and whether that seat had joined already.
        self.lobby_taps: tuple[tuple[int, int, bool], ...] = ()

    def open(self, mode: Mode) -> None:
        self.holds.cancel_keys()
        self.table.outbox.clear()
        self.opened.append(mode)

    def close(self, *, everything: bool = False) -> None:
        self.holds.cancel_keys()
        for _ in self.opened[0 if everything else -1 :]:
            self.opened.pop().closed()
