from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ninetynine_pi.devices.debounce import Debouncer
from ninetynine_pi.signals.inputs import Button
from ninetynine_pi.signals.sources import Source
from tests.search import cases
from tests.table import BLUE, RED

MS = 1000
PIN = "the true pin"


def heard(edges, late=0, sense=None, *, lost=(), stall=0):
    """Edges are (time, down), for seat 1. Returns each input with the time that it came out.

    Each arrives `late`, and not before `stall`, but for those whose places are in `lost`. With
    `sense=PIN` the pin follows all of them, on time.
    """
    found, now = [], 0

    def pin(seat):
        return next((down for at, down in reversed(edges) if at <= now), False)

    debouncer = Debouncer(pin if sense is PIN else sense)

    def run_to(end):
        nonlocal now
        while debouncer.due is not None and debouncer.due <= end:
            now = max(now, debouncer.due)
            found.extend((input, now) for input in debouncer.advance(now))
            assert debouncer.due is None or debouncer.due > now, "the loop would spin"

    for place, (at, down) in enumerate(edges):
        if place not in lost:
            arrival = max(at + late, stall)
            run_to(arrival - 1)
            now = arrival
            debouncer.edge(1, down, at, now)
            found.extend((input, now) for input in debouncer.advance(now))
    run_to(10_000 * MS)
    return found


def inputs(found):
    return [(input.at, input.down) for input, _ in found]


def rattly_taps(random, count=3):
    """The edges of taps of 30 to 70 ms that bounce for up to 25, and the changes that they mean."""
    edges, meant = [], []
    for tap in range(0, count * 100 * MS, 100 * MS):
        for at, down in ((tap, True), (tap + random.randint(30 * MS, 70 * MS), False)):
            bounces = sorted(random.sample(range(1, 25 * MS + 1), 2 * random.randint(0, 4)))
            edges += [(at + after, down != n % 2) for n, after in enumerate([0, *bounces])]
            meant.append((at, down))
    return edges, meant


BOUNCE = st.lists(st.tuples(st.integers(1, 10 * MS), st.booleans()), max_size=12).map(sorted)


@given(BOUNCE, BOUNCE, st.integers(26 * MS, 500 * MS), st.integers(0, 150 * MS))
def test_a_press_keeps_its_first_stamp_and_is_confirmed_within_12_ms(down, up, length, late):
    def burst(at, bounces, level):
        edges = [(at, level), *((at + after, wrong) for after, wrong in bounces)]
        return [*edges, (edges[-1][0], level)]

    found = heard(burst(0, down, True) + burst(length, up, False), late)
    assert found == [
        (Button(0, 1, True), late + 11_500),
        (Button(length, 1, False), length + late + 11_500),
    ]


@pytest.mark.search
@pytest.mark.parametrize("sense", [None, PIN])
@pytest.mark.parametrize(("late", "stall"), [(0, 0), (1, 0), (40, 0), (136, 0), (0, 150)])
def test_with_25_ms_of_bounce_each_change_comes_once_with_its_stamp_and_in_time(sense, late, stall):
    random = Random(late)
    for _ in range(cases(50, thoroughly=200)):
        edges, meant = rattly_taps(random)
        found = heard(edges, late * MS, sense, stall=stall * MS)
        assert inputs(found) == meant, edges
        assert all(out - input.at <= Source.WIRED.delay for input, out in found), edges


@pytest.mark.parametrize("sense", [None, PIN])
def test_a_rattly_press_that_is_150_ms_late_is_in_time_if_it_has_been_steady_at_all(sense):
    edges = [(0, True), (2 * MS, False), (24 * MS, True), (60 * MS, False)]
    found = heard(edges, 150 * MS, sense)
    assert inputs(found) == [(0, True), (60 * MS, False)]
    assert found[0][1] <= Source.WIRED.delay


def test_one_that_looked_like_a_spike_until_too_late_still_keeps_its_stamp():
    edges = [(0, True), (300, False), (24 * MS, True), (60 * MS, False)]
    assert inputs(heard(edges, 150 * MS, PIN)) == [(0, True), (60 * MS, False)]


def test_a_stall_in_mid_bounce_does_not_cost_the_first_stamp():
    debouncer = Debouncer()
    debouncer.edge(1, True, 0, 0)
    debouncer.edge(1, False, 300, 300)
    assert debouncer.advance(90 * MS) == []
    debouncer.edge(1, True, 20 * MS, 100 * MS)
    assert debouncer.advance(102 * MS) == [Button(0, 1, True)]


def test_a_spike_from_before_the_bounce_does_not_lend_its_stamp():
    edges = [(0, True), (MS, False), (27 * MS, True), (90 * MS, False)]
    assert inputs(heard(edges, sense=PIN)) == edges[2:]


def test_a_pulse_of_under_10_ms_is_no_press():
    assert heard([(0, True), (9 * MS, False)], sense=PIN) == []


def test_a_tap_whose_release_is_lost_ends_when_the_pin_was_last_seen_down():
    [_, (release, out)] = heard([(0, True), (80 * MS, False)], sense=PIN, lost={1})
    assert not release.down and 60 * MS <= release.at <= 80 * MS
    assert out < 300 * MS


def test_a_tap_at_99_whose_release_is_lost_loses_no_round_and_the_next_press_counts(table):
    table.begin(RED, BLUE, opening=99)
    chips = table.each("chips")
    pin = table.header.open().factory.pin(table.settings.buttons.pins[BLUE - 1])
    table.down(BLUE)
    table.wait(0.08)
    listener, pin.when_changed = pin.when_changed, None
    table.up(BLUE)
    pin.when_changed = listener
    table.wait(25)
    assert (table.each("chips"), table.state["faults"]) == (chips, [])
    table.hold(BLUE)
    assert table.each("chips") == [chips[0], chips[1] - 1]


