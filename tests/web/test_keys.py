"""A table with no keypad and no scanner, whose card keys are on a paired phone."""

import pytest

from ninetynine_pi.signals import screens
from ninetynine_pi.web import parent
from tests.browser import expect
from tests.table import BLUE, RED
from tests.web.pages import SMALL, press, sticks_out

NO_KEYS = 'keypad.rows = []\nscanner.kind = "none"'
phone_only = pytest.mark.parametrize("build", [NO_KEYS])


def tap(phone, legend):
    phone.locator(".keys").get_by_role("button", name=legend, exact=True).click()


@phone_only
def test_the_lobby_says_how_to_open_the_keys_but_a_press_shows_its_seat(table):
    assert table.screen.for_keys and table.screen.url.endswith("/parent")
    table.tap(RED)
    assert isinstance(table.screen, screens.Lobby)
    table.wait(5)
    assert table.screen.code == table.app.referee.table.pairing.code


@phone_only
def test_a_phone_keys_cards_and_works_the_menu(table, phone, monkeypatch):
    table.until(lambda: isinstance(table.screen, screens.Lobby))
    phone.set_viewport_size(SMALL["viewport"])
    table.tap(RED, BLUE)
    for legend, total in ("5", 5), ("\N{MINUS SIGN}10", -5), ("Undo", 5):
        tap(phone, legend)
        table.until(lambda total=total: table.state["total"] == total)
        table.step(wait=0.05)  # For its release.
        table.wait(2)
    assert not sticks_out(phone)
    tap(phone, "Menu")
    table.until(lambda: table.state["keypad"] == "menu")
    table.step(wait=0.05)
    table.wait(0.1)
    first = table.screen
    monkeypatch.setattr(parent, "HOLD_SECONDS", 60)
    press(phone, "Choose")
    table.step(wait=30)  # Until the key goes down.
    table.wait(1)
    assert table.screen != first


@pytest.mark.parametrize("build", [f'{NO_KEYS}\nrules.deck = "king-99"'])
def test_the_keys_bear_the_names_of_the_decks_cards(table, phone):
    names = [card["name"] for card in table.state["cards"]]
    expect(phone.locator(".keys .face:enabled")).to_have_count(len(names))
    assert set(phone.locator(".keys .face:enabled").all_inner_texts()) == set(names)


@phone_only
def test_only_a_paired_phone_has_keys_and_a_wrong_one_is_named(table, caller):
    refusal = caller.send("key", "Revers")
    assert refusal.status == 400 and "did you mean Reverse" in refusal.problem
    caller.ask("POST", "/parent/unpair")
    assert caller.send("key", "7").status == 401


def test_a_table_with_its_own_keys_offers_none(table, caller):
    assert "keys" not in caller.get("/parent/choices").json
    assert caller.send("key", "7").status == 409
