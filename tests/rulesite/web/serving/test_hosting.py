"""The site under load, under gunicorn and behind a proxy. Nothing here is timed."""

import importlib.util
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from rulesite.event.keys import Keyring, Role, key_link
from rulesite.event.log.log import Log
from rulesite.web import create_app
from rulesite.web.serving import workers
from rulesite.web.serving.lanes import Lane, LaneFullError

_spec = importlib.util.spec_from_file_location(
    "load", Path(__file__).parents[4] / "benchmarks/load.py"
)
load = sys.modules["load"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(load)

THREADED = {"environ_overrides": {"wsgi.multithread": True}}
FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "rules.example.org",
    "X-Forwarded-Prefix": "/event",
}


def assert_sound(hall):
    tally = hall.round(clients=10, seconds=600, each=15)
    assert tally.faults == []
    assert tally.seconds.keys() == load.MIX.keys()


def test_clients_at_once_each_get_their_own_answers(tmp_path):
    with load.serving(tmp_path) as port:
        assert_sound(load.Hall(port, tmp_path))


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
        hall = load.Hall(port, tmp_path)
        assert_sound(hall)
        judge = load.Browser(port).sign_in(hall.key)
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


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A client, and the lanes that its requests take when they say that they are threaded."""
    app = create_app(tmp_path_factory.mktemp("lanes"))
    return app.test_client(), app.extensions["lanes"]


def slow(scenario):
    """The first few dice alone: many ticks of a runner's clock, but not seconds."""
    return "\n".join(scenario.splitlines()[:-6])


@pytest.mark.parametrize("path", ["judge", "judge/mistakes", "rulings/new"])
def test_a_runner_answers_as_the_server_would(site, worked, path):
    client, _ = site
    form = {"scenario": worked, "uid": "0" * 32}
    here, there = (client.post(f"/kravestorm/{path}", data=form, **way) for way in ({}, THREADED))
    assert (there.status, there.text) == (here.status, here.text)
    there.vary, here.vary = (), ()  # The lanes look at the cookie, to put judges first.
    assert sorted(there.headers) == sorted(here.headers)


def test_a_long_run_waits_for_the_slow_lane_and_a_small_one_does_not(site, monkeypatch):
    client, lanes = site
    monkeypatch.setattr(lanes, "slow", Lane([], room=0, spare=0))
    heavy = load.heaviest("long")
    for refused in (
        client.post("/api/v1/run", data=heavy, **THREADED),
        client.post("/kravestorm/judge", data={"scenario": heavy}, **THREADED),
        client.get(f"/kravestorm/judge?s={load.links.encode(heavy)}", **THREADED),
        client.post("/kravestorm/rulings/new", data={"scenario": heavy}, **THREADED),
    ):
        assert refused.status_code == 503 and refused.retry_after and "long one" in refused.text
    [result] = client.post("/api/v1/run", data=load.small("a", 4), **THREADED).json["scenarios"]
    assert result["passed"]


def test_a_run_past_the_last_budget_is_refused_for_good(site, monkeypatch):
    monkeypatch.setattr(workers, "SLOW_SECONDS", 0.05)
    refused = site[0].post("/api/v1/run", data=load.heaviest("long"), **THREADED)
    assert refused.status_code == 422 and "rulesite run" in refused.json["error"]["message"]


def test_a_save_that_changes_lanes_is_made_once(client_as, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "QUICK_SECONDS", 0)
    judge = client_as(tmp_path)
    form = {"scenario": slow(load.heaviest("a")), "question": "?", "answer": "!", "judge": "Ana"}
    saved = judge.post("/kravestorm/rulings", data=form | {"csrf_token": judge.token}, **THREADED)
    assert saved.status_code == 303
    assert len(Log(tmp_path).rulings.all("kravestorm")) == 1


def test_a_runner_that_has_died_is_replaced(site):
    client, lanes = site
    for runner in lanes.quick_workers:
        runner.start().kill()
        runner._process.wait()
    assert client.post("/api/v1/run", data=load.small("a", 4), **THREADED).status_code == 200


def test_a_lane_keeps_places_for_newcomers_and_judges():
    lane = Lane(range(9), room=2, spare=1)
    with ExitStack() as held:

        def admitted(client, judge=False):
            try:
                held.enter_context(lane.place(client, judge=judge))
            except LaneFullError:
                return False
            return True

        assert [admitted("script") for _ in range(3)] == [True, True, False]
        assert [admitted("player"), admitted("another")] == [True, False]
        assert [admitted("judge", True), admitted("judge", True)] == [True, False]
    assert not lane._places


def test_a_lane_serves_judges_then_those_who_hold_no_place():
    lane, served = Lane(["runner"], room=9, spare=0), []

    def wait(client):
        with lane.place(client, judge=client == "judge"):
            served.append(client)

    with ThreadPoolExecutor(4) as pool, lane.place("script", judge=False):
        for number, client in enumerate(["script", "script", "player", "judge"], 1):
            job = pool.submit(wait, client)
            while len(lane._waiting) < number and not job.done():
                time.sleep(0.001)
    assert served == ["judge", "player", "script", "script"]


def test_a_stream_of_judges_does_not_starve_a_player():
    lane = Lane([], room=200, spare=0)
    player = lane._join("player", judge=False, first=False)
    for _ in range(100):
        lane._join("judge", judge=True, first=False)
    for _ in range(50):
        lane.add("runner")
    assert not player.empty()


@pytest.mark.parametrize("way", [{}, THREADED], ids=["in the server", "in a runner"])
@pytest.mark.parametrize(
    ("proxies", "root"), [("", "http://localhost"), ("1", "https://rules.example.org/event")]
)
def test_forwarded_headers_are_believed_only_when_told(tmp_path, monkeypatch, proxies, root, way):
    monkeypatch.setenv("RULESITE_PROXIES", proxies)
    client = create_app(tmp_path).test_client()
    path = f"/kravestorm/judge?s={load.links.encode(load.small('a', 4))}"
    assert f"Link: {root}{path}" in client.get(path, headers=FORWARDED, **way).text
    opened = client.get(key_link("", Keyring(tmp_path).current()[Role.JUDGE]), headers=FORWARDED)
    cookie = opened.headers["Set-Cookie"]
    assert ("Secure" in cookie, "Path=/event" in cookie) == (bool(proxies),) * 2
