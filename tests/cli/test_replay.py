import io
import json
from pathlib import Path

import pytest

from ninetynine_pi.cli import main
from ninetynine_pi.rules.record import MOST_BYTES

RECORDS = sorted((Path(__file__).parents[1] / "rules" / "records").glob("*.99"))


@pytest.fixture
def replay(capsys, monkeypatch):
    """Gives the exit status, the output and the errors."""

    def replay(*words, piped=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        return main(["replay", *map(str, words)]), *capsys.readouterr()

    return replay


def test_each_worked_game_gives_the_result_stored_beside_it(replay):
    results = {record.stem: json.loads(replay(record, "--json")[1]) for record in RECORDS}
    stored = {r.stem: json.loads(r.with_suffix(".json").read_text()) for r in RECORDS}
    assert results == stored and len(results) == 5


def test_a_refused_move_is_part_of_the_commentary_and_no_error(replay):
    status, out, err = replay("-", piped="players A, B\nundo\n")
    assert (status, err) == (0, "")
    assert out.splitlines()[1] == "    0.000  Undo: refused, as there is nothing to undo."


def test_a_line_that_cannot_be_understood_is_named_with_status_2(replay, tmp_path):
    (file := tmp_path / "game.99").write_text("players Ann, Bo\n\ndeal 1\ndraw Anne\n")
    message = 'line 4: nobody is called "Anne"; did you mean Ann?\n'
    assert replay(file) == (2, "", f"ninetynine: {file}: {message}")
    assert replay("-", piped=file.read_text()) == (2, "", f"ninetynine: standard input: {message}")


def test_a_file_that_cannot_be_opened_is_named(replay, tmp_path):
    assert replay(tmp_path) == (2, "", f"ninetynine: {tmp_path}: Is a directory\n")
    assert replay(tmp_path / "x") == (
        2,
        "",
        f"ninetynine: {tmp_path}/x: No such file or directory\n",
    )


def test_a_deck_file_is_looked_for_beside_the_record(replay, tmp_path):
    (tmp_path / "ours.toml").write_text("[cards]\n5 = { code = 5, count = 9, add = 5 }")
    (tmp_path / "game.99").write_text("players A, B\nrule deck ours.toml\ndeal 5")
    assert json.loads(replay(tmp_path / "game.99", "--json")[1])["draw_pile"] == 2


def test_a_file_that_is_too_long_is_refused(replay, tmp_path):
    with open(tmp_path / "film", "wb") as file:
        file.truncate(MOST_BYTES + 1)
    status, _, err = replay(tmp_path / "film")
    assert (status, err.split(": ")[-1]) == (2, "a record may be 32,000,000 bytes at most\n")


@pytest.mark.slow
def test_a_record_of_100_000_moves_replays(replay):
    moves = "card pass\ndraw B\ncard 1\nundo\n" + "set turn B\n"
    status, out, _ = replay("-", "--json", piped="players A, B\ndeal 7\n" + moves * 20_000)
    state = json.loads(out)
    assert (status, state["total"], state["refused"]) == (0, 7, [])
