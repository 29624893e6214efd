import json
import re
from html import unescape

import pytest
from click.testing import CliRunner

from rulesite.cli import main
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
