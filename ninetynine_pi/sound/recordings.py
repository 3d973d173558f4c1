"""A family's own recordings: WAV files that are each named for a phrase or for a player."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from ..english.voice import NUMBERS, TO_RECORD, WORDINGS
from ..rules.seats import COLOURS, harmless
from ..rules.text import Unreadable, fold
from .wav import read_speech

ON_THE_SD_CARD = Path("/boot/firmware/voice")  # The part of the card that any computer can write.
LONGEST_WORD_SECONDS = 2  # For a number, a colour or a name, which are said at every turn.
LONGEST_PHRASE_SECONDS = 8
MOST_BYTES = 10_000_000
_TAKE_NUMBER = re.compile(r"(?<=\D)\(?\d+\)?$")  # As in "reverse-2", "Sam 2" or "14 (2)".

log = logging.getLogger(__name__)


def _key(words: str) -> str:
    """Returns the words as they are compared, without case, accents, spaces or punctuation."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", fold(words)))
    return "".join(each for each in plain if unicodedata.category(each)[0] not in "PZ")


_PHRASE_OF_KEY = {
    _key(wording): phrase for phrase in TO_RECORD for wording in WORDINGS.get(phrase, (phrase,))
}


def _subject(words: str) -> str:
    """Returns the listed phrase that these words stand for, or else their key as a name."""
    return _PHRASE_OF_KEY.get(_key(words), _key(words))


def folders_for(data_folder: Path) -> tuple[Path, ...]:
    return data_folder / "voice", ON_THE_SD_CARD


def _log(problem: str) -> None:
    log.warning("a recording is not used: %s", problem)


class Recordings:
    """The folders are listed once, and each file is read when it is first wanted.

    `complain` is told of each one that cannot be used, as "what is wrong; what to do".
    """

    def __init__(
        self, folders: Iterable[Path] = (), complain: Callable[[str], None] = _log
    ) -> None:
        self.files: list[Path] = []
        self._complain = complain
        self._takes: dict[str, list[Path]] = {}
        self._audio: dict[Path, bytes] = {}
        for folder in folders:
            self.files += self._listed(folder)
        for path in self.files:
            for subject in _subjects(path):
                self._takes.setdefault(subject, []).append(path)

    @property
    def names(self) -> list[Path]:
        """The files that are no listed phrase, and so are taken for players' names."""
        return [path for path in self.files if _subjects(path)[0] not in TO_RECORD]

    def say(self, words: str, take: int) -> bytes:
        """Returns a recording of the phrase or name, or nothing if there is no good one."""
        takes = list(filter(None, map(self._read, self._takes.get(_subject(words), ()))))
        return takes[take % len(takes)] if takes else b""

    def read_all(self) -> None:
        for path in self.files:
            self._read(path)

    def _listed(self, folder: Path) -> list[Path]:
        """Hidden files are passed over, such as those that a Mac leaves on an SD card."""
        try:
            files = sorted(path for path in folder.iterdir() if path.is_file())
        except FileNotFoundError:
            return []
        except OSError as error:
            self._complain(f"{folder} cannot be listed: {error.strerror}")
            return []
        return [path for path in files if path.name[0] != "." and path.suffix.lower() != ".txt"]

    def _read(self, path: Path) -> bytes:
        if path not in self._audio:
            try:
                self._audio[path] = _speech_in(path)
            except Unreadable as error:
                self._audio[path] = b""
                self._complain(harmless(f"{path} {error}"))
        return self._audio[path]


def _subjects(path: Path) -> list[str]:
    """Returns what the file says. "Sam 2.wav" may be Sam's second take, or a second Sam."""
    stem = fold(path.stem).removesuffix(".wav")  # Windows hides the ending, so it is typed again.
    without_take = _TAKE_NUMBER.sub("", stem).rstrip(" _-")
    if re.fullmatch("[0-9]{1,2}", without_take):
        return [NUMBERS[int(without_take)]]
    subjects = dict.fromkeys((_subject(stem), _subject(without_take)))
    return [each for each in subjects if each in TO_RECORD][:1] or list(subjects)


def _speech_in(path: Path) -> bytes:
    subject = _subjects(path)[0]
    is_phrase = subject in TO_RECORD and subject not in (*NUMBERS, *COLOURS)
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Unreadable(f"is over {MOST_BYTES // 1_000_000} MB; cut it down to the words")
        file = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    return read_speech(file, LONGEST_PHRASE_SECONDS if is_phrase else LONGEST_WORD_SECONDS)
