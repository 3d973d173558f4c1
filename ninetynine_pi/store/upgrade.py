"""The part of the migration to format 3 that SQL cannot do: old checks give way to new checksums,
and each game's sums go into its notes.

Whatever fails its old check is given no checksum, so it is still seen to be damaged afterwards.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from ..rules.game import Game, Step
from ..rules.moves import Answer, Join, Lay
from ..rules.refusal import Refusal
from ..shared.bugs import Bugs
from ..signals.codes import read_code
from ..signals.sums import Answered, sum_in
from ..signals.table_moves import StoredMove
from . import games, ledger, pairs
from .errors import Damaged, Unsound, explained
from .games import StoredGame
from .ledger import Ledger, checksum

_OLD_COLUMNS = "id, tag, started_at, setup, open, played_at, reached, notes, result"
_OLD_TYPES = (int, str, float, str, int, float, int, str)


def finish(db: Connection, path: Path) -> None:
    """Format 1 comes here through format 2's tables, with no checksums in them."""
    new, last_id_of_format_1 = _old_ledger(db)
    for id in range(1, new.last_id + 1):
        with suppress(Damaged), explained(path):
            if game := _old_game(db, id):
                _note_sums(game)
                games.write_details(db, game)
            elif id <= last_id_of_format_1:  # That left no row for a deleted game.
                games.write(db, StoredGame.deleted(id))
    for table in pairs.TABLES:
        with suppress(Damaged), explained(path):
            rows = pairs.unchecked(db, table)
            if getattr(new, table) is None and all(_looks_right(table, *row) for row in rows):
                setattr(new, table, checksum(rows))
    ledger.write(db, new)
    db.execute("DROP TABLE old_games")
    db.execute("DROP TABLE old_ledger")


def _old_ledger(db: Connection) -> tuple[Ledger, int]:
    match db.execute("SELECT * FROM old_ledger").fetchall():
        case [(*values, found)] if found == checksum(*values):
            revision, last_id, open_id, last_id_of_format_1, _, *of_tables = values
            return Ledger(revision, last_id, open_id, *of_tables), last_id_of_format_1
        case [(0, int(last_id), int() | None as open_id, _, 0, None, None, None, None)]:
            return Ledger(0, last_id, open_id), last_id
    raise Unsound("its ledger has changed")


def _old_game(db: Connection, id: int) -> StoredGame | None:
    query = f"SELECT {_OLD_COLUMNS}, length, revision, checksum FROM old_games WHERE id = ?"
    if not (row := db.execute(query, (id,)).fetchone()):
        return None
    *values, length, revision, found = row
    _, tag, started_at, setup, _, played_at, reached, notes, result = values
    moves = games.unchecked_moves(db, id)
    game = StoredGame(id, tag, started_at, setup, played_at, reached, notes, result)
    game.moves, game.moves_checksum = (
        [*map(StoredMove._make, moves)],
        games.checksum_of_moves(moves),
    )
    if found is None and revision == 0:
        sound = length == len(moves) and _has_its_types(values, moves) and not game.unreadable()
    else:
        running: list[int] = []  # Each move's checksum covered those before it.
        for move in moves:
            running = [checksum(running, *move)]
        sound = found == checksum(*values, length, revision, running)
    if not sound:
        raise Unsound(f"game {id} has changed")
    return game


def _note_sums(game: StoredGame) -> None:
    """Format 2 listed them in a game's result. Otherwise they are worked out from its moves."""
    answers = any(move.text.startswith("answer ") for move in game.moves)
    if not (answers or '"sums"' in (game.result or "")) or game.unreadable():
        return
    saved, result = game.saved(), json.loads(game.result or "{}")
    notes = dict(saved.notes)
    thinking, listed = notes.pop("thinking", {}), result.pop("sums", None)
    try:
        notes["sums"] = listed or sums_in_moves(Game(saved.setup, saved.moves), thinking)
    except Exception as error:  # One game that trips a bug of ours must not shut out the others.
        Bugs().logged(error, "upgrade")
        return
    game.notes, game.result = json.dumps(notes), game.result and json.dumps(result)


def sums_in_moves(game: Game, thinking: Mapping[str, int]) -> list[Answered]:
    """In order, for the real sums of cards that still stand. `thinking` is by each card's time."""
    given: dict[Step, list[int]] = {}
    for entry in game.log:
        if isinstance(entry.move, Answer) and entry.refusal in (None, Refusal.WRONG_SUM):
            card = entry.standing
            while card and not isinstance(card.move, Lay):
                card = card.previous
            if card:
                given.setdefault(card, []).append(entry.move.total)
    found = []
    # A name that was given late is theirs from the start, unless they only then joined.
    names = {seat: player.name for seat, player in game.state.players.items()}
    for step in game.standing():
        if isinstance(step.move, Join):
            names[step.move.seat] = game.before(step).name(step.move.seat)
        elif isinstance(step.move, Lay) and step in given:
            round, took = game.before(step).current, thinking.get(str(step.at))
            if sum := sum_in(round.total, step.move, step.state.rules.bounds):
                answers = tuple(given[step])
                found.append(Answered(names[round.turn], sum.before, sum.change, answers, took))
    return found[::-1]


def _has_its_types(values: list[object], moves: list[tuple[object, ...]]) -> bool:
    *others, result = values
    return (
        tuple(map(type, others)) == _OLD_TYPES
        and isinstance(result, str | None)
        and all(
            isinstance(at, int) and isinstance(text, str) and isinstance(code, str | None)
            for at, text, code in moves
        )
    )


def _looks_right(table: str, key: object, text: object) -> bool:
    """All that can be asked of a preference or a code from before there were checksums."""
    if not (isinstance(key, str) and isinstance(text, str)):
        return False
    if table != "preferences":
        return table == "enrolled" and read_code(text) is not None
    try:
        json.loads(text)
    except ValueError:
        return False
    return True
