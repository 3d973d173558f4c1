import math

import pytest

from ninetynine_pi.store.history import History
from tests.browser import expect, in_firefox
from tests.play.hands import LAPTOP, PLACES, TABLET, UPRIGHT, ByTouch, OnKeys
from tests.sim.visitor import total_on

RED, BLUE, GREEN = 1, 2, 3


def on_a_laptop(table, open_page):
    hands = OnKeys(table, open_page(**LAPTOP))
    hands.page.goto(table.address)
    return hands


def on_a_tablet(table, open_page):
    hands = ByTouch(table, page := open_page(**TABLET))
    page.goto(f"{table.url}/play")
    page.get_by_label("Pairing code").fill(table.app.referee.table.pairing.code)
    page.get_by_role("button", name="Pair").tap()
    return hands


def begin(hands, cards=None):
    hands.sit_down(3, cards)
    hands.tap(RED, BLUE, GREEN, apart=0.02, then=4)
    hands.wait(4)


def race(hands, first, second, margin):
    """Two cards are laid, and then their players press."""
    hands.tap("7", then=1.2)
    hands.tap("2", then=0.6)
    hands.tap(first, second, apart=margin, then=2)
    return hands.table.state["race"]["margin"]


@pytest.mark.parametrize("arrive", [on_a_laptop, on_a_tablet])
@pytest.mark.slow
def test_a_whole_game_with_close_races_a_reload_and_a_restart(stepped, open_page, arrive):
    table = stepped("losses = 1").serve()
    hands = arrive(table, open_page)
    page = hands.page
    begin(hands)
    hands.tap("5", then=2)
    assert (race(hands, BLUE, GREEN, 0.02), table.hands) == (-0.02, [3, 3, 3])

    page.reload()
    hands.wait(1)
    assert (race(hands, BLUE, RED, 0.02), table.hands) == (0.02, [2, 3, 3])
    table.app.outputs.sound.work()
    page.wait_for_function("heard.sounds")

    table.close()
    expect(page.locator("#lost")).to_be_visible()
    table.start()
    table.serve()
    hands.wait(4)
    assert not page.locator("#lost").is_visible()
    # Too close for a keyboard or a screen to tell.
    assert (race(hands, RED, GREEN, 0.004), table.hands) == (0, [2, 3, 3])
    hands.wait(3)
    assert total_on(page) == 32 and "32" in hands.pad(BLUE).inner_text()

    hands.tap("99", then=1)
    assert "Draw!" in hands.pad(BLUE).inner_text()
    hands.tap(BLUE, then=2)
    hands.hold(GREEN, 3.5)
    assert "Out" in hands.pad(GREEN).inner_text()
    hands.wait(4)
    hands.tap("99", then=2)
    hands.hold(RED, 3.5)
    assert "Blue wins!" in page.inner_text("#advice")
    table.app.outputs.store.work()
    assert [game.winner for game in History(table.folder).games(5, None)] == ["Blue"]
    hands.hold(GREEN, 3.5)
    assert table.state["phase"] == "lobby"


@in_firefox
def test_a_race_and_a_scan_in_firefox(stepped, open_page):
    table = stepped().serve()
    hands = on_a_laptop(table, open_page)
    begin(hands)
    hands.page.keyboard.type("99105192\n")
    hands.wait(2)
    assert (race(hands, GREEN, BLUE, 0.02), table.hands) == (0.02, [3, 2, 3])
    hands.wait(4)
    assert total_on(hands.page) == 14


def test_a_scanner_a_repeating_key_and_a_lost_release(stepped, open_page):
    table = stepped().serve()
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
    hands.wait(0.5)
    assert "another window" in page.inner_text("#cover") and not table.table.inputs.carrier
    page.click("#oled")
    hands.wait(4)
    assert table.table.inputs.carrier
    assert (table.state["phase"], table.state["kitty"]) == ("play", 0)


