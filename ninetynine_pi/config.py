"""The settings file, checked. Each section is a dataclass, and its defaults are the defaults."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import field, fields
from itertools import combinations
from pathlib import Path
from typing import Any

from .rules import house
from .rules.deckfile import DEFAULT, find_deck, shipped_deck
from .rules.house import HouseRules, Rule, read_rule
from .rules.immutable import immutable
from .rules.presets import preset_rules
from .rules.seats import COLOURS, SEATS
from .rules.text import (
    SECOND,
    Unreadable,
    fold,
    key_of,
    keyed,
    one_of,
    quoted,
    read_file,
    read_seconds,
    read_toml,
    read_whole,
)
from .shared.panels import PANELS, TOO_SMALL, Size

SYSTEM_SETTINGS = Path("/etc/ninetynine/settings.toml")
SYSTEM_DATA = Path("/var/lib/ninetynine")
MOST_BYTES = 65_536
HEADER_PINS = range(28)
I2C_PINS = (2, 3)
# By port: the clock and both data lines, and then each device's chip select.
SPI_PINS = {0: (9, 10, 11, 8, 7), 1: (19, 20, 21, 18, 17, 16)}
UART_PINS = (14, 15)
UART_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")

_ROOM = "the table needs 128x64 or more"
_SPIDEV = re.compile(r"/dev/spidev([01])\.([012])")

_Check = Callable[[Any, str], Any]


def _setting(default: Any, check: _Check) -> Any:
    return field(default=default, metadata={"check": check})


def _whole(lowest: int, highest: int) -> _Check:
    return lambda value, what: read_whole(str(value), what, lowest, highest)


def _seconds(longest: int) -> _Check:
    return lambda value, what: read_seconds(str(value), what, longest)


def _unless(word: str, check: _Check) -> _Check:
    """A setting that one word, or false, turns into None."""
    return lambda value, what: (
        None if value is False or fold(str(value)) in (word, "", "[]") else check(value, what)
    )


def _word(*words: str) -> _Check:
    def check(value: object, what: str) -> str:
        word = fold(str(value)).replace(".", "")
        if word not in words:
            raise Unreadable(f"{what} must be {one_of(map(quoted, words))}, not {quoted(value)}")
        return word

    return check


def _flag(value: object, what: str) -> bool:
    return bool(_word("true", "false")(value, what) == "true")


def _text(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise Unreadable(f"{what} must be some text in quotes, not {quoted(value)}")
    return "auto" if fold(value) == "auto" else value.strip()


def _list(check: _Check, most: int) -> _Check:
    def checked(value: object, what: str) -> tuple[Any, ...]:
        if not isinstance(value, list) or len(value) > most:
            raise Unreadable(f"{what} must be a list in [brackets] of {most} at most")
        return tuple(check(each, f"each of {what}") for each in value)

    return checked


def _pin(value: object, what: str) -> int:
    number = fold(str(value)).removeprefix("gpio").removeprefix("bcm")
    return read_whole(number, f"{what} (a BCM number)", HEADER_PINS[0], HEADER_PINS[-1])


def _address(value: object, what: str) -> int:
    text = fold(str(value))
    number = int(text, 0) if re.fullmatch("0x[0-9a-f]{1,2}|[1-9][0-9]{0,2}", text) else 0
    if not 0x03 <= number <= 0x77:
        # Panels are marked with the address as it goes on the wire, one bit to the left.
        fix = "a panel marked 0x78 is at 0x3C, and one marked 0x7A at 0x3D"
        raise Unreadable(f"{what} must be from 0x03 to 0x77, not {quoted(value)}; {fix}")
    return number


def _driver(value: object, what: str) -> str:
    word = key_of(str(value))
    if size := TOO_SMALL.get(word):
        raise Unreadable(f"{what} {quoted(word)} has only {_written(size)} pixels; {_ROOM}")
    return str(_word(*PANELS)(word if word in PANELS else value, what))


def _size(value: object, what: str) -> Size:
    if not (found := re.fullmatch(r"([0-9]{1,4}) *[x*\u00d7] *([0-9]{1,4})", fold(str(value)))):
        raise Unreadable(f'{what} must be in pixels, such as "128x64", not {quoted(value)}')
    return int(found[1]), int(found[2])


def _written(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


_some_pin = _unless("none", _pin)


@immutable
class Gpio:
    backend: str = _setting("lgpio", _word("lgpio", "rpigpio"))
    chip: int | None = _setting(None, _unless("auto", _whole(0, 99)))


@immutable
class Buttons:
    pins: tuple[int, ...] = _setting((17, 27, 22, 23, 24, 25, 5, 6, 16, 26), _list(_pin, 10))
    early_press: int = _setting(3 * SECOND, _seconds(10))


@immutable
class Lamps:
    pins: tuple[int, ...] = _setting((), _list(_pin, 10))


@immutable
class Hub:
    """With a hub, the seats' buttons and lamps are on it and not on the header."""

    enabled: bool = _setting(False, _flag)
    port: str = _setting("auto", _text)


