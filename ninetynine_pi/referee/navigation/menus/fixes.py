"""The parent's corrections, and stand-ins for a button that is dead."""

from collections.abc import Callable, Collection
from functools import partial

from ....english.screen import Text
from ....rules.moves import SetChips, SetDirection, SetHand, SetTotal, SetTurn, Word
from ....rules.refusal import Refusal
from ....rules.seats import Direction
from ....signals.messages import Words
from ... import allowed
from ...corrections import correct
from ..controls import Controls, Mode
from ..modes.digits import Digits
from ..modes.menu import Item, Menu, Then
from .lists import numbers, pick, pick_seat
from .turns import turns_menu


def fix_menu(controls: Controls) -> Menu:
    table, play = controls.table, partial(correct, controls.table)

    def seat_item(
        label: Words,
        question: Words,
        seats: Collection[int],
        action: Callable[[int], object],
        then: Then,
    ) -> Item:
        return Item(label, lambda: pick_seat(controls, question, seats, action, then))

    def direction() -> Menu:
        ways = [(Text.CLOCKWISE, Direction.LEFT), (Text.ANTICLOCKWISE, Direction.RIGHT)]
        return pick(controls, Text.PLAY_GOES, ways, lambda way: play(SetDirection(way)), Then.CLOSE)

    def hand(seat: int) -> Menu | None:
        if not table.state.round:
            table.refuse(Refusal.NO_ROUND)
            return None
        cards = numbers(*allowed.hands(table.state, seat))
        return pick(controls, Text.CARDS_HELD, cards, lambda n: play(SetHand(seat, n)), Then.CLOSE)

    def chips(seat: int) -> Menu:
        left = numbers(*allowed.chips(table.state, seat))
        return pick(controls, Text.CHIPS_LEFT, left, lambda n: play(SetChips(seat, n)), Then.CLOSE)

    def tap(seat: int) -> None:
        controls.phase().tap_for(seat)

    def whose_button() -> Menu:
        return pick_seat(controls, Text.TAP_FOR, table.seats, tap, Then.CLOSE)

    def items() -> list[Item]:
        state = table.state
        playing = allowed.in_the_round(state) or state.seats_in  # Between rounds it says why not.
        return [
            Item(Text.TOTAL, lambda: _total(controls)),
            seat_item(Text.TURN, Text.ASK_TURN, playing, lambda s: play(SetTurn(s)), Then.CLOSE),
            Item(Text.DIRECTION, direction),
            seat_item(Text.A_HAND, Text.ASK_HAND, playing, hand, Then.STAY),
            seat_item(Text.CHIPS, Text.ASK_CHIPS, state.players, chips, Then.STAY),
            Item(Text.SAY_STUCK, lambda: play(Word.STUCK), then=Then.CLOSE, grave=True),
            Item(Text.TAP_A_BUTTON, whose_button, Text.IF_BROKEN),
            Item(Text.LAST_TURNS, lambda: turns_menu(controls)),
        ]

    return Menu(controls, Text.FIX_THE_TABLE, items)


def _total(controls: Controls) -> Mode:
    bounds = controls.table.rules.bounds

    def set_total(total: int) -> None:
        correct(controls.table, SetTotal(total))

    def ones(tens: int) -> Menu:
        totals = [(str(total), total) for total in range(tens, tens + 10) if bounds.hold(total)]
        return pick(controls, Text.SET_THE_TOTAL, totals, set_total, Then.CLOSE)

    if controls.table.config.keypad:
        return Digits(controls, Text.SET_THE_TOTAL, set_total)
    starts = filter(bounds.hold, range(100, -80, -10))
    spans = [(Text.SPAN(low=tens, high=min(tens + 9, bounds.limit)), tens) for tens in starts]
    return pick(controls, Text.SET_THE_TOTAL, spans, ones)
