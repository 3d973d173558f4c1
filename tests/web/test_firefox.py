"""What browsers do each in their own way, in Firefox. The scoreboard's layouts run there too."""

from ninetynine_pi.rules.moves import SetChips, SetName, Word
from ninetynine_pi.signals.commands import NewGame
from tests.browser import expect, in_firefox
from tests.web.pages import SMALL, enter, hurried, press, show, sticks_out, until
from tests.web.states import CROWD, PLAYING


@in_firefox
def test_pairing_pickers_dialogs_a_download_and_a_restart(served, serve, keep, browsers, open_page):
    keep("players A, B; deal 9")
    page = hurried(open_page(**SMALL), f"{served.url}/parent")
    enter(page.get_by_label("Pairing code"), served.link.code)
    page.get_by_role("button", name="Undo").click()
    assert served.payload() is Word.UNDO

    served.refusal = "not now"
    chips = page.get_by_role("region", name="Grandpa").get_by_label("Chips")
    chips.press("ArrowDown")
    assert served.payload() == SetChips(4, 2)
    expect(chips).to_have_value("1")
    served.refusal = None

    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Leave")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "New game")
    assert served.payload() == NewGame()

    assert not sticks_out(show(served, page, CROWD))
    press(page, "Players")
    assert not sticks_out(page)
    name = page.get_by_label("Name of seat 2")
    name.fill("Nor")
    show(served, page, PLAYING)
    page.keyboard.type("a\n")
    assert served.payload() == SetName(2, "Nora")

    served.server.stop()
    expect(page.locator("#lost")).to_be_visible()
    serve({**PLAYING, "total": 12}, port=served.port)
    expect(page.locator("#total")).to_have_text("12")
    press(page, "History")
    press(page.get_by_role("region", name="Game 1"), "Download")
    saved = browsers.downloads / "game-1.99"
    until(page, lambda: saved.exists() and "players A, B" in saved.read_text("utf-8"))
    page.evaluate("history.back()")
    expect(page.locator("nav [aria-current]")).to_have_text("Players")
