"""A game as it is stored: its moves and its notes. Each change here is sent to the store too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...rules.game import Entry, Game
from ...rules.moves import Move, Timed
from ...rules.state import State
from ...signals.effects import Effect
from ...signals.storage import Notes, Reached, Retract, SavedGame
from ...signals.table_moves import StoredMove


class Scoresheet:
    def __init__(self, saved: SavedGame, effects: list[Effect]) -> None:
        self.game = Game(saved.setup, saved.moves)
        self.notes: dict[str, Any] = dict(saved.notes)
        self.changes = 0  # Counts each change to the moves.
        self._saved, self._effects = saved, effects
        self._rows = sorted(saved.rows, key=lambda row: row.at)  # In step with the game's log.
        self._reached, self._notes_changed = saved.reached, False
        self._cursor = 0

    def saved(self) -> SavedGame:
        rows = tuple(self._rows)
        return replace(self._saved, rows=rows, reached=self._reached, notes=self.notes)

    def rows_from(self, index: int) -> list[StoredMove]:
        return self._rows[index:]

    def note(self, **changes: Any) -> None:
        """Sets notes to values that JSON can hold, or with None removes them."""
        if any(self.notes.get(key) != value for key, value in changes.items()):
            merged = self.notes | changes
            self.notes = {key: value for key, value in merged.items() if value is not None}
            self._notes_changed = True

    def store_notes(self) -> None:
        if self._notes_changed:
            self._effects.append(Notes(self.notes))
        self._notes_changed = False

    def reach(self, time: int) -> None:
        """Game time has run on to here with no move, and a deadline has passed for good."""
        self._reached = time
        self._effects.append(Reached(time))
        self.changes += 1

    def insert(self, timed: Timed) -> Entry:
        """Adds a move at its own time."""
        row = StoredMove.of(timed, self.game.setup.rules.deck)
        self._rows.insert(self.game.place(timed.at), row)
        self._effects.append(timed)
        self.changes += 1
        return self.game.play(*timed)

    def replace_from(self, index: int, moves: Sequence[Timed]) -> None:
        self.begin_rewriting(index)
        for timed in moves:
            self.rewrite(*timed)
        self.drop_the_rest()

    def begin_rewriting(self, index: int) -> None:
        """The moves from here on will be given again. Only those that differ are judged again."""
        self._cursor = index

    def rewrite(self, at: int, move: Move) -> Entry:
        """Gives the next move, which is put no earlier than the one before it."""
        log, last = self.game.log, self.last_rewritten
        at = max(at, last.at) if last else at
        if self._cursor == len(log) or (log[self._cursor].at, log[self._cursor].move) != (at, move):
            self.drop_the_rest()
            self.insert(Timed(at, move))
        self._cursor += 1
        return log[self._cursor - 1]

    @property
    def last_rewritten(self) -> Entry | None:
        return self.game.log[self._cursor - 1] if self._cursor else None

    def state_rewritten(self, at: int) -> State:
        """Returns what the next move that is given would be judged against."""
        last = self.last_rewritten
        return last.after.at(at) if last else State.first(self.game.setup)

    def drop_the_rest(self) -> None:
        game = self.game
        if self._cursor < len(game.log):
            since = game.log[self._cursor].at
            game.rewind(self._cursor)
            del self._rows[self._cursor :]
            kept = (Timed(entry.at, entry.move) for entry in game.log[game.place(since - 1) :])
            self._effects += [Retract(since), *kept]
            self.changes += 1
