"""Decides what is heard, and where: a new call cuts off a stale one, and small sounds wait.

Only the total that opens a call, and the news of a lost card, are always told to the end.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from ..signals.cues import BAD_NEWS, SMALL, TOTALS, Sound
from .audio import as_wav, length
from .calls import NO_RECORDINGS, as_audio, as_notes
from .recordings import Recordings
from .tunes import Note

# An interrupted wait does not say how long it lasted. It is begun again, so each is kept short.
STEP_SECONDS = 0.02
# While no tone sounds, lgpio looks for one only this often. That could swallow most of a click.
WAKING_SECONDS = 0.02


class Loudspeaker(Protocol):
    def play(self, wav: bytes) -> bool:
        """Start now, in place of whatever is playing. False if it may well go unheard."""

    def stop(self) -> None: ...


class Announcer:
    """`tone` sets the buzzer's frequency or silences it, and `interrupted` is the worker's."""

    def __init__(
        self,
        tone: Callable[[float | None], None] | None,
        speaker: Loudspeaker | None,
        interrupted: Callable[[float], bool],
        recordings: Recordings = NO_RECORDINGS,
    ) -> None:
        self._tone, self._speaker, self._interrupted = tone, speaker, interrupted
        self._recordings = recordings
        self._unplayed: deque[Note] = deque()  # Kept when a small sound interrupts.
        self._uncut_for = 0.0  # Seconds until the call that is playing may be cut off.
        self._small: Sound | None = None
        self._next: Sound | None = None

    def play(self, sounds: Sequence[Sound]) -> None:
        """A worker's job. It returns, with the buzzer silent, as soon as there is more to hear."""
        for sound in sounds:
            if any(cue.call not in SMALL for cue in sound.cues):
                self._next, self._small = _in_place_of(self._next, sound), None
            elif sound.cues:
                self._small = sound
        while True:
            if self._next and self._uncut_for <= 0:
                call, self._next = self._next, None
                self._uncut_for = self._begin(call, self._speaker)
            elif self._small and not self._unplayed:
                small, self._small = self._small, None
                self._begin(small, None if self._tone else self._speaker)
            elif self._unplayed:
                if not self._play_notes():
                    return
            elif self._uncut_for <= 0 or not self._wait(STEP_SECONDS):
                return

    def _begin(self, sound: Sound, speaker: Loudspeaker | None) -> float:
        """Returns for how many seconds it must not be cut off."""
        self._unplayed.clear()
        uncut = _never_cut(sound)
        if speaker:
            audio = as_audio(sound, self._recordings)
            heard = speaker.play(as_wav(audio, sound.volume))
            if not self._tone:  # Small sounds share the speaker, so they wait for it.
                self._unplayed.append(Note(None, length(audio)))
            if heard or not self._tone:
                return length(as_audio(uncut, self._recordings)) if uncut.cues else 0
        if not self._tone:
            return 0
        self._unplayed.extend(as_notes(sound))
        return sum(note.seconds for note in as_notes(uncut))

    def _play_notes(self) -> bool:
        """Plays on to the end, or until the next call may cut in. False on being interrupted."""
        sounding = False
        try:
            while self._unplayed:
                hertz, seconds = self._unplayed.popleft()
                waking = WAKING_SECONDS if hertz and not sounding else 0
                seconds, sounding = seconds + waking, bool(hertz)
                self._buzz(hertz)
                while seconds > 0:
                    if self._next and self._uncut_for <= 0:
                        return True
                    if not self._wait(min(seconds, STEP_SECONDS)):
                        if seconds > waking:  # It is lengthened again when it is taken up.
                            self._unplayed.appendleft(Note(hertz, seconds - waking))
                        return False
                    seconds -= STEP_SECONDS
            return True
        finally:
            self._buzz(None)

    def _wait(self, seconds: float) -> bool:
        """Returns False on being interrupted."""
        if self._interrupted(seconds):
            return False
        self._uncut_for -= seconds
        return True

    def _buzz(self, hertz: float | None) -> None:
        if self._tone:
            self._tone(hertz)


def _never_cut(sound: Sound) -> Sound:
    """Returns the start of the sound, as far as an opening total or the last of its bad news."""
    ends = [
        place + 1
        for place, cue in enumerate(sound.cues)
        if cue.call in BAD_NEWS or (place == 0 and cue.call in TOTALS)
    ]
    return replace(sound, cues=sound.cues[: max(ends, default=0)])


def _in_place_of(waiting: Sound | None, sound: Sound) -> Sound:
    """A call that was never begun hands on its bad news, and its total unless there is a newer."""
    if not waiting:
        return sound
    total = [cue for cue in waiting.cues[:1] if cue.call in TOTALS]
    bad_news = [cue for cue in waiting.cues if cue.call in BAD_NEWS]
    rest = list(sound.cues)
    if rest[0].call in TOTALS:
        total = [rest.pop(0)]
    elif any(cue.call in TOTALS for cue in rest):
        total = []
    return replace(sound, cues=(*total, *bad_news, *rest))
