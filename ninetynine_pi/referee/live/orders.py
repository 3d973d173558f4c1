"""A parent's move is refused, or leaves the reading alone, or overrules it."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from ...english.screen import Text
from ...rules.game import Entry
from ...rules.judge import judge
from ...rules.moves import Move, Pardon, SetChips, SetHand, SetName, SetRules, Word
from ...rules.refusal import Refusal, Refused
from ...rules.state import State
from ..reader.clues import Press
from ..reader.reading import Kind, Turn
from .calling import call
from .edits import Rewrite, edited, place_of, turns_after
from .events import Tick, TurnEdited
from .settling import settle
from .workings import Noted, Workings

PAUSE_MARGIN = 256  # Microseconds between the last turn and a pause, in whichever reading.


def order(work: Workings, move: Move, *, quietly: bool = False) -> Noted:
    """A move that is refused leaves no trace."""
    before, tail = work.state, work.tail
    after = _outcome(work, move)
    if isinstance(after, Refusal):
        work.calls.refused(after, before)
        return Noted(after)
    if not changes_no_turn(move, before, after):
        return _overrule(work, move, quietly=quietly)
    margin = PAUSE_MARGIN if move is Word.PAUSE else 1
    time = max(tail.time_of(work.now), tail.reader.followed.time + margin)
    tail.add_move(time, move)
    if before.paused and not after.paused:
        work.grant_owed_cards()
    if not quietly:
        work.calls.correction(Entry(time, move, before, after, None, None))
    return Noted(say_where_play_stands=not quietly and not after.paused)


def changes_no_turn(move: Move, before: State, after: State) -> bool:
    """True if every card, told or not, would be played just the same after this move."""

    def frame_of_play(state: State) -> object:
        seats = tuple(state.round.hands) if state.round else state.seats_in
        return state.phase, seats, state.rules.bounds

    harmless = isinstance(move, SetName | SetChips | SetHand | SetRules | Pardon)
    pausing = move in (Word.PAUSE, Word.RESUME)
    return (harmless or pausing) and frame_of_play(before) == frame_of_play(after)


def edit_turn(work: Workings, edit: TurnEdited) -> Noted:
    rewrite, waiting = edited(work.game, edit.number, edit.edit, edit.lay), None
    if isinstance(rewrite, Rewrite):
        waiting = close(work)  # That may add draws, or even end the round.
        rewrite = edited(work.game, edit.number, edit.edit, edit.lay)
    if not isinstance(rewrite, Rewrite):
        work.outbox.refuse(Text.NOT_NOW, rewrite)
        return Noted(rewrite)
    turns = [each.turn for each in work.draft.written if each.turn.kind is Kind.PLAYED]
    rows = [list(row) for row in work.sheet.rows_from(rewrite.start)]
    edited_at = work.game.log[rewrite.start].at
    work.calls.done(Text.TURNS_CHANGED)
    work.sheet.replace_from(*rewrite)
    changed_turns = turns_after(work.game, rewrite.start, edited_at, turns)
    work.begin_again(waiting or (), _from_first_open(changed_turns))
    work.sheet.note(before_edit=[list(place_of(work.game)), rewrite.start, rows])
    return Noted(say_where_play_stands=True, already_announced=True)


def close(work: Workings, *, undoing: bool = False) -> Sequence[Press]:
    """Writes all that the clues come to, and returns the presses that still await a card."""
    work.write(closing=True)
    if work.draft.ends_reading and not undoing:
        call(work, Tick(work.now), Noted())
        settle(work, Tick(work.now))
    reader = work.tail.reader
    return [turn.press for turn in reader.followed.turns[len(reader.ready_turns) :] if turn.press]


def _overrule(work: Workings, move: Move, *, quietly: bool) -> Noted:
    """Makes the reading final, plays a move that it could not be read across, and reads on."""
    waiting = close(work, undoing=move is Word.UNDO)
    work.give_up_question()
    if isinstance(refusal := _outcome(work, move), Refusal):  # Those may have ended the round.
        work.begin_again(waiting)
        work.calls.refused(refusal, work.state)
        return Noted(refusal, already_announced=True)
    entry = work.play(move)
    before, after = entry.before, entry.after
    if (before.round or after.winner) and not after.round and not entry.undone:
        work.end_round()
    else:
        work.begin_again(waiting if before.round and after.round else ())
    if entry.undone and (before.paused or not before.round):  # No press drew a card meanwhile.
        work.grant_owed_cards()
    if not quietly:
        work.calls.correction(entry)
    return Noted(say_where_play_stands=not quietly and not after.paused, already_announced=True)


def _outcome(work: Workings, move: Move) -> State | Refusal:
    """Returns the state that a move would leave, or the reason for refusing it."""
    if move is Word.UNDO:
        step = work.game.undoable()
        return work.game.before(step) if step else Refusal.NOTHING_TO_UNDO
    try:
        return judge(work.state, move, work.settled)
    except Refused as refused:
        return refused.reason


def _from_first_open(turns: Iterable[Turn]) -> tuple[Turn, ...]:
    return tuple(dropwhile(lambda turn: not turn.is_open, turns))
