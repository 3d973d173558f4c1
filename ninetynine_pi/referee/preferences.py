"""What the family has chosen at the table, kept from game to game."""

from collections.abc import Mapping
from typing import Any

from ..signals.cues import LOUDEST, Talk
from ..signals.effects import Effect
from ..signals.storage import Remember


class Preferences:
    """A value that this release cannot read is left as it is, and the usual one is used."""

    def __init__(self, stored: Mapping[str, Any], out: list[Effect]) -> None:
        self.stored, self._out = dict(stored), out

    def get(self, key: str) -> Any:
        return self.stored.get(key)

    def listed(self, key: str) -> list[Any]:
        value = self.get(key)
        return value if isinstance(value, list) else []

    def set(self, key: str, value: Any) -> None:
        if self.get(key) != value:
            self.stored[key] = value
            self._out.append(Remember(key, value))

    @property
    def volume(self) -> int:
        """0 while the table is quiet."""
        volume = 0 if self.get("quiet") else self.get("volume")
        return int(volume) if volume in range(LOUDEST + 1) else LOUDEST - 1

    @property
    def scorekeeper(self) -> bool | None:
        """Whether one person keys all the cards, or None if the table is to work that out."""
        named = self.get("scorekeeper")
        return named if isinstance(named, bool) else None

    @property
    def voice(self) -> bool:
        return self.get("voice") is not False

    @property
    def talk(self) -> Talk:
        return next((talk for talk in Talk if talk == self.get("talk")), Talk.EVERYTHING)

    @property
    def tips(self) -> bool:
        """Whether a quiet table is told what comes next."""
        can_be_heard = self.voice and self.volume > 0 and self.talk is not Talk.TOTALS
        return self.get("tips") is not False and can_be_heard
