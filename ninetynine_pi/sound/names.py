"""A player's name, spoken by espeak-ng; failing that, their seat's colour."""

import subprocess
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from ..rules.seats import LONGEST_NAME, colour
from ..rules.text import Unreadable
from ..signals.messages import Who
from .clips import clip
from .wav import read_speech

ESPEAK = ("espeak-ng", "-v", "en-us+f3", "-s", "165", "-b", "1", "-z", "--stdin", "--stdout")
PATIENCE_SECONDS = 2.0
LONGEST_SECONDS = 1.5  # A name is said at every turn.


def call_name(who: Who, say: Callable[[str], bytes] = clip) -> bytes:
    seat_colour = colour(who.seat)
    text = _plain(who.name)
    named = text and text != seat_colour.lower()
    return (named and _speak(text)) or say(seat_colour)


def _plain(name: str) -> str:
    """Letters and digits alone, since espeak-ng obeys [[phonemes]] and control characters.

    Empty for a name in another script, which the English voice would describe letter by letter.
    """
    name = unicodedata.normalize("NFKC", name[:LONGEST_NAME]).lower()
    name = name.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    letters = [each for each in name if each.isalpha()]
    if not letters or not all(unicodedata.name(each, "").startswith("LATIN") for each in letters):
        return ""
    return " ".join("".join(c if c.isalnum() or c == "'" else " " for c in name).split())


@lru_cache(maxsize=64)
def _speak(text: str) -> bytes:
    """Empty if it cannot be done. That is cached too, so a broken espeak-ng delays a name once."""
    try:
        spoken = subprocess.run(
            ESPEAK, input=text.encode(), capture_output=True, timeout=PATIENCE_SECONDS, check=True
        )
        return read_speech(spoken.stdout, LONGEST_SECONDS)
    except (OSError, subprocess.SubprocessError, Unreadable):
        return b""
