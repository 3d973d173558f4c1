"""Asking a card's player which value they mean, when more than one is safe."""

from functools import partial

from ....signals import screens
from ....signals.cues import Call
from ....signals.keys import CARD_KEYS, Key
from ....signals.views import Keypad
from ...live.events import Chose, Denied
from ...live.situation import Unchosen
from ..controls import Controls
from ..guard import AFTER_CHOICE
from .menu import Item, Menu, Then


class Choice(Menu):
    keypad = Keypad.ANSWER
    deaf_after = AFTER_CHOICE
    forgotten_after = None

    def __init__(self, controls: Controls, question: Unchosen) -> None:
        def choose(value: int) -> None:
            self.table.feed(Chose(self.outbox.now, value))

        items = [
            Item(str(value), partial(choose, value), then=Then.STAY) for value in question.values
        ]
        super().__init__(controls, question.card.name, lambda: items)
        self._question = question
        self.outbox.say(Call.CHOOSE)

    def key(self, key: Key, at: int) -> None:
        """Beside its place in the list, a value can be chosen by its own key, such as -10."""
        labels = [str(value) for value in self._question.values]
        if key.value in labels and not (key.number and key.number <= len(labels)):
            key = CARD_KEYS[labels.index(key.value)]
        if key is Key.UNDO:
            self.table.feed(Denied(at))
        else:
            super().key(key, at)

    def screen(self) -> screens.Screen:
        asked, keypad = self._question, self.table.config.keypad
        who = self.table.who(asked.seat)
        return screens.Choice(who, asked.card, asked.values, self.index, asked.total, keypad)
