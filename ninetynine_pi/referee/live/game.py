"""The game that is on: it takes clues, answers and corrections, and says what they come to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...english.screen import Text
from ...rules.deck import Card
from ...rules.game import Entry, Game
from ...rules.moves import Answer, Lay, Move, SetDirection, SetTurn, Timed, Word
from ...rules.race import Finish
from ...rules.report import report
from ...rules.state import State
from ...rules.text import SECOND
from ...signals.commands import Edit
from ...signals.cues import Call
from ...signals.messages import Who, Words
from ...signals.storage import Reached, Result, SavedGame
from ...signals.table_config import TableConfig
from ...signals.table_moves import StoredMove, is_known
from ..outbox import Outbox
from ..reader.clues import CardSeen, Chosen, Press, ShownAgain
from ..reader.reading import Reading
from ..timing import GameClock, earliest
from .awards import Award, awards
from .caller import Caller
from .edits import PastTurn, Rewrite, edited, last_turns, place_of
from .levels import Levels
from .log import discards, first_unsettled, last_loser
from .notes import Notebook
from .questions import Question, Unchosen, Unread, next_question, overrules
from .sums import HiddenTotal, Sums
from .transcript import Transcript

DEAF = 2 * SECOND  # Hands are still coming down from the round that has just ended.


class LiveGame:
    def __init__(
        self, saved: SavedGame, config: TableConfig, outbox: Outbox, levels: Levels
    ) -> None:
        """A new game and a stored one begin alike, from what is stored."""
        self.game = game = Game(saved.setup, saved.moves)
        self.notes = Notebook(saved.notes, outbox)
        self.number, self._saved, self._config, self._outbox = saved.number, saved, config, outbox
        self._sums = Sums(game, self.notes, levels, self.who, keypad=config.keypad)
        self.practice = bool(self.notes.get("practice"))
        self._settled = max(saved.reached, game.log[-1].at if game.log else 0)
        self.clock = GameClock(outbox.now, self._settled)
        self.restarted = bool(game.log)  # Time stands still until someone does something.
        self._unheard_buttons: frozenset[int] = frozenset()
        early_press, lag = config.early_press, int(self.notes.get("lag") or 0)
        self._transcript = Transcript(game, self.clock, outbox, early_press, lag, self._unheard)
        self._caller = Caller(game, outbox, self.who, self._settled, reminds=not self.practice)
        self.calls = self._caller.calls
        self._winner, self._deaf_until, self._last_card = game.state.winner, 0, 0
        self.question: Question | None = None
        self.awards: tuple[Award, ...] = self._awards()
        self._transcript.read_afresh(dealt=self._dealt)
        self._know()

    @property
    def state(self) -> State:
        return self.game.state.at(self._settled)

    @property
    def reading(self) -> Reading:
        return self._transcript.reader.followed

    @property
    def total(self) -> int | None:
        """As the table may know it."""
        round = self.game.state.round
        return round.total if round and is_known(round.total) and not self.hidden else None

    @property
    def hidden(self) -> Sequence[tuple[HiddenTotal, int]]:
        return self._sums.hidden

    @property
    def asking(self) -> int | None:
        """The seat that is being asked what it played."""
        return self.question.seat if isinstance(self.question, Unread) else None

    @property
    def behind(self) -> bool:
        """Whether cards that have been played are waiting for the scorekeeper."""
        return self.reading.lagging and len(self._transcript.told) < len(self.reading.turns)

    @property
    def discards(self) -> list[str]:
        return list(discards(self.game))

    @property
    def last_turns(self) -> list[PastTurn]:
        return last_turns(self.game)

    @property
    def loser(self) -> int | None:
        return last_loser(self.game)

    @property
    def to_undo(self) -> Words | None:
        """What an undo would take back. None if that is nothing, or it would answer a question."""
        if self._last_edit:
            return Text.TURNS_CHANGED
        if (turn := self._transcript.late_card) and turn.seen:
            return Text.WHOSE_CARD(who=self.who(turn.seat), card=turn.seen.card.name)
        step = None if self._transcript.open_turn else self.game.undoable()
        return self.calls.name_of(step) if step else None

    @property
    def may_be_stuck(self) -> bool:
        round, rules = self.state.round, self.state.rules
        return round is not None and not rules.deck.all_safe(round.total, rules.bounds)

    @property
    def settled(self) -> bool:
        """Whether every race so far has had its verdict."""
        in_doubt = self._transcript.scribe.in_doubt_until
        return in_doubt is None and first_unsettled(self.game, self._settled) is None

    @property
    def race(self) -> Finish | None:
        return next((finish for _, finish in self._caller.races.latest(self._settled)), None)

    @property
    def due(self) -> int | None:
        round = self.game.state_at(self._settled).round
        deadline = round.race.next_deadline if round else None
        next_news = earliest(deadline and deadline + 1, first_unsettled(self.game, self._settled))
        settles, reminder = map(self.clock.when, (next_news, self._caller.reminder(self.state)))
        return earliest(settles and settles + self._config.grace, reminder, self._transcript.due)

    def who(self, seat: int) -> Who:
        return Who(seat, self.game.state.name(seat), self.notes.get("people", {}).get(str(seat)))

    def button_of(self, seat: int) -> int | None:
        """A game that began on a bigger table may have seats that this one lacks."""
        moved: int | None = self.notes.get("buttons", {}).get(str(seat))
        return seat if seat <= self._config.seats else moved

    def saved(self) -> SavedGame:
        rows, notes = self._rows(0), self.notes.stored
        return replace(self._saved, rows=rows, reached=self._settled, notes=notes)

    def card(self, card: Card, code: str | None, at: int) -> None:
        self._go_on()
        at = self._last_card = max(at, self._last_card + 1)  # A card is known by its stamp.
        self._transcript.card(CardSeen(at, self.clock.stamp(at), card, code, self.asking))
        self._update()

    def shown_again(self, code: str, at: int) -> None:
        if self.asking:
            self._transcript.reader.add(ShownAgain(at, self.asking, code))
            self._update()

    def press(
        self,
        seat: int,
        at: int,
        *,
        racing: bool = True,
        card_missed: bool = False,
        may_hold: bool = False,
    ) -> tuple[Press | None, bool]:
        """The clue that it makes, if any, and whether it took a card or raced for one."""
        state, transcript = self.state, self._transcript
        owed = bool(state.round and state.round.owed(seat))
        restored = self.restarted and owed
        deaf = state.paused or (at < self._deaf_until and not state.round)
        if deaf or seat not in self.reading.ring.seats:
            return None, False
        self._go_on()
        racing = racing and self.clock.runs_at(at)
        press = Press(at, transcript.stamp(at), seat, racing, card_missed)
        if may_hold and self.reading.may_be_stuck(seat) and not owed:
            transcript.press_or_hold(press)
        else:
            transcript.press(press)
        if card_missed:
            self.question = Unread(seat)
        self._update()
        if restored or transcript.scribe.raced.get(press):
            self._outbox.say(Call.DRAW, self.who(seat))
        return press, restored or press in transcript.scribe.raced

    def not_held(self, press: Press) -> None:
        if press is self._transcript.undecided:
            self._transcript.count_press()
            self._update()

    def withdraw(self, press: Press) -> None:
        """It was no hand on the pile."""
        self._transcript.withdraw(press, stuck=False)
        self._update()

    def say_stuck(self, press: Press) -> None:
        self._transcript.withdraw(press, stuck=True)
        self._update()

    def choose(self, value: int) -> None:
        if isinstance(self.question, Unchosen):
            self._transcript.reader.add(Chosen(self._outbox.now, self.question.seen.at, value))
            self._update()

    def deny(self) -> bool:
        """No card was played, or the one whose value is asked for is taken back."""
        if turn := self._transcript.open_turn:
            self._transcript.deny(turn)
            self._update(call_table=True)
        return turn is not None

    def answer(self, hidden: HiddenTotal, number: int, thought_for: int) -> None:
        """An answer is judged against the total that its card made, so it has that card's time."""
        self._sums.note_thinking(hidden, thought_for)
        self._transcript.insert(Timed(hidden.at, Answer(hidden.seat, number)))
        self._update()

    def ask_sum_now(self) -> bool:
        """Returns whether one is waiting to be asked."""
        if waiting := bool(self.hidden and self.hidden[0][0].quiz):
            self.question = self.hidden[0][0]
        return waiting

    def reveal(self, hidden: HiddenTotal, *, solved: bool = False) -> None:
        self._sums.reveal(hidden, solved=solved)
        self._update(call_table=True)

    def play(self, move: Move, *, quietly: bool = False) -> Entry | None:
        """Any move that comes from no clue. None if it was an undo that struck no move."""
        self._go_on()
        if move is Word.UNDO and self._undo_without_a_move():
            return None
        if overrules(move, self.game.state):
            self._give_up_question()
        entry = self._transcript.play(move, dealt=self._dealt)
        if entry.before.round and not entry.after.round and not entry.undone:
            self._round_over()
        if _presses_were_ignored(entry):
            self._transcript.grant_owed_cards(dealt=self._dealt)
        self._know()
        if entry.refusal:
            self.calls.refused(entry.refusal, entry.before)
        elif not quietly:
            self.calls.correction(entry)
            self._update(call_table=not entry.after.paused)
        return entry

    def edit(self, number: int, edit: Edit, lay: Lay | None) -> Words | None:
        """Returns why not, if it cannot be done."""
        self._go_on()
        self._transcript.close()
        self._update()  # That may have ended the round.
        rewrite = edited(self.game, number, edit, lay)
        if not isinstance(rewrite, Rewrite):
            return rewrite
        before = list(map(list, self._rows(rewrite.start)))
        self.calls.done(Text.TURNS_CHANGED)
        self._rewrite(rewrite)
        self.notes.set(before_edit=[place_of(self.game), rewrite.start, before])
        return None

    def grant_owed_cards(self) -> None:
        """Presses may have gone unheard, so everyone is given the cards that they are owed."""
        self.restarted = False
        self._transcript.grant_owed_cards(dealt=self._dealt)
        self._know()
        self._update()

    def set_unheard(self, buttons: frozenset[int]) -> None:
        """A seat whose button cannot be heard draws with each card that it plays."""
        changed = buttons ^ self._unheard_buttons
        if not self.restarted and any(self.button_of(s) in changed for s in self.state.players):
            self.grant_owed_cards()
        self._unheard_buttons = buttons

    def tick(self) -> None:
        self._settled = max(self._settled, self.clock.read(self._outbox.now - self._config.grace))
        self._update()

    def _update(self, *, call_table: bool = False) -> None:
        """Bring the moves, the calls and the question up to date."""
        transcript, caller = self._transcript, self._caller
        transcript.update()
        written, since = transcript.written, transcript.scribe.since
        call_table |= self._find_question()
        call_table |= caller.call_turns(written, since, self.total, transcript.reader.asking)
        if caller.call_settled(self.state, self._settled):
            self._outbox.effects.append(Reached(self._settled))
        call_table |= caller.call_shuffle(self.game.state_at(self._settled))
        caller.remind(self.state, self.clock.read(self._outbox.now))
        if call_table and not isinstance(self.question, Unread | Unchosen):
            caught_up = len(transcript.told) == len(self.reading.turns)
            sum_first = any(hidden.quiz for hidden, _ in self.hidden)
            self.calls.table(self.state, self.total, turn=caught_up and not sum_first)
        self._follow_winner()
        lag = self.reading.lag.usual * self.reading.lagging
        if bool(lag) != bool(self.notes.get("lag")):
            self.notes.set(lag=lag or None)
        if written and written[-1].ends_round:
            self._round_over()
            self._know()
        elif written and written[-1].ends_reading:
            transcript.read_afresh(dealt=True)
            self._know()
        elif not self.game.state.round:
            self.notes.set(dealt=self.reading.dealt or None)
        else:
            transcript.settle()

    def _know(self) -> None:
        """The moves have been read afresh, and what they hold is no news."""
        self._caller.know(self._transcript.written, self.game.state, self._settled)
        self._find_question()

    def _find_question(self) -> bool:
        """Returns whether a hidden total has just come out."""
        transcript = self._transcript
        out = self._sums.update(transcript.told, transcript.scribe.presses)
        calm = self.settled and not self.behind
        self.question = next_question(
            self.question, transcript.open_turn, self.hidden, self.state, calm=calm
        )
        return out

    def _undo_without_a_move(self) -> bool:
        """Undo takes back a change to the last turns or an answer, or says "nothing"."""
        if edit := self._last_edit:
            self.notes.set(before_edit=None)
            self.calls.undone(Text.TURNS_CHANGED)
            self._rewrite(edit)
            return True
        self._transcript.close()  # It may show a gap, which no undo can reach across.
        if self._transcript.retract_answer():
            self._transcript.update()
            self._know()
            self._outbox.say(Call.UNDONE)
            return True
        return self.deny()

    @property
    def _last_edit(self) -> Rewrite | None:
        """How to take back a change to the last turns, if nothing has been done since."""
        match self.notes.get("before_edit"):
            case [place, start, rows] if place == place_of(self.game):
                deck = self.game.setup.rules.deck
                return Rewrite(start, [StoredMove(*row).timed(deck) for row in rows])
        return None

    def _give_up_question(self) -> None:
        """The card will never be told, but its player has had their turn."""
        was = self.game.state.round if self._transcript.open_turn else None
        self._transcript.give_up()
        self._transcript.update()
        if was and (round := self.game.state.round):
            if round.direction is not was.direction:
                self._transcript.play(SetDirection(was.direction), dealt=True)
            if round.turn != was.turn:
                self._transcript.play(SetTurn(was.turn), dealt=True)

    def _rewrite(self, rewrite: Rewrite) -> None:
        self._transcript.rewrite(rewrite.start, rewrite.moves)
        self._know()
        self._update(call_table=True)

    def _round_over(self) -> None:
        self.notes.set(dealt=None)
        self._deaf_until = self._outbox.now + DEAF
        self._transcript.read_afresh(dealt=False)

    def _follow_winner(self) -> None:
        state = self.game.state
        if state.winner != self._winner:
            self._winner, self.awards = state.winner, self._awards()
            self._outbox.effects.append(Result(self._result() if state.winner else None))
            self.calls.winners(state, final=bool(self.notes.get("final")))

    def _result(self) -> dict[str, Any]:
        sums = self._sums.answered
        return report(self.game.state) | ({"sums": sums} if sums else {})

    def _awards(self) -> tuple[Award, ...]:
        races = (finish for _, finish in self._caller.races.latest(self.clock.latest))
        return awards(self.game, races) if self.game.state.winner else ()

    def _go_on(self) -> None:
        if self.restarted:
            self.grant_owed_cards()
            self.clock.run(not self.state.paused, self._outbox.now)

    def _rows(self, start: int) -> tuple[StoredMove, ...]:
        deck, entries = self.game.setup.rules.deck, self.game.log[start:]
        return tuple(StoredMove.of(Timed(entry.at, entry.move), deck) for entry in entries)

    def _unheard(self, seat: int) -> bool:
        return not (button := self.button_of(seat)) or button in self._unheard_buttons

    @property
    def _dealt(self) -> bool:
        return bool(self.notes.get("dealt"))


def _presses_were_ignored(entry: Entry) -> bool:
    """Whether play comes back, by this move, from a time when presses drew no card."""
    resumed = entry.before.paused and not entry.after.paused
    return resumed or bool(entry.undone and not entry.before.round)
