import pytest

API = "/api/v1/kravestorm"


def test_rules_are_listed_in_the_books_order(client, official_client):
    plain, official = (each.get(f"{API}/rules").json for each in (client, official_client))
    assert len(plain["rules"]) == 979
    assert plain["rules"] == sorted(plain["rules"], key=lambda id_: list(map(int, id_.split("."))))
    assert official["rules"] == plain["rules"]
    assert (official["edition"], official["layer"], plain["layer"]) == ("test", "official", "plain")


def test_a_rule_holds_its_steps_and_entries_but_not_its_subrules(client):
    def rule(citation):
        return client.get(f"{API}/rules/{citation}").json

    assert f"18. {rule('17.2.1(18)')['plain']}" in rule("17.2.1")["plain"]
    assert f"Pierce: {rule('29.2(pierce)')['plain']}" in rule("29.2")["plain"]
    assert rule("15.9")["children"] == ["15.9.1", "15.9.2"]
    assert rule("15.9")["plain"] == "Hardened"
    assert rule("15.9.1")["official"] is None


def test_both_layers_are_given_after_an_import(client, official_client):
    before, after = (each.get(f"{API}/rules/17.3.9").json for each in (client, official_client))
    assert after["plain"] == before["plain"]
    assert after["official"] not in (None, "", after["plain"])


def test_references_run_both_ways(client):
    assert "17.3" in client.get(f"{API}/rules/17.1.6").json["cites"]
    assert "17.1.6" in client.get(f"{API}/rules/17.3").json["cited_by"]
    steps = client.get(f"{API}/rules/17.2.1(19)").json["cites"]
    assert steps == [f"17.2.1({step})" for step in (15, 16, 17, 18)]


def test_a_typed_form_is_answered_directly(client):
    assert client.get(f"{API}/rules/§ 17.3.").json["id"] == "17.3"


def test_search_gives_plain_snippets_with_their_highlights(client):
    results = client.get(f"{API}/search?q=hardened&limit=2").json["results"]
    assert len(results) == 2
    for result in results:
        assert {"id", "rule", "kind", "title", "snippet"} <= set(result)
        assert {result["snippet"][a:b] for a, b in result["highlights"]} == {"Hardened"}


def test_an_empty_search_finds_nothing(client):
    assert client.get(f"{API}/search").json["results"] == []


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", f"{API}/rules/17.99", 404),
        ("GET", f"{API}/rules/17.2.1(22)", 404),
        ("GET", "/api/v1/chess/rules", 404),
        ("GET", "/api/v2/nothing", 404),
        ("GET", f"{API}/search?q=hand&limit=many", 400),
        ("GET", f"{API}/search?q=hand&limit=0", 400),
        ("GET", f"{API}/search?q=hand&limit=101", 400),
        ("POST", f"{API}/rules", 405),
    ],
)
def test_errors_are_json(client, method, path, status):
    response = client.open(path, method=method)
    assert response.status_code == status
    assert set(response.json["error"]) == {"message", "line", "column"}
