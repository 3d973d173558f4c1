"""What the table should do next, in words for a child who cannot read."""

from ...rules.deck import LIMIT
from ...rules.state import State
from ...signals.cues import Call, Cue
from ...signals.faults import Part
from ...signals.sources import Source
from ..live.situation import Do, HiddenTotal, Situation, Unchosen
from ..table import Table


def next_step(table: Table) -> list[Cue]:
    """Empty if nobody has anything to do, or the table is asking already."""
    game, state = table.live, table.state
    if not game:
        return _in_the_lobby(table, state)
    do, seat = game.next_step
    who = table.who(seat) if seat else None
    match do:
        case Do.WAIT:
            return []
        case Do.PLAY_AGAIN:
            return [Cue(Call.HOW_TO_PLAY_AGAIN)]
        case Do.ANSWER:
            return _answering(table, game)
        case Do.DEAL:
            return [*_dealing(table, state), Cue(Call.THEN_PRESS)]
        case Do.OPEN if state.rules.deck.opening_card:
            return [Cue(Call.TOP_CARD, who), how_to_enter_a_card(table)]
        case Do.OPEN:
            return [Cue(Call.PRESS_AGAIN, who)]
        case Do.CALL:
            return [Cue(Call.TYPE_THE_TOTAL, who), Cue(Call.YOUR_BUTTON)]
        case Do.DRAW:
            return [Cue(Call.HOW_TO_DRAW, who)]
        case Do.SAY_IF_EMPTY:
            return [Cue(Call.NO_CARDS, who)]
        case Do.PLAY:
            step = [Cue(Call.HOW_TO_DRAW)] if state.current.race.owed else []
            if game.totals_called:
                step.append(Cue(Call.CALL_IT, who))
            else:
                step += [Cue(Call.PLAY_A_CARD, who), how_to_enter_a_card(table)]
            if game.may_be_stuck and not game.hidden:
                step += [] if game.practice else [Cue(Call.LIMIT, number=state.rules.limit)]
                step.append(Cue(Call.IF_STUCK))
            return step


def how_to_enter_a_card(table: Table) -> Cue:
    """The way that the last one came, or else the scanner if there is one that works."""
    keyed = table.live.keyed if table.live else None
    if keyed is None or Part.SCANNER in table.faults:
        sees = {Source.SCANNER, Source.CAMERA} & {*table.config.sources}
        keyed = not sees or Part.SCANNER in table.faults
    return Cue(Call.KEY_IT if keyed and table.config.keypad else Call.SHOW_IT)


def said_again(table: Table, step: list[Cue]) -> list[Cue]:
    """The settings may allow for a scanner that this table has not got, so the keys are tried."""
    if not table.config.keypad or (table.live and table.live.keyed is not None):
        return step
    return [Cue(Call.KEY_IT) if cue.call is Call.SHOW_IT else cue for cue in step]


def _in_the_lobby(table: Table, state: State) -> list[Cue]:
    if len(table.roster.joined) < 2:
        return [Cue(Call.HOW_TO_JOIN)]
    if state.rules.deck.opening_card:
        return [*_dealing(table, state), Cue(Call.TOP_CARD), how_to_enter_a_card(table)]
    return [*_dealing(table, state), Cue(Call.THEN_PRESS)]


def _dealing(table: Table, state: State) -> list[Cue]:
    hand, *others = {state.rules.hand(seat) for seat in state.seats_in}
    dealer = table.who(state.dealer if table.live else table.roster.joined[0])
    return [Cue(Call.DEALER, dealer), Cue(Call.HOW_TO_DEAL, number=None if others else hand)]


def _answering(table: Table, game: Situation) -> list[Cue]:
    match game.question:
        case Unchosen(seat, card, values) if table.config.keypad:
            limit = table.rules.limit
            spoken = [limit if card.sets and value == LIMIT else value for value in values]
            keys = zip((Call.PRESS_ONE, Call.PRESS_TWO), spoken, strict=False)
            return [Cue(Call.CHOOSE, table.who(seat)), *(Cue(key, number=n) for key, n in keys)]
        case HiddenTotal(_, seat, sum) if sum:
            return [Cue(Call.QUIZ, table.who(seat), sum.before, sum.change), Cue(Call.TYPE_IT)]
    return []
