"""A panel that is larger than 128x64: its spare room faces those across the table."""

from ..shared.panels import Size
from ..signals import screens
from .bitmap import PANEL, Bitmap, Box, Canvas, beside, stacked
from .faces import BODY, BOLD, DIGITS, HUGE
from .lettering import HEADLINE, label, name_of
from .sheets import icon

_FOR_EVERYONE = screens.Lobby | screens.Dealing | screens.Chips | screens.Winner


def filling(size: Size, picture: Bitmap, screen: screens.Screen) -> Bitmap:
    """`picture` is the screen at 128x64. The spare room is to its right, or else above it."""
    width, height = size
    if size == (2 * PANEL.width, 2 * PANEL.height):
        return picture.doubled()
    if size == (PANEL.width, PANEL.height):
        return picture
    if width > PANEL.width:
        spare = Box(PANEL.width, 0, width - PANEL.width, height)
    else:
        spare = Box(0, 0, width, height - PANEL.height)
    canvas = Canvas(width, height)
    canvas.put(picture, 0, height - PANEL.height)
    if far := _far_side(spare, picture, screen):
        turned = Bitmap(far.width, far.mirrored().rows[::-1])
        # Above the picture it keeps to the edge, or the two totals would run together.
        top = spare.top_of(far.height) if width > PANEL.width else 0
        canvas.put(turned, spare.left_of(far.width), top)
    return canvas.bitmap()


def _far_side(room: Box, picture: Bitmap, screen: screens.Screen) -> Bitmap | None:
    roomy = room.height >= PANEL.height
    total = getattr(screen, "total", None)
    if total is None and not isinstance(screen, screens.Play):
        return picture if roomy and isinstance(screen, _FOR_EVERYONE) else None
    faces = tuple(face for face in (HUGE, DIGITS, BOLD, BODY) if face.capital < room.height - 2)
    digits = label("?" if total is None else str(total), faces, room.width - 16)
    # The line under it tells 68 from 89.
    underlined = stacked([digits, Bitmap(digits.width, ((1 << digits.width) - 1,))], 2)
    if not (roomy and isinstance(screen, screens.Play)):
        return underlined
    name = label(name_of(screen.turn), HEADLINE, room.width - 24)
    return stacked([underlined, beside([icon("turn"), name], 2)], 2)
