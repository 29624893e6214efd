import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from rulesite.web.serving.lanes import Lane, LaneFullError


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
    lane, served = Lane(["worker"], room=9, spare=0), []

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
        lane.add("worker")
    assert not player.empty()


def test_a_save_goes_ahead_of_any_queue():
    lane, served = Lane(["worker"], room=99, spare=0), []

    def ask(client):
        with lane.place(client, judge=client == "save", first=client == "save"):
            served.append(client)

    with ThreadPoolExecutor(31) as pool, lane.place("running", judge=False):
        for waiting, client in enumerate([*map(str, range(30)), "save"], 1):
            pool.submit(ask, client)
            while len(lane._waiting) < waiting:
                time.sleep(0.001)
    assert served[0] == "save"
