"""A frame as pixels. Each screen is drawn at 128x64, and a larger panel adds to that."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..english.screen import Text
from ..shared.panels import SMALLEST, Size
from ..signals import screens
from ..signals.faults import Part
from ..signals.views import Frame, Keypad
from . import lobby_and_results, menus_and_questions, notices, phone, play, setting_up
from .bitmap import PANEL, Align, Bitmap, Box, Canvas, beside, slab
from .faces import BODY, TINY
from .far_side import filling
from .layout import SIGN, badge
from .lettering import label
from .sheets import icon

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["panel_bytes", "render"]

_TAG = Box(0, 0, 32, 14)
_DRAW: dict[type[screens.Screen], Callable[[Canvas, Any], None]] = {
    screens.Lobby: lobby_and_results.lobby,
    screens.Dealing: lobby_and_results.dealing,
    screens.Chips: lobby_and_results.chips,
    screens.Winner: lobby_and_results.winner,
    screens.Play: play.play,
    screens.Notice: notices.notice,
    screens.PhotoFinish: notices.photo_finish,
    screens.Holding: notices.holding,
    screens.Menu: menus_and_questions.menu,
    screens.Number: menus_and_questions.number,
    screens.Choice: menus_and_questions.choice,
    screens.WhatCard: menus_and_questions.what_card,
    screens.Phone: phone.phone,
    screens.JoinWiFi: phone.join_wifi,
    screens.Scanning: setting_up.scanning,
    screens.Wiring: setting_up.wiring,
}


def panel_bytes(frame: Frame) -> list[bytes]:
    """For a page, or the first boot: each page of eight rows, a byte a column, top bit lowest."""
    lowest_bits = int.from_bytes(b"\1" * PANEL.width)
    # In binary digits a row has a byte for each pixel, and "1" differs from "0" in its lowest bit.
    digits = (f"{row:0{PANEL.width}b}".encode() for row in _drawn(frame).rows)
    rows = [(int.from_bytes(row) & lowest_bits) << y % 8 for y, row in enumerate(digits)]
    return [sum(rows[top : top + 8]).to_bytes(PANEL.width) for top in range(0, PANEL.height, 8)]


def render(frame: Frame, size: Size = SMALLEST) -> "Image":
    from PIL.Image import frombytes  # The first boot draws its screens before it has Pillow.

    rows = filling(size, _drawn(frame), frame.screen).rows
    return frombytes("1", size, b"".join(row.to_bytes(size[0] // 8) for row in rows))


def _drawn(frame: Frame) -> Bitmap:
    """Its brightness is left to the device."""
    canvas = Canvas()
    _DRAW[type(frame.screen)](canvas, frame.screen)
    if frame.keypad is not Keypad.CARDS:
        _keypad_tag(canvas, frame.keypad)
    if frame.faults:
        _fault_sign(canvas, frame.faults)
    return canvas.bitmap()


def _keypad_tag(canvas: Canvas, keypad: Keypad) -> None:
    """A notice covers a menu or a question, and the keys still belong to that."""
    words = label(Text.MENU_TAG if keypad is Keypad.MENU else Text.ANSWER_TAG, (TINY,), 30)
    canvas.put(slab(_TAG.width, _TAG.height), 0, 0, lit=False)
    canvas.put(badge(words, words.width + 4, 9, 2, lit=True), 0, 0)


def _fault_sign(canvas: Canvas, faults: frozenset[Part]) -> None:
    """The first of the parts that failed, after "!"; or after "!!", if there are more."""
    first = next(part for part in Part if part in faults)
    alarm = label("!" if len(faults) == 1 else "!!", (BODY,), SIGN.width)
    canvas.place(beside([alarm, icon(first.value)], 1), SIGN, Align.RIGHT)
