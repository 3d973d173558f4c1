"""Between rounds. Cards pass the scanner while they are gathered, so the dealer taps first.

If the dealer forgets, the reader starts the round once cards and presses show that it is on.
"""

from functools import partial

from ....english.screen import Text
from ....rules.deck import Card
from ....rules.moves import Deal
from ....signals import screens
from ....signals.cues import Call
from ....signals.screens import Notice, Picture
from ....signals.views import Lamp
from ..controls import Controls
from ..holds import STUCK, Hold
from .game import MASHING, GameMode


class Dealing(GameMode):
    holds_last_into_play = True

    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self._calm_from = 0

    def screen(self) -> screens.Screen:
        state, prompt = self.table.state, Text.DEAL_AND_TAP
        if self.table.game.reading.dealt:
            prompt = Text.PLAY_TOP_CARD if state.rules.deck.opening_card else Text.TAP_AGAIN
        chips = tuple((seat, state.chips(seat)) for seat in state.seats_in)
        dealer, rules = self.table.who(state.dealer), state.rules
        return screens.Dealing(state.number, rules.rounds, dealer, prompt, chips, rules.limit)

    def lamps(self) -> dict[int, Lamp]:
        return {self.table.state.dealer: Lamp.STEADY}

    def press(self, seat: int, at: int) -> None:
        state, live = self.table.state, self.table.game
        if seat not in state.seats_in and not self.outbox.notice:
            self.outbox.show(Notice(Picture.QUESTION, Text.JOINING_IN, Text.HOW_TO_JOIN))
        dealt, calm = live.reading.dealt, at >= self._calm_from
        if seat == state.dealer:
            self._calm_from = at + MASHING
        if seat == state.dealer and dealt and not state.rules.deck.opening_card:
            if calm:
                live.play(Deal(None))
            return
        press, _ = live.press(seat, at)
        if press and dealt and live.reading.lagging:
            # It may be "stuck", said before the scorekeeper has keyed the round's first card.
            self.controls.holds.begin(seat, Hold(at, STUCK, partial(live.withdraw, press)))
        if live.reading.dealt and not dealt and not live.state.round:
            self.outbox.clear()
            self.outbox.say(Call.CLICK)

    def card(self, card: Card, code: str | None, at: int) -> None:
        self.table.game.card(card, code, at)
