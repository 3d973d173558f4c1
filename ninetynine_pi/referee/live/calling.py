"""The fourth stage: choose the question to ask, and say whatever is new."""

from ...english.screen import Text
from ...rules.report import report
from ...signals.cues import Call
from ...signals.storage import Result
from ..reader.reading import Kind
from . import events
from .situation import Question, Unchosen, Unread
from .workings import Noted, Workings


def call(work: Workings, event: events.Event, noted: Noted) -> None:
    tail, news, written = work.tail, work.news, work.draft.written
    reader, asked = tail.reader, tail.question
    if noted.already_announced:
        news.mark_as_announced(written, work.game.state, work.settled)
    total_came_out = choose_question(work)
    question_went = isinstance(asked, Unread) and not tail.question
    turns_changed = news.call_turns(written, tail.since, work.total, reader.asking)
    if news.call_races(work.state, work.settled):
        work.sheet.reach(work.settled)
    shuffled = news.call_shuffle(work.game.state_at(work.settled))
    news.remind(work.state, tail.clock.read(work.now))
    changed = total_came_out or question_went or turns_changed or shuffled
    if (changed or noted.say_where_play_stands) and not isinstance(
        tail.question, Unread | Unchosen
    ):
        caught_up = len(reader.ready_turns) == len(reader.followed.turns)
        sum_first = any(hidden.quiz or work.sums.are_called for hidden in work.sums.hidden)
        work.calls.table(work.state, work.total, turn=caught_up and not sum_first)
    _reply(work, event, asked)
    if news.call_winners(final=bool(work.sheet.notes.get("final"))):
        state = work.game.state
        work.outbox.effects.append(Result(report(state) if state.winner else None))


def choose_question(work: Workings) -> bool:
    """Returns whether a press has just brought a hidden total out."""
    tail, state = work.tail, work.state
    came_out = work.sums.update(tail.reader.ready_turns, tail.presses)
    tail.question = _next_question(work)
    if not (round := state.round) or round.hands[round.turn] or round.owed(round.turn):
        work.empty_handed = None
    elif work.races_settled:
        work.empty_handed = round.turn
    return came_out


def _next_question(work: Workings) -> Question | None:
    """A sum comes first, unless an open turn is being asked about already.

    A quiz begins once its player has been to the pile, each race has its verdict, and any
    scorekeeper has caught up.
    """
    asked, turn, hidden = work.tail.question, work.draft.open_turn, work.sums.hidden
    question: Question | None = Unread(turn.seat, turn.press is not None) if turn else None
    if turn and (seen := turn.seen):
        values = seen.card.safe_values(turn.before.total or 0, work.state.rules.bounds)
        total = None if hidden else turn.before.total
        question = Unchosen(turn.seat, seen.card, values, total, seen.stamp)
    if (turn and question == asked) or not (hidden and hidden[0].quiz):
        return question
    sum = hidden[0]
    owed = any(card.since == sum.time for card in work.state.current.race.owed)
    been_to_the_pile = not owed or sum.cards_since >= 2
    calm = work.races_settled and not work.behind
    return sum if sum == asked or (calm and been_to_the_pile) else question


def _reply(work: Workings, event: events.Event, asked: Question | None) -> None:
    """Says what the person who caused this event needs to hear, beside the news."""
    reading, question = work.tail.reader.followed, work.tail.question
    match event:
        case events.Pressed(at, seat):
            drew = (press for press, got_a_card in work.draft.raced.items() if got_a_card)
            if any((press.stamp, press.seat) == (at, seat) for press in drew):
                work.outbox.say(Call.DRAW, work.who(seat))
        case events.LetGo(_, seat, events.Length.TAP) if work.may_be_stuck:
            last = next((turn for turn in reversed(reading.turns) if not turn.is_hole), None)
            if last and (last.seat, last.kind) == (seat, Kind.TOO_HIGH):
                work.calls.how_to_stick()
        case events.Denied() if isinstance(asked, Unread) and not question:
            if work.may_be_stuck and asked.seat in reading.ring.next_up(reading.position):
                work.calls.how_to_stick()
        case events.CardArrived() if isinstance(asked, Unread) and not question:
            if work.sums.are_called and work.total is not None:  # Its player could not call it.
                work.outbox.say(Call.TOTAL, number=work.total)
        case events.CardArrived() if isinstance(asked, Unread) and question == asked:
            stamp = work.tail.reader.last_card
            if not any(turn.seen and turn.seen.stamp == stamp for turn in reading.turns):
                work.outbox.refuse(Text.PLAYED_BEFORE, "", Call.ALREADY_PLAYED)
