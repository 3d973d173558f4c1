"""Working a menu: Menu steps, a long press or a number key chooses, and Undo backs out."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from ....english.screen import Text
from ....rules.immutable import immutable
from ....rules.text import SECOND
from ....signals import screens
from ....signals.cues import Call
from ....signals.keys import CARD_KEYS, Key
from ....signals.messages import Words
from ..controls import Controls, Mode
from ..holds import LONG_PRESS, Hold


class Then(Enum):
    """What becomes of the menus when an item is chosen."""

    STAY = auto()
    BACK = auto()
    CLOSE = auto()


@immutable
class Item:
    """Choosing an item runs its action, and opens the mode that it returns, if it returns one."""

    label: Words
    action: Callable[[], object]
    value: Words = ""
    then: Then = Then.STAY
    # It ends a game or removes a player. A card key may be meant as a card, so only points at it.
    grave: bool = False


class Menu(Mode):
    forgotten_after: int | None = 45 * SECOND  # Or a stray Menu would make choices of later cards.
    keys: Sequence[Key] = CARD_KEYS[:10]

    def __init__(
        self, controls: Controls, title: Words, items: Callable[[], Sequence[Item]], index: int = 0
    ) -> None:
        """`items` is asked afresh each time, so that values are up to date."""
        super().__init__(controls)
        self._title, self._items, self.index = title, items, index

    def items(self) -> Sequence[Item]:
        return self._items() or [Item(Text.NOTHING_HERE, lambda: None, then=Then.BACK)]

    def screen(self) -> screens.Screen:
        items = self.items()
        index, rows = self.index % len(items), tuple((item.label, item.value) for item in items)
        tip = Text.HOW_TO_CHOOSE if self._title is Text.MAIN_MENU and not index else ""
        return screens.Menu(self._title, rows, index, items[index].grave, tip)

    def key(self, key: Key, at: int) -> None:
        if key is Key.MENU:
            self.controls.holds.begin(key, Hold(at, LONG_PRESS, self._choose, self._step))
        elif key is Key.UNDO:
            self.controls.close()
        elif key in self.keys[: len(items := self.items())]:
            self.index = self.keys.index(key)
            if not items[self.index].grave:
                self._choose()
        else:
            self.outbox.say(Call.NOT_NOW)

    def pick(self, place: int) -> None:
        """A finger on the item itself cannot have meant a card, so it chooses even a grave one."""
        if 0 <= place < len(self.items()):
            self.index = place
            self._choose()

    def _step(self) -> None:
        self.index = (self.index + 1) % len(self.items())
        self.outbox.say(Call.CLICK)

    def _choose(self) -> None:
        items = self.items()
        item = items[self.index % len(items)]
        if item.then is not Then.STAY:
            self.controls.close(everything=item.then is Then.CLOSE)
        if isinstance(opened := item.action(), Mode):
            self.controls.open(opened)
        self.controls.just_changed = not isinstance(opened, Mode)
        if not self.outbox.cues:
            self.outbox.say(Call.CLICK)


class Page(Mode):
    """Something to read, until any key."""

    forgotten_after = 120 * SECOND

    def __init__(self, controls: Controls, screen: Callable[[], screens.Screen]) -> None:
        super().__init__(controls)
        self._screen = screen

    def screen(self) -> screens.Screen:
        return self._screen()

    def key(self, key: Key, at: int) -> None:
        self.controls.close()
