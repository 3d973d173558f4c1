import asyncio

import aiohttp
import pytest


def talk(table, messages=(), **headers):
    """Sends these, and says whether the table is still listening after them."""

    async def talking():
        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(f"{table.address}socket", headers=headers) as socket,
        ):
            for message in [*messages, '["over"]']:
                await socket.send_str(message)
            while ["over"] not in list(table.table._asked) and not socket.closed:
                table.table.mirror.stir()
                await socket.receive()
            table.wait(0.5)
            return not socket.closed

    return asyncio.run(talking())


@pytest.fixture
def served(sim):
    table = sim(served=True)
    table.own = {"Origin": table.address.removesuffix("/sim/")}
    return table


def test_only_its_own_page_may_drive_it(served):
    elsewhere = {"Origin": "http://elsewhere.example"}
    for headers in ({}, elsewhere, elsewhere | {"Host": "elsewhere.example"}):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            talk(served, **headers)


def test_nonsense_is_passed_over(served):
    nonsense = ["", "{", "7", '["button", 0, 99, true]', '["do", "nothing"]', '["lay", "\\r"]']
    nonsense += ['["computer", 11, true]', '["leave", 3]', '["start", "", 7]', '["join", 1]']
    assert talk(served, [*nonsense, '["join", "form", "Bo", true]'], **served.own)
    assert [(s["name"], s["computer"]) for s in served.scene["seats"]] == [
        ("Bo", True),
        ("Blue", False),
    ]


def test_a_message_that_is_too_long_or_a_flood_ends_the_socket(served):
    assert not talk(served, ["x" * 5000], **served.own)
    assert not talk(served, ["7"] * 2500, **served.own)


def test_a_page_that_goes_lets_go_of_its_button(served):
    for message in (["take", 0, "page", True], ["button", 0, 2, True]):
        served.table.hear("page", message)
    served.wait(0.2)
    assert served.table.header.is_down(2)
    served.table.hear("page", None)
    served.wait(0.2)
    assert not served.table.header.is_down(2)
