"""Who is a computer, as players come and go."""

from ninetynine_pi.referee.roster.groups import Groups
from ninetynine_pi.rules.moves import Leave, SetTotal, Word
from ninetynine_pi.signals.commands import NewGame


def computers(room):
    return [seat["seat"] for seat in room.scene["seats"] if seat["computer"]]


def test_one_computer_is_one_and_the_cards_are_dealt(sim):
    room = sim()
    room.start(1, computers=1)
    assert (len(room.state["players"]), computers(room), room.state["phase"]) == (2, [2], "play")


def test_one_that_left_stays_away_and_a_latecomer_at_its_seat_is_a_person(sim):
    room = sim()
    room.start(2, computers=2)
    room.ask("leave", 3)
    room.ask("leave", 4)
    room.ask("join", "form", "Gran", False)
    room.command(NewGame())
    room.wait(5)
    assert ([each["name"] for each in room.state["players"]], computers(room)) == (
        ["Red", "Blue", "Gran"],
        [],
    )


def test_only_a_computer_that_won_its_group_is_one_in_the_final(sim):
    room = sim()
    room.start(1, computers=3)
    room.command(NewGame())
    room.app.referee.table.new_game(Groups(4, 0))
    room.command(Word.PAUSE)  # Any input lets the referee notice.
    for computer, then in [(2, "On to the next group"), (1, "On to the final")]:
        room.wait(5)
        assert (len(room.state["players"]), computers(room)) == (2, [])
        room.ask("computer", computer, True)
        room.do("Deal", then=1)
        room.command(SetTotal(0))
        room.command(Leave(1))  # So Blue wins: a computer in group A, and a person in B.
        room.do(then)
    names = {seat["name"]: seat["computer"] for seat in room.scene["seats"]}
    assert names == {"Blue A": True, "Blue B": False}
    room.wait(3)
    room.do("Deal", then=3)
    assert (room.state["stage"], room.state["phase"]) == ("Final", "play")


def test_a_new_game_has_its_computers_whoever_left_the_last(sim):
    room = sim()
    room.start(1, computers=2)
    room.ask("leave", 3)
    room.start(1, computers=2)
    assert (computers(room), room.state["phase"]) == ([2, 3], "play")
