from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.moves import SetRules, SetTotal, Timed
from ninetynine_pi.rules.presets import PRESETS, preset_rules
from ninetynine_pi.rules.record import read_record, write_record
from ninetynine_pi.rules.text import Unreadable
from ninetynine_pi.signals.commands import NewGame, UseDeck
from ninetynine_pi.signals.effects import Reply
from ninetynine_pi.web import parent
from ninetynine_pi.web.commands import read_move


def test_each_kind_of_order_reaches_the_referee(paired):
    commands = [
        ("move", "set total -10", SetTotal(-10)),
        *(("preset", name, SetRules(preset_rules(name))) for name in PRESETS),
        ("deck", "king-99", UseDeck("king-99")),
        ("new-game", "", NewGame()),
    ]
    for route, text, payload in commands:
        assert paired.send(route, text).status == 204
        assert paired.payload() == payload


def test_an_unsound_order_is_named_and_never_posted(paired):
    for route, text, cause in [
        ("move", "card 5", "played at the table"),
        ("move", "deal 5", "played at the table"),
        ("move", "draw seat 1", "played at the table"),
        ("move", "stuck", "played at the table"),
        ("move", "answer seat 1 87", "played at the table"),
        ("move", "set total 101", "to 100"),
        ("move", "set turn seat 11", "nobody is called"),
        ("move", "set name seat 1, A, B", "may not hold a comma"),
        ("move", "set name seat 1, \ud800", "may not hold"),
        ("move", "set name seat 1, " + "x" * 61, "longer than 60"),
        ("move", "set name seat 1, Ann\u202e", "turns text round"),
        ("move", "join \u3164 5", "can be seen"),
        ("move", "join seat 2 5", "how a seat is written"),
        ("move", "set rule bust seat 1 lose", "same for everyone"),
        ("move", "set rule hand 1, hand 2", "one rule at a time"),
        ("preset", "Chaos", "no preset"),
        ("deck", "../deck.toml", "no deck"),
    ]:
        answer = paired.send(route, text)
        assert answer.status == 400 and cause in answer.problem, text
    assert paired.payloads.empty()


def test_the_referees_refusal_is_passed_on(paired):
    paired.refusal = "no round is on"
    answer = paired.send("move", "set total 5")
    assert (answer.status, answer.problem) == (409, "no round is on")


def test_an_order_with_no_answer_is_given_up_and_a_late_one_is_harmless(paired, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(parent, "REPLY_SECONDS", 0.01)
        paired.answering = False
        assert paired.send("move", "undo").status == 504
    paired.server.reply(Reply(1, "late"))
    paired.answering = True
    assert paired.send("move", "undo").status == 204


ODD = "aé花ل #|,-.\n\r\x00\x1c\x85\u2028\u200b\u202e\ufeff\uff0c"
STARTS = ["set name seat 1,", "join", "set rule", "set rule hand seat 2", "set chips seat 1", ""]
WORDS = st.sampled_from(["seat", "1", "3", "hand", "usual", "A", "B", ","]) | st.text(
    ODD, max_size=4
)


@settings(max_examples=300)
@given(st.sampled_from(STARTS), st.lists(WORDS, max_size=3))
def test_whatever_is_accepted_can_be_recorded_and_read_back(start, words):
    move = None
    with suppress(Unreadable):
        move = read_move(" ".join([start, *words]))
    if move:
        setup = read_record("players A, B").setup
        again = read_record(write_record(setup, [Timed(0, move)]))
        assert Game(setup, again.moves).state == Game(setup, [Timed(0, move)]).state
