import pytest

from tests.page.hands import LAPTOP, ByTouch, OnKeys
from tests.play.conftest import stepped
from tests.sim.conftest import sim

__all__ = ["sim", "stepped"]


@pytest.fixture
def arrive(open_page):
    """`arrive(table, screen)` opens its page, for fingers if that screen takes them."""

    def arrive(table, screen=LAPTOP):
        hands = (ByTouch if screen.get("has_touch") else OnKeys)(table, open_page(**screen))
        hands.page.goto(table.address)
        hands.wait(0)
        return hands

    return arrive
