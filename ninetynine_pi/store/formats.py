"""The tables of each format, and how a file is known to have them."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from . import upgrade
from .errors import Damaged, Newer, explained

APPLICATION_ID = int.from_bytes(b"99pi")
PAGE = 4096

# Script N takes format N to N + 1. Add to the end, and never change one that has been released,
# not even its comments. Each must change a table or an index: see `of`.
MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        tag TEXT NOT NULL UNIQUE,  -- Given before the first write, so that a repeat finds its row.
        open INTEGER NOT NULL,
        started_at REAL NOT NULL,
        played_at REAL NOT NULL,
        reached INTEGER NOT NULL,
        length INTEGER NOT NULL,  -- How many moves there should be.
        setup TEXT NOT NULL,
        result TEXT
    );
    CREATE INDEX open_games ON games (id) WHERE open;
    CREATE TABLE moves (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        at INTEGER NOT NULL,
        move TEXT NOT NULL,
        code TEXT,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE enrolled (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """,
    """
    ALTER TABLE games ADD COLUMN notes TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN checksum INTEGER;
    DROP INDEX open_games;
    CREATE INDEX revisions ON games (revision);
    CREATE INDEX unfinished_games ON games (id) WHERE result IS NULL;
    CREATE TABLE inputs (
        trace INTEGER NOT NULL,
        part INTEGER NOT NULL,  -- Part 0 is the settings.
        game TEXT,  -- The tag of the game that was on the table.
        at INTEGER NOT NULL,
        text TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (trace, part)
    );
    CREATE TABLE faces (key TEXT PRIMARY KEY, value TEXT NOT NULL);  -- JPEGs, in base 64.
    CREATE TABLE ledger (
        revision INTEGER NOT NULL,
        last_id INTEGER NOT NULL,
        open_id INTEGER,
        last_old_id INTEGER NOT NULL,
        compared_id INTEGER NOT NULL,
        preferences INTEGER,
        enrolled INTEGER,
        faces INTEGER,
        checksum INTEGER
    );
    INSERT INTO ledger (revision, last_id, open_id, last_old_id, compared_id)
        SELECT 0, last, (SELECT max(id) FROM games WHERE open), last, 0
        FROM (SELECT CAST(coalesce(max(seq), 0) AS INTEGER) AS last FROM sqlite_sequence);
    """,
    # `upgrade.finish` checks the old tables, fills in the checksums, and drops them.
    """
    DROP INDEX unfinished_games;
    ALTER TABLE games RENAME TO old_games;
    ALTER TABLE ledger RENAME TO old_ledger;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        tag TEXT NOT NULL UNIQUE,  -- Given before the first write, so that a repeat finds its row.
        started_at REAL NOT NULL,
        setup TEXT NOT NULL,
        played_at REAL NOT NULL,
        reached INTEGER NOT NULL,
        notes TEXT NOT NULL,
        result TEXT,
        moves_checksum INTEGER NOT NULL,
        checksum INTEGER NOT NULL
    );
    INSERT INTO games
        SELECT id, tag, started_at, setup, played_at, reached, notes, result, 0, 0 FROM old_games;
    CREATE INDEX unfinished_games ON games (id) WHERE result IS NULL;
    CREATE TABLE ledger (
        revision INTEGER NOT NULL,
        last_id INTEGER NOT NULL,
        open_id INTEGER,
        preferences INTEGER,
        enrolled INTEGER,
        faces INTEGER,
        checksum INTEGER NOT NULL
    );
    """,
)


def of(db: Connection, path: Path) -> int:
    """The file's format, once its tables have been found to be exactly that format's."""
    with explained(path, any_tables=True):
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        tables = _tables(db)
    if version > len(MIGRATIONS):
        near = (old for old in range(1, len(MIGRATIONS) + 1) if (old ^ version).bit_count() == 1)
        if any(tables == _tables_of(MIGRATIONS[:old]) for old in near):
            raise Damaged(path, "its format's number has changed")
        raise Newer(f"a newer release wrote the games; upgrade this one to use them ({path})")
    if version < 1 or not ours:
        raise Damaged(path, "it is not a database of games")
    if not tables >= _tables_of(MIGRATIONS[:version]):
        raise Damaged(path, "its list of tables has changed")
    return version


def is_current(version: int) -> bool:
    return version == len(MIGRATIONS)


def migrate(db: Connection, version: int, path: Path) -> None:
    """Brings a file of that format up to today's, in one transaction."""
    if scripts := MIGRATIONS[version:]:
        with db:
            db.executescript(f"BEGIN; {';'.join(scripts)}; PRAGMA user_version = {len(MIGRATIONS)}")
            if version < 3:
                upgrade.finish(db, path)


def _tables(db: Connection) -> frozenset[object]:
    """Leaves out what the migration to format 3 drops, and what a `VACUUM` then does."""
    query = "SELECT type, name, tbl_name, sql FROM sqlite_master WHERE tbl_name NOT IN (?, ?, ?)"
    return frozenset(db.execute(query, ("old_games", "old_ledger", "sqlite_sequence")))


@cache
def _tables_of(scripts: tuple[str, ...]) -> frozenset[object]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(scripts))
        return _tables(db)
