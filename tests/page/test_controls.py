"""The page's controls, advice and set-up, with no browser: messages in, and the scene out."""

import json

import pytest

from ninetynine_pi.cli import main
from ninetynine_pi.referee.roster.groups import Groups
from ninetynine_pi.rules.moves import Pardon, SetHand, SetTotal, Word
from ninetynine_pi.signals.commands import AsInstalled, GiveHelp
from ninetynine_pi.signals.inputs import Away, Command
from tests.play.stepped import control, player

RED, BLUE, GREEN, YELLOW = 1, 2, 3, 4
FAMILY = [player("Mum"), player("Bo"), player("Mia")]


@pytest.fixture
def family(stepped):
    """`family(deck, game)` gives a table and its page, with Bo to play on 0, or on an opening 5."""

    def family(deck="king-99", game="usual", rules="", begun=True):
        table = stepped(rules)
        page = table.open()
        table.ask("start", "form", FAMILY, deck, game)
        table.wait(4)
        if begun:
            page.tap("5" if deck == "classic" else RED, then=3)
        return table, page

    return family


def order(table, payload):
    table.app.inbox.post(Command(table.now, 0, payload))
    table.wait(4)


def labels(controls):
    return [each["label"] for each in controls]


def test_a_card_is_corrected_to_the_one_that_is_named_and_the_trace_agrees(family, capsys):
    table, page = family()
    for seat, card in (BLUE, "8"), (GREEN, "j"), (RED, "7"):
        page.type(card, then=1)
        page.tap(seat, then=2)
    table.do("Mum", "It was another card")
    assert labels(table.scene["choices"]["items"]) == [*"A23456789", "10", *"JQK"]
    table.do("Q")
    assert table.state["total"] == 28
    table.do("Mum", "It was another card")
    page.type("-", then=1)
    assert table.scene["choices"]
    table.do("10")
    assert (table.state["total"], table.scene["choices"]) == (8, None)

    table.app.outputs.store.work()
    assert main(["export", "--inputs", "--data", str(table.folder)]) == 0
    (trace := table.folder / "trace").write_text(capsys.readouterr().out)
    assert main(["trace", str(trace), "--json"]) == 0
    replayed = json.loads(capsys.readouterr().out.splitlines()[-1])["state"]
    assert (replayed["players"], replayed["total"]) == (table.state["players"], 8)


@pytest.mark.parametrize(
    ("deck", "typed", "card"),
    [
        *(("king-99", letter.lower(), letter) for letter in "JQK"),
        *(("king-99", "10", "10"), ("king-99", "-", None), ("king-99", "=", None)),
        *(("classic", "p", "Pass"), ("classic", "r", "Reverse"), ("classic", "99", "99")),
        *(("classic", "-10", "-10"), ("classic", "q", "5")),
    ],
)
def test_typing_what_is_on_a_card_plays_that_card_and_no_other(family, deck, typed, card):
    table, page = family(deck)
    page.type(typed, then=2)
    assert (table.state["card"] and table.state["card"]["name"]) == card


def test_a_letter_goes_by_what_is_printed_on_a_french_keyboard(family):
    table, page = family()
    for down in (True, False):
        page.send("type", "KeyA", down, "q")
        table.wait(0.2)
    assert table.state["card"]["name"] == "Q"


def test_an_ace_asks_its_value_and_a_second_a_is_no_answer(family):
    table, page = family()
    page.type("a", then=1)
    page.type("a", then=1)
    assert table.scene["advice"] == "Bo: what does your A count?"
    table.do("11")
    assert table.state["total"] == 11


def test_where_totals_are_called_only_a_card_with_no_sum_has_a_key(family):
    table, page = family(game="Call it yourself")
    assert [key["name"] for key in table.scene["keys"]] == [*"1234567890-K"]
    assert table.scene["advice"] == "Bo: lay a card, type the new total, and hit your button."
    page.type("ajq", then=1)
    page.type("10", then=1)
    page.tap(BLUE, then=2)
    assert table.state["total"] == 10
    page.type("k", then=1)
    page.tap(GREEN, then=2)
    assert (table.state["total"], table.hands) == (99, [3, 3, 3])


