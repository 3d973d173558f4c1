"""Results and sums as CSV, oldest game first. A game that cannot be read is left out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ..signals.sums import Answered
from .history import History, PastGame
from .progress import thinking_seconds

RESULTS = (
    *("game", "started", "deck", "limit", "rounds", "seat", "player", "rounds lost", "result"),
    *("sums", "right first time", "seconds"),
)
SUMS = (
    *("game", "started", "player", "from", "add", "total", "kind"),
    *("first answer", "tries", "right first time", "solved", "seconds"),
)
BYTE_ORDER_MARK = "\ufeff"  # Without one, Excel does not read a file as UTF-8.

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_TAKEN_FOR_A_VALUE = re.compile(rf"(?i)(true|false)$|({_MONTHS})[a-z]*\W*\d")
# Where a semicolon divides the columns, a cell may start in the middle of one of ours.
_FORMULA_WITHIN = re.compile(r"""(?<=[;\t])(?=[\s"]*[-=+@])""")


def results_csv(history: History) -> str:
    """A row for each player of each game."""
    return _as_csv(RESULTS, (_players(*each) for each in history.results()))


def sums_csv(history: History) -> str:
    """A row for each sum that was answered."""
    return _as_csv(SUMS, (_sums(*each) for each in history.results()))


def as_text(name: str) -> str:
    """With an apostrophe before whatever might be taken for a formula, a number or a date."""
    plain = name[:1].isalpha() and not _TAKEN_FOR_A_VALUE.match(name)
    return ("" if plain else "'") + _FORMULA_WITHIN.sub("'", name)


def _as_csv(columns: Sequence[str], games: Iterable[Iterable[Sequence[object]]]) -> str:
    """`games` come newest first. Each is kept only as text, which takes the least memory."""
    texts = []
    for rows in chain(games, [[columns]]):
        csv.writer(file := io.StringIO()).writerows(rows)
        texts.append(file.getvalue())
    return "".join(reversed(texts))


def _sums(game: PastGame, sums: Sequence[Answered]) -> Iterator[Sequence[object]]:
    about = game.id, game.started
    for each in sums:
        sum, answers = each.sum, each.answers
        asked = as_text(each.name), sum.before, sum.change, sum.total, sum.kind.value
        marks = int(each.right_first_time), int(each.solved)
        yield *about, *asked, answers[0], len(answers), *marks, thinking_seconds([each])


def _players(game: PastGame, sums: Sequence[Answered]) -> Iterator[Sequence[object]]:
    about = game.id, game.started, as_text(game.deck), game.limit, game.rounds
    for name, seat, losses in zip(game.players, game.seats, game.losses, strict=True):
        theirs = [each for each in sums if each.name == name]
        marks = len(theirs), sum(each.right_first_time for each in theirs), thinking_seconds(theirs)
        yield *about, seat, as_text(name), losses, _result(game, name), *marks


def _result(game: PastGame, name: str) -> str:
    if name in game.winners:
        return "shared" if len(game.winners) > 1 else "won"
    return "lost" if game.winner else "not finished"
