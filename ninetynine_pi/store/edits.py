"""What a parent changes in past games: a person is renamed or deleted, or a game is deleted."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection

from ..rules.text import fold
from ..shared.renaming import NAMING, names_in, new_name, renamed
from ..signals.storage import Renaming
from . import games, traces
from .games import StoredGame
from .ledger import Ledger


def rename(
    db: Connection, ledger: Ledger, renaming: Renaming, failed: Callable[[Exception], None]
) -> None:
    """The table refuses this while they are in the game that is on it."""
    query = f"SELECT game FROM moves WHERE {' OR '.join(['move GLOB ?'] * len(NAMING))}"
    with_names_in_moves = {id for (id,) in db.execute(query, [f"{start}*" for start in NAMING])}
    for id in range(1, ledger.last_id + 1):
        moves_change = not renaming.new or id in with_names_in_moves  # Most of a game is its moves.
        old = games.read(db, id) if moves_change else games.read_details(db, id)
        try:
            new = _changed(old, renaming) if old.setup else None
        except Exception as error:  # It would fail each time, and hold up every save.
            failed(error)
            continue
        if new and new.is_deleted:
            delete_game(db, ledger, id)
        elif new:
            (games.write if moves_change else games.write_details)(db, new)
    if not renaming.new:
        traces.forget_all(db)  # Each begins with the family's list.


def delete_game(db: Connection, ledger: Ledger, id: int) -> None:
    """Deletes a game, and its raw inputs."""
    if 1 <= id <= ledger.last_id:
        tag = games.read_details(db, id).tag
        games.write(db, StoredGame.deleted(id, tag))
        traces.forget(db, tag)
        if ledger.open_id == id:
            ledger.open_id = None


def _changed(game: StoredGame, renaming: Renaming) -> StoredGame | None:
    """A name cannot be picked out of a game that cannot be read, so deleting takes all of it."""
    try:
        return _renamed(game, renaming)
    except ValueError:
        if not game.unreadable():
            raise
    text = fold("\n".join([game.setup, *(move.text for move in game.moves)]))
    is_named = re.search(rf"(?<!\w){re.escape(fold(renaming.old))}(?!\w)", text)
    return StoredGame.deleted(game.id) if is_named and not renaming.new else None


def _renamed(game: StoredGame, renaming: Renaming) -> StoredGame | None:
    before = game.saved()
    if (after := renamed(before, renaming)) is before:
        return None
    result = game.result
    if result and (state := json.loads(result)):
        names, new = names_in(before), {}
        for player in state["players"]:
            old = player["name"]
            new[old] = player["name"] = new_name(renaming, player.get("seat", 1), old, names)
        state["winner"] = new.get(state["winner"], state["winner"])
        state["winners"] = [new.get(name, name) for name in state.get("winners", ())]
        result = json.dumps(state)
    notes, moves = json.dumps(after.notes), list(after.rows)
    return replace(game, setup=after.heading, notes=notes, result=result, moves=moves)
