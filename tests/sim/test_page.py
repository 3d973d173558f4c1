"""The virtual table in a browser."""

from pathlib import Path

import pytest

from ninetynine_pi.rules.moves import Join, SetTotal, SetTurn
from tests.browser import PHONE, TV, expect, in_both
from tests.sim.stepped import NO_KEYPAD
from tests.sim.visitor import soon, total_on

SIX_SEATS = (Path(__file__).parents[2] / "hardware/family/settings.toml").read_text()
FEW_CARDS = "[cards]\n1 = { code = 1, count = 5, add = 1 }\n2 = { code = 2, count = 3, add = 2 }"
SCREENS = [(320, 568), (568, 320), (390, 844), (844, 390), (810, 1010), (1366, 680), (1920, 1080)]
FLAWS = Path(__file__).with_name("flaws.js").read_text()


def take_a_turn(table, visitor):
    """By keyboard, as the advice says. Every person has their own key, and the first has Space."""
    seat = table.scene["hand"]["seat"]
    key = "qwertyuiop"[seat - 1]
    if "stuck" in (advice := visitor.advice):
        visitor.hold(key, 3.5)
        return
    assert advice.startswith(f"{table.state['turn']}, your turn")
    visitor.press("asdfg"[table.hand.index(table.safe_cards[0])], then=1)
    assert "hit your button to draw" in visitor.advice
    visitor.press(key, then=2)
    assert table.scene["seats"][seat - 1]["owed"] == 0


def play_to_a_winner(table, visitor):
    while not table.state["winner"]:
        if table.actions:
            visitor.press("Enter", then=4)
            table.command(SetTotal(99))  # It keeps each round short.
            visitor.wait(3)
        else:
            take_a_turn(table, visitor)


@pytest.mark.slow
def test_ten_people_play_to_a_winner_and_again(visit):
    table, visitor = visit("losses = 1\nhand = 1")
    visitor.press(*"qwertyuiop")
    assert len(table.state["players"]) == 10
    play_to_a_winner(table, visitor)
    assert (visitor.advice, table.state["kitty"]) == (f"{table.state['winner']} wins!", 9)
    visitor.button("Play again").dblclick()
    visitor.wait(9)
    assert (table.state["phase"], len(table.state["players"])) == ("lobby", 10)


@in_both
def test_a_newcomer_races_computers_after_one_key(visit):
    table, visitor = visit()
    page = visitor.page
    visitor.press("Enter")
    visitor.until(lambda: table.state["turn"] == "Red")
    visitor.wait(3)
    assert page.locator(".tag").all_inner_texts() == ["You\nSpace", *["Computer"] * 3]
    assert total_on(page) == table.state["total"]
    assert "lit" in visitor.seat(1).get_attribute("class").split()
    visitor.click(page.locator(".hand button").first)
    assert visitor.advice.startswith("Red: hit your button")
    visitor.press("Space")
    assert table.cards[0] == 3

    visitor.until(lambda: table.state["turn"] == "Red")
    visitor.wait(3)  # Or the last press could be an early one for this card.
    visitor.press("a")
    visitor.until(lambda: not table.state["players"][0]["owed"])
    assert table.cards[0] == page.locator(".hand button").count() == 2


@pytest.mark.slow
def test_two_people_share_a_mouse_and_a_keyboard(visit):
    table, visitor = visit()
    page, cards = visitor.page, visitor.page.locator(".hand button")
    visitor.seat(1).click()
    visitor.click(visitor.seat(2))
    assert page.locator(".tag kbd").all_inner_texts() == ["Space", "W"]
    visitor.press("Enter", then=3)

    place = cards.first.bounding_box()
    page.locator("#front").evaluate("""front => new MutationObserver(() => {
      for (const animation of document.getAnimations()) animation.pause();
    }).observe(front, { childList: true })""")
    for _ in range(2):  # A double click, so slow that Red's cards have taken the place of Blue's.
        page.mouse.click(place["x"] + 20, place["y"] + 40)
        visitor.wait(0.3, hurry=False)
    visitor.wait(0.5)
    assert (table.cards, page.inner_text(".whose .name")) == ([3, 2], "Red")
    visitor.click(page.get_by_label("The draw pile"), then=2)
    assert table.cards == [3, 3]

    visitor.press("a", then=1)
    visitor.press("a", then=1)
    visitor.press("Space", then=1)  # Both are owed a card.
    assert table.cards == [3, 2]

    page.get_by_label("Sound").uncheck()
    page.reload()
    expect(page.get_by_label("Sound")).not_to_be_checked()
    assert page.get_by_role("link", name="Scoreboard").bounding_box()["height"] >= 43


