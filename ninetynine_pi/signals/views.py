"""All that the table shows at one moment."""

from collections.abc import Mapping
from enum import Enum, auto

from ..rules.deck import Deck
from ..rules.immutable import immutable
from .faults import Part
from .screens import Screen
from .state import TableState


class Lamp(Enum):
    STEADY = auto()
    BLINK = auto()


class Keypad(Enum):
    """What the keys do just now."""

    CARDS = "cards"
    ANSWER = "answer"
    MENU = "menu"


class Brightness(Enum):
    FULL = auto()
    DIM = auto()
    OFF = auto()


@immutable
class Frame:
    """For the OLED."""

    screen: Screen
    faults: frozenset[Part] = frozenset()
    brightness: Brightness = Brightness.FULL
    keypad: Keypad = Keypad.CARDS  # Tagged on a notice that covers a menu or a question.


@immutable
class View:
    frame: Frame
    lamps: Mapping[int, Lamp]  # By seat; the rest are dark.
    state: TableState  # It holds no secret.
    deck: Deck