@pytest.mark.slow
def test_an_ordinary_pack_many_fingers_and_a_second_screen(stepped, open_page):
    table = stepped().serve()
    hands = on_a_tablet(table, open_page)
    page = hands.page
    begin(hands, "A king makes 99")
    hands.tap(RED, then=2)
    assert "K" in page.inner_text('[data-key="Pass"]')
    hands.work((BLUE, "palm"), True)
    hands.wait(4)
    hands.tap("1", then=1)
    assert page.text_content('[data-key="2"]') == "2+11"
    hands.tap("2", then=1)
    assert (table.state["total"], table.hands) == (11, [3, 2, 3])
    hands.tap(BLUE, (BLUE, "thumb"), apart=0.01, then=1)
    assert (table.state["asking"], table.hands) == (None, [3, 3, 3])

    laptop = on_a_laptop(table, open_page)
    laptop.choose("Real cards")
    laptop.wait(0)
    expect(page.locator("#cover")).to_contain_text("another screen")
    hands.choose("Play here")
    hands.wait(0)
    expect(laptop.page.locator("#cover")).to_contain_text("another screen")
    assert not page.locator("#cover").is_visible()


@pytest.mark.slow
def test_after_shut_down_the_page_says_that_the_table_is_off(stepped, open_page, monkeypatch):
    monkeypatch.setattr("ninetynine_pi.play.table.GOODBYE_SECONDS", 0)
    table = stepped().serve()
    hands = on_a_laptop(table, open_page)
    hands.sit_down(2)
    for key in ("Menu", "10", "4", "2"):
        hands.tap(key, then=0.5)
    hands.hold("Menu", 1.5)
    table.app.loop.run()  # It ends by itself.
    hands.page.wait_for_selector("#oled.off")
    table.close()
    expect(hands.page.get_by_text("The table is switched off.")).to_be_visible()


@pytest.mark.parametrize("screens", [[LAPTOP], [TABLET, UPRIGHT]], ids=["laptop", "tablet"])
def test_every_seat_is_big_in_sight_and_in_clockwise_order(stepped, open_page, screens):
    table = stepped().serve()
    hands = OnKeys(table, page := open_page(**screens[0]))
    page.goto(f"{table.address}#table")
    for screen in screens:
        page.set_viewport_size(screen["viewport"])
        width, height = screen["viewport"].values()
        for seats in (2, 3, 10):
            hands.wait(0)
            page.evaluate("seats => socket.send(JSON.stringify(['seats', seats]))", seats)
            hands.wait(0)
            places = {place["switch"]: place for place in page.evaluate(PLACES)}
            boxes = [places[seat] for seat in range(1, seats + 1)]
            assert min(min(box["width"], box["height"]) for box in boxes) > 100
            areas = [box["width"] * box["height"] for box in boxes]
            assert screen is LAPTOP or max(areas) < 2 * min(areas)
            assert all(0 <= b["x"] <= width - b["width"] + 0.1 for b in boxes)
            assert all(0 <= b["y"] <= height - b["height"] + 0.1 for b in boxes)
            middles = [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes]
            angles = [math.atan2(y - height / 2, x - width / 2) for x, y in middles]
            turned = [(angle - angles[0]) % math.tau for angle in angles]
            assert turned == sorted(turned)
            assert places["5"]["height"] >= 48


@pytest.mark.slow
def test_the_first_screen_leads_to_practice_and_to_the_other_pages(stepped, open_page, monkeypatch):
    monkeypatch.setattr("ninetynine_pi.sim.actions.TO_SIT_DOWN", 0)
    table = stepped().serve()
    page = open_page(f"{table.address}#table", **LAPTOP)
    page.click("#home")
    with page.expect_popup() as parents:
        page.get_by_role("link", name="Parent's page").click()
    expect(parents.value.get_by_role("button", name="History")).to_be_visible()
    page.get_by_role("link", name="Practice").click()
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    expect(page.locator(".hand button")).to_have_count(3)
    table.wait(1)
    assert table.state["players"] == []
    assert not page.get_by_role("link", name="Scoreboard").is_visible()
    page.get_by_role("link", name="First screen").click()
    expect(page.get_by_role("button", name="Real cards")).to_be_visible()


def test_the_button_of_a_player_whose_card_was_missed_asks_for_it(stepped, open_page):
    hands = on_a_laptop(stepped().serve(), open_page)
    begin(hands)
    hands.tap("5", then=2)
    hands.tap("3", then=1)
    hands.tap(BLUE, then=3)
    hands.tap(GREEN, then=5)
    hands.wait(0.2)
    asking = ["What card?" in hands.pad(seat).inner_text() for seat in (RED, BLUE, GREEN)]
    assert asking == [False, False, True]
    hands.tap("4", then=2)
    assert total_on(hands.page) == 12 and "What card?" not in hands.pad(GREEN).inner_text()
