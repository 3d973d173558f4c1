"""The timed lines of a trace. Each gives one input, stamped in microseconds from power-on."""

import json
import re

from ..rules.immutable import immutable
from ..rules.notation import first_word
from ..rules.seats import SEATS
from ..rules.text import (
    Unreadable,
    fold,
    quoted,
    read_seconds,
    read_whole,
    suggest,
    write_seconds,
)
from ..signals.camera import Flaw, Laid, Shown
from ..signals.codes import read_code
from ..signals.commands import HIGHEST_NUMBER, read_command, write_command
from ..signals.faults import Part
from ..signals.inputs import (
    Away,
    Button,
    Command,
    Health,
    KeypadWasBusy,
    Keystroke,
    Lifted,
    NewButton,
    Pick,
    Picked,
    Scan,
    Unheard,
)
from ..signals.keys import Key
from ..signals.phones import Phones, Reach, WiFi
from ..signals.sources import Source

LATEST = 10_000_000  # Seconds.
MOST_AGAIN = 100_000
_TIME = re.compile(r"([-+.,\d]+(?:e-\d+)?)\s*(?:s\b)?:?\s*", re.IGNORECASE)
_KEYS = {fold(key.value): key for key in Key}
_SOURCES = {source.word: source for source in Source}
_PLAIN_TEXT = re.compile(r"[\w.:/+-]+( [\w.:/+-]+)*", re.ASCII)


@immutable
class Again:
    """The code of the line before is read so many more times, evenly, ending now."""

    times: int


@immutable
class Restart:
    """The power comes back, after it has been off for so long."""

    off: int = 0


@immutable
class Paired:
    """A phone has used the pairing code."""


@immutable
class Wait:
    """Only time passes."""


Event = (
    Button
    | NewButton
    | Keystroke
    | Picked
    | Scan
    | Lifted
    | Laid
    | Shown
    | Command
    | Health
    | Unheard
    | Away
    | Phones
    | KeypadWasBusy
)
_ALONE: dict[str, Paired | Wait] = {"paired": Paired(), "wait": Wait()}
_VERBS = (
    "down",
    "up",
    "keydown",
    "keyup",
    "pick",
    "scan",
    "again",
    "lifted",
    "lay",
    "show",
    "parent",
    "fault",
    "unheard",
    "new-button",
    "away",
    "phones",
    "restart",
    *_ALONE,
)


@immutable
class Line:
    at: int
    event: Event | Again | Restart | Paired | Wait


def is_timed(text: str) -> bool:
    return _TIME.match(text) is not None


def without_comment(text: str) -> str:
    """A `#` in quotes is part of a code."""
    match = re.match(r'(?:[^#"]|"(?:[^"\\]|\\.)*"|")*', text)
    return match[0].strip() if match else ""


def read_line(text: str) -> Line:
    time = _TIME.match(text)
    if not time:
        raise Unreadable(f"{quoted(text)} has no time; write such as: 2.5 down 3")
    at = read_seconds(time[1], "a time", LATEST)
    verb, rest = first_word(re.sub(r"(?i)^key[\s_-]+(down|up)", r"key\1", text[time.end() :]))
    if verb in (*_ALONE, "lifted", "keypad-was-busy") and rest:
        raise Unreadable(f"{verb} stands alone; remove {quoted(rest)}")
    return Line(at, _ALONE.get(verb) or _event(at, verb, rest))


def _event(at: int, verb: str, rest: str) -> Event | Again | Restart:
    match verb:
        case "down" | "up":
            rest, *named = re.split(r"(?i)\s+on\s+board\s+", rest, maxsplit=1)
            board = read_whole(named[0], "a board", 1, SEATS[-1]) if named else 0
            rest, source = _by(rest, Source.WIRED)
            seat, _, late = fold(rest).partition(" late ")
            stamp = at - (read_seconds(late, "how late", 10) if late else 0)
            return Button(stamp, read_seat(seat), verb == "down", source, board)
        case "keydown" | "keyup":
            rest, source = _by(rest, Source.KEYPAD)
            if not (key := _KEYS.get(fold(rest).replace(" ", ""))):
                labels = [key.value for key in Key]
                raise Unreadable(f"there is no key {quoted(rest)}; {suggest(rest, labels)}")
            return Keystroke(at, key, verb == "keydown", source)
        case "pick":
            word, number = first_word(rest)
            if word not in (words := [each.value for each in Pick]):
                raise Unreadable(f"nothing called {quoted(word)} is picked; {suggest(word, words)}")
            return Picked(
                at, Pick(word), read_whole(number or "0", "its number", 0, HIGHEST_NUMBER)
            )
        case "scan":
            return Scan(at, read_text(rest, "a code"))
        case "lifted":
            return Lifted(at)
        case "lay":
            return _laid(at, rest)
        case "show":
            flaws = {flaw.value: flaw for flaw in Flaw}
            flaw = flaws.get(fold(rest).replace("_", "-"))
            if rest and not flaw and not rest.isdecimal():
                raise Unreadable(
                    f"a picture cannot be {quoted(rest)}; {suggest(rest, list(flaws))}"
                )
            return Shown(at, flaw=flaw, known=read_face(rest) if rest and not flaw else None)
        case "again":
            return Again(read_whole(rest, "how many times", 1, MOST_AGAIN))
        case "restart":
            word, seconds = first_word(rest)
            if rest and word != "off":
                raise Unreadable(f"write restart, or such as restart off 30, not {quoted(rest)}")
            return Restart(read_seconds(seconds, "the time off", LATEST) if rest else 0)
        case "parent":
            return Command(at, 0, read_command(rest))
        case "fault":
            name, problem = first_word(rest)
            parts = [part.value for part in Part]
            if name not in parts:
                raise Unreadable(f"there is no part {quoted(name)}; {suggest(name, parts)}")
            return Health(at, Part(name), read_text(problem, "a fault") if problem else None)
        case "new-button":
            match rest.split():
                case [name]:
                    return NewButton(at, name)
                case [name, was, old] if fold(was) == "was":
                    return NewButton(at, name, old)
            raise Unreadable("write new-button NAME, or new-button NAME was NAME")
        case "unheard":
            name, *seats = rest.replace(",", " ").split() or [""]
            return Unheard(at, read_source(name), frozenset(map(read_seat, seats)))
        case "away":
            return Away(at, read_whole(rest, "the seconds away", 0, 999_999_999))
        case "phones":
            return _phones(at, rest)
        case "keypad-was-busy":
            return KeypadWasBusy(at)
    raise Unreadable(f"there is no input {quoted(verb)}; {suggest(verb, _VERBS)}")


