"""The first stage: an event is noted in the tail, as a clue, a move or a change of circumstance."""

from dataclasses import replace

from ...rules.moves import Answer, Deal, Draw, Pardon, Word
from ...rules.text import MILLISECOND
from ...signals.cues import Call
from ..reader.clues import CardSeen, Chosen, Press, ShownAgain
from ..timing import Stamp
from . import events, orders, undoing
from .races import beaten_unheard
from .situation import DEAF, HiddenTotal, Unchosen, Unread
from .workings import Noted, Workings

DOUBLE_TAP = 500 * MILLISECOND  # A dealer's second tap that is sooner than this starts nothing.


def note(work: Workings, event: events.Event) -> Noted:
    """An answer to a question that is no longer being asked is dropped."""
    tail, asked, now = work.tail, work.tail.question, work.now
    if isinstance(event, events.CardArrived | events.Ordered | events.TurnEdited):
        _resume_after_restart(work)
    match event:
        case events.CardArrived():
            if (lean := undoing.lean(work)) and lean.is_shown_by(event.card, event.at):
                undoing.take_back(work, lean)
            _card(work, event)
        case events.Respelt(at, first_key, card):
            undoing.forget_key(work, Stamp(first_key))
            if card:
                _card(work, events.CardArrived(at, card, None))
            return Noted(say_where_play_stands=True)
        case events.DiscardShown(at, code) if isinstance(asked, Unread):
            tail.reader.add(ShownAgain(Stamp(at), asked.seat, code))
        case events.Fumbled():
            return undoing.retract_last_card(work)
        case events.Pressed():
            return _press(work, event)
        case events.LetGo(_, seat, length) if seat in work.buttons.down:
            return _letting_go(work, seat, length)
        case events.Chose(_, value) if isinstance(asked, Unchosen):
            tail.reader.add(Chosen(now, Stamp(asked.card_stamp), value))
        case events.Denied():
            return undoing.deny(work)
        case events.SumBegun() if lean := undoing.lean(work):
            undoing.take_back(work, lean)
        case events.SumBegun():
            tail.question = next((each for each in work.sums.hidden[:1] if each.quiz), asked)
        case events.SumAnswered(_, number, thought_for) if (
            isinstance(asked, HiddenTotal) and asked.quiz
        ):
            work.sums.record(asked.seat, asked.quiz, asked.time, number, thought_for)
            work.insert(asked.time, Answer(asked.seat, number))  # It is of that card's total.
        case events.SumEnded(_, solved) if isinstance(asked, HiddenTotal):
            work.sums.reveal(asked, solved=solved)
            return Noted(say_where_play_stands=True)
        case events.TotalCalled(_, seat, tries):
            work.sums.record_call(seat, tries, tail.clock.read(now))
        case events.Ordered(_, Word.UNDO):
            return undoing.undo(work)
        case events.Ordered(_, move, quietly):
            return orders.order(work, move, quietly=quietly)
        case events.TurnEdited():
            return orders.edit_turn(work, event)
        case events.PeopleSeated(_, people):
            work.sheet.note(people={str(seat): id for seat, id in people.items()})
        case events.ScorekeeperNamed(_, scorekeeper):
            tail.reader.expect_scorekeeper(scorekeeper)
        case events.ButtonMoved(_, seat, button):
            work.sheet.note(buttons=work.sheet.notes.get("buttons", {}) | {str(seat): button})
        case events.ButtonsUnheard():
            return _unheard(work, event)
        case events.PressesMissed():
            _resume_after_restart(work)
            work.grant_owed_cards()
        case events.Covered(_, stops_time):
            work.covered = stops_time
            tail.clock.run(not (stops_time or work.idle_since_restart), now)
        case events.Restarted():
            work.idle_since_restart = bool(work.game.log)
            tail.clock.run(False, now)
            return Noted(already_announced=True)
    return Noted()


def _card(work: Workings, card: events.CardArrived) -> None:
    tail, reader = work.tail, work.tail.reader
    stamp = Stamp(max(card.at, reader.last_card + 1))  # A card is known by its stamp.
    asked = tail.question.seat if isinstance(tail.question, Unread) else None
    time, reproved = tail.time_of(stamp), reader.stance.reproved
    work.buttons.card_came()
    seen = CardSeen(stamp, time, card.card, card.code, asked, reproved, work.unheard_seats)
    reader.add(replace(seen, value=card.value, caller=card.caller))
    work.advance_to(stamp)


def _press(work: Workings, pressed: events.Pressed) -> Noted:
    tail, state, seat, stamp = work.tail, work.state, pressed.seat, Stamp(pressed.at)
    reading, ended = tail.reader.followed, tail.round_ended
    deaf = not state.round and ended is not None and stamp < ended + DEAF
    if state.paused or deaf or seat not in reading.ring.seats:
        return Noted()
    if work.idle_since_restart and state.round and state.round.owed(seat):
        work.outbox.say(Call.DRAW, work.who(seat))  # That card is about to be granted.
    _resume_after_restart(work)
    if not state.round and seat == state.dealer and reading.dealt:
        last = work.buttons.last_press_of(seat)
        double_tap = last is not None and stamp - last.stamp < DOUBLE_TAP
        if not state.rules.deck.opening_card and not double_tap:
            return orders.order(work, Deal(None))
    racing = pressed.racing and tail.clock.runs_at(stamp)
    time = tail.time_of_press(stamp)
    press = Press(stamp, time, seat, racing, pressed.card_missed, pressed.no_new_card)
    empty_handed = work.empty_handed == seat
    work.buttons.press(press, state, may_hold=pressed.may_hold, empty_handed=empty_handed)
    if pressed.card_missed:
        tail.question = Unread(seat, pressed=True)
    return Noted()


def _letting_go(work: Workings, seat: int, length: events.Length) -> Noted:
    buttons, down, last = work.buttons, work.buttons.down[seat], work.game.log[-1]
    was_for_a_lost_card = (last.at, last.move) == (down.press.time, Draw(seat))
    if length is events.Length.HOLD:
        buttons.withdraw(seat, work.now, stuck=True)
    elif length is events.Length.LEAN and work.may_be_stuck:
        buttons.withdraw(seat, work.now)
    elif length is events.Length.TAP and down.empty_handed and not was_for_a_lost_card:
        buttons.withdraw(seat, work.now)  # The tap says "I do have a card".
        return orders.order(work, Pardon(seat))
    else:
        buttons.tapped(seat)
    return Noted()


def _unheard(work: Workings, change: events.ButtonsUnheard) -> Noted:
    before, work.unheard_buttons = work.unheard_seats, change.buttons
    if before != work.unheard_seats and not work.idle_since_restart:
        work.grant_owed_cards()
    noted, time = Noted(), work.tail.clock.read(work.now)
    for seat in sorted(work.unheard_seats - before) if change.noticed_late else ():
        if beaten_unheard(work.game, seat, time):
            noted = orders.order(work, Pardon(seat))
    return noted


def _resume_after_restart(work: Workings) -> None:
    """Presses went unheard while the table was off, so everyone gets what they were owed."""
    if work.idle_since_restart:
        work.idle_since_restart = False
        work.grant_owed_cards()
        work.tail.clock.run(not work.covered, work.now)
