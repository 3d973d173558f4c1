"""The preferences, the taught codes and the taught faces: tables that hold a text for each key."""

from collections.abc import Mapping
from sqlite3 import Connection

from .errors import Unsound
from .ledger import Ledger, checksum

TABLES = ("preferences", "enrolled", "faces")


def read(db: Connection, ledger: Ledger, table: str) -> dict[str, str]:
    found = unchecked(db, table)
    if getattr(ledger, table) != checksum(found):
        raise Unsound(f"the table of {table} has changed")
    return dict(found)


def change(db: Connection, ledger: Ledger, table: str, changes: Mapping[str, str | None]) -> None:
    """None takes a key away."""
    if changes:
        changed = read(db, ledger, table) | dict(changes)
        write(db, ledger, table, {k: text for k, text in changed.items() if text is not None})


def write(db: Connection, ledger: Ledger, table: str, wanted: Mapping[str, str]) -> None:
    held = dict(unchecked(db, table))
    db.executemany(f"DELETE FROM {table} WHERE key = ?", zip(held.keys() - wanted.keys()))
    db.executemany(f"REPLACE INTO {table} VALUES (?, ?)", sorted(wanted.items() - held.items()))
    setattr(ledger, table, checksum(sorted(wanted.items())))


def unchecked(db: Connection, table: str) -> list[tuple[str, str]]:
    return db.execute(f"SELECT key, value FROM {table} ORDER BY key").fetchall()
