"""Times are in milliseconds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ninetynine_pi.page.keyboard import SEAT_KEYS, Keyboard
from ninetynine_pi.page.typist import Finger, Typist
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.seats import SEATS
from ninetynine_pi.signals.codes import codes_of
from ninetynine_pi.signals.inputs import Scan
from ninetynine_pi.signals.keys import card_keys

CARDS = [str(code) for _, code in codes_of(shipped_deck())]
CARD = CARDS[24]
NAMES = {"\r": "Enter", "\t": "Tab", "]": "BracketRight", "-": "Minus", " ": "Space", "/": "Slash"}


def tap(code, at, held=90):
    return [(at, code, True), (at + held, code, False)]


def scanned(text, at=0, pace=8, held=4, digits="Digit"):
    codes = [NAMES.get(c) or (digits + c if c.isdigit() else f"Key{c}") for c in text]
    return [edge for i, code in enumerate(codes) for edge in tap(code, at + i * pace, held)]


def works(code):
    keyboard = Keyboard(frozenset(SEATS), card_keys(shipped_deck()))
    return keyboard.switch(code, code.removeprefix("Key"), shifted=False)


def heard(edges):
    """The codes that were scanned, and the keys that fingers pressed, with their times."""
    typist, found = Typist(SEAT_KEYS.__contains__), []
    for at, code, down in sorted(edges, key=lambda edge: edge[0]):
        found += typist.key(code, down, round(at * 1000))
    found += typist.reach(10**9)
    fingers = [each for each in found if isinstance(each, Finger) and works(each.code)]
    assert sum(each.down for each in fingers) * 2 == len(fingers)
    codes = [each.code for each in found if isinstance(each, Scan)]
    return codes, [(each.code, each.at / 1000) for each in fingers if each.down]


@given(
    card=st.sampled_from(CARDS),
    pace=st.integers(0, 190),
    share=st.floats(0, 1),
    ending=st.sampled_from(["", "\r", "\t"]),
    digits=st.sampled_from(["Digit", "Numpad"]),
)
def test_a_printed_card_is_never_a_key_from_any_scanner(card, pace, share, ending, digits):
    edges = scanned(card + ending, 0, pace, pace * share, digits)
    assert heard(edges) == ([card], [])


@given(code=st.text("ABCDEFQRUPZMV0123456789-/", min_size=4, max_size=30), pace=st.integers(0, 56))
def test_no_character_of_another_code_is_a_key_or_a_press(code, pace):
    assert heard(scanned(f"{code}\r", 0, pace, pace / 2))[1] == []


@pytest.mark.parametrize(
    ("typed", "code"), [("04A3QP-Z\r", "04A3QP-Z"), (f"]Q1{CARD}\r", CARD), (f"Q{CARD}", CARD)]
)
def test_codes_come_out_as_a_scanner_on_a_pi_gives_them(typed, code):
    assert heard(scanned(typed)) == ([code], [])


@pytest.mark.parametrize("typed", ["NR\r", "7\r", "991", "12"])
def test_a_scrap_from_a_scanner_is_nothing(typed):
    assert heard(scanned(typed)) == ([], [])


@pytest.mark.parametrize("after", range(1, 8))
def test_a_wireless_scanner_may_stumble_anywhere_in_a_card(after):
    assert heard(scanned(CARD[:after]) + scanned(CARD[after:] + "\r", 450)) == ([CARD], [])


def test_a_card_that_is_read_again_and_again_is_passed_on_each_time():
    assert heard(scanned(f"{CARD}\r" * 80)) == ([CARD] * 80, [])


@given(
    at=st.integers(0, 400),
    held=st.integers(45, 400),
    pace=st.integers(1, 40),
    code=st.sampled_from(SEAT_KEYS),
)
def test_a_child_may_hit_their_key_at_any_moment_of_a_scan(at, held, pace, code):
    edges = scanned(f"{CARD}\r", 100, pace, pace / 2) + tap(code, at + 0.5, held)
    assert heard(edges) == ([CARD], [(code, at + 0.5)])


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 200)), min_size=2, max_size=10))
def test_every_press_of_a_scramble_keeps_its_own_stamp(presses):
    taps = [(code, at, held) for code, (at, held) in zip(SEAT_KEYS, presses, strict=False)]
    codes, fingers = heard([edge for each in taps for edge in tap(*each)] + tap("Digit5", 60, 50))
    assert not codes
    assert sorted(fingers) == sorted([("Digit5", 60), *((code, at) for code, at, _ in taps)])


@pytest.mark.parametrize("number", ["99", "95", "14"])
def test_a_total_that_is_typed_quickly_is_two_keys(number):
    edges = tap(f"Digit{number[0]}", 0, 60) + tap(f"Digit{number[1]}", 130, 60)
    assert heard(edges) == ([], [(f"Digit{number[0]}", 0), (f"Digit{number[1]}", 130)])


def test_a_key_is_passed_on_while_it_is_still_down_and_drumming_holds_nothing_up():
    typist = Typist(SEAT_KEYS.__contains__)
    assert typist.key("Digit5", True, 0) == []
    assert typist.reach(80_000) == [Finger(0, "Digit5", True)]
    for at in range(1_000_000, 3_000_000, 40_000):
        typist.key("KeyZ", True, at)
        typist.key("KeyZ", False, at + 35_000)
        assert at - (typist.undecided_since or at) <= 300_000


def test_each_seat_has_a_key_that_is_no_cards():
    assert [works(code) for code in SEAT_KEYS] == list(SEATS)
    assert not {f"Key{letter}" for letter in "AJQKPRM"} & {*SEAT_KEYS}
