"""Films a round at the virtual table for the README: `python -m tests.sim.pictures`."""

import io
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import launch
from tests.sim.stepped import Stepped
from tests.sim.visitor import Visitor

FILM = Path(__file__).parents[2] / "docs/pictures/game.gif"
SIZE = {"width": 1000, "height": 600}
MOST_FRAMES = 40
SEED = 5  # A round with a steady climb and an escape from 99.


def film(table, visitor):
    """A frame whenever the screen changes. The person at Red lays their lowest safe card."""
    shown = None
    while True:
        visitor.wait(0.3)
        advice = table.scene["advice"]
        if table.table.panel.pixels != shown:
            shown = table.table.panel.pixels
            yield visitor.page.screenshot()
        elif table.state["kitty"]:
            return
        elif advice.startswith("Red, your turn"):
            table.wait(1)
            table.lay(table.safe_cards[0], then=0)
        elif advice.startswith("Red"):
            visitor.hold("Space", 3.3 if "stuck" in advice else 0)


def main():
    with (
        TemporaryDirectory() as folder,
        closing(Stepped(Path(folder), served=True, seed=SEED)) as table,
        sync_playwright() as playwright,
    ):
        visitor = Visitor(table, launch(playwright, "chromium").new_page(viewport=SIZE))
        visitor.press("Enter", then=2.5)
        shots = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in film(table, visitor)]
    shots = shots[-MOST_FRAMES:]
    sheet = Image.new("RGB", (SIZE["width"], SIZE["height"] * len(shots)))
    for index, shot in enumerate(shots):
        sheet.paste(shot, (0, SIZE["height"] * index))
    palette = sheet.quantize(255, method=Image.Quantize.FASTOCTREE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    durations = [550] * len(rest) + [3000]
    first.save(FILM, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
