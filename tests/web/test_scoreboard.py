import json

import pytest

from ninetynine_pi.rules.seats import COLOURS
from tests.browser import PHONE, TV, expect, in_both
from tests.web.pages import SIDEWAYS, SMALL, hurried
from tests.web.states import (
    ASKING,
    CROWD,
    DEALING,
    HIDDEN,
    LOBBY,
    OVER,
    PLAYING,
    QUIZ,
    SEASON,
    TIED,
    state_of,
)

COMMAS_THAT_BEGIN_A_LINE = """(heading) => [...heading.querySelectorAll(".name")].filter((name) => {
  if (!name.nextSibling?.data?.startsWith(",")) return false;
  const comma = new Range();
  comma.selectNode(name.nextSibling);
  return comma.getClientRects()[0].left < name.getBoundingClientRect().right - 1;
}).length"""
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_round_shows_total_turn_direction_hands_chips_race_and_climb(board):
    page = board(PLAYING, TV)
    expect(page.locator("#total")).to_have_text("87")
    expect(page.locator("h1")).to_have_text("3Zoë to play")
    expect(page.locator(".direction")).to_have_text("Clockwise")
    noor, grandpa = (page.locator(".players li", has_text=name) for name in ("Noor", "Grandpa"))
    expect(noor.get_by_label("2 cards, 1 to draw")).to_be_visible()
    expect(noor.locator(".hand .owed")).to_have_count(1)
    expect(grandpa.locator(".chips .spent")).to_have_count(3)
    expect(grandpa).to_contain_text("Last chance")
    expect(page.locator(".chart circle")).to_have_count(len(PLAYING["climb"]))
    assert page.locator("#total").bounding_box()["height"] > 1080 / 4

    for margin, kept, words in [
        (0.042, False, "Mum beat GrandpaGrandpa loses a cardby 42 ms"),
        (0.0004, True, "Mum beat GrandpaGrandpa still drawsby 0.4 ms"),
        (-0.25, True, "Grandpa beat MumGrandpa keeps the cardby 0.25 s"),
        (0, True, "Mum tied with GrandpaGrandpa keeps the card"),
        (None, False, "Last raceMum beat GrandpaGrandpa loses a card"),
    ]:
        board({**PLAYING, "race": {"seat": 4, "rival": 1, "margin": margin, "kept": kept}}, TV)
        expect(page.locator(".race")).to_contain_text(words)


def test_each_moment_of_a_game_has_its_words(board):
    for state, words in [
        (LOBBY, "Tap your button to join"),
        ({**LOBBY, "players": []}, "two or more"),
        (DEALING, "Noor deals"),
        (DEALING, "Noor lost the last round"),
        ({**DEALING, "paused": True}, "Paused"),
        (TIED, "Mum and Zoë are tied for the win. Everyone plays on until one of them is ahead."),
        (TIED, "ZoëDealer \u00b7 Tied for first"),
        ({**CROWD, "phase": "deal", "tied": [1, 2, 3, 4]}, "4 players are tied for the win."),
        ({**OVER, "kitty": 3, "chips_in_kitty": 2}, "takes the kitty of 2 chips"),
        (CROWD, "Group A"),
        (CROWD, "Check the scanner"),
        ({**PLAYING, "paused": True}, "Paused"),
        (state_of("players A, B; rule rounds 3; deal -10"), "Round 1 of 3"),
        (OVER, "Zoë wins!"),
        ({**OVER, "winners": ["Mum", "Noor", "Zoë"]}, "Mum, Noor and Zoë share the win!"),
        (OVER, "Fastest draw2Noor0.21 s"),
        ({**OVER, "stage": "Final"}, "Zoë is the champion!"),
    ]:
        assert words in board(state).text_content("body")


def test_a_hidden_total_leaves_no_trace_of_how_high_it_is(board):
    page = board(PLAYING)
    expect(page.locator(".dial .fill")).to_have_count(1)
    board(HIDDEN)
    expect(page.locator(".dial.secret")).to_have_text("?Call it!")
    expect(page.locator(".dial .fill")).to_have_count(0)


@pytest.mark.parametrize("changes", [{}, {"hidden": True}, {"total": 99}, {"climb": []}])
def test_a_question_is_put_to_its_player_and_shows_no_total(board, changes):
    page = board(ASKING | changes)
    expect(page.locator("h1")).to_have_text("2Noor, what did you play?")
    expect(page.locator(".dial")).to_have_text("?")
    expect(page.locator(".players [aria-current] bdi")).to_have_text("Noor")


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS], ids=["small", "sideways"])
def test_a_sum_is_shown_for_its_child_on_a_hundred_square_or_a_number_line(board, size):
    for before, change, picture, written in [
        (77, 7, ".square", "77 + 7 = ?"),
        (8, 9, ".line", "8 + 9 = ?"),
        (7, -10, ".line", "7 \u2212 10 = ?"),
    ]:
        sum = QUIZ["sum"] | {"before": before, "change": change, "more_than": None}
        page = board(QUIZ | {"sum": sum | {"less_than": before + change + 2}}, size)
        expect(page.locator(".written")).to_have_text(written)
        expect(page.locator(f"{picture} .start")).to_have_text(str(before))
        first_out = str(before + change + 2).replace("-", "\u2212")
        expect(page.locator(f"{picture} .out").first).to_have_text(first_out)
        assert page.locator("html").evaluate("e => e.scrollWidth") == size["viewport"]["width"]
    expect(page.locator("h1")).to_have_text("2Noor's sum")
    expect(page.locator(".players [aria-current] bdi")).to_have_text("Noor")


