"""Teaching and checking cards, with a browser as the table and with one beside it."""

from contextlib import closing
from itertools import chain

import pytest

from ninetynine_pi.english.screen import in_english
from ninetynine_pi.signals.camera import Peek, Shown
from ninetynine_pi.signals.commands import UseDeck
from tests import needs
from tests.browser import expect
from tests.page.hands import LAPTOP, OnKeys
from tests.play.stepped import Stepped
from tests.web.pages import press, until

SMALL_DECK = "[cards]\n3 = {code = 3, count = 4, add = 3}\n7 = {code = 7, count = 4, add = 7}"
MIDDLE = """() => {
  const picture = document.querySelector("canvas.camera");
  if (picture.hidden) return 0;
  const canvas = new OffscreenCanvas(40, 30).getContext("2d");
  canvas.drawImage(picture, 0, 0, 40, 30);
  const { data } = canvas.getImageData(17, 12, 6, 6);
  return data.filter((_, at) => at % 4 < 3).reduce((sum, each) => sum + each) / 108;
}"""
OLED = "document.getElementById('oled').toDataURL()"


class AtALaptop(OnKeys):
    @property
    def screen(self):
        return self.table.app.outputs.view.frame.screen

    def menu(self, *labels):
        self.tap("Menu", then=0.5)
        for label in labels:
            offered = [in_english(item) for item, _ in self.screen.items]
            self.tap(str(1 + offered.index(label)), then=0.5)

    def scan(self, *stickers):
        for sticker in stickers:
            self.page.keyboard.type(f"4000{sticker}\n")
            self.wait(0.5)


@pytest.mark.slow
def test_stickers_are_taught_checked_and_played_with_a_scanner_on_a_laptop(tmp_path, open_page):
    (deck := tmp_path / "small.toml").write_text(SMALL_DECK)
    with closing(Stepped(tmp_path / "games", f"deck = '{deck}'").serve()) as table:
        hands = AtALaptop(table, page := open_page(**LAPTOP))
        page.goto(table.address)
        hands.set_up(2)
        hands.menu("Device", "Cards", "Teach new codes")
        hands.scan(1, 2, 3)
        drawn = page.evaluate(OLED)
        hands.scan(4)
        assert in_english(hands.screen.title) == "Scan all the 7s"
        assert page.evaluate(OLED) != drawn
        hands.scan(5, 6, 7, 8)
        assert in_english(hands.screen.headline) == "All done!"

        hands.wait(4)
        hands.menu("Device", "Cards", "Check the deck")
        hands.scan(1, 2, 3, 4, 5, 6, 7)
        assert in_english(hands.screen.note) == "Missing 7"
        hands.scan(8)
        assert in_english(hands.screen.headline) == "All done!"
        hands.wait(4)
        hands.scan(5)
        assert table.state["total"] == 7


@pytest.mark.parametrize("lesson", ["Teach new codes", "Check the deck"])
def test_another_deck_from_the_phone_ends_a_lesson_that_was_about_the_old_one(table, lesson):
    table.menu("Device", "Cards", lesson)
    table.command(UseDeck("classic"))
    assert table.state["keypad"] != "cards"
    table.command(UseDeck("king-99"))
    table.wait(2)
    assert table.state["keypad"] == "cards"


@pytest.mark.parametrize("build", ['[scanner]\nkind = "camera"'], ids=["camera"])
def test_the_phone_shows_the_card_that_the_camera_is_being_taught(table, phone):
    needs.package("cv2")
    from bench.film import FRAME, Film, Place, drawn_card
    from ninetynine_pi.camera.capture import Frame
    from ninetynine_pi.camera.session import Session

    def hear(message):
        (table.app.inbox.post if isinstance(message, Shown) else camera._hear)(message)

    def see(*scenes):
        """The camera's own session runs in step with the table, in place of its process."""
        for picture, _ in chain(*scenes):
            session.obey(Peek())
            session.see(Frame(picture, table.now, "film"))
            table.wait(FRAME / 1e6)

    def brightness():
        see(film.wait(0.1))
        return phone.evaluate(MIDDLE)

    camera, film, session = table.app.camera, Film(seed=7), Session(hear)
    press(phone, "Camera")
    expect(phone.locator("main")).to_contain_text("press Menu, then Device, then Cards")
    table.menu("Device", "Cards", "Teach the camera")
    session.obey(camera._watch)
    until(phone, brightness)
    cloth = brightness()
    see(film.lay(drawn_card("A", "spade"), Place(320, 240, 10), 0), film.wait(1))
    assert table.screen.done == 1
    until(phone, lambda: brightness() > cloth + 40)
    phone.close()
    see(film.wait(0.1))  # For the request that is still waiting.
