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
        self._last_clue = self.table.game.last_clue
        self.outbox.say(Call.WHICH_CARD)

    def arrange(self) -> None:
        """The question goes if play has moved on without its answer."""
        game = self.table.game
        if game.last_clue != self._last_clue or not game.state.round or game.state.paused:
            self.controls.close()

    def key(self, key: Key, at: int) -> None:
        """Beside its place in the list, a card can be chosen by its own key."""
        card = card_keys(self.table.rules.deck).get(key)
        if card in self._cards and not (key.number and key.number <= len(self._cards)):
            key = CARD_KEYS[self._cards.index(card)]
        super().key(key, at)
