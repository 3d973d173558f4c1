"""What the modes of the game itself share: cards by key or by scan, Undo and Menu."""

from collections.abc import Callable
from functools import partial

from ....english.screen import Text
from ....rules.deck import Card
from ....rules.moves import Word
from ....rules.refusal import Refusal
from ....signals.codes import read_code
from ....signals.cues import Call
from ....signals.keys import Key, card_keys
from ....signals.messages import Words
from ....signals.screens import Notice, Picture
from ....signals.views import Keypad
from ...corrections import correct
from ...live.events import CardArrived, DiscardShown, Fumbled, Length, LetGo, Pressed
from ...sightings import OUT_OF_VIEW, Sighting
from ..controls import Mode
from ..holds import LONG_PRESS, STUCK, Hold
from ..menus.main import main_menu
from ..menus.turns import turns_menu
from ..spelling import note_card_key


class GameMode(Mode):
    keypad = Keypad.CARDS
    stops_time = False

    def card(self, card: Card, code: str | None, at: int) -> None:
        self.table.feed(CardArrived(at, card, code))

    def press(self, seat: int, at: int) -> None:
        """One that draws no card may be the start of "stuck", so the game is told how it ends."""
        table = self.table
        if seat not in table.state.seats_in and not self.outbox.notice:
            self.outbox.show(Notice(Picture.QUESTION, Text.JOINING_IN, Text.HOW_TO_JOIN))
        game = table.feed(Pressed(at, seat))
        if seat not in game.holding:
            return

        def let_go(length: Length) -> None:
            table.feed(LetGo(self.outbox.now, seat, length))

        hold = Hold(
            at,
            max(STUCK, table.config.early_press),
            done=partial(let_go, Length.HOLD),
            tap=partial(let_go, Length.TAP),
            words=Text.IS_STUCK(who=game.players[seat]) if game.holding[seat] else "",
            given_up=partial(let_go, Length.LEAN),
            stale=lambda: seat not in table.game.holding,
        )
        self.controls.holds.begin(seat, hold)

    def takes_scans(self) -> bool:
        return True

    def is_for_a_sum(self, key: Key) -> bool:
        """Where totals are called, a player who was only leaning goes on by typing theirs."""
        live = self.table.live
        return bool(live and live.totals_called and live.lean and self.outbox.now < live.lean.until)

    def tap_for(self, seat: int) -> None:
        self.press(seat, self.outbox.now)
        self.controls.holds.release(seat, self.outbox.now)

    def key(self, key: Key, at: int) -> None:
        if key is Key.MENU:
            self._menu(at)
        elif key is Key.UNDO:
            self._undo(at)
        elif card := card_keys(self.table.rules.deck).get(key):
            self.controls.guard.card_keyed()
            note_card_key(self.controls, key, at)
            self.card(card, None, at)
        else:
            self.controls.guard.refused(at)
            self.outbox.refuse(Text.NO_SUCH_CARD, Text.KEY_NOT_IN_DECK, Call.UNKNOWN_CARD)

    def scan(self, seen: Sighting) -> bool:
        table, live = self.table, self.table.live
        card = table.rules.deck.of_kind(seen.card.kind) if seen.card else None
        discarded = live.discards if live else ()
        if seen.name in discarded:
            seen.answered |= seen.name == discarded[0]
            if seen.name == discarded[0] or not self._played_again(seen, discarded[0]):
                return False
        elif (
            seen.answered and not (seen.gathered and live and live.dealt)
        ) or not self.takes_scans():
            return False
        packs = {code.pack for name in discarded[:1] if (code := read_code(name))}
        if not card or not seen.card:
            words = Text.OTHER_KIND_OF_DECK if seen.card else Text.NOT_KNOWN
            self.controls.guard.refused(seen.at)
            self.outbox.refuse(Text.UNKNOWN_CARD, words, Call.UNKNOWN_CARD)
        elif table.roster.groups and packs - {seen.card.pack} and seen.queried_at is None:
            self._query(seen, Text.OTHER_DECK, Call.OTHER_DECK)
        else:
            table.sightings.forget_queries()
            self.controls.guard.card_scanned()
            seen.gathered = live is not None and not live.dealt
            self.card(card, seen.name, seen.at)
        return True

    def _played_again(self, seen: Sighting, top: str) -> bool:
        """A card among the discards is peeping out, unless the top one has gone and it insists."""
        live = self.table.live
        asking = bool(live and live.asking)
        if live and asking and seen.reads == 1:
            self.table.feed(DiscardShown(seen.at, seen.name))
        if self.table.sightings.in_view(top, seen.at) or not (live and self.takes_scans()):
            return False
        if seen.queried_at is None:
            if not seen.answered:
                self._query(seen, Text.PLAYED_BEFORE, Call.ALREADY_PLAYED)
            return False
        return seen.at - seen.queried_at >= OUT_OF_VIEW and (asking or not seen.answered)

    def _query(self, seen: Sighting, headline: Words, call: Call) -> None:
        seen.queried_at, seen.answered = seen.at, True
        self.outbox.refuse(headline, Text.SCAN_AGAIN, call)

    def _menu(self, at: int) -> None:
        """Kept down, it goes straight on to the last few turns."""
        controls = self.controls
        self.outbox.say(Call.CLICK)
        controls.open(main_menu(controls))
        if self.table.state.round:
            turns = Hold(at, LONG_PRESS, lambda: controls.open(turns_menu(controls)))
            controls.holds.begin(Key.MENU, turns)

    def _undo(self, at: int) -> None:
        table, live = self.table, self.table.live
        undo = partial(correct, table, Word.UNDO)
        if at < self.controls.guard.wariness.refused_until:
            self.controls.guard.undone(at)
            self.outbox.refuse(Text.NOTHING_STRUCK, Text.THAT_NEVER_COUNTED)
        elif live and live.undo.reopens_round:
            self._undo_if_held(at, Text.THAT_ROUND, undo)
        elif live and self.controls.guard.is_careful(at):
            self._undo_if_held(at, Text.BEFORE_THAT, undo)
        elif live:
            self.controls.guard.undone(at)
            if at < live.fumble_until:
                table.feed(Fumbled(at))
            else:
                undo()
        elif last := table.unfinished.last:
            self._undo_if_held(at, Text.THE_LAST_GAME, lambda: table.resume(last, undoing=True))
        else:
            table.refuse(Refusal.NOTHING_TO_UNDO)

    def _undo_if_held(self, at: int, what: Words, undo: Callable[[], object]) -> None:
        hint = Notice(Picture.UNDO, Text.HOLD_UNDO, Text.TO_GO_BACK(what=what))
        hold = Hold(at, LONG_PRESS, undo, lambda: self.outbox.show(hint), Text.BACK_TO(what=what))
        self.controls.holds.begin(Key.UNDO, hold)
