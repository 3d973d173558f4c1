import random
from itertools import pairwise

import pytest

from ninetynine_pi import cli
from ninetynine_pi.english.voice import TO_RECORD
from ninetynine_pi.rules.text import Unreadable
from ninetynine_pi.signals.cues import LOUDEST, Call, Cue, Sound
from ninetynine_pi.signals.messages import Who
from ninetynine_pi.sound.audio import LEVELS, RATE, as_wav, length
from ninetynine_pi.sound.calls import as_audio
from ninetynine_pi.sound.recordings import MOST_BYTES, Recordings
from ninetynine_pi.sound.wav import read_speech
from ninetynine_pi.web.mirror import Mirror
from tests.play.stepped import Stepped
from tests.sound.wavs import extensible, wav

LOW, HIGH = wav(0.2, 300), wav(0.2, 900)
REVERSE = Cue(Call.REVERSE)


@pytest.fixture
def recorded(tmp_path):
    def recorded(files):
        for name, file in files.items():
            (tmp_path / name).write_bytes(file)
        return Recordings([tmp_path, tmp_path / "not there"])

    return recorded


def heard(cue, recordings):
    return as_audio(Sound((cue,), LOUDEST, voice=True), recordings)


def plays(file, cue, recordings):
    return read_speech(file, 2) in heard(cue, recordings)


@pytest.mark.parametrize("label", [bytes, extensible])
@pytest.mark.parametrize(
    ("rate", "channels", "width"),
    [(8000, 1, 2), (22_050, 1, 2), (44_100, 2, 2), (48_000, 2, 3), (96_000, 1, 4)],
)
def test_any_usual_file_keeps_its_pitch_loses_its_silence_and_is_made_loud(
    label, rate, channels, width
):
    file = wav(0.5, rate=rate, channels=channels, width=width, pause=0.3, level=0.05)
    audio = read_speech(label(file), 1)
    samples = [LEVELS[code] for code in audio]
    assert length(audio) == pytest.approx(0.6, abs=0.05)
    assert sum(a < 5000 <= b for a, b in pairwise(samples)) == pytest.approx(220, abs=2)
    assert max(samples) > 20_000


def test_a_pitch_too_high_to_keep_does_not_come_back_as_a_whistle():
    with pytest.raises(Unreadable, match="is silent"):
        read_speech(wav(0.5, RATE - 1000, rate=48_000, level=0.02), 1)


@pytest.mark.parametrize(
    ("name", "cue"),
    [
        ("reverse.wav", REVERSE),
        ("Reverse.WAV", REVERSE),
        ("reverse.wav.wav", REVERSE),
        ("reverse.wav", Cue(Call.REVERSE, take=1)),
        ("That\u2019s too high.wav", Cue(Call.TOO_HIGH)),
        ("14.wav", Cue(Call.TOTAL, number=14)),
        ("14 (2).wav", Cue(Call.TOTAL, number=14)),
        ("Ninety Nine.wav", Cue(Call.TOTAL, number=99)),
        ("blue.wav", Cue(Call.TURN, Who(2, "Blue"))),
        ("blue.wav", Cue(Call.TURN, Who(2, "小明"))),
        ("小明.wav", Cue(Call.TURN, Who(2, "小明"))),
        ("ZOE.wav", Cue(Call.TURN, Who(2, "Zoë"))),
        ("Zoe\u0308_2.wav", Cue(Call.WINNER, Who(2, "Zoë"))),
        ("Sam 2.wav", Cue(Call.TURN, Who(2, "Sam 2"))),
    ],
)
def test_a_file_replaces_the_phrase_or_name_that_it_is_named_for(recorded, name, cue):
    recordings = recorded({name: LOW})
    assert plays(LOW, cue, recordings)
    assert not plays(LOW, Cue(Call.TOTAL, number=2), recordings)


def test_several_takes_are_played_in_turn(recorded):
    recordings = recorded({"reverse.wav": LOW, "reverse-2.wav": HIGH, "reverse-3.wav": b"bad"})
    takes = [Cue(Call.REVERSE, take=take) for take in range(4)]
    assert [plays(HIGH, cue, recordings) for cue in takes] == [True, False, True, False]
    assert [plays(LOW, cue, recordings) for cue in takes] == [False, True, False, True]


def test_the_laptop_table_speaks_with_the_recordings_in_its_folder(tmp_path, monkeypatch):
    played = []
    monkeypatch.setattr(Mirror, "play", lambda mirror, wav: played.append(wav) or True)
    (tmp_path / "voice").mkdir()
    (tmp_path / "voice/lets-play-ninety-nine.wav").write_bytes(LOW)
    table = Stepped(tmp_path)
    table.app.outputs.sound.work()
    table.close()
    assert as_wav(read_speech(LOW, 2), LOUDEST - 1)[44:] in played[0]


BAD = {
    "is not a WAV file": b"\0\0\0\x18ftypM4A ",
    "is not a WAV file of whole-number samples": LOW[:20] + b"\x03" + LOW[21:],
    "has no sound in it": LOW[:45],
    "has 8-bit samples": wav(0.2, width=1),
    "is silent": wav(0.2, level=0),
    "takes 8.50 s to say": wav(8.5, rate=8000),
    "is over 10 MB": bytes(MOST_BYTES + 1),
}


@pytest.mark.parametrize("why", BAD)
def test_a_bad_file_is_logged_once_and_the_shipped_clip_is_used(recorded, caplog, why):
    recordings = recorded({"reverse.wav": BAD[why], "._reverse.wav": b"a Mac's", "list.txt": b""})
    recordings.read_all()
    assert heard(REVERSE, recordings) == heard(REVERSE, Recordings())
    [logged] = caplog.messages
    assert f"reverse.wav {why}" in logged


def test_a_damaged_heading_gives_sound_or_a_message():
    dice, outcomes = random.Random(99), set()
    for _ in range(300):
        file = bytearray(dice.choice([LOW, extensible(LOW)]))
        file[dice.randrange(68)] = dice.choice([0, 1, 255, dice.randrange(256)])
        try:
            outcomes.add(bool(read_speech(bytes(file), 2)))
        except Unreadable:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_each_file_in_the_list_of_phrases_replaces_its_own_phrase(recorded, capsys):
    assert cli.main(["phrases"]) == 0
    listed = dict(line.split(maxsplit=1) for line in capsys.readouterr().out.splitlines())
    files = {name: wav(0.04, 200 + 10 * number) for number, name in enumerate(listed)}
    recordings = recorded(files)
    assert tuple(listed.values()) == TO_RECORD
    for name, phrase in listed.items():
        assert {recordings.say(phrase, take) for take in (0, 1)} == {read_speech(files[name], 2)}
