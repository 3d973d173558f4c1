"""A card was not read, so its player is asked. Everyone else may play on meanwhile."""

from ....rules.text import SECOND
from ....signals import screens
from ....signals.cues import Call
from ....signals.keys import Key
from ....signals.sources import Source
from ....signals.views import Keypad, Lamp
from ...live.events import Denied
from ...live.situation import Unread
from ..controls import Controls, Mode
from ..tips import how_to_enter_a_card

ASK_AGAIN = 8 * SECOND
MOST_TIMES = 3


class WhatCard(Mode):
    keypad = Keypad.ANSWER
    stops_time = False
    asks_for_a_card = True

    def __init__(self, controls: Controls, question: Unread) -> None:
        super().__init__(controls)
        self._who, self._pressed, self._times = self.table.who(question.seat), question.pressed, 0
        self.tick()

    @property
    def due(self) -> int | None:
        return self._asked_at + ASK_AGAIN if self._times < MOST_TIMES else None

    def tick(self) -> None:
        self._times, self._asked_at = self._times + 1, self.outbox.now
        self.outbox.say(Call.WHAT_CARD if self._pressed else Call.DID_YOU_PLAY, self._who)
        if self._times > 1 or self.table.roster.practising:
            self.outbox.cues.append(how_to_enter_a_card(self.table))

    def screen(self) -> screens.Screen:
        sees = {Source.SCANNER, Source.CAMERA} & {*self.table.config.sources}
        return screens.WhatCard(self._who, self._pressed, bool(sees))

    def lamps(self) -> dict[int, Lamp]:
        return {self.table.state.current.turn: Lamp.STEADY, self._who.seat: Lamp.BLINK}

    def is_for_a_sum(self, key: Key) -> bool:
        return self.controls.stray_key not in (None, key)

    def key(self, key: Key, at: int) -> None:
        """The answer is a card like any other. Undo says "nothing"."""
        if key is Key.UNDO:
            self.table.feed(Denied(at))
        else:
            self.controls.phase().key(key, at)
