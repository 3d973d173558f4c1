"""A parent's corrections. Names, rules and players change both the game and those after it."""

from ..rules.deck import LIMIT
from ..rules.game import Entry
from ..rules.house import PERSONAL, Rule
from ..rules.moves import Join, Leave, Move, SetName, SetRules
from ..rules.refusal import Refusal
from ..rules.seats import SEATS, colour
from ..rules.state import State
from ..rules.text import fold
from ..signals.cues import Call
from ..signals.messages import Who, Words
from .live.game import LiveGame
from .table import Table


def correct(table: Table, move: Move) -> Words | None:
    """Before a game, it is the change that the move stands for. Returns why not."""
    if isinstance(move, SetName | Join) and _name_taken(table, move):
        return table.refuse(Refusal.NAME_TAKEN)
    live = table.live
    if not live or _for_later(move, live.game.state):
        return _prepare(table, move)
    if isinstance(move, Join) and live.state.round:
        return table.refuse(Refusal.ROUND_ON)
    if isinstance(move, SetName | Join):
        _bring_help(table, live, move)
    if isinstance(move, SetRules) and table.roster.groups:  # They always play a tie off.
        table.roster.change_rules(rule for rule in move.rules if rule.name == "tie")
        if not (move := SetRules(tuple(r for r in move.rules if r.name != "tie"))).rules:
            return None
    entry = live.play(move)
    if entry and not entry.refusal:
        _remember(table, live, entry)
        if isinstance(move, Leave) and entry.after.tie_break and len(entry.after.leaders) == 1:
            live.play(SetRules((Rule("tie", "share"),)), quietly=True)  # That ends it.
            live.tick()
    return entry.refusal if entry else None


def sitter(table: Table, seat: int) -> Who:
    """Whom a parent means by a seat. Once a game is won, that is its player in the next."""
    return table.roster.who(seat) if table.state.winner else table.who(seat)


def _name_taken(table: Table, move: SetName | Join) -> bool:
    """As another seat's colour, or by another player. In the lobby, that player moves."""
    taken = [(seat, colour(seat)) for seat in SEATS]
    if table.live:
        taken += [(seat, player.name) for seat, player in table.state.players.items()]
    return any(fold(name) == fold(move.name) for seat, name in taken if seat != move.seat)


def _prepare(table: Table, move: Move) -> Words | None:
    roster = table.roster
    match move:
        case SetRules(rules):
            roster.practise(False)
            roster.change_rules(rules)
        case SetName(seat, name):
            roster.name(seat, name)
        case Join(seat, name) if seat in roster.seats:
            roster.name(seat, name)
            roster.join({*roster.joined, seat})
            table.outbox.say(Call.JOINED, table.who(seat))
            if len(roster.joined) == 2 and table.rules.limit != LIMIT:
                table.outbox.say(Call.LIMIT, number=table.rules.limit)
        case Leave(seat) if seat in roster.joined:
            roster.join({*roster.joined} - {seat})
            table.outbox.say(Call.LEFT, table.who(seat))
        case Join() | Leave():
            return table.refuse(Refusal.NOT_IN)
        case _:
            return table.refuse(Refusal.NO_ROUND)
    return None


def _bring_help(table: Table, live: LiveGame, move: SetName | Join) -> None:
    """Someone whom the table knows brings their help to the seat that they take in a game."""
    seat, person, given = move.seat, table.roster.called(move.name), live.state.rules.given
    if person and person.id != table.roster.who(seat).person:
        help = person.help
    elif isinstance(move, Join):
        help = {n: value for (n, s), value in table.roster.setup.rules.given.items() if s == seat}
    else:
        return
    changed = (name for name in PERSONAL if given.get((name, seat)) != help.get(name))
    if rules := tuple(Rule(name, help.get(name), seat) for name in changed):
        live.play(SetRules(rules), quietly=True)


def _remember(table: Table, live: LiveGame, entry: Entry) -> None:
    """Names and rules that change in a game last into later ones."""
    before, after = entry.before.rules.given, entry.after.rules.given
    theirs = (key for key in {**before, **after} if key[1] in (None, *entry.after.players))
    if changed := [key for key in theirs if before.get(key) != after.get(key)]:
        table.roster.change_rules(Rule(name, after.get((name, s)), s) for name, s in changed)
    named = entry.undone.move if entry.undone else entry.move
    if isinstance(named, SetName | Join) and named.seat in entry.after.players:
        table.roster.name(named.seat, entry.after.name(named.seat), keeping_help=True)
    people = {str(seat): table.roster.who(seat).person for seat in entry.after.players}
    live.notes.set(people=people)


def _for_later(move: Move, state: State) -> bool:
    """Names and rules that this game has no use for still hold for the next."""
    if not isinstance(move, SetName | SetRules):
        return False
    seats = [move.seat] if isinstance(move, SetName) else [rule.seat for rule in move.rules]
    return state.winner is not None or all(seat and seat not in state.players for seat in seats)
