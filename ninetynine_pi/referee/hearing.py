"""What the sources of presses can tell apart, and which seats they cannot hear at all."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ..rules.seats import SEATS
from ..signals.faults import Part
from ..signals.inputs import Button
from ..signals.sources import Source


class Hearing:
    def __init__(self, sources: Collection[Source]) -> None:
        self._sources = sources
        self._last: dict[int, tuple[Button, int]] = {}  # By seat: a press, and the stamp it got.

    def stamped(self, press: Button) -> Button:
        """A press that cannot be told from another seat's takes the stamp that that one has.

        It is compared with the other as that was made, not as it was recorded. Otherwise someone
        drumming on a third button could move the first of two close presses away from the second.
        """
        shared = [
            stamp
            for other, stamp in self._last.values()
            if other.seat != press.seat and _too_close(press, other)
        ]
        at = min(shared, default=press.at)
        self._last[press.seat] = press, at
        return press if at == press.at else replace(press, at=at)

    def unheard(
        self, faults: Collection[Part], lost: Mapping[Source, frozenset[int]]
    ) -> frozenset[int]:
        """A seat depends on the source of its last press, or until it has pressed, on them all."""

        def deaf(source: Source, seat: int) -> bool:
            return seat in lost.get(source, ()) or any(part in faults for part in source.parts)

        def relied_on(seat: int) -> Collection[Source]:
            return [self._last[seat][0].source] if seat in self._last else self._sources

        return frozenset(s for s in SEATS if any(deaf(source, s) for source in relied_on(s)))


def _too_close(one: Button, other: Button) -> bool:
    """A board's reports come in their true order, so there only one report's presses tie."""
    if one.board and one.board == other.board:
        return one.at == other.at
    return abs(one.at - other.at) <= max(one.source.resolution, other.source.resolution)
