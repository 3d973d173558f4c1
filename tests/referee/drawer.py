"""A store with no files, for tests that restart the referee thousands of times."""

import json
from copy import copy

from ninetynine_pi.signals.storage import SavedState, StoreCommand
from ninetynine_pi.store.pending import PendingRows


def fail(error):
    raise error


class Drawer:
    """It keeps the very rows that the store would write."""

    def __init__(self, saved):
        preferences = {key: json.dumps(value) for key, value in saved.preferences.items()}
        self._rows, self._waiting = PendingRows("run", preferences=preferences), []

    def keep(self, effects):
        self._waiting += [effect for effect in effects if isinstance(effect, StoreCommand)]

    def load(self):
        rows = self._rows = self._rows.after(self._waiting, 0.0, fail)
        self._waiting = []
        left = {game.id: game for game in rows.changes if hasattr(game, "setup")}
        left.pop(rows.game and rows.game.id, None)
        return SavedState(
            {key: json.loads(value) for key, value in rows.preferences.items()},
            game=rows.game and rows.game.saved(),
            unfinished=tuple(g.saved() for g in left.values() if g.setup and g.result is None),
            last_number=rows.last_number,
        )

    def copy(self):
        self.load()
        other = copy(self)
        other._waiting = []
        return other
