"""The whole program with its web server on, and a paired client of its routes."""

from tests.table import BLUE, GREEN, RED, YELLOW
from tests.web.served import Client


class Caller(Client):
    """The table has no thread of its own, so it is stepped while each request waits."""

    def __init__(self, table, pool):
        self._table, self._pool = table, pool
        self.url = table.app.web.wait_url(0)

    @property
    def link(self):
        return self._table.app.referee.table.pairing

    def ask(self, *request, **headers):
        answer = self._pool.submit(super().ask, *request, **headers)
        while not answer.done():  # The request has its own time limit.
            self._table.step(wait=0.001)
        return answer.result()


def three_turns(table):
    """Red turns up a 5, and Blue, Green and Yellow make it 17."""
    table.begin(RED, BLUE, GREEN, YELLOW)
    table.wait(3)
    for seat, card in [(BLUE, 2), (GREEN, 7), (YELLOW, 3)]:
        table.play(seat, card)
    assert table.state["total"] == 17


def miss_a_card(table, seat):
    table.play(seat, 6, read=False)
    table.wait(3)
    assert table.state["asking"] == {"seat": seat}


def turns(table):
    return [(turn["seat"], turn["card"] and turn["card"]["name"]) for turn in table.state["turns"]]


def unfinished(table):
    return [each["game"] for each in table.state["unfinished"]]


def on_disk(caller, open_by_number):
    """The store writes on its own thread, so wait until History lists these games."""
    for _ in range(100):
        listed = {game["id"]: game["open"] for game in caller.get("/parent/games").json["games"]}
        if open_by_number.items() <= listed.items():
            return
    raise AssertionError(f"the disk has {listed}")
