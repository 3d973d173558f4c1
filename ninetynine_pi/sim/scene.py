"""The room as the page draws it: seats, cards and keys, and a line of advice for a newcomer."""

from typing import Any

from ..english.pages import PageText
from ..referee.navigation.totals import is_a_digit, spelt_by
from ..referee.referee import Referee
from ..referee.table import Table
from ..rules.deck import Card
from ..rules.moves import Unknown
from ..rules.seats import colour
from ..rules.text import one_of
from ..signals import screens
from ..signals.codes import CardCode
from ..signals.keys import LAYOUT, Key, card_keys
from ..signals.table_moves import card_of
from ..signals.views import Keypad
from .actions import Action, Actions, Role, Verb
from .bots import Bots
from .people import People

LONGEST_SAID = 16  # Letters of a name.


def scene(referee: Referee, bots: Bots, people: People, actions: Actions) -> dict[str, Any]:
    table, navigation = referee.table, referee.navigation
    state, layout, hand = table.state, bots.layout, people.hand
    round = state.round
    asked = None if navigation.keypad is Keypad.CARDS else navigation.mode.screen()
    offered = [actions.doing] if actions.doing else actions.offered

    def face(code: CardCode) -> dict[str, Any]:
        return {"code": str(code), **card_face(bots.card(code).as_shown(state.rules.limit))}

    def seat(number: int) -> dict[str, Any]:
        playing = number in state.players
        role = Role.COMPUTER if number in bots.computers else Role.PERSON if playing else Role.EMPTY
        return {
            "seat": number,
            "colour": colour(number),
            "name": table.who(number).name,
            "role": role.value,
            "roles": [role.value for role in actions.roles_for(number)],
            "cards": len(layout.hands.get(number, ())),
            "owed": round.owed(number) if round else 0,
            "chips": state.chips(number) if playing and table.live else None,
            "out": playing and number not in state.seats_in,
            "turn": bool(round and round.turn == number),
        }

    return {
        "seats": [seat(number) for number in table.seats],
        "limit": state.rules.limit,
        "lobby": not table.live,
        "off": actions.switched_off,
        "hand": hand._asdict() | {"cards": [face(code) for code in hand.cards]},
        "pile": len(layout.pile),
        "top": face(layout.discards[-1]) if layout.discards else None,
        # Nobody knows which card that was, so the one that stands for it lies face down.
        "unread": _top_is_unread(table),
        "keypad": navigation.keypad.value,
        "keys": _keys(table, people.usable_keys(), numbers=bool(asked)),
        "actions": [{"action": str(each), "label": _label(each)} for each in offered],
        "waiting": bool(actions.doing),
        "advice": PageText.SWITCHED_OFF()
        if actions.switched_off
        else _advice(table, bots, people, asked),
    }


def card_face(card: Card) -> dict[str, str]:
    if card.reverses:
        return {"name": card.name, "look": "reverse", "does": PageText.REVERSES()}
    if card.sets:
        return {
            "name": card.name,
            "look": "set",
            "does": PageText.MAKES(values=one_of(card.values)),
        }
    if not any(card.values):
        does = PageText.SKIPS() if card.skips else PageText.ADDS_NOTHING()
        return {"name": card.name, "look": "pass", "does": does}
    values = one_of(f"{value:+}" for value in card.values)
    does = PageText.ADDS_AND_SKIPS(values=values) if card.skips else values
    return {"name": card.name, "look": "add" if min(card.values) > 0 else "minus", "does": does}


def _top_is_unread(table: Table) -> bool:
    cards = [card_of(turn.step.move) for turn in table.live.turns[:1]] if table.live else []
    return any(isinstance(card, Unknown) and not card.code for card in cards)


def is_calling(table: Table) -> bool:
    """True while the number keys type a called total."""
    live = table.live
    return bool(live and live.totals_called and live.state.round and not live.asking)


