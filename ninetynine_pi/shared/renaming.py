"""A stored game, once one of its players has been renamed or deleted.

A player is found by name, since older games hold no ids. The game replays as it did.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import chain, count

from ..rules.deckfile import shipped_deck
from ..rules.moves import Answer, Join, Move, SetName
from ..rules.notation import Notation
from ..rules.record import write_record
from ..rules.seats import LONGEST_NAME, SEATS, colour
from ..rules.state import Setup
from ..rules.text import fold
from ..signals.storage import Renaming, SavedGame, read_setup

NAMING = ("join ", "set name ")  # How the stored moves that hold a name begin.


def new_name(renaming: Renaming, seat: int, name: str, names: Iterable[str]) -> str:
    """Returns what becomes of one of a game's `names`. No two of those may come to be the same."""
    if not renaming.is_of(name):
        return name
    taken, new = {fold(n) for n in names if not renaming.is_of(n)}, renaming.new or colour(seat)
    numbered = (f"{new[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(2))
    return next(each for each in chain([new], numbered) if fold(each) not in taken)


def names_in(game: SavedGame) -> list[str]:
    """An edit drops the moves that were undone, so a name may be left only in the notes."""
    *_, edited = game.notes.get("before_edit") or [()]
    texts = (text for _, text, _ in (*game.rows, *edited))
    later = (_about_a_player(text) for text in texts if text.startswith(NAMING))
    named = (move.name for move in later if isinstance(move, Join | SetName))
    with_sums = dict.fromkeys(name for name, *_ in game.notes.get("sums", ()))
    return [*read_setup(game.heading).names.values(), *named, *with_sums]


def renamed(game: SavedGame, renaming: Renaming) -> SavedGame:
    setup, given = read_setup(game.heading), names_in(game)
    if not any(map(renaming.is_of, given)):
        return game
    name_at = cache(partial(new_name, renaming, names=given))
    sitting, rows = dict(setup.names), []
    for row in game.rows:
        move = _about_a_player(row.text)
        if isinstance(move, Join | SetName):
            sitting[move.seat] = move.name
            text = Notation(setup.rules.deck).write(
                replace(move, name=name_at(move.seat, move.name))
            )
            rows.append(row._replace(text=text))
            continue
        theirs = isinstance(move, Answer) and renaming.is_of(sitting.get(move.seat, ""))
        if renaming.new or not theirs:
            rows.append(row)
    names = tuple((seat, name_at(seat, name)) for seat, name in setup.names.items())
    notes = {key: note for key, note in game.notes.items() if key not in ("before_edit", "tail")}
    if "people" in notes and not renaming.new:
        ids = notes["people"].items()
        notes["people"] = {seat: None if id == renaming.person else id for seat, id in ids}
    if "sums" in notes:
        kept = (each for each in notes["sums"] if renaming.new or not renaming.is_of(each[0]))
        notes["sums"] = [[name_at(SEATS[0], name), *rest] for name, *rest in kept]
    return replace(game, heading=_with_names(game.heading, names), rows=tuple(rows), notes=notes)


@lru_cache(maxsize=64)
def _with_names(heading: str, names: tuple[tuple[int, str], ...]) -> str:
    """A family's games share a few headings, and writing one takes longer than all the rest."""
    return write_record(Setup(dict(names), read_setup(heading).rules), whole_deck=True)


@lru_cache(maxsize=2048)
def _about_a_player(text: str) -> Move | None:
    wanted = text.startswith((*NAMING, "answer "))
    return Notation(shipped_deck()).read(text) if wanted else None  # They name no card.
