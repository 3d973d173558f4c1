"""Reading what people type, however their editor saved it."""

import codecs
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, BinaryIO

MILLISECOND = 1_000
SECOND = 1_000_000

LONGEST_LINE = 1_000  # Characters.
DEEPEST = 8  # Tables and lists, one inside another.

_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_DASHES = dict.fromkeys("\u02d7\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u2796", "-")
_QUOTES = dict.fromkeys("\u201c\u201d\u201e", '"') | dict.fromkeys("\u2018\u2019", "'")
_SPACES = dict.fromkeys("\u00a0\u2009\u202f\u3000", " ") | dict.fromkeys(_INVISIBLE, "")
_PLAIN = str.maketrans(_DASHES | _QUOTES | _SPACES)
_SECONDS = re.compile(r"\+?((?:[0-9]{1,12}\.?[0-9]{0,24}|\.[0-9]{1,24})(?:e-[0-9]{1,2})?) ?s?")


class Unreadable(ValueError):
    """Typed text that cannot be understood. The message names the cause, for whoever typed it."""


def read_file(file: BinaryIO, what: str, most: int) -> str:
    """The text of a file of `most` bytes at most. No more than that is read from a longer one."""
    data = file.read(most + 1)
    if len(data) > most:
        raise Unreadable(f"{what} may be {most:,} bytes at most")
    return decode(data)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with its line ends as newlines.

    The card's set-up calls this before anything is installed, so it uses only the standard library.
    """
    data = data.removeprefix(codecs.BOM_UTF8)  # An editor may keep it, yet save as Windows-1252.
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise Unreadable("this is not a text file; save it as plain text")
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def visible(text: str) -> str:
    """Without the marks of no width that come with text pasted from a page or a chat."""
    return text if text.isascii() else re.sub(f"[{_INVISIBLE}]", "", text)


def fold(text: str) -> str:
    """The form in which words are compared: case, spacing, Unicode form and typography gone."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
        text = unicodedata.normalize("NFKC", text.casefold()).translate(_PLAIN)
    return " ".join(text.lower().split())


def quoted(text: object) -> str:
    """Someone's text, short and harmless enough to put in a message."""
    shown = "".join(c if c.isprintable() else "?" for c in str(text)[:41])
    return f'"{shown[:40]}..."' if len(shown) > 40 else f'"{shown}"'


def one_of(words: Iterable[object]) -> str:
    """`a, b or c`."""
    *most, last = map(str, words)
    return f"{', '.join(most)} or {last}" if most else last


def suggest(word: str, known: Iterable[str]) -> str:
    """The fix for an unknown word: the one that was probably meant, or all of them."""
    by_fold = {fold(each): each for each in known}
    close = get_close_matches(fold(word[:60]), by_fold, n=1, cutoff=0.7)
    return f"did you mean {by_fold[close[0]]}?" if close else f"use {one_of(by_fold.values())}"


def read_whole(text: str, what: str, lowest: int, highest: int) -> int:
    """A whole number within limits."""
    digits = re.fullmatch(r"([+-]? ?[0-9]{1,9})(?:[.,]0+)?", fold(text))
    if digits and lowest <= (number := int(digits[1].replace(" ", ""))) <= highest:
        return number
    raise Unreadable(
        f"{what} must be a whole number from {lowest} to {highest}, not {quoted(text)}"
    )


def read_seconds(text: str, what: str, longest: int) -> int:
    """Seconds, with a decimal point or comma, as microseconds. `longest` is in seconds."""
    digits = _SECONDS.fullmatch(fold(text).replace(",", "."))
    if digits and (time := round(Decimal(digits[1]) * SECOND)) <= longest * SECOND:
        return time
    raise Unreadable(
        f"{what} must be in seconds, such as 0.5, from 0 to {longest:,}, not {quoted(text)}"
    )


def write_seconds(time: int) -> str:
    """Microseconds as the shortest decimal that reads back the same."""
    return f"{time // SECOND}.{time % SECOND:06}".rstrip("0").rstrip(".")


def read_toml(text: str) -> dict[str, Any]:
    """TOML, forgiving the curly quotes, dashes and capitals that a word processor puts in."""
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > LONGEST_LINE:  # tomllib takes gigabytes over one long dotted key.
            raise Unreadable(f"line {number}: longer than {LONGEST_LINE:,} characters")
    try:
        return _toml(text)
    except Unreadable:
        plain = text.translate(_PLAIN)
        plain = re.sub(r"(?im)(=[ \t]*)(true|false)\b", lambda m: m[1] + m[2].lower(), plain)
        return _toml(re.sub(r"(?m)(=[ \t]*[0-9]+),([0-9]+[ \t]*(#.*)?)$", r"\1.\2", plain))


def _toml(text: str) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except RecursionError:
        table = None
    except ValueError as error:
        place = re.search(r" \(at line (\d+), column \d+\)", str(error))
        if not place:
            raise Unreadable(f"this is not TOML: {error}") from None
        line = text.split("\n")[int(place[1]) - 1].strip()
        raise Unreadable(
            f"line {place[1]}: {str(error)[: place.start()].lower()} in {quoted(line)}; write each "
            'key once, as key = 5, key = "word" or key = [1, 2]'
        ) from None
    if table is None or _deeper(table, DEEPEST):
        raise Unreadable(f"tables and lists may be nested {DEEPEST} deep at most")
    return table


def _deeper(value: object, than: int) -> bool:
    inner = list(value.values()) if isinstance(value, dict) else value
    return isinstance(inner, list) and (than < 0 or any(_deeper(v, than - 1) for v in inner))


def key_of(typed: str) -> str:
    """A TOML key as it is compared: in any case, and with `-` or `_`."""
    return re.sub("[- ]", "_", fold(typed))


def keyed(table: object, known: Iterable[str], where: str) -> dict[str, Any]:
    """A TOML table whose keys are all known."""
    if not isinstance(table, dict):
        raise Unreadable(f"{where} must be a table of keys and values, not {quoted(table)}")
    known = list(known)
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = key_of(typed)
        if key not in known:
            raise Unreadable(f"{where} has no key {quoted(typed)}; {suggest(key, known)}")
        if key in found:
            raise Unreadable(f"{where} gives {key} twice; remove one")
        found[key] = value
    return found
