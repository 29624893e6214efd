"""Forms as a browser sends them: stale, twice, from two judges, and over a changed board."""

import html
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from rulesite.event.log import listing
from rulesite.event.log.backups import back_up
from rulesite.event.log.log import Clash, Log
from scenario_dsl import editing, loads, run
from scenario_dsl.library import library
from scenario_dsl.table.registry import dialect

GAME, LOG = "kravestorm", "/kravestorm/rulings"


class Form(dict):
    """The fields of a page's form, untouched, and where it goes."""

    def __init__(self, client, page):
        self.client, self.page = client, page
        self.action, text = re.search(r'(?s)class="log [^>]*action="(.*?)"(.*)', page.text).groups()
        found = re.findall(r'<input(?![^>]*"radio")[^>]*name="(\w+)"[^>]*value="([^"]*)"', text)
        found += re.findall(r'(?s)<textarea[^>]*name="(\w+)"[^>]*>\n(.*?)</textarea>', text)
        super().__init__((name, html.unescape(value)) for name, value in found)
        self.choices = re.findall(r'name="choice" value="(.*?)"', text)

    def send(self, **changes):
        typed = {name: value.replace("\n", "\r\n") for name, value in (self | changes).items()}
        return self.client.post(self.action, data=typed)

    def answer(self, **changes):
        """The form that comes back."""
        page = self.send(**changes)
        assert page.status_code == 409
        return Form(self.client, page)


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def judge(client_as, data):
    client = client_as(data)
    client.new = lambda text, game=GAME: Form(
        client, client.submit(f"/{game}/rulings/new", scenario=text)
    )
    client.form = lambda action, n=1: Form(client, client.get(f"{LOG}/{n}/{action}"))
    return client


@pytest.fixture
def board(worked):
    return worked.partition("  expect")[0]


@pytest.fixture
def latest(data):
    return lambda number=1: Log(data).rulings.get(GAME, number).current


@pytest.fixture
def saved(judge, board):
    assert judge.new(board).send(judge="Ana", answer="Three.", tags="a, b").status_code == 303


def flagged(judge, game=GAME):
    return re.findall(r'class="tag flag">(.*?)<', judge.get(f"/{game}/rulings").text)


def put_back(backup, data):
    shutil.copy(backup / "log.sqlite3", data)


@pytest.mark.parametrize("action", ["amend", "withdraw"])
def test_a_form_never_changes_the_ruling_that_got_its_number(
    judge, saved, board, data, latest, action
):
    back_up(data, data.with_name("backup"))
    judge.new(board).send(judge="Ana", answer="The lost one.")
    link = re.search(f'href="([^"]*/{action}[^"]*)', judge.get(f"{LOG}/2").text)[1]
    stale = judge.form(action, 2)
    put_back(data.with_name("backup"), data)
    judge.new(board).send(judge="Ben", answer="Another.")
    assert stale.send(judge="Ana", answer="Mended.").status_code == 409
    assert judge.get(link).status_code == 404
    if action == "amend":
        assert stale.answer(judge="Ana", answer="Mended.").send().status_code == 303
        assert latest(3).answer == "Mended."
    assert (latest(2).answer, latest(2).withdrawn) == ("Another.", False)


def test_a_form_never_saves_over_the_version_that_got_its_number(judge, saved, data, latest):
    back_up(data, data.with_name("backup"))
    judge.form("amend").send(judge="Ana", answer="The lost one.")
    stale = judge.form("amend")
    put_back(data.with_name("backup"), data)
    judge.form("amend").send(judge="Ben", answer="Another.")
    assert "In the log Another. Yours The lost one." in words(stale.answer(tags="c").page)
    assert latest().answer == "Another."


def test_changes_to_different_fields_are_both_kept(judge, saved, latest):
    first, second = judge.form("amend"), judge.form("amend")
    first.send(judge="Ben", answer="Corrected.", tags="a, b, c")
    assert "both changes are kept" in judge.get(second.send(judge="Cy", tags="b, d").location).text
    now = latest()
    assert (now.answer, now.tags, now.judge, now.editor) == (
        "Corrected.",
        tuple("bcd"),
        "Ben",
        "Cy",
    )


def test_a_true_conflict_shows_both_and_undoes_no_other_field(judge, saved, latest):
    first, second = judge.form("amend"), judge.form("amend")
    first.send(judge="Ben", answer="Ben’s.", event="Cup")
    again = second.answer(judge="Cy", answer="Cy’s.")
    assert "The answer In the log Ben’s. Yours Cy’s." in words(again.page)
    assert again.send().status_code == 303
    assert (latest().answer, latest().event) == ("Cy’s.", "Cup")


