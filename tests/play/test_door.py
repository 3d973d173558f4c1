import asyncio

import aiohttp
import pytest

from ninetynine_pi.play import door, memory
from ninetynine_pi.play.memory import Memory
from tests.play.client import Browser, taps

SOCKETS = ["/play/socket", "/sim/socket"]


def joined(news):
    return [seat["seat"] for seat in news["scene"]["seats"] if seat["standing"] == "in"]


@pytest.mark.parametrize("cookie", [None, "ninetynine-play=guess", "ninetynine-play="])
def test_nothing_unpaired_can_play_or_see_the_screen(running, cookie):
    table = running()
    stranger = Browser(table.address + "x")
    assert "Set-Cookie" not in stranger.enter().headers
    assert stranger.get("/play?key=%C3%A9").status == 303
    stranger.cookie = cookie
    for path in SOCKETS:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
            stranger.talk(taps(1), path=path)
    for path in ("paired", "parent", "address.svg"):
        assert stranger.get(f"/play/{path}").status == 401
    assert stranger.get("/api/state").json["players"] == []


def test_the_printed_address_pairs_but_no_other_sites_page_can_use_that(running):
    browser = Browser(running().address)
    cookie = browser.enter().headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    assert joined(browser.talk(taps(2), joined)) == [2]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        browser.talk(Origin="http://elsewhere.example")


def test_a_code_pairs_one_tablet_and_guesses_are_slowed(running):
    table = running()
    tablet, other, code = Browser(table.url), Browser(table.url), table.code
    assert tablet.type_code(code).status == 204
    assert tablet.talk(until=lambda news: news["scene"]["network"]["code"] != code)
    assert [other.type_code(code).status for _ in range(6)] == [403] * 5 + [429]


def test_pairing_and_the_seats_last_through_a_restart_and_the_old_address_does_not(running):
    table = running()
    browser, late = Browser(table.address), Browser(table.address)
    browser.enter()
    assert joined(browser.talk(taps(1, 6), lambda news: len(joined(news)) == 2)) == [1, 6]
    table.close()
    table.start()
    assert joined(browser.talk()) == [1, 6]
    assert "Set-Cookie" not in late.enter().headers
    assert browser.cookie.partition("=")[2] not in (table.folder / door.FILE).read_text()


def test_pairing_ends_after_thirty_days(running):
    table = running()
    browser = Browser(table.address)
    browser.enter()
    table.ahead = door.LASTS - 3600 * 10**6
    assert browser.get("/play/paired").status == 204
    table.ahead = door.LASTS
    assert browser.get("/play/paired").status == 401


@pytest.mark.parametrize("text", [b"", b"\xff{", b"[]", b'{"network": 77}'])
def test_a_spoilt_file_is_as_good_as_none(tmp_path, text):
    (tmp_path / memory.FILE).write_bytes(text)
    assert not Memory(tmp_path).network


def test_it_pairs_and_seats_people_on_a_disk_that_takes_nothing(running, tmp_path, caplog):
    for name in (door.FILE, memory.FILE):
        (tmp_path / name).mkdir()
    browser = Browser(running().address)
    browser.enter()
    assert browser.talk(taps(1), joined)
    asyncio.run(Memory(tmp_path).save())
    assert caplog.text.count("a restart will forget") == 2
