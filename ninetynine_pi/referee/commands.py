"""A parent's commands, from the phone or the menu."""

from ..english.screen import Text
from ..rules.house import NAMES, Rule
from ..rules.moves import Join, Lay, SetRules
from ..rules.notation import Notation
from ..rules.refusal import Refusal
from ..rules.text import Unreadable, one_of
from ..signals.commands import (
    AsInstalled,
    ChangePerson,
    EditTurn,
    ForgetGame,
    GiveHelp,
    NewGame,
    Payload,
    ResumeGame,
    SetLevel,
    UseDeck,
    UseSeats,
)
from ..signals.messages import Words
from ..signals.storage import DeleteGame
from .corrections import correct, sitter
from .live.events import LevelSet, TurnEdited
from .people import change_person
from .roster.help import step_rules
from .table import Table
from .unfinished import given_up


def handle_command(table: Table, payload: Payload) -> Words | None:
    """Returns why not, if it is refused."""
    match payload:
        case NewGame():
            table.new_game()
        case ResumeGame(number, stored):
            on_the_table = table.live and table.live.number == number
            found = table.unfinished.find(number) or (stored and given_up(stored))
            if not found or on_the_table:
                return Text.NO_SUCH_GAME(number=number)
            table.resume(found)
        case ForgetGame(number):
            table.unfinished.games.pop(number, None)
            table.season.forget_game(number)
            table.outbox.effects.append(DeleteGame(number))
        case UseDeck(name):
            if table.live:
                return Text.DECK_BEFORE_A_GAME
            if name not in table.roster.decks:
                return Text.CHOOSE_A_DECK(decks=one_of(table.roster.decks))
            table.roster.use_deck(name)
        case UseSeats(count):
            if table.live:
                return Text.NOT_NOW
            table.roster.join(table.roster.seats[:count])
        case AsInstalled():
            usual = table.config.rules
            if not table.live or table.state.winner:
                table.roster.use_deck(usual.deck.name)
            return correct(
                table, SetRules(tuple(Rule(n, usual.given.get((n, None))) for n in NAMES))
            )
        case GiveHelp(seat, step):
            return correct(table, SetRules(step_rules(seat, step)))
        case Join(seat) | SetLevel(seat) if seat not in table.roster.seats:
            return Text.TOO_FEW_SEATS(seats=table.config.seats)
        case SetLevel(seat, level):
            table.levels.set(sitter(table, seat), level)
            if table.live:
                table.feed(LevelSet(table.outbox.now))
        case ChangePerson():
            return change_person(table, payload)
        case EditTurn():
            return _edit(table, payload)
        case move:
            return correct(table, move)
    return None


def _edit(table: Table, edit: EditTurn) -> Words | None:
    if not table.live or not table.state.round:
        return Refusal.NO_ROUND
    try:
        lay = Notation(table.rules.deck).read(f"card {edit.card}") if edit.card else None
    except Unreadable as error:
        return str(error)
    card = lay if isinstance(lay, Lay) else None
    return table.feed(TurnEdited(table.outbox.now, edit.number, edit.edit, card)).refusal
