"""One card laid is one play, however often a reader sees it.

Which cards are among the discards follows from the game's moves, so undo and a restart need no
care. All that is remembered here is what the reader has had in view.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..rules.text import SECOND
from ..signals.codes import CardCode

OUT_OF_VIEW = 3 * SECOND // 2  # Or longer than this reader takes to repeat itself,
UNTRIED = 3 * SECOND  # which is taken to be up to this until it has.
SLOWEST_REPEAT = 6 * SECOND
LEFT_OVER = 4 * SECOND  # The same, for a card that lay there as a round ended and hands gather.
REMEMBERED = 15 * SECOND
READER_START = 1 * SECOND
RESTING = 3  # A card that has been read this often in one stay is lying under the reader.


@dataclass
class Sighting:
    """One card, for as long as the reader keeps seeing it."""

    code: str  # As it was read.
    at: int  # When it was last read.
    card: CardCode | None = None
    reads: int = 0  # In this stay.
    answered: bool = False  # In this stay: it has counted, or been refused.
    gathered: bool = False  # It came before the dealer's tap, so may count after it.
    left_over: bool = False
    queried_at: int | None = None  # Refused on suspicion, so it will be believed next time.

    @property
    def name(self) -> str:
        """What a move calls this card, whichever code it carries."""
        return str(self.card or self.code)


class Sightings:
    def __init__(self, now: int, resting: Iterable[str]) -> None:
        """`resting` are cards that may be lying under the reader already."""
        self._seen = {
            name: Sighting(name, now + READER_START, answered=True, left_over=True)
            for name in resting
        }
        self._last: Sighting | None = None
        self._repeats: deque[int] = deque(maxlen=5)
        self.changes = 0  # Counts all but the reads of a card that is resting.

    @property
    def stored(self) -> tuple[object, ...]:
        return tuple(self._seen.items()), self._last, tuple(self._repeats)

    def restore(self, stored: Any, then: int, now: int) -> None:
        """A card that was not seen to leave before the table went off may be lying there still."""
        seen, self._last, repeats = stored
        self._seen, self._repeats = dict(seen), deque(repeats, maxlen=5)
        for each in [each for each in self._seen.values() if self._in_view(each, then)]:
            if each.reads >= RESTING or (each is self._last and not self._in_view(each, now)):
                each.at, each.left_over = now + READER_START, True

    def see(self, code: str, card: CardCode | None, at: int) -> Sighting:
        self._seen = {name: seen for name, seen in self._seen.items() if at - seen.at < REMEMBERED}
        name = str(card or code)
        earlier = self._seen.get(name) or self._seen.get(code)
        since = at - earlier.at if earlier else REMEMBERED
        seen = earlier if earlier and self._in_view(earlier, at) else None
        if earlier and earlier is self._last and since <= SLOWEST_REPEAT:
            self._repeats.append(since)
        seen = seen or Sighting(code, at, queried_at=earlier.queried_at if earlier else None)
        seen.code, seen.at, seen.card, seen.reads = code, at, card, seen.reads + 1
        self._last = self._seen[name] = self._seen[code] = seen
        self.changes += seen.reads <= RESTING
        return seen

    def in_view(self, name: str, at: int) -> bool:
        return name in self._seen and at - self._seen[name].at < self._out_of_view(OUT_OF_VIEW)

    def resting(self, now: int) -> list[str]:
        lying = (seen for seen in self._seen.values() if seen.answered and self._in_view(seen, now))
        return sorted({seen.name for seen in lying})

    def leave_view(self, now: int) -> list[int]:
        """Returns when each card that is in view will have left it, unless it is read again."""
        return [end for seen in self._seen.values() if (end := self._in_view_until(seen)) > now]

    def lifted(self) -> None:
        self._seen, self._last = {}, None
        self.changes += 1

    def forget_queries(self) -> None:
        for seen in self._seen.values():
            seen.queried_at = None

    def round_over(self) -> None:
        self.forget_queries()
        for seen in self._seen.values():
            seen.left_over = seen.answered

    def _in_view(self, seen: Sighting, at: int) -> bool:
        return at < self._in_view_until(seen)

    def _in_view_until(self, seen: Sighting) -> int:
        """A card that has been read since shows that this one's reader is not merely slow."""
        untried = UNTRIED if seen is self._last else OUT_OF_VIEW
        return seen.at + max(self._out_of_view(untried), LEFT_OVER if seen.left_over else 0)

    def _out_of_view(self, untried: int) -> int:
        repeats = sorted(self._repeats)
        return max(OUT_OF_VIEW, repeats[len(repeats) // 2] * 5 // 4) if repeats else untried
