"""The game is paused. Children pass by and hit things, so only a hold ends it."""

from ....english.screen import Text
from ....rules.deck import Card
from ....rules.moves import Word
from ....rules.text import SECOND
from ....signals.keys import Key
from ....signals.screens import Notice, Picture, Screen
from ....signals.views import Lamp
from ...corrections import correct
from ..holds import Hold
from .game import GameMode


class Pause(GameMode):
    stops_time = True

    def screen(self) -> Screen:
        return Notice(Picture.PAUSE, Text.PAUSED, Text.HOLD_TO_GO_ON, self.table.total)

    def lamps(self) -> dict[int, Lamp]:
        return {}

    def key(self, key: Key, at: int) -> None:
        if key is Key.MENU:
            super().key(key, at)
        else:
            self._refuse()

    def press(self, seat: int, at: int) -> None:
        hold = Hold(at, SECOND, lambda: self.tap_for(seat), self._refuse, Text.GO_ON_NOW)
        self.controls.holds.begin(seat, hold)

    def tap_for(self, seat: int) -> None:
        correct(self.table, Word.RESUME)

    def card(self, card: Card, code: str | None, at: int) -> None:
        self._refuse()

    def _refuse(self) -> None:
        self.outbox.refuse(Text.PAUSED, Text.HOLD_TO_GO_ON)
