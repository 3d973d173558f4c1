import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ninetynine_pi.rules.record import read_record
from ninetynine_pi.signals.storage import Begin
from ninetynine_pi.store.store import Store
from tests.browser import PHONE, watched_page
from tests.table import Table
from tests.web.pages import AT_REST, agreeing, hurried, parents_page, show
from tests.web.real import Caller
from tests.web.served import PATIENCE, Served
from tests.web.states import PLAYING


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
def build():
    """The settings of `table`, for a test to parametrize."""
    return ""


@pytest.fixture
def table(tmp_path, build):
    with closing(Table(tmp_path, f"{build}\n[web]\nport = 0\n", draws=False)) as table:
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
def keep(tmp_path, monkeypatch):
    """Stores each record as a game, through the real store. The last stays open."""
    store = Store(tmp_path, lambda *_: None)
    store.load()
    monkeypatch.setattr(Served, "keep", store.keep)

    def keep(*texts):
        records = [read_record(text.replace(";", "\n")) for text in texts]
        store.keep([item for each in records for item in (Begin(each.setup), *each.moves)])

    yield keep
    store.close()


@pytest.fixture
def unasked(paired, open_page):
    """The parent's page, whose questions the test must answer."""
    return show(paired, parents_page(open_page, paired), PLAYING)


@pytest.fixture
def page(unasked):
    return agreeing(unasked)


@pytest.fixture
def phone(caller, open_page):
    """The parent's page of the real table."""
    return agreeing(parents_page(open_page, caller))


@pytest.fixture(scope="module")
def scoreboards(browsers, tmp_path_factory):
    """A scoreboard keeps nothing from one state to the next, so a file's tests share one."""
    served, pages = Served(tmp_path_factory.mktemp("scoreboard")), {}
    served.server.start()
    yield served, pages, []
    with browsers:
        for page in pages.values():
            page.context.close()
    served.server.stop()


@pytest.fixture
def board(scoreboards, browser):
    """`board(state, screen)` is the scoreboard, showing that state at that size."""
    served, pages, problems = scoreboards
    if browser not in pages:
        pages[browser] = hurried(watched_page(browser, problems), served.url)
        pages[browser].evaluate(AT_REST)
    yield lambda state, screen=PHONE: show(served, pages[browser], state, screen)
    found, problems[:] = problems.copy(), []
    assert not found
