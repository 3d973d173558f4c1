"""Between rounds. Cards pass the scanner while they are gathered, so the dealer taps first.

If the dealer forgets, the reader starts the round once cards and presses show that it is on.
"""

from ....english.screen import Text
from ....signals import screens
from ....signals.cues import Call
from ....signals.views import Lamp
from .game import GameMode


class Dealing(GameMode):
    holds_last_into_play = True

    def screen(self) -> screens.Screen:
        state, prompt = self.table.state, Text.DEAL_AND_TAP
        if self.table.game.dealt:
            prompt = Text.PLAY_TOP_CARD if state.rules.deck.opening_card else Text.TAP_AGAIN
        chips = tuple((seat, state.chips(seat)) for seat in state.seats_in)
        dealer, rules = self.table.who(state.dealer), state.rules
        return screens.Dealing(state.number, rules.rounds, dealer, prompt, chips, rules.limit)

    def lamps(self) -> dict[int, Lamp]:
        return {self.table.state.dealer: Lamp.STEADY}

    def press(self, seat: int, at: int) -> None:
        before = self.table.game
        super().press(seat, at)
        if self.table.game.dealt and not before.dealt and not self.table.state.round:
            self.outbox.clear()
            self.outbox.say(Call.CLICK)
