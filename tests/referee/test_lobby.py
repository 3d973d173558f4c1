from tests.table import BLUE, GREEN, RED


def test_a_tap_joins_and_a_hold_leaves(table):
    table.tap(RED, GREEN, 7, RED)
    assert table.each("name") == ["Red", "Green", "Purple"]
    table.hold(GREEN, 5.2)
    assert table.each("seat") == [1, 7]
    assert (table.state["phase"], table.state["dealer"]) == ("lobby", None)


def test_the_press_that_joins_never_leaves_however_long_it_is(table):
    table.hold(BLUE, 5)
    assert table.each("name") == ["Blue"]


def test_one_player_cannot_start_a_game(table):
    table.begin(RED)
    assert table.state["phase"] == "lobby"
    assert table.calls()[-1] == "NEED_PLAYERS"


def test_the_lowest_seat_deals_and_the_opening_card_starts_the_game(table):
    table.tap(9, 2, 5)
    table.scan(7)
    assert [table.state[key] for key in ("dealer", "turn", "total")] == ["Blue", "White", 7]


def test_undoing_the_opening_card_returns_to_the_lobby(table):
    table.begin(RED, BLUE)
    table.key("Undo")
    assert (table.state["phase"], table.each("name")) == ("lobby", ["Red", "Blue"])
    table.key("Undo")
    assert table.screen.detail == "There is nothing to undo"


def test_a_deck_too_small_for_the_hands_starts_nothing(new_table, tmp_path):
    deck = tmp_path / "tiny.toml"
    deck.write_text("[cards]\n5 = {code = 5, count = 9, add = 5}")
    table = new_table(f'[rules]\ndeck = "{deck}"')
    table.begin(RED, BLUE, GREEN, opening=1)
    assert table.state["phase"] == "lobby"
    assert "too few cards" in table.screen.detail


def lose_a_round(table):
    table.begin(RED, BLUE, GREEN, opening=99)
    table.hold(BLUE)


def test_between_rounds_scans_wait_for_the_dealers_tap_which_waits_two_seconds(table):
    lose_a_round(table)
    table.tap(BLUE)
    table.scan(3)
    table.wait(2)
    table.tap(RED, GREEN)
    table.scan(4)
    assert (table.state["phase"], table.state["dealer"]) == ("deal", "Blue")
    table.tap(BLUE)
    table.scan(6)
    assert (table.state["round"], table.state["total"]) == (2, 6)


def test_a_key_opens_a_round_with_no_tap(table):
    lose_a_round(table)
    table.key(8)
    assert table.state["total"] == 8


def test_the_last_chip_is_called_and_then_its_player_is_out(new_table):
    table = new_table("[rules]\nlosses = 2")
    lose_a_round(table)
    assert table.screen.verdict == "Last chance!"
    assert {"LOST_ROUND", "LAST_CHANCE", "DEALER"} <= set(table.calls())
    table.wait(5)
    table.lay(99, "Pass", "Pass")
    table.hold(BLUE)
    assert (table.screen.verdict, table.each("out")) == ("is out", [False, True, False])


def test_after_the_winner_a_hold_brings_the_same_players_to_the_lobby(new_table):
    table = new_table("[rules]\nlosses = 1")
    table.begin(BLUE, GREEN, opening=99)
    table.hold(GREEN)
    assert "WINNER" in table.calls()
    table.wait(4)
    assert (table.screen.who.name, table.screen.kitty) == ("Blue", 1)
    table.tap(BLUE)
    table.key(5)
    assert table.state["phase"] == "over"
    table.hold(8, 5)
    assert (table.state["phase"], table.each("name")) == ("lobby", ["Blue", "Green"])


def test_undoing_the_end_of_a_game_takes_a_long_press(new_table):
    table = new_table("[rules]\nlosses = 1")
    table.begin(RED, BLUE, opening=99)
    table.hold(BLUE)
    table.key("Undo")
    assert (table.state["phase"], table.screen.headline) == ("over", "Hold Undo")
    table.key("Undo", hold=1)
    assert (table.state["turn"], table.state["kitty"], table.state["awards"]) == ("Blue", 0, [])
