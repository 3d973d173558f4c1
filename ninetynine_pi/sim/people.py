"""What the people at the page have in their hands, and so what they can do.

A real table takes a player's word for a card, since everyone can see it. Here nobody could, so a
key or a click that would lay a card which is not held does nothing.
"""

from typing import NamedTuple

from ..referee.live.situation import Unread
from ..referee.navigation.totals import is_a_digit
from ..referee.referee import Referee
from ..rules.round import Round
from ..rules.seats import next_seat
from ..signals import screens
from ..signals.codes import codes_of
from ..signals.keys import Key, card_keys
from ..signals.views import Keypad
from .bots import Bots
from .cards import Pile


class Hand(NamedTuple):
    """The cards at the front of the page, in order. With no `seat`, they are from the box."""

    seat: int | None = None
    cards: Pile = ()
    playable: bool = False


class People:
    def __init__(self, referee: Referee, bots: Bots) -> None:
        self._referee, self._table, self._bots = referee, referee.table, bots

    @property
    def seats(self) -> list[int]:
        """Those of the people who are still in."""
        return [seat for seat in self._table.state.seats_in if seat not in self._bots.computers]

    @property
    def all_out(self) -> bool:
        """Whether people were playing, and only computers are left."""
        return not self.seats and bool(self._table.state.players.keys() - self._bots.computers)

    @property
    def asked(self) -> int | None:
        """The person whom the game is asking something."""
        live = self._table.live
        question = live.question if live and not live.state.paused else None
        return question.seat if question and question.seat in self.seats else None

    @property
    def hand(self) -> Hand:
        """That of whoever is asked what they played, or else of the next person to play."""
        table, layout = self._table, self._bots.layout
        if isinstance(screen := self._referee.navigation.mode.screen(), screens.Scanning):
            return Hand(None, self._to_scan(screen), playable=True)
        if not (round := table.state.round) or not self.seats:
            return Hand()
        question = table.game.question
        if isinstance(question, Unread) and (seat := self.asked):
            held = layout.before_unread.get(seat, layout.hands[seat])
            return Hand(seat, tuple(sorted(held)), playable=True)
        seat = self._next_to_play(round)
        playable = seat == round.turn and not (question or table.state.paused)
        return Hand(seat, tuple(sorted(layout.hands[seat])), playable)

    def can_scan(self, code: str) -> bool:
        hand = self.hand
        return hand.playable and code in map(str, hand.cards)

    def usable_keys(self) -> set[Key]:
        table, mode, hand = self._table, self._referee.navigation.mode, self.hand
        if not table.config.keypad:
            return {Key.UNDO, Key.MENU}
        if mode.keypad is not Keypad.CARDS and not mode.asks_for_a_card:
            return set(Key)
        if table.live and table.live.totals_called and not mode.asks_for_a_card:
            to_call = any(turn.seat in self.seats for turn in table.live.uncalled)
            return {key for key in Key if to_call and is_a_digit(key)} | {Key.UNDO, Key.MENU}
        held = {code.kind for code in hand.cards if hand.playable}
        keys = {key for key, card in card_keys(table.rules.deck).items() if card.kind in held}
        if table.live and any(hidden.quiz for hidden in table.live.hidden[:1]):
            keys |= set(filter(mode.is_for_a_sum, filter(is_a_digit, Key)))
        return keys | {Key.UNDO, Key.MENU}

    def can_press(self, seat: int) -> bool:
        """In a round, a computer's button is its own, and an empty hand must wait for its turn."""
        state, round = self._table.state, self._table.state.round
        if not round or state.paused:
            return True
        in_play = round.hands.get(seat) or round.owed(seat) or round.turn == seat
        return bool(in_play) and seat not in self._bots.computers

    def has_nothing_to_play(self, seat: int) -> bool:
        """A tap would then tell the referee "I do have a card", and be given one."""
        state, round = self._table.state, self._table.state.round
        if not round or state.paused:
            return False
        return round.turn == seat and not round.hands[seat] and not round.owed(seat)

    def _next_to_play(self, round: Round) -> int:
        people = self.seats
        return (
            round.turn if round.turn in people else next_seat(people, round.turn, round.direction)
        )

    def _to_scan(self, screen: screens.Scanning) -> Pile:
        """The next copy of the card that the screen asks for, or else the next of the deck."""
        wanted = [
            code for card, code in codes_of(self._table.rules.deck) if screen.card in (None, card)
        ]
        done = screen.copies if screen.card else screen.done
        return tuple(wanted[done : done + 1])
