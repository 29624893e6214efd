"""The rulings log, the card pool and the event's readings, through the site."""

import html
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.documents import Document
from rulesite.event.log import runs
from rulesite.event.log.log import Log
from rulesite.web import create_app
from scenario_dsl import loads, run

LOG = "/kravestorm/rulings"
POOL = "/kravestorm/cards"
QUESTIONS = "/kravestorm/questions"


@pytest.fixture
def judge(client_as, tmp_path):
    return client_as(tmp_path)


@pytest.fixture
def log(tmp_path):
    return Log(tmp_path)


@pytest.fixture
def form(worked):
    bare = worked.partition("  expect")[0]
    return {"scenario": bare, "question": "Spill?", "answer": "Three.", "judge": "Ana"}


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


def listed(client, **query):
    page = client.get(LOG, query_string=query)
    assert page.status_code == 200
    return [int(number) for number in re.findall(r'/rulings/(\d+)"', page.text)]


def test_the_form_is_filled_from_the_scenario_and_remembers_the_judge(judge, form):
    judge.submit(LOG, **form | {"judge": "Zoë; 李", "event": "Spring Open"})
    page = judge.submit(f"{LOG}/new", scenario=form["scenario"]).text
    assert re.search(r'name="question".*\nDoes Thornback strike back', page)
    assert re.search(r'name="answer".*\n.*Thornback.*17\.3\.10', page)
    assert 'value="Zoë; 李"' in page
    assert 'value="Spring Open"' in page


def test_saving_records_the_result_and_pools_the_cards(judge, log, form):
    page = judge.get(judge.submit(LOG, **form | {"answer": "**3** <script>x</script>"}).location)
    assert "<strong>3</strong> &lt;script&gt;" in page.text
    assert "/kravestorm/judge?s=" in page.text
    # 4 damage, of which 1 defeats a Wasted Kraver with 3 HP, leaves the Capital on 20 - 3.
    assert "Ben has hp 17" in log.rulings.get("kravestorm", 1).current.scenario
    assert list(log.cards("kravestorm")) == ["Bog Brute", "Thornback"]


def test_an_illegal_action_can_be_the_ruling(judge, log, form):
    scenario = form["scenario"].replace("attack phase", "first play phase")
    assert judge.submit(LOG, **form | {"scenario": scenario}).status_code == 303
    assert "expect refused by" in log.rulings.get("kravestorm", 1).current.scenario


@pytest.mark.parametrize("wrong", ["expect Ben has hp 11", "expect refused"])
def test_a_failing_expectation_is_replaced_only_on_request(judge, log, form, wrong):
    form["scenario"] = f"{form['scenario'].rstrip()}\n  {wrong}\n"
    refused = judge.submit(LOG, **form)
    assert (refused.status_code, log.rulings.all()) == (400, [])
    assert "Three.</textarea>" in refused.text
    assert judge.submit(LOG, **form, drop_unmet="yes").status_code == 303
    assert wrong not in log.rulings.get("kravestorm", 1).current.scenario


PARTLY_REFUSED = """game kravestorm
card "Dice": action
  effect: roll (1-10: deal 5 damage to target kraver)
card "Zap": action
  effect: deal 1 damage to target kraver
player Ana
  hand "Dice", "Zap"
player Ben
  garrison "Ox" (kraver, hp 3)
Ana plays "Dice" targeting "Ox"
Ana plays "Zap" targeting "Ox"
"""


def test_a_line_refused_on_some_branches_is_told_a_cure_that_works(judge, log, form):
    page = judge.submit(LOG, **form | {"scenario": PARTLY_REFUSED})
    assert (page.status_code, log.rulings.all()) == (400, [])
    assert "refused in some outcomes but not in others" in page.text
    assert "Line 11:" in page.text
    assert "take the outcome that happened" in page.text
    assert 'name="drop_unmet"' not in page.text
    for roll in (1, 11):
        taken = PARTLY_REFUSED.replace('Ana plays "Zap"', f'roll {roll}\nAna plays "Zap"')
        assert judge.submit(LOG, **form | {"scenario": taken}).status_code == 303


def test_an_expectation_that_fails_on_some_branches_can_give_way(judge, form):
    text = PARTLY_REFUSED.replace('Ana plays "Zap" targeting "Ox"', 'expect "Ox" in Ben\'s discard')
    assert 'name="drop_unmet"' in judge.submit(LOG, **form | {"scenario": text}).text
    assert judge.submit(LOG, **form | {"scenario": text}, drop_unmet="yes").status_code == 303


