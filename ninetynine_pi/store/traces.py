"""The raw inputs of the latest games, as rows. They are only evidence, so a backup checks none."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from .errors import Unsound
from .ledger import checksum

MOST_TRACES = 10


class Part(NamedTuple):
    trace: int
    part: int
    game: str | None  # Its tag.
    at: int
    text: str


def write(db: Connection, part: Part) -> None:
    if part.part == 0:
        oldest = part.trace - MOST_TRACES
        db.execute("DELETE FROM inputs WHERE trace <= ? OR trace >= ?", (oldest, part.trace))
    db.execute("REPLACE INTO inputs VALUES (?, ?, ?, ?, ?, ?)", (*part, checksum(*part)))


def ends(db: Connection) -> tuple[Part, Part] | None:
    """The first and last parts of the latest trace."""
    last = _parts(db.execute("SELECT * FROM inputs ORDER BY trace DESC, part DESC LIMIT 1"))
    if not last:
        return None
    query = "SELECT * FROM inputs WHERE trace = ? ORDER BY part LIMIT 1"
    first = _parts(db.execute(query, (last[0].trace,))) or last
    return first[0], last[0]


def numbers(db: Connection) -> list[int]:
    return [trace for (trace,) in db.execute("SELECT DISTINCT trace FROM inputs ORDER BY trace")]


def read(db: Connection, trace: int) -> list[Part]:
    """The parts of a trace, or none unless it is whole."""
    parts = _parts(db.execute("SELECT * FROM inputs WHERE trace = ? ORDER BY part", (trace,)))
    return parts if [part.part for part in parts] == list(range(len(parts))) else []


def of_game(db: Connection, tag: str) -> list[Part]:
    """The latest trace that this game is in."""
    (trace,) = db.execute("SELECT max(trace) FROM inputs WHERE game = ?", (tag,)).fetchone()
    return read(db, trace)


def forget(db: Connection, tag: str) -> None:
    db.execute(
        "DELETE FROM inputs WHERE trace IN (SELECT trace FROM inputs WHERE game = ?)", (tag,)
    )


def forget_all(db: Connection) -> None:
    db.execute("DELETE FROM inputs")


def _parts(rows: Iterable[tuple[Any, ...]]) -> list[Part]:
    parts = []
    for *values, found in list(rows):
        if found != checksum(*values):
            raise Unsound("a trace of inputs has changed")
        parts.append(Part(*values))
    return parts
