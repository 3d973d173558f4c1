"""A USB number pad as the table's keypad, for its driver and for the sheet that labels it."""

from ..signals.keys import Key

# By what is printed on a number pad's keys.
NUMBER_PAD = {
    **{str(number): Key(str(number)) for number in range(1, 10)},
    "0": Key.TEN,
    "*": Key.NINETY_NINE,
    "-": Key.MINUS_TEN,
    "+": Key.PASS,
    "/": Key.REVERSE,
    "Enter": Key.MENU,
    ".": Key.UNDO,
    "Backspace": Key.UNDO,
}
# The column and row of each key's middle, on the usual pad. Some have Backspace as well.
PAD_LAYOUT: dict[str, tuple[float, float]] = {
    "/": (1, 0),
    "*": (2, 0),
    "-": (3, 0),
    "+": (3, 1.5),
    "Enter": (3, 3.5),
    **{str(n): ((n - 1) % 3, 3 - (n - 1) // 3) for n in range(1, 10)},
    "0": (0.5, 4),
    ".": (2, 4),
}
