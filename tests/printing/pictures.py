"""Redraws the manual's pictures of printed sheets: `python -m tests.printing.pictures`."""

from pathlib import Path

import pypdfium2
from PIL import Image

from ninetynine_pi.printing.keypad import keypad_pdf, number_pad_pdf
from ninetynine_pi.printing.pen import PAPERS
from ninetynine_pi.printing.stickers import stickers_pdf
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.house import HouseRules

PICTURES = Path(__file__).parents[2] / "docs/pictures"
GAP = 12


def side_by_side(name, pages, scale):
    sheets = [page.render(scale=scale).to_pil() for page in pages]
    width, height = sheets[0].size
    picture = Image.new("RGB", (len(sheets) * (width + GAP) + GAP, height + 2 * GAP), "#dfe3ea")
    for index, sheet in enumerate(sheets):
        picture.paste(sheet, (GAP + index * (width + GAP), GAP))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


if __name__ == "__main__":
    rules, paper = HouseRules(shipped_deck()), PAPERS["letter"]
    stickers = pypdfium2.PdfDocument(stickers_pdf(rules.deck, paper, 1, labels=False))
    keypad = pypdfium2.PdfDocument(keypad_pdf(rules, paper))
    number_pad = pypdfium2.PdfDocument(number_pad_pdf(rules, paper))
    side_by_side("print-sheets.png", [stickers[0], keypad[0]], 0.8)
    side_by_side("print-number-pad.png", list(number_pad), 0.9)
