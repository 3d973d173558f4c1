"""The owner's box, through `ninetynine run` in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

from ninetynine_pi.english.terminal import line_of
from ninetynine_pi.signals.events import Event, Happened
from ninetynine_pi.signals.messages import Who


def run(folder, *words, as_a_service=False):
    """All that it writes. A service's output and errors both go to the journal."""
    with (folder / "said").open("w+") as said:
        stream = os.fstat(said.fileno())
        journal = f"{stream.st_dev}:{stream.st_ino}" if as_a_service else "0:0"
        done = subprocess.run(
            [sys.executable, "-m", "tests.breadboard", *words],
            cwd=Path(__file__).parents[1],
            env={**os.environ, "JOURNAL_STREAM": journal},
            stdout=said,
            stderr=said,
            timeout=240,
        )
    text = (folder / "said").read_text()
    assert done.returncode == 0 and "Traceback" not in text, text
    # A worker that is busy while the clock skips seems to have been slow.
    return re.sub(r"\w+: (the \w+ is slow to answer|working again)\n", "", text)


def test_a_whole_game_is_played_by_four_buttons_and_a_phone_and_told_in_the_terminal(tmp_path):
    said = run(tmp_path)
    assert re.search(r"open http://127.0.0.1:\d+/parent and type \d{6}", said)
    start = "Red joins\nBlue joins\nGreen joins\nYellow joins\nThe round opens with 5: 5\n"
    assert f"{start}Blue lays 7: 12\nBlue presses\nGreen lays Reverse: 12\n" in said
    assert said.count("loses the round, and is out") == 3 and said.endswith(" wins\n")
    assert "loses a card" not in said


def test_a_service_with_a_wide_panel_and_an_rc522_on_one_spi_plays_and_names_nobody(tmp_path):
    said = run(tmp_path, "spi", as_a_service=True)
    assert "serving on" in said and not re.search("Red|Blue|ready", said)


def test_every_event_has_words_of_its_own():
    lines = {event: line_of(Happened(event, Who(1, "{Ann}"), "7", 12)) for event in Event}
    assert all(line != event for event, line in lines.items())
    assert lines[Event.LAID] == "{Ann} lays 7: 12"
    assert line_of(Happened(Event.LAID, Who(1, "Ann"), "7")) == "Ann lays 7: ?"
