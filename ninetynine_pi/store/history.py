"""Past games, for another thread or process than the one that keeps them."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

from ..rules.deck import LIMIT
from ..rules.game import Game
from ..rules.immutable import immutable
from ..rules.moves import Join
from ..rules.record import write_record
from ..rules.report import report
from ..rules.seats import harmless
from ..rules.text import SECOND, write_seconds
from ..shared.bugs import Bugs
from ..signals.storage import SavedGame
from ..signals.sums import Answered, answered
from ..signals.table_moves import is_unknown
from . import copies, traces
from .copies import Copies
from .errors import BadGame, Damaged, StoreError
from .games import StoredGame

__all__ = ["History", "PastGame", "StoreError"]


@immutable
class PastGame:
    id: int
    started_at: float  # Unix time, by a clock that may have been wrong. `id` gives the order.
    players: tuple[str, ...]
    deck: str
    winner: str | None
    rounds: int  # That were begun.
    open: bool  # The table has not left it yet.
    problem: str | None = None  # Why nothing is known of it but its number.
    winners: tuple[str, ...] = ()  # `winner`, and any who shared the win.
    seats: tuple[int, ...] = ()  # Of the players, as are their losses.
    losses: tuple[int, ...] = ()
    limit: int = LIMIT  # That it began with.
    replaced: tuple[str, ...] = ()  # Who left, and whose seat a newcomer then took.

    @property
    def started(self) -> str:
        """In local time, to the minute."""
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.started_at))


class History:
    """Holds nothing open between calls, which wait for the disk and raise only `StoreError`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._bugs = folder, Bugs()
        self.damage: Damaged | None = None  # The latest that a call met, and got round.

    def games(self, limit: int | None = None, before: int | None = None) -> list[PastGame]:
        """Newest first. For the next page, `before` is the last id of this one."""
        with self._reading() as files:
            return [self._judged(files, game)[0] for game in islice(_newest(files, before), limit)]

    def results(self) -> Iterator[tuple[PastGame, list[Answered]]]:
        """Each game that can be read, with its sums, newest first."""
        with self._reading() as files:
            for game in _newest(files):
                past, sums = self._judged(files, game)
                if not past.problem:
                    yield past, sums

    def record(self, id: int) -> str:
        """A record that needs no other file. Its first line gives the result of the day."""
        with self._reading() as files:
            game = _readable(files, id)
        (past, _), saved = self._judged(files, game), game.saved()
        result = (
            f"won by {', '.join(map(harmless, past.winners))}" if past.winner else "not finished"
        )
        moves = sorted(saved.moves, key=lambda timed: timed.at)
        known = list(takewhile(lambda timed: not is_unknown(timed.move), moves))
        end = "# The table is asking what was played next.\n" * (len(known) < len(moves))
        return f"# Game {id}, {past.started}, {result}\n{write_record(saved.setup, known)}{end}"

    def inputs(self, id: int) -> str | None:
        """A trace that ends as the game did, or None if the game is too old to have one."""
        with self._reading() as files:
            parts = files.ask_newest(partial(traces.of_game, tag=_listed(files, id).tag))
        if parts is None and files.worst_damage:
            raise files.worst_damage
        if not parts:
            return None
        end = write_seconds(parts[-1].at + SECOND * (id == files.ledger.open_id))
        return f"# The inputs of game {id}\n{''.join(part.text for part in parts)}{end} wait\n"

    def unfinished(self, id: int) -> SavedGame | None:
        with self._reading() as files:
            game = _readable(files, id)
        return None if game.result or id == files.ledger.open_id else game.saved()

    def _judged(self, files: Copies, game: StoredGame) -> tuple[PastGame, list[Answered]]:
        try:
            if not (why := game.unplayable()):
                past = _summary(game, is_open=game.id == files.ledger.open_id)
                return past, answered(json.loads(game.notes))
        except Exception as error:  # One game that trips a bug of ours must not hide the others.
            why = self._bugs.logged(error, "history")
        return PastGame(game.id, 0.0, (), "", None, 0, open=False, problem=why), []

    @contextmanager
    def _reading(self) -> Iterator[Copies]:
        with copies.reading(self._folder) as files:
            if not files.files and (trouble := files.backup_trouble or files.worst_damage):
                raise trouble
            try:
                yield files
            finally:
                self.damage = files.worst_damage or self.damage


def _newest(files: Copies, before: int | None = None) -> Iterator[StoredGame]:
    last = files.ledger.last_id
    ids = range(last if before is None else min(last, before - 1), 0, -1)
    return (game for game in map(files.game, ids) if not game.is_deleted)


def _listed(files: Copies, id: int) -> StoredGame:
    if 1 <= id <= files.ledger.last_id and not (game := files.game(id)).is_deleted:
        return game
    raise BadGame(f"there is no game {id}")


def _readable(files: Copies, id: int) -> StoredGame:
    game = _listed(files, id)
    if why := game.unreadable():
        raise BadGame(f"game {id} cannot be read: {why}")
    return game


def _replaced(saved: SavedGame, players: tuple[str, ...]) -> tuple[str, ...]:
    if not any(row.text.startswith("join ") for row in saved.rows):
        return ()
    game = Game(saved.setup, saved.moves)
    joins = [(step.move.seat, step) for step in game.standing() if isinstance(step.move, Join)]
    sitters = (game.before(step).players.get(seat) for seat, step in reversed(joins))
    return tuple(dict.fromkeys(each.name for each in sitters if each and each.name not in players))


def _summary(game: StoredGame, *, is_open: bool) -> PastGame:
    """A finished game is never judged again: its result stands, whatever the rulings are now."""
    saved = game.saved()
    setup = saved.setup
    state = json.loads(game.result) if game.result else report(Game(setup, saved.moves).final)
    players = tuple(player["name"] for player in state["players"])
    return PastGame(
        id=game.id,
        started_at=game.started_at,
        players=players,
        deck=setup.rules.deck.name,
        winner=state["winner"],
        rounds=state["round"] - (state["phase"] == "deal"),
        open=is_open,
        seats=tuple(player.get("seat", 0) for player in state["players"]),
        losses=tuple(player.get("losses", 0) for player in state["players"]),
        limit=setup.rules.limit,
        replaced=_replaced(saved, players),
        winners=(state["winner"], *state.get("winners", ())[1:]) if state["winner"] else (),
    )
