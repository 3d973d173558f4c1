import asyncio

import aiohttp
import pytest

from tests.sim.visitor import soon


def talk(table, messages=(), **headers):
    """Sends these, and says whether the table is still listening after them."""

    async def talking():
        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(f"{table.url}socket", headers=headers) as socket,
        ):
            for message in [*messages, '"over"']:
                await socket.send_str(message)
            while "over" not in list(table.table._asked) and not socket.closed:
                table.table.page.mirror.stir()
                await socket.receive()
            table.wait(0.1)
            return not socket.closed

    return asyncio.run(talking())


@pytest.fixture
def served(sim):
    table = sim(served=True)
    table.own = {"Origin": table.url.removesuffix("/sim/")}
    return table


def test_only_its_own_page_may_drive_it(served):
    elsewhere = {"Origin": "http://elsewhere.example"}
    for headers in ({}, elsewhere, elsewhere | {"Host": "elsewhere.example"}):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            talk(served, **headers)


def test_nonsense_is_passed_over(served):
    nonsense = ["", "{", "7", '["button", 99, true]', '["button", 0, false]', '["do", "nothing"]']
    nonsense += ['["key", "Eject", true]', '["scan", "\\r"]', '["seat", 11, "computer"]']
    assert talk(served, [*nonsense, '["seat", 3, "computer"]'], **served.own)
    assert [s["seat"] for s in served.scene["seats"] if s["role"] != "empty"] == [3]


def test_a_message_that_is_too_long_or_a_flood_ends_the_socket(served):
    assert not talk(served, ["x" * 1000], **served.own)
    assert not talk(served, ["7"] * 250, **served.own)


def test_a_page_that_goes_lets_go_of_its_button(served):
    talk(served, ['["button", 2, true]'], **served.own)
    assert served.table.header.is_down(2)
    soon(lambda: not served.table.page.mirror.watched)
    served.wait(0.2)
    assert not served.table.header.is_down(2)
