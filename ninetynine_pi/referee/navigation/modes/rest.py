"""The table left alone: asleep, and after some hours asking whether to go on."""

from ....english.screen import Text
from ....rules.text import SECOND
from ....signals.cues import Call
from ....signals.keys import Key
from ....signals.screens import Notice, Picture, Screen
from ....signals.views import Keypad, Lamp
from ...live.events import PressesMissed
from ...outbox import GLANCE
from ...sightings import Sighting
from ..controls import Controls, Mode
from ..holds import Hold

STALE_SECONDS = 3 * 3600
NEW_GAME = 2 * SECOND


class Sleep(Mode):
    """A button or key that wakes it does nothing else, since nobody could see what it would do."""

    def __init__(self, controls: Controls, since: int, beneath: Keypad) -> None:
        super().__init__(controls)
        self._since, self.keypad = since, beneath

    @staticmethod
    def explain(controls: Controls) -> None:
        if not controls.opened:
            controls.table.outbox.show(Notice(Picture.YES, Text.AWAKE, Text.PRESS_AGAIN), GLANCE)

    def screen(self) -> Screen:
        return Notice(Picture.PAUSE, Text.ASLEEP)

    def lamps(self) -> dict[int, Lamp]:
        return {}

    def key(self, key: Key, at: int) -> None:
        """None comes: it has woken first."""

    def wake(self) -> None:
        self.controls.close()
        self.outbox.say(Call.CLICK)
        if self.table.live:
            self.table.feed(PressesMissed(self.outbox.now))
        ask_if_stale(self.controls, (self.outbox.now - self._since) / SECOND)


def ask_if_stale(controls: Controls, seconds: float) -> None:
    table = controls.table
    if seconds >= STALE_SECONDS and table.live and table.state.winner is None:
        controls.close(everything=True)
        controls.open(GoOn(controls))


class GoOn(Mode):
    def screen(self) -> Screen:
        return Notice(Picture.QUESTION, Text.GO_ON_NOW, Text.TAP_OR_HOLD)

    def press(self, seat: int, at: int) -> None:
        hold = Hold(at, NEW_GAME, self.table.new_game, self._go_on, Text.ASK_NEW_GAME)
        self.controls.holds.begin(seat, hold)

    def key(self, key: Key, at: int) -> None:
        self._go_on()

    def scan(self, seen: Sighting) -> bool:
        """This card may be meant to open a new game."""
        if not seen.answered:
            self.outbox.say(Call.NOT_NOW)
        return not seen.answered

    def _go_on(self) -> None:
        self.controls.close()
        self.table.greet(Call.WELCOME_BACK)
