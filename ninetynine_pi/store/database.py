"""A database file: how it is opened, made and set aside."""

import itertools
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from . import formats
from .errors import Damaged, explained
from .formats import PAGE

GAMES = "games.db"
BACKUP = "backup.db"
OLDER_BACKUP = "backup-older.db"
CONDEMNED = "games.db.bad"  # Where `doctor` tells a parent to move a damaged database.
_DRAFT = "draft.db"
_COMPANIONS = ("-wal", "-shm", "-journal")
_WRITE_VERSION = 18  # A byte of the header. Above 2, SQLite will only read the file.
_WAL_HEADER = 32  # Bytes.
WAL_PAGES = 200  # Past this the WAL is moved into the database. A start after a cut reads them all.


def open_to_read(path: Path) -> tuple[Connection, int]:
    """One consistent view in today's format, and the format that the file has.

    It changes nothing that is stored, and needs no right to write.
    """
    with explained(path), ExitStack() as opened:
        if path.stat().st_size < PAGE:  # SQLite would call it new, and delete its WAL.
            raise Damaged(path, "it is cut short")
        db = opened.enter_context(closing(_connect_to_read(path)))
        db.execute("BEGIN")
        version = formats.of(db, path)
        if formats.is_current(version):
            opened.pop_all()
            return db, version
        check_pages(db, path)  # After that, a migration that fails is a bug of ours.
        with ExitStack() as copied:
            copy = copied.enter_context(closing(sqlite3.connect("", isolation_level=None)))
            db.backup(copy)
            formats.migrate(copy, version, path)
            copied.pop_all()
            return copy, version


def open_to_write(path: Path) -> Connection:
    """A database that exists, brought up to today's format."""
    with explained(path):
        db = _connect(path, "mode=rw")
        try:
            version = formats.of(db, path)
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA cell_size_check = ON")  # Notices a damaged page before adding to it.
            db.execute("PRAGMA journal_mode = WAL")
            db.execute(f"PRAGMA wal_autocheckpoint = {WAL_PAGES}")
            db.execute(f"PRAGMA journal_size_limit = {2 * WAL_PAGES * PAGE}")
            formats.migrate(db, version, path)
            db.execute("DELETE FROM ledger WHERE 0")  # SQLite opens a read-only file in silence.
        except BaseException as error:
            db.close()
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY:
                check_header(path)
            raise
        return db


def create(path: Path) -> None:
    with drafted(path.parent, lambda db: formats.migrate(db, 0, path)) as draft:
        set_aside(path)  # A WAL with no database must not be taken for the new one's.
        draft.replace(path)


@contextmanager
def drafted(folder: Path, fill: Callable[[Connection], None]) -> Iterator[Path]:
    """A new file that has been filled and synced, to be renamed into its place."""
    draft = folder / _DRAFT
    remove(draft)
    try:
        with closing(_connect(draft, "mode=rwc")) as db:
            db.executescript(f"PRAGMA page_size = {PAGE}; PRAGMA journal_mode = MEMORY")
            db.execute("PRAGMA synchronous = OFF")  # Once, below, is enough.
            fill(db)
        sync(draft)
        yield draft
        sync(folder)
    finally:
        with suppress(OSError):
            remove(draft)


def check_header(path: Path) -> None:
    """Only for a file that this process has not opened: closing it drops all of SQLite's locks."""
    with explained(path), suppress(FileNotFoundError), path.open("rb") as file:
        if file.read(PAGE)[_WRITE_VERSION : _WRITE_VERSION + 1] > b"\2":
            raise Damaged(path, "its header has changed")


def check_pages(db: Connection, path: Path) -> None:
    """Reads the whole file. `quick_check` would not compare the indexes with their tables."""
    with explained(path, any_tables=True):
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(path, verdict.splitlines()[-1])


def set_aside(path: Path) -> None:
    """Moves whatever there is of a database into a new folder, `damaged-N`, beside it."""
    if files := _files_of(path):
        names = (path.with_name(f"damaged-{number}") for number in itertools.count(1))
        folder = next(name for name in names if not name.exists())
        folder.mkdir()
        for file in files:
            file.rename(folder / file.name)


def remove(path: Path) -> None:
    for file in _files_of(path):
        file.unlink()


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def sync(path: Path) -> None:
    """Windows flushes only what is open to write, and cannot open a folder."""
    if not path.is_dir():
        descriptor = os.open(path, os.O_RDWR)
    elif hasattr(os, "O_DIRECTORY"):
        descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    else:
        return
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _files_of(path: Path) -> list[Path]:
    return [file for suffix in ("", *_COMPANIONS) if (file := beside(path, suffix)).exists()]


def _connect_to_read(path: Path) -> Connection:
    if not _has_a_wal(path):
        return _connect(path, "immutable=1")  # Otherwise SQLite makes one (sqlite.org/wal.html).
    db = _connect(path, "mode=ro")
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        if (
            getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_IOERR
        ):  # No room for the WAL's index.
            db.close()
            return _connect(path, "mode=ro&readonly_shm=1")
    return db  # Any other error comes again at the first read.


def _has_a_wal(path: Path) -> bool:
    """Given one that is only a header, a reader who may not write fails after ten seconds."""
    with suppress(FileNotFoundError):
        return beside(path, "-wal").stat().st_size != _WAL_HEADER
    return False


def _connect(path: Path, options: str) -> Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
