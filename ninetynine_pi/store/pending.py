"""What the table has asked to have stored, as rows in memory: enough to fill a new database."""

import json
import logging
from base64 import b64encode
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from sqlite3 import Connection

from ..rules.deck import Deck
from ..rules.moves import Timed
from ..rules.record import write_record
from ..rules.text import Unreadable
from ..signals.storage import (
    Begin,
    Close,
    DeleteGame,
    Enrol,
    KeepFace,
    Notes,
    Reached,
    Remember,
    Renaming,
    Reopen,
    Result,
    Retract,
    SavedGame,
    StoreCommand,
    TraceLines,
    TraceStart,
)
from ..signals.table_moves import StoredMove
from . import edits, games, pairs, traces
from .games import StoredGame
from .ledger import Ledger

log = logging.getLogger(__name__)


@dataclass
class PendingRows:
    run: str  # Different at each start. With a number, it gives a game the same tag on every try.
    last_number: int = 0
    preferences: dict[str, str | None] = field(default_factory=dict)
    enrolled: dict[str, str | None] = field(default_factory=dict)
    faces: dict[str, str | None] = field(default_factory=dict)
    game: StoredGame | None = None
    deck: Deck | None = None
    last_part: traces.Part = field(default=traces.Part(0, 0, None, 0, ""))
    tags: dict[int, str] = field(default_factory=dict)  # Of games that earlier starts began.
    # What is yet to be written beside those, in order. A game here is one that the table has left.
    changes: list[StoredGame | traces.Part | Renaming | DeleteGame] = field(default_factory=list)

    @property
    def parents_edits(self) -> list[Renaming | DeleteGame]:
        return [each for each in self.changes if isinstance(each, Renaming | DeleteGame)]

    @property
    def rounds_ended(self) -> tuple[str, int] | None:
        """The game's tag, and a count that rises when a player is stuck, or else at a deal."""
        if not self.game:
            return None
        ends = (
            text == "stuck" or (text.startswith("deal") and before != "stuck")
            for before, text in pairwise(move.text for move in self.game.moves)
        )
        return self.game.tag, sum(ends)

    def resume(self, game: StoredGame) -> None:
        self.game, self.deck = game, game.saved().setup.rules.deck
        self.tags[game.id] = game.tag

    def after(
        self, items: Iterable[StoreCommand], now: float, failed: Callable[[Exception], None]
    ) -> "PendingRows":
        """New rows. These are not changed, so a write that fails can be tried again."""
        rows = replace(
            self,
            preferences=dict(self.preferences),
            enrolled=dict(self.enrolled),
            faces=dict(self.faces),
            game=self.game and replace(self.game, moves=list(self.game.moves)),
            changes=list(self.changes),
        )
        for item in items:
            try:
                rows._enter(item, now)
            except Exception as error:  # It would fail each time, and hold up all that follows.
                failed(error)
        return rows

    def write(
        self,
        db: Connection,
        ledger: Ledger,
        written: "PendingRows | None",
        failed: Callable[[Exception], None],
    ) -> None:
        """Writes all that differs from what the database is known to hold."""
        for table in pairs.TABLES:
            changed = getattr(self, table).items() - getattr(written, table, {}).items()
            pairs.change(db, ledger, table, dict(changed))
        held = written.game if written else None
        for change in filter(None, (*self.changes, self.game)):
            match change:
                case StoredGame() as game:
                    if (in_common := _moves_in_common(held, game)) is None:
                        games.place(db, ledger, game)
                    games.write(db, game, in_common or 0)
                    held, ledger.open_id = None, game.id if game is self.game else None
                case traces.Part():
                    traces.write(db, change)
                case Renaming():
                    edits.rename(db, ledger, change, failed)
                case DeleteGame(number):
                    edits.delete_game(db, ledger, number)

    def _enter(self, item: StoreCommand, now: float) -> None:
        game = self.game
        match item:
            case Remember(key, value):
                self.preferences[key] = json.dumps(value)
            case Enrol(code, card):
                self.enrolled[code] = str(card) if card else None
            case KeepFace(face, picture):
                self.faces[face] = None if picture is None else b64encode(picture).decode()
            case Begin(setup, number):
                number = number or self.last_number + 1
                self._open(SavedGame(number, write_record(setup, whole_deck=True)), now)
            case Reopen(saved):
                self._open(saved, now)
            case Timed() if game and self.deck:
                move = StoredMove.of(item, self.deck)
                try:
                    move.timed(self.deck)
                except Unreadable as error:  # Stored, it would cost the game at the next start.
                    log.warning("a move was not stored: %s", error)
                else:
                    game.moves.append(move)
                    game.played_at = now
            case Retract(since) if game:
                game.moves = [move for move in game.moves if move.at < since]
            case Reached(at) if game:
                game.reached = max(game.reached, at)
            case Notes(notes) if game:
                game.notes = json.dumps(notes)
            case Result(state) if game:
                game.result = None if state is None else json.dumps(state)
            case Close(void) if game:
                self.game = None
                self.changes.append(StoredGame.deleted(game.id, game.tag) if void else game)
            case Renaming():
                self.changes.append(item)
            case DeleteGame(number) if not game or game.id != number:
                self.changes.append(item)
            case TraceStart(settings):
                self._add_part(traces.Part(self.last_part.trace + 1, 0, None, 0, settings))
            case TraceLines(text, at) if game:
                trace, part, *_ = self.last_part
                self._add_part(traces.Part(trace, part + 1, game.tag, at, text))

    def _open(self, saved: SavedGame, now: float) -> None:
        deck, notes, id = saved.setup.rules.deck, json.dumps(saved.notes), saved.number
        self._enter(Close(), now)
        if saved.tag:
            self.tags[id] = saved.tag
        tag = self.tags.get(id, f"{self.run}-{id}")
        self.game = StoredGame(id, tag, now, saved.heading, now, saved.reached, notes)
        self.game.moves = list(saved.rows)
        self.deck, self.last_number = deck, max(self.last_number, id)

    def _add_part(self, part: traces.Part) -> None:
        self.changes.append(part)
        self.last_part = part


def _moves_in_common(held: StoredGame | None, game: StoredGame) -> int | None:
    """None unless they are the same game, under the same number."""
    if not held or (held.id, held.tag, held.started_at) != (game.id, game.tag, game.started_at):
        return None
    count = min(len(held.moves), len(game.moves))
    return next((n for n in range(count) if held.moves[n] != game.moves[n]), count)
