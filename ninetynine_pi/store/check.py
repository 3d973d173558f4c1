"""The checks that read everything: of one file before it is a backup, and of all for `doctor`."""

from functools import partial
from pathlib import Path
from sqlite3 import Connection

from . import copies, database, games, ledger, pairs
from .errors import BadGame, explained


def check_file(db: Connection, path: Path) -> None:
    """Raises `Damaged` unless SQLite finds its pages sound, and our checksums its contents."""
    database.check_pages(db, path)
    with explained(path):
        held = ledger.read(db)
        for table in pairs.TABLES:
            pairs.read(db, held, table)
        for id in range(1, held.last_id + 1):
            games.check(db, id)


def check(folder: Path) -> int:
    """Returns how many games are stored. Raises a `StoreError` for the worst thing it finds."""
    stored, bad = 0, []
    with copies.reading(folder) as files:
        for copy in files.files:
            files.ask(copy, partial(check_file, path=copy.path))
        for game in map(files.game, range(1, files.ledger.last_id + 1)):
            stored += not game.is_deleted
            if game.unreadable():
                bad.append(game.id)
    database.check_header(files.path)
    if trouble := files.worst_damage or files.backup_trouble:
        raise trouble
    if bad:
        named = ", ".join(map(str, bad))
        raise BadGame(f"these games are lost or cannot be read: {named}; see ninetynine history")
    return stored