@pytest.mark.parametrize(
    "change", [{"judge": " "}, {"event": "x" * 201}, {"scenario": "game kravestorm\nplyer A"}]
)
def test_a_faulty_form_comes_back_as_typed(judge, log, form, change):
    page = judge.submit(LOG, **form | change)
    assert (page.status_code, log.rulings.all()) == (400, [])
    assert all(value.strip() in html.unescape(page.text) for value in (form | change).values())


def test_a_form_sent_twice_saves_once(judge, log, form):
    for _ in range(2):
        assert judge.submit(LOG, **form, uid="a" * 32).status_code == 303
    changed = judge.submit(LOG, **form | {"answer": "Four."}, uid="a" * 32)
    assert changed.status_code == 409
    assert f'action="{LOG}/1/amend"' in changed.text
    for _ in range(2):
        assert judge.submit(f"{LOG}/1/amend", **form | {"tags": "x"}, seen=1).status_code == 303
    assert [len(ruling.versions) for ruling in log.rulings.all()] == [2]


def test_writing_needs_the_key_and_loses_nothing(judge, log, tmp_path, form):
    judge.submit(LOG, **form)
    visitor = create_app(tmp_path).test_client()
    for path in (LOG, f"{LOG}/1/amend", f"{LOG}/1/withdraw", POOL, f"{POOL}/remove", QUESTIONS):
        for client in (visitor, judge):  # The judge's form has no token.
            page = client.post(path, data=form | {"answer": "Mine", "name": "Thornback", "seen": 1})
            assert page.status_code == 403
            assert "Mine" in page.text
    assert [len(ruling.versions) for ruling in log.rulings.all()] == [1]
    assert "Thornback" in log.cards("kravestorm")


def test_of_judges_amending_at_once_one_wins_and_the_rest_are_shown_it(client_as, tmp_path, form):
    judges = [client_as(tmp_path) for _ in range(4)]
    judges[0].submit(LOG, **form)

    def amend(n, seen=1):
        return judges[n].submit(f"{LOG}/1/amend", **form | {"answer": f"Answer {n}"}, seen=seen)

    with ThreadPoolExecutor(4) as threads:
        pages = list(threads.map(amend, range(4)))
    statuses = [page.status_code for page in pages]
    assert sorted(statuses) == [303, 409, 409, 409]
    winner, loser = statuses.index(303), statuses.index(409)
    assert f"<p>Answer {winner}</p>" in pages[loser].text
    assert f"Answer {loser}</textarea>" in pages[loser].text
    assert 'name="seen" value="2"' in pages[loser].text
    page = words(judges[0].get(amend(loser, seen=2).location))
    assert re.search(f"Answer {loser}.*Earlier versions.*Answer {winner}.*Three", page)


def test_a_withdrawn_ruling_leaves_the_list_and_can_be_restored(judge, form):
    judge.submit(LOG, **form)
    assert judge.submit(f"{LOG}/1/withdraw", judge="Ben", seen=0).status_code == 409
    judge.submit(f"{LOG}/1/withdraw", judge="Ben", note="Wrong card", seen=1)
    assert (listed(judge), listed(judge, show="withdrawn")) == ([], [1])
    assert re.search("Withdrawn by Ben.*Wrong card", words(judge.get(f"{LOG}/1")))
    judge.submit(f"{LOG}/1/amend", **form, seen=2)
    assert listed(judge) == [1]


def test_search(judge, form, gamble):
    judge.submit(LOG, **form | {"tags": "Wasted, spill over", "event": "Café Cup"})
    judge.submit(LOG, scenario=gamble, question="100% of rolls?", answer="See 15.10", judge="Ben")
    assert listed(judge) == [2, 1]
    for query, found in [
        ({"q": "thornback's THREE"}, [1]),
        ({"q": "cafe"}, [1]),
        ({"q": "17.3"}, [1]),
        ({"q": "15.1"}, []),
        ({"q": "%"}, [2]),
        ({"q": '"roll* ('}, [2]),
        ({"q": "\\"}, []),
        ({"tag": "wasted"}, [1]),
        ({"tag": "spill"}, []),
        ({"event": "Café Cup", "judge": "ana"}, [1]),
        ({"event": "Café Cup", "judge": "Ben"}, []),
        ({"page": "9" * 30}, [2, 1]),
    ]:
        assert listed(judge, **query) == found, query
    assert judge.get(f"{LOG}/{'9' * 30}").status_code == 404


