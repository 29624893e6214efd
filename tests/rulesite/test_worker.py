import os
from functools import partial

import pytest

from rulesite.event.log.runs import UnmetError, recording_of
from rulesite.worker import Worker


@pytest.fixture(scope="module")
def worker():
    worker = Worker()
    yield worker
    worker.stop()


def test_an_input_error_comes_back_whole(worker, worked):
    with pytest.raises(UnmetError, match="does not go as") as raised:
        worker.call(partial(recording_of, "kravestorm", worked.replace("hp 17", "hp 1"), {}, False))
    assert [failure.line for failure in raised.value.failures] == [19]


def test_any_other_error_brings_its_traceback_and_the_process_goes_on(worker):
    process = worker.call(os.getpid)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        worker.call(partial(divmod, 1, 0))
    assert worker.call(os.getpid) == process


def test_a_process_that_has_died_is_replaced(worker):
    process = worker.start()
    process.kill()
    process.wait()
    assert worker.call(os.getpid) != process.pid
