"""A change is made once, and to what it was meant for, whatever the network does."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import Queue

import pytest

from ninetynine_pi.rules.moves import Pardon, SetHand, Word
from ninetynine_pi.signals.commands import Edit, EditTurn, NewGame, Target
from ninetynine_pi.signals.effects import Reply
from ninetynine_pi.signals.inputs import Command
from ninetynine_pi.web import parent
from tests.table import BLUE, RED
from tests.web.real import miss_a_card, three_turns
from tests.web.served import PATIENCE, Client

KEY = {"Idempotency-Key": "first"}


def test_a_repeat_is_answered_but_not_carried_out(paired):
    for key in (KEY, KEY, {"Idempotency-Key": "second"}, {}, {}):
        assert paired.send("move", "undo", **key).status == 204
    assert paired.payloads.qsize() == 4


def test_a_repeat_waits_for_the_change_of_a_phone_that_hung_up(paired):
    paired.answering = False
    with closing(paired.connect()) as connection:
        headers = {"Origin": paired.url, "Cookie": paired.cookie, **KEY}
        connection.request("POST", "/parent/move", json.dumps({"text": "undo"}), headers)
        assert paired.payload() is Word.UNDO
    with ThreadPoolExecutor(1) as pool:
        repeat = pool.submit(paired.send, "move", "undo", **KEY)
        paired.get("/api/state")
        paired.server.reply(Reply(1, None))
        assert repeat.result().status == 204
    assert paired.payloads.empty()


def test_a_refused_change_may_be_tried_again_but_an_unanswered_one_may_not(paired, monkeypatch):
    paired.refusal = "no round is on"
    assert paired.send("move", "undo", **KEY).status == 409
    monkeypatch.setattr(parent, "REPLY_SECONDS", 0.01)
    paired.answering = False
    assert [paired.send("move", "undo", **KEY).status for _ in range(2)] == [504, 504]
    assert paired.payloads.qsize() == 2


def test_a_phone_that_missed_the_answer_to_its_code_is_still_paired(served):
    assert served.url
    code = served.link.code
    first, second = (served.send("pair", code, **KEY) for _ in range(2))
    assert second.headers["Set-Cookie"] == first.headers["Set-Cookie"]
    assert served.send("pair", code, **{"Idempotency-Key": "another"}).status == 403


def test_an_undo_names_its_card_and_strikes_no_other(table, caller):
    three_turns(table)
    undo = table.state["undo"]
    assert undo["what"] == "Yellow's 3"
    statuses = [caller.send(f"move?undo={undo['id']}", "undo").status for _ in range(2)]
    assert (statuses, table.state["total"]) == ([204, 409], 14)
    assert table.state["undo"]["what"] == "Green's 7"


@pytest.mark.parametrize(
    ("route", "text", "total"), [("move", "undo", 14), ("turn", "2 remove", 15)]
)
def test_two_phones_that_ask_at_one_instant_act_once(table, caller, route, text, total):
    """The table stands still until the server has let both through."""
    three_turns(table)
    path = f"{route}?undo={table.state['undo']['id']}"
    through, post = Queue(), table.app.inbox.post
    table.app.web._relay._post = through.put
    with ThreadPoolExecutor(2) as pool:
        body = json.dumps({"text": text})
        answers = [pool.submit(Client.ask, caller, "POST", f"/parent/{path}", body) for _ in "ab"]
        for command in [through.get(timeout=PATIENCE) for _ in answers]:
            post(command)
        table.step()
    assert sorted(answer.result().status for answer in answers) == [204, 409]
    assert table.state["total"] == total


def test_a_command_that_came_too_late_is_left_out_of_the_trace(table, caller):
    three_turns(table)
    for target in (Target(game="2"), Target(round="2"), Target(undo="5eed"), Target(game="1")):
        table.app.inbox.post(Command(table.now, 0, Word.UNDO, target))
    table.wait(2)
    assert table.state["total"] == 14
    assert caller.get("/parent/games/1/inputs").text.count("parent undo") == 1


def test_the_same_correction_twice_in_one_pause_is_two_things_to_undo(table):
    three_turns(table)
    table.command(Word.PAUSE)
    table.command(SetHand(BLUE, 1))
    ids = set()
    for _ in range(2):
        assert table.command(Pardon(BLUE)) is None
        ids.add(table.state["undo"]["id"])
    assert len(ids) == 2


def test_a_draw_leaves_the_undo_as_it_was_and_a_card_does_not(table):
    table.begin(RED, BLUE)
    table.wait(3)
    table.key(7)
    undo = table.state["undo"]
    table.tap(BLUE)
    table.wait(3)
    assert table.state["undo"] == undo
    table.play(RED, 1)
    table.play(BLUE, 7)
    assert table.state["undo"]["what"] == undo["what"] and table.state["undo"] != undo


def test_the_undo_of_an_edit_or_of_a_question_names_no_card(table):
    three_turns(table)
    table.command(EditTurn(2, Edit.CHANGE, "9"))
    assert table.state["undo"]["what"] == "The turns are changed"
    table.command(Word.UNDO)
    miss_a_card(table, RED)
    assert table.state["undo"]["what"] is None


def test_a_change_that_arrives_in_another_game_or_round_is_refused(table, caller):
    three_turns(table)
    for target in ("game=&round=1", "game=2&round=1", "game=1&round=2"):
        assert caller.send(f"new-game?{target}", "").problem.startswith("The table has moved on")
    assert caller.send("move?game=1&round=1", "set total 5").status == 204
    table.command(NewGame())
    assert caller.send("preset?game=&round=1", "Party").status == 204
