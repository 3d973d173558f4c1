"""Keeps what the table asks to have kept, through whatever happens to the disk.

    store = Store(folder, report)
    saved = store.load()
    Worker(Part.STORE, store.keep, store.report, clock)

The worker must report through `store.report`: some calls go well and still leave a fault to show.
"""

import logging
import os
import shutil
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from ..shared.bugs import Bugs
from ..signals.faults import Part, Report
from ..signals.storage import DeleteGame, Result, SavedState, StoreCommand
from . import backup, copies, database, ledger
from .check import check_file
from .errors import Damaged, InUse, Newer, StoreError, explained, retried
from .games import StoredGame
from .lock import FolderLock
from .pending import PendingRows
from .start import Start

__all__ = ["InUse", "Store"]

MOST_WAITING = 10_000  # Items. Past this, finished games stop waiting for a disk to recover.
LEAST_FREE = 10_000_000  # Bytes: room for the WAL, and for a copy of a family's games.
LARGE_HISTORY = 500  # Games. Past this, a backup is taken only after a win, and beside the saves.

log = logging.getLogger(__name__)


class Store:
    def __init__(self, folder: Path, report: Report, now: Callable[[], float] = time.time) -> None:
        """Raises `InUse` if another copy has the folder. Any other trouble is only a fault."""
        self._folder, self._path = folder, folder / database.GAMES
        self._report, self._now = report, now
        self._rows = PendingRows(os.urandom(6).hex())
        self._saved = SavedState()
        self._written: PendingRows | None = None  # What the open database is known to hold.
        self._db: Connection | None = None
        self._marks: object = None
        self._notice: str | None = None  # Shown until the next save.
        self._loss: str | None = None  # Shown until a game is won, so that somebody sees it.
        self._has_loaded = self._saved_since_backup = self._just_rebuilt = False
        self._backup_due = True  # The last run may have been cut off before it took one.
        self._copying: Future[None] | None = None  # A backup that is being taken beside the saves.
        self._bugs = Bugs()
        self._busy = threading.Lock()
        self._lock = FolderLock(folder)
        with suppress(OSError):
            self._lock.take()

    def load(self) -> SavedState:
        """What was kept, or as much of it as can be read."""
        try:
            retried(self._load)
        except StoreError as error:
            self._disconnect()
            self._notice = f"games are not being saved: {error}"
        except Exception as error:  # The children can still play.
            self._disconnect()
            self._show_bug(error)
        if self._notice or self._loss:
            self.report(Part.STORE, None)
        return self._saved

    def keep(self, items: Sequence[StoreCommand]) -> None:
        """One transaction. If it raises, nothing is lost so long as the same items come again."""
        with self._busy:
            self._notice = None
            if any(isinstance(item, Result) and item.state for item in items):
                self._loss = None
            rows = self._rows.after(items, self._now(), self._show_bug)
            self._backup_due |= _calls_for_a_backup(items, self._rows, rows)
            try:
                self._save(rows)
                rows.changes = []
            except StoreError as error:
                self._disconnect()
                fault = f"games are not being saved: {error}"
                if not isinstance(error, Newer) and len(items) < MOST_WAITING:
                    raise StoreError(fault) from error
                self._notice = fault  # The rows still hold the open game, for when this heals.
            except Exception:
                self._written = None
                if len(items) < MOST_WAITING:
                    raise
            self._rows = replace(rows, changes=[*rows.parents_edits])  # Those are never dropped.

    def report(self, part: Part, problem: str | None) -> None:
        """The worker's `Report`. A good call does not clear a fault that it left standing."""
        if part is Part.STORE:
            standing = "; ".join(filter(None, (self._notice, self._loss)))
            problem = self._no_room() or problem or standing or None
        self._report(part, problem)

    def close(self) -> None:
        if not self._busy.acquire(blocking=False):
            return  # The disk has stalled a write. Ending the process is as safe as a kill.
        try:
            if self._db and (self._saved_since_backup or self._copying):
                self._backup_due = self._saved_since_backup
                self._save(self._rows, stopping=True)
        except StoreError as error:
            log.info("the backup was not brought up to date: %s", error)
        except Exception as error:
            self._show_bug(error)
        finally:
            self._disconnect()
            self._lock.release()
            self._busy.release()

    def _show_bug(self, error: Exception) -> None:
        self._report(Part.PROGRAM, self._bugs.logged(error, Part.STORE.value))

    def _no_room(self) -> str | None:
        """A full disk takes a write now and then, as the WAL is emptied, but is one fault."""
        with suppress(OSError):
            if shutil.disk_usage(self._folder).free < LEAST_FREE:
                return f"the disk is full, so games may not be saved ({self._folder})"
        return None

    def _load(self) -> None:
        with explained(self._path):
            start, damage = self._look()
            self._rows, self._saved = start.rows, start.saved
            self._loss = self._loss or start.problem
            self._open(damage)
            self._written, self._has_loaded, self._just_rebuilt = self._rows, True, False
            if backup.is_wipe_due(self._folder):
                self._save(self._rows)

    def _save(self, rows: PendingRows, *, stopping: bool = False) -> None:
        """Writes the rows, and takes a backup if one is due. Mends any damage that either meets."""
        try:
            retried(partial(self._write, rows))
            self._back_up(at_once=stopping or rows.last_number <= LARGE_HISTORY)
        except Damaged as damage:
            self._rebuild(damage)
            self._write(rows)
            self._backup_due = True
            self._back_up(at_once=True)
        self._just_rebuilt = False

    def _write(self, rows: PendingRows) -> None:
        with explained(self._path):
            db = self._connect()
            written, self._written = self._written, None
            for edit in rows.parents_edits:
                if isinstance(edit, DeleteGame):
                    backup.ask_for_wipe(self._folder)
                elif not edit.new:
                    backup.ask_for_wipe(self._folder, set_aside_too=True)
            try:
                with ledger.saving(db) as now:
                    rows.write(db, now, written, self._show_bug)
            finally:
                self._marks = self._marked()
            self._written, self._saved_since_backup = rows, True

    def _back_up(self, *, at_once: bool) -> None:
        """Takes a backup if one is due. The moves are saved by now, so only damage is raised."""
        try:
            with explained(self._path):
                wiping = self._backup_due and backup.is_wipe_due(self._folder)
            if self._copying and (at_once or wiping or self._copying.done()):
                copying, self._copying = self._copying, None
                copying.result()
            if self._copying or not self._backup_due:
                return
            self._backup_due = False
            if wiping:
                backup.wipe(self._connect(), self._folder)
                self._marks = self._marked()
            elif at_once:
                backup.take(self._folder)
            else:
                self._copying = _in_the_background(partial(backup.take, self._folder))
            self._saved_since_backup = False
        except Damaged:
            raise
        except StoreError as error:
            self._notice = f"games are saved, but not backed up: {error}"
        except Exception as error:
            self._show_bug(error)

    def _connect(self) -> Connection:
        """The database that is at the path now, which need not be the one that was there before."""
        if self._db and self._marks == self._marked():
            return self._db
        return self._open(self._look()[1])

    def _look(self) -> tuple[Start, Damaged | None]:
        """Reads what is stored, before the database is opened to write."""
        with copies.reading(self._folder) as files:
            start = Start(files, self._rows.run)
            if self._db:  # Something else has been at it.
                files.ask_newest(partial(check_file, path=self._path))
        if any(copy.is_of_an_old_format for copy in files.files):
            with suppress(OSError):  # Until it is replaced, such a backup is slow to read.
                backup.ask_for_wipe(self._folder)
        return start, files.damage.get(self._path)

    def _open(self, damage: Damaged | None) -> Connection:
        self._lock.take()
        if damage:
            self._rebuild(damage)
        self._disconnect()
        if not self._path.exists():
            database.create(self._path)
        try:
            self._db = retried(partial(database.open_to_write, self._path))
        except Damaged as error:
            self._rebuild(error)
            self._db = database.open_to_write(self._path)
        self._marks = self._marked()
        return self._db

    def _marked(self) -> object:
        """SQLite goes on writing to files that have been deleted, replaced or overwritten."""
        with suppress(OSError):
            file, log = self._path.stat(), database.beside(self._path, "-wal").stat()
            return file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, log.st_ino
        return None

    def _rebuild(self, damage: Damaged) -> None:
        if self._just_rebuilt:  # That did not help, and doing it each second would fill the disk.
            raise damage
        log.info("%s", damage)
        if self._copying:
            wait([self._copying])
            self._copying = None
        fate = "damaged" if self._path.exists() else "missing"
        lost = backup.rebuild(self._folder, self._rows.last_number, self._disconnect)
        self._just_rebuilt = True
        mended = f"the database was {fate}, and has been made again"
        if self._has_loaded and self._rows.game:  # That one is about to be written again.
            lost = [id for id in lost if id != self._rows.game.id]
        if lost:
            self._loss = f"{mended}; {_named(lost)} lost"
        elif self._has_loaded:
            self._notice = mended
        else:
            self._loss = f"{mended}; the last moves may be lost"

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = self._written = None


def _named(ids: list[int]) -> str:
    return f"game {ids[0]} is" if len(ids) == 1 else f"{len(ids)} games are"


def _calls_for_a_backup(
    items: Sequence[StoreCommand], before: PendingRows, after: PendingRows
) -> bool:
    if after.parents_edits or any(isinstance(item, Result) for item in items):
        return True
    has_left_a_game = any(isinstance(change, StoredGame) for change in after.changes)
    has_ended_a_round = after.rounds_ended != before.rounds_ended
    between_rounds = not after.game or has_left_a_game or has_ended_a_round
    return between_rounds and after.last_number <= LARGE_HISTORY


def _in_the_background(job: Callable[[], None]) -> Future[None]:
    """An executor's thread would keep the program from ending while the disk is stalled."""
    outcome = Future[None]()

    def run() -> None:
        try:
            job()
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="backup", daemon=True).start()
    return outcome
