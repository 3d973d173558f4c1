"""What the last few seconds mean for the next key, scan or tap, kept so that a restart knows it."""

from typing import NamedTuple

from ...rules.text import SECOND
from ...signals.codes import CardCode
from ...signals.keys import Key
from ..packing import Packer
from ..sightings import Sighting
from .controls import Controls, Typing
from .guard import Wariness

PREFERENCE = "moment"
STIRRED_FOR = 15 * SECOND  # Any longer after a touch, what a reader sees is not worth a write.


class Moment(NamedTuple):
    wariness: Wariness
    stray_key: Key | None
    spelt: tuple[str, int]
    typing: Typing
    lobby_taps: tuple[tuple[int, int, bool], ...]


_PACKER = Packer(Moment, Typing, Wariness, Key, Sighting, CardCode)


class Memory:
    def __init__(self, controls: Controls) -> None:
        """Making one gives the controls and the sightings back what was stored, if anything was."""
        self._controls, self._table = controls, controls.table
        found = _PACKER.unpack(self._table.preferences.get(PREFERENCE))
        if found and found[0] <= self._table.outbox.now:
            then, moment, sightings = found
            controls.guard.wariness, controls.stray_key, controls.spelt, *rest = moment
            controls.typing, controls.lobby_taps = rest
            self._table.sightings.restore(sightings, then, self._table.outbox.now)
        self._stored_moment, self._stored_view = self._moment, self._view
        self._looked = self._table.outbox.now

    def due(self, touched: int) -> int | None:
        """A card's leaving the reader's view is stored too."""
        leaves = min(self._table.sightings.leave_view(self._looked), default=None)
        return leaves if leaves is not None and leaves - touched < STIRRED_FOR else None

    def store(self, touched: int, *, storing_anyway: bool) -> None:
        table, moment, view = self._table, self._moment, self._view
        now = self._looked = table.outbox.now
        stirred = view != self._stored_view and now - touched < STIRRED_FOR
        if stirred or storing_anyway or moment != self._stored_moment:
            self._stored_moment, self._stored_view = moment, view
            table.preferences.set(PREFERENCE, _PACKER.pack((now, moment, table.sightings.stored)))

    @property
    def _moment(self) -> Moment:
        controls = self._controls
        keys = controls.stray_key, controls.spelt, controls.typing
        return Moment(controls.guard.wariness, *keys, controls.lobby_taps)

    @property
    def _view(self) -> tuple[int, int]:
        sightings = self._table.sightings
        return sightings.changes, len(sightings.leave_view(self._table.outbox.now))
