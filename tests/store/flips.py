"""One bit is flipped in one file of a family's games, and the family carries on.

The suite tries a sample. For more: python -m tests.store.flips FLIPS [GAMES]
"""

import random
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from ninetynine_pi.rules.moves import Word
from ninetynine_pi.signals.storage import Begin, Close, Enrol, Remember, TraceLines, TraceStart
from ninetynine_pi.store import copies
from ninetynine_pi.store.check import check
from ninetynine_pi.store.database import PAGE
from ninetynine_pi.store.history import History
from tests.store.evening import FIVE, MOVES
from tests.store.shelf import IN_MEMORY, SETUP, Shelf, files, flipped, put, whole_game

BACKED_UP = [timed.move for timed in MOVES].index(Word.STUCK) + 1
SAVED = BACKED_UP + 2
CASES = [
    *(("unplugged", f"games.db{suffix}") for suffix in ("", "-wal", "-shm")),
    ("unplugged", "backup.db"),
    ("unplugged", "backup-older.db"),
    ("stopped", "games.db"),
    ("stopped", "backup.db"),
]
HARMLESS, MENDED = "harmless", "mended, with a sign"
LOST, LOST_UNSEEN = "moves lost, with a sign", "moves lost that no backup held, with no sign"


def allowed(how, name):
    """Only the files that alone hold the round in play can lose any of it."""
    outcomes = {
        ("unplugged", "games.db"): {HARMLESS, MENDED, LOST},
        ("unplugged", "games.db-wal"): {HARMLESS, MENDED, LOST, LOST_UNSEEN},
        ("stopped", "games.db"): {HARMLESS, MENDED},
    }
    return outcomes.get((how, name), {HARMLESS})


class Family:
    """Games that were won, one given up, and a last with two moves that the backup has not got."""

    def __init__(self, folder, games=6):
        self.open = games
        with Shelf(folder) as shelf:
            won = [whole_game(seed) for seed in range(10)]
            shelf.keep(Remember("volume", 3), *(x for n in range(games - 4) for x in won[n % 10]))
        with Shelf(folder) as shelf:
            shelf.keep(Enrol("tag", FIVE), *whole_game(4))
            shelf.keep(*whole_game(5), Begin(SETUP), *MOVES[:4], Close())
            shelf.keep(TraceStart("seats 4\n"), Begin(SETUP), *MOVES[:BACKED_UP])
            for timed in MOVES[BACKED_UP:SAVED]:
                shelf.keep(timed, TraceLines("1 key 5\n", timed.at))
            self.left = {"unplugged": files(folder)}
        self.left["stopped"] = files(folder)
        self.past = History(folder).games(9, before=self.open)
        self.stored = stored(folder)

    def places(self, how, name, count):
        """Most are aimed: at bytes in use, the heads of pages and frames, and the WAL's end."""
        data, dice = self.left[how][name], random.Random(f"{how} {name}")
        first, step = (32, PAGE + 24) if name.endswith("-wal") else (0, PAGE)
        heads = [start + n for start in range(first, len(data), step) for n in range(32)]
        used = [place for place, byte in enumerate(data) if byte]
        latest = range(len(data))[-12 * step :] if first else used
        kinds = [used, [*range(120), *heads], latest, range(len(data))]
        return [(dice.choice(kinds[n % 4]), dice.randrange(8)) for n in range(count)]

    def carries_on(self, folder, how, name, place, bit):
        """Asserts all that must hold, and says what came of the flip."""
        left = self.left[how]
        put(folder, left | {name: flipped(left[name], place, bit)})
        assert History(folder).games(9, before=self.open) == self.past
        with Shelf(folder) as shelf:
            saved, sign = shelf.saved, shelf.fault
            assert (saved.preferences, saved.enrolled) == ({"volume": 3}, {"tag": FIVE})
            assert (saved.last_number, saved.game.number) == (self.open, self.open)
            assert [game.number for game in saved.unfinished] == [self.open - 1]
            kept = len(saved.game.rows)
            assert kept >= BACKED_UP and list(saved.game.moves) == MOVES[:kept]
            assert shelf.keep(*MOVES[kept:SAVED], Remember("volume", 3)), shelf.fault
            assert shelf.keep(Begin(SETUP), *MOVES[:3]), shelf.fault
        assert not shelf.bugs
        assert any(shelf.reports) == any(folder.glob("damaged-*"))
        assert check(folder) == self.open + 1
        assert stored(folder)[: self.open] == self.stored
        shutil.rmtree(folder)
        if kept < SAVED:
            return LOST if sign else LOST_UNSEEN
        return MENDED if any(shelf.reports) else HARMLESS


def stored(folder):
    with copies.reading(folder) as all_files:
        games = map(all_files.game, range(1, all_files.ledger.last_id + 1))
        return [(game.tag, game.setup, game.moves, game.result) for game in games]


def sweep(count, games=6):
    with tempfile.TemporaryDirectory(dir=IN_MEMORY) as parent:
        family = Family(Path(parent) / "family", games)
        for case in CASES:
            outcomes = Counter()
            for number, flip in enumerate(family.places(*case, count)):
                try:
                    outcome = family.carries_on(Path(parent) / f"{case} {number}", *case, *flip)
                    assert outcome in allowed(*case), outcome
                    outcomes[outcome] += 1
                except Exception as error:
                    outcomes["FAILED"] += 1
                    print(case, flip, *traceback.format_exception(error, limit=-2, chain=False))
            print(*case, dict(outcomes), flush=True)


if __name__ == "__main__":
    sweep(*map(int, sys.argv[1:]))
