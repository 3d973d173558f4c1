"""A whole sound, put together: as notes for the buzzer, or as audio for the speaker."""

from ..english.voice import words
from ..signals.cues import Call, Cue, Sound
from ..signals.messages import Who
from .audio import silence
from .clips import clip
from .names import call_name
from .recordings import Recordings
from .tunes import Note, chime, tune

# USB speakers are reported to swallow the start of a clip while they wake.
LEAD_IN = 0.15
BETWEEN_CUES = 0.1
BETWEEN_WORDS = 0.03
NO_RECORDINGS = Recordings()

# These keep their tune before their words.
_FANFARES = (Call.HELLO, Call.PHOTO_FINISH, Call.WINNER, Call.CHAMPION, Call.SHARED_WIN, Call.RIGHT)


def as_notes(sound: Sound) -> list[Note]:
    tunes = filter(None, (tune(cue, sound.limit) for cue in sound.cues))
    return [note for notes in tunes for note in (Note(None, BETWEEN_CUES), *notes)][1:]


def as_audio(sound: Sound, recordings: Recordings = NO_RECORDINGS) -> bytes:
    parts: list[bytes] = []
    named: Who | None = None
    for cue in sound.cues:
        said = words(cue) if sound.voice else []
        if len(said) > 1 and said[0] == named:
            del said[0]  # "Blue, bad luck this round. Last chance."
        elif said:
            named = cue.who
        parts.append(_part(cue, said, sound.limit, recordings))
    return silence(LEAD_IN) + silence(BETWEEN_CUES).join(filter(None, parts))


def _part(cue: Cue, said: list[str | Who], limit: int, recordings: Recordings) -> bytes:
    def phrase(text: str) -> bytes:
        return recordings.say(text, cue.take) or clip(text)

    def name(who: Who) -> bytes:
        return recordings.say(who.name, cue.take) or call_name(who, phrase)

    pieces = [name(each) if isinstance(each, Who) else phrase(each) for each in said]
    if not all(pieces):
        pieces = []  # A total with a word missing is a wrong total.
    if not pieces or cue.call in _FANFARES:
        pieces.insert(0, b"".join(map(chime, tune(cue, limit))))
    return silence(BETWEEN_WORDS).join(pieces)
