"""A round is on: cards, presses, and the hold that says "stuck"."""

from functools import partial

from ....english.screen import Text
from ....rules.deck import Card
from ....rules.moves import Draw, Pardon
from ....signals import screens
from ....signals.cues import Call
from ....signals.keys import Key
from ....signals.screens import Notice, Picture
from ....signals.table_moves import is_stand_in
from ....signals.views import Lamp
from ...corrections import correct
from ...reader.clues import Press
from ..controls import Controls
from ..holds import STUCK, Hold
from .game import GameMode


class Play(GameMode):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self._empty: int | None = None  # The seat on turn, while the count gives it no cards.

    def screen(self) -> screens.Screen:
        live = self.table.game
        round, total = live.state.current, live.total
        who = live.who(round.turn)
        if self._empty:
            return Notice(Picture.QUESTION, Text.NO_CARDS, Text.HOLD_OR_TAP(who=who), total)
        owed = tuple(dict.fromkeys(card.seat for card in round.race.owed))
        for hidden, cards_since in live.hidden[:1]:
            if hidden.quiz and not cards_since and hidden.seat in owed:
                return Notice(
                    Picture.BUTTON, Text.DRAW, Text.HIT_THEN_SUM(who=live.who(hidden.seat))
                )
        top = None if round.top and is_stand_in(round.top) else round.top
        cards, limit = round.hands[who.seat], live.state.rules.limit
        return screens.Play(total, who, round.direction, top, cards, owed, limit)

    def lamps(self) -> dict[int, Lamp]:
        """Steady for your turn, and blinking while you are owed a card."""
        round = self.table.state.current
        return {round.turn: Lamp.STEADY} | {card.seat: Lamp.BLINK for card in round.race.owed}

    def is_for_a_sum(self, key: Key) -> bool:
        """Where cards are scanned, a child who has not pressed yet may be answering already."""
        live = self.table.game
        top = live.state.current.top
        return live.reading.keyed is False and not (top and top.card.name == key.value)

    def card(self, card: Card, code: str | None, at: int) -> None:
        self.table.game.card(card, code, at)

    def press(self, seat: int, at: int) -> None:
        """One that draws no card may be the start of "stuck"."""
        live, asked = self.table.game, self._empty == seat
        press, raced = live.press(seat, at, may_hold=True)
        if not press:
            return
        if raced:
            live.not_held(press)
            return
        hold = Hold(
            at,
            max(STUCK, self.table.config.early_press),
            done=partial(live.say_stuck, press),
            tap=partial(self._tapped, press, has_a_card=asked),
            words=Text.IS_STUCK(who=live.who(seat))
            if live.reading.may_be_on_turn(seat, press)
            else "",
            given_up=partial(live.withdraw if live.may_be_stuck else live.not_held, press),
            stale=lambda: live.reading.played_since(press),
        )
        self.controls.holds.begin(seat, hold)

    def tap_for(self, seat: int) -> None:
        if self._empty == seat:
            correct(self.table, Pardon(seat))
        else:
            self.table.game.press(seat, self.outbox.now, racing=False)

    def arrange(self) -> None:
        live = self.table.game
        round = live.state.current
        if round.hands[round.turn] or round.owed(round.turn):
            self._empty = None
        elif live.settled and self._empty != round.turn:
            self._empty = round.turn
            self.outbox.say(Call.NO_CARDS, live.who(round.turn))

    def _tapped(self, press: Press, *, has_a_card: bool) -> None:
        """A tap that was too late for the card just lost does not say "I have one"."""
        live = self.table.game
        live.not_held(press)
        last = live.game.log[-1]
        if has_a_card and (last.at, last.move) != (press.time, Draw(press.seat)):
            live.withdraw(press)
            correct(self.table, Pardon(press.seat))
        elif live.reading.was_too_high(press.seat):
            live.calls.how_to_stick()
