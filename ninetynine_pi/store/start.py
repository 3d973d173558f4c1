"""What a start reads, which is as little with thousands of games as with five."""

import json
from base64 import b64decode
from functools import partial

from ..signals.codes import read_code
from ..signals.storage import MOST_UNFINISHED, SavedGame, SavedState, TraceEnd
from . import games, pairs, traces
from .copies import Copies
from .games import StoredGame
from .pending import PendingRows


class Start:
    def __init__(self, files: Copies, run: str) -> None:
        self.problem: str | None = None  # Why the open game cannot go on.
        preferences, enrolled, faces = map(files.pairs, pairs.TABLES)
        game, unfinished = self._open_game(files), _unfinished(files)
        self.rows = rows = PendingRows(
            run, files.ledger.last_id, {**preferences}, {**enrolled}, {**faces}
        )
        if game:
            rows.resume(game)
        trace = None
        if ends := files.ask_newest(traces.ends):
            first, rows.last_part = ends
            if game and rows.last_part.game == game.tag and first.part == 0:
                trace = TraceEnd(first.text, rows.last_part.at)
        self.saved = SavedState(
            {key: json.loads(value) for key, value in preferences.items()},
            {key: card for key, value in enrolled.items() if (card := read_code(value))},
            game.saved() if game else None,
            unfinished,
            rows.last_number,
            trace,
            {face: b64decode(picture) for face, picture in faces.items()},
        )

    def _open_game(self, files: Copies) -> StoredGame | None:
        if not (id := files.ledger.open_id):
            return None
        game = files.game(id)
        if game.setup and (why := game.unreadable()):
            self.problem = f"game {id} is kept, but this release cannot go on with it: {why}"
        return game if game.setup and not self.problem else None


def _unfinished(files: Copies) -> tuple[SavedGame, ...]:
    latest = partial(games.unfinished_ids, most=MOST_UNFINISHED + 1)  # One may be the open game.
    ids = {id for copy in files.files for id in files.ask(copy, latest) or ()}
    found = map(files.game, sorted(ids - {files.ledger.open_id}, reverse=True))
    given_up = (game for game in found if game.result is None and not game.unplayable())
    return tuple(game.saved() for game in given_up)[:MOST_UNFINISHED]
