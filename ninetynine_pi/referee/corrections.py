"""A parent's corrections. Names, rules and players change both the game and those after it."""

from ..rules.deck import LIMIT
from ..rules.house import PERSONAL, Rule
from ..rules.moves import Join, Leave, Move, SetName, SetRules, Word
from ..rules.refusal import Refusal
from ..rules.seats import SEATS, colour
from ..rules.state import State
from ..rules.text import fold
from ..signals.cues import Call
from ..signals.messages import Who, Words
from .live.events import Ordered, PeopleSeated
from .table import Table


def correct(table: Table, move: Move) -> Words | None:
    """Before a game, it is the change that the move stands for. Returns why not."""
    if isinstance(move, SetName | Join) and _name_taken(table, move):
        return table.refuse(Refusal.NAME_TAKEN)
    live = table.live
    if not live or _for_later(move, live.state):
        return _prepare(table, move)
    if isinstance(move, Join) and live.state.round:
        return table.refuse(Refusal.ROUND_ON)
    if isinstance(move, SetName | Join):
        _bring_help(table, move)
    if isinstance(move, SetRules) and table.roster.groups:  # They always play a tie off.
        table.roster.change_rules(rule for rule in move.rules if rule.name == "tie")
        if not (move := SetRules(tuple(r for r in move.rules if r.name != "tie"))).rules:
            return None
    now, before = table.outbox.now, table.game
    after = table.feed(Ordered(now, move))
    if after.refusal:
        return after.refusal
    _remember(table, before.state, before.undo.move if move is Word.UNDO else move)
    if isinstance(move, Leave) and after.state.tie_break and len(after.state.leaders) == 1:
        table.feed(Ordered(now, SetRules((Rule("tie", "share"),)), quietly=True))  # That ends it.
    return None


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


def _bring_help(table: Table, move: SetName | Join) -> None:
    """Someone whom the table knows brings their help to the seat that they take in a game."""
    seat, person, given = move.seat, table.roster.called(move.name), table.state.rules.given
    if person and person.id != table.roster.who(seat).person:
        help = person.help
    elif isinstance(move, Join):
        help = {n: value for (n, s), value in table.roster.setup.rules.given.items() if s == seat}
    else:
        return
    changed = (name for name in PERSONAL if given.get((name, seat)) != help.get(name))
    if rules := tuple(Rule(name, help.get(name), seat) for name in changed):
        table.feed(Ordered(table.outbox.now, SetRules(rules), quietly=True))


def _remember(table: Table, before: State, move: Move | None) -> None:
    """Names and rules that change in a game last into later ones. `move` was made, or undone."""
    state, roster = table.state, table.roster
    was, now = before.rules.given, state.rules.given
    theirs = (key for key in {**was, **now} if key[1] in (None, *state.players))
    if changed := [key for key in theirs if was.get(key) != now.get(key)]:
        roster.change_rules(Rule(name, now.get((name, seat)), seat) for name, seat in changed)
    if isinstance(move, SetName | Join) and move.seat in state.players:
        roster.name(move.seat, state.name(move.seat), keeping_help=True)
    table.feed(PeopleSeated(table.outbox.now, {s: roster.who(s).person for s in state.players}))


def _for_later(move: Move, state: State) -> bool:
    """Names and rules that this game has no use for still hold for the next."""
    if not isinstance(move, SetName | SetRules):
        return False
    seats = [move.seat] if isinstance(move, SetName) else [rule.seat for rule in move.rules]
    return state.winner is not None or all(seat and seat not in state.players for seat in seats)