def _laid(at: int, text: str) -> Laid:
    text, _, late = " ".join(fold(text).split()).partition(" late ")
    face, how = first_word(text)
    if how not in ("", "again", "printed"):
        raise Unreadable(f"a card is laid again or printed, not {quoted(how)}")
    at -= read_seconds(late, "how late", 10) if late else 0
    return Laid(at, None if face == "?" else read_face(face), how == "again", how == "printed")


def _phones(at: int, text: str) -> Phones:
    """A trace is sent to strangers, so it holds neither the Wi-Fi's name nor its password."""
    word, problem = first_word(text)
    words = [reach.value for reach in Reach]
    if word not in words:
        raise Unreadable(f"phones cannot be {quoted(word)}; {suggest(word, words)}")
    wifi = WiFi("name", "password") if Reach(word) is Reach.OWN else None
    return Phones(at, Reach(word), wifi, read_text(problem, "a problem") if problem else None)


def read_face(text: str) -> str:
    if not read_code(text):
        raise Unreadable(f"{quoted(text)} is no card's code, such as 99105192")
    return text


def _by(text: str, usual: Source) -> tuple[str, Source]:
    """The text without its ending of `by SOURCE`, and that source."""
    rest, *named = re.split(r"(?i)\s+by\s+", text, maxsplit=1)
    return rest, read_source(named[0]) if named else usual


def read_source(word: str) -> Source:
    if not (source := _SOURCES.get(fold(word).replace("_", "-"))):
        raise Unreadable(f"there is no source {quoted(word)}; {suggest(word, list(_SOURCES))}")
    return source


def read_seat(text: str) -> int:
    return read_whole(text, "a seat", SEATS[0], SEATS[-1])


def write_line(line: Line) -> str:
    return f"{write_seconds(line.at)} {write_event(line)}\n"


def write_event(line: Line) -> str:
    match line.event:
        case Button(stamp, seat, down, source, board):
            late = f" late {write_seconds(line.at - stamp)}" if stamp < line.at else ""
            by = "" if source is Source.WIRED else f" by {source.word}"
            on = f" on board {board}" if board else ""
            return f"{'down' if down else 'up'} {seat}{late}{by}{on}"
        case Keystroke(_, key, down, source):
            by = "" if source is Source.KEYPAD else f" by {source.word}"
            return f"{'keydown' if down else 'keyup'} {key.value}{by}"
        case Picked(_, what, number):
            return f"pick {what.value} {number or ''}".rstrip()
        case Scan(_, code):
            return f"scan {write_text(code)}"
        case Lifted():
            return "lifted"
        case Laid(stamp, face, again, printed):
            late = f" late {write_seconds(line.at - stamp)}" if stamp < line.at else ""
            return f"lay {face or '?'}{' again' * again}{' printed' * printed}{late}"
        case Shown(_, _, flaw, known):
            return f"show {flaw.value if flaw else known or ''}".rstrip()
        case Again(times):
            return f"again {times}"
        case Restart(off):
            return f"restart off {write_seconds(off)}" if off else "restart"
        case Command(_, _, payload):
            return f"parent {write_command(payload)}"
        case Health(_, part, problem):
            return f"fault {part.value} {write_text(problem) if problem else ''}".rstrip()
        case NewButton(_, name, was):
            return f"new-button {name} was {was}" if was else f"new-button {name}"
        case Unheard(_, source, seats):
            return " ".join(["unheard", source.word, *map(str, sorted(seats))])
        case Away(_, seconds):
            return f"away {min(max(round(seconds), 0), 999_999_999)}"
        case Phones(_, reach, _, problem):
            return f"phones {reach.value} {write_text(problem) if problem else ''}".rstrip()
        case KeypadWasBusy():
            return "keypad-was-busy"
    return next(word for word, event in _ALONE.items() if event == line.event)


def read_text(text: str, what: str) -> str:
    """As it stands, or in quotes as JSON has them."""
    try:
        read = json.loads(text) if text.startswith('"') else text
    except ValueError:
        raise Unreadable(f"{what} in quotes must end with one, not {quoted(text)}") from None
    if not read:
        raise Unreadable(f"{what} is missing")
    return str(read)


def write_text(text: str) -> str:
    return text if _PLAIN_TEXT.fullmatch(text) else json.dumps(text)
