"""The screens around the rounds: joining, dealing, losing a chip and winning."""

from ..english.screen import Text
from ..rules.deck import LIMIT
from ..rules.seats import colour
from ..signals.screens import Chips, Dealing, Lobby, Winner
from .bitmap import Bitmap, Box, Canvas, beside, stacked
from .faces import BODY, BOLD, DIGITS, GIANT, LARGE, TINY
from .layout import FOOT, SENTENCE, TITLE, badge, seat_button
from .lettering import HEADLINE, label, name_of, sentence, write
from .sheets import drawing, icon, picture

_SEATS = Box(0, 17, 128, 26)
_STACKS = Box(0, 27, 128, 17)
_CHIPS = Box(0, 20, 128, 25)
_TALLEST_STACK = 4
_NAMED_WINNERS = 2  # More go by the numbers of their seats.
_LARGE_CHIPS, _SMALL_CHIPS = 5, 9  # How many fit in a row.


def lobby(canvas: Canvas, screen: Lobby) -> None:
    write(canvas, screen.title, TITLE, HEADLINE)
    seats = range(1, screen.seats + 1)
    if len(seats) <= 6:
        buttons = (seat_button(seat, 19, lit=seat in screen.joined) for seat in seats)
        canvas.place(beside(buttons, 2), _SEATS)
    else:  # A zigzag, so that ten are still large enough to read.
        left = _SEATS.left_of(12 * len(seats) + 3)
        for at, seat in enumerate(seats):
            button = seat_button(seat, 15, lit=seat in screen.joined)
            canvas.put(button, left + 12 * at, _SEATS.y + 11 * (at % 2))
    write(canvas, screen.prompt, FOOT, SENTENCE)


def dealing(canvas: Canvas, screen: Dealing) -> None:
    title = Text.ROUND_OF if screen.round <= screen.rounds else Text.ROUND
    words = title(number=screen.round, rounds=screen.rounds)
    if 0 < screen.rounds < screen.round:
        words = Text.TIE_BREAK()
    elif screen.limit != LIMIT:
        words = Text.UP_TO(what=words, limit=screen.limit)
    write(canvas, words, TITLE._replace(y=0, height=9))
    write(canvas, sentence(Text.DEALS, screen.dealer, 128), Box(0, 11, 128, 12), HEADLINE)
    if screen.chips:
        width = min(_STACKS.width // len(screen.chips), 32)
        left = _STACKS.left_of(width * len(screen.chips))
        as_stacks = all(chips <= _TALLEST_STACK for _, chips in screen.chips)
        for at, (seat, chips) in enumerate(screen.chips):
            held = _stack(chips) if as_stacks else _count(chips, width)
            owner = label(colour(seat) if width >= 25 else str(seat), (TINY,), width)
            column = stacked([held, owner], 1)
            x = _STACKS._replace(x=left + at * width, width=width).left_of(column.width)
            canvas.put(column, x, _STACKS.y + _STACKS.height - column.height - 1)
    write(canvas, screen.prompt, FOOT, SENTENCE)


def _stack(chips: int) -> Bitmap:
    edges = ("white-edge" if above else "coloured-edge" for above in reversed(range(chips)))
    return stacked((drawing("chips", edge) for edge in edges), 1)


def _count(chips: int, width: int) -> Bitmap:
    size = min(width - 1, 15)
    return badge(label(str(chips), (TINY,), size), size, 9, 4, lit=True)


def chips(canvas: Canvas, screen: Chips) -> None:
    write(canvas, name_of(screen.who), TITLE, HEADLINE)
    if screen.of <= _SMALL_CHIPS:
        size, gap = ("", 3) if screen.of <= _LARGE_CHIPS else ("small-", 1)
        row = beside((drawing("chips", size + _chip(n, screen)) for n in range(screen.of)), gap)
    else:
        top = drawing("chips", _chip(max(screen.left - 1, 0), screen))
        count = label(str(screen.left), (DIGITS, BODY), 60)
        row = beside([top, count, label(Text.CHIPS_LEFT_TAG, (BODY,), 30)], 5)
    canvas.place(row, _CHIPS)
    write(canvas, screen.verdict, FOOT, HEADLINE)


def _chip(place: int, screen: Chips) -> str:
    """What is at this place in the row, counting from the coloured chip's."""
    if place < screen.left:
        return "white" if place else "coloured"
    return "lost" if place == screen.left and screen.paid else "gone"


def winner(canvas: Canvas, screen: Winner) -> None:
    canvas.put(picture("trophy"), 0, 1)
    canvas.put(icon("confetti"), 33, 1)
    kitty = beside([drawing("chips", "small-white"), label(str(screen.kitty), SENTENCE, 16)], 2)
    canvas.place(kitty, Box(0, 32, 31, 13))
    place, winners = Box(33, 9, 95, 24), (screen.who, *screen.others)
    if len(winners) > _NAMED_WINNERS:
        buttons = [seat_button(who.seat, 11, lit=True) for who in winners]
        half = len(buttons) if len(buttons) <= 7 else (len(buttons) + 1) // 2
        rows = (beside(row, 2) for row in (buttons[:half], buttons[half:]) if row)
        canvas.place(stacked(rows, 1), place)
    elif screen.others:
        for at, who in enumerate(winners):
            write(canvas, name_of(who), place._replace(y=9 + 12 * at, height=12), HEADLINE)
    else:
        write(canvas, name_of(screen.who), place, (GIANT, LARGE, BOLD, BODY))
    write(canvas, screen.title, Box(33, 33, 95, 12), HEADLINE)
    write(canvas, screen.prompt, FOOT, SENTENCE)
