import io
import random
import threading
import wave
from array import array
from itertools import pairwise

import pytest

from ninetynine_pi.runtime.worker import Worker
from ninetynine_pi.signals.cues import BAD_NEWS, LOUDEST, Call, Cue, Sound
from ninetynine_pi.signals.faults import Part
from ninetynine_pi.signals.messages import Who
from ninetynine_pi.sound.announcer import STEP_SECONDS, WAKING_SECONDS, Announcer
from ninetynine_pi.sound.audio import as_wav, length
from ninetynine_pi.sound.calls import as_audio, as_notes

BLUE = Who(2, "Blue")


def sound(*cues, volume=LOUDEST, voice=True):
    return Sound(cues, volume, voice)


FOURTEEN = sound(Cue(Call.TOTAL, number=14), Cue(Call.TURN, BLUE))
WINNER = sound(Cue(Call.WINNER, BLUE))
DRAW = sound(Cue(Call.DRAW, BLUE))


class Room:
    """A worker, a buzzer and a speaker on a fake clock. `speaker` is what its `play` answers."""

    def __init__(self, *, buzzer=True, speaker=None):
        self.now = 0.0
        self.tones, self.clips, self._coming = [], [], []
        self._works = speaker
        self._announcer = Announcer(
            self._tone if buzzer else None, None if speaker is None else self, self._interrupted
        )

    def hear(self, *timed):
        self._coming = list(timed)
        while self._coming:
            self.now = max(self.now, self._coming[0][0])
            due = [each for at, each in self._coming if at <= self.now]
            del self._coming[: len(due)]
            self._announcer.play(due)
            assert not self.tones or self.tones[-1][1] is None
        return self

    def play(self, wav):
        self.clips.append((self.now, wav))
        return self._works

    @property
    def notes(self):
        """Each pitch that sounded, and for how long."""
        notes = []
        for (start, hertz), (end, _) in pairwise(self.tones):
            if end > start and notes and notes[-1][0] == hertz:
                notes[-1][1] += end - start
            elif end > start:
                notes.append([hertz, end - start])
        return [(hertz, seconds) for hertz, seconds in notes if hertz]

    @property
    def pitches(self):
        return [hertz for hertz, _ in self.notes]

    def _tone(self, hertz):
        self.tones.append((self.now, hertz))

    def _interrupted(self, seconds):
        if self._coming and self._coming[0][0] < self.now + seconds:
            self.now = max(self.now, self._coming[0][0])
            return True
        self.now += seconds
        return False


def pitches(*sounds):
    return [note.hertz for each in sounds for note in as_notes(each) if note.hertz]


def wav_of(each):
    return as_wav(as_audio(each), each.volume)


def opened(wav):
    """Its length in seconds, and its highest sample."""
    with wave.open(io.BytesIO(wav)) as file:
        samples = array("h", file.readframes(file.getnframes()))
        return len(samples) / file.getframerate(), max(samples)


@pytest.mark.parametrize("speaker", [None, False])
def test_with_no_working_speaker_the_buzzer_plays_the_tune(speaker):
    assert Room(speaker=speaker).hear((0, FOURTEEN)).pitches == pitches(FOURTEEN)


def test_a_working_speaker_says_the_call_and_nothing_waits_for_it():
    room = Room(speaker=True).hear((0, WINNER))
    assert (room.clips, room.tones, room.now) == ([(0, wav_of(WINNER))], [], 0)


@pytest.mark.parametrize("buzzer", [True, False])
def test_a_total_is_said_to_its_end_and_only_then_is_the_rest_cut_off(buzzer):
    room = Room(buzzer=buzzer, speaker=True).hear((0, FOURTEEN), (0.1, WINNER))
    number = length(as_audio(sound(FOURTEEN.cues[0])))
    assert room.clips[1] == (pytest.approx(number, abs=STEP_SECONDS), wav_of(WINNER))


def test_a_total_that_was_waiting_goes_before_the_call_that_takes_its_place():
    blue, red = Cue(Call.LOST_CARD, BLUE), Cue(Call.LOST_CARD, Who(1, "Red"))
    room = Room(speaker=True).hear((0, sound(blue)), (0.1, FOURTEEN), (0.2, sound(red)))
    assert room.clips[-1][1] == wav_of(sound(FOURTEEN.cues[0], red))


def test_a_total_that_was_waiting_is_not_said_once_it_has_been_taken_back():
    undone = sound(Cue(Call.UNDONE), Cue(Call.TOTAL, number=9))
    lost = sound(Cue(Call.LOST_CARD, BLUE))
    room = Room(speaker=True).hear((0, lost), (0.1, FOURTEEN), (0.2, undone))
    assert room.clips[-1][1] == wav_of(undone)


def test_with_nothing_to_make_a_sound_no_time_is_spent():
    assert Room(buzzer=False).hear((0, WINNER), (0, DRAW)).now == 0


def test_of_calls_that_piled_up_only_the_newest_is_heard():
    room = Room().hear((0, WINNER), (0, DRAW), (0, FOURTEEN), (0, sound()))
    assert room.pitches == pitches(FOURTEEN)


def test_a_new_call_cuts_off_a_stale_tune():
    room = Room().hear((0, WINNER), (0.1, FOURTEEN))
    assert room.pitches == pitches(WINNER)[:2] + pitches(FOURTEEN)


@pytest.mark.parametrize("buzzer", [True, False])
def test_a_new_call_cuts_off_stale_speech_at_once(buzzer):
    room = Room(buzzer=buzzer, speaker=True).hear((0, WINNER), (0.1, FOURTEEN))
    assert room.clips == [(0, wav_of(WINNER)), (0.1, wav_of(FOURTEEN))]


