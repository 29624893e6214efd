"""The site under load, in its own server and under gunicorn. Nothing here is timed."""

import importlib.util
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rulesite.event.keys import Keyring, Role
from rulesite.event.log.log import Log

_spec = importlib.util.spec_from_file_location(
    "load", Path(__file__).parents[2] / "benchmarks/load.py"
)
load = sys.modules["load"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(load)


def assert_sound(crowd):
    tally = crowd.round(clients=10, seconds=600, each=15)
    assert tally.faults == []
    assert tally.seconds.keys() == load.MIX.keys()


def test_clients_at_once_each_get_their_own_answers(tmp_path):
    with load.serving(tmp_path) as port:
        assert_sound(load.Crowd(port, tmp_path))


@pytest.mark.skipif(sys.platform == "win32", reason="gunicorn needs a Unix")
def test_workers_that_start_together_share_one_data_folder(tmp_path, import_wording, worked):
    def answers(path, key=None):
        """On many connections at once, so that each worker takes some."""

        def ask(_):
            browser = load.Browser(port)
            browser.headers |= key.headers if key else {}
            try:
                return browser.text(path)
            finally:
                browser.connection.close()

        with ThreadPoolExecutor(12) as pool:
            return set(pool.map(ask, range(24)))

    with load.serving(tmp_path, workers=2) as port:
        crowd = load.Crowd(port, tmp_path)
        assert_sound(crowd)
        judge = load.Browser(port).sign_in(crowd.key)
        [page] = answers("/keys", judge)
        assert judge.token in page
        [page] = answers(f"/kravestorm/judge?l={Log(tmp_path).store_link(worked)}")
        assert "20 to 17 HP" in page
        Keyring(tmp_path).renew(Role.JUDGE)
        [page] = answers("/keys", judge)
        assert "not signed in" in page
        import_wording("Shuffle the moon.")
        [found] = answers("/api/v1/kravestorm/search?q=moon")
        assert json.loads(found)["results"][0]["id"] == "1.1"
        judge.connection.close()
