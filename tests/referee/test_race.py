"""The draw race as players meet it. Blue has laid a card, and Green the next."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ninetynine_pi.rules.moves import Draw, SetTotal, Word
from ninetynine_pi.signals.messages import Who
from ninetynine_pi.signals.screens import PhotoFinish
from tests.table import BLUE, GREEN, RED, Table


@pytest.fixture
def race(table):
    table.begin(RED, BLUE, GREEN)
    table.key(1, 2)
    table.calls()
    return table


def deliver(table, edges, late=None):
    """Edges are (milliseconds from now, seat, down); `late` holds each seat's delay."""
    start, late = table.now, late or {}
    for ms, seat, down in sorted(edges, key=lambda edge: edge[0] + late.get(edge[1], 0)):
        table.wait((start + round((ms + late.get(seat, 0)) * 1000) - table.now) / 1e6)
        table.header.button(seat, down, at=start + round(ms * 1000))
    table.wait(0.4)


def tap(seat, at, bounces=(), length=60):
    """`bounces` are even in number, and are times after each edge."""
    times = [at, *(at + b for b in bounces), at + length, *(at + length + b for b in bounces)]
    return [(ms, seat, index % 2 == 0) for index, ms in enumerate(times)]


def test_the_next_player_reaching_the_pile_first_costs_a_card_and_shows_the_margin(race):
    deliver(race, tap(GREEN, 0) + tap(BLUE, 50))
    assert (race.each("cards"), race.each("owed")) == ([3, 2, 3], [0, 0, 0])
    assert race.screen == PhotoFinish(
        Who(3, "Green"), Who(2, "Blue"), 50_000, "Blue loses a card", 8
    )
    assert race.calls() == ["DRAW", "TOO_LATE"]
    assert race.state["race"] == {"seat": 2, "rival": 3, "margin": 0.05, "kept": False}


@pytest.mark.parametrize(
    ("blue_at", "verdict"),
    [(70, "Blue is safe"), (100, "Dead heat: both draw"), (101, "Dead heat: both draw")],
)
def test_a_close_call_that_is_safe_shows_its_margin(race, blue_at, verdict):
    deliver(race, tap(GREEN, 100) + tap(BLUE, blue_at))
    assert race.each("cards") == [3, 3, 3]
    assert (race.screen.verdict, race.screen.margin) == (verdict, abs(100 - blue_at) * 1000)


def test_a_head_start_lets_a_small_child_be_late(new_table):
    table = new_table("[rules]\nhead_start = {Blue = 0.5}")
    table.begin(RED, BLUE, GREEN)
    table.key(1, 2)
    deliver(table, tap(GREEN, 0) + tap(BLUE, 500))
    assert (table.each("cards"), table.screen.verdict) == ([3, 3, 3], "Head start: both draw")


def test_a_player_who_never_presses_is_told_once(race):
    race.tap(GREEN)
    race.wait(6)
    assert race.calls() == ["DRAW", "LOST_CARD"]


def test_no_loss_is_called_while_a_winning_press_may_be_on_its_way(race):
    deliver(race, tap(BLUE, 0) + tap(GREEN, 2), late={BLUE: 150})
    assert race.each("cards") == [3, 3, 3]
    assert not {"LOST_CARD", "TOO_LATE"} & set(race.calls())


def test_a_late_press_takes_the_card_from_one_that_arrived_first(race):
    deliver(race, tap(GREEN, 0) + tap(BLUE, 2), late={GREEN: 150})
    assert race.each("cards") == [3, 2, 3]
    assert race.calls().count("TOO_LATE") == 1


def test_mashing_after_a_press_that_turned_out_too_late_does_not_change_its_margin(race):
    deliver(race, tap(GREEN, 0) + tap(BLUE, 2) + tap(BLUE, 102), late={GREEN: 20})
    assert (race.state["race"]["margin"], race.calls().count("TOO_LATE")) == (0.002, 1)


BOUNCES = st.lists(st.integers(1, 1000), unique=True, max_size=8).map(
    lambda times: [time / 100 for time in sorted(times)[len(times) % 2 :]]
)


@settings(max_examples=30)
@given(
    gap=st.integers(-50_000, 50_000) | st.integers(998, 1002),
    bounces=st.tuples(BOUNCES, BOUNCES),
    late=st.tuples(st.integers(0, 150), st.integers(0, 150)),
    spike=st.tuples(st.sampled_from([BLUE, GREEN]), st.integers(0, 29), st.integers(1, 10)),
    mashed=st.booleans(),
)
def test_bounce_spikes_mashing_and_late_delivery_change_no_verdict(
    tmp_path_factory, gap, bounces, late, spike, mashed
):
    table = Table(tmp_path_factory.mktemp("race"), draws=False)
    table.begin(RED, BLUE, GREEN)
    table.key(1, 2)
    seat, at, tenths = spike
    edges = [(at, seat, True), (at + tenths / 10, seat, False)]
    for again in range(0, 300 if mashed else 1, 100):
        edges += tap(GREEN, 100 + again, bounces[0]) + tap(
            BLUE, 100 + again + gap / 1000, bounces[1]
        )
    deliver(table, edges, {GREEN: late[0], BLUE: late[1]})
    table.close()
    assert table.each("cards") == [3, 3 if gap <= 1000 else 2, 3]
    assert table.state["race"]["margin"] == pytest.approx(gap / 1e6)
    assert table.calls().count("TOO_LATE") == (gap > 1000)