@pytest.mark.parametrize("buzzer", [False, True])
def test_a_lost_card_is_told_to_the_end_and_then_the_newest_call(buzzer):
    lost = sound(Cue(Call.LOST_CARD, BLUE))
    room = Room(buzzer=buzzer, speaker=True).hear((0, lost), (0.1, WINNER), (0.2, FOURTEEN))
    assert [wav for _, wav in room.clips] == [wav_of(lost), wav_of(FOURTEEN)]
    assert room.clips[1][0] >= length(as_audio(lost))


@pytest.mark.parametrize("pressed", [0, 0.03, 0.25, 0.7])
def test_a_press_leaves_every_note_of_a_tune_whole(pressed):
    room = Room().hear((0, WINNER), (pressed, DRAW))
    assert room.pitches == pitches(WINNER, DRAW)
    for (_, seconds), note in zip(room.notes, as_notes(WINNER), strict=False):
        assert note.seconds - 1e-9 <= seconds <= note.seconds + STEP_SECONDS + WAKING_SECONDS + 1e-9


@pytest.mark.parametrize("call", [Call.CLICK, Call.DRAW, Call.PASS])
def test_a_note_after_silence_is_whole_though_lgpio_starts_it_20_ms_late(call):
    notes = as_notes(sound(Cue(call)))
    after_silence = [True, *(not note.hertz for note in notes)]
    wanted = [
        n.seconds + 0.02 * late for n, late in zip(notes, after_silence, strict=False) if n.hertz
    ]
    tones = Room().hear((0, sound(Cue(call)))).tones
    lengths = [end - start for (start, hertz), (end, _) in pairwise(tones) if hertz]
    assert lengths == pytest.approx(wanted)


def test_a_press_during_speech_sounds_on_the_buzzer_at_once():
    room = Room(speaker=True).hear((0, FOURTEEN), (0.2, DRAW))
    assert len(room.clips) == 1
    assert room.tones[0] == (0.2, pitches(DRAW)[0])


@pytest.mark.parametrize("certain", [True, False])
def test_with_no_buzzer_mashed_buttons_sound_once_when_the_speech_is_over(certain):
    presses = [(tenth / 10, DRAW) for tenth in range(1, 8)]
    room = Room(buzzer=False, speaker=certain).hear((0, FOURTEEN), *presses)
    (_, speech), (at, press) = room.clips
    assert press == wav_of(DRAW)
    assert 0 <= at - opened(speech)[0] <= len(presses) * STEP_SECONDS + 1e-9


def test_a_small_sound_that_was_waiting_is_dropped_for_a_new_call():
    room = Room().hear((0, WINNER), (0.05, DRAW), (0.15, FOURTEEN))
    assert room.pitches == pitches(WINNER)[:2] + pitches(FOURTEEN)


HOLDING = [(step / 10, sound(Cue(Call.HOLD, number=step * 100 // 30))) for step in range(31)]


def test_a_hold_rises_on_the_buzzer():
    heard = Room().hear(*HOLDING).pitches
    assert len(heard) == len(HOLDING)
    assert heard == sorted(set(heard))


def test_on_a_speaker_no_note_of_a_hold_is_cut_off_in_its_silent_start():
    clips = Room(buzzer=False, speaker=True).hear(*HOLDING).clips
    assert len(clips) >= 10
    for (start, wav), (following, _) in pairwise(clips):
        assert following - start >= opened(wav)[0] - 1e-9


def test_each_step_of_volume_is_louder():
    steps = [sound(*FOURTEEN.cues, volume=volume) for volume in range(1, LOUDEST + 1)]
    peaks = [opened(Room(speaker=True).hear((0, each)).clips[0][1])[1] for each in steps]
    assert peaks == sorted(set(peaks))
    assert peaks[0] > 1000


def test_a_buzzer_that_fails_is_left_silent():
    tones = []

    def tone(hertz):
        tones.append(hertz)
        if len(tones) == 2:
            raise OSError("the pin has gone")

    with pytest.raises(OSError):
        Announcer(tone, None, lambda seconds: False).play([WINNER])
    assert tones[-1] is None


def test_on_a_real_worker_a_new_call_cuts_in_and_stopping_silences_the_buzzer():
    tones, begun = [], threading.Event()

    def tone(hertz):
        tones.append(hertz)
        if not begun.is_set():
            worker.put(FOURTEEN)
            begun.set()

    announcer = Announcer(tone, None, lambda seconds: worker.interrupted(seconds))
    worker = Worker(Part.SOUND, announcer.play, lambda part, trouble: None, lambda: 0)
    worker.start()
    worker.put(WINNER)
    assert begun.wait(30)
    worker.stop()
    assert tones[:3] == [pitches(WINNER)[0], None, pitches(FOURTEEN)[0]]
    assert tones[-1] is None


@pytest.mark.parametrize("buzzer", [True, False])
@pytest.mark.parametrize("speaker", [None, True, False])
def test_after_any_jumble_of_sounds_the_last_call_is_heard_whole(buzzer, speaker):
    dice = random.Random(99)

    def cue():
        number = dice.choice([None, dice.randint(-9999, 99)])
        return Cue(
            dice.choice([c for c in Call if c not in BAD_NEWS]), dice.choice([None, BLUE]), number
        )

    times = sorted(dice.uniform(0, 20) for _ in range(200))
    jumble = [(at, sound(cue(), cue(), voice=dice.random() < 0.5)) for at in times]
    # By then any total, which is never cut off, has been said.
    room = Room(buzzer=buzzer, speaker=speaker).hear(*jumble, (30, WINNER))
    assert room.clips[-1:] == ([] if speaker is None else [(30, wav_of(WINNER))])
    last = [hertz for at, hertz in room.tones if at >= 30 and hertz]
    assert last == (pitches(WINNER) if buzzer and not speaker else [])
