"""The judge page, its editor's requests, and the same ruling through the API."""

import json
import re
from html import unescape

import pytest
from click.testing import CliRunner

from rulesite.cli import main
from scenario_dsl.judge import replay
from scenario_dsl.library import library

JUDGE = "/kravestorm/judge"


def api(client, text):
    return client.post("/api/v1/run", data=text, content_type="text/plain")


def judged(client, text):
    return client.post(JUDGE, data={"scenario": text.replace("\n", "\r\n")})


def typed_in(response):
    return unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", response.text, re.DOTALL)[1])


def test_the_api_gives_the_json_of_the_command(client, worked):
    answer = api(client, worked).json
    assert answer == json.loads(CliRunner().invoke(main, ["run", "-", "--json"], worked).stdout)
    [scenario] = answer["scenarios"]
    assert (scenario["passed"], scenario["failures"], scenario["questions"]) == (True, [], [])
    assert scenario["outcomes"][0]["board"]["players"][1]["stats"]["hp"] == 17


def test_a_failed_expectation_is_no_error(client, worked):
    answer = api(client, worked.replace("hp 17", "hp 16"))
    assert answer.status_code == 200
    assert [failure["line"] for failure in answer.json["scenarios"][0]["failures"]] == [19]


@pytest.mark.parametrize(
    ("text", "status", "line", "said"),
    [
        ("", 400, 1, "nothing here"),
        ("game kravestrom", 400, 1, "Did you mean “kravestorm”?"),
        ('game kravestorm\nuse "cards.scenario"\nplayer Ana', 400, 2, "only in a file"),
        ('game kravestorm\ncard "Imp": kraver, hp 1', 400, None, "no scenario"),
        ("#" * 200_001, 413, None, "200,000 bytes"),
    ],
    ids=["empty", "mistyped", "use", "only cards", "too long"],
)
def test_unusable_text_is_refused_and_the_page_keeps_it(client, text, status, line, said):
    answer = api(client, text)
    assert (answer.status_code, answer.json["error"]["line"]) == (status, line)
    assert said in answer.json["error"]["message"]
    page = judged(client, text)
    assert (page.status_code, typed_in(page)) == (400, text)
    assert said in page.text


def test_the_page_starts_blank_and_lists_the_worked_scenario_and_the_library(client, worked):
    page = client.get(JUDGE)
    assert re.findall(r"player (\w+)", typed_in(page)) == ["Ana", "Ben"]
    examples = re.findall(r'href="([^"]+\?example=[^"]+)"', page.text)
    assert len(examples) == 1 + len(library("kravestorm"))
    assert typed_in(client.get(unescape(examples[0]))).strip() == worked.strip()
    assert "Attack damage" in page.text


def test_an_unknown_example_names_the_nearest(client):
    page = client.get(JUDGE, query_string={"example": "Spillover through a Wasted defendr"})
    assert page.status_code == 404
    assert "Did you mean “Spill-over through a Wasted defender”?" in page.text


def test_every_citation_of_the_trace_is_a_link(client, worked):
    [outcome] = api(client, worked).json["scenarios"][0]["outcomes"]
    trace = judged(client, worked).text.partition('class="trace"')[2].partition("</details>")[0]
    links = re.findall(r'href="/kravestorm/rules/([^"]+)"', trace)
    assert links == [rule for step in outcome["trace"] for rule in step["rules"]]
    assert "17.3.10" in links


def test_an_unsettled_ruling_opens_with_a_warning_and_gives_both_results(client, unsettled):
    page = judged(client, unsettled).text
    assert "does not settle this" in page.partition('class="verdict')[0]
    readings = page.partition('class="readings')[2].partition("</section>")[0]
    assert "/kravestorm/questions#combat-keyword-category" in readings
    for part in ("20 to 16 HP", "20 to 17 HP", "/kravestorm/rules/16.1.3"):
        assert part in readings


def test_every_outcome_is_listed_and_the_first_few_traced(client, gamble):
    page = judged(client, gamble).text
    assert (page.count('class="to-add"'), page.count('class="trace"')) == (5, 3)
    assert "chance 3/10" in page
    assert "Only the first 3 of 5" in page


def test_the_parts_of_a_result_come_in_order(client, illegal):
    page = judged(client, illegal).text
    parts = "verdict", "illegal", "failures", "final", "trace", "deciding", "assumed", "panes"
    places = [re.search(f'class="{part}[ "]', page).start() for part in parts]
    assert places == sorted(places)