def test_a_menu_shows_every_item_of_the_boxs_and_a_late_click_does_nothing(family):
    table, page = family()
    page.tap("Menu", then=1)
    assert len(table.scene["choices"]["items"]) == len(table.app.outputs.view.frame.screen.items)
    first = control(table.scene, "New game")["id"]
    table.do("Fix the table")
    table.ask("do", first)
    assert table.scene["choices"]["title"] == "Fix the table"
    assert control(table.scene, "Tap a button")["value"] == "if broken"
    table.do("Total")
    page.type("42", then=0.5)
    table.do("Done")
    assert table.state["total"] == 42


def test_house_rules_can_be_read_without_the_manual(family):
    table, page = family()
    page.tap("Menu", then=1)
    table.do("House rules")
    rows = {f"{item['label']} {item['value']}" for item in table.scene["choices"]["items"]}
    plain = {"The total is shown", "Big card is taken back", "Both draw within 0.001 s"}
    assert plain | {"Rounds till one is left"} < rows


def test_an_extra_card_in_mid_round_is_said_to_come_with_the_next_deal(family):
    table, _ = family()
    table.app.inbox.post(Command(table.now, 0, GiveHelp(BLUE, 3)))
    table.wait(0.5)
    assert "next deal" in table.scene["screen"]


def test_a_seat_says_why_it_lost_a_card_until_that_is_given_back(family):
    table, page = family()
    page.type("7", then=1.2)
    page.type("2", then=0.6)
    page.tap(GREEN, then=20)
    reasons = [seat["why_short"] for seat in table.scene["seats"]]
    assert reasons == ["", "Lost a card: Mia drew first", ""]
    order(table, Pardon(BLUE))
    assert not table.scene["seats"][1]["why_short"]


def test_a_latecomer_has_words_and_a_key_and_moves_nobody_elses(family):
    table, _ = family()
    keys = [seat["hint"] for seat in table.scene["seats"]]
    for name in ("Gran", "Zed"):
        table.ask("join", "form", name, False)
    table.ask("leave", 5)
    *others, gran = table.scene["seats"]
    assert (gran["name"], gran["standing"]) == ("Gran", "waiting")
    assert [seat["hint"] for seat in others] == keys
    assert table.scene["set_up"]["players"][-1]["name"] == "Gran"
    table.ask("join", "form", "gran", False)
    assert "is taken" in table.scene["answer"]["problem"]
    order(table, SetTotal(99))
    order(table, Word.STUCK)
    table.ask("leave", BLUE)
    assert [s["name"] for s in table.scene["seats"] if s["standing"] == "in"] == [
        "Mum",
        "Mia",
        "Gran",
    ]


def test_the_advice_follows_the_game(family):
    table, page = family("classic", "Up to 20", begun=False)
    assert table.scene["advice"].startswith("We play to 20. Mum: deal 3 cards each. Turn up")
    page.type("5", then=3)
    order(table, SetTotal(11))
    assert "press it here" in table.scene["advice"] and "Stuck?" in table.scene["advice"]
    order(table, SetHand(BLUE, 0))
    assert table.scene["advice"].startswith("Bo: no cards left?")
    table.ask("do", table.scene["pause"]["id"])
    assert (table.scene["advice"], labels(table.scene["actions"])) == ("Paused", ["Go on"])


def test_a_missed_card_is_not_to_be_shown_where_nothing_can_see_it(family):
    table, page = family("classic")
    page.tap("3", then=1)
    page.tap(BLUE, then=3)
    page.tap(GREEN, then=5)
    table.until(lambda: table.state["asking"])
    assert table.scene["advice"] == "Mia: what did you play? Press that card."
    assert not table.app.outputs.view.frame.screen.can_be_shown
    table.do("I played no card")
    assert (table.state["asking"], table.state["turn"]) == (None, "Mia")


