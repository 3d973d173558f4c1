"""A card that is typed digit by digit, such as 1 and 0 for a ten, is one card."""

from ...rules.text import MILLISECOND
from ...signals.keys import Key
from ..live.events import Respelt
from .controls import Controls

NEXT_DIGIT = 380 * MILLISECOND  # No two turns are this close.


def note_card_key(controls: Controls, key: Key, at: int) -> None:
    """A minus sign is remembered past the 1 that follows it, which counts as a card meanwhile."""
    spelt, then = controls.spelt
    sign = "-" if spelt == "-" and at - then < NEXT_DIGIT else ""
    controls.spelt = "-" if key is Key.MINUS_TEN else sign + key.value, at


def respell(controls: Controls, key: Key, at: int) -> bool:
    """Returns True if this key and the last spell another card, which takes that one's place."""
    table, (spelt, then) = controls.table, controls.spelt
    follows = spelt and key.number and at - then < NEXT_DIGIT
    if not follows or not table.live or table.live.behind:  # A scorekeeper catches up in bursts.
        return False
    cards = {card.name: card for card in table.rules.deck.cards}
    name = spelt + ("0" if key is Key.TEN else key.value)
    if name == "-10" and name in cards:  # The minus key has played it already.
        table.feed(Respelt(at, then, None))
    elif card := cards.get(name.removeprefix("-") if spelt != "-" else name):
        table.feed(Respelt(at, then, card))
    else:
        return False
    controls.spelt = "", 0
    return True