def question_advice(asked: screens.Screen) -> str:
    if isinstance(asked, screens.Choice):
        return PageText.CHOOSE_VALUE(name=shortened(asked.who.name), card=asked.card.name)
    if isinstance(asked, screens.WhatCard):
        return PageText.TELL_THE_CARD(name=shortened(asked.who.name))
    return PageText.READ_THE_SCREEN()


def _keys(table: Table, usable: set[Key], *, numbers: bool) -> list[dict[str, Any]]:
    labels = {key: card.name for key, card in card_keys(table.rules.deck).items()}
    if numbers and not (table.live and table.live.asking):
        labels |= {key: key.value for key in Key if key.number}
    elif is_calling(table):
        labels |= {key: spelt_by([key]) for key in Key if is_a_digit(key)}
    labels |= {Key.UNDO: PageText.UNDO(), Key.MENU: PageText.MENU()}
    keys = [key for row in LAYOUT for key in row] if table.config.keypad else [Key.UNDO, Key.MENU]
    return [{"key": k.value, "label": labels.get(k, ""), "usable": k in usable} for k in keys]


def _label(action: Action) -> str:
    return {
        Verb.PLAY: PageText.PLAY(),
        Verb.DEAL: PageText.DEAL(),
        Verb.CHOOSE: str(action.value),
        Verb.DENY: PageText.NO_CARD(),
        Verb.PLAY_AGAIN: PageText.PLAY_AGAIN(),
        Verb.NEW_GAME: PageText.NEW_GAME(),
        Verb.SWITCH_ON: PageText.SWITCH_ON(),
    }[action.verb]


def _advice(table: Table, bots: Bots, people: People, asked: screens.Screen | None) -> str:
    state = table.state

    def called(seat: int) -> str:
        return shortened(state.name(seat))

    if asked:
        return _about_the_screen(table, people, asked)
    if not table.live:
        if len(state.players) < 2:
            return PageText.PRESS_PLAY(limit=state.rules.limit)
        return PageText.ANYONE_ELSE()
    if state.shared_with:
        return PageText.SHARE_THE_WIN(names=", ".join(map(called, state.winners)))
    if state.winner:
        return PageText.WINS(name=called(state.winner))
    if people.all_out:
        return PageText.YOU_ARE_OUT()
    if state.paused:
        return PageText.HOLD_TO_GO_ON()
    if not (round := state.round):
        return PageText.DEALS_NEXT(name=called(state.dealer))
    if uncalled := table.game.uncalled:
        name = called(uncalled[0].seat)
        is_a_person = uncalled[0].seat in people.seats
        return PageText.TYPE_AND_HIT(name=name) if is_a_person else PageText.THINKING(name=name)
    if owed := [seat for seat in people.seats if round.owed(seat)]:
        return PageText.HIT_TO_DRAW(name=called(owed[0]))
    name = called(round.turn)
    if round.turn not in people.seats:
        return PageText.THINKING(name=name)
    if not (hand := [bots.card(code) for code in people.hand.cards]):
        return PageText.NO_CARDS_LEFT(name=name)
    total, bounds = table.total, state.rules.bounds
    if total is None or any(card.safe_values(total, bounds) for card in hand):
        return PageText.YOUR_TURN(name=name)
    return PageText.YOU_ARE_STUCK(name=name)


def _about_the_screen(table: Table, people: People, asked: screens.Screen) -> str:
    if isinstance(asked, screens.WhatCard | screens.Choice) and not people.asked:
        return PageText.THINKING(name=shortened(asked.who.name))
    if isinstance(asked, screens.WhatCard):
        return PageText.PICK_THE_CARD(name=shortened(asked.who.name))
    if isinstance(asked, screens.Scanning) and people.hand.cards:
        return PageText.SCAN_THIS_CARD()
    if not table.config.keypad and not isinstance(asked, screens.Choice):
        return PageText.MENU_STEPS()
    return question_advice(asked)


def shortened(name: str) -> str:
    """So that what its owner is to do still fits the line."""
    return name if len(name) <= LONGEST_SAID else f"{name[: LONGEST_SAID - 1].rstrip()}\u2026"
