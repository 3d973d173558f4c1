"""A second loopback address stands for the home network."""

import socket
import sys

import pytest

from ninetynine_pi.play import table as play_table
from tests.play.client import Browser

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")

NETWORK = "127.0.0.2"


def test_the_page_lets_the_network_in_until_it_shuts_it_out(running, monkeypatch):
    monkeypatch.setattr(play_table, "EVERYWHERE", NETWORK)
    table = running()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((NETWORK, table.port))
    browser = Browser(table.address)
    browser.enter()

    def moved(wanted):
        """The socket that asks is dropped, as it came by an address that is no longer served."""
        table.app.web._relay.linked.clear()
        assert browser.talk([["network", wanted]], until=lambda news: False) is None
        browser.url = table.app.web.wait_url(20)
        return browser.url

    assert moved(True) == f"http://{NETWORK}:{table.port}"
    table.close()
    table.start()
    assert browser.talk()["scene"]["network"]["url"] == f"http://{NETWORK}:{table.port}"
    assert moved(False) == f"http://127.0.0.1:{table.port}"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((NETWORK, table.port))
    assert browser.get("/play/address.svg").text.count("<svg") == 1
