"""The processor's time for the dearest input while buttons are mashed, against an ordinary card's.

An input is charged with all that the referee does from it until the next, and with its view. Each
game is played several times and an input's least time is taken, which leaves out the machine's
own noise. The ordinary card is the median of a careful table's keyed cards.
"""

import gc
import time
from itertools import pairwise
from random import Random
from statistics import median

from ninetynine_pi.referee.referee import Referee
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.house import HouseRules
from ninetynine_pi.rules.text import MILLISECOND, SECOND
from ninetynine_pi.signals.inputs import Button, Keystroke
from ninetynine_pi.signals.keys import Key
from ninetynine_pi.signals.storage import SavedState
from ninetynine_pi.signals.table_config import TableConfig

from .rows import ratio

REPEATS, GAMES, TOUCHES = 3, 2, 300
DOWN_FOR = 40 * MILLISECOND
KEYS = (Key.ONE, Key.TWO, Key.THREE, Key.MINUS_TEN, Key.PASS)
# How many seats, the seconds between touches, and the share of touches that are a card's key.
TABLES = ((3, 0.34, 0.2), (10, 0.34, 0.2), (3, 0.1, 0.05), (10, 0.1, 0.05))


def touch(kind, what, at):
    return [kind(at, what, True), kind(at + DOWN_FOR, what, False)]


def careful(seats):
    inputs = touch(Keystroke, Key.FIVE, SECOND)
    for turn in range(1, 100):
        at = (1 + 3 * turn) * SECOND
        inputs += touch(Keystroke, KEYS[turn % len(KEYS)], at)
        inputs += touch(Button, turn % seats + 1, at + 700 * MILLISECOND)
    return inputs


def mashed(seats, seconds, keyed, random):
    inputs = touch(Keystroke, Key.FIVE, SECOND)
    for count in range(1, TOUCHES):
        at = round((1 + seconds * count) * SECOND)
        if random.random() < keyed:
            inputs += touch(Keystroke, random.choice((*KEYS, Key.REVERSE, Key.NINE)), at)
        else:
            inputs += touch(Button, random.randint(1, seats), at)
    return inputs


def milliseconds(seats, inputs):
    """Returns what each input but the last took."""

    def once():
        config = TableConfig(HouseRules(shipped_deck("classic")))
        referee = Referee(config, SavedState({"seats": list(range(1, seats + 1))}), 0)
        for input, after in pairwise(inputs):
            began = time.thread_time()
            referee.feed(input)
            referee.advance(after.at)
            _ = referee.view, referee.take_effects()
            yield (time.thread_time() - began) * 1000

    return [min(times) for times in zip(*(list(once()) for _ in range(REPEATS)), strict=True)]


def main():
    gc.disable()  # A collection would fall on the same input each time.
    card = median(milliseconds(3, careful(3))[2::4])
    for seats, seconds, keyed in TABLES:
        games = (mashed(seats, seconds, keyed, Random(seed)) for seed in range(GAMES))
        dearest = max(max(milliseconds(seats, inputs)) for inputs in games)
        ratio(f"{seats} seats, a touch every {seconds} s", dearest, card, "ms", 5)
    gc.enable()
