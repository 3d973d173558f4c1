import io
import subprocess
import wave
from array import array

import pytest

from ninetynine_pi.english.voice import PHRASES, number_words, words
from ninetynine_pi.rules.seats import SEATS, colour
from ninetynine_pi.signals.cues import LOUDEST, SMALL, Call, Cue, Sound
from ninetynine_pi.signals.messages import Who
from ninetynine_pi.sound import calls
from ninetynine_pi.sound.audio import LEVELS, as_wav, encode, length, silence
from ninetynine_pi.sound.calls import LEAD_IN, as_audio, as_notes
from ninetynine_pi.sound.clips import FOLDER, HEADER, clip, clip_path
from tests import needs

BLUE, RED = Who(2, "Blue"), Who(1, "Red")


def audio(*cues, voice=True):
    return as_audio(Sound(cues, LOUDEST, voice))


def said(*cues, voice=True):
    """The clips that are in the audio, in order."""
    heard = audio(*cues, voice=voice)
    found = [(heard.find(clip(each)), each) for each in PHRASES if clip(each) in heard]
    return [each for _, each in sorted(found)]


def samples(wav):
    with wave.open(io.BytesIO(wav)) as file:
        return list(array("h", file.readframes(file.getnframes())))


def test_every_phrase_has_a_clip_and_every_clip_a_phrase():
    assert sorted(FOLDER.iterdir()) == sorted(map(clip_path, PHRASES))
    assert all(path.read_bytes().startswith(HEADER) for path in FOLDER.iterdir())


def test_the_clips_are_small_and_none_is_faint():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 4_500_000
    assert min(max(LEVELS[code] for code in set(clip(each))) for each in PHRASES) > 10_000


def test_every_call_has_words_but_the_small_sounds_and_a_hidden_total():
    assert {call for call in Call if not words(Cue(call, BLUE, 5))} == {*SMALL, Call.HIDDEN}


@pytest.mark.parametrize(
    ("number", "spoken"),
    [
        (0, "zero"),
        (14, "fourteen"),
        (40, "forty"),
        (99, "ninety-nine"),
        (-10, "minus ten"),
        (-100, "minus one hundred"),
        (-2005, "minus two thousand five"),
        (-9999, "minus nine thousand nine hundred ninety-nine"),
    ],
)
def test_a_total_is_said_as_people_say_it(number, spoken):
    assert " ".join(number_words(number)) == spoken


def test_every_total_is_said_differently_and_from_shipped_clips():
    totals = {tuple(number_words(number)) for number in range(-9999, 100)}
    assert len(totals) == 9999 + 100
    assert {word for total in totals for word in total} <= set(PHRASES)


def test_a_minus_card_cannot_be_taken_for_a_total_below_zero():
    cues = Cue(Call.MINUS, number=10), Cue(Call.TOTAL, number=-4), Cue(Call.TURN, BLUE)
    assert said(*cues) == ["Down by", "ten", "minus", "four", "Blue"]


def test_a_player_is_named_once_for_two_pieces_of_news():
    lost = Cue(Call.LOST_ROUND, BLUE)
    assert audio(lost, Cue(Call.LAST_CHANCE, BLUE)).count(clip("Blue")) == 1
    assert audio(lost, Cue(Call.TURN, BLUE)).count(clip("Blue")) == 2
    assert said(Cue(Call.OUT, BLUE), Cue(Call.WINNER, RED))[::2] == ["Blue", "Red"]


def test_a_hidden_total_sounds_the_same_whatever_it_is():
    sounds = [Sound((Cue(Call.HIDDEN, number=n),), LOUDEST, True) for n in (None, -5, 14, 99)]
    assert len({(as_audio(each), *as_notes(each)) for each in sounds}) == 1


def test_with_the_voice_off_the_speaker_plays_tones_alone():
    cues = Cue(Call.TOTAL, number=14), Cue(Call.TURN, BLUE)
    assert said(*cues, voice=False) == []
    assert len(set(audio(*cues, voice=False))) > 50


def test_a_total_with_a_clip_missing_is_a_tune_and_never_a_wrong_number(monkeypatch):
    monkeypatch.setattr(calls, "clip", lambda phrase: b"" if phrase == "minus" else clip(phrase))
    cue = Cue(Call.TOTAL, number=-4)
    assert audio(cue) == audio(cue, voice=False)
    assert clip("never made") == b""


def test_a_sound_starts_with_silence_for_a_speaker_to_swallow():
    assert audio(Cue(Call.TURN, BLUE)) == silence(LEAD_IN) + clip("Blue")


def test_nineteen_ordinary_calls_in_twenty_fit_in_a_turn_of_two_seconds():
    lengths = [
        length(audio(Cue(Call.TOTAL, number=total), Cue(Call.TURN, Who(seat, colour(seat)))))
        for total in range(100)
        for seat in SEATS
    ]
    assert sum(seconds <= 2 for seconds in lengths) >= 0.95 * len(lengths)


def test_a_sample_survives_encoding_to_within_a_few_parts_in_a_hundred():
    levels = range(-32_000, 32_000, 37)
    for level, decoded in zip(levels, samples(as_wav(encode(levels), LOUDEST)), strict=True):
        assert abs(decoded - level) <= 5 + abs(level) / 30


def test_alsa_decodes_a_clip_as_we_do(tmp_path):
    (tmp_path / ".asoundrc").write_text(
        "pcm.decoded { type mulaw; slave { format S16_LE; pcm { type file; slave.pcm null;"
        f' file "{tmp_path}/out.wav"; format wav }} }} }}'
    )
    play = [needs.program("aplay"), "--device=decoded", clip_path("fourteen")]
    subprocess.run(play, env={"HOME": str(tmp_path)}, check=True, capture_output=True)
    ours = samples(as_wav(clip("fourteen"), LOUDEST))
    assert samples((tmp_path / "out.wav").read_bytes())[: len(ours)] == ours
