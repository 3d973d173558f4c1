"""What Linux's key codes (input-event-codes.h) are to the table."""

from ...shared.number_pad import NUMBER_PAD
from ...signals.keys import Key

NUM_LOCK = 69
SHIFTS = frozenset((42, 54))
LETTERS = frozenset((*range(16, 26), *range(30, 39), *range(44, 51)))
# BTN_0 to BTN_9, a joystick's and a gamepad's, and the forty that follow those.
BUTTONS = frozenset((*range(0x100, 0x10A), *range(0x120, 0x140), *range(0x2C0, 0x2E8)))
# Speakers and keyboards' media keys claim BTN_0 too, for any control that Linux has no name for.
VOLUME, NAMELESS = frozenset((113, 114, 115)), frozenset(range(0x100, 0x10A))
POINTING = frozenset((0x110, 0x140, 0x14A))  # A mouse's left button, a pen and a touch.
BUZZ_REDS = (704, 709, 714, 719)  # Each handset's four small buttons follow its big one.

_LEGENDS = {
    **dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True)),
    55: "*",
    74: "-",
    78: "+",
    98: "/",
    83: ".",
    121: ".",
    96: "Enter",
    14: "Backspace",
    # Some pads send the keys of a keyboard's main block.
    **dict(enumerate("1234567890-+", 2)),
    53: "/",
    52: ".",
    28: "Enter",
}
KEYS = {code: NUMBER_PAD[legend] for code, legend in _LEGENDS.items()}
# With Shift, a key of the main block means what a US or UK keyboard has above it, if anything.
SHIFTED: dict[int, Key | None] = dict.fromkeys((*range(2, 13), 52, 53)) | {9: NUMBER_PAD["*"]}
