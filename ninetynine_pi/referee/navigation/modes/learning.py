"""Giving plug-in buttons their seats, by pressing each in turn."""

from collections.abc import Mapping, Sequence

from ....english.screen import Text
from ....rules.moves import Join, Leave
from ....rules.text import SECOND
from ....signals import screens
from ....signals.cues import Call
from ....signals.keys import Key
from ....signals.views import Keypad, Lamp
from ...corrections import correct
from ...sightings import Sighting
from ..controls import Controls, Mode


class Learning(Mode):
    """Asks for the button of each of `seats`. Undo takes one back, and any other key ends it.

    Nothing changes until the first press. Then, if `afresh`, every other button is forgotten.
    """

    learns_buttons = True
    patience = 45 * SECOND

    def __init__(self, controls: Controls, seats: Sequence[int], *, afresh: bool = False) -> None:
        super().__init__(controls)
        self._seats, self._afresh = seats, afresh
        self._before: list[Mapping[int, str]] = []  # The buttons as they were, for each Undo.
        self._due = self.outbox.now + self.patience

    @property
    def due(self) -> int:
        return self._due

    @property
    def _done(self) -> Sequence[int]:
        return self._seats[: len(self._before)]

    @property
    def _asked(self) -> int:
        return self._seats[len(self._before)]

    def ask(self) -> "Learning":
        self.outbox.say(Call.YOUR_BUTTON, self.table.who(self._asked))
        return self

    def tick(self) -> None:
        self.controls.close()

    def screen(self) -> screens.Screen:
        prompt = Text.NEXT_BUTTON if self._done else Text.PRESS_YOUR_BUTTON
        words = prompt(who=self.table.who(self._asked))
        return screens.Lobby(Text.NEW_BUTTONS, self._asked, tuple(self.lamps()), words)

    def lamps(self) -> dict[int, Lamp]:
        return dict.fromkeys(self._done, Lamp.STEADY)

    def new_button(self, name: str) -> None:
        learned, seat = self.table.learned, self._asked
        self._due = self.outbox.now + self.patience
        if learned.seat_of(name) in self._done:
            self.outbox.say(Call.CLICK)
            return
        self._before.append(learned.by_seat)
        if self._afresh and len(self._before) == 1:
            learned.set({})
        learned.learn(seat, name)
        self._welcome(seat)

    def key(self, key: Key, at: int) -> None:
        if key is Key.UNDO and self._before:
            self.table.learned.set(self._before.pop())
            self._due = self.outbox.now + self.patience
            self.ask()
        else:
            self.outbox.say(Call.DONE if self._before else Call.CLICK)
            self.controls.close(everything=bool(self._before))

    def _welcome(self, seat: int) -> None:
        if len(self._done) < len(self._seats):
            self.outbox.say(Call.DRAW, self.table.who(seat))
            self.ask()
        else:
            self.outbox.say(Call.DONE)
            self.controls.close(everything=True)


class Joining(Learning):
    """In the lobby a new button joins as it is learned, and the opening card starts the game."""

    keypad = Keypad.CARDS
    patience = 15 * SECOND

    def __init__(self, controls: Controls) -> None:
        table = controls.table
        super().__init__(
            controls, [s for s in table.roster.seats if s not in table.learned.by_seat]
        )

    def lamps(self) -> dict[int, Lamp]:
        return self.controls.phase().lamps()

    def new_button(self, name: str) -> None:
        if seat := self.table.learned.seat_of(name):
            self._join(seat)
        else:
            super().new_button(name)

    def key(self, key: Key, at: int) -> None:
        if key is Key.UNDO and self._done:
            correct(self.table, Leave(self._done[-1]))
        if key in (Key.UNDO, Key.MENU):
            super().key(key, at)
        else:
            self.controls.close()
            self.controls.phase().key(key, at)

    def scan(self, seen: Sighting) -> bool:
        news = super().scan(seen)
        if self.table.live:
            self.controls.close()
        return news

    def _welcome(self, seat: int) -> None:
        self._join(seat)
        if len(self._done) == len(self._seats):
            self.controls.close()

    def _join(self, seat: int) -> None:
        roster = self.table.roster
        if seat not in roster.joined and not (roster.groups and roster.groups.final):
            correct(self.table, Join(seat, self.table.who(seat).name))
