import threading

import pytest

from ninetynine_pi.devices.buses import NoBus
from ninetynine_pi.runtime.faults import Faults, own_faults
from ninetynine_pi.runtime.worker import Worker
from ninetynine_pi.signals.faults import Part


def worker_for(job, reports=None, **options):
    reports = [] if reports is None else reports
    return Worker(Part.STORE, job, lambda part, why: reports.append(why), lambda: 0, **options)


def test_what_failed_comes_again_before_what_is_new():
    batches, reports = [], []

    def job(items):
        batches.append(items)
        if len(batches) == 1:
            raise OSError("full")

    worker = worker_for(job, reports)
    worker.put(1, 2)
    worker.work()
    worker.put(3)
    worker.work()
    assert (batches, reports) == ([[1, 2], [1, 2, 3]], ["full", None])


def test_a_worker_that_keeps_one_gets_only_the_newest():
    batches = []
    worker = worker_for(batches.append, keep=1)
    worker.put(1, 2, 3)
    worker.work()
    assert batches == [[3]]


def test_something_newer_ends_a_jobs_wait_and_stopping_finishes_the_rest():
    waiting, done = threading.Event(), []

    def job(items):
        waiting.set()
        done.append((items, worker.interrupted(60)))

    worker = worker_for(job)
    worker.start()
    worker.put(1)
    waiting.wait()
    worker.put(2)
    worker.stop()
    assert done == [([1], True), ([2], True)]


def test_a_second_voice_for_a_part_clears_only_its_own_fault():
    reports = []
    report = own_faults(lambda part, why: reports.append(why))
    for why in (None, "broken", None, None):
        report(Part.SOUND, why)
    assert reports == ["broken", None]


def failing_display(errors, voice=lambda report: report):
    """A worker whose job raises each of these in turn, and the inputs that the referee gets."""

    def render(items):
        if errors:
            raise errors.pop(0)

    posted = []
    report = voice(Faults(posted.append, lambda: 0).report)
    worker = Worker(Part.DISPLAY, render, report, lambda: 0)
    worker.put("frame")
    return worker, posted


@pytest.mark.parametrize("voice", [lambda report: report, own_faults])
def test_a_bug_is_logged_once_with_its_traceback_and_blames_no_part(caplog, voice):
    worker, posted = failing_display([KeyError(n) for n in range(3)], voice)
    assert [worker.work() for _ in range(4)] == [False, False, False, True]
    assert [(health.part, bool(health.problem)) for health in posted] == [
        (Part.PROGRAM, True),
        (Part.PROGRAM, False),
    ]
    assert len(caplog.records) == 1
    assert "in render" in caplog.text and "KeyError: 0" in caplog.text


def test_a_second_bug_is_logged_too(caplog):
    worker, _ = failing_display([KeyError(), TypeError(), KeyError()])
    while not worker.work():
        pass
    assert [record.exc_info[0] for record in caplog.records] == [KeyError, TypeError]


@pytest.mark.parametrize("error", [NoBus("unplugged"), OSError("unplugged")])
def test_a_parts_own_fault_is_one_plain_line(caplog, error):
    worker, posted = failing_display([error, error])
    assert not worker.work() and not worker.work()
    assert [health.part for health in posted] == [Part.DISPLAY]
    assert [(r.message, r.exc_info) for r in caplog.records] == [("display: unplugged", None)]
