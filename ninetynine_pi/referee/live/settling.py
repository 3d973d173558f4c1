"""The last stage: older turns become final, so that a long round costs no more than a short one."""

from ..reader.reading import Kind
from .calling import choose_question
from .events import CardArrived, Event, LetGo, Pressed
from .tail import FUMBLE
from .workings import Workings

OPEN_TURNS = 8  # So many of the latest can always still be read another way,
MOST_OPEN_TURNS = 12  # and with more than this the older ones are settled.
MOST_CLUES = 24  # With more than this, the reader starts from what it now believes.
PATIENCE = 40  # A card that has not been told after so many turns is given up.


def settle(work: Workings, event: Event) -> None:
    draft = work.draft
    work.buttons.drop_stale(set(draft.raced))
    if draft.ends_reading and draft.written[-1].ends_round:
        work.end_round(by_a_hold=draft.written[-1].turn.kind is Kind.STUCK)
    elif draft.ends_reading:
        work.begin_again()
    elif any(turn.is_open for turn in work.tail.reader.followed.turns[:-PATIENCE]):
        work.give_up_question()
        work.begin_again()
    else:
        # Only at a player's own input, so that a restart or a rename cannot change when.
        if isinstance(event, CardArrived | Pressed | LetGo):
            _settle_older_turns(work, after_a_card=isinstance(event, CardArrived))
        return
    work.write()
    work.news.mark_as_announced(work.draft.written, work.game.state, work.settled)
    choose_question(work)


def _settle_older_turns(work: Workings, *, after_a_card: bool) -> None:
    """No clue can be retracted afterwards, so this waits for a moment when none is likely to be."""
    tail, draft = work.tail, work.draft
    key = tail.entangled_turn and tail.entangled_turn.seen
    long = len(draft.written) > MOST_OPEN_TURNS and not draft.open_turn
    good_moment = long and after_a_card and not (tail.late_turn or key)
    idle_presses = len(tail.presses) - len(draft.used)
    may_retract = work.buttons.down or (key and work.now < key.stamp + FUMBLE)
    most = 2 * MOST_CLUES if may_retract else MOST_CLUES
    if good_moment or len(tail.reader.clues) > most or idle_presses > most + PATIENCE:
        in_turns = (turn.press for turn in tail.reader.followed.turns)
        wanted = {*draft.used, *in_turns, *tail.presses[-OPEN_TURNS:]}
        tail.presses = tuple(press for press in tail.presses if press in wanted)
        tail.settle(draft.written[-OPEN_TURNS].turn.time if long else tail.since)
        work.write()
