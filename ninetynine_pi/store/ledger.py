"""The one row that says how far on a file is, and what it should hold.

SQLite has no checksums, and hands back whatever a damaged page seems to say, or no row at all. So
each thing stored has a checksum, and every number up to `last_id` has a row, even if it is deleted.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from sqlite3 import Connection

from .errors import Unsound


@dataclass
class Ledger:
    revision: int = 0  # Counts the saves.
    last_id: int = 0  # Of any game that there has been.
    open_id: int | None = None  # Of the game that the table has not left.
    preferences: int | None = None  # The checksum of that table.
    enrolled: int | None = None
    faces: int | None = None


def checksum(*values: object) -> int:
    """`ascii`, because `repr` escapes different letters in each version of Python."""
    return zlib.crc32(ascii(values).encode())


def read(db: Connection) -> Ledger:
    match db.execute("SELECT * FROM ledger").fetchall():
        case [(*values, found)] if found == checksum(*values):
            return Ledger(*values)
    raise Unsound("its ledger has changed")


def write(db: Connection, ledger: Ledger) -> None:
    values = astuple(ledger)
    db.execute("DELETE FROM ledger")
    db.execute(f"INSERT INTO ledger VALUES ({'?, ' * len(values)}?)", (*values, checksum(*values)))


@contextmanager
def saving(db: Connection) -> Iterator[Ledger]:
    """One save: a transaction, with the next revision."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        ledger = read(db)
        ledger.revision += 1
        yield ledger
        write(db, ledger)
