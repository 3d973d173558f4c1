"""What must last through a restart of a game, and is no move."""

from collections.abc import Mapping
from typing import Any

from ...signals.storage import Notes
from ..outbox import Outbox


class Notebook:
    def __init__(self, stored: Mapping[str, Any], outbox: Outbox) -> None:
        self.stored, self._outbox = dict(stored), outbox

    def get(self, key: str, default: Any = None) -> Any:
        return self.stored.get(key, default)

    def set(self, **changes: Any) -> None:
        if any(self.stored.get(key) != value for key, value in changes.items()):
            self.stored |= changes
            self._outbox.effects.append(Notes(self.stored))
