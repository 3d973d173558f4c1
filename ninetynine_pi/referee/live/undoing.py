"""What Undo takes back: an edit, a harmless move, a late card, an open turn, or else a move."""

from ...english.screen import Text
from ...rules.game import FOREVER, Game, Step
from ...rules.moves import Word
from ...rules.text import SECOND
from ...signals.cues import Call
from ...signals.messages import Words
from ...signals.screens import Notice, Picture
from ...signals.table_moves import Brought, StoredMove, card_of
from ..reader.clues import Chosen, Nothing
from ..reader.reading import Kind, Turn
from ..timing import Stamp
from .edits import Rewrite, last_step, place_of
from .orders import changes_no_turn, close, order
from .situation import Lean, Undoable
from .tail import FUMBLE
from .untailed import open_turns_of
from .workings import Noted, Workings

STILL_LEANING = 5 * SECOND  # Any later after "stuck", a card is being gathered or dealt.


def undo(work: Workings) -> Noted:
    """A pause stays, so it is lifted for the undo and then made again."""
    step = work.game.undoable()
    if not step or step.move is not Word.PAUSE:
        return _undo(work)
    order(work, Word.RESUME, quietly=True)
    work.write()
    noted = _undo(work)
    work.read()
    work.write()
    if work.game.undoable():
        order(work, Word.PAUSE, quietly=True)
    return noted._replace(say_where_play_stands=False)


def _undo(work: Workings) -> Noted:
    if edit := _last_edit(work):
        waiting = close(work, undoing=True)
        work.calls.undone(Text.TURNS_CHANGED)
        work.sheet.note(before_edit=None)
        work.sheet.replace_from(*edit)
        work.begin_again(waiting, list(open_turns_of(work.game, work.now)))
        return Noted(say_where_play_stands=True, already_announced=True)
    if step := _last_harmless_step(work):
        # It goes straight after what it strikes, so that no turn can be read in between.
        work.insert(max(step.at, work.tail.since - 1), Word.UNDO)
        if isinstance(step.move, Brought):  # It goes unannounced, as it came.
            return Noted()
        work.calls.undone(work.calls.name_of(step))
        return Noted(say_where_play_stands=not work.game.before(step).paused)
    if work.tail.late_turn:
        return retract_last_card(work)
    return deny(work) if work.draft.open_turn else order(work, Word.UNDO)


def undoable(work: Workings) -> Undoable:
    """Says what `undo` would do now."""
    game, step = work.game, last_step(work.game)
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
    """Until then, Undo retracts an entangled card, unless a parent's move has come since."""
    turn, step = work.tail.entangled_turn, work.game.undoable()
    if not turn or not turn.seen or (step and step.at > turn.seen.time and not card_of(step.move)):
        return 0
    return turn.seen.stamp + FUMBLE if turn.kind is Kind.PLAYED else FOREVER


def forget_key(work: Workings, stamp: Stamp) -> None:
    """Takes back the card with this stamp without a word, since another takes its place."""
    reader = work.tail.reader
    if clue := reader.card_with(stamp):
        reader.retract(clue, work.now)
    elif reader.last_card == stamp:  # It has been settled.
        order(work, Word.UNDO, quietly=True)
    work.catch_up_quietly()


def lean(work: Workings) -> Lean | None:
    """Describes the hold that ended the last round, if nothing that matters has come since."""
    game, tail = work.game, work.tail
    if not tail.ended_by_a_hold or tail.reader.followed.dealt or game.state.paused:
        return None
    step = next((s for s in game.standing() if not _is_harmless(game, s)), None)
    if not step or step.move is not Word.STUCK or step.state.round:
        return None
    total, rules = game.before(step).current.total, step.state.rules
    safe = frozenset(card for card in rules.deck.cards if card.safe_values(total, rules.bounds))
    return Lean((tail.round_ended or 0) + STILL_LEANING, safe, step)


def take_back(work: Workings, found: Lean) -> None:
    """A player who goes on to play was not stuck, so the round is not lost."""
    who = work.who(work.game.before(found.step).current.turn)
    work.insert(found.step.at, Word.UNDO)
    work.tail.ended_by_a_hold = False
    work.begin_again()
    work.grant_owed_cards()
    work.catch_up_quietly()
    work.outbox.clear()
    work.outbox.say(Call.NOT_STUCK)
    work.outbox.insist(Notice(Picture.UNDO, Text.TOOK_BACK, Text.ONLY_LEANING(who=who)), who.seat)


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


def _is_harmless(game: Game, step: Step) -> bool:
    return changes_no_turn(step.move, game.before(step), step.state)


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
    step = last_step(work.game)
    if not step or step.move is Word.RESUME:
        return None
    if not _is_harmless(work.game, step):
        return None
    late = work.tail.late_turn
    return None if late and late.seen and late.seen.time > step.at else step