@immutable
class PlugIn:
    """Buttons and a number pad on USB."""

    enabled: bool = _setting(False, _flag)
    keyboards: tuple[str, ...] = _setting((), _list(_text, 10))


@immutable
class Keypad:
    rows: tuple[int, ...] = _setting((9, 10, 11, 13), _list(_pin, 4))
    columns: tuple[int, ...] = _setting((18, 19, 20, 21), _list(_pin, 4))
    undo: int | None = _setting(None, _some_pin)
    menu: int | None = _setting(None, _some_pin)


@immutable
class Buzzer:
    pin: int | None = _setting(12, _some_pin)


@immutable
class Speaker:
    enabled: bool = _setting(True, _flag)
    device: str = _setting("auto", _text)


@immutable
class Display:
    driver: str = _setting("ssd1306", _driver)
    size: Size | None = _setting(None, _unless("auto", _size))
    interface: str = _setting("i2c", _word("i2c", "spi"))
    bus: int = _setting(1, _whole(0, 99))
    address: int = _setting(0x3C, _address)
    port: int = _setting(0, _whole(0, 1))
    device: int = _setting(0, _whole(0, 2))
    dc: int = _setting(24, _pin)
    reset: int | None = _setting(25, _some_pin)
    upside_down: bool = _setting(False, _flag)
    dim_after: int = _setting(120 * SECOND, _seconds(86_400))
    sleep_after: int = _setting(600 * SECOND, _seconds(86_400))

    @property
    def pixels(self) -> Size:
        return self.size or PANELS[self.driver][0]


@immutable
class Scanner:
    kind: str = _setting("serial", _word("serial", "keyboard", "pn532", "rc522", "camera", "none"))
    port: str = _setting("auto", _text)
    baud: int | None = _setting(None, _unless("auto", _whole(1200, 921_600)))


@immutable
class Web:
    enabled: bool = _setting(True, _flag)
    host: str = _setting("127.0.0.1", _text)
    port: int = _setting(8099, _whole(0, 65_535))
    names: tuple[str, ...] = _setting((), _list(_text, 20))


@immutable
class Settings:
    """Times are in microseconds."""

    gpio: Gpio = Gpio()
    buttons: Buttons = Buttons()
    lamps: Lamps = Lamps()
    hub: Hub = Hub()
    plug_in: PlugIn = PlugIn()
    keypad: Keypad = Keypad()
    buzzer: Buzzer = Buzzer()
    speaker: Speaker = Speaker()
    display: Display = Display()
    scanner: Scanner = Scanner()
    web: Web = Web()
    rules: HouseRules = field(default_factory=lambda: HouseRules(shipped_deck()))

    @property
    def seats(self) -> int:
        return len(SEATS) if self.hub.enabled or self.plug_in.enabled else len(self.buttons.pins)

    @property
    def phone_is_keypad(self) -> bool:
        """A paired phone has the keys if nothing else can enter a card, or teach an NFC tag."""
        if self.keypad.rows or self.plug_in.enabled:
            return False
        if self.scanner.kind in ("pn532", "rc522"):
            return self.keypad.menu is None and self.web.enabled
        return self.scanner.kind == "none"

    @property
    def scanner_port(self) -> str:
        """An RC522 is on SPI 0's first chip select, or on its second if the display has that."""
        if self.scanner.kind != "rc522" or self.scanner.port != "auto":
            return self.scanner.port
        display = self.display
        taken = (display.interface, display.port, display.device) == ("spi", 0, 0)
        return f"/dev/spidev0.{int(taken)}"

    def spi_devices(self) -> dict[str, tuple[int, int]]:
        """Each part that is on SPI, with its port and its device."""
        display, reader = self.display, _SPIDEV.fullmatch(self.scanner_port)
        parts = {"display": (display.port, display.device)} if display.interface == "spi" else {}
        if self.scanner.kind == "rc522" and reader:
            parts["scanner"] = int(reader[1]), int(reader[2])
        return parts

    def pins(self) -> Iterator[tuple[int, str]]:
        """Each header pin that these settings use, and the setting that names it."""
        if not self.hub.enabled:
            yield from ((pin, "[buttons] pins") for pin in self.buttons.pins)
            yield from ((pin, "[lamps] pins") for pin in self.lamps.pins)
        if self.keypad.rows:
            yield from ((pin, "[keypad] rows") for pin in self.keypad.rows)
            yield from ((pin, "[keypad] columns") for pin in self.keypad.columns)
        singles = {
            "[keypad] undo": self.keypad.undo,
            "[keypad] menu": self.keypad.menu,
            "[buzzer] pin": self.buzzer.pin,
        }
        if self.display.interface == "spi":
            singles |= {"[display] dc": self.display.dc, "[display] reset": self.display.reset}
        yield from ((pin, setting) for setting, pin in singles.items() if pin is not None)


