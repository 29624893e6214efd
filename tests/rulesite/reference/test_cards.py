"""A set's cards on the site, in search, in the terminal and in the offline file."""

import gzip
import json
import re

import pytest
from click.testing import CliRunner

from rules_text.books.plain import plain_edition
from rules_text.importing import import_files
from rules_text.store.rulebooks import Rulebooks
from rulesite.cli import main
from rulesite.reference import in_action
from rulesite.reference.offline.file import offline_file
from rulesite.suites.coverage import CardCoverage
from rulesite.suites.suite import ScenarioRun, Suite
from rulesite.web import create_app
from rulesite.web.serving.site import site_of

RULES, EARLIER, NOTES = "fab-cr-2.14.0.txt", "fab-cr-earlier.txt", "fab-compendium-of-rathe.txt"


def command(data, *words):
    result = CliRunner().invoke(main, [*map(str, words), "--data", str(data)])
    assert result.exit_code == 0, result.output
    return result.stdout


def found(client, **query):
    return client.get("/api/v1/fab/search", query_string=query).json["results"]


@pytest.fixture(scope="module")
def imported(rulebooks, tmp_path_factory):
    data = tmp_path_factory.mktemp("fab")
    import_files([rulebooks / name for name in (RULES, NOTES, EARLIER)], data)
    return data


@pytest.fixture(scope="module")
def imported_site(imported):
    return create_app(imported).test_client()


def test_the_list_of_rules_has_only_numbers(client):
    rules = client.get("/api/v1/fab/rules").json["rules"]
    assert len(rules) == 1269
    assert rules[:3] == ["1.0", "1.0.1", "1.0.1a"]


def test_a_note_is_the_same_on_its_page_in_the_api_and_in_the_terminal(client, plain_data):
    note = client.get("/api/v1/fab/rules/bear-hug(1)").json
    assert (note["kind"], note["official"]) == ("note", None)
    assert "5.1.5" in note["cites"]
    assert json.loads(command(plain_data, "rule", "fab", "Bear Hug (1)", "--json")) == note
    assert note["plain"] in command(plain_data, "rule", "fab", "bear-hug")
    page = client.get("/fab/rules/bear-hug(1)").text
    assert 'id="bear-hug(1)" class="passage note marked"' in page
    assert 'href="/fab/rules/5.1.5"' in page
    assert "bear-hug(1)" in client.get("/api/v1/fab/rules/5.1.5").json["cited_by"]


def test_a_card_shows_its_figures_for_each_colour(client):
    page = client.get("/fab/rules/bear-hug").text
    cells = re.findall(r"<t[dh][^>]*>(\w+)<", page.partition("<tbody>")[2])
    assert " ".join(cells) == "Red 2 7 3 Yellow 2 6 3 Blue 2 5 3"
    assert "/fab/set?class=Brute" in page
    red = client.get("/api/v1/fab/rules/bear-hug").json["card"]["printings"][0]
    assert red == {"colour": "red", "cost": "2", "power": "7", "defense": "3"}


def test_a_fault_is_flagged_wherever_the_note_is_shown(client, plain_data):
    for path in ("rules/chain-brutality", "peek/chain-brutality(3)", "peek/chain-brutality"):
        assert re.search("Flagged.*Smashing Ground", client.get(f"/fab/{path}").text), path
    assert re.search(
        "Flagged.*Smashing Ground", command(plain_data, "rule", "fab", "chain-brutality")
    )


def test_a_misspelt_address_offers_the_card(client):
    page = client.get("/fab/rules/baer-hug")
    assert (page.status_code, "/fab/rules/bear-hug" in page.text) == (404, True)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Chain of Brutality", "chain-brutality"),
        ("baer hug", "bear-hug"),
        ("bearhug", "bear-hug"),
        ("welling", "aetherstorm-wellingtons"),
        ("bannerman legs", "phoenix-bannerman-legs"),
        ("Serpent’s Kiss", "serpents-kiss"),
    ],
)
def test_a_card_is_found_by_part_of_its_name_or_its_sound(client, typed, card):
    first = found(client, q=typed)[0]
    assert (first["id"], first["kind"]) == (card, "card")


def test_a_word_of_the_rules_is_not_taken_for_a_name(client):
    kinds = [hit["kind"] for hit in found(client, q="chain")]
    assert kinds[0] != "card"
    assert "card" in kinds


def test_a_question_finds_a_note(client):
    first = found(client, q="can I pitch a 6 power card while paying for bear hug")[0]
    assert (first["id"], first["kind"]) == ("bear-hug(1)", "note")


