"""The reference pictures in docs/screens/, which the manual shows too.

After changing a screen on purpose, rewrite them, and look at each one that changed:

    python -m tests.screen.references
"""

from pathlib import Path

from PIL import Image

from ninetynine_pi.screen import render
from ninetynine_pi.shared.panels import SMALLEST
from tests.screen.examples import EXAMPLES

FOLDER = Path(__file__).parents[2] / "docs" / "screens"
SCALE = 3
BEZEL = 6
SIZES = [(256, 64), (256, 128), (128, 128), (128, 96), (128, 80)]
LARGER = {f"panel-{w}x{h}": (EXAMPLES["play"], (w, h)) for w, h in SIZES}
REFERENCES = {name: (frame, SMALLEST) for name, frame in EXAMPLES.items()} | LARGER


def enlarged(frame, size=SMALLEST):
    panel = render(frame, size)
    width, height = panel.width * SCALE, panel.height * SCALE
    picture = Image.new("1", (width + 2 * BEZEL, height + 2 * BEZEL))
    picture.paste(panel.resize((width, height), Image.Resampling.NEAREST), (BEZEL, BEZEL))
    return picture


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, example in REFERENCES.items():
        enlarged(*example).save(FOLDER / f"{name}.png", optimize=True)
