import gc

import pytest
from hypothesis import settings

from tests import scratch, search
from tests.browser import browser, browsers, open_page  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="full searches, and the slow tests")


def pytest_configure(config):
    search.thorough = config.getoption("thorough")
    if not search.thorough:
        scratch.keep_in_memory()


def pytest_collection_modifyitems(config, items):
    if not search.thorough:
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What has been imported lasts to the end, so the garbage collector need not search it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(10_000)
        gc.enable()


@pytest.fixture
def new_table(tmp_path):
    """`new_table(settings)` is a `tests.table.Table`, or a `kind` of one, with its own folder."""
    from tests.table import Table

    tables = []

    def new_table(settings="", kind=Table, **options):
        tables.append(kind(tmp_path / f"table-{len(tables)}", settings, **options))
        return tables[-1]

    yield new_table
    for table in tables:
        table.close()


@pytest.fixture
def table(new_table):
    return new_table()
