"""What can be clicked just now. Menus and questions are the box's own, so the two cannot differ."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from ..english.pages import PageText
from ..english.screen import Text, in_english
from ..referee.navigation.modes.digits import Digits
from ..referee.navigation.modes.menu import Menu, Page
from ..referee.navigation.modes.rest import GoOn
from ..referee.practice import offers_practice
from ..referee.referee import Referee
from ..rules.deck import Card
from ..rules.moves import Word
from ..signals import screens
from ..signals.commands import NewGame, Payload, ResumeGame
from ..signals.inputs import Clock, Command, Keystroke, Pick, Picked, Post
from ..signals.keys import Key
from ..signals.messages import Who
from ..signals.sources import Source
from ..signals.views import Keypad
from .keyboard import Keyboard
from .scene_types import Choices, Control


class Offer(NamedTuple):
    label: str
    act: Callable[[], object]
    value: str = ""
    look: str = ""
    hint: str = ""
    seat: int | None = None


class Offers:
    """Each method lists some controls, and `do` then works any of them until `withdraw`."""

    def __init__(self, referee: Referee, post: Post, clock: Clock) -> None:
        self._referee, self._table, self._post, self._clock = referee, referee.table, post, clock
        self._acts: dict[str, Callable[[], object]] = {}

    def withdraw(self) -> None:
        self._acts.clear()

    def do(self, id: str) -> None:
        if act := self._acts.get(id):
            act()

    def order(self, payload: Payload) -> None:
        self._post(Command(self._clock(), 0, payload))

    def control(self, offer: Offer, about: object = "") -> Control:
        """Its id depends on what it is `about`, so a late click cannot land on its successor."""
        label, act, value, look, hint, seat = offer
        id = f"{crc32(repr((self._table.sittings, about, label, value)).encode()):08x}"
        self._acts[id] = act
        return Control(id=id, label=label, value=value, look=look, hint=hint, seat=seat)

    def choices(self, keyboard: Keyboard) -> Choices | None:
        mode = self._referee.navigation.mode
        if not isinstance(mode, Menu):
            return None
        screen = mode.screen()
        title = self._title(screen)
        listed, items = mode.items(), {}
        for place, item in enumerate(listed):
            key = mode.keys[place] if place < len(mode.keys) else None
            is_a_card = key and isinstance(keyboard.meanings.get(key), Card)
            offer = Offer(
                in_english(item.label),
                self._picking(Pick.ITEM, place + 1),
                in_english(item.value),
                "card" if is_a_card or mode.keypad is Keypad.ANSWER else "",
                keyboard.hint(key) if key else "",
                item.label.seat if isinstance(item.label, Who) else None,
            )
            if offer.label:  # A list of seats has gaps.
                items[place] = self.control(offer, (title, place))
        cursor = items.get(mode.index % len(listed))
        back = Offer(PageText.BACK(), self._pressing(Key.UNDO))
        close = Offer(PageText.CLOSE(), self._picking(Pick.CLOSE))
        ways_out = [back, close] if mode.keypad is Keypad.MENU else []
        return Choices(
            title=title,
            items=[*items.values()],
            cursor=cursor["id"] if cursor else "",
            ways_out=[self.control(each, title) for each in ways_out],
        )

    def actions(self) -> list[Offer]:
        """Returns the big buttons for what the box does by a hold, or by Undo or Menu."""
        table, mode = self._table, self._referee.navigation.mode
        back = Offer(PageText.BACK(), self._pressing(Key.UNDO), look="plain")
        if isinstance(mode, Digits):
            return [back, Offer(PageText.DONE(), self._pressing(Key.MENU))]
        if isinstance(mode, Page):
            return [back]
        if isinstance(mode, GoOn):
            new = Offer(PageText.SAME_AGAIN(), self._ordering(NewGame()), look="plain")
            return [Offer(PageText.GO_ON(), self._pressing(Key.MENU)), new]
        if mode.asks_for_a_card:
            return [back._replace(label=PageText.NO_CARD())]
        if mode.keypad is not Keypad.CARDS:
            return []
        if table.state.paused:
            return [Offer(PageText.GO_ON(), self._ordering(Word.RESUME))]
        if table.state.winner:
            return [Offer(self._next_game, self._picking(Pick.NEXT_GAME))]
        if not table.live and offers_practice(table) and table.roster.joined[1:]:
            return [Offer(PageText.PRACTISE_FIRST(), self._picking(Pick.PRACTICE), look="plain")]
        return []

    def turns(self) -> list[Control]:
        """The newest is first."""
        table = self._table
        return [
            self.control(
                Offer(
                    table.who(seat).name,
                    self._picking(Pick.TURN, number),
                    lay.card.name if lay else "?",
                    seat=seat,
                ),
                (table.state.number, number),
            )
            for number, seat, lay, _ in (table.live.turns if table.live else ())
        ]

    def pause(self) -> Control | None:
        state = self._table.state
        if not self._table.live or state.winner:
            return None
        if state.paused:
            return self.control(Offer(PageText.GO_ON(), self._ordering(Word.RESUME), look="play"))
        return self.control(Offer(PageText.PAUSE(), self._ordering(Word.PAUSE), look="pause"))

    def ways_back(self) -> list[Control]:
        """To the game or the tournament that is on, or else to the last that was given up."""
        table, state = self._table, self._table.state
        if (table.live and not state.winner) or table.roster.groups:
            about = PageText.ROUND_WITH(round=state.number, names=self._names)
            offer = Offer(PageText.GO_ON_PLAYING(), self._go_on, about)
        elif last := table.unfinished.last:
            about = in_english(last.groups.title) if last.groups else ", ".join(last.players)
            offer = Offer(PageText.FINISH_IT(), self._ordering(ResumeGame(last.number)), about)
        else:
            return []
        return [self.control(offer)]

    def same_again(self, game: str) -> Control | None:
        if len(self._table.state.players) < 2:
            return None
        about = PageText.GAME_WITH(game=game, names=self._names)
        return self.control(Offer(PageText.SAME_AGAIN(), self._ordering(NewGame()), about))

    @property
    def _names(self) -> str:
        return ", ".join(player.name for player in self._table.state.players.values())

    @property
    def _next_game(self) -> str:
        groups = self._table.roster.groups
        if not groups or groups.final:
            return PageText.PLAY_AGAIN()
        return PageText.TO_THE_FINAL() if any(groups.winners) else PageText.NEXT_GROUP()

    def _title(self, screen: screens.Screen) -> str:
        if isinstance(screen, screens.Choice):
            return PageText.CARD_COUNTS(card=screen.card.name)
        assert isinstance(screen, screens.Menu)
        return PageText.MENU() if screen.title is Text.MAIN_MENU else in_english(screen.title)

    def _go_on(self) -> None:
        if isinstance(self._referee.navigation.mode, GoOn):
            self._pressing(Key.MENU)()

    def _ordering(self, payload: Payload) -> Callable[[], None]:
        return lambda: self.order(payload)

    def _picking(self, what: Pick, number: int = 0) -> Callable[[], None]:
        return lambda: self._post(Picked(self._clock(), what, number))

    def _pressing(self, key: Key) -> Callable[[], None]:
        def press() -> None:
            for down in (True, False):
                self._post(Keystroke(self._clock(), key, down, Source.PAGE))

        return press