def test_a_button_held_since_power_on_is_no_press(race):
    race.restart(held=[GREEN])
    race.wait(5)
    assert race.each("owed") == [0, 1, 1]


def test_a_press_before_its_card_is_recorded_with_it(table):
    table.begin(RED, BLUE, GREEN)
    table.tap(BLUE)
    table.wait(2.7)
    table.key(1)
    assert (table.each("cards"), table.each("owed")) == ([3, 3, 3], [0, 0, 0])


def press_arrives_after_the_first_card(table, seat):
    table.begin(RED, BLUE, GREEN)
    pressed = table.now
    table.wait(0.02)
    table.key(1)
    table.header.button(seat, True, at=pressed)
    table.wait(0.1)


def test_an_early_press_that_arrives_after_its_card_still_counts(table):
    press_arrives_after_the_first_card(table, BLUE)
    assert table.each("owed") == [0, 0, 0]


def test_a_press_whose_card_never_comes_is_answered_only_on_turn(table):
    table.begin(RED, BLUE, GREEN)
    table.calls()
    table.tap(GREEN)
    table.wait(4)
    assert table.calls() == []
    table.tap(BLUE)
    table.wait(7.5)
    assert table.calls() == ["WHAT_CARD"]


@pytest.fixture
def pressed_early(table):
    table.begin(RED, BLUE, GREEN)
    table.wait(2)
    table.turn(1, 2, 3)
    table.key(1)
    table.wait(2)
    table.tap(GREEN)
    table.key(2)
    return table


def test_an_early_press_wins_no_race(pressed_early):
    pressed_early.wait(0.8)
    pressed_early.tap(BLUE)
    pressed_early.wait(1)
    assert pressed_early.each("cards") == [3, 3, 3]


def test_an_early_press_that_would_cut_someone_off_counts_a_second_later(pressed_early):
    pressed_early.wait(2)
    assert (pressed_early.each("cards"), pressed_early.each("owed")) == ([3, 2, 3], [0, 0, 0])


def test_an_early_press_is_recorded_before_the_next_card_and_so_is_safe(pressed_early):
    pressed_early.key(3)
    pressed_early.tap(RED)
    pressed_early.wait(1)
    assert pressed_early.each("cards") == [3, 2, 3]


def test_a_press_just_after_losing_a_card_does_not_wait_for_the_next(race):
    race.tap(GREEN)
    race.wait(2.5)
    race.tap(BLUE)
    race.wait(1)
    race.key(1)
    race.wait(2)
    race.key(2)
    assert race.each("owed") == [1, 1, 0]


def test_a_press_long_after_losing_a_card_waits_like_any_other(race):
    race.tap(GREEN)
    race.wait(3.1)
    race.tap(BLUE)
    race.turn(1)
    race.key(1)
    assert race.each("owed") == [0, 0, 0]


def test_a_typo_costs_no_card(table):
    table.begin(RED, BLUE, GREEN)
    table.turn(6)
    table.key("Undo")
    assert table.screen.detail == "Blue's 6"
    table.restart()
    table.key(9)
    assert (table.state["total"], table.each("owed")) == (14, [0, 0, 0])
    table.turn(1, 1)
    table.key(1)
    assert table.each("owed") == [0, 1, 0]


def test_an_undone_card_that_was_not_drawn_for_earns_no_press(table):
    table.begin(RED, BLUE, GREEN)
    table.key(6, "Undo", 9)
    assert table.each("owed") == [0, 1, 0]


def test_what_was_drawn_for_a_typo_is_forgotten_with_the_round(table):
    table.begin(RED, BLUE, opening=99)
    table.turn("Pass")
    table.key("Undo")
    table.hold(BLUE)
    table.lay(5, 1, 2)
    table.wait(2)
    assert (table.each("owed"), table.each("cards")) == ([1, 1], [2, 2])


def test_the_menu_cannot_cost_a_card(race):
    race.key("Menu")
    race.tap(GREEN)
    race.wait(20)
    race.key("Undo")
    race.tap(BLUE)
    race.wait(2)
    assert race.each("cards") == [3, 3, 3]


