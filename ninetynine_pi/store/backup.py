"""Whole copies of the database: taking one, going back to them, and wiping what was deleted.

A copy is checked before it takes the place of another, so damage never spreads to the backups.
"""

import shutil
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from . import copies, database, formats, games, ledger, pairs, traces
from .check import check_file
from .copies import Copies
from .database import BACKUP, CONDEMNED, GAMES, OLDER_BACKUP
from .errors import StoreError, explained, retried

# Empty files, made before a deletion and removed by `wipe`, so that a power cut only delays it.
WIPE_DUE = "wipe-due"
WIPE_ALL_DUE = "wipe-all-due"  # What was set aside must go too.


def take(folder: Path) -> None:
    """Raises `Damaged` if the database is. It only reads that, so saves can go on meanwhile."""

    @explained(folder / GAMES)
    def once() -> None:
        db, _ = database.open_to_read(folder / GAMES)
        with closing(db), database.drafted(folder, db.backup) as draft:
            _make_it_the_backup(draft)

    retried(once)


def rebuild(folder: Path, last_id: int, close_database: Callable[[], None]) -> list[int]:
    """Makes the database again, and returns which games up to `last_id` or later it has lost.

    The new file becomes the backup first. So after a power cut at any step, either the files are
    as they were, or the next start finds a backup that is further on, and does this again.
    """
    lost: list[int] = []

    def fill(db: Connection) -> None:
        with copies.reading(folder) as old:
            lost.extend(_fill(db, old, max(last_id, old.ledger.last_id)))
        if old.backup_trouble:  # It may hold what the others lack, so it is not replaced unread.
            raise old.backup_trouble
        for name in (BACKUP, OLDER_BACKUP):
            if folder / name in old.damage:
                database.set_aside(folder / name)

    with explained(folder / GAMES):
        with database.drafted(folder, fill) as draft:
            _make_it_the_backup(draft)
        close_database()
        database.set_aside(folder / GAMES)
        database.set_aside(folder / CONDEMNED)
        db, _ = database.open_to_read(folder / BACKUP)
        with closing(db), database.drafted(folder, db.backup) as draft:
            draft.replace(folder / GAMES)
    return lost


def ask_for_wipe(folder: Path, *, set_aside_too: bool = False) -> None:
    (folder / (WIPE_ALL_DUE if set_aside_too else WIPE_DUE)).touch()
    database.sync(folder)


def is_wipe_due(folder: Path) -> bool:
    return (folder / WIPE_DUE).exists() or (folder / WIPE_ALL_DUE).exists()


def wipe(db: Connection, folder: Path) -> None:
    """Leaves no scrap of what has been deleted in the database, its WAL or a backup."""
    with explained(folder / GAMES):
        db.execute("VACUUM")  # `secure_delete` misses rows that SQLite once moved within a page.
        in_use, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if in_use:
            raise StoreError(f"another program is using the database ({folder / GAMES})")
        take(folder)
        database.remove(folder / OLDER_BACKUP)
        if (folder / WIPE_ALL_DUE).exists():  # Nothing can be picked out of a damaged file.
            for file in (*folder.glob("*.db.bad"), *folder.glob("*.db.new")):
                file.unlink()
            for aside in folder.glob("damaged-*/"):
                shutil.rmtree(aside)
        database.sync(folder)
        for name in (WIPE_DUE, WIPE_ALL_DUE):
            (folder / name).unlink(missing_ok=True)
        database.sync(folder)


def _make_it_the_backup(draft: Path) -> None:
    folder = draft.parent
    db, _ = database.open_to_read(draft)
    with closing(db):
        check_file(db, folder / GAMES)
    if (folder / BACKUP).exists():
        (folder / BACKUP).replace(folder / OLDER_BACKUP)
    database.remove(folder / BACKUP)  # Format 2's may have left a journal.
    draft.replace(folder / BACKUP)


def _fill(db: Connection, old: Copies, last_id: int) -> list[int]:
    formats.migrate(db, 0, old.path)
    new, lost = replace(old.ledger, revision=old.ledger.revision + 1, last_id=last_id), []
    db.execute("BEGIN")
    with db:
        for game in map(old.game, range(1, last_id + 1)):
            games.write(db, game)
            if game.is_lost:
                lost.append(game.id)
        for table in pairs.TABLES:
            pairs.write(db, new, table, old.pairs(table))
        for trace in old.ask_newest(traces.numbers) or ():
            for part in old.ask_newest(partial(traces.read, trace=trace)) or ():
                traces.write(db, part)
        ledger.write(db, new)
    return lost
