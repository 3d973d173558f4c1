"""The screens that wait for a key: a menu, a number, a card's value, or a card."""

from ..english.screen import Text
from ..signals.messages import Words
from ..signals.screens import Choice, Menu, Number, WhatCard
from .bitmap import Align, Box, Canvas, beside, slab
from .cards import CARD, card_face, signed
from .faces import BODY, BOLD, DIGITS, GIANT, LARGE, TINY
from .layout import FOOT, SENTENCE, TITLE, badge, heading, seat_button, total_tag
from .lettering import HEADLINE, label, sentence, write

_LIST = Box(0, 16, 128, 48)
_ROW = 12
_NUMBERED = 10
_OPTIONS = Box(36, 16, 92, 48)


def menu(canvas: Canvas, screen: Menu) -> None:
    heading(canvas, screen.title)
    tip = Text.HOLD_MENU if screen.to_hold else screen.tip
    count, shown = len(screen.items), _LIST.height // _ROW - bool(tip)
    if tip:
        canvas.fill(Box(0, 53, 124, 1))
        write(canvas, tip, Box(0, 55, 124, 9))
    first = max(min(screen.index - shown // 2, count - shown), 0)
    width = _LIST.width
    if count > shown:
        width -= 3
        thumb = max(_LIST.height * shown // count, 4)
        y = _LIST.y + (_LIST.height - thumb) * first // (count - shown)
        canvas.fill(Box(width + 1, y, 2, thumb))
    for at in range(first, min(first + shown, count)):
        row = Box(0, _LIST.y + (at - first) * _ROW, width, _ROW)
        _item(canvas, row, at + 1, *screen.items[at], chosen=at == screen.index)


def _item(canvas: Canvas, row: Box, key: int, name: Words, value: Words, *, chosen: bool) -> None:
    if chosen:
        canvas.fill(row._replace(height=_ROW - 1), 2)
    lit = not chosen
    if key <= _NUMBERED:
        write(canvas, str(key), Box(1, row.y + 3, 7, 5), (TINY,), lit=lit)
    words = Box(11, row.y + 2, row.width - 13, 9)
    write(canvas, value, words._replace(x=row.width - 62, width=60), (BODY,), Align.RIGHT, lit=lit)
    taken = label(value, (BODY,), 60).width + 3 if value else 0
    write(canvas, name, words._replace(width=words.width - taken), SENTENCE, Align.LEFT, lit=lit)


def number(canvas: Canvas, screen: Number) -> None:
    write(canvas, screen.title, TITLE, HEADLINE)
    typed = label(screen.typed, (DIGITS, BOLD, BODY), 44 if screen.question else 100)
    cursor = slab(1, DIGITS.capital)
    entry = beside([typed, cursor], 2) if screen.typed else cursor
    parts = [badge(entry, max(entry.width + 8, 40), 28, 4, lit=False)]
    if screen.question:
        parts.insert(0, label(screen.question, (LARGE, BOLD, BODY), 123 - parts[0].width))
    canvas.place(beside(parts, 5), Box(0, 16, 128, 28))
    write(canvas, screen.hint, FOOT, SENTENCE)


def what_card(canvas: Canvas, screen: WhatCard) -> None:
    """The seat's own number and a card with no face, for a child who cannot read."""
    canvas.put(badge(label("?", (GIANT,), CARD.width), CARD.width, CARD.height, 4, lit=True), 0, 1)
    seat = seat_button(screen.who.seat, 15, lit=True)
    canvas.place(beside([seat, label(screen.who, HEADLINE, 62)], 3), Box(34, 3, 82, 17))
    question = Text.WHAT_CARD if screen.pressed else Text.DID_YOU_PLAY
    write(canvas, question, Box(36, 21, 92, 25), HEADLINE)
    how = Text.HOW_TO_ANSWER if screen.can_be_shown else Text.KEY_THE_ANSWER
    write(canvas, how if screen.pressed else Text.YES_OR_NO, FOOT, SENTENCE)


def choice(canvas: Canvas, screen: Choice) -> None:
    """Each value stands beside the key that takes it."""
    canvas.put(card_face(screen.card), 0, 1)
    if screen.total is not None:
        canvas.put(total_tag(screen.total), 0, CARD.height + 5)
    write(
        canvas,
        sentence(Text.PICKS, screen.who, 80),
        Box(_OPTIONS.x, 3, 80, 12),
        HEADLINE,
        Align.LEFT,
    )
    height = _OPTIONS.height // max(len(screen.values), 2)
    for at, value in enumerate(screen.values):
        row = _OPTIONS._replace(y=_OPTIONS.y + at * height, height=height)
        lit = at != screen.index
        if not lit:
            canvas.fill(row, 3)
        keys = row._replace(x=row.x + 4, y=row.y + 1, width=36)
        how = (
            Text.PRESS_KEY(key=at + 1) if screen.keypad else Text.MENU_KEY if lit else Text.HOLD_IT
        )
        write(canvas, how, keys, (BODY,), Align.LEFT, lit=lit)
        words = label(signed(screen.card, value), (LARGE, BOLD) if height > 20 else (BOLD,), 52)
        canvas.place(words, row._replace(width=row.width - 4), Align.RIGHT, lit=lit)
