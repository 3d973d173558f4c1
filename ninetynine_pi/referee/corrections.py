"""A parent's corrections. Names, rules and players change both the game and those after it."""

from dataclasses import replace

from ..english.screen import Text
from ..rules.deck import LIMIT
from ..rules.house import COUNTS, Rule
from ..rules.moves import Join, Leave, Move, SetName, SetRules, Word
from ..rules.refusal import Refusal
from ..rules.seats import SEATS, colour
from ..rules.state import State
from ..rules.text import fold
from ..signals.cues import Call
from ..signals.messages import Who, Words
from ..signals.screens import Notice, Picture
from ..signals.table_moves import Brought
from .live.calls import Calls
from .live.events import Ordered, PeopleSeated
from .table import Table


def correct(table: Table, move: Move) -> Words | None:
    """Before a game, it is the change that the move stands for. Returns why not."""
    if isinstance(move, SetName | Join):
        if _name_taken(table, move):
            return table.refuse(Refusal.NAME_TAKEN)
        if known := table.roster.called(move.name):
            move = replace(move, name=known.name)
    if isinstance(move, SetRules) and _is_part_of_a_step(table, move):
        return table.refuse(Text.PART_OF_HELP)
    if isinstance(move, Leave) and move.seat in table.joining:
        table.preferences.set("joining", sorted({*table.joining} - {move.seat}) or None)
        return None
    hands = _hands_to_deal(table)
    without_a_card = _without_their_extra_card(table)
    for_later = not table.live or _for_later(move, table.state)
    refusal = _prepare(table, move) if for_later else _order(table, move)
    if _without_their_extra_card(table) - without_a_card:
        table.outbox.show(Notice(Picture.CARD, Text.NO_EXTRA_CARD, Text.FIVE_IS_THE_MOST))
    elif isinstance(move, SetRules) and table.state.round and hands != _hands_to_deal(table):
        table.outbox.show(Notice(Picture.CARD, Text.DONE, Text.WITH_THE_NEXT_DEAL))
    return refusal


def deal_in_those_waiting(table: Table) -> None:
    """Whoever asked to join during a round does so once it is over."""
    if table.joining and table.live and not (table.state.round or table.state.winner):
        for seat in table.joining:
            correct(table, Join(seat, table.roster.who(seat).name))
        table.preferences.set("joining", None)


def sitter(table: Table, seat: int) -> Who:
    """Whom a parent means by a seat. Once a game is won, that is its player in the next."""
    return table.roster.who(seat) if table.state.winner else table.who(seat)


def _order(table: Table, move: Move) -> Words | None:
    if isinstance(move, Join) and table.state.round:
        return _join_next_round(table, move)
    if isinstance(move, SetName | Join) and (refusal := _bring_help(table, move)):
        return refusal
    if isinstance(move, SetRules) and table.roster.groups:  # They always play a tie off.
        table.roster.change_rules(rule for rule in move.rules if rule.name == "tie")
        if not (move := SetRules(tuple(r for r in move.rules if r.name != "tie"))).rules:
            return None
    now, before = table.outbox.now, table.game
    after = table.feed(Ordered(now, move))
    if isinstance(after.undo.move, Brought):  # Its change of seat was just refused, or undone.
        table.feed(Ordered(now, Word.UNDO))
    if after.refusal:
        return after.refusal
    _remember(table, before.state, before.undo.move if move is Word.UNDO else move)
    if isinstance(move, Leave) and after.state.tie_break and len(after.state.leaders) == 1:
        table.feed(Ordered(now, SetRules((Rule("tie", "share"),)), quietly=True))  # That ends it.
    return None


def _join_next_round(table: Table, join: Join) -> Words | None:
    if join.seat in table.state.seats_in or join.seat not in table.roster.seats:
        return table.refuse(Refusal.SEAT_TAKEN)
    table.roster.name(join.seat, join.name)
    table.preferences.set("joining", sorted({*table.joining, join.seat}))
    who = table.roster.who(join.seat)
    Calls(table.outbox, table.who).done(Text.NEXT_ROUND(who=who), Call.NEXT_ROUND, who)
    return None


def _is_part_of_a_step(table: Table, move: SetRules) -> bool:
    """True if this would take away a rule that only the player's step of help gives."""
    match move.rules:
        case [Rule(name, None, int(seat))]:
            rules = table.rules_of(seat)
            return name in rules.help(seat) and name not in rules.own(seat)
    return False


def _hands_to_deal(table: Table) -> list[int]:
    state = table.state
    return [state.rules.hand(seat) for seat in state.seats_in]


def _without_their_extra_card(table: Table) -> set[int]:
    full = table.rules.value("hand") == COUNTS["hand"][1]
    return {seat for seat in table.seats if full and table.help_of(seat).cards}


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


def _bring_help(table: Table, move: SetName | Join) -> Words | None:
    """Whoever takes a seat in a game brings their own rules, in place of those that it had."""
    seat, roster = move.seat, table.roster
    had = table.state.rules.own(seat)
    theirs = roster.rules_at(seat, roster.taker(seat, move.name)).own(seat)
    changed = (name for name in had | theirs if had.get(name) != theirs.get(name))
    if rules := tuple(Rule(name, theirs.get(name), seat) for name in changed):
        return table.feed(Ordered(table.outbox.now, Brought(rules), quietly=True)).refusal
    return None


def _remember(table: Table, before: State, move: Move | None) -> None:
    """Names and rules that change in a game last into later ones. `move` was made, or undone."""
    state, roster = table.state, table.roster
    if not isinstance(move, SetName | Join):
        was, now = before.rules.given, state.rules.given
        theirs = (key for key in {**was, **now} if key[1] in (None, *state.players))
        if changed := [key for key in theirs if was.get(key) != now.get(key)]:
            roster.change_rules(Rule(name, now.get((name, seat)), seat) for name, seat in changed)
    elif (seat := move.seat) in state.players:
        roster.name(seat, state.name(seat))
        if not roster.person(seat):  # A guest who is put back was not kept, and nor was their help.
            own, usual = state.rules.own(seat), roster.rules_at(seat, None).own(seat)
            roster.change_rules(Rule(n, own[n], seat) for n in own if own[n] != usual.get(n))
    table.feed(PeopleSeated(table.outbox.now, {s: roster.who(s).person for s in state.players}))


def _for_later(move: Move, state: State) -> bool:
    """Names and rules that this game has no use for still hold for the next."""
    if not isinstance(move, SetName | SetRules):
        return False
    seats = [move.seat] if isinstance(move, SetName) else [rule.seat for rule in move.rules]
    return state.winner is not None or all(seat and seat not in state.players for seat in seats)
