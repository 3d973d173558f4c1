"""`ninetynine trace`: the whole program on virtual hardware and a fake clock, from raw inputs."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..app import table_config
from ..config import Settings, load_settings
from ..rules.record import MOST_BYTES, MOST_LINES
from ..rules.seats import harmless
from ..rules.text import LONGEST_LINE, SECOND, Unreadable, decode, read_file, visible
from ..trace.heading import read_heading
from ..trace.lines import Line, is_timed, read_line, without_comment, write_event
from ..virtual.traced import TracedTable

MOST_HEADING_LINES = 5_000
LONGEST_HEADING_LINE = 1_000_000  # Characters. A stored game is on one line.


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a trace, or - for standard input")
    parser.add_argument("--config", type=Path, metavar="FILE", help="a settings file")
    parser.add_argument("--json", action="store_true", help="answer each input with a line of JSON")


def main(args: Namespace) -> int:
    config = table_config(load_settings(args.config) if args.config else Settings())
    piped = args.file == "-"
    with _naming("standard input" if piped else args.file), TemporaryDirectory() as folder:
        numbered = _numbered(_piped() if piped else _whole(args.file))
        heading, first = [], []
        for number, text in islice(numbered, MOST_HEADING_LINES + 1):
            if is_timed(text):
                first.append((number, text))
                break
            if len(text) > LONGEST_HEADING_LINE:
                raise Unreadable(f"line {number}: longer than {LONGEST_HEADING_LINE:,} characters")
            heading.append((number, text))
        if len(heading) > MOST_HEADING_LINES:
            raise Unreadable(f"a heading may have {MOST_HEADING_LINES:,} lines at most")
        start = read_heading(heading, config, Path(args.file).parent)
        lines = _read(chain(first, numbered))
        with closing(TracedTable(start, Path(folder))) as table:
            (_answer if args.json else _comment)(table, lines if piped else list(lines))
    return 0


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{place}: {error}") from None


def _whole(name: str) -> list[str]:
    try:
        with open(name, "rb") as file:
            return read_file(file, "a trace", MOST_BYTES).split("\n")
    except OSError as error:
        raise Unreadable(str(error.strerror)) from None


def _piped() -> Iterator[str]:
    """A line at a time, so that a program can wait for each answer. UTF-16 is read whole."""
    stream, size = sys.stdin.buffer, 0
    while data := stream.readline(MOST_BYTES + 1):
        if (size := size + len(data)) > MOST_BYTES:
            raise Unreadable(f"a trace may be {MOST_BYTES:,} bytes at most")
        if size == len(data) and b"\0" in data:
            data += stream.read(MOST_BYTES)
            yield from read_file(io.BytesIO(data), "a trace", MOST_BYTES).split("\n")
        else:
            yield from decode(data).removesuffix("\n").split("\n")


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, start=1):
        if number > MOST_LINES:
            raise Unreadable(f"a trace may have {MOST_LINES:,} lines at most")
        text = visible(line).strip()
        if text and text[0] != "#":
            yield number, text


def _read(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Line]]:
    last = 0
    for number, text in lines:
        with _naming(f"line {number}"):
            if len(text) > 10 * LONGEST_LINE:
                raise Unreadable(f"longer than {10 * LONGEST_LINE:,} characters")
            line = read_line(without_comment(text))
            if line.at < last:
                raise Unreadable("its time is before that of the line above; put them in order")
        last = line.at
        yield number, line


def _answer(table: TracedTable, lines: Iterable[tuple[int, Line]]) -> None:
    for number, line in lines:
        with _naming(f"line {number}"):
            problem = table.play(line)
        answer = {"state": _state(table), "said": [said for _, said in table.take_said()]}
        print(json.dumps(answer | ({"problem": problem} if problem else {})), flush=True)


def _comment(table: TracedTable, lines: Iterable[tuple[int, Line]]) -> None:
    for number, line in lines:
        with _naming(f"line {number}"):
            table.wait_for(line)
            _print_said(table)
            problem = table.play(line)
        _tell(
            f"{line.at / SECOND:9.3f}  {write_event(line)}"
            + f" (refused: {problem})" * bool(problem)
        )
        _print_said(table)
    table.wait_until(table.now + SECOND // 5)
    _print_said(table)
    print()
    _tell(_standing(_state(table)))


def _print_said(table: TracedTable) -> None:
    said: dict[int, list[str]] = {}
    for at, sentence in table.take_said():
        said.setdefault(at, []).append(sentence)
    for at, sentences in said.items():
        _tell(f'{at / SECOND:9.3f}      "{" ".join(sentences)}"')


def _tell(line: str) -> None:
    print(harmless(line))


def _state(table: TracedTable) -> Mapping[str, Any]:
    return table.app.referee.view.state


def _standing(state: Mapping[str, Any]) -> str:
    names = {player["seat"]: player["name"] for player in state["players"]}
    if state["phase"] == "lobby":
        return f"In the lobby: {', '.join(names.values()) or 'nobody'}."
    if len(state["winners"]) > 1:
        return f"{', '.join(state['winners'])} share the win."
    if state["winner"]:
        return f"{state['winner']} has won."
    if state["phase"] == "deal":
        return f"{state['dealer']} is to deal round {state['round']}."
    if state["asking"]:
        return f"{names[state['asking']['seat']]} is being asked what they played."
    total = "hidden" if state["total"] is None else state["total"]
    hands = ", ".join(f"{p['name']} {p['cards']}" for p in state["players"] if not p["out"])
    return f"The total is {total}, with {state['turn']} to play. Cards held: {hands}."
