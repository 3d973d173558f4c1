"""Two cards that play differently both make the total that was called, so the table asks."""

from collections.abc import Callable, Sequence
from functools import partial

from ....english.screen import Text
from ....signals.cues import Call
from ....signals.keys import CARD_KEYS, Key, card_keys
from ....signals.views import Keypad
from ..controls import Controls
from ..guard import AFTER_CHOICE
from ..totals import CardPlay
from .menu import Item, Menu, Then


class WhichCard(Menu):
    keypad = Keypad.ANSWER
    deaf_after = AFTER_CHOICE
    forgotten_after = None

    def __init__(
        self, controls: Controls, plays: Sequence[CardPlay], play: Callable[[CardPlay, int], None]
    ) -> None:
        def choose(chosen: CardPlay) -> None:
            play(chosen, self.outbox.now)

        items = [Item(each[0].name, partial(choose, each), then=Then.CLOSE) for each in plays]
        super().__init__(controls, Text.WHICH_CARD, lambda: items)
        self._cards = [card for card, _ in plays]
        self.outbox.say(Call.WHICH_CARD)

    def key(self, key: Key, at: int) -> None:
        """Beside its place in the list, a card can be chosen by its own key."""
        card = card_keys(self.table.rules.deck).get(key)
        if card in self._cards and not (key.number and key.number <= len(self._cards)):
            key = CARD_KEYS[self._cards.index(card)]
        super().key(key, at)
