"""The game has its winner."""

from ....english.screen import Text
from ....rules.deck import Card
from ....rules.text import SECOND
from ....signals import screens
from ....signals.messages import Words
from ....signals.views import Lamp
from ..controls import Controls
from ..holds import Hold
from .game import GameMode

NEXT_GAME = 3 * SECOND // 2
APPLAUSE = 3 * SECOND  # Leaning on a button does not cut the winner's moment shorter than this.


class Over(GameMode):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self._not_before = (self.table.game.round_ended or 0) + APPLAUSE

    def screen(self) -> screens.Screen:
        state, groups = self.table.state, self.table.roster.groups
        title: Words = Text.IS_CHAMPION if groups else Text.WINS
        prompt = Text.HOLD_TO_PLAY_AGAIN
        if groups and not groups.final:
            title, prompt = Text.WINS_GROUP(group=groups.title), Text.HOLD_TO_GO_ON
        first, *others = map(self.table.who, state.winners)
        title = Text.SHARE_THE_WIN if others else title
        return screens.Winner(first, title, state.chips_in_kitty, prompt, tuple(others))

    def lamps(self) -> dict[int, Lamp]:
        return dict.fromkeys(self.table.state.winners, Lamp.STEADY)

    def press(self, seat: int, at: int) -> None:
        length = max(NEXT_GAME, self._not_before - at)
        self.controls.holds.begin(seat, Hold(at, length, self.table.go_on, words=Text.NEXT_GAME))

    def takes_scans(self) -> bool:
        lean = self.table.game.lean
        return lean is not None and self.outbox.now < lean.until

    def card(self, card: Card, code: str | None, at: int) -> None:
        if self.table.game.shows_a_lean(card, at):
            super().card(card, code, at)
        else:
            self.outbox.refuse(Text.GAME_OVER, Text.HOLD_TO_PLAY_AGAIN)