@pytest.mark.parametrize("late", [0, 100 * MS])
@pytest.mark.parametrize("gap", [45 * MS, 120 * MS, 2000 * MS])
def test_a_lost_release_swallows_no_later_press(gap, late):
    again = 80 * MS + gap
    edges = [(0, True), (80 * MS, False), (again, True), (again + 80 * MS, False)]
    first, release, *second = inputs(heard(edges, late, PIN, lost={1}))
    assert (first, second) == (edges[0], edges[2:])
    assert release <= edges[1] and not release[1]


@pytest.mark.parametrize("late", [0, 100 * MS])
def test_whichever_edge_of_a_rattly_tap_is_lost_there_is_no_hold_and_the_next_tap_is_exact(late):
    random = Random(late)
    for _ in range(60):
        edges, meant = rattly_taps(random, 1)
        following = [(400 * MS, True), (460 * MS, False)]
        for place in range(len(edges)):
            found = inputs(heard(edges + following, late, PIN, lost={place}))
            assert found[-2:] == following, (edges, place)
            assert all(at <= meant[1][0] + 25 * MS for at, _ in found[:-2]), (edges, place)
            assert late or len(found) <= 4, (edges, place)


def test_a_spike_whose_end_is_lost_is_no_press():
    assert heard([(0, True), (500, False)], sense=PIN, lost={1}) == []


def test_half_a_spike_in_a_hold_does_not_end_it():
    edges = [(0, True), (900 * MS, False), (900 * MS + 50, True), (4000 * MS, False)]
    for half in (1, 2):
        assert inputs(heard(edges, sense=PIN, lost={half})) == [edges[0], edges[3]]


def test_a_button_that_is_up_is_not_watched_and_a_jammed_one_seldom():
    looks = []
    debouncer = Debouncer(lambda seat: looks.append(seat) or True)
    assert debouncer.due is None
    debouncer.levels(frozenset({1}), 0)
    while (now := debouncer.due) <= 60_000 * MS:
        debouncer.advance(now)
    assert len(looks) == 20 * 50 + 40


@given(st.integers(1, MS), st.integers(1_501, 30 * MS), st.integers(0, 150 * MS))
def test_spikes_are_no_press_wherever_the_second_falls(width, gap, late):
    assert heard([(0, True), (width, False), (gap, True), (gap + width, False)], late) == []


def test_a_spike_while_held_is_no_release():
    found = heard([(0, True), (50 * MS, False), (51 * MS, True), (90 * MS, False)])
    assert [input.at for input, _ in found] == [0, 90 * MS]


def test_edges_out_of_order_give_the_earliest_stamp_and_the_latest_level():
    debouncer = Debouncer()
    for at, down in [(300, True), (100, True), (200, False)]:
        debouncer.edge(1, down, at, 400)
    assert debouncer.advance(20 * MS) == [Button(100, 1, True)]


def test_half_a_spike_is_not_believed_while_the_pin_says_otherwise():
    debouncer = Debouncer(sense=lambda seat: False)
    debouncer.edge(1, True, 0, 0)
    assert debouncer.advance(12 * MS) == []
    debouncer.edge(1, False, 500, 80 * MS)
    assert (debouncer.advance(80 * MS), debouncer.advance(200 * MS)) == ([], [])
    assert debouncer.due is None


def test_a_last_edge_with_the_wrong_level_is_put_right_by_the_pin():
    assert heard([(0, True), (MS, False)], sense=lambda seat: True) == [
        (Button(0, 1, True), 163 * MS)
    ]


def test_a_tap_that_is_over_before_its_edges_arrive_still_counts():
    found = heard([(0, True), (60 * MS, False)], late=150 * MS, sense=lambda seat: False)
    assert found[0] == (Button(0, 1, True), 163 * MS)


def test_a_button_found_down_is_no_press_and_is_jammed_until_it_comes_up():
    debouncer = Debouncer()
    debouncer.levels(frozenset({2}), 0)
    assert (debouncer.advance(19_999 * MS), debouncer.due) == ([], 20_000 * MS)
    assert not debouncer.jammed
    assert (debouncer.advance(20_000 * MS), debouncer.jammed, debouncer.due) == ([], {2}, None)
    debouncer.edge(2, False, 30_000 * MS, 30_000 * MS)
    assert debouncer.advance(31_000 * MS) == [Button(30_000 * MS, 2, False)]
    assert not debouncer.jammed


def test_a_release_that_was_missed_ends_its_press_as_no_hold():
    debouncer = Debouncer()
    debouncer.edge(1, True, 5, 5)
    debouncer.advance(20 * MS)
    debouncer.edge(2, True, 4000 * MS, 4000 * MS)
    debouncer.levels(frozenset(), 4001 * MS)
    assert debouncer.advance(5000 * MS) == [Button(5, 1, False)]


def test_taps_that_all_arrive_at_once_are_each_a_press():
    debouncer = Debouncer()
    edges = [(0, True), (11_500, False), (100 * MS, True), (150 * MS, False), (200 * MS, True)]
    for at, down in edges:
        debouncer.edge(1, down, at, 200 * MS)
    assert debouncer.advance(212 * MS) == [Button(at, 1, down) for at, down in edges]
