"""The site with real workers. Nothing here is timed."""

import os
import re
import sys
from functools import partial
from html import unescape
from itertools import chain, count

import pytest

from rulesite import links
from rulesite.event.log.log import Log
from rulesite.event.log.model import Version
from rulesite.web.serving import workers
from rulesite.web.serving.lanes import Lane
from rulesite.worker import Worker
from scenario_dsl.running.script import Script
from scenario_dsl.syntax.parser import Parser

JUDGE, LOG = "/kravestorm/judge", "/kravestorm/rulings"
RULING = {"question": "?", "answer": "!", "judge": "Ana"}


def dice(how_many):
    """Each die doubles the outcomes."""
    names = [f'"Die {n}"' for n in range(how_many)]
    cards = (
        f"card {name}: action\n  effect: roll (1-10: deal {2**n} damage to enemy capitals)"
        for n, name in enumerate(names)
    )
    board = f"player Ana\n  hand {', '.join(names)}\nplayer Ben\n  capital (hp 5000)"
    return "\n".join(["game kravestorm", *cards, board, *(f"Ana plays {n}" for n in names)])


@pytest.fixture(scope="module")
def worker():
    """One process serves every lane of every test, since it takes seconds to load a game."""
    worker = Worker()
    yield worker
    worker.stop()


@pytest.fixture
def judge(client_as, tmp_path):
    return client_as(tmp_path, "head-judge")


@pytest.fixture
def lanes(judge, worker):
    """From here on, the site's requests say that they are threaded, and so take its lanes."""
    application, app = judge.application.wsgi_app, judge.application
    app.wsgi_app = lambda environ, start: application(environ | {"wsgi.multithread": True}, start)
    lanes = app.extensions["lanes"]
    lanes.quick, lanes.slow, lanes.saving = (Lane([worker], room=1, spare=0) for _ in range(3))
    return lanes


def full():
    return Lane([], room=0, spare=0)


def form_of(page):
    hidden = re.findall(r'<input type="hidden" name="(seen|base)" value="([^"]*)"', page.text)
    [text] = re.findall(r'(?s)<textarea name="scenario"[^>]*>\n(.*?)</textarea>', page.text)
    return dict(hidden, scenario=unescape(text), **RULING)


def test_the_server_draws_every_judge_and_log_page_with_no_engine_or_parser(
    request, judge, monkeypatch, own_cache, worked, gamble, unsettled, illegal
):
    def judge_pages():
        for text in (worked, gamble, unsettled, illegal, worked + 'scenario "B"\nplayr Ana\n'):
            yield judge.get(f"{JUDGE}?s={links.encode(text)}")
            yield judge.submit(JUDGE, scenario=text, open="", use="p0.garrison.0.remove")
            yield judge.submit(f"{JUDGE}/mistakes", scenario=text)
            yield judge.submit(f"{LOG}/new", scenario=text, uid="0" * 32)
            yield judge.post("/api/v1/run", data=text)
        yield from map(judge.get, (JUDGE, f"{JUDGE}?example=Spill", f"{JUDGE}/qr?s=1"))
        yield judge.submit(f"{JUDGE}/completions", scenario=worked, line="Ana at")
        yield judge.submit("/kravestorm/deck", list="3 Bog Brute")
        yield judge.post("/api/v1/kravestorm/deck", data="3 Bog Brute")

    def shown(page):
        return page.status, page.text

    def fail(*_):
        raise AssertionError("The server read or ran a scenario.")

    in_the_server = list(map(shown, judge_pages()))
    assert not any(status.startswith("5") for status, _ in in_the_server)
    request.getfixturevalue("lanes")
    monkeypatch.setattr(Script, "__init__", fail)
    monkeypatch.setattr(Parser, "parse", fail)
    assert list(map(shown, judge_pages())) == in_the_server

    for text, said in ((worked, "20 to 17 HP"), (gamble, "5 outcomes"), (unsettled, "settle")):
        saved = judge.submit(LOG, scenario=text, **RULING)
        assert said in judge.get(saved.location).text.partition("What the engine says now")[2]
    wrong = worked.replace("hp 17", "hp 16")
    assert "Line 19:" in judge.submit(LOG, scenario=wrong, **RULING).text
    judge.submit("/kravestorm/questions", question="combat-keyword-category", reading="permanent")
    assert "Not the event’s reading" in judge.get(f"{LOG}?show=flagged").text
    form = form_of(judge.get(f"{LOG}/3/amend"))
    assert "20 to 17 HP" in judge.submit(f"{LOG}/3/amend", take_readings="yes", **form).text
    assert judge.submit(f"{LOG}/2/withdraw", **form_of(judge.get(f"{LOG}/2/amend"))).location
    pool = judge.submit("/kravestorm/cards", scenario=worked.replace("attack 4", "attack 5"))
    assert "The pool has a different “Bog Brute”" in pool.text