def test_practice_stays_on_offer_and_says_to_draw_for_as_long_as_that_is_forgotten(family):
    table, page = family("classic", begun=False)
    table.wait(60)
    table.do("New to it? Try a practice round")
    page.type("5", then=3)
    page.type("3", then=30)
    assert table.app.referee.table.game.practice
    assert table.scene["advice"] == "Bo: hit your button to draw a card!"


def test_setting_up_seats_names_helps_and_chooses_the_game(family):
    table, _ = family()
    table.ask("start", "form", [player("Mia", help=3), player()], "nine-99", "Up to 50")
    state = table.state
    assert [each["name"] for each in state["players"]] == ["Mia", "Blue"]
    assert (state["deck"], state["preset"], state["seats"][0]["help"]) == ("nine-99", "Up to 50", 3)
    assert (state["seats_in_use"], len(state["unfinished"])) == (2, 1)
    assert "3 cards each, but 4 to Mia" in table.scene["advice"]
    assert table.scene["same_again"]["value"].startswith("Up to 50")
    table.do("Finish the last game")
    assert (table.state["phase"], table.state["turn"]) == ("play", "Bo")


@pytest.mark.parametrize(
    "form",
    [
        [[player("Bo"), player("bo")], "classic", "usual"],
        [[player("Blue"), player("Bo")], "classic", "usual"],
        [[player("x" * 61), player()], "classic", "usual"],
        [[player()], "classic", "usual"],
        [[player()] * 11, "classic", "usual"],
        [[player(), 7], "classic", "usual"],
        [FAMILY, "tarot", "usual"],
        [FAMILY, "classic", "snap"],
    ],
)
def test_a_form_that_will_not_do_is_answered_and_changes_nothing(family, form):
    table, _ = family()
    before = table.state
    table.ask("start", "again", *form)
    assert table.scene["answer"]["problem"] and table.state == before


@pytest.mark.parametrize(
    ("way", "phase"), [("Go on with your game", "play"), ("Same again", "lobby")]
)
def test_the_next_evening_goes_on_or_starts_afresh_at_one_click(family, way, phase):
    table, _ = family()
    table.close()
    table.pages.clear()
    table.start()
    table.app.inbox.post(Away(table.now, 86_400))
    table.wait(1)
    assert labels(table.scene["actions"]) == ["Go on", "Same again"]
    assert table.scene["set_up"]["game"] == "usual"
    table.do(way)
    assert (table.state["phase"], table.state["keypad"]) == (phase, "cards")


def win(table):
    order(table, SetTotal(99))
    order(table, Word.STUCK)
    assert table.state["winner"]


def test_a_game_that_is_won_is_not_one_to_go_back_to_and_as_installed_works_then(family):
    table, _ = family(rules="losses = 1")
    table.ask("leave", GREEN)
    win(table)
    assert (table.scene["ways_back"], labels(table.scene["actions"])) == ([], ["Play again"])
    order(table, AsInstalled())
    table.do("Play again")
    assert (table.state["phase"], table.state["deck"]) == ("lobby", "classic")


def test_each_game_of_a_tournament_names_the_next(family):
    table, page = family("classic", rules="losses = 1", begun=False)
    table.app.referee.table.new_game(Groups(4, 0))
    order(table, Word.PAUSE)  # Any input lets the referee notice.
    for title, then in [
        ("Group A", "On to the next group"),
        ("Group B", "On to the final"),
        ("Final", "Play again"),
    ]:
        assert table.scene["advice"].startswith(title) and "deal 3" in table.scene["advice"]
        page.type("5", then=3)
        win(table)
        table.do(then)
        table.wait(4)
