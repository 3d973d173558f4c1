"""What the keys of a computer's keyboard stand for.

Browsers name a key by its place on a US keyboard, so these are the same places in any language.
"""

from ..signals.keys import CARD_KEYS, Key

# By the number of seats: keys as far apart as they can be, clockwise from the left.
_SPREAD = (
    "KeyA KeyL",
    "KeyA KeyL Space",
    "KeyA KeyT KeyL Space",
    "KeyA KeyT KeyO ArrowRight Space",
    "KeyA KeyT KeyO ArrowRight KeyM KeyC",
    "KeyA KeyR KeyU KeyP ArrowRight KeyM KeyC",
    "KeyA KeyR KeyU KeyP ArrowRight Slash KeyM KeyV",
    "KeyZ KeyQ KeyR KeyU KeyP ArrowRight Slash KeyM KeyV",
    "KeyZ KeyQ KeyR KeyU KeyP BracketRight ArrowRight Slash KeyM KeyV",
)
SEAT_KEYS = {len(codes): codes for codes in map(str.split, _SPREAD)}

# Enter and Tab stand for nothing, because a scanner ends its codes with them.
MAIN_KEYS = {
    **{f"Digit{number % 10}": key for number, key in enumerate(CARD_KEYS[:10], start=1)},
    "Minus": Key.MINUS_TEN,
    "Equal": Key.NINETY_NINE,
    "Backquote": Key.PASS,
    "Backslash": Key.REVERSE,
    "Backspace": Key.UNDO,
    "Escape": Key.MENU,
}
_NUMBER_PAD = {
    **{f"Numpad{number % 10}": key for number, key in enumerate(CARD_KEYS[:10], start=1)},
    "NumpadSubtract": Key.MINUS_TEN,
    "NumpadMultiply": Key.NINETY_NINE,
    "NumpadAdd": Key.PASS,
    "NumpadDivide": Key.REVERSE,
    "NumpadDecimal": Key.UNDO,
    "NumpadEnter": Key.MENU,
}
SHIFTS = ("ShiftLeft", "ShiftRight")
# With Shift, a key means what a US or UK keyboard has above it, if that is on a number pad.
_SHIFTED = {"Digit8": Key.NINETY_NINE, "Equal": Key.PASS}

Switch = int | Key  # A seat's button, or a key of the keypad.


def switches(seats: int, *, shifted: bool = False) -> dict[str, Switch]:
    buttons = {code: seat for seat, code in enumerate(SEAT_KEYS[seats], start=1)}
    return {**(_SHIFTED if shifted else MAIN_KEYS), **_NUMBER_PAD, **buttons}
