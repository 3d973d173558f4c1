"""Stored games with sums in them, on chosen days."""

from contextlib import closing
from datetime import datetime, timedelta
from random import Random

from ninetynine_pi.rules.record import read_record
from ninetynine_pi.signals.storage import Begin, Close, Notes
from ninetynine_pi.store.store import Store

MONDAY = datetime(2026, 9, 7, 17)


def keep_sums(folder, *games):
    """Each game is its day, counted from `MONDAY`, and Mia's sums: from, card, answers, ms."""
    now = MONDAY
    with closing(Store(folder, lambda *_: None, lambda: now.timestamp())) as store:
        store.load()
        for day, sums in games:
            record = read_record("players Mum, Mia\ndeal 1")
            notes = Notes({"sums": [("Mia", *each) for each in sums]})
            now = MONDAY + timedelta(day)
            store.keep([Begin(record.setup), notes, *record.moves, Close()])


def keep_a_term(folder):
    """A made-up child, who gets better over nine weeks."""
    dice = Random(5)

    def asked(week):
        before, card = dice.randint(10, 88), dice.choice([3, 4, 6, 7, 8, 9, -10, -10])
        hard = before % 10 + card > 10
        right = dice.random() < 0.7 - 0.4 * hard + week / 25
        took = (8 + 6 * hard) * dice.uniform(0.7, 1.3) * (1 - week / 16)
        return before, card, [before + card + (not right)], round(1000 * took)

    keep_sums(folder, *((7 * week, [asked(week) for _ in range(45)]) for week in range(9)))