def test_a_form_sent_again_undoes_nothing_done_since(judge, saved, latest):
    amending = judge.form("amend")
    amending.send(judge="Ben", answer="Four.")
    judge.form("amend").send(judge="Cy", answer="Three.")
    withdrawing = judge.form("withdraw")
    withdrawing.send(judge="Ben")
    judge.form("restore").send(judge="Dee")
    before = latest()
    assert amending.send(judge="Ben", answer="Four.").status_code == 303
    assert withdrawing.send(judge="Ben").status_code == 303
    assert latest() == before


def test_a_stale_amendment_does_not_restore_unasked(judge, saved, latest):
    stale = judge.form("amend")
    judge.form("withdraw").send(judge="Ben")
    assert "Saving it puts it back" in stale.answer(judge="Cy", tags="c").page.text
    assert latest().withdrawn


def test_restoring_keeps_the_judge(judge, saved, latest):
    judge.form("withdraw").send(judge="Ben")
    judge.form("restore").send(judge="Cy", note="It was right")
    assert "Judge Ana Restored by Cy" in words(judge.get(f"{LOG}/1"))
    assert "Three." in judge.get(f"{LOG}?judge=Ana").text


@pytest.mark.parametrize("query", ["1", "#1", "Ruling 1", "no. 1"])
def test_a_ruling_is_found_by_number_even_withdrawn(judge, saved, query):
    judge.form("withdraw").send(judge="Ben")
    assert re.search("#1 .*Withdrawn", words(judge.get(LOG, query_string={"q": query})))


def stronger(text):
    """5 damage, of which 1 defeats the defender, leaves the Capital on 20 - 4."""
    return text.replace("attack 4", "attack 5").replace("has hp 17", "has hp 16")


def test_the_engines_own_answer_follows_the_board(judge, board, latest):
    form = judge.new(board)
    form.send(judge="Ana", scenario=stronger(board))
    assert "20 to 16" in latest().answer
    judge.form("amend").send(scenario=board)
    assert ("20 to 17" in latest().answer, flagged(judge)) == (True, [])


@pytest.mark.parametrize(("choice", "answer"), [(0, "20 to 16"), (1, "Three.")])
def test_a_judges_answer_to_another_result_is_asked_about(judge, saved, latest, choice, answer):
    form = judge.form("amend")
    asked = form.answer(scenario=stronger(form["scenario"]))
    assert re.search("Before .*20 to 17.* Now .*20 to 16", words(asked.page))
    assert asked.send().status_code == 409
    assert asked.send(choice=asked.choices[choice]).status_code == 303
    assert (answer in latest().answer, flagged(judge)) == (True, [])
    assert "20 to 16" in judge.get(LOG).text


def test_the_scenarios_own_answer_does_not_outlive_its_result(judge, board):
    judge.new(board.replace("  player Ana", '  ruling "Just three."\n  player Ana')).send(
        judge="Ana"
    )
    assert "Just three." in judge.get(f"{LOG}/1").text
    form = judge.form("amend")
    form.send(scenario=stronger(form["scenario"]))
    assert "Just three." not in judge.form("amend")["scenario"]


def test_an_answer_and_a_board_changed_apart_conflict(judge, board):
    judge.new(board).send(judge="Ana")
    first, second = judge.form("amend"), judge.form("amend")
    first.send(scenario=stronger(first["scenario"]), answer="Four.")
    assert "The scenario" in words(second.answer(answer="Exactly three.").page)


def test_clearing_a_readings_flag_leaves_no_opposite_answer(judge, data, unsettled, latest):
    [question] = run(loads(unsettled)[0]).questions
    judge.new(unsettled).send(judge="Ana", answer="As the default has it.")
    Log(data).fix_reading(GAME, question.id, question.other)
    assert flagged(judge) == ["Not the event’s reading"]
    form = judge.form("amend")
    text = editing.with_readings(GAME, form["scenario"], {question.id: question.other})
    assert 'name="take_readings"' in form.page.text
    asked = form.answer(take_readings="yes")
    asked.send(choice=asked.choices[0], take_readings="yes")
    verdict = run(loads(text)[0]).outcomes[0].verdict
    assert (verdict in latest().answer, flagged(judge)) == (True, [])
    for path in (LOG, f"{LOG}/1", f"{LOG}/1/download"):
        assert f"{question.id} = {question.other}” is the head judge’s" in words(judge.get(path))


