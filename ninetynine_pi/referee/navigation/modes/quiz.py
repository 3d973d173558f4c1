"""After their draw, a child keys in the total. Game time stands still, so there is no hurry."""

from ....english.screen import Text
from ....rules.text import SECOND
from ....signals import screens
from ....signals.cues import Call, Cue
from ....signals.keys import Key
from ....signals.messages import Words
from ....signals.views import Keypad
from ...live.calls import written
from ...live.events import Pressed, SumAnswered, SumEnded
from ...live.situation import HiddenTotal
from ...outbox import GLANCE
from ..controls import Controls, Mode
from ..guard import AFTER_SUM
from .digits import LONGEST, number_in, typed_by

TRIES = 3
MORE_DIGITS = 3 * SECOND // 2  # An answer may not be whole until this has gone by.
NEXT_PLAYERS_KEY = 2 * SECOND  # A key this soon before the next player's press was their card.
THINKING = 4 * SECOND  # A lone key that is wrong is marked once this has gone by.


class Quiz(Mode):
    keypad = Keypad.ANSWER
    deaf_after = AFTER_SUM

    def __init__(self, controls: Controls, hidden: HiddenTotal) -> None:
        super().__init__(controls)
        self._who = self.table.who(hidden.seat)
        assert hidden.quiz
        self._sum = hidden.quiz
        self._keys: list[Key] = []
        self._asked_at = self._keyed_at = self.outbox.now
        controls.stray_key = None
        self.outbox.cues.append(self._cue(Call.QUIZ))

    @property
    def due(self) -> int | None:
        """A child who has the right first digit is not hurried."""
        if self._number == self._sum.total:
            return self._keyed_at + MORE_DIGITS
        if self._number is None or self._on_the_way:
            return None
        return self._keyed_at + (THINKING if len(self._keys) == 1 else NEXT_PLAYERS_KEY)

    def screen(self) -> screens.Screen:
        title, question = Text.WHOSE_SUM(who=self._who), Text.QUESTION(sum=written(self._sum))
        return screens.Number(title, question, typed_by(self._keys), self._hint)

    def key(self, key: Key, at: int) -> None:
        self._keyed_at = self.outbox.now
        if key in (Key.UNDO, Key.MENU) and not typed_by(self._keys):
            self.table.feed(SumEnded(at, solved=False))
            return
        if key is Key.UNDO:
            self._keys.pop()
        elif key is not Key.MENU:
            self._keys = [*self._keys, key][-2 * LONGEST :]
        right = self._number == self._sum.total
        whole = right and len(typed_by(self._keys).lstrip("-")) > 1 and self._number != 10
        if self._number is not None and (whole or key is Key.MENU):
            self.tick()

    def press(self, seat: int, at: int) -> None:
        is_next = seat != self._who.seat and seat in self.table.game.could_be_next
        just_keyed = bool(self._keys) and at - self._keyed_at <= NEXT_PLAYERS_KEY
        if stray := is_next and just_keyed and not self._on_the_way:
            self.controls.stray_key = self._keys.pop()
        self.table.feed(Pressed(at, seat, may_hold=False, card_missed=stray))

    def tick(self) -> None:
        number, self._keys = max(-999, min(self._number or 0, 999)), []
        self.table.feed(SumAnswered(self.outbox.now, number, self._keyed_at - self._asked_at))
        if number == self._sum.total or len(self._wrong_answers) >= TRIES:
            self._end(solved=number == self._sum.total)
        else:
            self.outbox.say(Call.MORE if number < self._sum.total else Call.LESS)
            self.outbox.cues.append(self._cue(Call.COUNT))

    @property
    def _number(self) -> int | None:
        """A key that is marked with the answer is the answer, and so is the 10 key for 0."""
        keys, total = self._keys, self._sum.total
        if len(keys) == 1 and (keys[0].value == str(total) or (keys, total) == ([Key.TEN], 0)):
            return total
        return number_in(typed_by(keys))

    @property
    def _on_the_way(self) -> bool:
        typed = typed_by(self._keys)
        return bool(typed) and str(self._sum.total).startswith(typed)

    @property
    def _wrong_answers(self) -> tuple[int, ...]:
        asked = self.table.game.question
        return asked.wrong_answers if isinstance(asked, HiddenTotal) else ()

    @property
    def _hint(self) -> Words:
        change, wrong = self._sum.change, self._wrong_answers
        if not wrong:
            return Text.KEY_IT_IN
        tip = (Text.COUNT_ON if change > 0 else Text.COUNT_BACK)(number=abs(change))
        than = Text.MORE_THAN if wrong[-1] < self._sum.total else Text.LESS_THAN
        return than(number=wrong[-1], tip=tip)

    def _cue(self, call: Call) -> Cue:
        return Cue(call, self._who, self._sum.before, self._sum.change)

    def _end(self, *, solved: bool) -> None:
        picture, headline = screens.Picture.YES, Text.GOOD_TRY
        if solved:
            picture, headline = screens.Picture.STAR, Text.WELL_DONE
        self.outbox.say(Call.RIGHT if solved else Call.GOOD_TRY)
        self.table.feed(SumEnded(self.outbox.now, solved))
        worked = Text.SOLVED(sum=written(self._sum), total=self._sum.total)
        self.outbox.show(screens.Notice(picture, headline, worked), GLANCE)
