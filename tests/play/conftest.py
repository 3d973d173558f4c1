import pytest

from tests.play.running import Running
from tests.play.stepped import Stepped


@pytest.fixture
def stepped(tmp_path):
    tables = []

    def stepped(rules=""):
        tables.append(Stepped(tmp_path / str(len(tables)), rules))
        return tables[-1]

    yield stepped
    for table in tables:
        table.close()


@pytest.fixture
def running(tmp_path):
    tables = []

    def running(rules=""):
        tables.append(Running(tmp_path, rules))
        return tables[-1]

    yield running
    for table in tables:
        table.close()
