"""`ninetynine phrases`: what a family can record in its own voices, and each file's name."""

import argparse

from ..english.voice import NUMBERS, TO_RECORD, slug


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Record as few as you like. For a player's name, call the file such as Sam.wav."


def main(args: argparse.Namespace) -> int:
    for phrase in TO_RECORD:
        name = NUMBERS.index(phrase) if phrase in NUMBERS else slug(phrase)
        print(f"{f'{name}.wav':38}  {phrase}")
    return 0