_SECTIONS: dict[str, Any] = {
    each.name: type(each.default) for each in fields(Settings) if each.name != "rules"
}
_KEYS = {name: [key.name for key in fields(section)] for name, section in _SECTIONS.items()} | {
    "rules": ["deck", "preset", *map(key_of, house.NAMES)]
}


def load_settings(path: Path | None) -> Settings:
    """From `path`, or else from the installer's file if there is one, or else the defaults."""
    if path is None and not os.path.exists(SYSTEM_SETTINGS):
        return Settings()
    path = path or SYSTEM_SETTINGS
    try:
        with path.open("rb") as file:
            return read_settings(read_file(file, "a settings file", MOST_BYTES), path.parent)
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}") from None
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}") from None


def data_folder(given: Path | None) -> Path:
    """Where games are kept: as given, or the service's folder if installed, or the user's own."""
    if given:
        return given
    if os.path.isdir(SYSTEM_DATA):
        return SYSTEM_DATA
    usual = {
        "win32": os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local",
        "darwin": Path.home() / "Library/Application Support",
    }.get(sys.platform, Path.home() / ".local/share")
    return Path(os.environ.get("XDG_DATA_HOME") or usual) / "ninetynine"


def read_settings(text: str, folder: Path = Path()) -> Settings:
    """`folder` is where a deck file is looked for."""
    top = read_toml(text)
    _check_places(top)
    tables = keyed(top, _KEYS, "the file")
    rules = _rules(tables.pop("rules", {}), folder)
    sections = {name: _section(name, table) for name, table in tables.items()}
    settings = Settings(**sections, rules=rules)
    _check_parts(settings)
    _check_buses(settings)
    _check_pins(settings)
    return settings


def _section(name: str, table: object) -> Any:
    section = _SECTIONS[name]
    checks = {each.name: each.metadata["check"] for each in fields(section)}
    given = keyed(table, checks, f"[{name}]")
    return section(**{key: checks[key](value, f"[{name}] {key}") for key, value in given.items()})


def _rules(table: object, folder: Path) -> HouseRules:
    given = keyed(table, _KEYS["rules"], "[rules]")
    try:
        rules = HouseRules(find_deck(_text(given.pop("deck", DEFAULT), "deck"), folder))
        if "preset" in given:
            rules = rules.changed(*preset_rules(str(given.pop("preset"))))
        for name, value in given.items():
            rules = rules.changed(*_rule(name, value))
        if not any(map(rules.can_deal, combinations(SEATS, 2))):
            raise Unreadable("the deck has too few cards for two such hands; make hand smaller")
    except Unreadable as error:
        raise Unreadable(f"[rules] {error}") from None
    return rules


def _rule(name: str, value: object) -> Iterator[Rule]:
    """A rule for all, or a table of them by seat colour or number."""
    if isinstance(value, dict):
        seats: dict[str, int | None] = {"all": None}
        seats |= {key: seat for seat in SEATS for key in (fold(COLOURS[seat - 1]), str(seat))}
        for key, each in keyed(value, seats, name).items():
            yield read_rule(name, str(each), seats[key])
    elif name == "race" and isinstance(value, bool):
        yield read_rule(name, "on" if value else "off")
    else:
        yield read_rule(name, str(value))


