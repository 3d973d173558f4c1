"""Renaming or deleting someone, in all that the table holds. The store has their past games."""

from ..english.screen import Text
from ..rules.refusal import Refusal
from ..rules.seats import COLOURS
from ..rules.text import fold
from ..shared.renaming import names_in, renamed
from ..signals.commands import ChangePerson
from ..signals.effects import Checkpoint
from ..signals.messages import Words
from ..signals.storage import Renaming
from .table import Table


def change_person(table: Table, change: ChangePerson) -> Words | None:
    """Returns why not, if it is refused."""
    roster, name = table.roster, change.name
    person = roster.people.get(change.id)
    if not person or not person.name:
        return Text.NO_SUCH_PERSON
    renaming = Renaming(person.id, person.name, name)
    if table.live_game and any(map(renaming.is_of, names_in(table.live_game.saved()))):
        return Text.IN_THE_GAME(name=person.name)
    if name and (roster.called(name) not in (None, person) or fold(name) in map(fold, COLOURS)):
        return Refusal.NAME_TAKEN
    if change.trial:
        return None
    games = table.unfinished.games
    games.update({number: renamed(game, renaming) for number, game in games.items()})
    table.outbox.effects.append(renaming)
    if name:
        roster.rename(person, name)
    else:
        roster.forget(person)
        table.season.forget_player(person.id)
        table.levels.forget(person.id)
        # The trace so far holds their name, so the store drops it and another begins here.
        table.outbox.effects.append(Checkpoint(table.outbox.now, table.saved(), False))
    return None
