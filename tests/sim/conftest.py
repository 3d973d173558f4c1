from contextlib import ExitStack, closing

import pytest

from ninetynine_pi.sim.virtual import VirtualTable
from tests.sim.stepped import Stepped


@pytest.fixture
def sim(tmp_path, monkeypatch):
    """`sim(rules, build)` is a virtual table. Unless `served`, it believes that it is seen."""

    def sim(*settings, served=False, **options):
        if not served:
            monkeypatch.setattr(VirtualTable, "attended", True)
        return tables.enter_context(closing(Stepped(tmp_path, *settings, served=served, **options)))

    with ExitStack() as tables:
        yield sim
