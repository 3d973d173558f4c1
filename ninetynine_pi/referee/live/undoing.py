"""What Undo takes back: an edit, a harmless move, a late card, an open turn, or else a move."""

from ...english.screen import Text
from ...rules.game import Step
from ...rules.moves import Word
from ...signals.messages import Words
from ...signals.table_moves import Brought, StoredMove, card_of
from ..reader.clues import Chosen, Nothing
from ..reader.reading import Turn
from .edits import Rewrite, place_of
from .orders import changes_no_turn, close, order
from .situation import Undoable
from .tail import FUMBLE
from .workings import Noted, Workings


def undo(work: Workings) -> Noted:
    if edit := _last_edit(work):
        waiting = close(work, undoing=True)
        work.calls.undone(Text.TURNS_CHANGED)
        work.sheet.note(before_edit=None)
        work.sheet.replace_from(*edit)
        work.begin_again(waiting, work.tail.open_before_edit)
        return Noted(say_where_play_stands=True, already_announced=True)
    if step := _last_harmless_step(work):
        # It goes straight after what it strikes, so that no turn can be read in between.
        work.insert(max(step.at, work.tail.since - 1), Word.UNDO)
        if isinstance(step.move, Brought):  # It goes unannounced, as it came.
            return Noted()
        if step.move is Word.PAUSE:
            work.grant_owed_cards()
        work.calls.undone(work.calls.name_of(step))
        return Noted(say_where_play_stands=not work.game.before(step).paused)
    if work.tail.late_turn:
        return retract_last_card(work)
    return deny(work) if work.draft.open_turn else order(work, Word.UNDO)


def undoable(work: Workings) -> Undoable:
    """Says what `undo` would do now."""
    game, step = work.game, work.game.undoable()
    what: Words | None = None
    if _last_edit(work):
        what = Text.TURNS_CHANGED
    elif harmless := _last_harmless_step(work):
        what = work.calls.name_of(harmless)
    elif turn := work.tail.late_turn:
        what = _whose_card(work, turn)
    elif step and not work.draft.open_turn:
        what = work.calls.name_of(step)
    reopens_round = bool(step and game.before(step).round and not step.state.round)
    return Undoable(what, place_of(game), step.move if step else None, reopens_round)


def fumble_until(work: Workings) -> int:
    """Until then, Undo retracts an entangled key, unless a parent's move has come since."""
    key, step = work.tail.entangled_key, work.game.undoable()
    if not key or (step and step.at > key.time and not card_of(step.move)):
        return 0
    return key.stamp + FUMBLE


def deny(work: Workings) -> Noted:
    """Nothing was played in the open turn, or its card is taken back."""
    if turn := work.draft.open_turn:
        now, seen = work.now, turn.seen
        work.tail.reader.add(Chosen(now, seen.stamp, None) if seen else Nothing(now, turn.seat))
    return Noted(say_where_play_stands=turn is not None)


def retract_last_card(work: Workings) -> Noted:
    """Reads on as if the last card had never come."""
    reader, turn = work.tail.reader, work.tail.last_card_turn
    if turn and turn.seen and (clue := reader.card_with(turn.seen.stamp)):
        reader.retract(clue, work.now)
        work.calls.undone(_whose_card(work, turn))
    return Noted(say_where_play_stands=True, already_announced=True)


def _whose_card(work: Workings, turn: Turn) -> Words:
    return Text.WHOSE_CARD(who=work.who(turn.seat), card=turn.seen.card.name if turn.seen else "")


def _last_edit(work: Workings) -> Rewrite | None:
    """Returns how to take back a change to the last turns, if nothing has been done since."""
    match work.sheet.notes.get("before_edit"):
        case [place, start, rows] if tuple(place) == place_of(work.game):
            deck = work.game.setup.rules.deck
            return Rewrite(start, [StoredMove(*row).timed(deck) for row in rows])
    return None


def _last_harmless_step(work: Workings) -> Step | None:
    """Returns the last move that stands, if it changed no turn and no late card has come since.

    Undoing a resume is not harmless, since it would put any turn that is awaited inside the pause.
    """
    step = work.game.undoable()
    if not step or step.move is Word.RESUME:
        return None
    if not changes_no_turn(step.move, work.game.before(step), step.state):
        return None
    late = work.tail.late_turn
    return None if late and late.seen and late.seen.time > step.at else step