def test_only_the_events_own_reading_flags(judge, data):
    """Of three readings, two may agree on a board."""
    game = "redfaction"
    readings = dialect(game).questions
    text, question, differing, agreeing = next(
        (scenario.text, each.id, each.other, same)
        for scenario in library(game)
        if not scenario.readings and len(questions := run(scenario).questions) == 1
        for each in questions
        for same in readings[each.id]
        if same not in (each.reading, each.other)
    )
    judge.new(text, game).send(judge="Ana")
    for reading, flags in [(agreeing, []), (differing, ["Not the event’s reading"])]:
        Log(data).fix_reading(game, question, reading)
        assert flagged(judge, game) == flags


def test_a_result_with_more_in_it_than_was_saved_is_flagged(judge, saved, data):
    """As if the release that saved it had left the defender alive."""
    with closing(sqlite3.connect(data / "log.sqlite3")) as database, database:
        line = 'expect "Thornback" in Ben\'s discard'
        database.execute("UPDATE versions SET scenario = replace(scenario, ?, '')", (line,))
    assert flagged(judge) == ["No longer holds"]
    judge.form("amend").send(tags="c")
    assert flagged(judge) == ["No longer holds"]
    assert "the result has changed" in judge.form("amend").answer().page.text


def test_a_mended_citation_is_not_called_another_result(judge, saved, data):
    with closing(sqlite3.connect(data / "log.sqlite3")) as database, database:
        database.execute("UPDATE versions SET scenario = scenario || 'expect rule 1.1'")
    assert flagged(judge) == ["Cites other rules now"]


def test_caveats_travel_with_an_answer_in_the_judges_words(judge, board):
    mended = board.replace("(wasted)", "(wasted, hp 6)")
    [caveat, *_] = run(loads(mended)[0]).caveats
    judge.new(mended).send(judge="Ana", answer="Three.")
    page = judge.get(f"{LOG}/1")
    copied = html.unescape(re.search(r'data-copy="(Ruling 1[^"]*)', page.text)[1])
    exported = judge.get(f"{LOG}/1/download").text
    assert all(caveat in text for text in (words(judge.get(LOG)), copied, exported))
    assert json.dumps(caveat) in exported
    assert judge.get(copied.split()[-1]).location == f"{LOG}/1"


def test_a_ruling_on_a_card_that_the_pool_replaced_is_flagged(judge, saved, data):
    log = Log(data)
    pooled = log.cards(GAME)["Thornback"]
    log.replace_card(GAME, Clash("Thornback", pooled, pooled.replace("hp 3", "hp 9")))
    assert flagged(judge) == ["Card changed"]
    assert "hp 9" in judge.get(f"{LOG}/1").text


def test_a_removed_card_returns_only_on_request(judge, saved, board, data):
    judge.submit("/kravestorm/cards/remove", name="Thornback")
    judge.form("amend").send(answer="Three, still.")
    judge.new(board).send(judge="Ben")
    assert list(Log(data).cards(GAME)) == ["Bog Brute"]
    judge.submit("/kravestorm/cards", scenario=board)
    stale = judge.submit("/kravestorm/cards/remove", name="Thornback", pooled="an earlier one")
    assert (stale.status_code, len(Log(data).cards(GAME))) == (409, 2)


@pytest.mark.parametrize(
    ("game", "line", "definition"),
    [
        ("kravestorm", 'garrison "Ox 2" (kraver, hp 1, max hp 4, wasted)', "kraver, hp 4"),
        (
            "fab",
            'equipment "Ox 2" (generic equipment head, defense 1)',
            "generic equipment head, defense 1",
        ),
        ("wonders", 'realm 1 "Ox 2" (wonder, power 3)', "wonder, power 3"),
        (
            "redfaction",
            'hand "Ox 2" (character, attacks rf, con 4)',
            "character, attacks rf, con 4",
        ),
    ],
)
def test_the_pool_takes_inline_cards_and_no_nameless_one(judge, data, game, line, definition):
    text = f"game {game}\nplayer Ana\n  {line}\nplayer Ben\n"
    for control in editing.board_form(game, text).all_controls():
        if control.label.startswith("Add ") and ".hand." in control.id and control.kind == "button":
            text = editing.use(editing.board_form(game, text), control.id).text
    assert editing.cards_in(text)
    assert judge.new(text, game).send(judge="Ana", question="?").status_code == 303
    assert Log(data).cards(game) == {"Ox 2": f'card "Ox 2": {definition}'}


def test_a_list_that_is_out_of_time_says_what_it_has_not_checked(
    own_cache, judge, saved, monkeypatch
):
    monkeypatch.setattr(listing, "SECONDS_OF_RUNS", 0)
    assert flagged(judge) == ["Not checked yet"]
    judge.get(f"{LOG}/1")
    assert flagged(judge) == []
