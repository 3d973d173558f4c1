"""Draws the manual's pictures of the page for real cards: `python -m tests.play.pictures`."""

import io
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import launch
from tests.play.hands import LAPTOP, TABLET, ByTouch, OnKeys
from tests.play.stepped import Stepped

PICTURES = Path(__file__).parents[2] / "docs/pictures"
STILL = {"reduced_motion": "reduce"}


def save(page, name):
    shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    shot.quantize(128, Image.Quantize.FASTOCTREE).save(PICTURES / f"play-{name}.png", optimize=True)


def mid_round(browser, name, screen, kind, seats):
    with TemporaryDirectory() as folder, closing(Stepped(Path(folder)).serve()) as table:
        hands = kind(table, page := browser.new_page(**screen, **STILL))
        page.goto(table.address)
        hands.sit_down(seats)
        for seat in range(1, seats + 1):
            hands.tap(seat)
        hands.wait(8)
        hands.tap("10", then=2)
        hands.tap("8", then=1)
        hands.tap(2, then=2)
        hands.tap("7", then=1)
        save(page, name)
        page.close()


def main():
    with sync_playwright() as tool:
        browser = launch(tool, "chromium")
        mid_round(browser, "laptop", LAPTOP, OnKeys, 4)
        mid_round(browser, "tablet", TABLET, ByTouch, 6)


if __name__ == "__main__":
    main()
