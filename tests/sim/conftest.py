from contextlib import ExitStack, closing

import pytest

from ninetynine_pi.web.mirror import Mirror
from tests.sim.stepped import Stepped
from tests.sim.visitor import Visitor


@pytest.fixture
def sim(tmp_path, monkeypatch):
    """`sim(rules, build)` is a virtual table. Unless `served`, it believes that it is seen."""

    def sim(*settings, served=False, **options):
        if not served:
            monkeypatch.setattr(Mirror, "watched", True)
        return tables.enter_context(closing(Stepped(tmp_path, *settings, served=served, **options)))

    with ExitStack() as tables:
        yield sim


@pytest.fixture
def visit(sim, open_page):
    """`visit(rules, build, **PHONE)` gives a table, and a visitor at its page."""

    def visit(*settings, **screen):
        table = sim(*settings, served=True)
        return table, Visitor(table, open_page(**screen))

    return visit
