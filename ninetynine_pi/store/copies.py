"""The database and its backups, read as one: each thing from the newest file that has it sound."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from . import database, formats, games, ledger, pairs
from .database import BACKUP, CONDEMNED, GAMES, OLDER_BACKUP
from .errors import Damaged, StoreError, explained, retried
from .games import StoredGame
from .ledger import Ledger

T = TypeVar("T")


@dataclass
class Copy:
    path: Path
    db: Connection
    ledger: Ledger
    is_of_an_old_format: bool


class Copies:
    """Damage is noted and passed over. Other trouble is raised, unless it is only a backup's."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / GAMES
        self.files: list[Copy] = []  # Those that could be opened, the furthest on first.
        self.damage: dict[Path, Damaged] = {}
        self.backup_trouble: StoreError | None = None

    @property
    def ledger(self) -> Ledger:
        return self.files[0].ledger if self.files else Ledger()

    @property
    def worst_damage(self) -> Damaged | None:
        return self.damage.get(self.path) or next(iter(self.damage.values()), None)

    def game(self, id: int) -> StoredGame:
        """For a number up to the ledger's last. The game may be a deleted or a lost one."""
        holders = (copy for copy in self.files if id <= copy.ledger.last_id)
        found = (self.ask(copy, partial(games.read, id=id)) for copy in holders)
        return next(filter(None, found), None) or StoredGame.lost(id)

    def pairs(self, table: str) -> dict[str, str]:
        for copy in self.files:
            found = self.ask(copy, partial(pairs.read, ledger=copy.ledger, table=table))
            if found is not None:
                return found
        return {}

    def ask(self, copy: Copy, read: Callable[[Connection], T]) -> T | None:
        """Returns None if that file cannot give it."""
        return self._noting(copy.path, lambda: read(copy.db))

    def ask_newest(self, read: Callable[[Connection], T]) -> T | None:
        return self.ask(self.files[0], read) if self.files else None

    def _noting(self, path: Path, job: Callable[[], T]) -> T | None:
        try:
            return retried(explained(path)(job))
        except Damaged as error:
            self.damage.setdefault(path, error)
        except StoreError as error:
            if path == self.path:
                raise
            self.backup_trouble = error
        return None


@contextmanager
def reading(folder: Path) -> Iterator[Copies]:
    """Changes nothing that is stored, and holds up no writer."""
    copies = Copies(folder)
    with explained(copies.path):
        exists = copies.path.exists()
        # The backups come first, so that a running table cannot put one ahead meanwhile.
        names = (OLDER_BACKUP, BACKUP, GAMES if exists else CONDEMNED)
        paths = [folder / name for name in names if (folder / name).exists()]
    with ExitStack() as opened:
        for path in paths:
            if copy := copies._noting(path, partial(_open, path)):
                opened.enter_context(closing(copy.db))
                copies.files.insert(0, copy)
        # Format 1 did not count its saves.
        copies.files.sort(key=lambda c: (c.ledger.revision, c.ledger.last_id), reverse=True)
        if paths and not exists:
            copies.damage[copies.path] = Damaged(copies.path, "it cannot be found")
        elif copies.files and copies.files[0].path != copies.path:
            copies.damage.setdefault(copies.path, Damaged(copies.path, "its backup is further on"))
        yield copies


def _open(path: Path) -> Copy:
    db, version = database.open_to_read(path)
    try:
        return Copy(path, db, ledger.read(db), not formats.is_current(version))
    except BaseException:
        db.close()
        raise
