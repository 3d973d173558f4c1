"""`ninetynine print`: stickers, cards, labels or scanner set-up codes, as a PDF."""

import argparse
import errno
import os
import shutil
import stat
import sys
from pathlib import Path

from ..config import load_settings
from ..printing.deck import deck_pdf
from ..printing.guide import guide_pdf, shown_deck
from ..printing.keypad import keypad_pdf, number_pad_pdf
from ..printing.looks import writable
from ..printing.pen import PAPERS
from ..printing.scanner import setup_pdf
from ..printing.stickers import stickers_pdf
from ..rules.deck import Deck
from ..rules.deckfile import SHIPPED, find_deck
from ..rules.house import COUNTS, HouseRules, Rule
from ..rules.text import Unreadable, fold, one_of, quoted, read_whole
from . import Failure

# What can be printed, and the flags that each takes beside --output, --paper and --config.
FLAGS = {
    "stickers": ("deck", "pack", "labels"),
    "deck": ("deck", "pack", "backs", "low_ink"),
    "keypad": ("deck", "limit"),
    "number-pad": ("deck", "limit"),
    "guide": ("deck", "limit"),
    "setup": (),
}


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "what",
        type=fold,
        choices=FLAGS,
        help="codes for your own cards; a whole deck; key and seat labels with a guide to the "
        "game; the same for a USB number pad; the guide alone; or the codes that set up a GM65 "
        "scanner",
    )
    add("-o", "--output", type=Path, required=True, metavar="FILE.pdf", help="where to write it")
    add("--paper", type=fold, choices=PAPERS, default="a4", help="default: a4")
    add("--config", type=Path, metavar="FILE", help="the settings, for their deck and rules")
    add("--deck", metavar="NAME_OR_FILE", help=f"{', '.join(SHIPPED)} or a deck file")
    add("--limit", metavar="N", help="labels: for a game to N; by default, as in the settings")
    add("--pack", metavar="N", help="1 to 9; give a second group's cards --pack 2")
    add("--labels", action="store_true", help="stickers: on Avery L7651 (A4) or 8195 (Letter)")
    add("--backs", action="store_true", help="deck: with backs, to print on both sides")
    add("--low-ink", action="store_true", help="deck: white cards with coloured figures")


def main(args: argparse.Namespace) -> int:
    _check_flags(args)
    paper = PAPERS[args.paper]
    pack = 1 if args.pack is None else read_whole(args.pack, "--pack", 1, 9)
    match args.what:
        case "stickers":
            pdf = stickers_pdf(_deck(args), paper, pack, labels=args.labels)
        case "deck":
            pdf = deck_pdf(
                shown_deck(_rules(args)), paper, pack, backs=args.backs, low_ink=args.low_ink
            )
        case "keypad":
            pdf = keypad_pdf(_rules(args), paper)
        case "number-pad":
            pdf = number_pad_pdf(_rules(args), paper)
        case "guide":
            pdf = guide_pdf(_rules(args), paper)
        case _:
            pdf = setup_pdf(paper)
    try:
        _save(pdf, args.output)
    except OSError as error:
        raise Failure(
            f"cannot write {args.output}: {error.strerror}; give -o another place"
        ) from None
    print(f'Wrote {args.output}. Print it on {paper.name} at 100%, not "fit to page".')
    return 0


def _check_flags(args: argparse.Namespace) -> None:
    for flag in sorted({flag for flags in FLAGS.values() for flag in flags}):
        if getattr(args, flag) not in (None, False) and flag not in FLAGS[args.what]:
            takers = one_of(f"`print {what}`" for what, flags in FLAGS.items() if flag in flags)
            raise Unreadable(f"--{flag.replace('_', '-')} is for {takers}, not `print {args.what}`")


def _deck(args: argparse.Namespace) -> Deck:
    if args.config or args.deck is None:
        deck = load_settings(args.config).rules.deck
    if args.deck is not None:
        deck = find_deck(args.deck, Path())
    deck, lost = writable(deck)
    if lost:
        print(
            f"ninetynine: cannot write {', '.join(map(quoted, lost))} in the fonts here, so a "
            "plain name stands in for each. Install fonts-dejavu-core (Greek, Cyrillic), "
            "fonts-droid-fallback (Chinese, Japanese) or fonts-nanum (Korean). Scripts that join "
            "their letters or run right to left cannot be printed.",
            file=sys.stderr,
        )
    return deck


def _rules(args: argparse.Namespace) -> HouseRules:
    given = load_settings(args.config).rules.given if args.config or args.deck is None else {}
    rules = HouseRules(_deck(args), given)
    if args.limit is None:
        return rules
    return rules.changed(Rule("limit", read_whole(args.limit, "--limit", *COUNTS["limit"])))


def _save(pdf: bytes, output: Path) -> None:
    """Writes beside the file and then swaps, so that a failure leaves the old one whole."""
    target = Path(os.path.realpath(output))
    if replacing := target.exists():
        if not target.is_file():
            raise Unreadable(f"{output} is not a file; give -o a name such as cards.pdf")
        if target.suffix.lower() != ".pdf":
            raise Unreadable(f"{output} exists and is not a .pdf; give -o another name")
        if not target.stat().st_mode & stat.S_IWUSR or not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
    draft = target.with_name(f".ninetynine-{os.getpid()}.tmp")
    try:
        draft.write_bytes(pdf)
        if replacing:
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()
