"""Readers cannot hold up a save."""

import time
from concurrent.futures import ThreadPoolExecutor

from rulesite.event.log.log import Log
from rulesite.event.log.model import Version
from rulesite.web.serving import workers
from rulesite.web.serving.lanes import Lane

LOG = "/kravestorm/rulings"
THREADED = {"environ_overrides": {"wsgi.multithread": True}}


def dice(count):
    """Each die doubles the outcomes."""
    names = [f'"Die {n}"' for n in range(count)]
    cards = (
        f"card {name}: action\n  effect: roll (1-10: deal {2**n} damage to enemy capitals)"
        for n, name in enumerate(names)
    )
    board = f"player Ana\n  hand {', '.join(names)}\nplayer Ben\n  capital (hp 5000)"
    return "\n".join(["game kravestorm", *cards, board, *(f"Ana plays {n}" for n in names)])


def test_a_long_list_leaves_the_quick_lane_and_a_long_save_has_its_own(
    client_as, tmp_path, monkeypatch
):
    judge = client_as(tmp_path)
    unrun = Version("?", "!", "Ana", "", (), "", "2026-01-01T00:00:00+00:00", dice(8))
    Log(tmp_path).rulings.add("kravestorm", "0" * 32, unrun)
    monkeypatch.setattr(workers, "QUICK_SECONDS", 0.01)
    lanes = judge.application.extensions["lanes"]
    lanes.slow = Lane([], room=0, spare=0)  # As if visitors had filled it.
    assert judge.application.test_client().get(LOG, **THREADED).status_code == 503
    form = {"scenario": dice(5), "question": "?", "answer": "!", "judge": "Ana"}
    assert judge.post(LOG, data=form | {"csrf_token": judge.token}, **THREADED).status_code == 303


def test_a_save_goes_ahead_of_any_queue():
    lane, served = Lane(["runner"], room=99, spare=0), []

    def ask(client):
        with lane.place(client, judge=client == "save", first=client == "save"):
            served.append(client)

    with ThreadPoolExecutor(31) as pool, lane.place("running", judge=False):
        for waiting, client in enumerate([*map(str, range(30)), "save"], 1):
            pool.submit(ask, client)
            while len(lane._waiting) < waiting:
                time.sleep(0.001)
    assert served[0] == "save"
