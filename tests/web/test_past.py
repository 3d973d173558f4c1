import threading
from concurrent.futures import ThreadPoolExecutor

from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.store.database import BACKUP, GAMES
from ninetynine_pi.store.history import History
from ninetynine_pi.web import past
from tests.store.shelf import tamper
from tests.web.served import PATIENCE
from tests.web.states import HIDDEN, PLAYING

WON = "players Zoë, Bo; rule losses 1; deal 99; stuck"
OPEN = "players Ann, Bo; deal 9; card 5"


def ids(served, query=""):
    page = served.get(f"/parent/games{query}").json
    return [game["id"] for game in page["games"]], page["more"]


def test_games_are_listed_newest_first_a_page_at_a_time(paired, keep):
    assert ids(paired) == ([], False)
    keep(*[WON] * 22)
    assert ids(paired) == (list(range(22, 2, -1)), True)
    assert ids(paired, "?before=3") == ([2, 1], False)


def test_a_download_replays_to_the_same_winner(paired, keep):
    keep(WON, OPEN)
    answer = paired.get("/parent/games/1")
    assert answer.headers.get_filename() == "game-1.99"
    record = read_record(answer.text)
    final = Game(record.setup, record.moves).final
    assert final.name(final.winner) == "Zoë"


def test_the_open_game_is_withheld_while_the_total_is_hidden(paired, keep):
    keep(WON, OPEN)
    paired.publish(HIDDEN)
    assert paired.get("/parent/games/2").status == 409
    assert paired.get("/parent/games/1").status == 200
    paired.publish(PLAYING)
    assert "card 5" in paired.get("/parent/games/2").text


def test_a_slow_disk_holds_up_no_other_request_and_leaks_no_total(paired, keep, monkeypatch):
    keep(OPEN)
    reading, done = threading.Event(), threading.Event()

    def slow_record(*_):
        reading.set()
        done.wait(PATIENCE)
        return "card 5"

    monkeypatch.setattr(History, "record", slow_record)
    with ThreadPoolExecutor() as pool:
        download = pool.submit(paired.get, "/parent/games/1")
        assert reading.wait(PATIENCE)
        paired.publish(HIDDEN)
        assert paired.get("/api/state").json["hidden"]
        assert not download.done()
        done.set()
        assert download.result().status == 409


def test_any_game_but_the_open_one_can_be_deleted(paired, keep):
    keep(WON, WON, OPEN)
    statuses = [paired.ask("DELETE", f"/parent/games/{id}").status for id in (2, 2, 3, 4)]
    assert statuses == [204, 404, 409, 404]
    assert ids(paired) == ([3, 1], False)


def test_a_deletion_is_not_called_done_until_it_is_saved(paired, keep, monkeypatch):
    keep(WON, OPEN)
    monkeypatch.setattr(past, "SAVE_SECONDS", 0)
    monkeypatch.setattr(paired.server._relay, "is_saving", lambda: True)
    answer = paired.ask("DELETE", "/parent/games/1")
    assert answer.status == 504 and "not saved that change yet" in answer.problem


def test_a_number_that_is_no_number_is_named(paired):
    for path in ("games/x", "games/-1", "games/" + "9" * 5000, "games?before=", "games?before=1;"):
        answer = paired.get(f"/parent/{path}")
        assert answer.status == 400 and "whole number" in answer.problem


def test_a_game_with_no_sound_copy_is_named_and_can_be_deleted(paired, keep, tmp_path):
    keep(WON, WON, OPEN)
    for name in (GAMES, BACKUP):
        tamper(tmp_path / name, "UPDATE games SET reached = 1 WHERE id = 2")
    games = paired.get("/parent/games").json["games"]
    assert [bool(game["problem"]) for game in games] == [False, True, False]
    assert paired.ask("DELETE", "/parent/games/2").status == 204
    assert ids(paired) == ([3, 1], False)


def test_a_damaged_database_is_explained(paired, tmp_path):
    (tmp_path / GAMES).write_bytes(b"not a database" * 500)
    answer = paired.get("/parent/games")
    assert answer.status == 503 and "damaged" in answer.problem
