"""What the page draws round the screen: the seats, the keys, and a line of advice."""

from typing import Any

from ..english.pages import PageText
from ..referee.navigation.totals import is_a_digit, spelt_by
from ..referee.referee import Referee
from ..referee.table import Table
from ..rules.seats import colour
from ..signals import screens
from ..signals.keys import LAYOUT, Key, card_keys
from ..signals.views import Keypad
from ..sim.scene import card_face, is_calling, question_advice, shortened
from .keyboard import MAIN_KEYS, SEAT_KEYS

_CODES = {key: code for code, key in MAIN_KEYS.items()}


def scene(referee: Referee, seats: int) -> dict[str, Any]:
    table, navigation = referee.table, referee.navigation
    state, pairing = table.state, table.pairing
    round = state.round
    asked = None if navigation.keypad is Keypad.CARDS else navigation.mode.screen()

    def seat(number: int) -> dict[str, Any]:
        playing = number in state.seats_in
        return {
            "seat": number,
            "colour": colour(number),
            "name": table.who(number).name,
            "code": SEAT_KEYS[seats][number - 1],
            "playing": playing,
            "chips": state.chips(number) if number in state.players and table.live else None,
            "cards": round.hands.get(number, 0) if round else 0,
            "owed": round.owed(number) if round else 0,
            "turn": bool(round and round.turn == number),
            "asked": isinstance(asked, screens.WhatCard) and asked.who.seat == number,
            "lit": number in navigation.mode.lamps(),
            "winner": number in state.winners,
        }

    return {
        "seats": [seat(number) for number in range(1, seats + 1)],
        "lobby": not table.live,
        "total": table.total,
        "deck": table.rules.deck.name,
        "decks": table.roster.decks,
        "keypad": navigation.keypad.value,
        "keys": [_key(key, table, asked) for row in LAYOUT for key in row],
        "advice": question_advice(asked) if asked else _advice(table),
        "pairing": pairing and {"url": pairing.url, "code": pairing.code},
    }


def _key(key: Key, table: Table, asked: screens.Screen | None) -> dict[str, Any]:
    """Unlike a real keypad's, a label says what its key would do now. It is blank for nothing."""
    shown = {"key": key.value, "code": _CODES[key], "name": "", "look": "", "does": ""}
    card = card_keys(table.rules.deck).get(key)
    if key in (Key.UNDO, Key.MENU):
        name = PageText.UNDO() if key is Key.UNDO else PageText.MENU()
        return shown | {"name": name, "look": key.name.lower()}
    if isinstance(asked, screens.Choice):
        if not key.number or key.number > len(asked.values):
            return shown
        does = f"{asked.values[key.number - 1]:+}"
        return shown | {"name": key.value, "look": "number", "does": does}
    if asked and not isinstance(asked, screens.WhatCard) and is_a_digit(key):
        return shown | {"name": key.value, "look": "number"}
    if not asked and is_calling(table) and is_a_digit(key):
        alone = card.name if card and key is Key.MINUS_TEN else ""
        return shown | {"name": spelt_by([key]), "look": "number", "does": alone}
    return shown | card_face(card.as_shown(table.rules.limit)) if card else shown


def _advice(table: Table) -> str:
    state = table.state
    round, rules = state.round, state.rules

    def called(seat: int) -> str:
        return shortened(state.name(seat))

    if not table.live and len(state.players) < 2:
        return PageText.EVERYONE_JOIN()
    if state.shared_with:
        return PageText.SHARE_THE_WIN(names=", ".join(map(called, state.winners)))
    if state.winner:
        return PageText.WINS_HOLD(name=called(state.winner))
    if state.paused:
        return PageText.HOLD_TO_GO_ON()
    if not round:
        name, hands = called(state.dealer), {rules.hand(seat) for seat in state.seats_in}
        cards = PageText.CARDS_EACH(cards=min(hands)) if len(hands) == 1 else PageText.THE_CARDS()
        if rules.deck.opening_card:
            return PageText.DEAL_AND_KEY(name=name, cards=cards)
        if table.live and not table.live.dealt:
            return PageText.DEAL_AND_PRESS_TWICE(name=name, cards=cards)
        return PageText.DEAL_AND_PRESS(name=name, cards=cards)
    if uncalled := table.game.uncalled:
        return PageText.TYPE_AND_HIT(name=called(uncalled[0].seat))
    if round.race.owed:
        return PageText.HIT_TO_DRAW(name=called(round.race.owed[0].seat))
    if table.total is not None and table.game.may_be_stuck:
        if table.game.totals_called:
            return PageText.CALL_OR_HOLD(name=called(round.turn))
        return PageText.LAY_OR_HOLD(name=called(round.turn))
    if table.game.totals_called:
        return PageText.LAY_TYPE_AND_HIT(name=called(round.turn))
    return PageText.LAY_AND_KEY(name=called(round.turn))
