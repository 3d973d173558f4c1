import pytest

from ninetynine_pi.rules.seats import SEATS, colour
from ninetynine_pi.signals.cues import REMARKS, TIPS, Call, Cue
from ninetynine_pi.signals.messages import Who
from ninetynine_pi.sound.audio import LEVELS, RATE
from ninetynine_pi.sound.tunes import Note, chime, tune


def total(number):
    return tune(Cue(Call.TOTAL, number=number))


def test_every_call_but_a_tip_or_a_remark_has_a_tune_of_its_own():
    tuneless = {*TIPS, *REMARKS}
    assert len({tune(Cue(call)) for call in Call} - {()}) == len(Call) - len(tuneless)
    assert not any(tune(Cue(call)) for call in tuneless)


def test_every_seat_has_a_note_of_its_own():
    assert len({tune(Cue(Call.TURN, Who(seat, colour(seat)))) for seat in SEATS}) == len(SEATS)


@pytest.mark.parametrize("number", [None, -9999, 0, 69, 70, 98, 99, 100, 5000])
def test_every_note_is_within_the_range_of_the_buzzer(number):
    for call in Call:
        for note in tune(Cue(call, Who(10, "Brown"), number)):
            assert note.hertz is None or 220 <= note.hertz <= 3520


def test_the_total_grows_higher_and_busier_toward_99():
    tunes = [total(number) for number in (10, 40, 75, 85, 95, 99)]
    assert [len(each) for each in tunes] == [1, 1, 2, 3, 5, 9]
    lowest = [total(number)[0].hertz for number in range(-20, 100)]
    assert lowest == sorted(lowest)
    assert lowest[-1] > 2 * lowest[0]


def test_a_chime_has_its_pitch_and_starts_and_ends_quietly():
    samples = [LEVELS[code] for code in chime(Note(880, 1.0))]
    rises = sum(samples[i] < 0 <= samples[i + 1] for i in range(RATE - 1))
    assert rises == pytest.approx(880, abs=2)
    assert max(abs(samples[0]), abs(samples[-1])) < 200


def test_a_total_is_as_tense_as_it_is_near_the_limit():
    assert tune(Cue(Call.TOTAL, number=20), 20) == total(99)
    assert tune(Cue(Call.TOTAL, number=99), 100) == total(98)
