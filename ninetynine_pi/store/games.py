"""The rows of a game, read and written. Every write can be repeated with no harm.

A game has a row of details and a row for each move. The details hold the checksum of the moves, so
they can be checked and changed without reading those.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from sqlite3 import Connection
from typing import cast

from ..signals.storage import UNREADABLE, SavedGame, read_setup
from ..signals.table_moves import StoredMove
from .errors import Unsound
from .ledger import Ledger, checksum

_DETAILS = (
    *("id", "tag", "started_at", "setup"),
    *("played_at", "reached", "notes", "result", "moves_checksum"),
)
_COLUMNS = ", ".join((*_DETAILS, "checksum"))
_LOST = '"lost"'  # In place of a result.


@dataclass
class StoredGame:
    id: int
    tag: str
    started_at: float = 0.0
    setup: str = ""  # A record with no moves.
    played_at: float = 0.0
    reached: int = 0
    notes: str = "{}"  # JSON.
    result: str | None = None  # JSON.
    moves_checksum: int = 0  # As it was last read or written.
    moves: list[StoredMove] = field(default_factory=list)

    @staticmethod
    def deleted(id: int, tag: str | None = None) -> "StoredGame":
        """What stays of a deleted game, to tell it from one that damage has hidden."""
        return StoredGame(id, tag or f"deleted-{id}", result="null")

    @staticmethod
    def lost(id: int) -> "StoredGame":
        """What stands for a game of which no file has a sound copy, until it is deleted."""
        return StoredGame(id, f"lost-{id}", result=_LOST)

    @property
    def is_lost(self) -> bool:
        return self.result == _LOST

    @property
    def is_deleted(self) -> bool:
        return not self.setup and not self.is_lost

    def saved(self) -> SavedGame:
        moves, notes = tuple(self.moves), json.loads(self.notes)
        return SavedGame(self.id, self.setup, moves, self.reached, notes, self.played_at, self.tag)

    def unplayable(self) -> str | None:
        """Why the game cannot be read, or why the table once failed to load it."""
        return self.unreadable() or json.loads(self.notes).get(UNREADABLE)

    def unreadable(self) -> str | None:
        """Why this release cannot read the game, if it cannot."""
        if not self.setup:
            return "it is damaged, and there is no sound copy" if self.is_lost else None
        try:
            json.loads(self.notes)
            read_setup(self.setup)
            for text in dict.fromkeys(move.text for move in self.moves):
                _read_move(self.setup, text)
            if self.result is not None and not _is_result(json.loads(self.result)):
                return "its result is garbled"
        except ValueError as error:
            return str(error)
        return None


def read(db: Connection, id: int) -> StoredGame:
    """Raises `Unsound` unless the game is there, and is as it was written."""
    game = read_details(db, id)
    game.moves = list(map(StoredMove._make, _checked_moves(db, game)))
    return game


def check(db: Connection, id: int) -> None:
    """Raises as `read` does, in half the time."""
    _checked_moves(db, read_details(db, id))


def read_details(db: Connection, id: int) -> StoredGame:
    """The game without its moves."""
    match db.execute(f"SELECT {_COLUMNS} FROM games WHERE id = ?", (id,)).fetchone():
        case (*details, found) if details[0] == id and found == checksum(*details):
            return StoredGame(*details)
    raise Unsound(f"game {id} has changed")


def unchecked_moves(db: Connection, id: int) -> list[tuple[object, ...]]:
    query = "SELECT at, move, code FROM moves WHERE game = ? ORDER BY number"
    return db.execute(query, (id,)).fetchall()


def write(db: Connection, game: StoredGame, moves_held: int = 0) -> None:
    """The game as it is, in a file that is known to hold that many of its moves already."""
    game.moves_checksum = checksum_of_moves(game.moves)
    write_details(db, game)
    db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (game.id, moves_held))
    db.executemany(
        "REPLACE INTO moves VALUES (?, ?, ?, ?, ?)",
        ((game.id, number, *game.moves[number]) for number in range(moves_held, len(game.moves))),
    )


def write_details(db: Connection, game: StoredGame) -> None:
    game.started_at, game.played_at = float(game.started_at), float(game.played_at)  # As read back.
    details = attrgetter(*_DETAILS)(game)
    row = (*details, checksum(*details))
    # With the tag left out, a move does not write to its index.
    changing = ", ".join(f"{name} = ?" for name in (*_DETAILS[2:], "checksum"))
    query = f"UPDATE games SET {changing} WHERE id = ? AND tag = ?"
    if not db.execute(query, (*row[2:], game.id, game.tag)).rowcount:
        db.execute(f"REPLACE INTO games ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)


def place(db: Connection, ledger: Ledger, game: StoredGame) -> None:
    """Gives the game the number and the starting time that it has in this file, or is to have."""
    if row := db.execute("SELECT id FROM games WHERE tag = ?", (game.tag,)).fetchone():
        held = read_details(db, row[0])
        if held.tag != game.tag:
            raise Unsound("its index of games has changed")
        game.id, game.started_at = held.id, held.started_at or game.started_at
    elif game.id <= ledger.last_id:
        held = read_details(db, game.id)
        if held.tag == game.tag:
            raise Unsound("its index of games has changed")
        if not held.is_lost:  # The table numbered it without having seen this file.
            game.id = ledger.last_id + 1
    for skipped in range(ledger.last_id + 1, game.id):
        write(db, StoredGame.deleted(skipped))
    ledger.last_id = max(ledger.last_id, game.id)


def unfinished_ids(db: Connection, most: int) -> list[int]:
    query = "SELECT id FROM games WHERE result IS NULL ORDER BY id DESC LIMIT ?"
    return [id for (id,) in db.execute(query, (most,)) if isinstance(id, int)]


def checksum_of_moves(moves: Iterable[Sequence[object]]) -> int:
    """Several times quicker than `checksum`, which matters since each backup checks every move."""
    return zlib.crc32("".join([f"{at} {text} {code}\n" for at, text, code in moves]).encode())


def _checked_moves(db: Connection, game: StoredGame) -> list[tuple[object, ...]]:
    moves = unchecked_moves(db, game.id)
    if checksum_of_moves(moves) != game.moves_checksum:
        raise Unsound(f"game {game.id} has changed")
    return moves


@lru_cache(maxsize=2048)
def _read_move(setup: str, text: str) -> None:
    """Raises if it cannot be read. The same few moves make up nearly every game."""
    StoredMove(0, text, None).timed(read_setup(setup).rules.deck)


def _is_result(state: object) -> bool:
    match state:
        case {"players": list(players), "winner": str() | None, "round": int(), "phase": str()}:
            winners = cast(dict[str, object], state).get("winners", [])
            names = [p.get("name") if isinstance(p, dict) else None for p in players]
            return isinstance(winners, list) and all(isinstance(n, str) for n in names + winners)
    return False
