"""People and their help on the parent's page, against the whole program."""

from playwright.sync_api import expect

from ninetynine_pi.rules.moves import SetName
from ninetynine_pi.signals.commands import NewGame, read_command
from tests.table import BLUE, RED
from tests.web.pages import enter, press
from tests.web.real import on_disk


def players(caller):
    return caller.get("/parent/games").json["games"][0]["players"]


def test_a_person_is_picked_helped_renamed_and_deleted_from_the_phone(table, caller, phone):
    table.command(SetName(RED, "Mia"))
    table.begin(RED, BLUE)
    table.command(NewGame())
    on_disk(caller, {1: False})
    press(phone, "Players")
    phone.get_by_role("region", name="Seat 1", exact=True).get_by_label("Help").select_option("3")
    table.until(lambda: table.state["seats"][0]["help"] == 3)
    phone.get_by_label("Who has seat 4").select_option("Mia")
    table.until(lambda: table.state["seats"][3]["help"] == 3)
    enter(phone.get_by_label("New name for Mia"), "<i>Amelia")
    table.until(lambda: table.state["seats"][3]["name"] == "<i>Amelia")
    assert players(caller) == ["<i>Amelia", "Blue"]
    phone.get_by_label("Delete <i>Amelia").click()
    table.until(lambda: not table.state["people"])
    assert players(caller) == ["Red", "Blue"]


def test_the_phone_says_when_a_full_hand_leaves_no_room_for_a_card_more(table, phone):
    for line in ("set name seat 1, Mia", "help seat 1 3", "set rule hand 5"):
        table.command(read_command(line))
    press(phone, "Players")
    note = phone.get_by_text("Five cards is the most, so Mia has no more than the others.")
    expect(note).to_be_visible()
    table.command(read_command("set rule hand 4"))
    expect(note).to_have_count(0)


def test_a_change_that_the_table_would_refuse_leaves_past_games_alone(table, caller):
    table.command(SetName(RED, "Mia"))
    table.begin(RED, BLUE)
    table.command(NewGame())
    on_disk(caller, {1: False})
    for id, name, status in [(1, "Blue", 409), (1, "a, b", 400), (2, "Bo", 404), ("x", "Bo", 400)]:
        assert caller.send(f"people/{id}", name).status == status
    table.wait(2)
    table.key(5)
    assert "Mia is in the game" in table.state["why_no_change"]["1"]
    assert "in the game" in caller.ask("DELETE", "/parent/people/1").problem
    assert caller.get("/parent/games").json["games"][-1]["players"] == ["Mia", "Blue"]