def test_a_broken_scenario_does_not_hide_another(client, worked):
    page = judged(client, worked + 'scenario "Other"\nplayr Ana\n').text
    assert "Line 23, column 1" in page
    assert "20 to 17 HP" in page


def test_a_page_takes_only_so_many_scenarios(client):
    text = "game kravestorm\n" + "".join(f'scenario "{n}"\nplayer Ana\n' for n in range(21))
    assert "at most 20 scenarios" in judged(client, text).text


@pytest.mark.parametrize("verb", ["attacks", "atacks"])
def test_users_text_stays_text(client, worked, verb):
    text = re.sub("Bog Brute|Spill-over", "</textarea><i>", worked).replace("attacks", verb)
    page = judged(client, text)
    assert "<i>" not in page.text
    assert typed_in(page) == text


def test_a_game_with_no_engine_says_so(client, monkeypatch):
    monkeypatch.setattr("scenario_dsl.library.GAMES", {})
    page = client.get(JUDGE).text
    assert "no engine for Kravestorm" in page
    assert "<textarea" not in page


START = 'game kravestorm\ncard "Bog Brute": kraver, hp 5, attack 4\nplayer Ana\n'


def mistakes(client, text):
    return client.post(f"{JUDGE}/mistakes", data={"scenario": text}).json["mistakes"]


def underlined(text, mistake):
    return text.encode("utf-16-le")[2 * mistake["start"] : 2 * mistake["end"]].decode("utf-16-le")


@pytest.mark.parametrize("name", ['"Imp"', "“沼の獣”", '"🂡🂡"', '"Zoe\u0308"', '"\u200bImp\xad"'])
def test_a_mark_is_on_the_word_as_typed(client, name):
    text = f"game kravestorm\n# 🂡\u2028\ncard {name}: kraver, hp 1, atack 1\nplayer Ana\n"
    [mistake] = mistakes(client, text)
    assert underlined(text, mistake) == "atack"
    assert "attack" in mistake["suggestion"]


def test_each_scenario_has_its_own_mark(client):
    text = 'game kravestorm\nscenario "A"\nplayr Ana\nscenario "B"\nplayer Ben\n  nekthr 1\n'
    assert [underlined(text, each) for each in mistakes(client, text)] == ["playr", "nekthr"]


def test_checking_plays_nothing(client, illegal, monkeypatch):
    monkeypatch.delattr("scenario_dsl.running.results.Result.__init__")
    assert mistakes(client, illegal) == mistakes(client, "") == []


@pytest.mark.parametrize("route", ["mistakes", "completions"])
def test_the_routes_refuse_what_the_site_would(client, route):
    assert client.post(f"{JUDGE}/{route}", data={"scenario": "x" * 200_001}).status_code == 400
    assert client.post(f"/chess/judge/{route}").status_code == 404


def test_a_suggestion_replaces_what_was_typed_not_its_tidied_form(client):
    form = {"scenario": f'{START}  hand "Zoë 🂡 Imp"\n', "line": "  garrison “Zoe\u0308 🂡"}
    answer = client.post(f"{JUDGE}/completions", data=form).json
    assert answer == {"replaces": 8, "options": ['"Zoë 🂡 Imp"']}


def test_a_long_trace_sends_two_boards_and_only_the_parts_that_change(client):
    title = "An exchange of triggers that wears both Capitals down is no loop"
    page = client.get(JUDGE, query_string={"example": title}).text
    result = page[page.index('<article class="ruling"') : page.index("</article>")]
    assert result.count('class="board"') == 2
    assert result.count(">Nektheries<") == 4  # Two players, before and after; they never change.
    assert len(result) < 120_000


def test_past_the_limit_a_trace_is_only_listed(client, worked, monkeypatch):
    monkeypatch.setattr(replay, "MOST_STEPS", 5)
    page = judged(client, worked).text
    assert "more than 5 steps" in page
    assert "The attack is complete." in page
    assert "data-replay" not in page


def test_a_page_without_the_form_gets_no_buttons_for_it(client_as, tmp_path, gamble, unsettled):
    judge = client_as(tmp_path)
    for text in (gamble, unsettled):
        assert 'form="table" name="add"' in judged(judge, text).text
        fields = {"scenario": text, "question": "?", "answer": "!", "judge": "Ana"}
        logged = judge.get(judge.submit("/kravestorm/rulings", **fields).location).text
        assert '<article class="ruling"' in logged
        assert 'form="table"' not in logged
