"""Before a game: tap to join, hold to leave, and the opening card starts it."""

from functools import partial
from itertools import takewhile
from operator import itemgetter

from ....english.screen import Text
from ....rules.deck import Card
from ....rules.game import FOREVER
from ....rules.moves import Deal, Join, Leave
from ....rules.seats import colour
from ....rules.text import SECOND
from ....signals import screens
from ....signals.keys import Key
from ....signals.messages import Words
from ....signals.views import Lamp
from ...corrections import correct
from ...live.events import CardArrived, Ordered, Pressed
from ...practice import offers_practice, practise
from ..controls import Controls
from ..holds import Hold
from ..menus.people import people_menu
from ..menus.phones import invitation
from .game import GameMode
from .learning import Joining
from .menu import Then

LEAVE = 5 * SECOND  # Longer than anyone leans, or waits for the others to hold too.
PRACTISE = 3 * SECOND // 2
OFFERED = 5 * SECOND  # For so long after a guest sits down, Menu opens the family's list.
JOINS_SHOWN = 4 * SECOND  # For so long after a press, the seats hide how to open the phone.
MASHING = SECOND // 2  # A second tap sooner than this starts nothing.
# Play may have begun while a scorekeeper has yet to key the opening card, so taps are kept.
MOST_TAPS, KEYED_WITHIN = 30, 60 * SECOND


class Lobby(GameMode):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self._offer: tuple[int, int] | None = None  # The seat, and until when.
        self._seats_until: int | None = None

    @property
    def due(self) -> int | None:
        return self._seats_until

    def tick(self) -> None:
        self._seats_until = None

    def screen(self) -> screens.Screen:
        if not self._seats_until and (phone := invitation(self.table)):
            return phone
        table, joined, groups = self.table, self.table.roster.joined, self.table.roster.groups
        prompt: Words = Text.ONE_MORE if joined else Text.TAP_TO_JOIN
        if table.only_plug_ins and not table.learned.by_seat:
            prompt = Text.FIRST_BUTTONS
        elif groups:
            prompt = groups.directions()
        elif len(joined) >= 2:
            deal = Text.DEAL_AND_PLAY if self.takes_scans() else Text.DEAL_AND_TAP_AGAIN
            prompt = deal(who=table.who(joined[0]))
        title = groups.title if groups else Text.PRACTICE if table.roster.practising else Text.TITLE
        return screens.Lobby(title, min(table.buttons, table.seats_in_use), tuple(joined), prompt)

    def lamps(self) -> dict[int, Lamp]:
        return dict.fromkeys(self.table.roster.joined, Lamp.STEADY)

    def press(self, seat: int, at: int) -> None:
        table, roster, who = self.table, self.table.roster, self.table.who(seat)
        taps = self.controls.lobby_taps
        calm = not any(each == seat and at - then < MASHING for each, then, _ in taps)
        fixed = bool(roster.groups and roster.groups.final)
        joined, holds = seat in roster.joined, self.controls.holds
        self.outbox.clear()
        self._offer = None
        self._seats_until = at + JOINS_SHOWN if invitation(table) else None
        if roster.groups or not joined:  # A group is in without tapping.
            self._offer_names(seat, at)
        self.controls.lobby_taps = (*taps[1 - MOST_TAPS :], (seat, at, joined))
        if not joined and not fixed:
            correct(table, Join(seat, who.name))
        if offers_practice(table) and holds:  # Two buttons are down together.
            holds.cancel()
            practice = Hold(at, PRACTISE, partial(practise, table), words=Text.PRACTICE_ROUND)
            holds.begin(seat, practice)
        elif joined:
            self._leave_or_start(seat, at, calm=calm, fixed=fixed)
        elif offers_practice(table):
            holds.begin(seat, Hold(at, FOREVER, bool))

    def _leave_or_start(self, seat: int, at: int, *, calm: bool, fixed: bool) -> None:
        table, roster, who = self.table, self.table.roster, self.table.who(seat)
        starts = calm and seat == roster.joined[0] and not table.rules.deck.opening_card
        start = self._start if starts else None
        if not fixed:
            leave = Hold(
                at, LEAVE, lambda: correct(table, Leave(seat)), start, Text.LEAVES(who=who)
            )
            self.controls.holds.begin(seat, leave)
        elif start:
            start()

    def new_button(self, name: str) -> None:
        if len(self.table.learned.by_seat) < len(self.table.roster.seats):
            self.controls.open(joining := Joining(self.controls))
            joining.new_button(name)

    def key(self, key: Key, at: int) -> None:
        offer, self._offer = self._offer, None
        if key is Key.MENU and offer and at < offer[1]:
            self.outbox.clear()
            self.controls.open(people_menu(self.controls, offer[0], Then.CLOSE))
        else:
            super().key(key, at)

    def takes_scans(self) -> bool:
        return self.table.rules.deck.opening_card

    def card(self, card: Card, code: str | None, at: int) -> None:
        if not self.table.rules.deck.opening_card:
            self.outbox.refuse(Text.NOT_YET, Text.DEALER_STARTS)
        elif self.table.begin():
            since_joining = list(takewhile(itemgetter(2), reversed(self.controls.lobby_taps)))
            for seat, pressed, _ in reversed(since_joining):
                if not code and at - pressed < KEYED_WITHIN:
                    self.table.feed(Pressed(pressed, seat, may_hold=False))
            self.table.feed(CardArrived(at, card, code))

    def _offer_names(self, seat: int, at: int) -> None:
        """Nobody has to answer."""
        roster = self.table.roster
        sitter, in_final = roster.person(seat), bool(roster.groups and roster.groups.final)
        if (
            roster.waiting
            and not (sitter and sitter.name)
            and (seat in roster.joined or not in_final)
        ):
            self._offer = seat, at + OFFERED
            question = Text.WHO_IS(colour=colour(seat))
            self.outbox.show(
                screens.Notice(screens.Picture.QUESTION, question, Text.PICK_A_NAME), OFFERED
            )

    def _start(self) -> None:
        if self.table.begin():
            self.table.feed(Ordered(self.outbox.now, Deal(None)))
