"""The breadboard build's picture, and the picture of a box that opens the README."""

from collections.abc import Iterator

from PIL.Image import Image

from ninetynine_pi.config import load_settings
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.moves import Lay
from ninetynine_pi.rules.seats import Direction, colour
from ninetynine_pi.screen import render
from ninetynine_pi.signals.keys import LAYOUT
from ninetynine_pi.signals.messages import Who
from ninetynine_pi.signals.screens import Play
from ninetynine_pi.signals.views import Frame

from . import HARDWARE
from .boards import PI, pin
from .shapes import Point, box, disc, line, svg, text

PAINTS = ("#e5383b", "#2f6fed", "#2da44e", "#f5c518")
OLED_WIRES = {
    "GND": (9, "#222"),
    "VCC": (1, "#e5383b"),
    "SCL": (5, "#f08c00"),
    "SDA": (3, "#8e44ad"),
}
GROUND = 39
HOLE = 16


def button_pins() -> list[int]:
    """Their places on the header."""
    settings = load_settings(HARDWARE / "breadboard/settings.toml")
    places = {pin(PI, number).label: number for number in range(1, 41)}
    return [places[f"GPIO{gpio}"] for gpio in settings.buttons.pins]


def _oled(at: Point, scale: float) -> Iterator[str]:
    """The very pixels that the table draws."""
    seven = Lay(shipped_deck().named("7"), 7)
    image = render(Frame(Play(62, Who(3, "Green"), Direction.LEFT, seven, 3, ())))
    runs = []
    for y in range(image.height):
        edges = [x for x in range(129) if _lit(image, x - 1, y) != _lit(image, x, y)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            runs.append(f"M{start} {y}H{end}v1H{start}z")
    yield box(at, (138 * scale, 74 * scale), 'fill="#05070a" rx="4"')
    place = f"translate({at[0] - 64 * scale:g} {-at[1] - 32 * scale:g}) scale({scale:g})"
    yield f'<path transform="{place}" fill="#dff3ff" d="{"".join(runs)}"/>'


def _lit(image: Image, x: int, y: int) -> bool:
    return 0 <= x < image.width and bool(image.getpixel((x, y)))


def _wire(start: Point, end: Point, paint: str) -> str:
    """It leaves and arrives upright."""
    (x, y), (to_x, to_y), middle = start, end, -(start[1] + end[1]) / 2
    curve = f"M{x:g} {-y:g}C{x:g} {middle:g} {to_x:g} {middle:g} {to_x:g} {-to_y:g}"
    return f'<path d="{curve}" fill="none" stroke="{paint}" stroke-width="4"/>'


def _white(words: str) -> str:
    return words.replace("<text", '<text fill="#fff"')


def _header_pin(number: int) -> Point:
    return 150 + 30 * ((number - 1) // 2), -112 if number % 2 else -82


def wiring() -> str:
    shapes = [
        box((440, -85), (720, 110), 'fill="#2e8b57" rx="10"'),
        box((435, -97), (604, 62), 'fill="#222" rx="4"'),
        _white(
            text(
                (440, -47),
                ["The Pi from above. Pin 1 is in the inner row, at the memory card's end"],
                15,
            )
        ),
        box((120, -375), (210, 170), 'fill="#1c4f9c" rx="8"'),
        *_oled((120, -395), 1.4),
        box((570, -392), (560, 204), 'fill="#f4f1ea" stroke="#bbb" rx="8"'),
        box((570, -376), (558, 10), 'fill="#ddd8cc"'),
        line((300, -482), (840, -482), 'stroke="#2f6fed" stroke-width="2"'),
        text((570, -512), ["Each button straddles the groove, with wires at opposite corners"], 15),
    ]
    rows = [-312 - HOLE * row for row in (0, 1, 2, 3, 5, 6, 7, 8, 10)]
    shapes += [disc((314 + HOLE * n, y), 5, 'fill="#aaa"') for n in range(33) for y in rows]
    wires = {GROUND: ((826, rows[-1]), "#222")}
    for place, (name, (number, paint)) in enumerate(OLED_WIRES.items()):
        wires[number] = (60 + 40 * place, -300), paint
        shapes.append(_white(text((60 + 40 * place, -322), [name], 13)))
    for seat, (number, paint) in enumerate(zip(button_pins(), PAINTS, strict=True), start=1):
        x = 266 + 7 * HOLE * seat
        wires[number] = (x - HOLE, rows[0]), paint
        shapes += [
            box((x, -376), (44, 44), 'fill="#333" rx="4"'),
            disc((x, -376), 34, f'fill="{paint}"'),
            _wire((x + HOLE, rows[-2]), (x + HOLE, rows[-1]), "#222"),
            box((x - 26, -424), (56, 20), 'fill="#f4f1ea"'),
            text((x - 26, -424), [colour(seat)], 15),
        ]
    spare = [number for number in range(1, 41) if number not in wires]
    shapes += [disc(_header_pin(number), 12, 'fill="#999"') for number in spare]
    for number, (end, paint) in wires.items():
        shapes += [_wire(_header_pin(number), end, paint), disc(end, 9, f'fill="{paint}"')]
    for number, (_, paint) in wires.items():
        at = _header_pin(number)
        shapes += [disc(at, 23, f'fill="#fff" stroke="{paint}" stroke-width="3"')]
        shapes += [text(at, [str(number)], 13)]
    return svg((0, -15, 870, 520), 'width="870"', shapes)


def the_box() -> str:
    shapes = [box((440, -170), (880, 340), 'fill="#17493f" rx="16"')]
    for seat, paint in enumerate(PAINTS):
        x, y = (95, 95, 785, 785)[seat], (-250, -90, -90, -250)[seat]
        shapes += [
            line((x, y), (440, -170), 'stroke="#0b211d" stroke-width="6"'),
            disc((x, y), 128, 'fill="#e9ecef"'),
            disc((x, y), 102, f'fill="{paint}" stroke="#0004" stroke-width="4"'),
            disc((x - 16, y + 18), 30, 'fill="#fff5"'),
        ]
    shapes += [box((440, -170), (490, 300), 'fill="#8fb4dc" rx="18"'), *_oled((355, -230), 2)]
    for row, keys in enumerate(LAYOUT):
        for column, key in enumerate(keys):
            at = 530 + 42 * column, -176 - 36 * row
            shapes += [box(at, (39, 33), 'fill="#fff" stroke="#333" rx="5"')]
            shapes += [text(at, [key.value], 17 if len(key.value) < 4 else 8.5)]
    shapes += [
        box((330, -87), (150, 100), 'fill="#fff" stroke="#333" rx="8"'),
        text((345, -87), ["7"], 64),
        box((245, -87), (72, 44), 'fill="#e0a030" rx="6"'),
        text((245, -87), ["Scanner"], 14),
        line((290, -50), (290, -124), 'stroke="#e5383b" stroke-width="3"'),
        box((560, -87), (150, 100), 'fill="#b3261e" stroke="#fff" stroke-width="4" rx="8"'),
        _white(text((560, -87), ["Draw pile"], 22)),
    ]
    return svg((0, 0, 880, 340), 'width="880"', shapes)


FILES = {"breadboard/wiring.svg": wiring, "box.svg": the_box}
