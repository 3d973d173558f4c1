"""The QR codes that join the table's Wi-Fi, and open the scoreboard."""

import re
from functools import lru_cache

from ..english.screen import Text
from ..signals.screens import JoinWiFi, Phone
from .bitmap import Bitmap, Box, Canvas
from .faces import BODY, BOLD, TINY
from .layout import badge
from .lettering import label, write

_SIDE = 64
_QUIET = 3  # The least lit border round the code, in pixels.
_LONGEST_URL = 271  # Bytes in a version 10 code, the largest that fits at one pixel a module.
_WORDS = Box(66, 10, 62, 38)


def phone(canvas: Canvas, screen: Phone) -> None:
    if screen.kept_out:
        words = Text.HOW_TO_LET_IN if screen.menu_lets_in else Text.THIS_COMPUTER_ONLY
        write(canvas, words, Box(0, 0, _SIDE - 2, _SIDE))
    else:
        _put_code(canvas, screen.url)
    if screen.code:
        if screen.for_keys:
            write(canvas, Text.SCAN_FOR_KEYS, _WORDS._replace(y=9, height=18))
        else:
            write(canvas, Text.PARENTS_CODE, _WORDS._replace(y=13, height=9))
        code = label(f"{screen.code[:3]} {screen.code[3:]}", (BOLD, BODY), _WORDS.width - 6)
        top = 30 if screen.for_keys else 25
        canvas.put(badge(code, _WORDS.width, 18, 3, lit=False), _WORDS.x, top)
    else:
        write(canvas, Text.SCAN, _WORDS._replace(y=12, height=12), (BOLD,))
        write(canvas, Text.FOR_THE_SCOREBOARD, _WORDS._replace(y=26, height=18))
    # This face has only capitals, which would spoil a path. The first page links to the others.
    address = screen.url.removeprefix("http://").partition("/")[0].replace(":", " :")
    write(canvas, address, _WORDS._replace(y=52, height=12), (TINY,))


def join_wifi(canvas: Canvas, screen: JoinWiFi) -> None:
    name, password = (
        re.sub(r'([\\;,:"])', r"\\\1", each) for each in (screen.name, screen.password)
    )
    _put_code(canvas, f"WIFI:T:WPA;S:{name};P:{password};;")
    write(canvas, Text.SCAN_TO_JOIN, _WORDS._replace(y=10, height=9))
    write(canvas, screen.name, _WORDS._replace(y=22, height=12), (TINY,))
    write(canvas, screen.password, _WORDS._replace(y=37, height=9))
    write(canvas, Text.THEN_A_KEY, _WORDS._replace(y=52, height=12), (TINY,))


def _put_code(canvas: Canvas, text: str) -> None:
    if len(url := text.encode(errors="replace")) <= _LONGEST_URL:
        canvas.put(_qr(url), 0, 0)
    else:
        write(canvas, Text.ADDRESS_TOO_LONG, Box(0, 0, _SIDE, _SIDE))


@lru_cache(maxsize=2)
def _qr(url: bytes) -> Bitmap:
    """Dark on light, since not every phone reads an inverted code, or a Micro QR."""
    import segno  # Slow to import, and most evenings never need it.

    matrix = segno.make_qr(url, error="L").matrix
    modules = Bitmap(len(matrix), tuple(int("".join(map(str, row)), 2) for row in matrix))
    scale = (_SIDE - 2 * _QUIET) // modules.width
    return badge(modules.stretched(scale, scale), _SIDE, _SIDE, 0, lit=True)
