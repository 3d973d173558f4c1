"""`ninetynine history`: every stored game, newest first."""

import argparse
import sys
from pathlib import Path

from ..config import data_folder
from ..rules.seats import harmless
from ..store.history import History, PastGame, StoreError
from ..store.spreadsheet import BYTE_ORDER_MARK, results_csv, sums_csv
from . import Failure


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="where games are kept")
    parser.add_argument("--csv", action="store_true", help="write results for a spreadsheet")
    parser.add_argument("--sums", action="store_true", help="as --csv, with a row for each sum")


def main(args: argparse.Namespace) -> int:
    folder = data_folder(args.data)
    history = History(folder)
    try:
        if args.csv or args.sums:
            _write_csv((sums_csv if args.sums else results_csv)(history))
        else:
            _list(history, folder)
    except StoreError as error:
        raise Failure(error) from None
    if history.damage:
        sys.stderr.write(f"ninetynine: {history.damage}; ninetynine doctor gives the fix\n")
    return 0


def _list(history: History, folder: Path) -> None:
    listed = 0
    for listed, game in enumerate(history.games(), start=1):
        if listed == 1:
            print(f"{'Game':>5}  {'Started':16}  {'Deck':8}  Rounds  Players and result")
        print(harmless(_line(game)))
    if not listed:
        print(f"No games are stored in {folder}.")


def _write_csv(text: str) -> None:
    if sys.stdout.isatty():
        print(harmless(text.replace("\r\n", "\n")), end="")
    else:
        sys.stdout.buffer.write((BYTE_ORDER_MARK + text).encode())


def _line(game: PastGame) -> str:
    if game.problem:
        return f"{game.id:5}  cannot be read: {game.problem}"
    return (
        f"{game.id:5}  {game.started}  {game.deck:8}  {game.rounds:6}  "
        f"{', '.join(map(harmless, game.players + game.replaced))}: {_result(game)}"
    )


def _result(game: PastGame) -> str:
    if game.winner:
        return f"{' and '.join(game.winners)} won"
    return "being played" if game.open else "not finished"