def test_a_head_start_does_not_run_out_during_a_pause(new_table):
    table = new_table("[rules]\nhead_start = 1")
    table.begin(RED, BLUE, GREEN)
    table.key(1, 2)
    table.tap(GREEN)
    table.menu("Pause")
    table.wait(60)
    table.key(5)
    assert (table.state["paused"], table.state["total"]) == (True, 8)
    table.hold(RED, 1.05)
    table.tap(BLUE)
    assert (table.state["paused"], table.each("cards")) == (False, [3, 3, 3])


def test_the_last_race_can_be_shown_again(race):
    deliver(race, tap(GREEN, 0) + tap(BLUE, 20))
    race.turn(1)
    race.menu("Last race")
    assert race.screen.margin == 20_000


def test_a_lamp_is_steady_for_the_turn_blinks_while_owed_and_answers_a_press(new_table):
    table = new_table("[buttons]\npins = [17, 27, 22]\n[lamps]\npins = [4, 7, 8]")
    table.begin(RED, BLUE, GREEN)
    table.key(1)
    seen = set()
    for _ in range(8):
        table.wait(0.1)
        seen.add(table.header.lit)
    assert seen == {frozenset({GREEN}), frozenset({BLUE, GREEN})}
    table.down(RED)
    table.down(GREEN)
    table.wait(0.012)
    assert table.header.lit - {BLUE} == {RED}


@pytest.mark.parametrize("restart", [False, True])
def test_a_pause_cannot_cost_a_card(race, restart):
    race.menu("Pause")
    race.tap(BLUE, GREEN)
    if restart:
        race.restart()
    race.hold(RED, 1.3)
    race.turn(1)
    assert race.each("cards") == [3, 3, 3]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("pressed", [-30, 500])
def test_a_hand_on_its_way_as_its_card_is_undone_has_drawn_for_the_next(table, pressed, restart):
    table.begin(RED, BLUE, GREEN)
    table.key(7)
    table.wait(0.1)
    undone = table.now
    table.key("Undo")
    deliver(table, tap(BLUE, pressed + (undone - table.now) / 1000), late={BLUE: 140})
    table.wait(5)
    if restart:
        table.restart()
    table.key(8)
    assert (table.state["total"], table.each("owed")) == (13, [0, 0, 0])


def test_a_typo_that_ended_the_round_costs_nobody_a_card(new_table):
    table = new_table('[rules]\nbust = "lose"')
    table.begin(RED, BLUE, GREEN, opening=99)
    table.key("Pass", 5)
    table.wait(1)
    table.tap(BLUE, GREEN)
    table.key("Undo", hold=1)
    table.key("Pass")
    table.turn("Pass")
    assert table.each("cards") == [3, 3, 3]


def test_a_refused_card_does_not_hurry_an_early_press(table):
    table.begin(RED, BLUE, GREEN, opening=99)
    table.key("Pass")
    table.tap(GREEN)
    table.key("Pass", 5)
    table.tap(BLUE)
    table.wait(2)
    assert table.each("cards") == [3, 3, 3]


def draws(table):
    """The last two."""
    log = table.app.referee.table.live_game.game.log
    return [(entry.move.seat, not entry.refusal) for entry in log if isinstance(entry.move, Draw)][
        -2:
    ]


def test_only_the_first_press_that_is_too_late_is_recorded(race):
    race.tap(GREEN, BLUE, BLUE, BLUE)
    assert draws(race) == [(GREEN, True), (BLUE, False)]


def test_a_real_press_replaces_one_that_was_put_off_and_races(pressed_early):
    pressed_early.tap(GREEN, BLUE)
    pressed_early.lay(1, 3)
    pressed_early.wait(2)
    assert draws(pressed_early) == [(GREEN, True), (BLUE, False)]


def test_a_press_that_the_referee_made_is_not_called_as_a_race(pressed_early):
    pressed_early.wait(0.85)
    pressed_early.tap(BLUE)
    pressed_early.wait(1)
    assert (pressed_early.state["race"], draws(pressed_early)[-1]) == (None, (GREEN, True))


def test_an_early_press_outlasts_a_refused_card_but_not_the_round(table):
    table.begin(RED, BLUE, opening=99)
    table.tap(BLUE)
    table.key(5, "Pass")
    assert table.each("owed") == [0, 0]
    table.tap(BLUE)
    table.command(Word.STUCK)
    table.lay(5, 1, 2)
    table.wait(2)
    assert table.each("owed") == [1, 1]


def test_a_late_press_does_not_take_another_seats_card_for_its_own(table):
    press_arrives_after_the_first_card(table, GREEN)
    table.key(2)
    table.tap(BLUE)
    table.wait(1)
    assert table.each("owed") == [0, 0, 0]


def test_undoing_a_correction_or_pressing_from_an_empty_seat_gives_no_card(table):
    table.begin(RED, BLUE, GREEN)
    table.command(SetTotal(50))
    table.key("Undo")
    table.tap(9)
    table.key(1)
    assert (draws(table), table.each("owed")) == ([], [0, 1, 0])
