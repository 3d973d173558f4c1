import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ninetynine_pi.rules.record import read_record
from ninetynine_pi.signals.storage import Begin
from ninetynine_pi.store.store import Store
from tests.browser import PHONE, expect
from tests.table import Table
from tests.web.real import Caller
from tests.web.served import PATIENCE, Served
from tests.web.states import PLAYING
from tests.web.test_parent_page import enter


@pytest.fixture
def serve(tmp_path, caplog):
    """Starts servers. Whatever a test sends, none of them may log an error."""
    started = []

    def serve(state=PLAYING, **options):
        started.append(served := Served(tmp_path, **options))
        if state:
            served.publish(state)
        served.server.start()
        return served

    yield serve
    for served in started:
        served.server.stop()
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture
def paired(served):
    served.pair()
    return served


@pytest.fixture
def table(tmp_path):
    with closing(Table(tmp_path, "[web]\nport = 0\n", draws=False)) as table:
        table.app.web.start()
        assert table.app.web.wait_url(PATIENCE)
        table.step()
        yield table


@pytest.fixture
def caller(table):
    table.step()  # Another phone may have used the code that it knows.
    with ThreadPoolExecutor(1) as pool:
        caller = Caller(table, pool)
        caller.pair()
        yield caller


@pytest.fixture
def keep(tmp_path):
    """Stores each record as a game, through the real store. The last stays open."""
    store = Store(tmp_path, lambda *_: None)
    store.load()

    def keep(*texts):
        records = [read_record(text.replace(";", "\n")) for text in texts]
        store.keep([item for each in records for item in (Begin(each.setup), *each.moves)])

    yield keep
    store.close()


@pytest.fixture
def unasked(served, open_page):
    """A paired page, whose questions the test must answer."""
    page = open_page(f"{served.url}/parent", **PHONE)
    enter(page.get_by_label("Pairing code"), served.link.code)
    expect(page.locator("#total")).to_have_text("87")
    return page


@pytest.fixture
def page(unasked):
    unasked.on("dialog", lambda dialog: dialog.accept())
    return unasked