def test_a_worker_imports_nothing_of_the_site(judge, lanes, worker, worked):
    assert judge.get(judge.submit(LOG, scenario=worked, **RULING).location).status_code == 200
    modules = worker.call(partial(eval, "[*__import__('sys').modules]"))
    assert "scenario_dsl.judge" in modules
    assert not {"flask", "werkzeug", "jinja2", "rulesite.web", "whoosh"} & {*modules}


def test_a_long_run_waits_for_the_slow_lane_and_a_small_one_does_not(judge, lanes, worked):
    lanes.slow, heavy, visitor = full(), dice(12), judge.application.test_client()
    for refused in (
        visitor.post("/api/v1/run", data=heavy),
        visitor.post(JUDGE, data={"scenario": heavy}),
        visitor.get(f"{JUDGE}?s={links.encode(heavy)}"),
        visitor.post(f"{LOG}/new", data={"scenario": heavy}),
    ):
        assert refused.status_code == 503 and refused.retry_after and "long one" in refused.text
    [result] = visitor.post("/api/v1/run", data=worked).json["scenarios"]
    assert result["passed"]


def test_a_run_past_the_last_budget_is_refused_for_good(judge, lanes, monkeypatch):
    monkeypatch.setattr(workers, "QUICK_SECONDS", 0.01)
    monkeypatch.setattr(workers, "SLOW_SECONDS", 0.05)
    refused = judge.post("/api/v1/run", data=dice(12))
    assert refused.status_code == 422 and "rulesite run" in refused.json["error"]["message"]


def test_a_long_list_leaves_the_quick_lane_and_a_long_save_has_its_own(
    judge, lanes, tmp_path, monkeypatch, own_cache
):
    unrun = Version("?", "!", "Ana", "", (), "", "2026-01-01T00:00:00+00:00", dice(8))
    Log(tmp_path).rulings.add("kravestorm", "0" * 32, unrun)
    monkeypatch.setattr(workers, "QUICK_SECONDS", 0.01)
    lanes.slow = full()  # As if visitors had filled it.
    assert judge.application.test_client().get(LOG).status_code == 503
    assert judge.submit(LOG, scenario=dice(6), **RULING).status_code == 303
    assert len(Log(tmp_path).rulings.all("kravestorm")) == 2  # It changed lanes, and is there once.


def test_a_save_that_is_refused_for_want_of_room_has_written_nothing(
    judge, lanes, tmp_path, monkeypatch, worked
):
    """Whichever of its calls is the one that finds the lane full."""
    place, log = lanes.quick.place, Log(tmp_path)
    for room in count():
        places = chain([place] * room, [full().place])
        monkeypatch.setattr(lanes.quick, "place", lambda *a, left=places, **k: next(left)(*a, **k))
        saved = judge.submit(LOG, scenario=worked, **RULING)
        if saved.status_code != 503:
            break
        assert "Nothing was changed" in saved.text
        assert not log.rulings.all() and not log.cards("kravestorm")
    assert room > 1 and saved.status_code == 303
    assert len(log.rulings.all()) == 1 and "Bog Brute" in log.cards("kravestorm")


def test_a_worker_that_dies_in_a_call_is_reported(judge, lanes, monkeypatch, worked):
    lanes.quick = Lane([Worker()], room=1, spare=0)
    monkeypatch.setattr(workers, "warm_up", sys.exit)
    refused = judge.post("/api/v1/run", data=worked)
    assert refused.status_code == 503 and refused.retry_after and "has ended" in refused.text


def test_a_whole_library_is_run_in_a_process_that_then_ends():
    process = workers.call_apart(os.getpid)
    assert process != os.getpid()
    if sys.platform != "win32":
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)