def test_the_six_seat_build_by_touch_with_an_ordinary_pack(visit):
    table, visitor = visit('deck = "nine-99"\nhand = 5', SIX_SEATS.partition("[rules]")[0], **PHONE)
    page = visitor.page
    assert (page.locator(".seat").count(), visitor.key("Pass").inner_text()) == (6, "K")
    visitor.button("Who is playing?").tap()
    for colour, role in {"Red": "Computer", "Green": "Person", "Orange": "Person"}.items():
        page.get_by_role("group", name=colour).get_by_role("button", name=role).tap()
    visitor.wait(1)
    page.get_by_role("group", name="Green").get_by_role("button", name="Nobody").tap()
    page.get_by_role("button", name="Back").tap()
    visitor.wait(1)
    visitor.button("Deal").tap()
    visitor.wait(3)
    assert [player["name"] for player in table.state["players"]] == ["Red", "Orange"]

    lay_a_card_with_two_values(table, visitor, "tap")
    table.app.outputs.sound.work()
    page.wait_for_function("heard.sounds")


def test_the_build_with_no_keypad_has_only_undo_and_menu(visit):
    table, visitor = visit('deck = "nine-99"\nhand = 5', NO_KEYPAD)
    assert visitor.page.locator("#keypad button").all_inner_texts() == ["Undo", "Menu"]
    table.deal_to(1, 2)
    visitor.wait(0)
    lay_a_card_with_two_values(table, visitor, "click")

    visitor.wait(5)
    visitor.type("m" * 7)
    assert visitor.advice.startswith("Tap Menu to step")
    visitor.hold("m", 1)
    assert visitor.advice.startswith("Paused")


def lay_a_card_with_two_values(table, visitor, how):
    table.command(SetTotal(50))
    visitor.wait(3)
    getattr(visitor.page.locator(".hand button", has_text=" or ").first, how)()
    visitor.wait(0.1)
    value = table.actions[1]
    getattr(visitor.page.locator(".action").last, how)()
    visitor.until(lambda: table.state["total"] == 50 + int(value))


@pytest.mark.slow
def test_cards_are_taught_and_checked_and_it_is_shut_down_and_switched_on(visit, tmp_path):
    (deck := tmp_path / "few.toml").write_text(FEW_CARDS)
    table, visitor = visit(f'deck = "{deck.as_posix()}"\nhand = 1')
    page = visitor.page

    def scan_all(keys):
        visitor.type(keys)
        scanned = []
        while table.hand:
            scanned.append(page.inner_text(".hand b"))
            visitor.press("a", then=0.2)
        assert table.app.outputs.view.frame.screen.headline.value == "All done!"
        visitor.wait(5)
        return scanned

    assert scan_all("m011") == scan_all("m013") == [*"11111222"]
    assert len(table.app.referee.table.enrolled) == 8

    table.deal_to(1, 2)
    visitor.type("m042")
    visitor.hold("m", 1)
    soon(lambda: table.table._actions.switched_off)
    visitor.press("a", "Backspace", then=200)
    assert (visitor.advice, table.cards) == ("The table is switched off.", [1, 1])
    visitor.click(visitor.button("Switch on"), then=3)
    assert page.inner_text("#keys-do") == "The keys lay cards"
    take_a_turn(table, visitor)


@pytest.mark.parametrize("screen", [PHONE, TV], ids=["touch", "mouse"])
@pytest.mark.slow
def test_all_is_in_sight_on_any_screen_with_ten_long_names_and_the_largest_hands(visit, screen):
    table, visitor = visit("hand = 5\nlosses = 9", **screen)

    def flaws():
        visitor.wait(0)
        for width, height in SCREENS:
            visitor.page.set_viewport_size({"width": width, "height": height})
            yield from (f"{width}x{height} {flaw}" for flaw in visitor.page.evaluate(FLAWS))

    assert list(flaws()) == []
    for seat in range(1, 11):
        table.command(Join(seat, f"{seat} Wolfgang Maximilian Amadeus von Mozart the Younger"))
    table.deal_to()
    table.command(SetTurn(1))
    table.lay(table.safe_cards[0])  # Its player now has the longest label.
    assert list(flaws()) == []


def test_with_shift_a_digit_is_no_number(visit):
    table, visitor = visit()
    visitor.type("m")
    menu = table.app.outputs.view.frame.screen
    visitor.press("Shift+Digit2")
    assert table.app.outputs.view.frame.screen == menu
    visitor.press("Digit2")
    assert table.app.outputs.view.frame.screen != menu
