"""A round in which the players call the totals: lay the card, type the total, hit your button.

The press enters the number, and reaches the game only if that is right. In a race two players share
the keypad, so the keys may begin with the last player's total, or run on into the next player's.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ....english.screen import Text
from ....rules.moves import Lay
from ....rules.text import MILLISECOND
from ....signals import screens
from ....signals.cues import Call, Cue
from ....signals.keys import Key, card_keys
from ....signals.screens import Notice, Picture
from ....signals.sums import makes_a_sum
from ....signals.views import Lamp
from ...live.events import CardArrived, Chose, Length, LetGo, Pressed, TotalCalled
from ...live.situation import PastTurn
from ..controls import Typing
from ..holds import STUCK, Hold
from ..totals import CardPlay, is_a_digit, number_in, plays_for, spells, spelt_by, totals_after
from .play import Play
from .quiz import TRIES
from .which_card import WhichCard

MOST_KEYS = 8  # Room for two totals.
ANOTHER_HAND = 700 * MILLISECOND  # After a pause this long, the keys may be the next player's.


class Calling(Play):
    def screen(self) -> screens.Screen:
        game = self.table.game
        if keys := self._keys:
            was = Text.WAS(total=game.total)
            return screens.Number(Text.NEW_TOTAL, was, spelt_by(keys)[-4:], Text.NOW_YOUR_BUTTON)
        screen = super().screen()
        if game.uncalled and isinstance(screen, screens.Play):
            caller = game.players[game.uncalled[0].seat]
            return replace(screen, turn=caller, cards=game.state.current.hands[caller.seat])
        return screen

    def lamps(self) -> dict[int, Lamp]:
        return super().lamps() | {turn.seat: Lamp.BLINK for turn in self.table.game.uncalled}

    def is_for_a_sum(self, key: Key) -> bool:
        return False

    def key(self, key: Key, at: int) -> None:
        game, typed = self.table.game, self.controls.typing.keys
        is_the_total = key is Key.NINETY_NINE and any(99 in self._totals(t) for t in game.uncalled)
        if game.asking or key is Key.MENU or (key is Key.UNDO and not typed):
            super().key(key, at)
        elif key is Key.UNDO:
            self._keep(typed[:-1])
            self.controls.guard.undone(at)  # A second tap must not go on to strike a card.
            self.outbox.say(Call.CLICK)
        elif is_a_digit(key) or is_the_total:
            self.controls.guard.card_keyed()
            self._keep((*typed, (key, at))[-MOST_KEYS:])
            self.outbox.say(Call.CLICK)
        else:
            self._enter_for_one_who_has_not_pressed(len(typed))
            self._keep(())
            super().key(key, at)
            self.controls.spelt = "", 0

    def press(self, seat: int, at: int) -> None:
        game, round = self.table.game, self.table.state.current
        theirs = [turn for turn in game.uncalled if turn.seat == seat]
        if game.asking or seat not in round.hands:
            super().press(seat, at)
        elif theirs and self._has_a_sum(theirs[-1]):
            self._check(theirs[-1], at)
        elif self._drop_late_call(seat) or theirs or not self._keys:
            self._press_alone(seat, at)
        elif not self._call_with_no_card(seat, at):
            if not round.owed(seat) and [turn.seat for turn in game.turns[:1]] != [seat]:
                self._type_first(game.next_step.seat or round.turn)
            self._press_with_no_call(seat, at)

    def tap_for(self, seat: int) -> None:
        if self._keys:
            self.press(seat, self.outbox.now)
            self.controls.holds.release(seat, self.outbox.now)
        else:
            super().tap_for(seat)

    @property
    def _keys(self) -> list[Key]:
        return [key for key, _ in self.controls.typing.keys]

    def _keep(self, keys: Sequence[tuple[Key, int]]) -> None:
        self.controls.typing = self.controls.typing._replace(keys=tuple(keys))

    def _has_a_sum(self, turn: PastTurn) -> bool:
        return not turn.lay or makes_a_sum(turn.lay.card)

    def _totals(self, turn: PastTurn) -> dict[int, tuple[int, ...]]:
        game = self.table.game
        up_to_it = game.uncalled[: game.uncalled.index(turn) + 1]
        return totals_after(game.total or 0, up_to_it, game.state.rules)

    def _total_in(self, keys: Sequence[Key], turn: PastTurn) -> int | None:
        """Returns the turn's total, if these keys are that or are its own card's one key."""
        totals, minus = self._totals(turn), card_keys(self.table.rules.deck).get(Key.MINUS_TEN)
        if list(keys) == [Key.MINUS_TEN] and turn.lay and turn.lay.card == minus:
            return next(iter(totals), None)
        return next((total for total in totals if spells(keys, total)), None)

    def _starts(self, turns: Sequence[PastTurn]) -> list[int]:
        """Returns where a call may begin: at the first key, or after one of these turns' totals."""
        keys, ends = self._keys, range(1, len(self._keys) + 1)
        return [0, *(n for n in ends for t in turns if self._total_in(keys[:n], t) is not None)]

    def _ends(self, start: int, *, next_has_played: bool = False) -> list[int]:
        """Returns where a call may end: at the last key, or where another hand may have begun."""
        stamps = [stamp for _, stamp in self.controls.typing.keys]
        sooner = range(len(stamps) - 1, start, -1)
        paused = (n for n in sooner if next_has_played or stamps[n] - stamps[n - 1] >= ANOTHER_HAND)
        return [len(stamps), *paused]

    def _check(self, turn: PastTurn, at: int) -> None:
        """The card was scanned, so the number must be the total that it makes."""
        game, keys = self.table.game, self._keys
        starts = self._starts(game.uncalled[: game.uncalled.index(turn)])
        for start in starts:
            for end in self._ends(start, next_has_played=turn is not game.uncalled[-1]):
                if (total := self._total_in(keys[start:end], turn)) is not None:
                    self._keep(self.controls.typing.keys[end:])
                    self._accept(
                        turn, total, (*self._wrong_tries(turn.number, turn.seat), total), at
                    )
                    return
        if not keys[starts[-1] :]:
            self._type_first(turn.seat)
        elif tries := self._wrong(turn.number, turn.seat, keys[starts[-1] :]):
            total = min(self._totals(turn), key=lambda total: abs(total - tries[-1]), default=0)
            self._accept(turn, total, tries, at)
            self.outbox.cues[:0] = [Cue(Call.GOOD_TRY), Cue(Call.TOTAL, number=total)]
            self.outbox.show(Notice(Picture.YES, Text.GOOD_TRY, Text.IT_IS(total=total)))

    def _accept(self, turn: PastTurn, total: int, tries: tuple[int, ...], at: int) -> None:
        for value in self._totals(turn).get(total, ()):
            self.table.feed(Chose(at, value))
        self._draw(turn.seat, tries, at)

    def _call_with_no_card(self, seat: int, at: int) -> bool:
        """The difference is the card. Returns False if these keys cannot be this seat's call."""
        game = self.table.game
        if seat != game.state.current.turn:
            splits = range(len(self._keys) - 1, 0, -1)
            if not any(self._enter_for_one_who_has_not_pressed(n, seat) for n in splits):
                return False
            game = self.table.game
        round, keys, starts = game.state.current, self._keys, self._starts(game.uncalled)
        if not round.total_known or starts[-1] == len(keys):
            return False
        for start in starts:
            for end in self._ends(start):
                if plays := plays_for(keys[start:end], round.total, game.state.rules):
                    self._keep(self.controls.typing.keys[end:])
                    if len(plays) == 1:
                        self._play(seat, plays[0], at)
                    else:
                        self.controls.open(
                            WhichCard(self.controls, plays, partial(self._play, seat))
                        )
                    return True
        if self._wrong(round.plays + 1, seat, keys[starts[-1] :]):
            self.table.feed(Pressed(at, seat, may_hold=False, card_missed=True))
        return True

    def _enter_for_one_who_has_not_pressed(self, end: int, next_seat: int | None = None) -> bool:
        """The first so many keys may be the call of the player on turn, whom another has passed."""
        game, typed = self.table.game, self.controls.typing.keys
        round, rules = game.state.current, game.state.rules
        plays = [] if game.uncalled else plays_for(self._keys[:end], round.total, rules)
        for card, value in plays:
            if (
                value not in card.safe_values(round.total, rules.bounds)
                or not round.hands[round.turn]
            ):
                continue
            after = round.after_card(Lay(card, value or 0), 0, rules)
            if next_seat in (None, after.turn):
                self._keep(typed[end:])
                self.table.feed(CardArrived(typed[end - 1][1], card, None, round.turn, value))
                self.table.feed(TotalCalled(self.outbox.now, round.turn, (after.total,)))
                return True
        return False

    def _play(self, seat: int, play: CardPlay, at: int) -> None:
        card, value = play
        plays = self.table.state.current.plays
        round = self.table.feed(CardArrived(at - 1, card, None, seat, value)).state.round
        if round and round.plays > plays and value is not None:  # Or else it was too high.
            self._draw(seat, (*self._wrong_tries(round.plays, seat), round.total), at)

    def _draw(self, seat: int, tries: tuple[int, ...], at: int) -> None:
        typing = self.controls.typing
        others = tuple(each for each in typing.wrong if each[1] != seat)
        self.controls.typing = Typing(typing.keys, others)
        self.table.feed(TotalCalled(at, seat, tries))
        self.table.feed(Pressed(at, seat, may_hold=False, no_new_card=True))

    def _wrong_tries(self, number: int, seat: int) -> tuple[int, ...]:
        wrong = self.controls.typing.wrong
        return tuple(total for *whose, total in wrong if whose == [number, seat])

    def _wrong(self, number: int, seat: int, keys: Sequence[Key]) -> tuple[int, ...]:
        """Says to try again, or after the last try returns them all."""
        total = max(-999, min(number_in(keys) or 0, 999))
        wrong = (*self.controls.typing.wrong[-MOST_KEYS:], (number, seat, total))
        self.controls.typing = Typing((), wrong)
        if len(tries := self._wrong_tries(number, seat)) >= TRIES:
            return tries
        who, headline = self.table.who(seat), Text.NOT_QUITE(number=spelt_by(keys)[-4:])
        self.outbox.refuse(headline, Text.TRY_AGAIN(who=who), Call.NOT_THAT_TOTAL, who)
        return ()

    def _drop_late_call(self, seat: int) -> bool:
        """A player whose card has counted without their call may yet type its total."""
        game, keys = self.table.game, self._keys
        race = game.state.current.race
        undrawn = {card.since for card in (*race.owed, *race.lost) if card.seat == seat}
        for turn in game.turns[:2]:
            is_due = turn.step.at in undrawn or (turn is game.turns[0] and turn.seat == seat)
            after = turn.step.state.current
            if is_due and seat != after.turn and spells(keys, after.total):
                self._keep(())
                return True
        return False

    def _press_alone(self, seat: int, at: int) -> None:
        """From the player on turn, a tap with no number is no card. A hold is still "stuck"."""
        table, game, round = self.table, self.table.game, self.table.state.current
        if game.empty_handed == seat:
            super().press(seat, at)
            return
        if seat != round.turn or round.owed(seat):
            self._press_with_no_call(seat, at)
            return

        def stuck() -> None:
            table.feed(Pressed(at, seat))
            table.feed(LetGo(self.outbox.now, seat, Length.HOLD))

        tap, last_clue = partial(self._type_first, seat), game.last_clue
        words = Text.IS_STUCK(who=game.players[seat])
        hold = Hold(at, STUCK, stuck, tap, words, tap, lambda: table.game.last_clue != last_clue)
        self.controls.holds.begin(seat, hold)

    def _press_with_no_call(self, seat: int, at: int) -> None:
        """Only where cards are scanned can it be a sign that the table has misread one."""
        self.table.feed(Pressed(at, seat, may_hold=False, no_new_card=bool(self.table.game.keyed)))

    def _type_first(self, seat: int) -> None:
        who = self.table.who(seat)
        self.outbox.refuse(Text.TYPE_FIRST, Text.TYPE_THEN_HIT(who=who), Call.TYPE_THE_TOTAL, who)
