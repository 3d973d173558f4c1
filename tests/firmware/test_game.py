"""The whole program, with every button and lamp behind the hub."""

import contextlib

import pytest

from ninetynine_pi.rules.text import SECOND
from tests.firmware.pico import MS, Pico
from tests.table import BLUE, GREEN, RED, Table

WRAP = 1 << 30


class HubTable(Table):
    def __init__(self, folder):
        port = folder / "ttyACM0"
        self.pico = Pico(port, 0, ticks=WRAP - 3 * SECOND, ppm=50)
        super().__init__(
            folder, f'[hub]\nenabled = true\nport = "{port}"\n[rules]\nlosses = 1', draws=False
        )
        self.pico.run_until(self.now)
        self.pico.plug_in()
        self.wait(0.1)

    def close(self):
        super().close()
        self.pico.unplug()

    def wait(self, seconds):
        end = self.now + round(seconds * SECOND)
        while self.now < end:
            super().wait(min(end - self.now, (50 if seconds > 1 else 10) * MS) / SECOND)
            self.pico.run_until(self.now)
            self.app.hub.work()
        self.step()

    def down(self, seat):
        self.pico.set(seat, True, self.now)

    def up(self, seat):
        self.pico.set(seat, False, self.now)

    def rattle(self, seat, after, bounce):
        """A tap that begins in a moment, and bounces for so many microseconds."""
        for n, at in enumerate((0, bounce // 2, bounce, 60 * MS)):
            self.pico.set(seat, n % 2 == 0, self.now + MS + after + at)


@pytest.fixture
def table(tmp_path):
    with contextlib.closing(HubTable(tmp_path)) as table:
        yield table


def test_a_game_is_played_to_its_winner_across_a_wrap_of_the_hubs_counter(table):
    table.begin(1, 4, 7, 10)
    for loser in 7, 1, 4:
        if table.state["phase"] == "deal":
            table.wait(2.1)
            table.tap(table.each("seat")[table.each("name").index(table.state["dealer"])])
            table.key(5)
        table.turn(99)
        while table.seat_on_turn != loser:
            table.turn("Pass")
        assert table.pico.lit == {loser}
        table.hold(loser)
    assert (table.state["winner"], table.state["faults"]) == ("Brown", [])


@pytest.mark.parametrize(("late", "cards"), [(-1500, 3), (900, 3), (1100, 2)])
def test_a_close_race_goes_by_first_contact_and_not_by_bounce(table, late, cards):
    table.begin(RED, BLUE, GREEN)
    table.key(3, 4)
    table.rattle(GREEN, after=2 * MS, bounce=200)
    table.rattle(BLUE, after=2 * MS + late, bounce=9 * MS)
    table.wait(0.5)
    assert table.each("cards") == [3, cards, 3]
    assert table.state["race"]["margin"] == pytest.approx(late / SECOND, abs=1e-5)


def test_unplugging_in_mid_race_costs_no_card(table):
    table.begin(RED, BLUE, GREEN)
    table.key(3, 4)
    table.pico.unplug()
    table.tap(BLUE)
    assert table.state["faults"] == ["hub"]
    table.pico.plug_in()
    table.wait(0.6)
    table.tap(GREEN)
    table.wait(0.5)
    assert (table.each("cards"), table.state["faults"]) == ([3, 3, 3], [])


def test_a_press_that_is_lost_in_a_reset_costs_no_card(table):
    table.begin(RED, BLUE, GREEN)
    table.key(3, 4)
    table.down(BLUE)
    table.pico.stalled = True
    table.wait(0.01)
    table.pico.stalled = False
    table.pico.restart()
    table.wait(0.05)
    table.tap(GREEN)
    table.wait(0.5)
    assert table.each("cards") == [3, 3, 3]


def test_a_button_that_is_down_as_the_hub_goes_or_comes_loses_no_round(table):
    table.begin(RED, BLUE, GREEN, opening=99)
    table.wait(3)
    table.down(BLUE)
    table.wait(0.1)
    table.pico.unplug()
    table.wait(4)
    table.pico.plug_in()
    table.wait(6)  # Until then, a scorekeeper may be about to key a card.
    assert table.state["asking"] == {"seat": BLUE}  # What was heard is a tap, with no card.
    table.key("Undo")
    assert (table.each("chips"), table.seat_on_turn) == ([1, 1, 1], BLUE)
    assert (table.state["faults"], table.pico.lit) == ([], {BLUE})
