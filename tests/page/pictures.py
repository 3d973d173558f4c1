"""Draws the manual's pictures of the table's page: `python -m tests.page.pictures`."""

import io
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import launch
from tests.page.hands import LAPTOP, TABLET, ByTouch, OnKeys
from tests.play.stepped import Stepped
from tests.sim.stepped import Stepped as Virtual

PICTURES = Path(__file__).parents[2] / "docs/pictures"
FILM = {"viewport": {"width": 1000, "height": 600}}
MOST_FRAMES = 40
SEED = 5  # A round with a steady climb and an escape from 99.


@contextmanager
def sitting_at(make_table, browser, screen):
    with TemporaryDirectory() as folder, closing(make_table(Path(folder))) as table:
        page = browser.new_page(**screen, reduced_motion="reduce")
        hands = (ByTouch if screen is TABLET else OnKeys)(table, page)
        page.goto(table.address)
        hands.wait(0)
        yield hands
        page.close()


def shot(hands):
    return Image.open(io.BytesIO(hands.page.screenshot())).convert("RGB")


def save(hands, name):
    picture = shot(hands).quantize(255, Image.Quantize.FASTOCTREE)
    picture.save(PICTURES / f"play-{name}.png", optimize=True)


def real_cards(browser, name, screen, seats):
    with sitting_at(lambda folder: Stepped(folder).serve(), browser, screen) as hands:
        hands.choose(*["Add a player"] * (seats - 2))
        if screen is LAPTOP:
            for seat, called in enumerate(("Mum", "Bo", "Mia", "Gran"), start=1):
                hands.page.get_by_label(f"Name of seat {seat}").fill(called)
            hands.page.get_by_label("Age of seat 3").select_option("9")
            hands.choose("A king makes 99")
            save(hands, "set-up")
        hands.choose("Play")
        hands.page.mouse.move(0, 0)
        hands.wait(4)
        hands.tap(1 if screen is LAPTOP else "10", then=3)
        hands.tap("8", then=1)
        hands.tap(2, then=2)
        hands.tap("7", then=2)
        save(hands, name)


def frames(hands):
    """One whenever the screen changes. The person at Red lays their lowest safe card."""
    table, shown = hands.table, None
    while True:
        hands.wait(0.3)
        if table.table.panel.pixels != shown:
            shown = table.table.panel.pixels
            yield shot(hands)
        elif table.state["kitty"]:
            return
        elif table.actions:
            hands.choose("I am stuck")
        elif hands.advice.startswith("Red: pick"):
            table.lay(table.safe_cards[0], then=0)
        elif hands.advice.startswith("Red: hit"):
            hands.tap(1, then=0.3)


def virtual_table(browser):
    with sitting_at(lambda folder: Virtual(folder, served=True, seed=SEED), browser, FILM) as hands:
        hands.choose("Play")
        hands.page.mouse.move(0, 0)
        hands.wait(2)
        shots = list(frames(hands))[-MOST_FRAMES:]
    width, height = shots[0].size
    sheet = Image.new("RGB", (width, height * len(shots)))
    for index, each in enumerate(shots):
        sheet.paste(each, (0, height * index))
    palette = sheet.quantize(255, method=Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in shots)
    lengths = [550] * len(rest) + [3000]
    first.save(PICTURES / "game.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    with sync_playwright() as tool:
        browser = launch(tool, "chromium")
        real_cards(browser, "laptop", LAPTOP, 4)
        real_cards(browser, "tablet", TABLET, 6)
        virtual_table(browser)