def test_names_stay_text(board):
    state = state_of(f"players ليلى, {MARKUP}; deal 5")
    page = board(state)
    expect(page.locator(".players bdi")).to_have_text(["ليلى", MARKUP])
    expect(page.locator("main img")).to_have_count(0)


def test_every_seat_has_its_own_colour_and_a_number_that_reads_on_it(board):
    page = board(CROWD)
    badges = page.locator(".players .badge")
    expect(badges).to_have_text([str(seat) for seat in range(1, len(COLOURS) + 1)])
    pairs = badges.evaluate_all(
        "all => all.map(b => getComputedStyle(b)).map(s => [s.backgroundColor, s.color])"
    )
    assert len({ground for ground, _ in pairs}) == len(COLOURS)
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def luminance(rgb):
    """As WCAG 2 defines it."""
    parts = [int(part) / 255 for part in rgb[4:-1].split(",")]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@in_both
@pytest.mark.parametrize("size", [SMALL, SIDEWAYS, TV], ids=["small", "sideways", "tv"])
def test_ten_players_with_long_names_fit_the_screen(board, size):
    longest = CROWD["players"][-1]["name"]
    award = {"title": "Best sums", "seat": 10, "name": longest, "detail": "9 of 9"}
    roles = dict.fromkeys(("turn", "dealer", "winner"), longest)
    crowd = {**CROWD, **roles, "awards": [award] * 3, "loser": 10, "tied": [1, 2, 10]}
    for phase in ("lobby", "deal", "play", "over"):
        page = board({**crowd, "phase": phase}, size)
        width, height, drawn = page.evaluate(
            "[document.documentElement].flatMap(e => [e.scrollWidth, e.scrollHeight,"
            " e.querySelector('main').className])"
        )
        assert (width, drawn) == (size["viewport"]["width"], phase)
        assert size is SMALL or height == size["viewport"]["height"], phase


@in_both
@pytest.mark.parametrize("size", [SMALL, SIDEWAYS, TV], ids=["small", "sideways", "tv"])
def test_names_can_be_read_beside_the_largest_hands_and_stacks(board, size):
    four = state_of("players Grandpa, Noor, Zoë, Mum; rule hand Zoë 5; rule losses Zoë 6; deal 9")
    for state in (four, CROWD):
        names = board(state, size).evaluate(
            """[...document.querySelectorAll(".players .name")].map((name) =>
              [name.scrollWidth > name.clientWidth, parseFloat(getComputedStyle(name).fontSize)])"""
        )
        assert len(names) == len(state["players"])
        assert all(not cut and pixels >= 14 for cut, pixels in names[:9]), names


@pytest.mark.parametrize("screen", [TV, PHONE], ids=["tv", "phone"])
def test_ten_rows_of_the_season_fit_and_names_stay_text(board, screen):
    rows = [{**SEASON["season"][0], "name": f"<b>{n}{'W' * 56}"} for n in range(10)]
    page = board({**SEASON, "season": rows}, screen)
    expect(page.locator(".season tbody th")).to_have_text([row["name"] for row in rows])
    box, size = page.locator(".season").bounding_box(), page.viewport_size
    assert box["x"] + box["width"] <= size["width"]
    assert screen is PHONE or box["y"] + box["height"] <= size["height"]


def test_the_page_finds_the_table_again_after_a_restart_with_no_socket_that_fails(serve, open_page):
    first = serve()
    page = hurried(open_page(), first.url)
    expect(page.locator("#total")).to_have_text("87")
    first.server.stop()
    expect(page.locator("#lost")).to_be_visible()
    for _ in range(3):
        page.wait_for_event("requestfailed")
    serve({**PLAYING, "total": 12}, port=first.port)
    expect(page.locator("#total")).to_have_text("12")
    expect(page.locator("#lost")).to_be_hidden()
    assert page.evaluate("sockets") == 2


def test_the_page_gives_up_a_socket_that_falls_silent_without_closing(served, open_page):
    page = open_page()
    next_socket = [lambda socket: socket.send(json.dumps(PLAYING))]  # And then nothing, for ever.
    page.clock.install()
    page.route_web_socket("**/live", lambda socket: next_socket[0](socket))
    page.goto(served.url)
    expect(page.locator("#total")).to_have_text("87")
    next_socket[0] = lambda socket: None
    page.clock.fast_forward(12_000)
    expect(page.locator("#lost")).to_be_visible()

    served.publish({**PLAYING, "total": 12})
    next_socket[0] = lambda socket: socket.connect_to_server()
    page.clock.fast_forward(1_500)
    expect(page.locator("#total")).to_have_text("12")
    expect(page.locator("#lost")).to_be_hidden()


def test_names_that_begin_alike_are_whole_in_the_race_and_keep_their_commas(board):
    names = [f"Alexandra-Maria {surname}" for surname in ("Smith", "Jones", "Brown", "Green")]
    players = [
        {**each, "name": name} for each, name in zip(PLAYING["players"], names, strict=False)
    ]
    race = {"seat": 4, "rival": 1, "margin": 0.04, "kept": False}
    state = {**PLAYING, "players": players, "turn": names[0], "dealer": names[0], "race": race}
    page = board(state, PHONE)
    expect(page.locator(".race")).to_contain_text(names[0])
    cut = "(all) => all.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".race .name").evaluate_all(cut) == 0

    page = board({**state, "phase": "over", "winner": names[0], "winners": names}, PHONE)
    expect(page.locator("h1")).to_contain_text("share the win")
    assert page.locator("h1").evaluate(COMMAS_THAT_BEGIN_A_LINE) == 0
