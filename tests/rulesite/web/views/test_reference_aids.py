import gzip
import re
from html import unescape
from random import Random
from urllib.parse import urljoin

import pytest

from rules_text.books.metadata import turn_of
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.documents import Document
from rulesite.reference import in_action
from rulesite.web import create_app
from scenario_dsl import run
from scenario_dsl.library import library

ASSETS = re.compile(r'(?:href|src)="(/static/[^"]+)"|from "\./([^"]+)"|import "\./([^"]+)"')


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def terms(html):
    return re.findall(r'class="term" href="/kravestorm/rules/([^"]+)"', html)


def examples(html):
    return re.findall(r'href="(/kravestorm/judge\?example=[^"]+)"', html)


def weight(client, path):
    """The compressed size of a page with its styles and scripts."""
    pending, sizes = [path], {}
    while pending:
        with client.get(address := pending.pop()) as response:
            assert response.status_code == 200
            sizes[address] = len(gzip.compress(response.data))
            found = {a or urljoin(address, b or c) for a, b, c in ASSETS.findall(response.text)}
        pending += found - sizes.keys()
    assert any(address.endswith("/peek.js") for address in sizes)
    return sum(sizes.values())


def test_a_restatement_is_shown_from_both_ends(client):
    assert "Restates 4.2" in words(client.get("/kravestorm/peek/11.4.2").text)
    assert re.search(r"Also stated in .*11\.4\.2", words(client.get("/kravestorm/peek/4.2").text))


def test_only_the_first_mention_of_a_term_is_a_link(import_wording, tmp_path):
    text = "Each Kraver with Second Sight and any Kravers in a Garrison may look, as Pierce says."
    import_wording(text)
    html = create_app(tmp_path).test_client().get("/kravestorm/peek/1.1").text
    assert terms(html) == [
        "glossary(kraver)",
        "29.2(second-sight)",
        "glossary(garrison)",
        "29.2(pierce)",
    ]
    assert text in words(html)


def test_a_term_is_no_link_in_its_own_definition(client):
    assert "29.2(pierce)" not in terms(client.get("/kravestorm/peek/29.2(pierce)").text)


def test_the_view_names_its_layer_and_keeps_text_as_text(client, import_wording, tmp_path):
    assert "not the official wording" in client.get("/kravestorm/peek/1.1").text
    import_wording("A <b>Kraver</b>.", label="<b>")
    html = create_app(tmp_path).test_client().get("/kravestorm/peek/1.1").text
    assert "Official text, edition &lt;b&gt;" in html
    assert "<b>" not in html


def test_the_rulings_on_a_rule_are_those_whose_trace_applies_it(client):
    listed = client.get("/kravestorm/in-action/29.2(pierce)").text
    about_pierce = [s for s in library("kravestorm") if "pierce" in s.text.lower()]
    # A table's cases are listed once, under the title that they share.
    applying = {s.title.split(" [")[0] for s in about_pierce if "29.2(pierce)" in run(s).cited}
    assert len(examples(listed)) == len(applying) > 3
    assert all(title in words(listed) for title in applying)
    first = examples(client.get("/kravestorm/rules/29.2(pierce)").text)
    assert first == examples(listed)[:3]
    assert "/rules/29.2(pierce)" in client.get(unescape(first[0])).text


@pytest.fixture
def runs(monkeypatch, own_cache):
    """The scenarios that get run, of a library cut down to three."""
    ran = []
    monkeypatch.setattr(in_action, "library_files", lambda game: [game])
    monkeypatch.setattr(in_action, "load", lambda game: library(game)[:3])
    monkeypatch.setattr(in_action, "run", lambda scenario: ran.append(scenario) or run(scenario))
    return ran


def test_the_library_is_run_once_and_never_for_a_rule_page(runs, tmp_path):
    client = create_app(tmp_path).test_client()
    assert "/kravestorm/in-action/17.3.9" in client.get("/kravestorm/rules/17.3.9").text
    assert not runs
    client.get("/kravestorm/in-action/17.3.9")
    create_app(tmp_path).test_client().get("/kravestorm/in-action/17.3.9")
    assert len(runs) == 3


@pytest.mark.parametrize("fault", ["damaged", "outdated"])
def test_a_cache_that_cannot_be_trusted_is_replaced(runs, own_cache, monkeypatch, fault):
    in_action.InAction().wait_for("kravestorm")
    [cache] = own_cache.glob("in-action.*")
    if fault == "damaged":
        cache.write_text("{", encoding="utf-8")
    else:
        monkeypatch.setattr(in_action, "code_digest", lambda: "another")
    in_action.InAction().wait_for("kravestorm")
    assert len(runs) == 6
    assert in_action.InAction().if_ready("kravestorm")


def test_the_turn_follows_the_book_and_leads_to_numbered_steps(client):
    turn = turn_of("kravestorm")
    assert [part.rule for part in turn.parts] == [f"11.{n}" for n in range(2, 9)]
    html = client.get("/kravestorm/turn").text
    for rule, steps in [("13.3.1", 8), ("17.2.1", 21), ("34.4", 10)]:
        assert f'href="/kravestorm/rules/{rule}"' in html
        assert client.get(f"/kravestorm/peek/{rule}").text.count('aria-label="Step ') == steps
    assert "as numbered steps (34.4)" in client.get("/kravestorm/rules/27.3.1").text


@pytest.mark.parametrize("rule", ["17.2.1(18)", "28", "29", "glossary(hand)"])
def test_a_rule_page_is_light(official_client, rule):
    assert weight(official_client, f"/kravestorm/rules/{rule}") < 60_000


def test_a_huge_untitled_section_is_listed_and_its_rules_get_pages(tmp_path):
    random = Random(1)

    def rule(id_):
        text = " ".join(random.randbytes(4).hex() for _ in range(40))
        return Passage(id_, id_.rpartition(".")[0], Kind.RULE, "", (Block(Style.PARAGRAPH, text),))

    ids = [f"70.1.{n}{tail}" for n in range(1, 301) for tail in ("", ".1", ".1.1")]
    passages = (Passage("70", None, Kind.CHAPTER, ""), *map(rule, ["70.1", *ids]))
    document = Document(tmp_path, "kravestorm")
    edition = Edition("long", Layer.OFFICIAL, passages)
    document.make_current(document.add(edition, "2026-01-01T00:00:00"))
    client = create_app(tmp_path).test_client()
    for id_ in ("70", "70.1", "70.1.200", "70.1.200.1.1"):
        assert weight(client, f"/kravestorm/rules/{id_}") < 60_000
    assert f"70.1.1 {passages[2].text[:17]}" in words(client.get("/kravestorm/rules/70.1").text)
    html = client.get("/kravestorm/rules/70.1.200.1.1").text
    assert 'id="70.1.200.1.1" class="passage marked"' in html
    assert 'id="70.1.201.1"' not in html