def _check_places(top: dict[str, Any]) -> None:
    """Say where a setting belongs, if it is outside any section or in the wrong one."""
    for name, value in top.items():
        section = key_of(name)
        inside = section in _KEYS and isinstance(value, dict)
        for key in map(key_of, value if inside else [name]):
            homes = [f"[{home}]" for home, keys in _KEYS.items() if key in keys]
            if homes and not (inside and key in _KEYS[section]):
                place = f"in [{section}]" if inside else "outside any section"
                alike = [k for k in _KEYS.get(section, ()) if k.rstrip("s") == key.rstrip("s")]
                fix = f"did you mean {alike[0]}? If not, move" if alike else "move"
                raise Unreadable(f"{key} is {place}; {fix} it below the line {one_of(homes)}")


def _check_parts(settings: Settings) -> None:
    keypad = settings.keypad
    if settings.seats < 2:
        raise Unreadable(
            "[buttons] pins needs two seats or more, or [hub] or [plug_in] enabled = true"
        )
    if len(settings.lamps.pins) > settings.seats:
        raise Unreadable("[lamps] pins has more lamps than there are seats; remove the extra ones")
    if keypad.rows and (len(keypad.rows), len(keypad.columns)) != (4, 4):
        raise Unreadable("[keypad] needs four rows and four columns, or rows = [] for no keypad")
    if settings.phone_is_keypad and not settings.web.enabled:
        raise Unreadable(
            "with no keypad and no scanner the cards are keyed on a phone, which needs the web; "
            "set [web] enabled = true"
        )


def _check_buses(settings: Settings) -> None:
    display, parts = settings.display, settings.spi_devices()
    if display.pixels not in (sizes := PANELS[display.driver]):
        raise Unreadable(
            f"[display] size must be {one_of(map(_written, sizes))} for {quoted(display.driver)}, "
            f"not {_written(display.pixels)}; {_ROOM}"
        )
    if settings.scanner.kind == "rc522" and "scanner" not in parts:
        raise Unreadable('[scanner] port must be "auto" for an RC522, or such as "/dev/spidev0.1"')
    if (0, 2) in parts.values():
        raise Unreadable("SPI port 0 has only devices 0 and 1")
    if len(set(parts.values())) < len(parts):
        raise Unreadable(
            f"the display and the RC522 are both on {settings.scanner_port}; "
            'give each a chip select of its own, as [scanner] port = "auto" does'
        )


def _bus_pins(settings: Settings) -> dict[int, str]:
    display = settings.display
    used: dict[int, str] = {}
    if (display.interface, display.bus) == ("i2c", 1):
        used |= dict.fromkeys(I2C_PINS, "the display (I2C)")
    if settings.scanner.kind != "none" and settings.scanner.port in UART_PORTS:
        used |= dict.fromkeys(UART_PINS, "the scanner (UART)")
    for part, (port, device) in settings.spi_devices().items():
        # Linux holds both chip selects of port 0, and of port 1 as many as it is asked for.
        used |= dict.fromkeys(SPI_PINS[port][: 4 + (device if port else 1)], f"the {part} (SPI)")
    return used


def _check_pins(settings: Settings) -> None:
    """Names every clash at once, since a part on SPI brings several."""
    used = _bus_pins(settings)
    clashes: dict[str, list[int]] = {}  # The pins, by the two that want them.
    taken = {*used, *UART_PINS, 0, 1, *(pin for pin, _ in settings.pins())}
    free = [pin for pin in HEADER_PINS if pin not in taken]
    for pin, setting in settings.pins():
        if pin in used:
            clashes.setdefault(f"by {used[pin]} and by {setting}", []).append(pin)
        used.setdefault(pin, setting)
    if not clashes:
        return
    found = [
        f"pins {', '.join(map(str, pins))} are used twice, {users}"
        if pins[1:]
        else f"pin {pins[0]} is used twice, {users}"
        for users, pins in clashes.items()
    ]
    if len(free) >= (needed := sum(map(len, clashes.values()))):
        fix = f"move {'one of each' if needed > 1 else 'one'} to a free pin: {one_of(free)}"
    else:
        fix = "too few pins are free, so give [buttons] pins fewer seats, or set [keypad] rows = []"
    raise Unreadable("; ".join([*found, fix]))