def test_a_ruling_that_no_longer_holds_is_flagged_and_run_once(judge, tmp_path, form, monkeypatch):
    judge.submit(LOG, **form)
    assert listed(judge, show="flagged") == []
    with closing(sqlite3.connect(tmp_path / "log.sqlite3")) as database, database:
        database.execute("UPDATE versions SET scenario = replace(scenario, 'hp 17', 'hp 16')")
    assert "No longer holds" in judge.get(f"{LOG}/1").text
    monkeypatch.setattr(runs, "run", None)
    assert "No longer holds" in judge.get(LOG).text
    assert listed(judge, show="flagged") == [1]
    assert listed(create_app(tmp_path).test_client(), show="flagged") == [1]  # After a restart.


def test_a_ruling_is_flagged_when_its_rules_change(judge, tmp_path, form, import_wording):
    judge.submit(LOG, **form)
    import_wording("An invented edition, with none of the rules on attacks.")
    assert "Rules changed" in judge.get(LOG).text
    judge.submit(f"{LOG}/1/amend", **form, seen=1)
    assert "Official text, invented" in judge.get(f"{LOG}/1").text
    import_wording("Another, which differs only in a rule that is not cited.", "second")
    assert "Rules changed" not in judge.get(LOG).text
    document = Document(tmp_path, "kravestorm")
    rule = Passage("17.3.10", None, Kind.RULE, "", (Block(Style.PARAGRAPH, "Invented."),))
    document.make_current(document.add(Edition("third", Layer.OFFICIAL, (rule,)), "2026-02-01"))
    assert "The text of 17.3.10 is not what it was" in words(judge.get(f"{LOG}/1"))


def test_the_events_reading(judge, client_as, log, tmp_path, form, unsettled):
    [question] = run(loads(unsettled)[0]).questions
    head, visitor = client_as(tmp_path, "head-judge"), create_app(tmp_path).test_client()
    judge.submit(LOG, **form)
    judge.submit(LOG, **form | {"scenario": unsettled})
    assert judge.submit(QUESTIONS, question=question.id, reading=question.other).status_code == 403
    assert head.submit(QUESTIONS, question=question.id, reading="nonsense").status_code == 400
    head.submit(QUESTIONS, question=question.id, reading=question.other)
    assert log.readings("kravestorm") == {question.id: question.other}
    assert "The event’s reading<" in visitor.get(QUESTIONS).text
    assert "Fix for the event" not in visitor.get(QUESTIONS).text
    assert listed(visitor, show="flagged") == [2]
    line = f"reading {question.id} = {question.other}\n"
    assert line in judge.submit(f"{LOG}/new", scenario=unsettled).text
    head.submit(QUESTIONS, question=question.id, reading="")
    assert (log.readings("kravestorm"), listed(visitor, show="flagged")) == ({}, [])


def test_the_card_pool_asks_before_it_replaces(judge, log, form):
    judge.submit(POOL, scenario=form["scenario"])
    pooled = log.cards("kravestorm")["Thornback"]
    respelt = form["scenario"].replace("kraver, hp 3", "Kraver,  HP 3")
    assert "a different" not in judge.submit(POOL, scenario=respelt).text
    other = form["scenario"].replace("hp 3", "hp 2")
    saved = judge.get(judge.submit(LOG, **form | {"scenario": other}).location)
    stale = judge.submit(POOL, scenario=other, replace="Thornback", pooled="an earlier one")
    for page in (saved, stale):
        assert "The pool has a different “Thornback”" in page.text
    assert log.cards("kravestorm")["Thornback"] == pooled
    judge.submit(POOL, scenario=other, replace="Thornback", pooled=pooled.replace("\n", "\r\n"))
    assert "hp 2" in log.cards("kravestorm")["Thornback"]
    judge.submit(f"{POOL}/remove", name="Thornback")
    assert list(log.cards("kravestorm")) == ["Bog Brute"]


def test_a_faulty_card_stays_out_of_the_pool(judge, log):
    page = judge.submit(POOL, scenario='game kravestorm\ncard "Imp": kraver, hp many')
    assert (page.status_code, log.cards("kravestorm")) == (400, {})
    assert "a mistake in “Imp”" in page.text
