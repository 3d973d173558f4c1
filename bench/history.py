"""What a parent waits for with about 500 stored games, and with 5,000.

In each game, one child answered 15 sums.
"""

import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from ninetynine_pi.app import SWITCH_SECONDS
from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.report import report
from ninetynine_pi.signals.storage import Begin, Close, DeleteGame, Notes, Renaming, Result
from ninetynine_pi.store import backup, database, games, ledger
from ninetynine_pi.store.history import History
from ninetynine_pi.store.progress import progress
from ninetynine_pi.store.spreadsheet import results_csv, sums_csv
from ninetynine_pi.store.store import LARGE_HISTORY, Store
from ninetynine_pi.store.upgrade import sums_in_moves


def stock(folder, count):
    turns = (f"card 4;draw Mia;answer Mia {6 * n + 5};card 2;draw Al;" for n in range(15))
    ending = "card pass;draw Mia;card pass;draw Al;" * 4 + "card 99;draw Mia;stuck;undo"
    text = f"players Al, Mia;rule losses 1;deal 1;{''.join(turns)}{ending};stuck"
    record = read_record(text.replace(";", "\n"))
    game = Game(record.setup, record.moves)
    result, sums = report(game.final), sums_in_moves(game, {})
    with closing(Store(folder, lambda *_: None)) as store:
        store.load()
        store.keep(
            [Begin(record.setup), *record.moves, Notes({"sums": sums}), Result(result), Close()]
        )
    with closing(database.open_to_write(folder / database.GAMES)) as db, ledger.saving(db) as now:
        first, now.last_id = games.read(db, 1), count
        for id in range(2, count + 1):
            games.write(db, replace(first, id=id, tag=f"copy-{id}"))
    backup.take(folder)
    return record, len(sums)


def timed(job):
    """Seconds on the clock, and of processor time in all threads."""
    began = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - began[0], time.process_time() - began[1]


def saves_during_a_backup(store, record):
    """A run's first save begins one. Returns how long each save took until it had finished."""
    took = [timed(lambda: store.keep([Begin(record.setup)]))[0]]
    moves = cycle(record.moves)
    while any(thread.name == "backup" for thread in threading.enumerate()):
        time.sleep(0.02)
        took.append(timed(partial(store.keep, [next(moves)]))[0])
    return took


def measure(folder, count):
    record, sums = stock(folder, count)
    size = (folder / database.GAMES).stat().st_size / 1e6
    print(f"  {count:,} games of {len(record.moves)} moves and {sums} sums: {size:.1f} MB")

    def show(title, job):
        took, computing = timed(job)
        print(f"    {title:<20}{took:6.2f} s, {computing:5.2f} s of it computing", flush=True)

    with closing(Store(folder, lambda *_: None)) as store:
        show("a start", store.load)
        show("the Sums tab", lambda: progress(History(folder)))
        show("results.csv", lambda: results_csv(History(folder)))
        show("sums.csv", lambda: sums_csv(History(folder)))
        show("a backup", lambda: backup.take(folder))
        if count > LARGE_HISTORY:
            took = saves_during_a_backup(store, record)
            print(f"    the slowest of {len(took)} saves during one: {1000 * max(took):.0f} ms")
        show("renaming a player", lambda: store.keep([Close(), Renaming(1, "Mia", "Amelia")]))
    with closing(Store(folder, lambda *_: None)) as store:
        store.load()
        show("deleting a game", lambda: store.keep([DeleteGame(1)]))
        show("deleting a player", lambda: store.keep([Renaming(1, "Amelia", None)]))
    show("mending", lambda: backup.rebuild(folder, count, lambda: None))


def main():
    sys.setswitchinterval(SWITCH_SECONDS)
    for count in (LARGE_HISTORY - 1, 5000):
        with TemporaryDirectory() as name:
            measure(Path(name), count)