def test_filters_keep_only_such_cards_and_their_notes(client, plain_data):
    brute = {"class": "brute", "type": "EQUIPMENT"}
    ids = ["buzzard-helm", "predatory-plating", "skera-strapping", "shamanic-shinbones"]
    assert [hit["id"] for hit in found(client, **brute)] == ids
    assert {hit["rule"] for hit in found(client, q="pitch", **brute)} <= set(ids)
    assert [hit["id"] for hit in found(client, keyword="arcane barrier", **brute)] == ids[-1:]
    said = command(plain_data, "search", "fab", "--class", "brute", "--type", "weapon", "--json")
    assert [hit["id"] for hit in json.loads(said)["results"]] == ["savage-claw"]
    page = client.get("/fab/set", query_string=brute).text
    assert re.findall(r'<li><a href="/fab/rules/([\w-]+)"', page) == ids


def test_a_filter_that_no_card_meets_is_refused(client):
    refused = client.get("/api/v1/fab/search?class=brut")
    assert refused.status_code == 400
    assert 'Did you mean "Brute"?' in refused.json["error"]["message"]
    assert client.get("/api/v1/kravestorm/search?q=x&class=brute").status_code == 400


def test_a_ruling_is_offered_beside_its_note_without_loading_the_library(
    tmp_path, own_cache, monkeypatch
):
    app = create_app(tmp_path)
    monkeypatch.setattr(in_action, "load", None)
    assert "/fab/in-action/bear-hug(1)" in app.test_client().get("/fab/rules/bear-hug").text
    ruling = in_action.LibraryRun("Too late", "", [], [], [], False, ["bear-hug(1)"])
    monkeypatch.setattr(
        site_of(app).in_action, "if_ready", lambda _: in_action.LibraryRuns([ruling])
    )
    assert "example=Too+late" in app.test_client().get("/fab/rules/bear-hug").text
    assert "example=Too+late" not in app.test_client().get("/fab/rules/savage-claw").text


def test_only_a_passing_scenario_with_an_expectation_demonstrates_a_note():
    def ran(note, passed=True, expects=True):
        return ScenarioRun("f", 1, note, passed, expects, frozenset(), (), (note,))

    suite = Suite(
        [ran("bear-hug(1)"), ran("sharpen(2)", passed=False), ran("sharpen(3)", expects=False)]
    )
    cards = CardCoverage("fab", plain_edition("fab"), suite)
    assert [note.id for note in cards.notes if note.status == "demonstrated"] == ["bear-hug(1)"]
    assert sum(cards.counts().values()) == 447
    assert len(cards.built()) + len(cards.not_built()) == 191  # Sharpen is no card.


def test_the_owner_is_named(client, plain_data):
    said = "Flesh and Blood belongs to Legend Story Studios."
    assert said in client.get("/").text
    assert said in client.get("/fab/rules/bear-hug").text
    assert said in offline_file(Rulebooks(plain_data).book("fab")).decode()


@pytest.mark.parametrize(
    ("name", "has", "lacks"), [(NOTES, "bear-hug(1)", "7.6.2"), (RULES, "7.6.2", "bear-hug(1)")]
)
def test_either_document_may_be_imported_alone(rulebooks, tmp_path, name, has, lacks):
    import_files([rulebooks / name], tmp_path)
    client = create_app(tmp_path).test_client()
    assert client.get(f"/api/v1/fab/rules/{has}").json["layer"] == "official"
    assert client.get(f"/api/v1/fab/rules/{lacks}").json["layer"] == "plain"
    page = client.get(f"/fab/rules/{has}").text
    assert page.index('data-layer="official"') < page.index('data-layer="plain"')
    assert "Official text" not in client.get(f"/fab/rules/{lacks}").text
    assert len(client.get("/api/v1/fab/rules").json["rules"]) == 1269


def test_each_document_keeps_its_editions_through_a_backup(imported, tmp_path, monkeypatch):
    monkeypatch.setattr("rulesite.editions.diffs.library_runs", lambda game: [])
    command(imported, "backup", tmp_path / "copy")
    editions = json.loads(command(tmp_path / "copy", "editions", "fab", "--json"))["editions"]
    assert [(each["document"], each["label"], each["current"]) for each in editions] == [
        ("rules", "before 2.14.0", False),
        ("rules", "2.14.0", True),
        ("notes", "Compendium of Rathe", True),
    ]
    for document, labels in [
        ("rules", ["before 2.14.0", "2.14.0"]),
        ("notes", ["Compendium of Rathe"] * 2),
    ]:
        assert (
            json.loads(command(imported, "diff", "fab", *labels, "--json"))["document"] == document
        )


def test_the_offline_file_has_each_id_once_and_no_broken_link(imported):
    page = offline_file(Rulebooks(imported).book("fab")).decode()
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert {"bear-hug(1)", "7.6.2a", "principles(trigger)"} <= set(ids)
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)


@pytest.mark.parametrize(
    "citation", ["1", "1.8.5", "2", "3", "6", "7", "8.3.4", "8.5.1", "doubling-season"]
)
def test_a_page_is_light(imported_site, citation):
    page = imported_site.get(f"/fab/rules/{citation}")
    assert page.status_code == 200
    assert len(gzip.compress(page.data)) < 45_000  # The styles and scripts take the rest of 60 kB.
