import math
import time

import pytest

from ninetynine_pi.store.history import History
from tests.browser import expect
from tests.play.hands import LAPTOP, TABLET, UPRIGHT, ByTouch, OnKeys
from tests.sim.visitor import total_on

RED, BLUE, GREEN = 1, 2, 3


def on_a_laptop(table, open_page):
    hands = OnKeys(table, open_page(**LAPTOP))
    hands.page.goto(table.address)
    return hands


def on_a_tablet(table, open_page):
    hands = ByTouch(table, page := open_page(**TABLET))
    page.goto(f"{table.url}/play")
    page.get_by_label("Pairing code").fill(table.code)
    page.get_by_role("button", name="Pair").tap()
    return hands


def begin(hands, cards=None):
    hands.sit_down(3, cards)
    hands.tap(RED, BLUE, GREEN, apart=0.02, then=4)
    hands.wait(4)


def cards(table):
    return [player["cards"] for player in table.state["players"]]


@pytest.mark.parametrize("arrive", [on_a_laptop, on_a_tablet])
def test_a_whole_game_with_close_races_a_reload_and_a_restart(running, open_page, arrive):
    table = running("losses = 1")
    hands = arrive(table, open_page)
    page, sounds = hands.page, []
    begin(hands)
    hands.tap("5", then=2)

    def race(first, second, margin):
        hands.tap("7", then=1.2)
        hands.tap("2", then=0.6)
        last = table.state["race"]
        hands.tap(first, second, apart=margin, then=2)
        hands.until(lambda: table.state["race"] != last)
        return table.state["race"]

    assert race(BLUE, GREEN, 0.02)["margin"] == pytest.approx(-0.02, abs=0.002)
    assert cards(table) == [3, 3, 3]

    page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: sounds.append(frame[:4])))
    before = table.table.inputs.carrier
    page.reload()
    hands.until(lambda: table.table.inputs.carrier not in (None, before))
    assert race(BLUE, RED, 0.02)["margin"] == pytest.approx(0.02, abs=0.002)
    assert cards(table) == [2, 3, 3]
    assert b"RIFF" in sounds

    table.close()
    expect(page.locator("#lost")).to_be_visible()
    table.start()
    expect(page.locator("#lost")).to_be_hidden()
    hands.wait(4)
    assert race(RED, GREEN, 0.004)["margin"] == 0  # Too close for a keyboard or a screen to tell.
    assert cards(table) == [2, 3, 3]
    hands.wait(3)
    assert total_on(page) == 32
    expect(hands.pad(BLUE)).to_contain_text("32")

    hands.tap("99", then=1)
    expect(hands.pad(BLUE)).to_contain_text("Draw!")
    hands.tap(BLUE, then=2)
    hands.hold(GREEN, 3.5)
    expect(hands.pad(GREEN)).to_contain_text("Out")
    hands.wait(4)
    hands.tap("99", then=2)
    hands.hold(RED, 3.5)
    expect(page.locator("#advice")).to_contain_text("Blue wins!")
    hands.until(lambda: [game.winner for game in History(table.folder).games(5, None)] == ["Blue"])
    hands.hold(GREEN, 3.5)
    hands.until(lambda: table.state["phase"] == "lobby")


def test_a_scanner_a_repeating_key_and_a_lost_release(running, open_page):
    table = running()
    hands = on_a_laptop(table, open_page)
    page = hands.page
    begin(hands)
    page.focus("#home")  # Which the scanner's Enter must not press.
    page.keyboard.type("99105192\n")
    hands.wait(2)
    assert (table.state["total"], table.state["turn"]) == (5, "Blue")

    for _ in range(4):  # All but the first are repeats.
        page.keyboard.down("Equal")
        hands.wait(0.6)
    page.keyboard.up("Equal")
    hands.tap(BLUE, then=2)
    assert (table.state["total"], table.state["turn"]) == (99, "Green")

    page.keyboard.down("Space")  # Held for 3 s, it would lose Green the round.
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(page.locator("#cover")).to_contain_text("another window")
    hands.until(lambda: table.table.inputs.carrier is None)
    page.click("#oled")
    hands.wait(4)
    assert (table.state["phase"], table.state["kitty"]) == ("play", 0)


def test_an_ordinary_pack_many_fingers_and_a_second_screen(running, open_page):
    table = running()
    hands = on_a_tablet(table, open_page)
    page = hands.page
    begin(hands, "A king makes 99")
    hands.tap(RED, then=2)
    expect(page.locator('[data-key="Pass"]')).to_contain_text("K")
    hands.work((BLUE, "palm"), True, time.time())
    hands.wait(4)
    hands.tap("1", then=1)
    expect(page.locator('[data-key="2"]')).to_have_text("2+11")
    hands.tap("2", then=1)
    assert (table.state["total"], cards(table)) == (11, [3, 2, 3])
    hands.tap(BLUE, (BLUE, "thumb"), apart=0.01, then=1)
    assert (table.state["asking"], cards(table)) == (None, [3, 3, 3])

    laptop = on_a_laptop(table, open_page).page
    laptop.get_by_role("button", name="Real cards").click()
    expect(page.locator("#cover")).to_contain_text("another screen")
    page.get_by_role("button", name="Play here").tap()
    expect(laptop.locator("#cover")).to_contain_text("another screen")
    expect(page.locator("#cover")).to_be_hidden()


@pytest.mark.parametrize("screen", [LAPTOP, TABLET, UPRIGHT])
def test_every_seat_is_big_in_sight_and_in_clockwise_order(running, open_page, screen):
    table = running()
    hands = OnKeys(table, open_page(**screen))
    hands.page.goto(table.address)
    width, height = screen["viewport"].values()
    for seats in (2, 3, 10):
        hands.sit_down(seats)
        boxes = [hands.pad(seat).bounding_box() for seat in range(1, seats + 1)]
        assert min(min(box["width"], box["height"]) for box in boxes) > 100
        areas = [box["width"] * box["height"] for box in boxes]
        assert screen is LAPTOP or max(areas) < 2 * min(areas)
        assert all(0 <= b["x"] <= width - b["width"] for b in boxes)
        assert all(0 <= b["y"] <= height - b["height"] for b in boxes)
        middles = [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes]
        angles = [math.atan2(y - height / 2, x - width / 2) for x, y in middles]
        turned = [(angle - angles[0]) % math.tau for angle in angles]
        assert turned == sorted(turned)
        assert hands.page.locator('[data-key="5"]').bounding_box()["height"] >= 48
        hands.page.click("#home")


def test_the_first_screen_leads_to_practice_and_to_the_other_pages(running, open_page):
    table = running()
    page = open_page(table.address, **LAPTOP)
    with page.expect_popup() as parents:
        page.get_by_role("link", name="Parent's page").click()
    expect(parents.value.get_by_role("button", name="History")).to_be_visible()
    page.get_by_role("link", name="Practice").click()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".hand button")).to_have_count(3)
    assert table.state["players"] == []
    expect(page.get_by_role("link", name="Scoreboard")).to_be_hidden()
    page.get_by_role("link", name="First screen").click()
    expect(page.get_by_role("button", name="Real cards")).to_be_visible()
