"""What the table should do next, in words for a child who cannot read."""

from ...rules.deck import LIMIT
from ...rules.state import State
from ...signals.cues import Call, Cue
from ...signals.faults import Part
from ...signals.sources import Source
from ..live.game import LiveGame
from ..live.questions import Unchosen
from ..live.sums import HiddenTotal
from ..table import Table


def next_step(table: Table) -> list[Cue]:
    """Empty if nobody has anything to do, or the table is asking already."""
    live, state = table.live, table.state
    if not live:
        return _in_the_lobby(table, state)
    if state.paused or live.behind or live.asking:
        return []
    if state.winner:
        return [Cue(Call.HOW_TO_PLAY_AGAIN)]
    if live.question:
        return _answering(table, live)
    if state.round:
        return _in_play(table, live, state)
    dealer = table.who(state.dealer)
    if not live.reading.dealt:
        return [*_dealing(table, state), Cue(Call.THEN_PRESS)]
    if state.rules.deck.opening_card:
        return [Cue(Call.TOP_CARD, dealer), how_to_enter_a_card(table)]
    return [Cue(Call.PRESS_AGAIN, dealer)]


def how_to_enter_a_card(table: Table) -> Cue:
    """The way that the last one came, or else the scanner if there is one that works."""
    keyed = table.live.reading.keyed if table.live else None
    if keyed is None or Part.SCANNER in table.faults:
        sees = {Source.SCANNER, Source.CAMERA} & {*table.config.sources}
        keyed = not sees or Part.SCANNER in table.faults
    return Cue(Call.KEY_IT if keyed and table.config.keypad else Call.SHOW_IT)


def said_again(table: Table, step: list[Cue]) -> list[Cue]:
    """The settings may allow for a scanner that this table has not got, so the keys are tried."""
    if not table.config.keypad or (table.live and table.live.reading.keyed is not None):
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


def _in_play(table: Table, live: LiveGame, state: State) -> list[Cue]:
    """Forgetting to draw is the game's forfeit, so nobody is named who could lose by it."""
    round, rules = state.current, state.rules
    owed = [card.seat for card in round.race.owed]
    for seat in (*(hidden.seat for hidden, _ in live.hidden[:1]), *owed):
        if seat not in owed or seat == round.turn or rules.value("head-start", seat):
            return [Cue(Call.HOW_TO_DRAW, table.who(seat))]
    who = table.who(round.turn)
    if not round.hands[round.turn]:
        return [Cue(Call.NO_CARDS, who)]
    step = [Cue(Call.HOW_TO_DRAW)] if owed else []
    step += [Cue(Call.PLAY_A_CARD, who), how_to_enter_a_card(table)]
    if live.may_be_stuck and not live.hidden:
        step += [Cue(Call.LIMIT, number=rules.limit)] * (not live.practice) + [Cue(Call.IF_STUCK)]
    return step


def _answering(table: Table, live: LiveGame) -> list[Cue]:
    match live.question:
        case Unchosen(seat, seen, values) if table.config.keypad:
            limit = table.rules.limit
            spoken = [limit if seen.card.sets and value == LIMIT else value for value in values]
            keys = zip((Call.PRESS_ONE, Call.PRESS_TWO), spoken, strict=False)
            return [Cue(Call.CHOOSE, table.who(seat)), *(Cue(key, number=n) for key, n in keys)]
        case HiddenTotal(_, seat, sum) if sum:
            return [Cue(Call.QUIZ, table.who(seat), sum.before, sum.change), Cue(Call.TYPE_IT)]
    return []
