"""The one way out of the live game: its workings, made into a `Situation`."""

from collections.abc import Sequence
from itertools import dropwhile

from ...rules.moves import Deal, Unknown
from ...signals.messages import Words
from ...signals.sums import answered
from .awards import best_at_sums
from .edits import last_turns
from .log import discards, last_loser
from .situation import Do, NextStep, PastTurn, Situation, Unread
from .undoing import fumble_until, lean, undoable
from .workings import Workings


def describe(work: Workings, refusal: Words | None) -> Situation:
    game, state, tail, reading = work.game, work.state, work.tail, work.tail.reader.followed
    for_sums = best_at_sums(state, answered(work.sheet.notes)) if state.winner else ()
    turns = last_turns(game)
    uncalled = _uncalled(work, turns)
    return Situation(
        number=work.number,
        practice=work.practice,
        state=state,
        last_step=game.log[-1].standing if game.log else None,
        players={seat: work.who(seat) for seat in state.players},
        buttons={seat: work.button_of(seat) for seat in state.players},
        refusal=refusal,
        total=game.before(uncalled[0].step).current.total if uncalled else work.total,
        totals_called=work.sums.are_called,
        uncalled=uncalled,
        hidden=work.sums.hidden,
        climb=work.sums.climb,
        question=tail.question,
        next_step=_next_step(work, uncalled),
        undo=undoable(work),
        just_undone=bool(game.log and game.log[-1].undone),
        fumble_until=fumble_until(work),
        turns=turns,
        discards=tuple(discards(game)),
        last_clue=reading.turns[-1].laid if reading.turns else None,
        could_be_next=frozenset(reading.ring.next_up(reading.position)),
        holding={seat: work.buttons.may_say_stuck(seat) for seat in work.buttons.down},
        empty_handed=work.empty_handed,
        may_be_stuck=work.may_be_stuck,
        dealt=reading.dealt,
        keyed=reading.keyed,
        behind=work.behind,
        time_stopped=work.covered,
        race=next((finish for _, finish in work.news.races.latest(work.settled)), None),
        round_ended=tail.round_ended,
        lean=lean(work),
        loser=last_loser(game),
        awards=work.news.awards + for_sums,
    )


def _uncalled(work: Workings, turns: Sequence[PastTurn]) -> tuple[PastTurn, ...]:
    """A card with two values needs no question, since its total will say which is meant."""
    asking = isinstance(work.tail.question, Unread) or any(map(_must_be_asked_for, turns))
    if asking or not work.sums.are_called:
        return ()
    hidden = {each.time for each in work.sums.hidden}
    oldest_first = (turn for turn in reversed(turns) if not isinstance(turn.step.move, Deal))
    return tuple(dropwhile(lambda turn: turn.lay and turn.step.at not in hidden, oldest_first))


def _must_be_asked_for(turn: PastTurn) -> bool:
    """True for a card that was not read, or an opening card whose value is not known."""
    move = turn.step.move
    return not turn.lay and not (isinstance(move, Unknown) and move.kind)


def _next_step(work: Workings, uncalled: Sequence[PastTurn]) -> NextStep:
    """Forgetting to draw is the game's forfeit, so nobody is named who could lose by it."""
    state, question = work.state, work.tail.question
    if state.paused or work.behind:
        return NextStep(Do.WAIT)
    if state.winner:
        return NextStep(Do.PLAY_AGAIN)
    if uncalled:
        return NextStep(Do.CALL, uncalled[0].seat)
    if question:
        return NextStep(Do.ANSWER, question.seat)
    if not (round := state.round):
        return NextStep(Do.OPEN if work.tail.reader.followed.dealt else Do.DEAL, state.dealer)
    owed = [card.seat for card in round.race.owed]
    for seat in (*(hidden.seat for hidden in work.sums.hidden[:1]), *owed):
        if seat not in owed or seat == round.turn or state.rules.value("head-start", seat):
            return NextStep(Do.DRAW, seat)
    return NextStep(Do.PLAY if round.hands[round.turn] else Do.SAY_IF_EMPTY, round.turn)
